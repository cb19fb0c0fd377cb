"""Nothing that the user has is lost."""

import contextlib
import json
import os
import signal
import sqlite3
import subprocess
import sys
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
