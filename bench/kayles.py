"""Arc Kayles beside igsolve and textbook mex, as whole processes from a cold start, on one thread unless stated."""

import json
import os
import random
import re
import subprocess
from contextlib import chdir
from functools import cache
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from harness import WORK, Command, Run, agree, baseline, graph_file, graphgames, header, race, row, run, times

BOARDS = [(3, 13), (3, 14), (3, 15), (4, 9), (4, 11), (5, 7), (5, 8)]
REGULAR = [("simple-cubic", 45), ("simple-cubic", 48), ("simple-quartic", 52)]
SEEDS = [1, 2, 3]
STRUCTURED = ["path:1000", "spider:30,40,50", "complete:60", "bipartite:20x21", "hypercube:6", "grid:8x8"]


@cache
def igsolve_binary() -> Path:
    """igsolve is GPL, so it is installed and run, never linked or shipped. It is built as its README says."""
    binary = WORK / "igsolve" / "bin" / "igsolve"
    if not binary.exists():
        install = ["cargo", "install", "igsolve", "--version", "0.1.2", "--quiet", "--root", str(WORK / "igsolve")]
        subprocess.run(install, check=True, env=os.environ | {"RUSTFLAGS": "-C target-cpu=native"})
    return binary


def igsolve(rows: int, columns: int, *flags: str) -> Command:
    return [igsolve_binary(), "--tt", "hash-map", *flags, "cram", "-r", str(rows), "-c", str(columns)]


def igsolve_value(output: str) -> int | None:
    found = re.search(r"Nimber of initial position: (\d+)", output)
    return int(found[1]) if found else None


def solve(graph: str | Path, *flags: str, game: str = "arc-kayles") -> Command:
    threads = [] if "--threads" in flags else ["--threads", "1"]
    return [graphgames(), "solve", game, graph, "--json", *threads, *flags]


def value(ours: Run) -> int:
    return int(json.loads(ours.output)["grundy"])


def shuffled_grid(rows: int, columns: int) -> Path:
    """The grid as an edge list that shows nothing of its shape."""
    rng = random.Random(rows * 100 + columns)
    names = [f"v{number}" for number in rng.sample(range(10_000), rows * columns)]
    edges = [(cell, cell + 1) for cell in range(rows * columns) if (cell + 1) % columns]
    edges += [(cell, cell + columns) for cell in range((rows - 1) * columns)]
    lines = [" ".join(names[end] for end in rng.sample(edge, 2)) + "\n" for edge in rng.sample(edges, len(edges))]
    path = WORK / f"shuffled-grid-{rows}x{columns}.txt"
    WORK.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(lines))
    return path


def cram() -> None:
    header("Cram", "Value", "igsolve (s)", "Board (s)", "Speed-up", "Shuffled list (s)", "Speed-up")
    named_ratios, shuffled_ratios = [], []
    for rows, columns in BOARDS:
        board = f"grid:{rows}x{columns}"
        commands = [igsolve(rows, columns), solve(board), solve(shuffled_grid(rows, columns))]
        theirs, named, shuffled = race(commands, rounds=2)
        for ours in (named, shuffled):
            agree(board, value(ours), igsolve_value(theirs.output))
        named_ratios.append(theirs.seconds / named.seconds)
        shuffled_ratios.append(theirs.seconds / shuffled.seconds)
        cells = [named.seconds, times(named_ratios[-1]), shuffled.seconds, times(shuffled_ratios[-1])]
        row([board, value(named), theirs.seconds, *cells])
    row(["Geometric mean", "", "", "", times(geometric_mean(named_ratios)), "", times(geometric_mean(shuffled_ratios))])


def endgame_database() -> None:
    """igsolve keeps its database in the folder where it runs, so only the first run builds it."""
    header("grid:5x9", "igsolve, first run (s)", "Later runs (s)", "graphgames (s)", "Speed-up on later runs")
    for flags in ([], ["--edb_segments", "1"]):
        with TemporaryDirectory() as folder, chdir(folder):
            first = run(igsolve(5, 9, *flags))
            theirs, ours = run(igsolve(5, 9, *flags)) if flags else first, run(solve("grid:5x9"))
        agree("grid:5x9", value(ours), igsolve_value(theirs.output))
        setting = f"`{' '.join(flags)}`" if flags else "No database"
        row([setting, first.seconds, theirs.seconds, ours.seconds, times(theirs.seconds / ours.seconds)])


def regular_graphs() -> None:
    header("Graph", "Seed", "Value", "mex.rs (s)", "graphgames (s)", "Speed-up")
    ratios = []
    for family, edges in REGULAR:
        for seed in SEEDS:
            file = graph_file(family, edges, seed)
            theirs, ours = race([[baseline("mex"), file], solve(file)], rounds=1)
            agree(file.name, value(ours), int(theirs.output))
            ratios.append(theirs.seconds / ours.seconds)
            row([f"{family} {edges}", seed, value(ours), theirs.seconds, ours.seconds, times(ratios[-1])])
    row(["Geometric mean", "", "", "", "", times(geometric_mean(ratios))])


def threads() -> None:
    header("Board", "One thread (s)", "Two threads (s)", "Speed-up")
    one, two = race([solve("grid:5x9", "--threads", count) for count in ("1", "2")], rounds=1)
    agree("grid:5x9", value(two), value(one))
    row(["grid:5x9", one.seconds, two.seconds, times(one.seconds / two.seconds)])


def memory() -> None:
    header("grid:4x11 with --memory", "Value", "Seconds", "Peak (MiB)")
    for size in ("2G", "48M", "32M"):
        ours = run(solve("grid:4x11", "--memory", size))
        row([size, value(ours), ours.seconds, f"{ours.peak_bytes / 2**20:.1f}"])


def structure() -> None:
    header("Game", "Board", "Value", "Seconds")
    node = [("node-kayles", board) for board in ("grid:3x16", "petersen:26,2", "queens:11")]
    for game, board in [("arc-kayles", board) for board in STRUCTURED] + node:
        (ours,) = race([solve(board, game=game)])
        row([game, board, value(ours), ours.seconds])


def main() -> None:
    cram()
    endgame_database()
    regular_graphs()
    threads()
    memory()
    structure()
