import contextlib
import itertools
import pickle
import sqlite3

import networkx as nx
import pytest

import graphgames as gg


def test_rows_are_in_the_callers_objects():
    graphs = [nx.relabel_nodes(nx.gnm_random_graph(8, 10, seed), lambda v: ("v", -v)) for seed in range(60)]
    graphs.append(nx.MultiGraph([("b", "c"), ("a", "b"), ("b", "c"), ("c", "d"), ("d", "d")]))
    for game in ("arc-kayles", "node-kayles"):
        rows = list(gg.batch(game, graphs, all_moves=True))
        for row, graph in zip(rows, graphs, strict=True):
            alone = gg.solve(game, graph, all_moves=True)
            assert (row.grundy, set(row.winning_moves)) == (alone.grundy, set(alone.winning_moves))


def test_lines_files_filters_and_shards(tmp_path):
    lines = [nx.to_graph6_bytes(tree, header=False) for tree in nx.nonisomorphic_trees(10)]
    (path := tmp_path / "trees.g6").write_bytes(b"".join(lines))
    rows = list(gg.batch("arc-kayles", path))
    assert len(rows) == 106 and rows == list(gg.batch("arc-kayles", lines))
    assert list(gg.batch("arc-kayles", lines, shard=(1, 4))) == rows[1::4]
    fours = [row for row in rows if row.grundy == 4]
    assert fours and list(gg.batch("arc-kayles", path, where="grundy=4")) == fours
    summary = gg.summarise("arc-kayles", path)
    assert summary.graphs == 106
    assert (summary.groups[-1].count, summary.groups[-1].graph6) == (len(fours), fours[0].graph6)


def test_a_bad_line_gets_a_row():
    bad, good = gg.batch("arc-kayles", ["FhC", "Ch"], where="grundy=2")
    assert (bad.outcome, bad.winning_moves, good.line, good.winning_moves) == ("error", [], 2, [(1, 2)])
    assert "graph6 needs" in bad.error


def test_a_summary_counts_failures_whatever_the_condition():
    summary = gg.summarise("arc-kayles", [nx.grid_2d_graph(9, 9), "FhC", "Ch", "Dhc"], where="grundy=2", timeout=1)
    assert [(group.outcome, group.line) for group in summary.groups] == [("first", 3), ("unknown", 1), ("error", 2)]
    assert summary.graphs == 3


def test_an_endless_input_is_read_lazily():
    with contextlib.closing(gg.batch("arc-kayles", itertools.repeat("Ch"))) as rows:
        assert [row.line for row in itertools.islice(rows, 3)] == [1, 2, 3]


def test_a_store_has_the_documented_schema(tmp_path):
    gg.summarise("arc-kayles", ["Ch", "Ch", "Dhc"], misere=True, store=tmp_path / "a.db")
    assert gg.merge([tmp_path / "a.db"], tmp_path / "all.db") == 2
    with contextlib.closing(sqlite3.connect(tmp_path / "all.db", isolation_level=None)) as store:
        query = """SELECT game, options, graph, vertices, edges, outcome, grundy, answer ->> 'winning_moves'
            FROM results JOIN questions ON question = id ORDER BY graph"""
        assert store.execute(query).fetchall() == [
            ("arc-kayles", '{"misere":true}', "Ch", 4, 3, "first", 2, "[1]"),
            ("arc-kayles", '{"misere":true}', "Dhc", 5, 5, "first", 1, "[1]"),
        ]
        store.execute("UPDATE results SET grundy = 9")
    with pytest.raises(gg.ResourceError, match="nothing was merged"):
        gg.merge([tmp_path / "a.db"], tmp_path / "all.db")


def test_a_period_is_proved():
    paths = gg.sequence("node-kayles", "line(path:{n})", range(2, 250))
    assert (paths.proved, paths.method, paths.exceptions[-1]) == (True, "recurrence", 52)
    assert "G(n + 34) = G(n) for every n ≥ 53" in gg.verify(paths.proof()).claim
    assert "mex" in paths.recurrence() and "longtable" in paths.to_latex()
    with pytest.raises(gg.InputError, match="not thin"):
        gg.sequence("arc-kayles", "grid:2x{n}", range(1, 5)).proof()
    assert gg.sequence("node-kayles", "path:{n}", range(1, 5), prove=True).period == 34


def test_theorems_and_conjectures():
    legs = gg.sequence("octal:0.33", "spider:{m},{n}", range(1, 3), prove=True, conjecture="(m + n + 1) % 3")
    assert legs.theorem == {"period": {"m": 3, "n": 3}, "from": {"m": 0, "n": 0}}
    assert legs.conjecture["status"] == "proved"
    assert "G(m + 3, n) = G(m, n)" in gg.verify(legs.proof()).claim
    assert gg.sequence("arc-kayles", "path:5", {"k": range(5)}, removed=["{k}"]).values == [2, 1, 0, 1, 2]


def test_a_family_may_be_a_function():
    ranges = {"n": range(1, 9, 3), "m": range(3, 5)}
    ours = gg.sequence("arc-kayles", lambda m, n: nx.lollipop_graph(m, n), ranges)
    assert ours.values == gg.sequence("arc-kayles", "attach(complete:{m}; 0; path:{n}; 0; 1)", ranges).values
    assert pickle.loads(pickle.dumps(ours)).to_csv().startswith("m,n,grundy\n3,1,")
    rings = gg.sequence("shannon", lambda n: nx.cycle_graph(2 * n), range(2, 4), terminals=[0, "{n-1}"])
    assert rings.values == ["first", "cut"]
    with pytest.raises(gg.InputError, match="too long"):
        gg.sequence("arc-kayles", nx.path_graph, range(10**9))


def test_sequences():
    paths = gg.sequence("arc-kayles", "path:{n}", range(1, 301))
    assert (paths.period, paths.preperiod, paths.observed_terms) == (34, 52, 300)
    assert paths.to_b_file().split("\n", 2)[2].startswith("1 0\n2 1\n3 1\n4 2\n")
    grid = gg.sequence("arc-kayles", "grid:{r}x{c}", {"r": range(3, 5), "c": range(4, 6)})
    assert grid.values == [[1, 1], [0, 2]]
