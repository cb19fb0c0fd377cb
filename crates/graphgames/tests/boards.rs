//! Boards, vertex lookup and distance shells.

use graphgames::graph::Builder;
use graphgames::shannon::{self, Outcome, Position, Side};
use graphgames::{EdgeId, Graph, boards, distance};

fn start(board: &str) -> Position {
    let graph = boards::build(board).unwrap();
    let [s, t] = graph.default_terminals().unwrap();
    Position::new(&graph, s, t).unwrap()
}

#[test]
fn sizes_degrees_and_coordinates() {
    for (name, vertices, edges, least, most) in [
        ("k4", 4, 6, 3, 3),
        ("w5", 5, 8, 3, 4),
        ("resilient", 6, 10, 2, 4),
        ("petersen", 10, 15, 3, 3),
        ("lesson", 4, 6, 2, 4),
        ("risk", 42, 83, 2, 6),
        ("bridgit:1", 2, 1, 1, 1),
        ("bridgit:5", 22, 41, 3, 5),
        ("path:1", 1, 0, 0, 0),
        ("cycle:7", 7, 7, 2, 2),
        ("star:6", 6, 5, 1, 5),
        ("wheel:6", 6, 10, 3, 5),
        ("complete:6", 6, 15, 5, 5),
        ("bipartite:2x5", 7, 10, 2, 5),
        ("grid:3x4", 12, 17, 2, 4),
        ("torus:3x4", 12, 24, 4, 4),
        ("hypercube:4", 16, 32, 4, 4),
        ("petersen:7,2", 14, 21, 3, 3),
        ("spider:0,2,3", 6, 5, 1, 2),
        ("spider:1,2,3", 7, 6, 1, 3),
        ("spider:1,1,2,2", 7, 6, 1, 4),
        ("prism:5", 10, 15, 3, 3),
        ("circulant:8,1,4,7", 8, 12, 3, 3),
        ("kings:3x4", 12, 29, 3, 8),
        ("knights:4x4", 16, 24, 2, 4),
        ("queens:2x3", 6, 13, 4, 5),
        ("queens:8", 64, 728, 21, 27),
        ("regular:20,3,1", 20, 30, 3, 3),
        ("regular:10,9,1", 10, 45, 9, 9),
        ("g6:Dhc", 5, 5, 2, 2),
    ] {
        let graph = boards::build(name).unwrap();
        let degrees = graph.vertices().map(|vertex| graph.neighbours(vertex).len());
        let found = (graph.vertex_count(), graph.edge_count(), degrees.clone().min(), degrees.max());
        assert_eq!(found, (vertices, edges, Some(least), Some(most)), "{name}");
        let mut pairs: Vec<_> = graph.edges().map(|edge| graph.ends(edge)).map(|[a, b]| (a.min(b), a.max(b))).collect();
        pairs.sort();
        pairs.dedup();
        assert_eq!(
            (pairs.len(), graph.loop_count(), graph.component_count()),
            (edges - usize::from(name == "lesson"), 0, 1),
            "{name}"
        );
        let is_drawn = graph.vertices().all(|vertex| graph.point(vertex).is_some());
        assert_eq!(is_drawn, !name.starts_with("regular") && !name.starts_with("g6"), "{name}");
    }
}

#[test]
fn absurd_boards_are_refused() {
    for board in boards::all().iter().filter(|board| board.pattern().contains(':')) {
        let (family, parameters) = board.pattern().split_once(':').unwrap();
        for absurd in ["4000000000", "18446744073709551615", "99999999999999999999999", "-1", ""] {
            let name = format!("{family}:{}", vec![absurd; parameters.split([',', 'x']).count()].join(","));
            assert!(boards::build(&name).is_err(), "{name}");
        }
    }
    for name in ["complete:9999999", "hypercube:30", "path:0", "regular:5,3,1", "petersen:4,2", "grid:3", "k4:1"] {
        assert!(boards::build(name).is_err(), "{name}");
    }
    assert!(boards::build("gird:3x3").unwrap_err().to_string().contains("grid:RxC"));
}

/// Share codes hold these names, so this numbering is for good.
#[test]
fn expressions_keep_their_numbering() {
    for (name, order, edges) in [
        ("toeplitz:5,3,1,3,9", 5, "0-1 1-2 2-3 3-4 0-3 1-4"),
        ("circulant:4,2,3", 4, "0-1 1-2 2-3 3-0 0-2 1-3"),
        ("caterpillar:2,0,1", 6, "0-1 1-2 0-3 0-4 2-5"),
        ("spider:2,0,1,1", 5, "0-1 1-2 0-3 0-4"),
        ("kings:2x2", 4, "0-1 0-2 0-3 1-2 1-3 2-3"),
        ("knights:2x3", 6, "0-5 2-3"),
        ("union(path:2; cycle:2)", 4, "0-1 2-3 3-2"),
        ("join(path:2;path:2)", 4, "0-1 2-3 0-2 0-3 1-2 1-3"),
        ("product(path:2; path:3)", 6, "0-1 1-2 3-4 4-5 0-3 1-4 2-5"),
        ("strong(path:2; path:2)", 4, "0-1 2-3 0-2 1-3 0-3 1-2"),
        ("line(star:4)", 3, "0-1 0-2 1-2"),
        ("line(union(cycle:2; cycle:1))", 3, "0-1"),
        ("complement(path:4)", 4, "0-2 0-3 1-3"),
        ("chain(cycle:3; 1; 2; 3)", 7, "0-1 1-2 2-0 3-2 2-4 4-3 5-4 4-6 6-5"),
        ("chain(path:2; 0; 0; 3)", 4, "0-1 0-2 0-3"),
        ("attach(path:2; 1; path:2; 1; 2)", 6, "0-1 2-3 1-3 4-5 1-5"),
        (" Line ( complement( \"path:4\" ) ) ", 3, "0-1 1-2"),
    ] {
        let graph = boards::build(name).unwrap();
        let found = graph.edges().map(|edge| graph.ends(edge).map(|end| graph.id(end)).join("-"));
        assert_eq!((graph.vertex_count(), &*Vec::from_iter(found).join(" ")), (order, edges), "{name}");
    }
}

#[test]
fn a_mistake_in_an_expression_has_its_place() {
    let deep = format!("{}path:2{}", "line(".repeat(33), ")".repeat(33));
    let long = format!("line(spider:{}1)", "1,".repeat(2100));
    for (name, place, cause) in [
        ("union(path:2; pth:3)", 15, "did you mean"),
        ("union(path:2; lien(k4))", 15, "no operation \"lien\""),
        ("union(path:2, path:3)", 1, "with semicolons"),
        ("union(path:2; path:3", 21, "\")\" that closes union"),
        ("union(path:2; )", 15, "missing"),
        ("line(k4) x", 10, "should end here"),
        ("line(\"k4)", 6, "never closed"),
        ("chain(cycle:4; 0; é; 2)", 19, "é"),
        ("chain(cycle:4; é; 0; 0)", 22, "N must be"),
        ("line(path:0)", 6, "at least 1"),
        ("product(complete:900; complete:900)", 1, "too large"),
        ("union(path:20000000; path:20000000)", 22, "too large"),
        ("line(star:100000)", 1, "too large"),
        ("attach(k4; s; path:1; 0; 18446744073709551615)", 1, "too large"),
        (&deep, 161, "nest 32 deep"),
        (&long, 1, "4,096 bytes"),
    ] {
        let error = boards::build(name).unwrap_err().to_string();
        assert!(error.contains(&format!("at character {place} ")) && error.contains(cause), "{error}");
    }
}

#[test]
fn shannon_outcomes() {
    for board in ["k4", "w5", "resilient", "lesson"] {
        assert_eq!(shannon::solve(&start(board)).outcome(), Outcome::Short);
    }
    assert_eq!(shannon::solve(&start("petersen")).outcome(), Outcome::Cut);
    for n in [1, 2, 7, 300] {
        let position = start(&format!("bridgit:{n}"));
        let solution = shannon::solve(&position);
        assert_eq!(solution.outcome(), Outcome::First);
        assert_eq!(solution.winning_moves(Side::Short), position.legal_moves());
        assert_eq!(solution.winning_moves(Side::Cut), position.legal_moves());
        let mut certificate = Vec::new();
        solution.write_certificate(&mut certificate).unwrap();
        graphgames_check::verify(&certificate).unwrap();
    }
}

#[test]
fn recorded_winning_moves() {
    for line in include_str!("data/minimax_positions.jsonl").lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let edges = |key: &str| -> Vec<EdgeId> {
            row[key].as_array().unwrap().iter().map(|number| number.to_string().parse().unwrap()).collect()
        };
        let position = start(row["board"].as_str().unwrap()).with_edges(&edges("secured"), &edges("deleted")).unwrap();
        let side = if row["player"] == "short" { Side::Short } else { Side::Cut };
        assert_eq!(shannon::solve(&position).winning_moves(side), edges("winning_moves"), "{line}");
    }
}

#[test]
fn shells_and_kernels() {
    let risk = boards::build("risk").unwrap();
    let layers = distance::layers(&risk, risk.find("Alaska").unwrap());
    assert_eq!(layers.shells().map(<[_]>::len).collect::<Vec<_>>(), [1, 3, 7, 6, 7, 7, 7, 4]);

    let edges = "a-b a-c a-d a-f a-i b-d c-e d-e f-g g-h i-j x-y".split(' ').map(|edge| edge.split_once('-').unwrap());
    let graph = Graph::from_edges(edges).unwrap();
    let a = graph.find("a").unwrap();
    let names = |vertices: Vec<_>| vertices.into_iter().map(|vertex| graph.name(vertex)).collect::<String>();
    let radii = [0, 1, 2, 3, 4, usize::MAX];
    assert_eq!(radii.map(|n| names(distance::shell(&graph, a, n))), ["a", "bcdfi", "egj", "h", "", ""]);
    let kernels = ["", "a", "abcdfi", "abcdfiegj", "abcdfiegjh", "abcdfiegjh"];
    assert_eq!(radii.map(|n| names(distance::kernel(&graph, a, n))), kernels);
}

#[test]
fn lookup_order() {
    let mut builder = Builder::new();
    for (id, label) in [("1", "2"), ("2", "Oslo"), ("3", "OSLO"), ("4", "Hub"), ("5", "Hub"), ("x", "Zürich")] {
        let vertex = builder.vertex(id).unwrap();
        builder.label(vertex, label);
    }
    let graph = builder.build();
    let id = |text| graph.id(graph.find(text).unwrap());
    assert_eq!(["2", "OSLO", "X", "Hub#5", "hub#4", "zu\u{308}rich"].map(id), ["1", "3", "x", "5", "4", "x"]);
    let error = |text| graph.find(text).unwrap_err().to_string();
    assert_eq!(error("Hub"), r#""Hub" matches 2 vertices; use one of "Hub#4", "Hub#5""#);
    assert!(error("oslo").contains("matches 2"));
    assert_eq!(error("Zurich"), r#"there is no vertex "Zurich"; did you mean "Zürich"?"#);
}
