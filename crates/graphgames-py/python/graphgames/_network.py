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
from ._display import SVG, TIKZ, Drawing, Explained
from ._errors import InputError
from ._graph import Edge, Graph, GraphLike, Vertex, as_graph, listed, reading_options
from ._plain import Remade, hiding


@dataclasses.dataclass(frozen=True, kw_only=True, eq=False)
class Network(Explained):
    """Which sites can be kept connected under sabotage. The fields are those of `graphgames network --json`."""

    pairs: dict[str, int]
    regions: list[list[Vertex]]
    bridges: list[Edge] = dataclasses.field(repr=False)
    critical_links: list[Edge] = dataclasses.field(repr=False)
    missing_links: int
    cut_sites: list[Vertex] = dataclasses.field(repr=False)
    colocated: list[list[Vertex]] = dataclasses.field(repr=False)
    #: With `terminals`: their `sites`, `outcome` and `cut_sites`.
    core: dict[str, Any] | None = dataclasses.field(repr=False)
    graph: Graph = dataclasses.field(repr=False)
    _core: ClassVar[Remade[_native.Network]]

    def outcome(self, a: Vertex, b: Vertex) -> str:
        """Who wins with these two sites for terminals: `short`, `first` or `cut`."""
        return self._core().outcome(self.graph._index(a), self.graph._index(b))


def network(
    graph: GraphLike,
    *,
    terminals: Iterable[Vertex] | None = None,
    without_sites: Iterable[Vertex] = (),
    without_links: Iterable[Any] = (),
    with_links: Iterable[tuple[Vertex, Vertex]] = (),
    timeout: Time = None,
) -> Network:
    """Finds the safe regions and the weak links and sites, and how the core of `terminals` stands.

    The other keywords ask what if. The fields are then of the changed network, and `print` says what changes.
    """
    board = as_graph(graph)
    built = [board._terminals(ends) for ends in with_links]
    changes = [board._index(site) for site in listed(without_sites)], board._distinct(without_links, set()), built
    question = board._core, None if terminals is None else board._terminals(terminals), changes
    core = _native.Network(*question, limits(timeout))
    found = json.loads(core.to_json())

    def sites(names: list[str]) -> list[Vertex]:
        return [board._by_name[name] for name in names]

    def link(number: int) -> Edge:
        if (place := number - 1 - board._core.edge_count()) < 0:
            return board._edge(number)
        edge = Edge(board.vertices[end] for end in built[place])
        edge.number, edge.key = number, None
        return edge

    report = Network(
        pairs=found["pairs"],
        regions=list(map(sites, found["regions"])),
        bridges=list(map(link, found["bridges"])),
        critical_links=list(map(link, found["critical_links"])),
        missing_links=found["missing_links"],
        cut_sites=sites(found["cut_sites"]),
        colocated=list(map(sites, found["colocated"])),
        core=(held := found.get("core")) and held | {name: sites(held[name]) for name in ("sites", "cut_sites")},
        graph=board,
    )
    return hiding(report, _core=Remade(core, *question, limits()), _lines=core.explain())


class _Found(Remade[Any]):
    """A plan's graph and picture."""

    def __getstate__(self) -> dict[str, Any]:
        try:
            picture: dict[Drawing, str] | InputError = {drawing: self().figure(drawing) for drawing in (SVG, TIKZ)}
        except InputError as too_large:
            picture = too_large
        return {"held": _Pickled(self().apply(), picture)}


@dataclasses.dataclass
class _Pickled:
    graph: _native.Graph
    picture: dict[Drawing, str] | InputError

    def apply(self) -> _native.Graph:
        return self.graph

    def figure(self, drawing: Drawing) -> str:
        if isinstance(self.picture, InputError):
            raise self.picture
        if drawing not in self.picture:
            raise InputError("a plan that was unpickled has its picture only with all labels and in colour")
        return self.picture[drawing]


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
    cut_sites_before: list[Vertex] = dataclasses.field(repr=False)
    cut_sites: list[Vertex] = dataclasses.field(repr=False)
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

    With `terminals`, only those sites are made safe, and the search stops after 10 seconds or `timeout`. Without
    candidates its links are the shortest if all of them have coordinates, and otherwise the fewest.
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
    pair = None if terminals is None else board._terminals(terminals)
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
    fields |= {name: [board._by_name[site] for site in found[name]] for name in ("cut_sites_before", "cut_sites")}
    plan = Reinforcement(add=add, cost_column=core.cost_column(), graph=board, **fields)
    # A search that ran out of time might find another plan, so a pickle takes this one's graph and picture along.
    return hiding(plan, _core=_Found(core), _lines=core.explain())
