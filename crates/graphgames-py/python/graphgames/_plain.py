"""What keeps a result plain data, which pickles and makes a row of a DataFrame."""

from typing import Any, Generic, TypeVar

from . import _native

_Result = TypeVar("_Result")
_Core = TypeVar("_Core")


def hiding(result: _Result, **attributes: Any) -> _Result:
    """Gives a frozen dataclass attributes that are not among its fields. It declares them as ClassVars."""
    vars(result).update(attributes)
    return result


class Remade(Generic[_Core]):
    """A native object that a pickle leaves behind. It is made again from `arguments` if it is needed."""

    def __init__(self, core: _Core, *arguments: Any) -> None:
        self.held: _Core | None = core
        self._kind, self._arguments = type(core).__name__, arguments

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "held": None}

    def __call__(self) -> _Core:
        core: _Core = self.held or getattr(_native, self._kind)(*self._arguments)
        self.held = core
        return core
