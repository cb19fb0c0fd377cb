"""The network reports."""

from __future__ import annotations

import dataclasses
import json
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from . import _native
from ._calls import Path, Time, limits
from ._display import Explained
from ._errors import InputError
from ._graph import Edge, Graph, GraphLike, Vertex, as_graph, reading_options
from ._plain import Remade, hiding


@dataclasses.dataclass(frozen=True, kw_only=True, eq=False)
class Network(Explained):
    """Which sites can be kept connected under sabotage. The fields are those of `graphgames network --json`."""

    pairs: dict[str, int]
    regions: list[list[Vertex]]
    bridges: list[Edge] = dataclasses.field(repr=False)
    critical_links: list[Edge] = dataclasses.field(repr=False)
    missing_links: int
    graph: Graph = dataclasses.field(repr=False)
    _core: ClassVar[Remade[_native.Network]]

    def outcome(self, a: Vertex, b: Vertex) -> str:
        """Who wins with these two sites for terminals: `short`, `first` or `cut`."""
        return self._core().outcome(self.graph._index(a), self.graph._index(b))


def network(graph: GraphLike, *, timeout: Time = None) -> Network:
    """Finds the safe regions and the weak links."""
    board = as_graph(graph)
    core = _native.Network(board._core, limits(timeout))
    found = json.loads(core.to_json())
    report = Network(
        pairs=found["pairs"],
        regions=[[board._by_name[site] for site in region] for region in found["regions"]],
        bridges=[board._edge(number) for number in found["bridges"]],
        critical_links=[board._edge(number) for number in found["critical_links"]],
        missing_links=found["missing_links"],
        graph=board,
    )
    return hiding(report, _core=Remade(core, board._core, limits()), _lines=core.explain())


class _Found(Remade[Any]):
    """A plan's graph and picture."""

    def __getstate__(self) -> dict[str, Any]:
        try:
            picture = self().svg()
        except InputError as too_large:
            picture = too_large
        return {"held": _Pickled(self().apply(), picture)}


@dataclasses.dataclass
class _Pickled:
    graph: _native.Graph
    picture: str | InputError

    def apply(self) -> _native.Graph:
        return self.graph

    def svg(self) -> str:
        if isinstance(self.picture, InputError):
            raise self.picture
        return self.picture


@dataclasses.dataclass(frozen=True, kw_only=True, eq=False)
class Reinforcement(Explained):
    """The links to build. The fields are those of `graphgames reinforce --json`."""

    add: list[tuple[Vertex, Vertex]]
    costs: list[float | None] = dataclasses.field(repr=False)
    cost: float | None
    complete: bool
    missing_links: int = dataclasses.field(repr=False)
    proved_cheapest: bool
    lower_bound: float = dataclasses.field(repr=False)
    cost_column: str | None = dataclasses.field(repr=False)
    graph: Graph = dataclasses.field(repr=False)

    def apply(self) -> Graph:
        """The graph with the new links as its last edges."""
        graph = Graph._of(self._core().apply(), self.graph._objects)
        graph._keys = self.graph._keys and self.graph._keys + [None] * len(self.add)
        return graph


def reinforce(
    graph: GraphLike,
    *,
    candidates: Iterable[tuple[Vertex, Vertex, float]] | Path | None = None,
    cost: str | int | None = None,
    reading: Mapping[str, Any] | None = None,
    terminals: Iterable[Vertex] | None = None,
    parallel: bool = True,
    timeout: Time = None,
) -> Reinforcement:
    """Finds the fewest new links that make a network safe, or the cheapest of `candidates`: two sites and a cost each.

    For a file of candidates, `cost` is the column of costs, and `reading` holds keywords of `load`, such as `sheet`.

    With `terminals`, only that pair is made safe, and the search stops after 10 seconds or `timeout`. Without
    candidates its links are the shortest if both sites have coordinates, and otherwise the fewest.
    """
    board = as_graph(graph)

    def link(given: Any) -> tuple[int, int, float]:
        if isinstance(given, str) or len(given) != 3:
            raise InputError(f"a candidate is two sites and a cost, not {given!r}")
        return board._index(given[0]), board._index(given[1]), float(given[2])

    links: Path | list[tuple[int, int, float]] | None
    links = (
        candidates if candidates is None or isinstance(candidates, str | os.PathLike) else list(map(link, candidates))
    )
    pair = None if terminals is None else board._pair(terminals)
    options = reading_options({"cost": cost, **(reading or {})})
    core = _native.Reinforcement(board._core, links, options, pair, parallel, limits(timeout))
    if candidates is None and board._points_assumed and board._core.may_be_degrees():
        advice = 'if it is a longitude and a latitude, give Graph(graph, coordinates="geographic")'
        warnings.warn(f"each pos was taken to lie on a plane; {advice}", stacklevel=2)
    for notice in core.notices():
        warnings.warn(f"{candidates}: {notice}", stacklevel=2)
    found = json.loads(core.to_json())
    same = ("costs", "cost", "complete", "missing_links", "proved_cheapest", "lower_bound")
    add = [(board._by_name[a], board._by_name[b]) for a, b in found["add"]]
    fields = {name: found[name] for name in same}
    plan = Reinforcement(add=add, cost_column=core.cost_column(), graph=board, **fields)
    # A search that ran out of time might find another plan, so a pickle takes this one's graph and picture along.
    return hiding(plan, _core=_Found(core), _lines=core.explain())
