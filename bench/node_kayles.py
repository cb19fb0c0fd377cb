"""Node Kayles on one thread: long grids beside the check of their own proofs, and queens beside queens-nimbers."""

import os
import re

from harness import WORK, agree, graphgames, header, race, row, run, times
from kayles import solve, value

#: The order of moves was tuned on 3x30 to 3x34, 3x37 and 6x9.
GRIDS = [*(f"grid:3x{columns}" for columns in range(30, 40)), "grid:4x17", "grid:5x13", "grid:6x9"]


def grids() -> None:
    header("Board", "Value", "Solve and prove (s)", "Verify (s)", "Ratio")
    proof = WORK / "grid.ggproof"
    for board in GRIDS:
        ours = run(solve(board, "--certificate", str(proof), game="node-kayles"))
        check = run([graphgames(), "verify", proof, "--json"])
        agree(board, value(ours), value(check))
        row([board, value(ours), ours.seconds, check.seconds, times(ours.seconds / check.seconds)])


def queens(peer: str) -> None:
    """The peer prints the time of its search, which leaves out the tables that it builds first."""
    header("Board", "Value", "queens-nimbers (s)", "Its search alone (s)", "graphgames (s)", "Speed-up on its search")
    os.environ["RAYON_NUM_THREADS"] = "1"
    for size in (12, 13, 14):
        theirs, ours = race([[peer, "nimber", str(size)], solve(f"queens:{size}", game="node-kayles")], rounds=1)
        found = re.search(r"value is \*(\d+).*searched \d+ nodes in ([\d.]+)s", theirs.output, re.S)
        if found is None:
            raise SystemExit(f"{peer} printed no value")
        agree(f"queens:{size}", value(ours), int(found[1]))
        search = float(found[2])
        row([f"queens:{size}", value(ours), theirs.seconds, search, ours.seconds, times(search / ours.seconds)])


def main() -> None:
    if peer := os.environ.get("QUEENS"):
        queens(peer)
    grids()
