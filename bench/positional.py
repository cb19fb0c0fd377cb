"""Hex beside Benzene and domination beside MBD-Checker, as whole processes on one thread.

MOHEX names Benzene's program `mohex`, and MBD_CHECKER the program `check_graphs`. Without one, its table is left out.
"""

import json
import os
import random
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean

from harness import WORK, Command, agree, graphgames, header, race, row, run, times

LETTERS = "abcdefgh"
RANDOM_GRAPHS = "nauty-genrang -qg -S1 -e30 23 100 | nauty-pickg -q -c1: | sed -n 1,10p"


def piped(text: str, name: str, command: Command) -> Command:
    """The command with this text for its input, and its errors for output."""
    path = WORK / name
    path.write_text(text)
    return ["sh", "-c", 'exec "$@" < "$0" 2>&1', path, *command]


def solve(game: str, board: str | Path, *flags: str | Path) -> Command:
    return [graphgames(), "solve", game, board, "--threads", "1", "--json", *flags]


def shuffled(size: int) -> tuple[Path, dict[str, str]]:
    """The board as a list of edges in another order, and each vertex's new name."""
    lines = run([graphgames(), "convert", f"hex:{size}", "--to", "csv"]).output.split()[1:]
    edges, source = [line.split(",") for line in lines], random.Random(size)
    cells = sorted({end for edge in edges for end in edge})
    names = dict(zip(cells, (f"v{number}" for number in source.sample(range(len(cells)), len(cells))), strict=True))
    path = WORK / f"hex-{size}.txt"
    path.write_text("".join(f"{names[a]} {names[b]}\n" for a, b in source.sample(edges, len(edges))))
    return path, names


def openings(size: int) -> list[list[str]]:
    """Each up to the half turn."""
    return [[f"{LETTERS[cell % size]}{cell // size + 1}"] for cell in range((size * size + 1) // 2)]


def middle_game(seed: int) -> list[str]:
    """Each of three stones is answered by its mirror image, which keeps the game close."""
    cells = random.Random(seed).sample([(a, b) for a in range(1, 7) for b in range(1, a)], 3)
    cells = [cell if (seed + place) % 2 else cell[::-1] for place, cell in enumerate(cells)]
    return [f"{LETTERS[a]}{b + 1}" for cell in cells for a, b in (cell, cell[::-1])]


def hex_row(mohex: str, title: str, size: int, games: Sequence[list[str]]) -> None:
    path, names = shuffled(size)
    start = race([piped(f"boardsize {size} {size}\nquit\n", "start.gtp", [mohex, "--quiet"])])[0].seconds
    seconds = []
    for moves in games:
        plays = "".join(f"play {'bw'[place % 2]} {cell}\n" for place, cell in enumerate(moves))
        script = f"boardsize {size} {size}\n{plays}dfpn-solve-state {'bw'[len(moves) % 2]}\nquit\n"
        flags = [
            ["--secured", ",".join(cells[::2]), "--deleted", ",".join(cells[1::2])]
            for cells in (moves, [names[cell] for cell in moves])
        ]
        theirs, *ours = race(
            [
                piped(script, "hex.gtp", [mohex, "--quiet"]),
                solve("vertex-shannon", f"hex:{size}", *flags[0]),
                solve("vertex-shannon", path, "--terminals", names["s"], names["t"], *flags[1]),
            ],
            rounds=1,
        )
        for outcome in (json.loads(one.output)["outcome"] for one in ours):
            short_wins = outcome == "short" or (outcome == "first" and len(moves) % 2 == 0)
            agree(f"hex:{size} after {moves}", short_wins, "black" in theirs.output)
        seconds.append([theirs.seconds, *(one.seconds for one in ours)])
    peer, named, mixed = map(sum, zip(*seconds, strict=True))
    ratios, searching = [theirs / ours for theirs, ours, _ in seconds], peer - start * len(games)
    row(
        [
            title,
            len(games),
            peer,
            named,
            times(geometric_mean(ratios)),
            times(min(ratios)),
            times(searching / named),
            times(mixed / named),
        ]
    )


def hexes(mohex: str) -> None:
    header(
        "Hex",
        "Positions",
        "Benzene (s)",
        "graphgames (s)",
        "Speed-up",
        "Worst",
        "In all, without Benzene's start",
        "Shuffled ÷ by name",
    )
    hex_row(mohex, "Openings on 6×6", 6, openings(6))
    hex_row(mohex, "Openings on 7×7", 7, openings(7))
    hex_row(mohex, "Six stones on 8×8", 8, [middle_game(seed) for seed in range(12)])


def dominations(checker: str) -> None:
    header("Domination", "Graphs", "MBD-Checker (s)", "graphgames (s)", "Speed-up")
    inputs: list[tuple[str, Command, str]] = [
        ("`geng -d2 9`", ["nauty-geng", "-q", "-d2", "9"], "DS"),
        ("`grid:5x5`", [graphgames(), "convert", "grid:5x5", "--to", "graph6"], "S"),
        ("Random and connected, 23 vertices and 30 edges", ["sh", "-c", RANDOM_GRAPHS], "S"),
    ]
    for title, source, starters in inputs:
        lines = run(source).output
        batch: Command = [graphgames(), "batch", "domination", "--summary", "--json", "--threads", "1"]
        commands = [batch, *([checker, starter] for starter in starters)]
        ours, *theirs = race([piped(lines, "graphs.g6", command) for command in commands], rounds=len(starters))
        groups, graphs = json.loads(ours.output)["groups"], set(lines.split())
        for starter, peer in zip(starters, theirs, strict=True):
            lost = {"D": ["staller"], "S": ["staller", "first"]}[starter]
            count = sum(group["count"] for group in groups if group["outcome"] in lost)
            agree(title, count, sum(word in graphs for word in peer.output.split()))
        seconds = sum(peer.seconds for peer in theirs)
        row([title, len(graphs), seconds, ours.seconds, times(seconds / ours.seconds)])


def proofs() -> None:
    header(
        "Position", "Solve (s)", "With proof (s)", "Verify (s)", "Proof (MB)", "With proof ÷ solve", "Verify ÷ solve"
    )
    proof, ratios = WORK / "positional.ggproof", []
    for game, board, *flags in [
        ("vertex-shannon", "hex:7", "--secured", "a4"),
        ("vertex-shannon", "hex:7", "--secured", "b2"),
        ("vertex-shannon", "hex:6", "--all-moves"),
        ("domination", "grid:2x13", "--moves-to-win"),
        ("domination", "grid:3x10", "--moves-to-win"),
    ]:
        plain = solve(game, board, *flags)
        runs = race([plain, [*plain, "--certificate", proof], [graphgames(), "verify", proof]])
        alone, proving, checking = (one.seconds for one in runs)
        ratios.append([proving / alone, checking / alone])
        row(
            [
                " ".join([game, board, *flags]),
                alone,
                proving,
                checking,
                f"{proof.stat().st_size / 1e6:.2f}",
                times(ratios[-1][0]),
                f"{ratios[-1][1]:.2f}×",
            ]
        )
    proving, checking = map(geometric_mean, zip(*ratios, strict=True))
    row(["Geometric mean", "", "", "", "", times(proving), f"{checking:.2f}×"])


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    if mohex := os.environ.get("MOHEX"):
        hexes(mohex)
    if checker := os.environ.get("MBD_CHECKER"):
        dominations(checker)
    proofs()
