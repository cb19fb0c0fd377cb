"""The solver's pool of tasks, on Dask distributed.

Dask runs a lost worker's tasks again. A task is plain text that carries all it needs, so any worker can take it up.
Two of Dask's rules do not suit a search. It pauses a worker that nears its memory limit until memory is freed, which a
table never does by itself. And it fails a task after `allowed-failures` deaths, though a wall time may be their cause.
"""

import asyncio
import contextlib
import datetime
import threading
import time
import uuid
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import distributed

from . import _native
from ._errors import ResourceError

_NAME = "graphgames"
#: How long a count of the workers' threads is believed.
_COUNT_SECONDS = 1.0
#: How long a cluster may have no running worker before the user is told.
_IDLE_SECONDS = 10.0
#: What a task costs on top of its own work.
_ROUND_TRIP_SECONDS = 0.02
#: How often Dask may give up on one task. With its defaults, that is after 20 workers have died under it.
_MOST_ROUNDS = 5
#: The table's share of the memory that a worker has left before it would be paused.
_TABLE_SHARE = 0.75
_LEAST_TABLE = 1 << 20


class _Table(distributed.WorkerPlugin):  # type: ignore[misc]
    """Keeps a worker's table between tasks, and stops a running task that the scheduler has cancelled."""

    name = _NAME
    idempotent = True

    def setup(self, worker: Any) -> None:
        self.core = _native.Worker()
        self.running: dict[str, _native.Flag] = {}
        self.watch: asyncio.Task[None] | None = None
        if limit := worker.memory_manager.memory_limit:
            pause = worker.memory_manager.memory_pause_fraction or 0.8
            self.room = max(int(_TABLE_SHARE * (pause * limit - worker.monitor.get_process_memory())), _LEAST_TABLE)
            self.core.limit_memory(self.room)
            self.watch = asyncio.create_task(self._shrink_when_paused(worker))

    async def _shrink_when_paused(self, worker: Any) -> None:
        """Something else may fill the process. The table then goes, and comes back smaller."""
        least, was_paused = self.room // 8, False
        while True:
            await asyncio.sleep(0.2)
            is_paused = worker.status.name == "paused"
            if is_paused:
                self.room = self.room if was_paused else max(self.room // 2, least)
                self.core.limit_memory(self.room)
            was_paused = is_paused

    def transition(self, key: str, start: str, finish: str, **details: Any) -> None:
        # Dask cannot stop a running task. It asks for it to be released, and waits.
        if start == "executing" and finish in ("released", "cancelled") and str(key).startswith(_NAME):
            # The task's thread may not have got as far as asking for its flag.
            self.running.setdefault(key, _native.Flag()).cancel()
        elif finish == "forgotten":
            self.running.pop(key, None)

    def teardown(self, worker: Any) -> None:
        if self.watch:
            self.watch.cancel()
        for flag in list(self.running.values()):
            flag.cancel()


def _run(key: str, version: str, task: str) -> str:
    if version != _native.VERSION:
        raise ResourceError(f"a worker has graphgames {_native.VERSION}, and this is {version}")
    table: _Table = distributed.get_worker().plugins[_NAME]
    return table.core.run(task, table.running.setdefault(key, _native.Flag()))


class _Task:
    """One task, which is submitted afresh when Dask gives up on it for its workers' deaths."""

    def __init__(self, client: Any, name: str, text: str, reply: Callable[[bool, str], None]) -> None:
        self._client, self._name, self._text, self._reply = client, name, text, reply
        self._rounds, self._is_cancelled, self._lock = 0, False, threading.RLock()
        self._submit()

    def _submit(self) -> None:
        with self._lock:
            if not self._is_cancelled:
                self._rounds += 1
                key = f"{self._name}-{self._rounds}"
                self._future = self._client.submit(_run, key, _native.VERSION, self._text, key=key)
                self._future.add_done_callback(self._pass_on)

    def _pass_on(self, future: Any) -> None:
        try:
            try:
                self._reply(True, future.result())
            except distributed.KilledWorker as error:
                future.release()
                if self._rounds == _MOST_ROUNDS:
                    deaths = _MOST_ROUNDS * (error.allowed_failures + 1)
                    raise ResourceError(
                        f"{deaths} workers died under one task; see their logs, and give them more time or memory"
                    ) from error
                self._submit()
        except BaseException as error:  # A cancellation is no Exception, and the solver must hear of it too.
            self._reply(False, str(error) or type(error).__name__)

    def cancel(self) -> None:
        with self._lock:
            self._is_cancelled = True
        if self._future.done():
            self._future.release()
        else:
            self._future.cancel()


class _Pool:
    def __init__(self, client: Any) -> None:
        self._client, self._prefix = client, f"{_NAME}-{uuid.uuid4().hex}"
        self._submitted = 0
        self._slots, self._counted = 0, -_COUNT_SECONDS
        #: When a worker was last seen running, or None once the user has been told that there is none.
        self._staffed: float | None = time.monotonic()

    @property
    def overhead(self) -> datetime.timedelta:
        return datetime.timedelta(seconds=_ROUND_TRIP_SECONDS)

    def slots(self) -> int:
        """The threads of the workers that are not paused."""
        if time.monotonic() - self._counted > _COUNT_SECONDS:
            threads = self._client.sync(self._client.scheduler.ncores_running)
            self._slots, self._counted = sum(threads.values()), time.monotonic()
            if self._slots:
                self._staffed = self._counted
            elif self._staffed is not None and self._counted - self._staffed > _IDLE_SECONDS:
                self._staffed = None
                state = "Dask has paused every worker for its memory" if self._client.nthreads() else "it has no worker"
                warnings.warn(f"waiting for the cluster, since {state}; Ctrl-C stops the run", stacklevel=1)
        return self._slots

    def submit(self, task: str, reply: Callable[[bool, str], None]) -> Callable[[], None]:
        """Returns a function that cancels the task."""
        self._submitted += 1
        return _Task(self._client, f"{self._prefix}-{self._submitted}", task, reply).cancel


@contextlib.contextmanager
def connect(client: Any) -> Iterator[_Pool]:
    """Takes a client, which stays open, or an address."""
    with contextlib.ExitStack() as cleanup:
        try:
            if isinstance(client, str):
                client = cleanup.enter_context(distributed.Client(client, set_as_default=False))
            client.register_plugin(_Table())
        except (OSError, ValueError) as error:
            raise ResourceError(f"cannot reach the scheduler: {error}") from error
        yield _Pool(client)
