"""The games."""

import dataclasses
import functools
import json
import os
from typing import Any

from . import _native
from ._graph import Graph, GraphLike, as_graph
from ._sets import winning_sets


@dataclasses.dataclass(frozen=True, kw_only=True)
class Ruleset:
    """A game. `levels` are its opponents, weakest first, and `overlays` the pictures that explain a position."""

    name: str
    title: str
    rules: str
    sides: tuple[str, str]
    is_partisan: bool
    has_terminals: bool
    plays_edges: bool
    #: Whether a move is a frozenset of vertices.
    plays_sets: bool = False
    #: Whether its board is a list of winning sets.
    takes_sets: bool = False
    #: The extension of its certificates.
    certificate: str
    levels: tuple[str, ...]
    overlays: tuple[str, ...]


def described(text: str) -> Ruleset:
    def frozen(value: Any) -> Any:
        return tuple(value) if isinstance(value, list) else value

    return Ruleset(**{key: frozen(value) for key, value in json.loads(text).items()})


@functools.cache
def rulesets() -> tuple[Ruleset, ...]:
    """Every game that has a name of its own. The octal games go by their codes, as in `octal:0.137`."""
    return tuple(map(described, _native.rulesets()))


def find(name: str) -> Ruleset:
    return described(_native.ruleset(str(name)))


def board_for(ruleset: Ruleset, source: GraphLike) -> Graph:
    """A plain list is of edges, or of winning sets if the game takes those."""
    is_list = not (isinstance(source, Graph | str | os.PathLike) or hasattr(source, "is_multigraph"))
    return winning_sets(source) if ruleset.takes_sets and is_list else as_graph(source, ruleset.name)


def in_convention(game: str, misere: bool) -> str:
    """The name of the game's misère form, if that is asked for."""
    return f"misere:{game.removeprefix('misere:')}" if misere else game


def plan(game: str, *, misere: bool, **fields: Any) -> tuple[str, str]:
    """What to ask of each graph, as the library reads it."""
    return in_convention(game, misere), json.dumps(fields)


def moves_in(graph: Graph, found: Any) -> Any:
    """Moves as JSON has them, in the caller's terms."""
    if isinstance(found, dict):
        return {side: moves_in(graph, moves) for side, moves in found.items()}

    def one(move: Any) -> Any:
        if isinstance(move, list):
            return frozenset(map(one, move))
        return graph._edge(move) if isinstance(move, int) else graph._by_name[move]

    return [one(move) for move in found]


def values_in(graph: Graph, answer: dict[str, Any]) -> list[tuple[Any, int]]:
    return [(moves_in(graph, [item["move"]])[0], item["grundy"]) for item in answer.get("move_values", [])]
