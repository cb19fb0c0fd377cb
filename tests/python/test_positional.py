import itertools
import pickle

import networkx as nx
import pytest

import graphgames as gg


def test_a_list_is_of_winning_sets():
    found = gg.solve("maker-breaker", [{1, 2}, {2, (3, 4)}, {"{1}", 5, 6}], all_moves=True, moves_to_win=True)
    assert (found.outcome, found.winning_moves) == ("first", {"maker": [2], "breaker": [1, 2, (3, 4)]})
    assert found.moves_to_win == {"maker": 2, "breaker": 2}
    assert gg.verify(pickle.loads(pickle.dumps(found)).certificate(), graph=found.graph).outcome == "first"
    with pytest.raises(gg.InputError, match="set 1 is 'ab'"):
        gg.solve("maker-breaker", ["ab"])


def test_a_function_gives_sets_of_vertices_or_edges():
    def triangles(graph):
        return (itertools.combinations(corners, 2) for corners in itertools.combinations(graph, 3))

    boards = [gg.winning_sets(triangles, nx.complete_graph(order), on="edges") for order in (4, 5)]
    assert [gg.solve("maker-breaker", board).outcome for board in boards] == ["breaker", "maker"]
    assert gg.solve("maker-breaker", boards[1]).winning_moves["maker"][0] in nx.complete_graph(5).edges

    names = {"dominator": "breaker", "staller": "maker", "first": "first"}
    for graph in nx.graph_atlas_g()[1:60]:
        board = gg.winning_sets(lambda graph: [[vertex, *graph[vertex]] for vertex in graph], graph)
        assert gg.solve("maker-breaker", board).outcome == names[gg.solve("domination", graph).outcome]


def test_claims_are_vertices():
    found = gg.solve("vertex-shannon", nx.cycle_graph(4), terminals=(0, 2), deleted=[1], all_moves=True)
    assert (found.outcome, found.winning_moves) == ("first", {"short": [3], "cut": [3]})


def test_moves_to_win_in_tables():
    assert gg.sequence("domination", "grid:2x{n}", range(4, 7), moves_to_win=True).values == [[4, 4], [4, 5], [5, 6]]
    (row,) = gg.batch("domination", [nx.star_graph(3)], moves_to_win=True)
    assert (row.outcome, row.moves_to_win) == ("first", {"dominator": 1, "staller": 2})


def test_a_checkpoint_carries_a_search_on(tmp_path):
    def solve(**options):
        return gg.solve("vertex-shannon", "hex:6", checkpoint=tmp_path / "hex", threads=2, **options)

    first, again = solve(secured=["a3"]), solve(secured=["a3"])
    assert (first.outcome, again.outcome) == ("short", "short") and '"positions":0' in again.to_json()
    assert gg.verify(again.certificate()).outcome == "short"
    with pytest.raises(gg.Error, match="another game or another graph"):
        gg.solve("vertex-shannon", "hex:5", checkpoint=tmp_path / "hex")


def test_hex_is_saved_as_sgf(tmp_path):
    game = gg.Game("hex-swap", "hex:5")
    for move in ("b1", "b1", "c3"):
        game.play(move)
    game.save(tmp_path / "game.sgf")
    assert gg.Game.load(tmp_path / "game.sgf").moves == ["b1", "b1", "c3"]


def test_many_terminals_and_a_core():
    graph = nx.cycle_graph(3)
    found = gg.solve("shannon", graph, terminals=graph)
    assert (found.outcome, found.terminals, gg.verify(found.certificate()).outcome) == ("first", (0, 1, 2), "first")
    report = gg.network(nx.cycle_graph(5), terminals=[0, 2, 3], without_sites=[4], with_links=[(0, 2)])
    assert report.core == {"sites": [0, 2, 3], "outcome": "cut", "cut_sites": [2]}
    assert (report.bridges, "What changes without 4" in str(report)) == ([(2, 3)], True)
    plan = gg.reinforce(nx.path_graph(5), terminals=[0, 2, 4])
    assert gg.network(plan.apply(), terminals=[0, 2, 4]).core["outcome"] == "short"
    assert plan.cut_sites_before == [1, 2, 3]


def test_sites_at_one_place_are_flagged():
    graph = nx.path_graph(3)
    nx.set_node_attributes(graph, {0: (0, 0), 1: (500, 0), 2: (0, 0)}, "pos")
    assert gg.network(graph).colocated == [[0, 2]] and "the same coordinates" in str(gg.reinforce(graph))
