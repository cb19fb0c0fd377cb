"""Playing a game."""

from __future__ import annotations

import dataclasses
import json
import os
import pathlib
from collections.abc import Iterable
from typing import Any, ClassVar

from . import _native
from ._calls import Path, Time, limits, whole
from ._display import SVG, Drawable, Drawing
from ._errors import InputError, NotFoundError
from ._graph import Graph, GraphLike, Vertex
from ._plain import hiding
from ._rulesets import Ruleset, board_for, find, in_convention

#: The seconds that an opponent, an analysis or a picture may take, unless the caller says otherwise.
_THINKING = 5.0


@dataclasses.dataclass(frozen=True, kw_only=True)
class Choice:
    """An opponent's move. It is `proved` if no other move has a better outcome."""

    move: Any
    reason: str
    proved: bool


@dataclasses.dataclass(frozen=True, kw_only=True)
class Analysis:
    """Who wins from a position. `certainty` is `proved`, `heuristic` or `unknown`."""

    certainty: str
    winner: str | None
    grundy: int | None
    #: For the player to move.
    winning_moves: list[Any]
    _text: ClassVar[str]

    def __str__(self) -> str:
        return self._text


@dataclasses.dataclass(frozen=True, kw_only=True)
class Mistake:
    """A move that turned a won position into a lost one. `number` counts from 1."""

    number: int
    side: str
    played: Any
    better: list[Any]


@dataclasses.dataclass(frozen=True, kw_only=True)
class Review:
    """The moves that changed who wins. The first `unjudged` moves could not be judged in the time."""

    mistakes: list[Mistake]
    unjudged: int
    _text: ClassVar[str]

    def __str__(self) -> str:
        return self._text


class Game(Drawable):
    """A game with all its variations. The keywords are as in `solve`; `first` is the side that starts."""

    def __init__(
        self,
        game: str,
        graph: GraphLike,
        *,
        terminals: Iterable[Vertex] | None = None,
        secured: Iterable[Any] = (),
        deleted: Iterable[Any] = (),
        removed: Iterable[Vertex] = (),
        misere: bool = False,
        first: str | None = None,
        seed: int = 0,
    ) -> None:
        self._ruleset = ruleset = find(in_convention(game, misere))
        self._graph = board = board_for(ruleset, graph)
        position = board._position(ruleset, terminals, secured, deleted, removed)
        self._core = _native.Record(
            ruleset.name, board._core, board._name, position, first, whole(seed, "seed", 2**64 - 1)
        )

    @classmethod
    def _of(cls, core: _native.Record) -> Game:
        game, (name, graph) = cls.__new__(cls), core.setup()
        game._core, game._ruleset, game._graph = core, find(name), Graph._of(graph)
        return game

    @classmethod
    def from_code(cls, code: str) -> Game:
        """Opens a share code. Its vertices are strings."""
        return cls._of(_native.Record.from_code(code))

    @classmethod
    def load(cls, path: Path) -> Game:
        """Opens a saved game, or Hex in SGF. Its vertices are strings."""
        try:
            return cls._of(_native.Record.from_json(pathlib.Path(path).read_bytes()))
        except FileNotFoundError:
            raise NotFoundError(f"{os.fspath(path)}: there is no such file") from None
        except InputError as error:
            raise InputError(f"{os.fspath(path)}: {error}") from None

    def to_code(self) -> str:
        """A share code, which the command and the page open too."""
        return self._core.to_code()

    def save(self, path: Path) -> None:
        """Writes a file for `load` and for `graphgames play --load`. It replaces only an earlier state of this game."""
        self._core.save(self._output("the saved game", path))

    @property
    def ruleset(self) -> Ruleset:
        """The rules."""
        return self._ruleset

    @property
    def graph(self) -> Graph:
        """The board."""
        return self._graph

    @property
    def mover(self) -> str:
        """The side whose turn it is."""
        return self._ruleset.sides[self._core.status()[0]]

    @property
    def winner(self) -> str | None:
        """The side that has won, if the game is over."""
        return self._side(self._core.status()[1])

    @property
    def legal_moves(self) -> list[Any]:
        """Edges, vertices or frozensets of vertices. There is none exactly when the game is over."""
        return self._moves(json.loads(self._core.legal_moves()))

    @property
    def moves(self) -> list[Any]:
        """The moves from the start to here."""
        return self._moves(json.loads(self._core.line()))

    def play(self, move: Any) -> None:
        """Makes a move: a vertex, an edge by its number or its ends, or a set of vertices, as the game has it."""
        number: int | list[int]
        if self._ruleset.plays_sets:
            # A vertex may itself be a string or a tuple.
            is_one = isinstance(move, str) or not isinstance(move, Iterable) or move in self._graph.vertices
            number = [self._graph._index(vertex) for vertex in ([move] if is_one else move)]
        else:
            found = self._graph._numbers(move) if self._ruleset.plays_edges else [self._graph._index(move)]
            legal = [one for one in json.loads(self._core.legal_moves()) if one in found] if len(found) > 1 else []
            number = (legal or found)[0]
        self._core.play(json.dumps(number))

    def undo(self) -> bool:
        """Takes back the last move, and says whether there was one."""
        return self._core.undo()

    def redo(self) -> bool:
        """Makes the move that was last taken back here, and says whether there was one."""
        return self._core.redo()

    def choose(self, level: str = "hard", *, timeout: Time = _THINKING) -> Choice:
        """The move that an opponent would make. It is not played."""
        number, reason, proved = self._core.choose(level, limits(timeout))
        return Choice(move=self._moves([json.loads(number)])[0], reason=reason, proved=proved)

    def analyse(self, *, timeout: Time = _THINKING) -> Analysis:
        """Who wins from here, with which moves, and why."""
        found = json.loads(self._core.analyse(limits(timeout)))
        analysis = Analysis(
            certainty=found["certainty"],
            winner=self._side(found["winner"]),
            grundy=found["grundy"],
            winning_moves=self._moves(found["winning_moves"]),
        )
        return hiding(analysis, _text="\n".join(found["lines"]))

    def review(self, *, timeout: Time = _THINKING) -> Review:
        """Judges each move from the start to here."""
        found = json.loads(self._core.review(limits(timeout)))
        mistakes = [
            Mistake(
                number=number,
                side=self._ruleset.sides[side],
                played=self._moves([played])[0],
                better=self._moves(better),
            )
            for number, side, played, better in found["mistakes"]
        ]
        return hiding(Review(mistakes=mistakes, unjudged=found["unjudged"]), _text="\n".join(found["lines"]))

    def to_svg(self, overlay: str | None = None) -> str:
        """A picture of the position, with one of the ruleset's overlays if that is named."""
        return self._core.figure(SVG, overlay, limits(_THINKING))

    def _figure(self, drawing: Drawing) -> str:
        return self._core.figure(drawing, None, limits(_THINKING))

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_core": self._core.to_json().encode()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _core=_native.Record.from_json(state["_core"]))

    def __repr__(self) -> str:
        return f"<Game of {self._ruleset.name}: {self._core.status()[2]}>"

    def _side(self, index: int | None) -> str | None:
        return None if index is None else self._ruleset.sides[index]

    def _moves(self, numbers: list[Any]) -> list[Any]:
        graph = self._graph
        if self._ruleset.plays_sets:
            return [frozenset(graph.vertices[index] for index in indices) for indices in numbers]
        return [graph._edge(number) if self._ruleset.plays_edges else graph.vertices[number] for number in numbers]
