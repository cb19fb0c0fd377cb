"""A real cluster of two worker processes. Every address is 127.0.0.1, or Dask asks an outside host for its own."""

import concurrent.futures
import contextlib
import json
import os
import signal
import sqlite3
import subprocess
import sys
import time
import warnings

import distributed
import pytest

import graphgames as gg
from graphgames import _cluster


def local_cluster(allowed_failures=3, **changes):
    settings = {"n_workers": 2, "threads_per_worker": 1, "processes": True, "host": "127.0.0.1"}
    settings |= {"dashboard_address": None, "worker_dashboard_address": None} | changes
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0", "allowed_failures": allowed_failures}
    return distributed.LocalCluster(**settings, scheduler_kwargs=scheduler)


@pytest.fixture
def cluster():
    with local_cluster() as cluster:
        yield cluster


@pytest.fixture
def client(cluster):
    with distributed.Client(cluster, set_as_default=False) as client:
        yield client


@pytest.fixture
def all_sent(monkeypatch):
    """Has even an easy position solved by the workers."""
    monkeypatch.setattr(_cluster, "_ROUND_TRIP_SECONDS", 0)


@pytest.fixture(scope="module")
def trees(tmp_path_factory):
    path = tmp_path_factory.mktemp("trees") / "trees.s6"
    path.write_bytes(subprocess.check_output(["nauty-gentreeg", "-q", "17"]))
    return path


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return found


def kill_worker(client, pid):
    """Waits for its successor, since Dask fails to close a cluster in which a worker is just starting."""
    nanny = next(nanny for nanny in client.cluster.workers.values() if nanny.pid == pid)
    os.kill(pid, signal.SIGKILL)
    until(lambda: (new := nanny.process) and new.pid not in (None, pid) and new.status == distributed.Status.running)


def busy(client):
    """The process ids of the workers that are running a task."""
    found = client.run(lambda dask_worker: dask_worker.state.executing_count and os.getpid())
    return [pid for pid in found.values() if pid]


def kill_a_busy_worker(client):
    kill_worker(client, until(lambda: busy(client))[0])


def test_a_small_position_takes_no_more_than_a_few_tasks(client):
    asked = {"game": "octal:0.137", "graph": "regular:14,3,1", "misere": True}
    with distributed.get_task_stream(client) as tasks:
        found = gg.solve(**asked, client=client, timeout=60)
    assert (found.stopped, found.grundy) == (None, gg.solve(**asked).grundy)
    assert len(tasks.data) < 100


def test_a_census_survives_a_lost_worker(client, trees, tmp_path):
    local = list(gg.batch("arc-kayles", trees))
    rows = gg.batch("arc-kayles", trees, store=tmp_path / "s.db", client=client)
    found = [next(rows) for _ in range(300)]
    with concurrent.futures.ThreadPoolExecutor() as threads:
        rest = threads.submit(list, rows)
        kill_a_busy_worker(client)
        found += rest.result()
    assert found == local
    assert [row.winning_moves for row in found[::50]] == [row.winning_moves for row in local[::50]]
    with contextlib.closing(sqlite3.connect(tmp_path / "s.db")) as store:
        assert store.execute("SELECT count(*) FROM results").fetchone() == (48629,)


def test_the_command_resumes_a_local_store_on_a_scheduler(cluster, client, trees, tmp_path):
    def batch(*flags):
        command = [sys.executable, "-m", "graphgames", "batch", "node-kayles", trees, *flags]
        return subprocess.run(command, capture_output=True, text=True, check=True, cwd=tmp_path)

    batch("--shard", "0/2", "--store", "s.db")
    spread = batch("--store", "s.db", "--scheduler", cluster.scheduler_address)
    assert spread.stdout == batch().stdout
    assert "24,315 answers came from the store" in spread.stderr


@pytest.mark.usefixtures("all_sent")
def test_a_split_position_survives_a_lost_worker(client):
    local = gg.solve("arc-kayles", "grid:4x8", all_moves=True)
    with concurrent.futures.ThreadPoolExecutor() as threads:
        spread = threads.submit(gg.solve, "arc-kayles", "grid:4x8", all_moves=True, client=client)
        kill_a_busy_worker(client)
        assert (spread.result().grundy, spread.result().winning_moves) == (local.grundy, local.winning_moves)


@pytest.mark.usefixtures("all_sent")
@pytest.mark.parametrize(("game", "board"), [("vertex-shannon", "hex:5"), ("domination", "path:9")])
def test_a_maker_breaker_game_is_split_and_proved(client, game, board):
    local = gg.solve(game, board, all_moves=True)
    with distributed.get_task_stream(client) as tasks:
        spread = gg.solve(game, board, all_moves=True, client=client)
    assert tasks.data
    assert (spread.outcome, spread.winning_moves) == (local.outcome, local.winning_moves)
    assert gg.verify(spread.certificate(), graph=board).outcome == local.outcome


@pytest.mark.usefixtures("all_sent")
def test_workers_keep_their_tables(client):
    def positions():
        return json.loads(gg.solve("arc-kayles", "grid:4x6", client=client).to_json())["positions"]

    first, *later = (positions() for _ in range(4))
    assert min(later) < first / 2


def test_needless_work_is_cancelled_or_refused(client):
    with concurrent.futures.ThreadPoolExecutor() as threads:
        found = threads.submit(gg.solve, "arc-kayles", "grid:9x9", timeout=3, client=client)
        until(lambda: len(busy(client)) == 2)
        assert found.result().outcome == "unknown"
    # These tasks would run for years.
    until(lambda: not busy(client))
    with pytest.raises(gg.InputError, match="cannot be split"):
        gg.solve("shannon", "k4", client=client)


def test_a_task_outlives_more_deaths_than_dask_allows_but_not_any_number(monkeypatch, tmp_path):
    monkeypatch.setattr(_cluster, "_MOST_ROUNDS", 2)
    endless = gg.load("grid:9x9")
    with (
        local_cluster(n_workers=1, allowed_failures=0) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
        concurrent.futures.ThreadPoolExecutor() as threads,
    ):

        def kill(task):
            worker = until(lambda: next((w for w, keys in client.processing().items() if task(keys)), None))
            kill_worker(client, client.run(os.getpid, workers=[worker])[worker])

        def stored():
            with contextlib.closing(sqlite3.connect(tmp_path / "s.db")) as store:
                return store.execute("SELECT count(*) FROM results").fetchone()[0]

        def graphs():
            yield "Ch"
            # The easy graph is done before the endless one is given out.
            while not stored():
                time.sleep(0.02)
                yield ""
            yield endless

        found = threads.submit(
            gg.summarise, "arc-kayles", graphs(), store=tmp_path / "s.db", client=client, timeout=600
        )
        for round in (1, 2):
            kill(lambda keys, round=round: any(key.endswith(f"-2-{round}") for key in keys))
        with pytest.raises(gg.ResourceError, match="2 workers died under one task") as failure:
            found.result()
        assert [(group.grundy, group.count) for group in failure.value.partial.groups] == [(2, 1)]
        assert "cut short" in str(failure.value.partial)


@pytest.mark.usefixtures("all_sent")
def test_a_failed_cluster_leaves_what_was_proved(client, monkeypatch):
    monkeypatch.setattr(gg._native, "VERSION", "another")
    with pytest.raises(gg.ResourceError, match="a worker has graphgames") as failure:
        gg.solve("arc-kayles", "grid:4x5", client=client)
    assert (failure.value.partial.outcome, failure.value.partial.stopped) == ("unknown", "cancelled")


@pytest.mark.usefixtures("all_sent")
def test_a_table_keeps_below_the_pause_and_goes_if_that_comes_anyway(monkeypatch):
    monkeypatch.setattr(_cluster, "_IDLE_SECONDS", 0)

    def leave_room(dask_worker, room):
        manager = dask_worker.memory_manager
        manager.memory_pause_fraction = (dask_worker.monitor.get_process_memory() + room) / manager.memory_limit

    def positions():
        return json.loads(gg.solve("arc-kayles", "grid:4x6", client=client).to_json())["positions"]

    def limits(dask_worker):
        return dask_worker.plugins["graphgames"].room

    with (
        local_cluster(n_workers=1, memory_limit="2GB") as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
        concurrent.futures.ThreadPoolExecutor() as threads,
        warnings.catch_warnings(record=True) as heard,
    ):
        warnings.simplefilter("always")
        client.run(leave_room, room=400 << 20)
        cold, warm = positions(), positions()
        (room,) = client.run(limits).values()
        assert warm < cold / 2 and 100 << 20 < room < 320 << 20

        client.run(leave_room, room=-(20 << 20))
        until(lambda: list(client.run(limits).values()) == [room // 2])
        waiting = threads.submit(positions)
        until(lambda: any("paused every worker" in str(warning.message) for warning in heard))
        client.run(leave_room, room=400 << 20)
        assert waiting.result() > cold / 2
