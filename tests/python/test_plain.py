"""Results are plain data."""

import concurrent.futures
import dataclasses
import json
import multiprocessing
import pathlib
import pickle

import networkx as nx
import pytest

import graphgames as gg

BACKBONE = pathlib.Path(__file__).parents[2] / "examples/backbone.graphml"
GRID = nx.grid_2d_graph(3, 4)


def fields(result):
    return {name: value for name, value in dataclasses.asdict(result).items() if name != "graph"}


@pytest.mark.parametrize(
    "make",
    [
        lambda: gg.solve("arc-kayles", GRID, move_values=True, misere=True),
        lambda: gg.solve("shannon", BACKBONE, terminals=("Oslo", "Rome")),
        lambda: gg.solve("octal:0.33", "path:5"),
        lambda: gg.network(BACKBONE),
        lambda: gg.reinforce(BACKBONE),
        lambda: gg.sequence("arc-kayles", "path:{n}", range(1, 20)),
        lambda: gg.summarise("arc-kayles", ["Ch"]),
        lambda: next(gg.batch("arc-kayles", [GRID])),
        lambda: gg.Game("shannon", "lesson").analyse(),
        lambda: gg.Game("shannon", "lesson").review(),
    ],
)
def test_a_result_pickles_whole_and_has_only_public_fields(make):
    result = make()
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(result))))
    assert (fields(copy), str(copy)) == (fields(result), str(result))
    assert not any(name.startswith("_") for name in fields(result))
    for view in ("to_json", "to_svg", "to_csv"):
        assert not hasattr(result, view) or getattr(copy, view)() == getattr(result, view)()
    assert getattr(copy, "winning_moves", None) == getattr(result, "winning_moves", None)


def test_games_graphs_and_shells_pickle():
    game = gg.Game("arc-kayles", GRID, misere=True)
    game.play(((0, 0), (0, 1)))
    for item in (game, gg.load(BACKBONE), gg.load("risk"), gg.shell(GRID, (0, 0), 2), gg.layers("risk", "Peru")):
        assert pickle.loads(pickle.dumps(item)).to_svg() == item.to_svg()
    copy = pickle.loads(pickle.dumps(game))
    assert (copy.moves, copy.moves[0].number, copy.ruleset.name) == (game.moves, 2, "misere:arc-kayles")


def test_results_cross_a_process_pool():
    with concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        found = pool.submit(gg.solve, "arc-kayles", gg.Graph(GRID)).result()
    assert gg.verify(found.certificate(), graph=GRID).grundy == found.grundy == 1


def test_misere_by_name_is_the_same_question():
    by_name, by_flag = gg.solve("misere:arc-kayles", "path:4"), gg.solve("arc-kayles", "path:4", misere=True)
    assert by_name.winning_moves == by_flag.winning_moves != gg.solve("arc-kayles", "path:4").winning_moves
    tables = [
        gg.sequence(game, "path:{n}", range(1, 9), misere=flag)
        for game, flag in (("misere:arc-kayles", False), ("arc-kayles", True))
    ]
    assert json.loads(tables[0].to_json()) == json.loads(tables[1].to_json())


def test_a_graph_goes_to_networkx_and_back():
    multi = nx.MultiGraph([("a", "b", "x"), ("a", "b", "y"), ("c", "c", 0)])
    multi.add_node("alone")
    for given in (GRID, multi):
        back = gg.Graph(given).to_networkx()
        assert (type(back), list(back), list(back.edges)) == (type(given), list(given), list(given.edges))
    backbone = gg.load(BACKBONE)
    assert gg.reinforce(backbone.to_networkx()).cost == pytest.approx(gg.reinforce(backbone).cost)
