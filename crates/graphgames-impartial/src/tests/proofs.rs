//! `.ggproof` files against the checker, and whatever the checker accepts against the game tree.

use graphgames_check::oracle::verify_and_keep;
use serde_json::{Value, json};

use super::*;
use crate::proof::{Statement, table_share};

pub(super) fn proof(
    engine: &mut Engine,
    rules: &Rules,
    position: &Position,
    options: &Options,
    memory: usize,
) -> Vec<u8> {
    let (budget, rule, mut bytes) = (Budget::default().with_memory(memory), &rules.rule, Vec::new());
    let solution = &engine.solve(rule, position, options, &table_share(&budget)).unwrap();
    Statement { game: &rules.name, rule, position, options, solution }.prove(engine, &mut bytes, &budget).unwrap();
    bytes
}

pub(super) fn claim(proof: &[u8]) -> Value {
    json!(verify_and_keep(proof).unwrap())
}

impl Case {
    /// Asserts that a claim about this position is true.
    #[track_caller]
    fn judge_claim(&self, claim: &Value) {
        let graph = self.position.graph();
        let names = |made: &Deletion| json!(Vec::from_iter(made.named(graph).into_iter().map(|v| graph.name(v))));
        let values: Vec<_> =
            self.move_values.iter().map(|(made, value)| json!({"move": names(made), "grundy": value})).collect();
        let [winning, valued] = ["winning_moves", "move_values"].map(|field| claim[field].as_array().unwrap());
        let is_true = claim["outcome"] == if self.grundy == 0 { "second" } else { "first" }
            && (claim["grundy"].is_null() || claim["grundy"] == self.grundy)
            && valued.iter().all(|item| values.contains(item))
            && winning.iter().all(|made| values.contains(&json!({"move": made, "grundy": 0})))
            && (claim["all_moves"] == false
                || winning.len() == values.iter().filter(|item| item["grundy"] == 0).count());
        assert!(is_true, "{claim}\n{} {values:?}\n{:?}", self.grundy, self.position);
    }

    /// Proves the answer that `mode` asks for, and checks that the claim says all of it.
    #[track_caller]
    pub(super) fn check_proof(&self, engine: &mut Engine, rules: &Rules, mode: u64, memory: usize) {
        let options = Options { threads: 1 + (mode >> 3 & 1) as usize, ..self.options(mode & 7) };
        let claim = claim(&proof(engine, rules, &self.position, &options, memory));
        self.judge_claim(&claim);
        let has_win = self.move_values.iter().any(|&(_, value)| value == 0);
        assert!(options.outcome_only || claim["grundy"] == self.grundy);
        assert!(claim["winning_moves"].as_array().unwrap().is_empty() != has_win);
        assert!(!options.all_moves || claim["all_moves"] == true);
        assert!(!options.move_values || claim["move_values"].as_array().unwrap().len() == self.move_values.len());
    }
}

#[test]
fn all_graphs_up_to_six_vertices() {
    let (graphs, mut engine, mut turn) = (all_graphs(6), Engine::default(), 0);
    let more =
        ["octal:0.33", "octal:0.137", "octal:0.0001", "octal:0.77", "octal:0.0"].into_iter().flat_map(Rules::both);
    for rules in every_rules(1).chain(more) {
        for (order, edges) in &graphs {
            turn += 1;
            let case = Case::new(&rules, *order, &relabelled(*order, edges, turn), (1 << order) - 1);
            case.check_proof(&mut engine, &rules, mix(turn) & 7, 1 << 22);
        }
    }
}

proptest! {
    #![proptest_config(cases(120))]

    #[test]
    fn random_positions((order, edges) in multigraph(1..19, 26), gone: [u64; 3], mode: u64, tiny: bool) {
        for rules in every_rules(mode >> 8).filter(|rules| order < 13 || rules.name.ends_with("kayles")) {
            let case = Case::new(&rules, order, &edges, ((1 << order) - 1) & !(gone[0] & gone[1] & gone[2]));
            case.check_proof(&mut Engine::default(), &rules, mode, if tiny { 0 } else { 1 << 22 });
        }
    }
}

/// Twins, pairings, long paths, many heaps of 2, wide graphs and many components.
#[test]
fn every_shortcut_is_proved() {
    let many = numbered(
        5000,
        &Vec::from_iter((0..1000).flat_map(|k| (0..1 + k % 4).map(move |v| [5 * k + v, 5 * k + v + 1]))),
    );
    for (game, misere, position) in [
        ("arc-kayles", false, board("grid:8x8")),
        ("arc-kayles", false, board("complete:41")),
        ("arc-kayles", true, board("bipartite:9x12")),
        ("arc-kayles", false, board("path:150")),
        ("arc-kayles", true, board("path:40")),
        ("arc-kayles", false, board("spider:9,12,15")),
        ("arc-kayles", true, board("grid:4x7")),
        ("arc-kayles", false, board("star:300")),
        ("arc-kayles", false, Position::new(&many)),
        ("octal:0.07", false, board("grid:4x5")),
        ("node-kayles", false, board("hypercube:8")),
        ("node-kayles", true, board("queens:6")),
        ("node-kayles", true, board("cycle:36")),
        ("odd-deletion", false, board("grid:10x10")),
        ("odd-deletion", true, board("complete:21")),
        ("octal:0.77", false, board("torus:4x6")),
        ("octal:0.137", true, board("complete:14")),
        ("octal:0.007", false, board("path:90")),
    ] {
        let (rules, position, options) = (Rules::new(game, misere), position.in_misere(misere), Options::default());
        let claim = claim(&proof(&mut Engine::default(), &rules, &position, &options, 1 << 28));
        assert_eq!(claim["grundy"], json!(value(&rules.rule, &position, misere)), "{game} {claim}");
    }
}

#[test]
fn too_little_memory_only_lengthens_a_proof() {
    let (rules, position) = (Rules::kayles(0), board("grid:5x6"));
    let [ample, tight] =
        [1 << 28, 1 << 19].map(|memory| proof(&mut Engine::default(), &rules, &position, &Options::default(), memory));
    assert!(ample.len() < tight.len() && claim(&ample)["grundy"] == claim(&tight)["grundy"]);
}

/// Where the header starts and ends, and what it says.
fn header(proof: &[u8]) -> (usize, Value) {
    let start = 17 + 1 + proof[17..].iter().position(|&byte| byte < 128).unwrap();
    let mut values = serde_json::Deserializer::from_slice(&proof[start..]).into_iter();
    let header = values.next().unwrap().unwrap();
    (start + values.byte_offset(), header)
}

/// A change to the steps, and often one to the header that makes its claim false or about another game.
#[test]
fn a_mutated_proof_holds_only_if_true() {
    let (mut random, mut accepted) = (Random::new(1), 0);
    for seed in 0..30 {
        let order = 5 + random.below(5);
        let edges: Edges = (0..order + random.below(4)).map(|_| [random.below(order), random.below(order)]).collect();
        let every: Vec<_> = every_rules(seed).collect();
        for rules in &every {
            let case = Case::new(rules, order, &edges, (1 << order) - 1);
            let original = proof(&mut Engine::default(), rules, &case.position, &case.options(seed & 7), 1 << 22);
            let (body, header) = header(&original);
            for _ in 0..100 {
                let (mut steps, mut header, mut rules, mut edges) =
                    (original[body..].to_vec(), header.clone(), rules, edges.clone());
                match random.below(6) {
                    0 => header["grundy"] = json!(random.below(4)),
                    1 => rules = &every[random.below(every.len())],
                    2 => edges[0] = [random.below(order), random.below(order)],
                    3 => header["all_moves"] = json!(true),
                    4 => header.pointer_mut("/moves/0/1").into_iter().for_each(|value| *value = json!(random.below(3))),
                    _ => {}
                }
                for _ in 0..random.below(3) {
                    let place = random.below(steps.len());
                    steps[place] ^= 1 << random.below(8);
                }
                (header["game"], header["misere"]) = (json!(rules.name), json!(rules.misere));
                header["graph"]["edges"] = edges.iter().map(|edge| json!(edge.map(|end| end.to_string()))).collect();
                let header = header.to_string();
                let length = [header.len() as u8 | 128, (header.len() >> 7) as u8];
                if let Ok(claim) = verify_and_keep(&[&original[..17], &length, header.as_bytes(), &steps].concat()) {
                    Case::new(rules, order, &edges, (1 << order) - 1).judge_claim(&json!(claim));
                    accepted += 1;
                }
            }
        }
    }
    assert!((1000..12_000).contains(&accepted), "{accepted} of 24,000");
}
