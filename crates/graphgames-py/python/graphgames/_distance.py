"""Shells, kernels and layers."""

import functools
from collections.abc import Callable

from . import _native
from ._calls import whole
from ._display import Drawable, Drawing
from ._graph import GraphLike, Vertex, as_graph


class Vertices(list[Vertex], Drawable):
    """A list of vertices that can draw itself on its graph."""

    _draw: Callable[[Drawing], str]

    def _figure(self, drawing: Drawing) -> str:
        return self._draw(drawing)


class Layers(list[list[Vertex]], Drawable):
    """A list of every shell, which can draw itself on its graph."""

    _draw: Callable[[Drawing], str]

    def _figure(self, drawing: Drawing) -> str:
        return self._draw(drawing)


def _picture(graph: _native.Graph, kind: str, centre: int, radius: int, drawing: Drawing) -> str:
    return graph.distance_figure(drawing, kind, centre, radius)


def layers(graph: GraphLike, vertex: Vertex) -> Layers:
    """Every shell around a vertex, nearest first."""
    board = as_graph(graph)
    centre = board._index(vertex)
    found = Layers([board.vertices[index] for index in layer] for layer in board._core.layers(centre))
    found._draw = functools.partial(_picture, board._core, "layers", centre, 0)
    found._files = board._files
    return found


def _around(kind: str, graph: GraphLike, vertex: Vertex, radius: int, radii: slice) -> Vertices:
    board = as_graph(graph)
    found = Vertices(member for layer in layers(board, vertex)[radii] for member in layer)
    found._draw = functools.partial(_picture, board._core, kind, board._index(vertex), radius)
    found._files = board._files
    return found


def shell(graph: GraphLike, vertex: Vertex, radius: int) -> Vertices:
    """The vertices at distance exactly `radius`."""
    return _around("shell", graph, vertex, whole(radius, "radius"), slice(radius, radius + 1))


def kernel(graph: GraphLike, vertex: Vertex, radius: int) -> Vertices:
    """The vertices at distance below `radius`, nearest first."""
    return _around("kernel", graph, vertex, whole(radius, "radius"), slice(radius))
