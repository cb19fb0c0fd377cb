"""Large Cram boards on one thread: normal play beside igsolve, then misère. A run gets REACH_SECONDS, or 120."""

import json
import os
import subprocess
import time

from harness import ROOT, Command, agree, header, row, times
from kayles import igsolve, igsolve_value, solve

LIMIT = int(os.environ.get("REACH_SECONDS", "120"))
NORMAL = [(5, 9), (6, 7)]
MISERE = ["grid:4x9", "grid:5x7", "grid:6x6", "grid:3x15", "grid:5x8", "grid:6x7"]


def published(play: str, board: str) -> int | None:
    lines = (ROOT / "crates" / "graphgames" / "tests" / "data" / "published.tsv").read_text().splitlines()
    rows = (line.split("\t") for line in lines)
    return next((int(cells[3]) for cells in rows if cells[:3] == ["arc-kayles", play, board]), None)


def bounded(command: Command) -> tuple[float, str] | None:
    """The time and output of a command, unless it passes the limit."""
    began = time.perf_counter()
    try:
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, timeout=LIMIT)
    except subprocess.TimeoutExpired:
        return None
    return time.perf_counter() - began, done.stdout


def ours(play: str, board: str) -> tuple[int | None, float | None]:
    """The value, checked against the published one if there is one, and the time."""
    done = bounded(solve(board, "--memory", "4G", *(["--misere"] if play == "misere" else [])))
    if done is None:
        return None, None
    value = json.loads(done[1])["grundy"]
    if published(play, board) is not None:
        agree(board, value, published(play, board))
    return value, done[0]


def shown(cell: float | None, otherwise: str) -> float | str:
    return otherwise if cell is None else cell


def main() -> None:
    late = f"over {LIMIT}"
    header("Cram", "Value", "igsolve (s)", "graphgames (s)", "Speed-up")
    for rows, columns in NORMAL:
        board = f"grid:{rows}x{columns}"
        (value, seconds), theirs = ours("normal", board), bounded(igsolve(rows, columns))
        if theirs and value is not None:
            agree(board, value, igsolve_value(theirs[1]))
        ratio = "" if seconds is None else times(theirs[0] / seconds) if theirs else f"over {times(LIMIT / seconds)}"
        row([board, shown(value, "unknown"), theirs[0] if theirs else late, shown(seconds, late), ratio])
    header("Misère Cram", "Value", "Published", "graphgames (s)")
    for board in MISERE:
        value, seconds = ours("misere", board)
        row([board, shown(value, "unknown"), shown(published("misere", board), "none"), shown(seconds, late)])
