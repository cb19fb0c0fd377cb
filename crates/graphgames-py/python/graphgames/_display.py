"""How results show themselves."""

import abc
import os
from typing import Any, ClassVar, Literal, TypeAlias

from . import _native
from ._calls import Path
from ._errors import InputError
from ._plain import Remade

#: Whether as TikZ, which labels, and whether without colour.
Drawing: TypeAlias = tuple[bool, str, bool]
SVG: Drawing = (False, "all", False)
TIKZ: Drawing = (True, "all", False)


class Drawable(abc.ABC):
    #: The files that the graph came from, if this has no `graph` to ask.
    _files: tuple[Path, ...] = ()

    def _inputs(self) -> list[tuple[str, str]]:
        """The files that this was made from, each after its role."""
        return [("the graph", os.fspath(file)) for file in getattr(self, "graph", self)._files]

    def _output(self, role: str, path: Path) -> str:
        """The path, unless writing there would destroy an input."""
        _native.check_output(role, os.fspath(path), self._inputs())
        return os.fspath(path)

    @abc.abstractmethod
    def _figure(self, drawing: Drawing) -> str: ...

    def to_svg(self) -> str:
        """A picture that stands alone."""
        return self._figure(SVG)

    def draw(
        self, path: Path, *, labels: Literal["all", "vertices", "none"] = "all", black_and_white: bool = False
    ) -> None:
        """Writes the picture, as FILE.svg, FILE.png, or TikZ in FILE.tex."""
        file = self._output("the picture", path)
        _native.draw(file, self._figure((file.lower().endswith(".tex"), labels, black_and_white)))

    def _repr_svg_(self) -> str | None:
        try:
            return self.to_svg()
        except InputError:
            # It is too large to draw, so the notebook shows the text.
            return None


class Explained(Drawable):
    _core: ClassVar[Remade[Any]]
    _lines: ClassVar[list[str]]

    def _figure(self, drawing: Drawing) -> str:
        return str(self._core().figure(drawing))

    def _repr_svg_(self) -> str | None:
        # Showing a result that was unpickled must not start its search again.
        return super()._repr_svg_() if self._core.held else None

    def __str__(self) -> str:
        """What the command prints. The wording may change between releases."""
        return "\n".join(map(_native.printable, self._lines))
