#!/usr/bin/env python3
"""Solves, proves and verifies the records of docs/results.md, and writes their b-files, with `graphgames` on the path.

It may be stopped and started again: a search resumes from its checkpoint, and a proof that is there is only verified.
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

PAGE = Path(__file__).resolve().parents[2] / "docs" / "results.md"
TITLES = {"arc-kayles": "Arc Kayles", "node-kayles": "Node Kayles", "odd-deletion": "Odd vertex deletion"}
#: Each b-file's positions, and the offset of its sequence. It ends at the last record.
SEQUENCES = {"b316533.txt": ("node-kayles petersen:{},2", 5), "b316632.txt": ("node-kayles grid:3x{}", 1)}


def listed() -> dict[str, str]:
    """The page's records, as the words after `graphgames solve`, with their values."""
    return dict(re.findall(r"^\| `((?:arc|node)-kayles [^`]+)` \| ([^|]+) \|", PAGE.read_text(), re.M))


def timed(*command: str | Path) -> tuple[str, float]:
    began = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{shlex.join(map(str, command))} ended with code {done.returncode}\n{done.stdout}")
    return done.stdout, time.perf_counter() - began


def check_in_lean(checker: Path, proof: Path, board: str, claim: dict[str, Any]) -> float:
    """Returns the seconds that it took to print the same claim, about the same board."""
    output, seconds = timed(checker, proof, "--graph", board)
    play, kind = ("misère", "misère ") if claim["misere"] else ("normal", "")
    fate = {"first": "won", "second": "lost"}[claim["outcome"]]
    value = "" if claim["grundy"] is None else f", and its {kind}Grundy value is {claim['grundy']}"
    title = TITLES.get(claim["game"], claim["game"].replace("octal:", "The octal game "))
    verdict = f"{title} in {play} play, on {board}, is {fate} by the player to move{value}."
    if output.partition("\n")[0] != verdict:
        sys.exit(f"{checker} does not say of {proof}: {verdict}")
    return seconds


def certify(position: str, options: argparse.Namespace) -> tuple[str, str]:
    """The value that the checker accepts, and a row for the page."""
    game, board, *flags = position.split()
    proof: Path = options.folder / (re.sub(r"\W+", "-", position) + ".ggproof")
    memory, making = ["--memory", options.memory], ""
    if not proof.exists():
        checkpoint = proof.with_suffix(".checkpoint")
        files = ["--certificate", str(proof), "--checkpoint", str(checkpoint)]
        making = f"{timed('graphgames', 'solve', game, board, *flags, *memory, *files)[1]:.0f}"
        checkpoint.unlink(missing_ok=True)
    output, seconds = timed("graphgames", "verify", proof, "--graph", board, "--json", *memory)
    claim = json.loads(output)
    if (claim["game"], claim["misere"], claim["removed"]) != (game, "--misere" in flags, []):
        sys.exit(f"{proof} is about another position")
    lean = f"{check_in_lean(options.lean, proof, board, claim):.1f}" if options.lean else ""
    # With --outcome-only, a win for the first player comes without its value.
    value = "not 0" if claim["grundy"] is None else str(claim["grundy"])
    cells = [f"`{position}`", value, making, f"{proof.stat().st_size / 1e6:.1f}", f"{seconds:.1f}", lean]
    return value, f"| {' | '.join(cells)} |"


def write_b_files(positions: list[str], options: argparse.Namespace) -> None:
    """Every term is verified, the published ones too."""
    for name, (pattern, offset) in SEQUENCES.items():
        records = [n for n in range(offset, 1000) if pattern.format(n) in positions]
        if records:
            lines = [f"{n} {certify(pattern.format(n), options)[0]}\n" for n in range(offset, records[-1] + 1)]
            draft = options.folder / "draft"
            draft.write_text("".join(lines))
            draft.replace(options.folder / name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the proofs, checkpoints and b-files go")
    parser.add_argument("positions", nargs="*", help="such as 'arc-kayles grid:5x8 --misere'; by default, the page's")
    parser.add_argument("--memory", default="16G", help="for each search and each check")
    parser.add_argument("--lean", type=Path, help="the checker in Lean, which must then print the same claims")
    options, values = parser.parse_intermixed_args(), listed()
    options.folder.mkdir(parents=True, exist_ok=True)
    positions = options.positions or list(values)
    for position in positions:
        value, row = certify(position, options)
        print(row, flush=True)
        if values.get(position, value) != value:
            sys.exit(f"The page gives {position} the value {values[position]}.")
    write_b_files(positions, options)


if __name__ == "__main__":
    main()
