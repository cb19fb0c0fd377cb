"""The Shannon solver beside the plain pebble game and Sage, its growth and memory, and layers beside rustworkx."""

import json
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import geometric_mean

from harness import (
    ROOT,
    WORK,
    Command,
    agree,
    baseline,
    graph_file,
    graphgames,
    header,
    python_with,
    race,
    row,
    run,
    times,
)

LARGE = ["bridgit", "shuffled-bridgit", "sparse-mesh", "regular4", "regular5"]
MILLION = 1_000_000
CERTIFICATE = WORK / "certificate.json"

# Bridg-It with one more edge between its terminals is exactly two spanning trees.
SAGE = """
import sys, time
from sage.all__sagemath_graphs import Graph
graph = Graph([tuple(map(int, line.split())) for line in open(sys.argv[1])] + [(0, 1)])
began = time.perf_counter()
trees = graph.edge_disjoint_spanning_trees(2)
print(sum(tree.size() for tree in trees), time.perf_counter() - began)
"""

RUSTWORKX = """
import sys, timeit, rustworkx
graph = rustworkx.generators.grid_graph(int(sys.argv[1]), int(sys.argv[1]))
search = lambda: len(rustworkx.bfs_layers(graph, [0]))
print(search(), min(timeit.repeat(search, number=1, repeat=5)))
"""


def solve(file: Path, *flags: str | Path, far: str = "1") -> Command:
    return [graphgames(), "solve", "shannon", file, "--terminals", "0", far, "--json", *flags]


def edges_in(file: Path) -> int:
    with file.open("rb") as lines:
        return sum(1 for _ in lines)


def far_vertex(file: Path) -> str:
    """A vertex that is as far as any from vertex 0."""
    neighbours = defaultdict(list)
    with file.open() as lines:
        for a, b in map(str.split, lines):
            neighbours[a].append(b)
            neighbours[b].append(a)
    order, seen = ["0"], {"0"}
    for vertex in order:
        fresh = dict.fromkeys(other for other in neighbours[vertex] if other not in seen)
        seen.update(fresh)
        order.extend(fresh)
    return order[-1]


def against_the_pebble_game(are_far: bool) -> None:
    """Vertices 0 and 1 are neighbours in the mesh, where the solver stops once it has their two trees."""
    terminals = "Terminals far apart" if are_far else "Terminals 0 and 1"
    header(terminals, "pebble.rs (s)", "All moves (s)", "Speed-up", "With certificate (s)", "Speed-up")
    plain, certified = [], []
    for family in LARGE:
        file = graph_file(family, MILLION)
        # In a process of its own, since a child's peak memory counts its parent's.
        with ProcessPoolExecutor(1) as pool:
            far = pool.submit(far_vertex, file).result() if are_far else "1"
        pebble: Command = [baseline("pebble"), file, "0", far]
        commands = [pebble, solve(file, far=far), solve(file, "--certificate", CERTIFICATE, far=far)]
        theirs, ours, proved = race(commands, rounds=3)
        agree(family, json.loads(ours.output)["outcome"], theirs.output.strip())
        run([graphgames(), "verify", CERTIFICATE])
        plain.append(theirs.seconds / ours.seconds)
        certified.append(theirs.seconds / proved.seconds)
        row([family, theirs.seconds, ours.seconds, times(plain[-1]), proved.seconds, times(certified[-1])])
    row(["Geometric mean", "", "", times(geometric_mean(plain)), "", times(geometric_mean(certified))])


def growth() -> None:
    header("Family", "A million edges (s)", "Ten million (s)", "Growth", "Peak bytes an edge", "With certificate")
    small, large = (graph_file("shuffled-bridgit", edges) for edges in (MILLION, 10 * MILLION))
    one, ten = race([solve(small), solve(large)], rounds=2)
    peaks = [
        peak // edges_in(large) for peak in (ten.peak_bytes, run(solve(large, "--certificate", CERTIFICATE)).peak_bytes)
    ]
    row(["shuffled-bridgit", one.seconds, ten.seconds, times(ten.seconds / one.seconds), *peaks])


def whole_networks() -> None:
    header("Family", "network (s)", "reinforce (s)", "Safe regions", "Missing links")
    for family in LARGE:
        file = graph_file(family, MILLION)
        network, reinforce = race([[graphgames(), name, file, "--json"] for name in ("network", "reinforce")], rounds=1)
        report = json.loads(network.output)
        agree(family, len(json.loads(reinforce.output)["add"]), report["missing_links"])
        row([family, network.seconds, reinforce.seconds, len(report["regions"]), report["missing_links"]])


def against_sage() -> None:
    # The call imports the MILP module, which is in the second package, though it does not use it here.
    python = python_with("passagemath-graphs", "passagemath-polyhedra")
    header("bridgit, edges", "Sage, the call alone (s)", "graphgames, whole process with certificate (s)", "Speed-up")
    for size in (1_000, 3_000, 10_000):
        file = graph_file("bridgit", size)
        held, seconds = run([python, "-c", SAGE, file]).output.split()
        (ours,) = race([solve(file, "--certificate", CERTIFICATE)])
        # Ours hold neither the extra edge nor Short's opening move.
        trees = json.loads(CERTIFICATE.read_text())["short"]["trees"]
        agree("edges in the two trees", sum(map(len, trees)) + 2, int(held))
        row([f"{edges_in(file):,}", float(seconds), ours.seconds, times(float(seconds) / ours.seconds)])


def against_rustworkx() -> None:
    side = 708
    example = ["cargo", "run", "--release", "--locked", "--quiet", "--manifest-path", str(ROOT / "Cargo.toml")]
    example += ["--example", "time_layers", f"grid:{side}x{side}"]
    shells, first, ours = map(float, run(example).output.split())
    their_shells, theirs = map(float, run([python_with("rustworkx"), "-c", RUSTWORKX, str(side)]).output.split())
    agree("shells", shells, their_shells)
    header("layers, search only", "rustworkx (s)", "graphgames (s)", "Speed-up", "With building adjacency lists (s)")
    row([f"grid:{side}x{side}", theirs, ours, times(theirs / ours), first])


def main() -> None:
    # A child's peak memory starts from its parent's, so the large inputs are made in another process.
    with ProcessPoolExecutor(1) as pool:
        list(pool.map(graph_file, [*LARGE, "shuffled-bridgit"], [MILLION] * len(LARGE) + [10 * MILLION]))
    against_the_pebble_game(are_far=False)
    against_the_pebble_game(are_far=True)
    growth()
    whole_networks()
    against_sage()
    against_rustworkx()
    CERTIFICATE.unlink()
