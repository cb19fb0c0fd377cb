"""The checker in Lean beside `graphgames verify`, on the same proofs, as whole processes on one thread."""

import subprocess
from functools import cache
from pathlib import Path
from statistics import geometric_mean

from harness import ROOT, WORK, graphgames, header, race, row, run, times
from kayles import solve

#: Each kind's games, boards and flags. A board with braces is a family.
KINDS: dict[str, list[tuple[str, str, list[str]]]] = {
    "steps": [
        ("arc-kayles", "grid:5x8", ["--misere"]),
        ("arc-kayles", "grid:6x7", ["--misere"]),
        ("node-kayles", "petersen:27,2", []),
        ("octal:0.137", "grid:5x6", []),
    ],
    "periods": [
        ("arc-kayles", "spider:1,{m},{n}", []),
        ("arc-kayles", "spider:2,{m},{n}", []),
        ("arc-kayles", "bridge(star:3; 0; spider:1,{m}; 0; {n})", []),
        ("arc-kayles", "attach(cycle:{n}; 0; path:1; 0; 1)", []),
        ("node-kayles", "toeplitz:{n},1,3", []),
        ("octal:0.33", "theta:2,{m},{n}", []),
    ],
    "tables": [
        ("arc-kayles", "spider:3,777,1301", []),
        ("arc-kayles", "spider:130,131,132", []),
        ("arc-kayles", "spider:40,41,42,43", []),
    ],
    "the Shannon game": [("shannon", "bridgit:300", []), ("shannon", "bridgit:1000", [])],
    "Maker–Breaker games": [
        ("domination", "grid:3x9", ["--moves-to-win"]),
        ("domination", "grid:3x10", ["--moves-to-win"]),
        ("vertex-shannon", "hex:7", ["--secured", "b2"]),
    ],
}


@cache
def lean_checker() -> Path:
    subprocess.run(["bash", "-ec", "source scripts/lean-env"], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    return ROOT / "lean" / ".lake" / "build" / "bin" / "graphgames-verify"


def compare(game: str, board: str, flags: list[str]) -> tuple[float, float]:
    """The seconds of `verify` and of Lean."""
    proof = WORK / "bench.ggproof"
    if "{" in board:
        run([graphgames(), "sequence", game, board, "--range", "3..4", "--prove", "--certificate", proof])
    else:
        run(solve(board, *flags, "--certificate", str(proof), game=game))
    rust, lean = race([[graphgames(), "verify", proof], [lean_checker(), proof, "--graph", board]], rounds=1)
    name, size = " ".join([game, board, *flags]), f"{proof.stat().st_size / 1e6:.2f}"
    row([name, size, rust.seconds, lean.seconds, times(lean.seconds / rust.seconds), lean.peak_bytes >> 20])
    return rust.seconds, lean.seconds


def main() -> None:
    header("Position", "Proof (MB)", "verify (s)", "Lean (s)", "Lean ÷ verify", "Lean's peak (MiB)")
    WORK.mkdir(parents=True, exist_ok=True)
    for kind, cases in KINDS.items():
        ratios = [lean / rust for rust, lean in [compare(*case) for case in cases] if rust >= 1]
        if ratios:
            row([f"Geometric mean for {kind}", "", "", "", times(geometric_mean(ratios)), ""])
