"""The values of a family of boards."""

import dataclasses
import inspect
import itertools
import json
import math
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar

from . import _native
from ._calls import Memory, Time, limits, thread_count
from ._display import Explained
from ._errors import InputError
from ._function import GameLike, ruleset_of
from ._graph import GraphLike, as_graph, listed
from ._plain import Remade, hiding
from ._rulesets import plan

#: The engine has the same limit, which a function must not be called past.
_MOST_MEMBERS = 1_000_000


@dataclasses.dataclass(frozen=True, kw_only=True, eq=False)
class Sequence(Explained):
    """A table of values. Unless its period is `proved`, that is only observed, over `observed_terms` terms."""

    #: Grundy values, outcomes or pairs of numbers of moves, with None where the budget ran out or the board is
    #: impossible. With more parameters, nested lists.
    values: list[Any]
    period: int | None
    #: How many terms come before the first period.
    preperiod: int | None
    observed_terms: int | None
    #: Whether the period holds for every value of the parameter after the preperiod.
    proved: bool = False
    #: With a proved period, the values of the parameter whose terms break the pattern.
    exceptions: list[int] | None = dataclasses.field(default=None, repr=False)
    #: If every parameter has a proved period: each one's "period", and the value that it holds "from".
    theorem: dict[str, dict[str, int]] | None = dataclasses.field(default=None, repr=False)
    #: If `prove` ran out of budget: how far it came, and where the terms break their pattern.
    irregular: dict[str, Any] | None = dataclasses.field(default=None, repr=False)
    #: The verdict on a conjecture, whose "status" is "refuted", "checked" or "proved".
    conjecture: dict[str, Any] | None = dataclasses.field(default=None, repr=False)
    #: "recurrence", "search", or with more parameters perhaps "both".
    method: str = dataclasses.field(default="search", repr=False)
    stopped: str | None = dataclasses.field(repr=False)
    #: What is wrong with each impossible board, by its name.
    errors: dict[str, str] = dataclasses.field(repr=False)
    _json: ClassVar[str]
    _core: ClassVar[Remade[_native.Sequence]]

    def to_json(self) -> str:
        """The object that `graphgames sequence --json` prints. With more parameters it has each row's period."""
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


Ranges = range | Mapping[str, range]


def _span(values: range) -> str:
    if not isinstance(values, range) or not values or values.step < 1:
        raise InputError(f"expected a range that rises and is not empty, not {values!r}")
    return f"{values[0]}..{values[-1]}:{values.step}"


def _members(
    family: str | Callable[..., GraphLike], ranges: Ranges
) -> tuple[str, list[str], list[_native.Graph] | None]:
    """The family's name and its ranges, with every graph if a function makes them."""
    if not isinstance(family, str) and not isinstance(ranges, Mapping):
        ranges = dict.fromkeys(_parameters(family), ranges)
    if not isinstance(ranges, Mapping):
        return str(family), [_span(ranges)], None
    texts = [f"{name}={_span(values)}" for name, values in ranges.items()]
    if isinstance(family, str):
        return family, texts, None
    own = _parameters(family)
    # A function whose parameters have other names takes them in the order of the ranges.
    is_named = sorted(own) == sorted(ranges)
    names = own if is_named else list(ranges)
    if not 1 <= len(names) <= 3 or not all(name.isalpha() for name in names):
        raise InputError(f"a family needs one, two or three parameters whose names are letters, not {names!r}")
    if math.prod(len(ranges[name]) for name in names) > _MOST_MEMBERS:
        raise InputError(f"the ranges are too long: the limit is {_MOST_MEMBERS:,} boards")
    points = itertools.product(*(ranges[name] for name in names))
    title = getattr(family, "__name__", "").strip("<>") or "family"
    holes = ", ".join(f"{{{name}}}" for name in names)
    return f"{title}({holes})", texts, [as_graph(family(*point))._core for point in points]


def _parameters(function: Callable[..., GraphLike]) -> list[str]:
    """Those that a call must give."""
    every = inspect.signature(function).parameters.values()
    return [one.name for one in every if one.default is one.empty and one.kind <= one.POSITIONAL_OR_KEYWORD]


def sequence(
    game: GameLike,
    family: str | Callable[..., GraphLike],
    ranges: Ranges,
    *,
    terminals: Iterable[str] | None = None,
    removed: Iterable[str] = (),
    misere: bool = False,
    outcome_only: bool = False,
    moves_to_win: bool = False,
    prove: bool = False,
    conjecture: str | None = None,
    threads: int = 1,
    memory: Memory = None,
    timeout: Time = None,
) -> Sequence:
    """Solves a family such as "spider:1,{m},{n}", by a derived recurrence if it is thin. `timeout` is each board's.

    A family may also be a function from the parameters to a graph, and is then searched. `ranges` is one range for
    every parameter, or a range for each by name. `prove` goes on past it until a period is proved, for at most
    `timeout`. `conjecture` is a formula to test, such as "n % 3". A vertex's name may hold a formula, such as "{n-1}".
    """
    pair = None if terminals is None else [str(name) for name in listed(terminals)]
    gone = [str(name) for name in listed(removed)]
    with ruleset_of(game) as ruleset:
        asked = plan(
            ruleset.name,
            misere=misere,
            outcome_only=outcome_only,
            moves_to_win=moves_to_win,
            terminals=pair,
            removed=gone,
        )
        arguments = asked, _members(family, ranges), prove, conjecture, thread_count(threads), limits(timeout, memory)
        core = _native.Sequence(*arguments)
    found = json.loads(text := core.to_json())
    errors = {entry["board"]: entry["error"] for entry in found.get("errors", ())}
    if errors:
        first = next(iter(errors.values()))
        warnings.warn(f"{len(errors):,} of the terms could not be solved, and are None: {first}", stacklevel=2)
    fields = {field.name: found.get(field.name) for field in dataclasses.fields(Sequence)}
    table = Sequence(**{**fields, "errors": errors})
    return hiding(table, _core=Remade(core, *arguments), _json=text, _lines=core.explain())
