"""The values of a family of boards."""

import dataclasses
import json
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from . import _native
from ._calls import Memory, Time, limits, thread_count
from ._display import Explained
from ._errors import InputError
from ._function import GameLike, ruleset_of
from ._graph import listed
from ._plain import Remade, hiding
from ._rulesets import plan


@dataclasses.dataclass(frozen=True, kw_only=True, eq=False)
class Sequence(Explained):
    """A table of values. Unless its period is `proved`, that is only observed, over `observed_terms` terms."""

    #: Grundy values, outcomes or pairs of numbers of moves, with None where the budget ran out or the board is
    #: impossible. With two parameters, a list of rows.
    values: list[Any]
    period: int | None
    #: How many terms come before the first period.
    preperiod: int | None
    observed_terms: int | None
    #: Whether the period holds for every value of the parameter after the preperiod.
    proved: bool = False
    #: With a proved period, the values of the parameter whose terms break the pattern.
    exceptions: list[int] | None = dataclasses.field(default=None, repr=False)
    #: "recurrence", "search", or with two parameters perhaps "both".
    method: str = dataclasses.field(default="search", repr=False)
    stopped: str | None = dataclasses.field(repr=False)
    #: What is wrong with each impossible board, by its name.
    errors: dict[str, str] = dataclasses.field(repr=False)
    _json: ClassVar[str]
    _core: ClassVar[Remade[_native.Sequence]]

    def to_json(self) -> str:
        """The object that `graphgames sequence --json` prints. With two parameters it has each row's period."""
        return self._json

    def to_csv(self) -> str:
        """A record for each board."""
        return self._core().to_csv()

    def to_b_file(self) -> str:
        """The text of an OEIS b-file."""
        return self._core().to_b_file()

    def to_latex(self) -> str:
        """The table as LaTeX."""
        return self._core().to_latex()

    def recurrence(self, *, latex: bool = False) -> str:
        """The derived recurrence. Raises InputError, with the reason, if there is none."""
        return self._core().recurrence(latex)

    def proof(self) -> bytes:
        """The .ggproof of the period, for `verify`. Raises InputError if no period is proved."""
        return self._core().proof()

    def to_svg(self) -> str:
        """A plot, or a heat map for two parameters."""
        return self._core().svg()


def sequence(
    game: GameLike,
    family: str,
    ranges: range | Mapping[str, range],
    *,
    terminals: Iterable[str] | None = None,
    misere: bool = False,
    outcome_only: bool = False,
    moves_to_win: bool = False,
    prove: bool = False,
    threads: int = 1,
    memory: Memory = None,
    timeout: Time = None,
) -> Sequence:
    """Solves a family such as "spider:1,2,{n}", by a derived recurrence if it is thin. `timeout` is each board's.

    `ranges` is one range for every parameter, or a range for each by name. `prove` goes on past it until a period is
    proved, for at most `timeout`.
    """

    def span(values: range) -> str:
        if not isinstance(values, range) or not values or values.step != 1:
            raise InputError(f"expected a range with a step of 1 that is not empty, not {values!r}")
        return f"{values[0]}..{values[-1]}"

    texts = (
        [f"{name}={span(values)}" for name, values in ranges.items()] if isinstance(ranges, Mapping) else [span(ranges)]
    )
    pair = None if terminals is None else [str(name) for name in listed(terminals)]
    with ruleset_of(game) as ruleset:
        asked = plan(ruleset.name, misere=misere, outcome_only=outcome_only, moves_to_win=moves_to_win, terminals=pair)
        arguments = asked, family, texts, prove, thread_count(threads), limits(timeout, memory)
        core = _native.Sequence(*arguments)
    found = json.loads(text := core.to_json())
    errors = {entry["board"]: entry["error"] for entry in found.get("errors", ())}
    if errors:
        first = next(iter(errors.values()))
        warnings.warn(f"{len(errors):,} of the terms could not be solved, and are None: {first}", stacklevel=2)
    names = ("values", "period", "preperiod", "observed_terms", "proved", "exceptions", "method", "stopped")
    table = Sequence(errors=errors, **{name: found.get(name) for name in names})
    return hiding(table, _core=Remade(core, *arguments), _json=text, _lines=core.explain())
