"""Octal games, and rules written as functions."""

import contextlib
import functools
import pathlib
import runpy
import shutil
import sqlite3
import subprocess

import networkx as nx
import pytest

import graphgames as gg

ROOT = pathlib.Path(__file__).parents[2]


def edges(graph):
    return graph.edges


def closed_neighbourhoods(graph):
    return [{vertex, *graph[vertex]} for vertex in graph]


def of_degree(wanted, graph):
    return [{vertex} for vertex in graph if graph.degree(vertex) == wanted]


def test_an_octal_move_is_a_set_of_the_callers_vertices():
    grid = nx.grid_2d_graph(1, 3)
    assert gg.solve("octal:0.007", grid).winning_moves == [frozenset(grid)]
    assert next(gg.batch("octal:0.007", [grid])).winning_moves == [frozenset(grid)]
    game = gg.Game("octal:0.33", grid)
    assert len(game.legal_moves) == 4
    with pytest.raises(gg.InputError, match="not a move here"):
        game.play((0, 1))
    game.play((0, 0))
    assert game.choose().move == {(0, 1), (0, 2)}
    game.play(game.choose().move)
    assert (game.winner, len(gg.Game.from_code(game.to_code()).moves)) == ("second", 2)
    with pytest.raises(gg.InputError, match="octal:0.137"):
        gg.solve("octal:0.9", "k4")


@pytest.mark.parametrize(("rule", "game"), [(edges, "arc-kayles"), (closed_neighbourhoods, "node-kayles")])
@pytest.mark.parametrize("misere", [False, True])
def test_a_function_plays_as_the_built_in_rule(rule, game, misere):
    assert (
        gg.solve(rule, "grid:3x5", misere=misere, threads=2).grundy == gg.solve(game, "grid:3x5", misere=misere).grundy
    )
    ours, theirs = (
        [row.grundy for row in gg.batch(one, nx.graph_atlas_g()[1:200], misere=misere)] for one in (rule, game)
    )
    assert ours == theirs
    ours, theirs = (gg.sequence(one, "spider:1,2,{n}", range(1, 12), misere=misere).values for one in (rule, game))
    assert ours == theirs


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (lambda graph: [{min(graph)}], "names of vertices"),
        (lambda graph: [{vertex} for vertex in graph if len(graph) % 2], "one component"),
        (lambda graph: list(graph), "set of one or more"),
        (lambda graph: [set()], "set of one or more"),
        (lambda graph: [{"a"}], "set of one or more"),
        (lambda graph: None, "must return its moves"),
    ],
)
def test_a_bad_rule_is_refused(rule, words):
    with pytest.raises(gg.InputError, match=words):
        gg.solve(rule, "k4")


def test_an_exception_reaches_the_caller_and_nothing_is_stored(tmp_path):
    def fragile(graph):
        if len(graph) == 12:
            raise ZeroDivisionError("twelve")
        return graph.edges

    for call in (
        lambda: gg.solve(gg.Rule("f", fragile), "grid:4x5", checkpoint=tmp_path / "saved", threads=2),
        lambda: list(gg.batch(gg.Rule("f", fragile), [nx.grid_2d_graph(4, 5)], store=tmp_path / "store.db")),
        lambda: gg.summarise(fragile, [nx.grid_2d_graph(4, 5)]),
        lambda: gg.sequence(fragile, "grid:2x{n}", range(1, 9)),
        lambda: gg.solve(lambda graph: 1 / 0, "k4"),
    ):
        with pytest.raises(ZeroDivisionError):
            call()
    assert not (tmp_path / "saved").exists()
    assert sqlite3.connect(tmp_path / "store.db").execute("SELECT count(*) FROM results").fetchone() == (0,)


def stored_value(rule, store):
    return next(gg.batch(rule, [nx.star_graph(20)], store=store)).grundy


def test_a_rule_needs_an_id_to_be_stored(tmp_path):
    for call in (
        lambda: stored_value(edges, tmp_path / "s.db"),
        lambda: gg.summarise(edges, ["Ch"], store=tmp_path / "s.db"),
        lambda: gg.solve(edges, "k4", checkpoint=tmp_path / "saved"),
    ):
        with pytest.raises(gg.InputError, match=r'Rule\("edges-1", edges\)'):
            call()
    assert not list(tmp_path.iterdir())
    rules = [gg.Rule(f"degree-{wanted}", functools.partial(of_degree, wanted)) for wanted in (20, 21, 20)]
    assert [stored_value(rule, tmp_path / "s.db") for rule in rules] == [1, 0, 1]
    assert sqlite3.connect(tmp_path / "s.db").execute("SELECT count(*) FROM results").fetchone() == (2,)


def test_a_rule_that_has_changed_is_refused_under_its_old_id(tmp_path):
    (setting := tmp_path / "degree.txt").write_text("1")
    rule = gg.Rule("mine", lambda graph: of_degree(int(setting.read_text()), graph))
    calls = (
        lambda: stored_value(rule, tmp_path / "s.db"),
        lambda: gg.solve(rule, "spider:2,3,4", checkpoint=tmp_path / "saved").grundy,
    )
    values = [call() for call in calls]
    setting.write_text("2")
    for call in calls:
        with pytest.raises(gg.ResourceError, match="give it a new id"):
            call()
    setting.write_text("1")
    assert [call() for call in calls] == values


def test_rows_stored_under_a_digest_are_read_merged_and_recalled(tmp_path):
    old, merged = shutil.copy(ROOT / "tests/python/data/digest.db", tmp_path), tmp_path / "merged.db"
    assert gg.merge([old], merged) == 1
    with contextlib.closing(sqlite3.connect(merged)) as store, store:
        name, value = store.execute("SELECT game, grundy FROM results JOIN questions ON question = id").fetchone()
        # No search would find this value.
        store.execute("UPDATE results SET grundy = 77")
    assert (name.startswith("edges@"), value) == (True, 2)
    assert next(gg.batch(gg.Rule(name, edges), ["Ch"], store=merged)).grundy == 77


def test_the_examples_agree(capsys):
    runpy.run_path(ROOT / "examples/own_rule.py")
    rust = subprocess.run([ROOT / "target/debug/examples/own_rule"], check=True, capture_output=True, text=True).stdout
    values = [[part[:1] for part in text.split("Grundy value is ")[1:]] for text in (capsys.readouterr().out, rust)]
    assert values[0] == values[1] and len(values[0]) == 2
    assert rust.endswith("Second wins\n" if values[0][0] == "0" else "First wins\n")


def test_a_proof_is_written_for_a_built_in_rule_alone(tmp_path):
    grid, path = nx.grid_2d_graph(3, 4), tmp_path / "p.ggproof"
    for game, options in [
        ("octal:0.33", {"threads": 2}),
        ("arc-kayles", {"misere": True, "checkpoint": tmp_path / "c"}),
    ]:
        found = gg.solve(game, grid, removed=[(0, 0)], all_moves=True, **options)
        claim = gg.verify(found.certificate(path), graph=grid)
        assert (claim.game, claim.grundy) == (game, found.grundy) and gg.verify(path.read_bytes()) == claim
    with pytest.raises(gg.CertificateError, match="cut off"):
        gg.verify(path.read_bytes()[:-1])
    assert gg.verify(gg.solve("arc-kayles", "grid:8x8").certificate()).grundy == 0
    found = gg.solve("octal:0.33", grid, certificate=path)
    assert gg.verify(path, graph=grid).grundy == found.grundy
    with pytest.raises(gg.InputError, match="your own code"):
        gg.solve(edges, grid).certificate(tmp_path / "own.ggproof")
    with pytest.raises(gg.BudgetError):
        gg.solve("arc-kayles", "path:4000", no_tables=True).certificate(tmp_path / "long.ggproof", timeout=0.3)
    assert {file.name for file in tmp_path.iterdir()} == {"p.ggproof", "c"}
