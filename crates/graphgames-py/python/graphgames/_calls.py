"""The arguments that many functions share."""

import contextlib
import datetime
import operator
import os
import re
from collections.abc import Iterator
from typing import Any, TypeAlias

from . import _native
from ._errors import InputError, ResourceError

Path: TypeAlias = str | os.PathLike[str]
Time: TypeAlias = float | datetime.timedelta | None
Limits: TypeAlias = tuple[int, datetime.timedelta | None]
#: Bytes, or a size such as "512M". The default is 2G, or what fits within a container's or Slurm's limit.
Memory: TypeAlias = int | str | None


def whole(number: Any, name: str, most: int = 2**63) -> int:
    """Takes NumPy's integers too."""
    value = operator.index(number)
    if not 0 <= value <= most:
        raise InputError(f"{name} must be from 0 to {most:,}, not {value}")
    return value


def limits(timeout: Time = None, memory: Memory = None) -> Limits:
    if memory is None:
        memory = _native.affordable(2 << 30)
    if isinstance(memory, str):
        size = re.fullmatch(r"\s*(\d+\.?\d*)\s*([kmgt]?)(?:i?b)?\s*", memory.lower())
        if not size:
            raise InputError(f"memory must be a number of bytes or a size such as '512M', not {memory!r}")
        memory = int(float(size[1]) * 1024 ** " kmgt".index(size[2] or " "))
    seconds = timeout.total_seconds() if isinstance(timeout, datetime.timedelta) else timeout
    if seconds is not None and not seconds >= 0:
        raise InputError(f"timeout must be a number of seconds, not {timeout!r}")
    return whole(memory, "memory"), None if seconds is None else datetime.timedelta(seconds=min(float(seconds), 1e12))


def thread_count(threads: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return whole(threads, "threads", 256) or cores


@contextlib.contextmanager
def pool(client: Any) -> Iterator[Any]:
    """A pool on a Dask client or at a scheduler's address, or None for None."""
    if client is None:
        yield None
        return
    try:
        from ._cluster import connect
    except ModuleNotFoundError as error:
        raise ResourceError("a cluster needs Dask: install graphgames with its `cluster` extra") from error
    with connect(client) as connected:
        yield connected
