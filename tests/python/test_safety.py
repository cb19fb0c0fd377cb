"""Nothing that the user has is lost."""

import contextlib
import json
import os
import signal
import sqlite3
import subprocess
import sys
import threading
import time

import pytest

import graphgames as gg

GRAPH = "s a\na t\ns t\n"


def test_an_input_is_never_an_output(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "e.txt").write_text(GRAPH)
    (tmp_path / "link.svg").symlink_to("e.txt")
    (tmp_path / "sub").mkdir()
    solved, graph = gg.solve("arc-kayles", "e.txt", checkpoint="saved"), gg.load("e.txt")
    os.chdir("sub")
    drawn = [graph, solved, gg.network(graph), gg.layers(graph, "s"), gg.shell(graph, "s", 1)]
    for write in [solved.certificate, gg.Game("shannon", graph).save, *(result.draw for result in drawn)]:
        with pytest.raises(gg.ResourceError, match="need a file each"):
            write("../link.svg")
    with pytest.raises(gg.ResourceError, match="the checkpoint and the certificate"):
        solved.certificate("../saved")
    assert (tmp_path / "e.txt").read_text() == GRAPH
    assert gg.verify(solved.certificate("e.txt")).grundy == 1


def test_a_checkpoint_keeps_what_does_not_fit_and_says_so(tmp_path):
    saved = tmp_path / "saved"
    gg.solve("arc-kayles", "grid:5x5", checkpoint=saved)
    size, small = saved.stat().st_size, {"checkpoint": saved, "memory": "4K", "removed": range(12)}
    with pytest.warns(UserWarning, match="the file keeps them all"):
        gg.solve("arc-kayles", "grid:5x5", **small)
    assert saved.stat().st_size >= size
    gg.solve("arc-kayles", "grid:5x5", **small, checkpoint_trim=True)
    assert saved.stat().st_size < 4096 < size


@pytest.mark.parametrize(
    "words",
    [
        ["-m", "graphgames", "solve", "arc-kayles", "grid:9x9", "--checkpoint", "saved"],
        [
            "-c",
            "import graphgames, signal; signal.signal(signal.SIGTERM, signal.default_int_handler);"
            "graphgames.solve('arc-kayles', 'grid:9x9', checkpoint='saved')",
        ],
    ],
)
def test_a_checkpoint_is_locked_until_sigterm_saves_it(words, tmp_path):
    saved = tmp_path / "saved"
    with subprocess.Popen([sys.executable, *words], cwd=tmp_path) as process:
        try:
            while not saved.exists() and process.poll() is None:
                time.sleep(0.02)
            with pytest.raises(gg.ResourceError, match="another search"):
                gg.solve("arc-kayles", "grid:9x9", checkpoint=saved, timeout=60)
            saved.write_bytes(b"")
        finally:
            process.send_signal(signal.SIGTERM)
    assert saved.read_bytes().startswith(b"graphgames-kchk")


def test_a_store_can_be_queried_between_rows(tmp_path):
    store, lines, counts = tmp_path / "s.db", ["Ch", "Dhc", "Bw"], []
    # The command leaves its store with a write-ahead log.
    subprocess.run(
        [sys.executable, "-m", "graphgames", "batch", "arc-kayles", "--store", store], input=b"A_", check=True
    )

    def stored():
        with contextlib.closing(sqlite3.connect(store)) as connection:
            return connection.execute("SELECT count(*) FROM results").fetchone()[0]

    def graphs():
        for line in lines:
            before, deadline = stored(), time.monotonic() + 60
            yield line
            while stored() == before and time.monotonic() < deadline:
                time.sleep(0.02)
                yield ""
            counts.append(stored())

    assert [row.graph6 for row in gg.batch("arc-kayles", graphs(), store=store)] == lines
    assert counts == [2, 3, 4]


def test_an_impossible_board_costs_one_term():
    with pytest.warns(UserWarning, match="complete:0"):
        found = gg.sequence("arc-kayles", "complete:{n}", range(4))
    assert (found.values, list(found.errors)) == ([None, 0, 1, 1], ["complete:0"])


def test_names_cannot_drive_a_terminal():
    solved = gg.solve("node-kayles", {"\x9b2J": []})
    assert "\x9b" not in solved.to_json() + str(solved)
    assert json.loads(solved.to_json())["winning_moves"] == solved.winning_moves == ["\x9b2J"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the limit")
def test_the_command_reports_that_memory_ran_out():
    script = 'ulimit -v 409600; "$0" -m graphgames solve matroid /dev/zero --element 1'
    done = subprocess.run(["sh", "-c", script, sys.executable], capture_output=True, text=True)
    assert done.returncode == 3 and done.stderr.startswith("error: the memory ran out")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the limit")
@pytest.mark.parametrize(
    "call",
    [
        "gg.solve('shannon', grid, terminals=(0, 1)).certificate()",
        "grid.convert('graphml')",
        "gg.network(grid)",
        "gg.Graph([(n, n + 1) for n in range(300000)]).convert('graphml')",
        "gg.Game('shannon', grid, terminals=(0, 1)).to_code()",
    ],
)
def test_a_refusal_of_memory_is_an_exception(call):
    script = f"""
import graphgames as gg, resource
grid = gg.load("grid:1200x1200")
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 50_000_000, resource.RLIM_INFINITY))
try:
    {call}
except MemoryError:
    print("raised")
resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
print(gg.solve("arc-kayles", "grid:4x5").grundy)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)
    assert (done.stdout.split(), done.returncode) == (["raised", "2"], 0), done.stderr


def test_no_output_replaces_other_work(tmp_path):
    store, checkpoint, saved = (tmp_path / f"{name}.svg" for name in ("store", "checkpoint", "saved"))
    list(gg.batch("arc-kayles", ["Ch"], store=store))
    solved, game = gg.solve("arc-kayles", "k4"), gg.Game("arc-kayles", "grid:3x3")
    gg.solve("arc-kayles", "grid:3x3", checkpoint=checkpoint)
    for _ in range(2):
        game.play(game.legal_moves[0])
        game.save(saved)
    for path in (store, checkpoint, saved):
        before = path.read_bytes()
        for write in (solved.certificate, solved.draw, gg.Game("arc-kayles", "grid:3x3").save):
            with pytest.raises(gg.ResourceError, match="left as it is"):
                write(path)
        assert path.read_bytes() == before


def test_a_store_is_whole_after_sqlite3_has_read_it_during_a_run(tmp_path):
    store = tmp_path / "s.db"
    trees = subprocess.check_output(["nauty-gentreeg", "-q", "17"]).split()

    def ask(query):
        with contextlib.closing(sqlite3.connect(store, timeout=60)) as connection:
            return connection.execute(query).fetchone()[0]

    def holds_it():
        files = [os.path.realpath(f"/proc/self/fd/{number}") for number in os.listdir("/proc/self/fd")]
        return any(file.startswith(str(store)) for file in files)

    for row in gg.batch("arc-kayles", trees, store=store):
        if row.line % 2000 == 0:
            assert ask("SELECT count(*) FROM results") <= len(trees)
            # Closing a file drops every lock that the process has on it, so only one SQLite may have it open.
            assert sys.platform != "linux" or not holds_it()
    assert (ask("SELECT count(*) FROM results"), ask("PRAGMA integrity_check")) == (len(trees), "ok")


def test_a_merge_waits_for_a_lock(tmp_path):
    for name, line in (("a.db", "Ch"), ("b.db", "Bw")):
        list(gg.batch("arc-kayles", [line], store=tmp_path / name))
    for journal in ("WAL", "DELETE"):
        with contextlib.closing(sqlite3.connect(tmp_path / "b.db", check_same_thread=False)) as other:
            other.execute(f"PRAGMA journal_mode = {journal}")
            other.execute("BEGIN IMMEDIATE")
            threading.Timer(1, other.commit).start()
            assert gg.merge([tmp_path / "a.db"], tmp_path / "b.db") == (journal == "WAL")


def test_a_board_far_past_the_limit_is_not_built():
    for make in (gg.solve, gg.Game):
        with pytest.raises(gg.InputError, match="1,000,000"):
            make("arc-kayles", "path:40000000")
