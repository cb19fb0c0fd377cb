"""Solving many graphs."""

from __future__ import annotations

import collections
import contextlib
import dataclasses
import functools
import json
import os
import sys
import time
from collections.abc import Generator, Iterable, Iterator
from typing import Any, ClassVar, TypeAlias

from . import _native
from ._calls import Limits, Memory, Path, Time, limits, pool, thread_count
from ._errors import InputError, ResourceError
from ._function import GameLike, ruleset_of
from ._graph import Graph, as_graph, listed
from ._plain import hiding
from ._rulesets import moves_in, plan, values_in

#: A file of graph6 or sparse6 lines; or such lines, NetworkX graphs or edge lists, one by one.
Graphs: TypeAlias = Path | Iterable[Any]
#: The longest time between looks at the workers while the caller's iterable is being read.
_FEEDING_SECONDS = 0.02
#: Our SQLite runs in a process of its own, since two copies in one process drop each other's locks. It outlives the
#: signals that end a job, to take the last answers, and ends with the process that it serves.
_KEEPER = """
import importlib.util, signal, sys
for name in {"SIGINT", "SIGTERM", "SIGHUP"} & set(dir(signal)):
    signal.signal(getattr(signal, name), signal.SIG_IGN)
spec = importlib.util.spec_from_file_location("_native", sys.argv[1])
spec.loader.exec_module(native := importlib.util.module_from_spec(spec))
native.keep_stores()
"""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Row:
    """One graph of a batch. If it is bad, `error` says why and the outcome is `error`."""

    line: int
    #: Its line of graph6 or sparse6.
    graph6: str
    vertices: int | None
    edges: int | None
    outcome: str
    grundy: int | None
    error: str | None
    _answer: ClassVar[str]
    _given: ClassVar[Graph | None]

    @functools.cached_property
    def graph(self) -> Graph:
        """The graph that was given. A line's vertices are the integers from 0."""
        if self._given is not None:
            return self._given
        core = _native.Graph.from_graph6(self.graph6)
        return Graph._of(core, list(range(len(core.names()))))

    @property
    def winning_moves(self) -> Any:
        """As in a Solution."""
        return [] if self.error else moves_in(self._as_solved, json.loads(self._answer)["winning_moves"])

    @property
    def move_values(self) -> list[tuple[Any, int]]:
        """As in a Solution."""
        return [] if self.error else values_in(self._as_solved, json.loads(self._answer))

    @property
    def moves_to_win(self) -> dict[str, int | None] | None:
        """As in a Solution."""
        return None if self.error else json.loads(self._answer).get("moves_to_win")

    @functools.cached_property
    def _as_solved(self) -> Graph:
        return self.graph if self._given is None else _Reordered(self._given, self.graph6)


class _Reordered(Graph):
    """A caller's graph under the names and edge numbers of its line."""

    def __init__(self, given: Graph, line: str) -> None:
        self._core, self._objects, self._given = _native.Graph.from_graph6(line), list(given.vertices), given

    def _edge(self, number: int) -> Any:
        a, b = self._core.ends(number)
        return self._given._edge(self._given._core.joining(a, b)[self._core.joining(a, b).index(number)])


@dataclasses.dataclass(frozen=True, kw_only=True)
class Group:
    """The graphs of one size and one value, with the first of them."""

    vertices: int | None
    outcome: str
    grundy: int | None
    count: int
    line: int
    graph6: str


@dataclasses.dataclass(frozen=True, kw_only=True)
class Summary:
    """Counts by size and value. `print` gives a table."""

    graphs: int
    groups: list[Group]
    _text: ClassVar[str]

    def __str__(self) -> str:
        return self._text

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self._text)


def batch(
    game: GameLike,
    graphs: Graphs,
    *,
    terminals: tuple[int, ...] | None = None,
    misere: bool = False,
    outcome_only: bool = False,
    all_moves: bool = False,
    move_values: bool = False,
    moves_to_win: bool = False,
    where: str | Iterable[str] = (),
    shard: tuple[int, int] | None = None,
    store: Path | None = None,
    threads: int = 0,
    memory: Memory = None,
    timeout: Time = None,
    client: Any = None,
) -> Generator[Row, None, None]:
    """Solves many graphs, and yields their rows in order. The keywords are the flags of `graphgames batch`.

    `terminals` are places in each graph's order of vertices, and default to the first two. A bad line, or a graph
    past its budget, gets a row whatever `where` says. `client` is a Dask client or a scheduler's address.
    """
    asked = _asked(terminals, misere=misere, outcome_only=outcome_only, all_moves=all_moves, move_values=move_values)
    asked["moves_to_win"], budget = moves_to_win, limits(timeout, memory)
    with _census(game, asked, graphs, False, where, shard, store, threads, budget, client) as (_, rows):
        yield from rows


def summarise(
    game: GameLike,
    graphs: Graphs,
    *,
    terminals: tuple[int, ...] | None = None,
    misere: bool = False,
    outcome_only: bool = False,
    where: str | Iterable[str] = (),
    shard: tuple[int, int] | None = None,
    store: Path | None = None,
    threads: int = 0,
    memory: Memory = None,
    timeout: Time = None,
    client: Any = None,
) -> Summary:
    """Counts the rows of `batch` by size and value, which is much faster than looking at each.

    Bad lines and unknown answers are counted, in groups of their own, whatever `where` says.
    """
    asked = _asked(terminals, misere=misere, outcome_only=outcome_only)
    budget = limits(timeout, memory)
    with _census(game, asked, graphs, True, where, shard, store, threads, budget, client) as (core, rows):
        try:
            collections.deque(rows, maxlen=0)
        except ResourceError as error:
            error.partial = None if client is None else _summary(core)
            raise
        return _summary(core)


def _summary(core: _native.Census) -> Summary:
    text, lines = core.summary()
    found = json.loads(text)
    groups = [Group(graph6=group.pop("graph"), **group) for group in found["groups"]]
    return hiding(Summary(graphs=found["graphs"], groups=groups), _text="\n".join(lines))


def merge(sources: Iterable[Path], output: Path) -> int:
    """Adds the answers in some stores to another, which is made if need be. Returns how many were new."""
    stores = [sources] if isinstance(sources, os.PathLike) else listed(sources)
    return _native.merge(os.fspath(output), [os.fspath(path) for path in stores], _keeper())


def _keeper() -> list[str]:
    return [sys.executable, "-I", "-S", "-c", _KEEPER, _native.__file__]


def _asked(terminals: tuple[int, ...] | None, **options: bool) -> dict[str, Any]:
    return {"terminals": terminals and [str(place) for place in terminals], **options}


@contextlib.contextmanager
def _census(
    game: GameLike,
    asked: dict[str, Any],
    graphs: Graphs,
    is_summary: bool,
    where: str | Iterable[str],
    shard: tuple[int, int] | None,
    store: Path | None,
    threads: int,
    budget: Limits,
    client: Any,
) -> Iterator[tuple[_native.Census, Iterator[Row]]]:
    if isinstance(graphs, Graph) or hasattr(graphs, "is_multigraph"):
        raise InputError("a batch takes many graphs; put this one in a list, or call solve")
    file, items = (os.fspath(graphs), None) if isinstance(graphs, str | os.PathLike) else (None, iter(graphs))
    selection = {
        "conditions": listed(where),
        "shard": shard and "/".join(map(str, shard)),
        "is_summary": is_summary,
        "threads": thread_count(threads),
    }
    with ruleset_of(game, is_stored=store is not None) as ruleset, pool(client) as cluster:
        core = _native.Census(
            plan(ruleset.name, **asked),
            json.dumps(selection),
            file,
            None if store is None else (os.fspath(store), _keeper()),
            budget,
            cluster,
        )
        with contextlib.closing(core):
            yield core, _rows(core, items, shard or (0, 1))


def _rows(core: _native.Census, items: Iterator[Any] | None, shard: tuple[int, int]) -> Iterator[Row]:
    # The caller's graphs that are still being solved, by line.
    given: collections.OrderedDict[int, Graph] = collections.OrderedDict()
    numbered = None if items is None else enumerate(items, 1)

    def line_of(number: int, item: Any) -> bytes:
        if (number - 1) % shard[1] != shard[0]:
            return b""
        if not isinstance(item, str | bytes):
            given[number] = as_graph(item)
            item = given[number]._core.write("sparse6")[0]
        line: bytes = (item.encode(errors="backslashreplace") if isinstance(item, str) else item).strip()
        if b"\n" in line or b"\r" in line:
            raise InputError(f"item {number} of the batch has more than one line")
        return line

    while True:
        if numbered is not None and core.has_room():
            lines, deadline = [], time.monotonic() + _FEEDING_SECONDS
            for number, item in numbered:
                lines.append(line_of(number, item) + b"\n")
                if time.monotonic() > deadline:
                    break
            else:
                numbered = None
            core.feed(b"".join(lines), numbered is None)
        if (ready := core.step(numbered is None or not core.has_room())) is None:
            return
        for line, text, solved, answer in ready[0]:
            vertices, edges, outcome, grundy = solved or (None, None, "error", None)
            row = Row(
                line=line,
                graph6=text,
                vertices=vertices,
                edges=edges,
                outcome=outcome,
                grundy=grundy,
                error=None if solved else answer,
            )
            yield hiding(row, _answer=answer, _given=given.get(line))
        while given and next(iter(given)) <= ready[1]:
            given.popitem(last=False)
