"""Graphs, and the map between the caller's objects and the solver's numbers."""

from __future__ import annotations

import copyreg
import functools
import json
import numbers
import os
import warnings
from collections.abc import Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from . import _native
from ._calls import Path, whole
from ._display import Drawable, Drawing
from ._errors import InputError, ResourceError
from ._maps import edges_of_map

if TYPE_CHECKING:
    from ._rulesets import Ruleset

Vertex: TypeAlias = Any
#: A Graph, a NetworkX graph, an edge list, an adjacency map, a path or a board's name.
GraphLike: TypeAlias = "Graph | Path | Iterable[Any]"
Coordinates: TypeAlias = Literal["plane", "geographic"] | None


def _restored(state: str) -> _native.Graph:
    return _native.Graph.from_state(state)


copyreg.pickle(_native.Graph, lambda core: (_restored, (core.to_state(),)))


class Edge(tuple[Vertex, Vertex]):
    """The pair of an edge's ends.

    `number` counts from 1 in the graph's order. `key` is its key in a NetworkX multigraph, and otherwise None.
    """

    number: int
    key: Hashable


class Graph(Drawable):
    """An immutable multigraph. Make one to convert a large graph once and ask many questions of it.

    With `coordinates="geographic"`, each `pos` is a longitude and then a latitude.
    """

    _core: _native.Graph
    #: The caller's vertices. Without them a vertex is its name.
    _objects: list[Vertex] | None = None
    _keys: list[Hashable] | None = None
    _name = ""
    #: Whether nobody has said, or been told, what the points are taken to be.
    _points_assumed = False

    def __init__(self, source: GraphLike, *, coordinates: Coordinates = None) -> None:
        if coordinates not in (None, "plane", "geographic"):
            raise InputError("coordinates are plane or geographic")
        if isinstance(source, Graph) and coordinates:
            raise InputError("a Graph has its coordinates already; give the keyword where it is made")
        if isinstance(source, Graph | str | os.PathLike):
            made = source if isinstance(source, Graph) else load(source, coordinates=coordinates)
            self.__dict__.update(made.__dict__)
            return
        vertices, edges, self._keys, attributes = _take_apart(source)
        index = {vertex: place for place, vertex in enumerate(vertices)}
        ends = [(index.setdefault(a, len(index)), index.setdefault(b, len(index))) for a, b in edges]
        self._objects = list(index)
        self._core = _native.Graph(names_of(self._objects), ends, *_points(self._objects, attributes, coordinates))
        self._points_assumed = coordinates is None and any("pos" in data for data in attributes)

    @classmethod
    def _of(cls, core: _native.Graph, objects: list[Vertex] | None = None, name: str = "") -> Graph:
        graph = cls.__new__(cls)
        graph._core, graph._objects, graph._name = core, objects, name
        return graph

    @functools.cached_property
    def vertices(self) -> tuple[Vertex, ...]:
        """The caller's own objects, or strings for a file or a board."""
        return tuple(self._core.names() if self._objects is None else self._objects)

    @functools.cached_property
    def edges(self) -> tuple[Edge, ...]:
        """In the order of their numbers."""
        return tuple(map(self._edge, range(1, self._core.edge_count() + 1)))

    def convert(self, format: str) -> str:
        """The graph as text in a format of `graphgames convert`. It warns of what the format cannot hold."""
        text, lost = self._core.write(format)
        for loss in lost:
            warnings.warn(loss, stacklevel=2)
        return text

    def _figure(self, drawing: Drawing) -> str:
        return self._core.figure(drawing)

    def to_networkx(self) -> Any:
        """A NetworkX graph on the same vertices, or a MultiGraph if it has parallel edges or was made from one.

        Each edge has its `number`. A vertex has `pos`, or on the globe `Longitude` and `Latitude`, if it has a place.
        """
        try:
            import networkx
        except ModuleNotFoundError as error:
            raise ResourceError("this needs NetworkX: install graphgames with its `rules` extra") from error
        is_simple = self._keys is None and len(set(map(frozenset, self.edges))) == len(self.edges)
        graph, (points, is_map) = networkx.Graph() if is_simple else networkx.MultiGraph(), self._core.points()
        for vertex, point in zip(self.vertices, points, strict=True):
            x, y = point or (0, 0)
            place = {"Longitude": x, "Latitude": y} if is_map else {"pos": (x, -y)}
            graph.add_node(vertex, **(place if point else {}))
        for edge in self.edges:
            graph.add_edge(*edge, *([] if is_simple else [edge.key]), number=edge.number)
        return graph

    def __deepcopy__(self, memo: Any) -> Graph:
        # It is immutable, and pandas copies every field of a result.
        return self

    def __repr__(self) -> str:
        return f"<Graph: {len(self.vertices)} vertices, {self._core.edge_count()} edges>"

    @functools.cached_property
    def _by_name(self) -> dict[str, Vertex]:
        return dict(zip(self._core.names(), self.vertices, strict=True))

    @functools.cached_property
    def _places(self) -> dict[Vertex, int]:
        return {vertex: place for place, vertex in enumerate(self.vertices)}

    def _index(self, vertex: Vertex) -> int:
        if self._objects is None:
            return self._core.find(str(vertex))
        if vertex not in self._places:
            raise InputError(f"there is no vertex {vertex!r}")
        return self._places[vertex]

    def _edge(self, number: int) -> Edge:
        edge = Edge(self.vertices[end] for end in self._core.ends(number))
        edge.number, edge.key = number, self._keys[number - 1] if self._keys else None
        return edge

    def _numbers(self, edge: Any) -> list[int]:
        """The edges that a number, an Edge, a pair of ends or a pair with a key could mean."""
        if isinstance(edge, numbers.Integral):
            return [whole(edge, "an edge's number")]
        if isinstance(edge, str) or not isinstance(edge, Iterable) or len(given := tuple(edge)) not in (2, 3):
            raise InputError(f"an edge is its number or a pair of vertices, not {edge!r}")
        found = self._core.joining(self._index(given[0]), self._index(given[1]))
        if isinstance(edge, Edge) and edge.number in found:
            return [edge.number]
        found = [number for number in found if len(given) == 2 or self._edge(number).key == given[2]]
        if not found:
            raise InputError(f"there is no edge {given!r}")
        return found

    def _position(
        self,
        ruleset: Ruleset,
        terminals: Iterable[Vertex] | None,
        secured: Iterable[Any],
        deleted: Iterable[Any],
        removed: Iterable[Vertex],
    ) -> _native._Position:
        pair = self._terminals(terminals) if terminals is not None else None
        if pair is None and ruleset.has_terminals and (pair := self._core.default_terminals()) is None:
            raise InputError("no vertices are named s and t, so give terminals=(S, T)")
        taken: set[int] = set()
        secured, deleted = (
            self._distinct(moves, taken) if ruleset.plays_edges else list(map(self._index, listed(moves)))
            for moves in (secured, deleted)
        )
        return pair, secured, deleted, [self._index(vertex) for vertex in listed(removed)]

    def _distinct(self, edges: Iterable[Any], taken: set[int]) -> list[int]:
        """Each mention of a pair takes the next of its parallel edges."""

        def take(edge: Any) -> int:
            found = self._numbers(edge)
            taken.add(number := next((number for number in found if number not in taken), found[0]))
            return number

        return [take(edge) for edge in listed(edges)]

    def _terminals(self, terminals: Iterable[Vertex]) -> list[int]:
        if len(pair := listed(terminals)) < 2:
            raise InputError(f"terminals must be two vertices or more, not {terminals!r}")
        return [self._index(vertex) for vertex in pair]


def listed(items: Iterable[Any]) -> list[Any]:
    """A string is one item, and not its letters."""
    return [items] if isinstance(items, str) else list(items)


def load(
    source: Path,
    *,
    format: str | None = None,
    mirrored: Literal["keep", "fold"] | None = None,
    separator: str | None = None,
    header: bool | None = None,
    columns: tuple[str | int, str | int] | None = None,
    skip_lines: int = 0,
    multiplicities: bool = False,
    sheet: str | int | None = None,
    coordinates: Coordinates = None,
    encoding: str | None = None,
    drop_lines: str | int | Iterable[int] = (),
    keep_lines: str | int | Iterable[int] = (),
    isolated: bool = False,
    missing: str | Iterable[str] | None = None,
    spellings: Literal["merge", "keep"] | None = None,
) -> Graph:
    """Reads a file or builds a board. The keywords are the command's reading flags, and its notices are warnings."""
    options = {
        "format": format,
        "mirrored": mirrored,
        "separator": separator,
        "header": header,
        "columns": columns,
        "skip_lines": whole(skip_lines, "skip_lines"),
        "multiplicities": multiplicities,
        "sheet": None if sheet is None else str(sheet),
        "coordinates": coordinates,
        "encoding": encoding,
        "drop_lines": drop_lines,
        "keep_lines": keep_lines,
        "isolated": isolated,
        "missing": missing,
        "spellings": spellings,
    }
    return _open(source, options, None)


def _open(source: Path, options: Mapping[str, Any], game: str | None) -> Graph:
    core, notices = _native.Graph.open(name := os.fspath(source), reading_options(options), game)
    for notice in notices:
        warnings.warn(f"{name}: {notice}", stacklevel=3)
    graph = Graph._of(core, name=os.path.basename(name))
    graph._files = tuple(_native.graph_files(name))
    return graph


def reading_options(keywords: Mapping[str, Any]) -> str:
    return json.dumps(dict(keywords), default=lambda value: list(value) if isinstance(value, Iterable) else str(value))


def as_graph(source: GraphLike, game: str | None = None) -> Graph:
    """With a `game`, a board that is far too large for it is refused before it is built."""
    if isinstance(source, str | os.PathLike):
        return _open(source, {}, game)
    return source if isinstance(source, Graph) else Graph(source)


_Parts: TypeAlias = tuple[Iterable[Vertex], list[Any], list[Hashable] | None, list[Mapping[Any, Any]]]


def _take_apart(source: Any) -> _Parts:
    """The vertices that come first, the edges, their keys, and the vertices' attributes."""
    if hasattr(source, "is_multigraph"):
        if source.is_directed():
            raise InputError("the games are played on undirected graphs; call to_undirected() first")
        keys = [key for _, _, key in source.edges(keys=True)] if source.is_multigraph() else None
        return source.nodes, list(source.edges()), keys, [data for _, data in source.nodes(data=True)]
    if isinstance(source, Mapping):
        return source, edges_of_map(source), None, []
    if isinstance(source, bytes) or not isinstance(source, Iterable):
        raise TypeError(
            f"expected a NetworkX graph, an edge list, a path or a board's name, not {type(source).__name__}"
        )
    rows = [row if isinstance(row, str | bytes) or not isinstance(row, Iterable) else tuple(row) for row in source]
    if len(rows) == 3 and all(
        isinstance(row, tuple) and len(row) == 3 and all(x in (0, 1) for x in row) for row in rows
    ):
        raise InputError("this looks like an adjacency matrix; pass networkx.from_numpy_array(matrix)")
    for number, row in enumerate(rows, 1):
        if not isinstance(row, tuple) or len(row) not in (2, 3):
            raise InputError(f"edge {number} is {row!r}, which is not a pair of vertices")
    return (), [row[:2] for row in rows], None, []


def names_of(vertices: list[Vertex]) -> list[str]:
    """Distinct text for pictures and certificates."""
    for show in (str, repr):
        names = [show(vertex).encode(errors="backslashreplace").decode() for vertex in vertices]
        if len(set(names)) == len(names):
            return names
    return [f"{name} #{number}" for number, name in enumerate(names, 1)]


def _points(
    vertices: list[Vertex], attributes: list[Mapping[Any, Any]], coordinates: Coordinates
) -> tuple[list[Any], bool]:
    """Coordinates, and whether they are on the globe. Integer pairs for vertices are a grid's rows and columns."""

    def point(pair: Any) -> list[float] | None:
        is_pair = hasattr(pair, "__len__") and len(pair) == 2 and all(isinstance(x, numbers.Real) for x in pair)
        return [float(x) for x in pair] if is_pair else None

    for x, y in (("Longitude", "Latitude"), ("longitude", "latitude"), ("lon", "lat")):
        if any(points := [point((data.get(x), data.get(y))) for data in attributes]):
            return points, True
    if any(points := [point(data.get("pos")) for data in attributes]):
        if coordinates != "geographic":
            return [found and [found[0], -found[1]] for found in points], False
        for vertex, found in zip(vertices, points, strict=True):
            if found and not (-180 <= found[0] <= 360 and abs(found[1]) <= 90):
                raise InputError(f"{vertex!r} is at {found}, which is not a longitude and then a latitude")
        return points, True
    if all(isinstance(vertex, tuple) and [type(x) for x in vertex] == [int, int] for vertex in vertices):
        return [point(vertex[::-1]) for vertex in vertices], False
    return [], False
