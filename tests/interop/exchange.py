"""Files that NetworkX, Graphviz and nauty write load in graphgames, and the other way round."""

import json
import random
import subprocess
import tempfile
import unittest
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

# These are installed by `run` alone, so the type checker may not find them.
import networkx as nx  # type: ignore[import-untyped, import-not-found, unused-ignore]
import numpy as np  # type: ignore[import-not-found, unused-ignore]
import scipy.io  # type: ignore[import-untyped, import-not-found, unused-ignore]

ROOT = Path(__file__).resolve().parents[2]
BINARY = ROOT / "target" / "debug" / "graphgames"
NAMES = ["s", "t", "Zürich", "東京", "R&D", "<b>", "a-b", "007", "node", "it's"]

Shape = tuple[list[str], list[list[str]]]


def run(*command: str | Path, text: str = "") -> str:
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        raise AssertionError(f"{command}: {done.stderr}\n{text}")
    return done.stdout


def shape(vertices: Iterable[object], edges: Iterable[Iterable[object]]) -> Shape:
    return sorted(map(str, vertices)), sorted(sorted(map(str, edge)) for edge in edges)


def theirs(graph: Any) -> Shape:
    return shape(graph, graph.edges())


def convert(to: str, text: str) -> str:
    return run(BINARY, "convert", "-", "--to", to, text=text)


def ours(*source: str | Path, text: str = "") -> Shape:
    data = json.loads(run(BINARY, "convert", *source, "--to", "json", text=text))
    name = {node["id"]: node.get("label", node["id"]) for node in data["nodes"]}
    return shape(name.values(), ([name[edge["source"]], name[edge["target"]]] for edge in data["edges"]))


def multigraph(seed: int, names: list[str]) -> Any:
    """It has loops, parallel edges and attributes, and no isolated vertex."""
    rng = random.Random(seed)
    graph = nx.MultiGraph()
    graph.add_edges_from([*nx.utils.pairwise(names), names[:2], [names[0]] * 2], weight=2)
    graph.add_edges_from((rng.choices(names, k=2) for _ in range(12)), weight=0.5, kind="a, b")
    return graph


def as_json(graph: Any) -> str:
    return json.dumps(nx.node_link_data(graph, edges="edges"))


class NetworkX(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def loads(self, graph: Any, writers: dict[str, Callable[[Any, Path], object]], *flags: str) -> None:
        for name, write in writers.items():
            with self.subTest(name):
                write(graph, self.folder / name)
                self.assertEqual(ours(self.folder / name, *flags), theirs(graph))

    def test_their_multigraphs_load_here(self) -> None:
        writers: dict[str, Callable[[Any, Path], object]] = {
            "a.edgelist": nx.write_edgelist,
            "a.txt.gz": nx.write_weighted_edgelist,
            "a.csv": lambda g, path: nx.write_edgelist(g, path, delimiter=","),
            "a.gml": nx.write_gml,
            "a.graphml": nx.write_graphml,
            "a.gexf": nx.write_gexf,
            "a.net": nx.write_pajek,
            "a.adjlist": nx.write_adjlist,
            "lists.txt": nx.write_multiline_adjlist,
            "pairs.txt": lambda g, path: path.write_text(str(list(g.edges(data=True)))),
            "new.json": lambda g, path: path.write_text(as_json(g)),
            "old.json": lambda g, path: path.write_text(json.dumps(nx.node_link_data(g, edges="links"))),
            "dicts.json": lambda g, path: path.write_text(json.dumps(nx.to_dict_of_dicts(g))),
        }
        for seed in range(3):
            self.loads(multigraph(seed, NAMES), writers)
        self.loads(nx.grid_2d_graph(3, 3), {"grid.txt": nx.write_edgelist, "grid.graphml": nx.write_graphml})

    def test_their_numbered_graphs_load_here(self) -> None:
        writers: dict[str, Callable[[Any, Path], object]] = {
            "a.g6": nx.write_graph6,
            "a.s6": nx.write_sparse6,
            "lists.json": lambda g, path: path.write_text(json.dumps(nx.to_dict_of_lists(g))),
        }
        matrices: dict[str, Callable[[Any, Path], object]] = {
            "matrix.txt": lambda g, path: np.savetxt(path, nx.to_numpy_array(g)),
            "matrix.csv": lambda g, path: np.savetxt(path, nx.to_numpy_array(g), "%d", ","),
        }
        for order in (4, 16, 63, 250):
            graph = nx.gnm_random_graph(order, order, seed=order)
            self.loads(graph, writers)
            self.loads(graph, matrices, "--format", "matrix")
            for matrix in (nx.to_numpy_array(graph), nx.to_scipy_sparse_array(graph)):
                for symmetry in ("general", "symmetric"):
                    scipy.io.mmwrite(self.folder / "a.mtx", matrix, symmetry=symmetry)
                    self.assertEqual(ours(self.folder / "a.mtx"), theirs(nx.relabel_nodes(graph, lambda v: v + 1)))

    def test_ours_load_there(self) -> None:
        readers: dict[str, Callable[[str], Any]] = {
            "gml": nx.parse_gml,
            "graphml": nx.parse_graphml,
            "json": lambda text: nx.node_link_graph(json.loads(text), edges="edges"),
            "edgelist": lambda text: nx.parse_edgelist(text.splitlines(), create_using=nx.MultiGraph),
            "csv": lambda text: nx.parse_edgelist(text.splitlines()[1:], delimiter=",", create_using=nx.MultiGraph),
        }
        graph = multigraph(1, NAMES)
        for to, read in readers.items():
            with self.subTest(to):
                self.assertEqual(theirs(read(convert(to, as_json(graph)))), theirs(graph))
                wheel = read(run(BINARY, "convert", "wheel:7", "--to", to))
                self.assertEqual(theirs(wheel), theirs(nx.wheel_graph(7)))
        graph = multigraph(2, list("01234567"))
        self.assertEqual(
            theirs(nx.from_sparse6_bytes(convert("sparse6", as_json(graph)).strip().encode())), theirs(graph)
        )


class Graphviz(unittest.TestCase):
    def graphviz(self, text: str) -> Shape:
        listing = run("gvpr", r'N {printf("%s\n", $.name)} E {printf("%s\t%s\n", $.tail.name, $.head.name)}', text=text)
        rows = [line.split("\t") for line in listing.splitlines()]
        return shape((row[0] for row in rows if len(row) == 1), (row for row in rows if len(row) == 2))

    def test_ours_load_there_and_come_back_laid_out(self) -> None:
        graph = multigraph(1, [*NAMES, 'say "hi"', "a\\b", "x y"])
        text = convert("dot", as_json(graph))
        self.assertEqual(self.graphviz(text), theirs(graph))
        for tool in (["dot", "-Tcanon"], ["dot", "-Tdot"], ["neato", "-Txdot"]):
            self.assertEqual(ours("-", text=run(*tool, text=text)), theirs(graph))

    def test_their_generated_graphs_load_here(self) -> None:
        for family in ("-g3,4", "-k5", "-h3", "-dc4"):
            text = run("gvgen", family)
            self.assertEqual(ours("-", text=text), self.graphviz(text))

    def test_random_programs_mean_the_same(self) -> None:
        rng = random.Random(1)

        def operand(depth: int) -> str:
            if depth == 0 or rng.random() < 0.6:
                return rng.choice(["a", '"a":p', "b", "c", "d, e", "1.5", "<b>"])
            return f"{rng.choice(['', 'subgraph', 'subgraph x', 'subgraph y'])} {{ {statements(depth - 1)} }}"

        def statements(depth: int) -> str:
            return "; ".join(
                " -- ".join(operand(depth) for _ in range(rng.randint(1, 3))) for _ in range(rng.randint(0, 3))
            )

        for _ in range(60):
            text = f"{rng.choice(['', 'strict '])}graph {{ z; {statements(2)} }}"
            self.assertEqual(ours("-", text=text), self.graphviz(text), text)


class Nauty(unittest.TestCase):
    def test_both_codes_agree_byte_for_byte(self) -> None:
        dense = run("nauty-geng", "-q", "4") + run("nauty-geng", "-q", "2")
        for order in (8, 16, 62, 63, 200):
            dense += run("nauty-genrang", "-q", "-g", "-S1", "-e5", str(order), "6")
        sparse = run("nauty-copyg", "-q", "-s", text=dense)
        for graph6, sparse6 in zip(dense.splitlines(keepends=True), sparse.splitlines(keepends=True), strict=True):
            self.assertEqual((convert("sparse6", graph6), convert("graph6", sparse6)), (sparse6, graph6))

    def test_a_long_cycle_and_dimacs(self) -> None:
        cycle = run("nauty-genspecialg", "-q", "-c258048")
        self.assertEqual(run(BINARY, "convert", "cycle:258048", "--to", "sparse6"), cycle)
        dimacs = Path(self.enterContext(tempfile.TemporaryDirectory())) / "a.col"
        dimacs.write_text("p edge 4 3\ne 1 2\ne 2 3\ne 1 4\n")
        self.assertEqual(
            ours("-", text=convert("sparse6", dimacs.read_text())), ours("-", text=run("nauty-dimacs2g", dimacs))
        )


if __name__ == "__main__":
    unittest.main()
