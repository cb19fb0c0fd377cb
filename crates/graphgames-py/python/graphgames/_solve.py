"""Solving one position, and checking a certificate."""

from __future__ import annotations

import dataclasses
import json
import os
import warnings
from collections.abc import Iterable
from typing import Any, ClassVar

from . import _native
from ._calls import Memory, Path, Time, limits, pool, thread_count
from ._display import Explained
from ._errors import InputError, NotFoundError, ResourceError
from ._function import GameLike, ruleset_of
from ._graph import Graph, GraphLike, Vertex, as_graph
from ._plain import Remade, hiding
from ._rulesets import board_for, find, moves_in, plan, values_in


@dataclasses.dataclass(frozen=True, kw_only=True, eq=False)
class Solution(Explained):
    """What was proved about a position. `print` explains it."""

    game: str
    #: `first`, `second` or the side that wins whoever starts, such as `short`; `unknown` if stopped.
    outcome: str
    grundy: int | None
    #: A list of edges, vertices or frozensets of vertices. Where either side may start, a dict of lists by side.
    winning_moves: Any
    #: With `move_values=True`, each legal move and the value after it.
    move_values: list[tuple[Any, int]] = dataclasses.field(repr=False)
    #: With `moves_to_win=True`, for each side as the starter, how many moves the winner needs.
    moves_to_win: dict[str, int | None] | None = dataclasses.field(repr=False)
    terminals: tuple[Vertex, ...] | None = dataclasses.field(repr=False)
    #: `timeout` or `memory`, if a budget ran out.
    stopped: str | None = dataclasses.field(repr=False)
    #: With `why=True`, the argument, as JSON has it but with the caller's own vertices and edges.
    why: dict[str, Any] | None = dataclasses.field(repr=False)
    graph: Graph = dataclasses.field(repr=False)
    _json: ClassVar[str]
    _core: ClassVar[Remade[_native.Answer]]
    _checkpoint: ClassVar[str | None]

    def to_json(self) -> str:
        """The object that `graphgames solve --json` prints."""
        return self._json

    def certificate(self, path: Path | None = None, *, timeout: Time = None, memory: Memory = None) -> str | bytes:
        """A proof for `verify`, which is also written to `path` if that is given.

        For the Shannon game it is JSON. For the other games it is the bytes of a .ggproof, or else the path. The
        latest solution keeps its search's table for this, and an earlier one searches again.
        """
        file = None if path is None else self._output("the certificate", path)
        if find(self.game).certificate != "json":
            return self._core().certificate(file, limits(timeout, memory)) or str(file)
        text = self._core().certificate(None, limits(timeout, memory)).decode()
        if file is not None:
            _native.save_certificate(file, text)
        return text

    def _inputs(self) -> list[tuple[str, str]]:
        return super()._inputs() + ([] if self._checkpoint is None else [("the checkpoint", self._checkpoint)])


#: The fields of an argument that hold a move or a vertex, and how deep in lists they do.
_NAMED = {
    "move": 0,
    "reply": 0,
    "moves": 1,
    "vertices": 1,
    "threats": 1,
    "carrier": 1,
    "pairs": 2,
    "trees": 2,
    "forests": 2,
}


def _argument(graph: Graph, found: Any, depth: int | None = None) -> Any:
    """A part of an argument in the caller's terms. It is `depth` lists above moves or vertices, if it holds them."""
    if isinstance(found, dict):
        return {name: _argument(graph, value, _NAMED.get(name)) for name, value in found.items()}
    if depth == 0 and found is not None:
        return moves_in(graph, [found])[0]
    return [_argument(graph, item, depth and depth - 1) for item in found] if isinstance(found, list) else found


def solve(
    game: GameLike,
    graph: GraphLike,
    *,
    terminals: Iterable[Vertex] | None = None,
    secured: Iterable[Any] = (),
    deleted: Iterable[Any] = (),
    removed: Iterable[Vertex] = (),
    misere: bool = False,
    outcome_only: bool = False,
    all_moves: bool = False,
    move_values: bool = False,
    moves_to_win: bool = False,
    why: bool = False,
    depth: int = 1,
    threads: int | None = None,
    memory: Memory = None,
    timeout: Time = None,
    checkpoint: Path | None = None,
    checkpoint_trim: bool = False,
    certificate: Path | None = None,
    no_tables: bool = False,
    client: Any = None,
) -> Solution:
    """Finds who wins and with which moves. The keywords are the flags of `graphgames solve`.

    `game` is a name, a Rule, or a function from a NetworkX graph to the sets of vertices that a move may delete. An
    edge is its number or a pair of vertices. `client` is a Dask client or a scheduler's address.
    """
    saved = None if checkpoint is None else os.path.join(os.getcwd(), checkpoint)
    proof = None if certificate is None else os.fspath(certificate)
    if not 1 <= depth <= 32:
        raise InputError(f"depth must be from 1 to 32, not {depth}")
    manner = no_tables, depth if why else 0
    crew = thread_count(threads or 0), threads is None
    flags = {"misere": misere, "outcome_only": outcome_only, "all_moves": all_moves, "move_values": move_values}
    with ruleset_of(game, is_stored=checkpoint is not None) as ruleset:
        board, budget = board_for(ruleset, graph), limits(timeout, memory)
        position = board._position(ruleset, terminals, secured, deleted, removed)
        if proof is not None:
            inputs = board._inputs() + ([] if saved is None else [("the checkpoint", saved)])
            _native.check_output("the certificate", proof, inputs)
        question = plan(ruleset.name, moves_to_win=moves_to_win, **flags), board._core, position
        with pool(client) as cluster:
            core = _native.Answer(*question, (*crew, saved, checkpoint_trim, proof, *manner), budget, cluster)
    answer, pair = json.loads(core.json), position[0]
    solution = Solution(
        game=ruleset.name,
        outcome=answer["outcome"],
        grundy=answer.get("grundy"),
        winning_moves=moves_in(board, answer["winning_moves"]),
        move_values=values_in(board, answer),
        terminals=tuple(board.vertices[end] for end in pair) if pair else None,
        moves_to_win=answer.get("moves_to_win"),
        stopped=answer.get("stopped"),
        why=_argument(board, answer.get("why")),
        graph=board,
    )
    again = Remade(core, *question, (*crew, None, False, None, *manner), budget, None)
    hiding(solution, _core=again, _json=core.json, _lines=core.explain(), _checkpoint=saved)
    if core.unsaved and client is not None:
        error = ResourceError(core.unsaved)
        error.partial = solution
        raise error
    for trouble in filter(None, (core.unsaved, core.uncertified)):
        warnings.warn(trouble, stacklevel=2)
    return solution


@dataclasses.dataclass(frozen=True, kw_only=True)
class Claim:
    """What a valid certificate proves."""

    game: str
    #: It is "periodic" for the proof of a period.
    outcome: str
    grundy: int | None
    #: The whole claim, as a sentence.
    claim: str

    def __str__(self) -> str:
        return self.claim


def verify(certificate: Path | bytes, *, graph: GraphLike | None = None) -> Claim:
    """Checks a certificate's text or file with the independent checker, and that it is about `graph` if that is given.

    Raises CertificateError, with the reason, if it does not hold.
    """
    if isinstance(certificate, str) and certificate.lstrip("\ufeff \t\r\n").startswith("{"):
        certificate = certificate.encode()
    source = certificate if isinstance(certificate, bytes) else os.fspath(certificate)
    board = None if graph is None else as_graph(graph)._core
    try:
        sentence, text = _native.verify(source, board, _native.affordable(4 << 30))
    except FileNotFoundError:
        raise NotFoundError(f"{os.fsdecode(source)}: there is no such file") from None
    fields = json.loads(text)
    return Claim(game=fields["game"], outcome=fields["outcome"], grundy=fields.get("grundy"), claim=sentence)
