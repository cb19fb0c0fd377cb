"""The exceptions."""

from collections.abc import Sequence
from typing import Any


class Error(Exception):
    """The base of every exception that graphgames raises."""


class InputError(Error, ValueError):
    """A graph, position, move or option is wrong."""

    #: If a file can be read in several ways, the keywords that choose each.
    remedies: Sequence[dict[str, Any]] = ()


class NotFoundError(InputError, FileNotFoundError):
    """There is no such file or board."""


class CertificateError(InputError):
    """A certificate does not hold."""


class BudgetError(Error, TimeoutError):
    """The time or the memory ran out before there was any answer."""


class OutOfMemoryError(BudgetError, MemoryError):
    """The system would give the process no more memory."""


class ResourceError(Error, OSError):
    """A store, a checkpoint, an output file or a cluster failed."""

    #: After a cluster failed in `solve` or `summarise`, the Solution or Summary of what had been found.
    partial: Any = None
