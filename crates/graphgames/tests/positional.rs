//! The Maker–Breaker games against their literal game trees, with every answer certified.

use graphgames::budget::Budget;
use graphgames::graph::Builder;
use graphgames::rulesets::{self, Answer, Certificate, Options, Player, Position, Question, Solver, Start};
use graphgames::scene::Layout;
use graphgames::{Graph, Move, VertexId, boards};
use graphgames_check::oracle::PositionalTree;
use graphgames_core::random::Random;
use serde_json::{Value, json};

fn graph_of(order: usize, edges: &[[usize; 2]], sets: &[u64]) -> Graph {
    let mut builder = Builder::new();
    let cells = Vec::from_iter((0..order).map(|cell| builder.vertex(&cell.to_string()).unwrap()));
    edges.iter().for_each(|&[a, b]| _ = builder.edge(cells[a], cells[b]).unwrap());
    for (number, set) in (1..).zip(sets) {
        let hub = builder.vertex(&format!("{{{number}}}")).unwrap();
        (0..order).filter(|cell| set >> cell & 1 == 1).for_each(|cell| _ = builder.edge(hub, cells[cell]).unwrap());
    }
    builder.build()
}

fn edges_of(graph: &Graph) -> Vec<[usize; 2]> {
    graph.edges().map(|edge| graph.ends(edge).map(VertexId::index)).collect()
}

fn certified(solver: &mut Solver, position: Position, options: Options, budget: &Budget) -> (Answer, Vec<u8>) {
    let answer = solver.answer(Question { position, options }, budget).unwrap();
    let proof = Certificate { answer: &answer, solver, budget }.to_bytes(usize::MAX).unwrap();
    let claim = graphgames_check::oracle::verify_and_keep(&proof).unwrap_or_else(|why| {
        panic!("{why}: {:?} on {:?}", answer.question().position.start, edges_of(&answer.question().position.graph))
    });
    let (claim, fields) = (json!(claim), serde_json::from_str::<Value>(&answer.to_json()).unwrap());
    for field in ["outcome", "winning_moves", "moves_to_win"] {
        assert_eq!(claim[field], fields[field], "{field}");
    }
    (answer, proof)
}

struct Case {
    solver: Solver,
    graph: Graph,
    terminals: Option<[usize; 2]>,
    tree: PositionalTree,
    cells: Vec<usize>,
}

impl Case {
    fn new(game: &str, graph: Graph, terminals: Option<[usize; 2]>, order: usize, tree: PositionalTree) -> Self {
        let cells = (0..order).filter(|cell| !terminals.iter().flatten().any(|end| end == cell)).collect();
        Self { solver: Solver::new(rulesets::find(game).unwrap()), graph, terminals, tree, cells }
    }

    fn paths(order: usize, edges: &[[usize; 2]], terminals: [usize; 2]) -> Self {
        let tree = PositionalTree::of_paths(order, edges, terminals);
        Self::new("vertex-shannon", graph_of(order, edges, &[]), Some(terminals), order, tree)
    }

    fn domination(order: usize, edges: &[[usize; 2]]) -> Self {
        Self::new("domination", graph_of(order, edges, &[]), None, order, PositionalTree::of_domination(order, edges))
    }

    fn sets(order: usize, sets: &[u64]) -> Self {
        Self::new("maker-breaker", graph_of(order, &[], sets), None, order, PositionalTree::of_sets(order, sets.into()))
    }

    fn random(random: &mut Random, most: usize) -> Self {
        let order = 4 + random.below(most - 3);
        let edges = Vec::from_iter((0..order + random.below(order + 3)).map(|_| [0; 2].map(|_| random.below(order))));
        match random.below(4) {
            0 => Self::domination(order, &edges),
            1 => {
                let (count, size) = (1 + random.below(2 * order), 2 + random.below(4));
                Self::sets(
                    order,
                    &Vec::from_iter((0..count).map(|_| (0..size).fold(0, |set, _| set | 1 << random.below(order)))),
                )
            }
            2 => Self::paths(order, &Vec::from_iter(edges.into_iter().filter(|[a, b]| a + b != 1)), [0, 1]),
            _ => {
                // Part of a Hex board is planar, so Cut has connections too.
                let board = boards::build(&format!("hex:3x{}", (most - 2) / 3)).unwrap();
                let (order, edges) = (board.vertex_count(), edges_of(&board));
                Self::paths(
                    order,
                    &Vec::from_iter(edges.into_iter().filter(|_| random.below(12) > 0)),
                    [order - 2, order - 1],
                )
            }
        }
    }

    fn random_claims(&self, random: &mut Random, one_in: usize) -> [u64; 2] {
        let mut owned = [0; 2];
        self.cells.iter().for_each(|cell| _ = owned.get_mut(random.below(2 * one_in)).map(|owned| *owned |= 1 << cell));
        owned
    }

    /// The tree's side for a player.
    fn role(&self, player: Player) -> usize {
        player.index() ^ usize::from(self.solver.ruleset().name == "domination")
    }

    fn position(&self, owned: [u64; 2]) -> Position {
        let moves =
            |set: u64| (0..64).filter(|cell| set >> cell & 1 == 1).map(|cell| Move::Vertex(VertexId(cell))).collect();
        let [secured, deleted] = Player::BOTH.map(|player| moves(owned[self.role(player)]));
        let terminals = self.terminals.map(|pair| pair.map(|end| VertexId(end as u32)));
        Position {
            start: Start { terminals, secured, deleted, ..Start::default() },
            ..Position::new(self.solver.ruleset(), &self.graph)
        }
    }

    /// What the tree says of a position, as an answer's fields.
    fn truth(&mut self, owned: [u64; 2]) -> Value {
        let (sides, roles) =
            (self.solver.ruleset().sides.map(str::to_lowercase), Player::BOTH.map(|player| self.role(player)));
        let results = roles.map(|role| self.tree.result(owned, role));
        let outcome =
            if results[0].0 == results[1].0 { &sides[usize::from(results[0].0 != roles[0])] } else { "first" };
        let moves = roles.map(|role| Vec::from_iter(self.tree.winning_moves(owned, role).iter().map(usize::to_string)));
        json!({"outcome": outcome, "winning_moves": {&sides[0]: moves[0], &sides[1]: moves[1]},
            "moves_to_win": {&sides[0]: results[0].1, &sides[1]: results[1].1}})
    }

    fn check(&mut self, owned: [u64; 2], budget: &Budget) -> Vec<u8> {
        let (position, truth) = (self.position(owned), self.truth(owned));
        certified(&mut self.solver, position.clone(), Options::default(), budget);
        let options = Options { all_moves: true, moves_to_win: true, ..Options::default() };
        let (answer, proof) = certified(&mut self.solver, position, options, budget);
        let fields: Value = serde_json::from_str(&answer.to_json()).unwrap();
        for (field, expected) in truth.as_object().unwrap() {
            assert_eq!(&fields[field], expected, "{field} of {:?} with {owned:?}", edges_of(&self.graph));
        }
        proof
    }
}

#[test]
fn every_small_graph_agrees_with_the_game_tree() {
    let pairs = |order: usize| Vec::from_iter((0..order).flat_map(|a| (0..a).map(move |b| [a, b])));
    for order in 1..=6 {
        let pairs = pairs(order);
        // Beyond the terminals, one labelling of each graph is enough.
        for bits in 0..1u32 << pairs.len() {
            let edges =
                Vec::from_iter((0..).zip(&pairs).filter(|(place, _)| bits >> place & 1 == 1).map(|(_, &pair)| pair));
            let degrees = Vec::from_iter(
                (0..order).map(|vertex| edges.as_flattened().iter().filter(|&&end| end == vertex).count()),
            );
            if degrees.is_sorted() {
                Case::domination(order, &edges).check([0; 2], &Budget::default());
            }
            if order > 1 && degrees[2..].is_sorted() && bits % 2 == 0 {
                Case::paths(order, &edges, [0, 1]).check([0; 2], &Budget::default());
            }
        }
    }
}

#[test]
fn every_family_of_sets_of_three_cells_agrees_in_every_position() {
    for family in 0..1u32 << 8 {
        let mut case = Case::sets(3, &Vec::from_iter((0..8).filter(|set| family >> set & 1 == 1)));
        for owned in (0..64).map(|bits| [bits / 8, bits % 8]).filter(|[maker, breaker]| maker & breaker == 0) {
            case.check(owned, &Budget::default());
        }
    }
}

#[test]
fn random_positions_agree_with_the_game_tree() {
    let rounds = std::env::var("GRAPHGAMES_ROUNDS").map_or(200, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let random = &mut Random::new(seed);
        let mut case = Case::random(random, if seed % 8 == 0 { 14 } else { 11 });
        // A table that is always full forgets, and a proof must then search again.
        let budget = if seed % 3 == 0 { Budget::default().with_memory(1) } else { Budget::default() };
        for one_in in [usize::from(seed % 8 > 0) * 1000 + 5, 4, 3, 2] {
            let owned = case.random_claims(random, one_in);
            case.check(owned, &budget);
        }
    }
}

#[test]
fn no_winning_move_lies_outside_the_region_for_the_reply() {
    let mut regions = 0;
    for seed in 0..300 {
        let random = &mut Random::new(seed);
        let mut case = Case::random(random, 11);
        let position =
            Position { mover: Player::BOTH[seed as usize % 2], ..case.position(case.random_claims(random, 5)) };
        let (mut scene, overlay) =
            (position.scene(&[], &Layout::new(&case.graph).unwrap()), position.ruleset.overlay("mustplay").unwrap());
        let options = Options { all_moves: true, ..Options::default() };
        let answer = case.solver.answer(Question { position, options }, &Budget::default()).unwrap();
        answer.draw(overlay, &mut scene, &Budget::default());
        let region = Vec::from_iter(
            case.graph.vertices().filter(|&cell| scene.vertex(cell).group().is_some()).map(Move::Vertex),
        );
        if !region.is_empty() || scene.caption.contains("stops all") {
            assert!(answer.winning_moves().iter().all(|made| region.contains(made)), "seed {seed}");
            regions += 1;
        }
    }
    assert!(regions > 50, "{regions}");
}

/// The header of a proof, and its steps.
fn split(proof: &[u8]) -> (Value, &[u8]) {
    let start = proof.iter().skip(17).position(|&byte| byte < 128).unwrap() + 18;
    let length = proof[17..start].iter().rev().fold(0, |length, &digit| length << 7 | usize::from(digit & 127));
    (serde_json::from_slice(&proof[start..][..length]).unwrap(), &proof[start + length..])
}

fn joined(header: &Value, steps: &[u8]) -> Vec<u8> {
    let header = header.to_string();
    let length = [header.len() as u8 | 128, (header.len() >> 7) as u8];
    [b"graphgames-proof\n", &length[..], header.as_bytes(), steps].concat()
}

#[test]
fn no_altered_proof_shows_a_falsehood() {
    let mut rejected = 0;
    for seed in 0..150 {
        let random = &mut Random::new(seed);
        let mut case = Case::random(random, 11);
        let owned = case.random_claims(random, 6);
        let proof = case.check(owned, &Budget::default());
        let (header, steps) = split(&proof);
        assert!(graphgames_check::oracle::verify_and_keep(&joined(&header, steps)).is_ok());
        assert!(graphgames_check::oracle::verify_and_keep(&proof[..proof.len() - 1]).is_err());
        for _ in 0..60 {
            // The claims stay, and the position changes under them.
            let (mut header, mut steps, mut other) = (header.clone(), steps.to_vec(), owned);
            let (cell, side) = (1 << case.cells[random.below(case.cells.len())], random.below(2));
            (other[side], other[1 - side]) = (other[side] ^ cell, other[1 - side] & !cell);
            let ids = |player| {
                Vec::from_iter(
                    (0..64).filter(|cell| other[case.role(player)] >> cell & 1 == 1).map(|cell| cell.to_string()),
                )
            };
            header["claimed"] = json!(Player::BOTH.map(ids));
            match random.below(4) {
                0 => header["moves_to_win"][side] = json!(random.below(5)),
                1 => {
                    (header["moves_to_win"], header["all_moves"], header["winning_moves"]) =
                        (json!([null, null]), json!(false), json!([[], []]))
                }
                _ => {
                    let place = random.below(steps.len());
                    steps[place] ^= 1 << random.below(8);
                }
            }
            let Ok(claim) = graphgames_check::oracle::verify_and_keep(&joined(&header, &steps)) else {
                rejected += 1;
                continue;
            };
            let (claim, truth) = (json!(claim), case.truth(other));
            assert_eq!(claim["outcome"], truth["outcome"], "seed {seed}");
            if claim["all_moves"] == true {
                assert_eq!(
                    [&claim["winning_moves"], &claim["moves_to_win"]],
                    [&truth["winning_moves"], &truth["moves_to_win"]]
                );
            }
        }
    }
    assert!(rejected > 4000, "{rejected}");
}

fn solved(game: &str, board: &str, options: Options) -> Value {
    let ruleset = rulesets::find(game).unwrap();
    let position = Position::new(ruleset, &boards::build(board).unwrap());
    serde_json::from_str(&certified(&mut Solver::new(ruleset), position, options, &Budget::default()).0.to_json())
        .unwrap()
}

/// Forcan and Qi, DMTCS 25:2 (2024).
#[test]
fn dominator_needs_the_published_numbers_of_moves_on_two_rows() {
    for n in 1..=8 {
        let found = solved("domination", &format!("grid:2x{n}"), Options { moves_to_win: true, ..Options::default() });
        assert_eq!(found["moves_to_win"], json!({"staller": n, "dominator": if n <= 4 { n } else { n - 1 }}), "{n}");
    }
}

#[test]
fn the_side_with_the_shorter_way_wins_hex() {
    for (board, outcome) in [
        ("hex:1", "first"),
        ("hex:5", "first"),
        ("hex:4x5", "short"),
        ("hex:5x4", "cut"),
        ("hex:2x40", "short"),
        ("hex:50x3", "cut"),
    ] {
        assert_eq!(solved("vertex-shannon", board, Options::default())["outcome"], outcome, "{board}");
    }
}
