import json
from pathlib import Path

import networkx as nx
import pytest

import graphgames as gg

FIELD = Path(__file__).parents[2] / "crates/graphgames/tests/data/field"


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("source", "edges"),
    [
        ({"s": ["t", "t"], "t": ["s", "s"]}, "st st"),
        ({"s": ["t", "t", "s"], "t": ["s"]}, "ss st st"),
        ({"s": {"t": {"fibre": {}, "radio": {}}}, "t": {"s": {"fibre": {}, "radio": {}}}}, "st st"),
        ({"s": {"t": {"weight": 0}}, "t": {"s": {"weight": 0}}}, "st"),
        ({"s": {"s": 0, "a": 2, "t": 0}, "a": {"s": 2, "a": 0, "t": 1}, "t": {"s": 0, "a": 1, "t": 0}}, "as at"),
    ],
)
def test_a_map_gives_the_same_edges_as_its_file(source, edges, tmp_path):
    (path := tmp_path / "map.json").write_text(json.dumps(source))
    for graph in (gg.Graph(source), gg.load(path)):
        assert sorted("".join(sorted(edge)) for edge in graph.edges) == edges.split()


@pytest.mark.parametrize(
    "source",
    [
        {"source": [0, 1], "target": [1, 2]},
        {"source": {0: 0, 1: 1}, "target": {0: 1, 1: 2}},
        {"nodes": [0, 1], "edges": [(0, 1)]},
    ],
)
def test_columns_and_fields_are_not_vertices(source):
    with pytest.raises(gg.InputError, match="columns or fields"):
        gg.Graph(source)


def test_degrees_are_measured_on_the_globe_when_asked():
    path = FIELD / "pos_lon_lat.json"
    triangle = nx.node_link_graph(json.loads(path.read_text()), edges="edges")
    for source in (path, triangle):
        with pytest.warns(UserWarning, match="geographic"):
            assert gg.reinforce(source).cost == 2
    for graph in (gg.load(path, coordinates="geographic"), gg.Graph(triangle, coordinates="geographic")):
        assert round(gg.reinforce(graph).cost) == 152


def test_workbooks_and_sheets_of_candidates():
    graph = gg.load(FIELD / "links.xlsx", sheet=1)
    assert len(graph.edges) == 5
    with pytest.warns(UserWarning, match="line 1 was skipped as a title"):
        assert gg.reinforce(graph, candidates=FIELD / "candidates_title.csv").cost == 900


def test_a_refusal_names_keywords_that_read_the_file(tmp_path):
    (path := tmp_path / "links.csv").write_text("Host,Port,Peer\na,p1,b\nb,p2,NA\n")
    with pytest.raises(gg.InputError, match=r'columns=\("Host", "Peer"\)') as refusal:
        gg.load(path)
    with pytest.raises(gg.InputError, match='missing="NA"') as second:
        gg.load(path, **refusal.value.remedies[0])
    assert gg.load(path, **refusal.value.remedies[0], **second.value.remedies[0]).edges == (("a", "b"),)
    assert "--" not in str(refusal.value).replace(str(path), "")
    assert gg.load(path, columns=(1, 3), header=True, drop_lines=[3]).vertices == ("a", "b")


def test_the_cost_is_asked_for_and_named(tmp_path):
    (path := tmp_path / "offers.csv").write_text("From,To,km,Total\na,b,1,90\na,b,2,20\nSum,,3,110\n")
    with pytest.raises(gg.InputError, match='cost="Total"'):
        gg.reinforce([("a", "b")], candidates=path)
    with pytest.raises(gg.InputError, match='reading={"drop_lines": "4"}') as refusal:
        gg.reinforce([("a", "b")], candidates=path, cost="Total")
    plan = gg.reinforce([("a", "b")], candidates=path, cost="Total", **refusal.value.remedies[0])
    assert (plan.cost, plan.cost_column) == (20, "Total")
