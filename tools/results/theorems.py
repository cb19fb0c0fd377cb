#!/usr/bin/env python3
"""Proves and verifies the theorems in several parameters of docs/results.md, with the `graphgames` on the path."""

import argparse
import json
import re
import sys
import tempfile
from pathlib import Path

from records import PAGE, TITLES, timed


def lean_option(description: str | None) -> Path | None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--lean", type=Path, help="the checker in Lean, which must then print the same theorems")
    lean: Path | None = parser.parse_args().lean
    return lean


def certify(game: str, family: str, period: int, starts: dict[str, int], lean: Path | None) -> None:
    """Exits unless each parameter has that least period, from that value on."""
    with tempfile.TemporaryDirectory() as folder:
        proof = Path(folder) / "period.ggproof"
        timed("graphgames", "sequence", game, family, "--range", "3..4", "--prove", "--certificate", proof)
        claim = json.loads(timed("graphgames", "verify", proof, "--graph", family, "--json")[0])
        printed = timed(lean, proof, "--graph", family)[0] if lean else None
    if (claim["game"], claim["theorem"]) != (game, {"period": dict.fromkeys(starts, period), "from": starts}):
        sys.exit(f"{family} has the theorem {claim['theorem']}")
    firsts = {parameter["name"]: parameter["first"] for parameter in claim["parameters"]}
    title, value = TITLES.get(game, game.replace("octal:", "The octal game ")), f"G({', '.join(starts)})"
    lines = [f"{title} in normal play, on {family}, has Grundy values {value}."]
    for name in starts:
        later = ", ".join(f"{name} + {period}" if other == name else other for other in starts)
        bounds = " and ".join(f"{other} ≥ {(starts if other == name else firsts)[other]}" for other in starts)
        lines.append(f"G({later}) = {value} for every {bounds}.")
    if printed is not None and printed.splitlines()[: len(lines)] != lines:
        sys.exit(f"{lean} does not say of {family}: {' '.join(lines)}")


def main() -> None:
    lean = lean_option(__doc__)
    rows = re.findall(r"^\| `([^`]+)` \| `([^`]+)` \| (\d+) \| ([^|]+) \|", PAGE.read_text(), re.M)
    for game, family, period, starts in rows:
        certify(game, family, int(period), {name: int(n) for name, n in re.findall(r"(\w) = (\d+)", starts)}, lean)
    print(f"{len(rows)} theorems are proved and verified.")


if __name__ == "__main__":
    main()
