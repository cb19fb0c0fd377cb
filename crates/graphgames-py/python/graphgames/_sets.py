"""Boards for the game `maker-breaker`."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from . import _native
from ._errors import InputError
from ._graph import Edge, Graph, GraphLike, as_graph, names_of


@dataclasses.dataclass(frozen=True)
class _Set:
    """The vertex that stands for a winning set. Its text is the id by which the solver knows it for one."""

    number: int

    def __repr__(self) -> str:
        return f"{{{self.number}}}"


def _as_element(edge: Edge) -> tuple[Any, ...]:
    """Its ends, and its key in a multigraph."""
    return tuple(edge) if edge.key is None else (*edge, edge.key)


def winning_sets(sets: Any, graph: GraphLike | None = None, *, on: Literal["vertices", "edges"] = "vertices") -> Graph:
    """A board for `maker-breaker`, from sets of any elements.

    With a `graph`, the elements are its vertices or its edges, and `sets` may be a function that takes it as a NetworkX
    graph and gives them. An edge is a pair of vertices, with its key if it has parallel ones.
    """
    if on not in ("vertices", "edges"):
        raise InputError(f"the sets are on vertices or edges, not {on!r}")
    # By way of NetworkX, parallel edges have keys.
    board = None if graph is None else Graph(as_graph(graph).to_networkx()) if on == "edges" else as_graph(graph)
    if board is None and (callable(sets) or on == "edges"):
        raise InputError("a function, or sets of edges, need a graph")
    if board is not None and callable(sets):
        sets = sets(board.to_networkx())

    def element(given: Any) -> Any:
        if board is None:
            return given
        if on == "vertices":
            return board.vertices[board._index(given)]
        if len(found := board._numbers(given)) > 1:
            raise InputError(f"{given!r} could be any of {len(found)} parallel edges; give its key too")
        return _as_element(board._edge(found[0]))

    members: dict[Any, list[Any]] = {}
    for number, given in enumerate(sets.values() if isinstance(sets, Mapping) else sets, 1):
        if isinstance(given, str | bytes) or not isinstance(given, Iterable):
            raise InputError(f"set {number} is {given!r}, which is not a collection of elements")
        # A set's own order changes from run to run.
        ordered = sorted(given, key=repr) if isinstance(given, set | frozenset) else given
        members[_Set(number)] = list(dict.fromkeys(map(element, ordered)))
    every = () if board is None else board.vertices if on == "vertices" else map(_as_element, board.edges)
    elements = dict.fromkeys([*every, *(member for listed in members.values() for member in listed)])
    names = [f"{name} " if re.fullmatch(r"\{\d+\}", name) else name for name in names_of(list(elements))]
    places = {one: place for place, one in enumerate([*elements, *members])}
    ends = [(places[hub], places[one]) for hub, listed in members.items() for one in listed]
    return Graph._of(_native.Graph([*names, *map(repr, members)], ends, [], False), list(places))
