"""Octal games beside a plain memoised search with components, as whole processes on one thread."""

from pathlib import Path
from statistics import geometric_mean

from harness import WORK, agree, baseline, graph_file, header, race, row, times
from kayles import solve, value

#: For each code, the grids and the edges of the random cubic graphs that take the baseline seconds.
CASES = {
    "0.33": ([(4, 6), (5, 5)], 36),
    "0.007": ([(4, 8), (5, 6)], 45),
    "0.137": ([(4, 6), (5, 5)], 39),
}
SEEDS = [1, 2]


def grid_file(rows: int, columns: int) -> Path:
    edges = [(cell, cell + 1) for cell in range(rows * columns) if (cell + 1) % columns]
    edges += [(cell, cell + columns) for cell in range((rows - 1) * columns)]
    path = WORK / f"grid-{rows}x{columns}.txt"
    WORK.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{a} {b}\n" for a, b in edges))
    return path


def main() -> None:
    header("Code", "Graph", "Value", "octal.rs (s)", "graphgames (s)", "Speed-up")
    ratios = []
    for code, (grids, edges) in CASES.items():
        for file in [grid_file(*grid) for grid in grids] + [graph_file("simple-cubic", edges, seed) for seed in SEEDS]:
            theirs, ours = race([[baseline("octal"), file, code], solve(file, game=f"octal:{code}")], rounds=1)
            agree(f"{code} on {file.name}", value(ours), int(theirs.output))
            ratios.append(theirs.seconds / ours.seconds)
            row([code, file.stem, value(ours), theirs.seconds, ours.seconds, times(ratios[-1])])
    row(["Geometric mean", "", "", "", "", times(geometric_mean(ratios))])
