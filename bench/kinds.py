"""Both Kayles games in both conventions, on five kinds of graph, beside a plain memoised search. One thread each."""

from statistics import geometric_mean

from harness import Command, agree, baseline, graph_file, header, race, row, times
from kayles import solve, value

FAMILIES = ["half-dense", "quarter-dense", "simple-cubic", "simple-quartic", "tree"]
#: The edges of each family that take the baseline about a second or more. It stops at 64 vertices, where Node Kayles
#: on a half-dense graph takes it milliseconds, so that is left out.
EDGES: dict[tuple[str, str], list[int | None]] = {
    ("arc", "normal"): [105, 63, 42, 46, 63],
    ("arc", "misere"): [105, 63, 39, 46, 41],
    ("node", "normal"): [None, 440, 57, 80, 63],
    ("node", "misere"): [None, 400, 54, 76, 29],
}
#: The search was tuned on seeds from 11 on.
SEEDS = [1, 2]


def main() -> None:
    header("Game", "Graph", "Values", "memo.rs (s)", "graphgames (s)", "Speed-up")
    ratios = []
    for (game, play), sizes in EDGES.items():
        for family, edges in zip(FAMILIES, sizes, strict=True):
            if edges is None:
                continue
            flags, pairs = ["--misere"] * (play == "misere"), []
            for file in (graph_file(family, edges, seed) for seed in SEEDS):
                plain: Command = [baseline("memo"), file, game, play]
                theirs, ours = race([plain, solve(file, *flags, game=f"{game}-kayles")], rounds=1)
                agree(f"{game} {play} on {file.name}", value(ours), int(theirs.output))
                pairs.append(
                    (value(ours), f"{theirs.seconds:.2f}", f"{ours.seconds:.2f}", theirs.seconds / ours.seconds)
                )
            ratios.append(geometric_mean(pair[3] for pair in pairs))
            cells = [", ".join(str(pair[column]) for pair in pairs) for column in range(3)]
            row([f"{game}, {play}", f"{family} {edges}", *cells, times(ratios[-1])])
    row(["Geometric mean", "", "", "", "", times(geometric_mean(ratios))])
