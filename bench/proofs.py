"""Proving and verifying beside a plain solve, as whole processes on one thread."""

import json
from pathlib import Path
from statistics import geometric_mean

from harness import WORK, Run, agree, graph_file, graphgames, header, race, row, times
from kayles import solve, value

Case = tuple[str, str | Path, list[str]]

STRUCTURED: list[Case] = [
    *(
        ("arc-kayles", board, [])
        for board in ("grid:8x8", "path:1000", "complete:61", "spider:100,101,102", "spider:3,777,1301")
    ),
    ("node-kayles", "queens:9", ["--misere"]),
]


def measure(case: Case, rounds: int) -> tuple[list[Run], list[object]]:
    """A plain solve, a solve with its proof, and the check; and the first cells of their row."""
    (game, board, flags), proof = case, WORK / "bench.ggproof"
    commands = [solve(board, *flags, *more, game=game) for more in ([], ["--certificate", str(proof)])]
    plain, proved, verified = race([*commands, [graphgames(), "verify", proof, "--graph", board, "--json"]], rounds)
    agree(str(board), value(plain), json.loads(verified.output)["grundy"])
    name = " ".join([game, Path(board).stem, *flags])
    cells = [name, value(plain), plain.seconds, proved.seconds, verified.seconds, f"{proof.stat().st_size / 1e6:.2f}"]
    proof.unlink()
    return [plain, proved, verified], cells


def main() -> None:
    searched: list[Case] = [
        ("arc-kayles", "grid:5x8", []),
        ("arc-kayles", "grid:4x11", []),
        ("arc-kayles", "grid:6x7", ["--misere"]),
        ("arc-kayles", graph_file("simple-cubic", 48), []),
        ("node-kayles", "petersen:37,2", []),
    ]
    columns = ["Position", "Value", "Solve (s)", "With proof (s)", "Verify (s)", "Proof (MB)"]
    header(*columns, "With proof ÷ solve", "Verify ÷ solve")
    ratios = []
    for case in searched:
        (plain, *others), cells = measure(case, rounds=2)
        ratios.append([other.seconds / plain.seconds for other in others])
        row([*cells, *map(times, ratios[-1])])
    row(["Geometric mean", *[""] * 5, *(times(geometric_mean(column)) for column in zip(*ratios, strict=True))])
    header(*columns)
    for case in STRUCTURED:
        row(measure(case, rounds=1)[1])
