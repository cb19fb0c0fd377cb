"""The checker in Lean beside `graphgames verify`, on the same proofs, as whole processes on one thread."""

import subprocess
from functools import cache
from pathlib import Path
from statistics import geometric_mean

from harness import ROOT, WORK, graphgames, header, race, row, run, times
from kayles import solve

CASES = [
    ("arc-kayles", "grid:8x8", []),
    ("arc-kayles", "grid:5x8", ["--misere"]),
    ("arc-kayles", "grid:6x7", ["--misere"]),
    ("node-kayles", "petersen:27,2", []),
    ("octal:0.137", "grid:5x6", []),
    ("shannon", "bridgit:300", []),
    ("domination", "grid:3x9", ["--moves-to-win"]),
    ("vertex-shannon", "hex:7", ["--secured", "b2"]),
]


@cache
def lean_checker() -> Path:
    subprocess.run(["bash", "-ec", "source scripts/lean-env"], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    return ROOT / "lean" / ".lake" / "build" / "bin" / "graphgames-verify"


def main() -> None:
    header("Position", "Proof (MB)", "verify (s)", "Lean (s)", "Lean ÷ verify", "Lean's peak (MiB)")
    proof, ratios = WORK / "bench.ggproof", []
    WORK.mkdir(parents=True, exist_ok=True)
    for game, board, flags in CASES:
        run(solve(board, *flags, "--certificate", str(proof), game=game))
        rust, lean = race([[graphgames(), "verify", proof], [lean_checker(), proof, "--graph", board]], rounds=1)
        ratios.append(lean.seconds / rust.seconds)
        size, peak = f"{proof.stat().st_size / 1e6:.2f}", lean.peak_bytes >> 20
        row([" ".join([game, board, *flags]), size, rust.seconds, lean.seconds, times(ratios[-1]), peak])
    row(["Geometric mean", "", "", "", times(geometric_mean(ratios)), ""])
