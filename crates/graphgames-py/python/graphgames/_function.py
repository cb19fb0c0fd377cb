"""A game whose rule is a Python function."""

import contextlib
import functools
import hashlib
import itertools
import pickle
import types
import uuid
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

from . import _native
from ._errors import Error, InputError, ResourceError
from ._rulesets import Ruleset, described, find

#: A game's name, or a function from a NetworkX graph to the sets of vertices that a move may delete.
GameLike: TypeAlias = str | Callable[[Any], Iterable[Iterable[int]]]
_Edges: TypeAlias = list[tuple[int, int]]

#: One more than the engine takes, so that an endless generator is refused.
_MOST_MOVES = 1_000_001
#: Components that differ in order, size and degrees, to stand beside one another.
_COMPONENTS: list[tuple[int, _Edges]] = [
    (1, []),
    (2, [(0, 1)]),
    (3, [(0, 1), (1, 2)]),
    (3, [(0, 1), (1, 2), (0, 2)]),
    (4, [(0, 1), (1, 2), (2, 3), (0, 3)]),
    (5, [(0, 1), (0, 2), (0, 3), (3, 4)]),
]


@contextlib.contextmanager
def ruleset_of(game: GameLike) -> Iterator[Ruleset]:
    """The game. If it is a function that raises an exception inside the block, that exception comes out of it."""
    if not callable(game):
        yield find(game)
        return
    rule = _Rule(game)
    try:
        ruleset = described(_native.register(rule.id, rule))
        rule.check_components()
        yield ruleset
    except Error:
        if rule.failure is None:
            raise
    if rule.failure is not None:
        raise rule.failure


class _Rule:
    """What the engine calls, from any thread."""

    def __init__(self, function: Callable[[Any], Iterable[Iterable[int]]]) -> None:
        try:
            import networkx
        except ModuleNotFoundError as error:
            raise ResourceError("a rule needs NetworkX: install graphgames with its `rules` extra") from error
        self._function, self._new_graph = function, networkx.Graph
        digest = hashlib.sha256(repr(_definition(function, getattr(function, "__module__", None), set())).encode())
        self.id = f"{getattr(function, '__name__', 'rule')[:40]}@{digest.hexdigest()[:32]}"
        self.failure: BaseException | None = None

    def __call__(self, order: int, edges: _Edges) -> list[list[int]]:
        try:
            graph = self._new_graph()
            graph.add_nodes_from(range(order))
            graph.add_edges_from(edges)
            moves = self._function(graph)
            if not isinstance(moves, Iterable):
                raise InputError(f"a rule must return its moves, as sets of vertices, and not {moves!r}")
            return [_vertices(move, order) for move in itertools.islice(moves, _MOST_MOVES)]
        except BaseException as error:
            self.failure = self.failure or error
            raise

    def check_components(self) -> None:
        """The engine shows it one component at a time, which must be the game that it plays on a whole graph."""

        def moves(order: int, edges: _Edges, first: int = 0) -> set[frozenset[int]]:
            return {frozenset(first + vertex for vertex in move) for move in self(order, edges)}

        for (first, left), (rest, right) in itertools.product(_COMPONENTS, repeat=2):
            edges = left + [(first + a, first + b) for a, b in right]
            whole, apart = moves(first + rest, edges), moves(first, left) | moves(rest, right, first)
            if whole != apart:
                move = min(whole ^ apart, key=sorted)
                allows, would = ("allows", "would not") if move in whole else ("does not allow", "would")
                raise InputError(
                    f"a rule must look at one component, but on the vertices 0 to {first + rest - 1} with the edges "
                    f"{edges} it {allows} deleting {set(move)}, and on each component alone it {would}; "
                    "if you mean the latter, apply it to each of networkx.connected_components(graph)"
                )


def _vertices(move: Any, order: int) -> list[int]:
    vertices = list(move) if isinstance(move, Iterable) else []
    if not vertices or not all(vertex in range(order) for vertex in vertices):
        raise InputError(f"a move must be a set of one or more of the graph's vertices, such as {{0, 1}}, not {move!r}")
    return [int(vertex) for vertex in vertices]


def _definition(item: Any, home: str | None, seen: set[int]) -> Any:
    """What tells one rule from another in a store or a checkpoint: its code, and all that the code refers to.

    Functions and classes from outside the module `home` go by name. What cannot be pinned down matches nothing.
    """

    def each(items: Iterable[Any]) -> list[Any]:
        return [_definition(one, home, seen) for one in items]

    if isinstance(item, types.FunctionType | type) and item.__module__ == home:
        if id(item) in seen:
            return item.__qualname__
        seen.add(id(item))
        if isinstance(item, type):
            members = [(name, value) for name, value in vars(item).items() if name not in ("__dict__", "__weakref__")]
            return each([members, item.__bases__])
        cells = [cell.cell_contents for cell in item.__closure__ or () if cell != types.CellType()]
        named = [item.__globals__.get(name) for name in _names(item.__code__)]
        return each([item.__code__, item.__defaults__, item.__kwdefaults__, cells, named])
    if isinstance(item, types.CodeType):
        return [item.co_code, item.co_names, each(item.co_consts)]
    if isinstance(item, types.ModuleType):
        return item.__name__
    if isinstance(item, functools.partial):
        return _definition([item.func, item.args, item.keywords], getattr(item.func, "__module__", None), seen)
    if isinstance(item, types.MethodType):
        return each([item.__func__, item.__self__])
    if type(item) in (list, tuple, dict) and id(item) not in seen:
        return _definition_of_parts(item, home, seen)
    try:
        own_class = each([type(item)]) if type(item).__module__ == home else None
        return [pickle.dumps(item), own_class]
    except Exception:
        return uuid.uuid4()


def _definition_of_parts(container: Any, home: str | None, seen: set[int]) -> list[Any]:
    """A container is marked only while it is open, so that one which holds itself ends."""
    seen.add(id(container))
    parts = [_definition(part, home, seen) for part in (container.items() if type(container) is dict else container)]
    seen.remove(id(container))
    return [type(container).__name__, parts]


def _names(code: types.CodeType) -> list[str]:
    inner = [name for constant in code.co_consts if isinstance(constant, types.CodeType) for name in _names(constant)]
    return [*code.co_names, *inner]
