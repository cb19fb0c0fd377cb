"""A game whose rule is a Python function."""

import contextlib
import dataclasses
import itertools
import uuid
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

from . import _native
from ._errors import Error, InputError, ResourceError
from ._rulesets import Ruleset, described, find

#: From a NetworkX graph to the sets of vertices that a move may delete.
Moves: TypeAlias = Callable[[Any], Iterable[Iterable[int]]]
GameLike: TypeAlias = str | Moves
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


@dataclasses.dataclass(frozen=True)
class Rule:
    """A function with a lasting id, by which a store or a checkpoint knows it. Other moves need another id."""

    id: str
    moves: Moves

    def __post_init__(self) -> None:
        if not isinstance(self.id, str) or not callable(self.moves):
            raise InputError('a Rule takes an id and then a function, as in Rule("leaves-1", leaves)')

    def __call__(self, graph: Any) -> Iterable[Iterable[int]]:
        return self.moves(graph)


@contextlib.contextmanager
def ruleset_of(game: GameLike, *, is_stored: bool = False) -> Iterator[Ruleset]:
    """The game. If it is a function that raises an exception inside the block, that exception comes out of it."""
    if not callable(game):
        yield find(game)
        return
    if not isinstance(game, Rule):
        name = getattr(game, "__name__", "rule")[:40]
        if is_stored:
            raise InputError(
                f'a store or a checkpoint knows a rule by an id that you give, so pass graphgames.Rule("{name}-1", '
                f"{name}), and change the id whenever you change the rule"
            )
        game = Rule(f"{name}@{uuid.uuid4().hex[:12]}", game)
    rule = _Callback(game.moves)
    try:
        ruleset = described(_native.register(game.id, rule))
        rule.check_components()
        yield ruleset
    except Error:
        if rule.failure is None:
            raise
    if rule.failure is not None:
        raise rule.failure


class _Callback:
    """What the engine calls, from any thread."""

    def __init__(self, function: Moves) -> None:
        try:
            import networkx
        except ModuleNotFoundError as error:
            raise ResourceError("a rule needs NetworkX: install graphgames with its `rules` extra") from error
        self._function, self._new_graph = function, networkx.Graph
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
