import functools
import json
import random
from xml.etree import ElementTree

import networkx as nx
import pytest

import graphgames as gg


def arc_kayles(graph):
    """The literal game tree: a position's value, by its surviving vertices."""

    @functools.cache
    def value(alive):
        options = {value(alive - {a, b}) for a, b in graph.edges() if a != b and {a, b} <= alive}
        return min(set(range(len(options) + 1)) - options)

    return value


def test_answers_are_in_the_callers_objects():
    names = [1, "1", (0, 1), frozenset([2]), 2.5, "<b>&", "\ud800", object(), ""]
    for seed in range(40):
        graph = nx.relabel_nodes(nx.gnm_random_graph(9, 11, seed), dict(enumerate(names)))
        gone = random.Random(seed).sample(names, seed % 3)
        value, alive = arc_kayles(graph), frozenset(names) - set(gone)
        found = gg.solve("arc-kayles", graph, removed=gone, all_moves=True, move_values=True)
        after = {edge: value(alive - set(edge)) for edge in graph.edges() if set(edge) <= alive}
        assert (found.grundy, dict(found.move_values)) == (value(alive), after)
        assert found.winning_moves == [edge for edge in after if after[edge] == 0]
        assert gg.verify(found.certificate(), graph=graph).grundy == found.grundy
        ElementTree.fromstring(found._repr_svg_())


def test_every_kind_of_graph_is_taken(tmp_path):
    grid = nx.grid_2d_graph(4, 7)
    nx.write_graphml(nx.convert_node_labels_to_integers(grid), path := tmp_path / "grid.graphml")
    for graph in (grid, list(grid.edges), iter(grid.edges(data=True)), nx.to_dict_of_lists(grid), path, str(path)):
        assert gg.solve("arc-kayles", graph).grundy == 3
    assert gg.solve("arc-kayles", gg.Graph("grid:4x7")).grundy == 3
    assert gg.solve("node-kayles", nx.path_graph(3), all_moves=True).winning_moves == [1]


def test_parallel_edges_keep_their_keys():
    graph = nx.MultiGraph([("a", "b", "north", {}), ("a", "b", "south", {}), ("b", "c", 0, {}), ("b", "c", 1, {})])
    assert gg.solve("shannon", graph, terminals=("a", "c")).outcome == "short"
    found = gg.solve("shannon", graph, terminals=("a", "c"), deleted=[("b", "a", "north")])
    assert (found.outcome, found.terminals) == ("first", ("a", "c"))
    assert [(edge, edge.key, edge.number) for edge in found.winning_moves["short"]] == [(("a", "b"), "south", 2)]
    assert gg.solve("shannon", graph, terminals=("a", "c"), deleted=[("a", "b")] * 2).outcome == "cut"


def test_a_false_certificate_is_refused(tmp_path):
    text = gg.solve("shannon", "petersen").certificate(path := tmp_path / "proof.json")
    assert gg.verify(path, graph="petersen").outcome == "cut"
    with pytest.raises(gg.CertificateError):
        gg.verify(json.dumps(json.loads(text) | {"outcome": "short"}))
    with pytest.raises(gg.CertificateError):
        gg.verify(path, graph="k4")


def test_a_spent_budget_gives_unknown():
    found = gg.solve("arc-kayles", "grid:9x9", timeout=0.1, memory="64M")
    assert (found.outcome, found.grundy, found.stopped) == ("unknown", None, "timeout")
    with pytest.raises(gg.BudgetError):
        gg.solve("arc-kayles", "path:4000", no_tables=True).certificate(timeout=0.1)


def test_shells_agree_with_networkx():
    graph = nx.grid_2d_graph(4, 5)
    expected = [set(layer) for layer in nx.bfs_layers(graph, [(1, 1)])]
    assert list(map(set, gg.layers(graph, (1, 1)))) == expected
    assert set(gg.shell(graph, (1, 1), 2)) == expected[2]
    assert set(gg.kernel(graph, (1, 1), 2)) == expected[0] | expected[1]
    assert (gg.kernel("risk", "alaska", 0), gg.shell("risk", "alaska", 99)) == ([], [])


def test_network_reports_agree_with_solving_each_pair():
    graph = nx.barbell_graph(4, 1)
    report = gg.network(graph)
    assert sorted(map(sorted, report.regions)) == [[0, 1, 2, 3], [5, 6, 7, 8]]
    assert {frozenset(edge) for edge in report.bridges} == set(map(frozenset, nx.bridges(graph)))
    assert all(report.outcome(0, b) == gg.solve("shannon", graph, terminals=(0, b)).outcome for b in range(1, 9))
    plan = gg.reinforce(graph)
    assert len(plan.add) == report.missing_links == 2
    assert gg.network(plan.apply()).pairs == {"short": 36, "first": 0, "cut": 0}
    pair = gg.reinforce(graph, candidates=[(0, 4, 5), (1, 4, 2), (4, 8, 1)], terminals=(0, 4))
    assert (pair.add, pair.cost, pair.proved_cheapest) == ([(1, 4)], 2, True)
    free = gg.reinforce(graph, terminals=(0, 8), parallel=False)
    assert (len(free.add), free.proved_cheapest) == (2, True) and not any(graph.has_edge(*link) for link in free.add)
    assert gg.solve("shannon", free.apply(), terminals=(0, 8)).outcome == "short"


@pytest.mark.parametrize("ruleset", gg.rulesets(), ids=lambda ruleset: ruleset.name)
def test_every_game_can_be_played_saved_and_reviewed(ruleset, tmp_path):
    graph, position = nx.petersen_graph(), {"terminals": (0, 2)} if ruleset.has_terminals else {}
    game = gg.Game(ruleset.name, graph, seed=1, **position)
    winner = game.analyse().winner
    for overlay in ruleset.overlays:
        ElementTree.fromstring(game.to_svg(overlay))
    while game.winner is None:
        move = game.choose("hard" if game.mover == winner else "easy").move
        assert move in game.legal_moves
        game.play(move)
    assert (game.winner, game.review().mistakes) == (winner, [])
    with pytest.raises(gg.InputError):
        game.play(move)
    assert game.undo() and game.winner is None and game.redo()
    game.save(tmp_path / "game.json")
    for copy in (gg.Game.load(tmp_path / "game.json"), gg.Game.from_code(game.to_code())):
        assert (copy.winner, len(copy.moves)) == (winner, len(game.moves))


def test_a_review_names_the_better_move():
    game = gg.Game("arc-kayles", nx.path_graph(4))
    game.play((0, 1))
    (mistake,) = game.review().mistakes
    assert (mistake.number, mistake.played, mistake.better) == (1, (0, 1), [(1, 2)])


def test_results_draw_themselves(tmp_path):
    results = [gg.load("risk"), gg.shell("risk", "Peru", 2), gg.layers("risk", "Peru"), gg.network("risk")]
    results += [gg.reinforce("risk"), gg.Game("shannon", "lesson"), gg.sequence("arc-kayles", "path:{n}", range(1, 9))]
    for result in results:
        assert ElementTree.fromstring(result._repr_svg_()).tag.endswith("svg")
    gg.solve("shannon", "lesson").draw(tmp_path / "lesson.png")
    assert (tmp_path / "lesson.png").read_bytes().startswith(b"\x89PNG")
    assert gg.load("grid:200x200")._repr_svg_() is None


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: gg.solve("chess", "k4"), gg.InputError, "arc-kayles"),
        (lambda: gg.solve("shannon", "missing.gml"), FileNotFoundError, "missing.gml"),
        (lambda: gg.solve("shannon", "risk"), ValueError, "terminals"),
        (lambda: gg.solve("shannon", "risk", terminals=("Alaska", "Brasil")), gg.InputError, "Brazil"),
        (lambda: gg.solve("shannon", "k4", secured=[7]), gg.InputError, "7"),
        (lambda: gg.solve("shannon", "k4", secured=[0]), gg.InputError, "numbered from 1"),
        (lambda: gg.solve("shannon", "k4", misere=True), gg.InputError, "misère"),
        (lambda: gg.solve("arc-kayles", "k4", secured=[1]), gg.InputError, "nothing to secure"),
        (lambda: gg.solve("arc-kayles", nx.DiGraph([(0, 1)])), gg.InputError, "undirected"),
        (lambda: gg.solve("arc-kayles", ["ab"]), gg.InputError, "edge 1"),
        (lambda: gg.solve("arc-kayles", 7), TypeError, "int"),
        (lambda: gg.solve("arc-kayles", "k4", memory="lots"), gg.InputError, "memory"),
        (lambda: gg.solve("arc-kayles", "k4", timeout=float("nan")), gg.InputError, "timeout"),
        (lambda: gg.reinforce("path:4", candidates=[], terminals=("0", "0")), gg.InputError, "terminal"),
        (lambda: gg.shell([(1, 2)], "1", 1), gg.InputError, "no vertex '1'"),
        (lambda: gg.shell("risk", "Peru", -1), gg.InputError, "radius"),
        (lambda: gg.load("k4").draw("/no/such/folder/k4.svg"), OSError, "k4.svg"),
        (lambda: gg.Game.from_code(gg.Game("shannon", "k4").to_code().replace("gg1", "gg2")), gg.InputError, "newer"),
    ],
)
def test_bad_input_raises(call, kind, words):
    with pytest.raises(kind, match=words):
        call()
