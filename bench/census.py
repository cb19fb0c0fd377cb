"""Arc Kayles on all trees with 18 vertices, beside textbook mex looped over them in one process. It needs nauty."""

import collections
import json
from pathlib import Path

from harness import WORK, Command, agree, baseline, graphgames, header, race, row, run, times


def trees(order: int) -> Path:
    WORK.mkdir(parents=True, exist_ok=True)
    path = WORK / f"trees-{order}.s6"
    path.write_text(run(["nauty-gentreeg", "-q", str(order)]).output)
    return path


def edge_lists(order: int) -> Path:
    """The same trees in the baseline's format."""
    parents = (line.split()[1:] for line in run(["nauty-gentreeg", "-pq", str(order)]).output.splitlines())
    lists = ("\n".join(f"{int(parent) - 1} {child}" for child, parent in enumerate(line, 1)) for line in parents)
    path = WORK / f"trees-{order}.txt"
    path.write_text("\n\n".join(lists))
    return path


def main() -> None:
    batch: Command = [graphgames(), "batch", "arc-kayles", trees(18), "--summary", "--json", "--threads"]
    theirs, one, two = race([[baseline("mex"), edge_lists(18)], [*batch, "1"], [*batch, "2"]], rounds=7)
    for ours in (one, two):
        counts = {group["grundy"]: group["count"] for group in json.loads(ours.output)["groups"]}
        agree("counts by value", counts, collections.Counter(map(int, theirs.output.split())))
    header("mex.rs (s)", "One thread (s)", "Speed-up", "Two threads (s)", "Speed-up on one")
    cells = [one.seconds, times(theirs.seconds / one.seconds), two.seconds, times(one.seconds / two.seconds)]
    row([theirs.seconds, *cells])
