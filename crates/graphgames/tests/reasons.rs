//! Every kind of argument, and play from every kind of certificate, against the game tree.

use std::collections::{BTreeSet, HashMap};

use graphgames::budget::Budget;
use graphgames::rulesets::{self, Certificate, Feature, Options, Player, Position, Question, Ruleset, Solver, Why};
use graphgames::{Graph, Move, boards};
use graphgames_core::random::Random;
use graphgames_testing::numbered;
use serde_json::{Value, json};

fn legal(position: &Position) -> Vec<Move> {
    let game = position.clone().begin().unwrap();
    if game.winner(position.mover).is_some() { Vec::new() } else { game.legal_moves() }
}

fn after(position: &Position, made: &Move) -> Position {
    position.after(made).unwrap()
}

fn names(position: &Position, made: &Move) -> BTreeSet<String> {
    made.vertices(&position.graph).iter().map(|&vertex| position.graph.name(vertex).into()).collect()
}

fn named(position: &Position, wanted: &BTreeSet<String>) -> Option<Move> {
    legal(position).into_iter().find(|made| names(position, made) == *wanted)
}

fn one(name: &Value) -> BTreeSet<String> {
    [name.as_str().unwrap().into()].into()
}

/// The literal game tree of one game on one graph.
#[derive(Default)]
struct Tree(HashMap<String, u32>);

impl Tree {
    /// The Grundy value, or in a partisan game 1 if the mover wins and else 0.
    fn value(&mut self, position: &Position) -> u32 {
        let sorted = |moves: &[Move]| BTreeSet::from_iter(moves.iter().map(|made| format!("{made:?}")));
        let Position { start, mover, .. } = position;
        let key = format!(
            "{:?}",
            (sorted(&start.secured), sorted(&start.deleted), BTreeSet::from_iter(&start.removed), mover)
        );
        if let Some(&value) = self.0.get(&key) {
            return value;
        }
        let value = match position.clone().begin().unwrap().winner(*mover) {
            Some(winner) => (winner == *mover).into(),
            None if position.ruleset.has(Feature::Starter) => {
                legal(position).iter().any(|made| self.value(&after(position, made)) == 0).into()
            }
            None => {
                let seen = Vec::from_iter(legal(position).iter().map(|made| self.value(&after(position, made))));
                (0..).find(|value| !seen.contains(value)).unwrap()
            }
        };
        self.0.insert(key, value);
        value
    }

    fn winner(&mut self, position: &Position) -> Player {
        if self.value(position) > 0 { position.mover } else { position.mover.other() }
    }

    fn judge(&mut self, position: &Position, why: &Why, seen: &mut BTreeSet<&'static str>) {
        let (fields, is_partisan) = (why.to_json(), position.ruleset.has(Feature::Starter));
        let (value, winner, context) = (self.value(position), self.winner(position), format!("{position:?}\n{fields}"));
        seen.insert(why.kind);
        let list = |name: &str| fields[name].as_array().cloned().unwrap_or_default();
        let partner = |name: String| {
            let pair = list("pairs").into_iter().find(|pair| pair[0] == name || pair[1] == name)?;
            Some(pair[usize::from(pair[0] == name)].as_str()?.to_owned())
        };
        let opened = match &fields["move"] {
            name @ Value::String(_) if is_partisan => after(position, &named(position, &one(name)).unwrap()),
            _ => Position { mover: winner.other(), ..position.clone() },
        };
        assert!(
            fields["winner"].is_null() || fields["winner"] == position.ruleset.side(winner).to_lowercase(),
            "{context}"
        );
        let values = Vec::from_iter(why.steps.iter().map(|step| self.value(&step.position)));
        let stated = ["parts", "options", "steps"].map(list).concat();
        match why.kind {
            "end" => assert!(legal(position).is_empty(), "{context}"),
            "pairing" | "move-then-pairing" if is_partisan => assert!(claims_by_pairs(&opened, &partner), "{context}"),
            "pairing" => assert!(value == 0 && copies(position, &partner), "{context}"),
            "move-then-pairing" => {
                let is_it = |made: &Move| why.lines[0].contains(&format!("plays {}. ", made.name(&position.graph)));
                assert!(
                    copies(&after(position, &legal(position).into_iter().find(is_it).unwrap()), &partner),
                    "{context}"
                );
            }
            "sum" => assert_eq!(values.iter().fold(0, |total, part| total ^ part), value, "{context}"),
            "mex" => {
                let mut all = Vec::from_iter(legal(position).iter().map(|made| self.value(&after(position, made))));
                all.sort_unstable();
                let classes = stated
                    .iter()
                    .zip(&values)
                    .flat_map(|(class, &value)| vec![value; class["moves"].as_array().unwrap().len()]);
                assert!(classes.eq(all) && why.lines[0].contains(&format!("missing: {value}.")), "{context}");
            }
            "move" => assert_eq!(opened.clone().begin().unwrap().winner(opened.mover), Some(winner), "{context}"),
            "double-threat" => {
                for threat in list("threats") {
                    let own = Position { mover: winner, ..opened.clone() };
                    assert!(legal(&after(&own, &named(&own, &one(&threat)).unwrap())).is_empty(), "{context}");
                }
            }
            "carrier" => {
                let mut left = opened.clone();
                for made in legal(&opened)
                    .iter()
                    .filter(|made| !list("carrier").iter().any(|name| one(name) == names(&opened, made)))
                {
                    left = Position { mover: winner.other(), ..after(&left, made) };
                }
                assert_eq!(self.winner(&left), winner, "{context}");
            }
            kind => assert!(["trees", "forests", "search"].contains(&kind), "{context}"),
        }
        for ((step, stated), value) in why.steps.iter().zip(&stated).zip(values) {
            assert!(
                if is_partisan { self.winner(&step.position) == winner } else { stated["grundy"] == value },
                "{context}"
            );
            step.why.iter().for_each(|why| self.judge(&step.position, why, seen));
        }
    }
}

/// Whether every move has its image as a reply, to the end.
fn copies(position: &Position, partner: &impl Fn(String) -> Option<String>) -> bool {
    legal(position).iter().all(|made| {
        let left = after(position, made);
        let image = names(position, made).into_iter().map(partner).collect::<Option<_>>();
        image.and_then(|image| named(&left, &image)).is_some_and(|reply| copies(&after(&left, &reply), partner))
    })
}

/// Whether the mover loses with every vertex but one of each pair, however those are chosen.
fn claims_by_pairs(position: &Position, partner: &impl Fn(String) -> Option<String>) -> bool {
    let Some(made) = legal(position).into_iter().next() else {
        return position.clone().begin().unwrap().winner(position.mover) == Some(position.mover.other());
    };
    let other =
        partner(names(position, &made).pop_first().unwrap()).map(|name| named(position, &[name].into()).unwrap());
    let choices = other
        .map_or(vec![(made.clone(), None)], |other| vec![(made.clone(), Some(other.clone())), (other, Some(made))]);
    choices.into_iter().all(|(taken, reply)| {
        let left = after(position, &taken);
        let left = reply.filter(|_| !legal(&left).is_empty()).map_or(left.clone(), |reply| after(&left, &reply));
        claims_by_pairs(&Position { mover: position.mover, ..left }, partner)
    })
}

/// Named boards and random graphs, from each side's turn, some with moves made.
fn positions(ruleset: &'static Ruleset, named: &[&str], order: usize, size: usize) -> Vec<Position> {
    let mut random = Random::new(7);
    let mut graphs: Vec<Graph> = named.iter().map(|name| boards::build(name).unwrap()).collect();
    for turn in 0..60 {
        let order = order - turn % 3;
        graphs.push(numbered(
            order,
            &Vec::from_iter((0..size - turn % 5).map(|_| [random.below(order), random.below(order)])),
        ));
    }
    let start = |(turn, graph): (usize, &Graph)| {
        let mut position = Position::new(ruleset, graph);
        if position.lacks_terminals() {
            position
                .start
                .set_terminals(&Vec::from_iter(
                    graph.vertices().take(2 + usize::from(turn % 4 == 3 && ruleset.name == "shannon")),
                ))
                .unwrap();
        }
        position.check().unwrap();
        position.mover = if ruleset.has(Feature::Starter) { Player::BOTH[turn % 2] } else { Player::One };
        legal(&position).first().filter(|_| turn % 3 == 2).map_or(position.clone(), |made| after(&position, made))
    };
    graphs.iter().enumerate().map(start).collect()
}

fn games() -> Vec<Vec<Position>> {
    let find = |name| rulesets::find(name).unwrap();
    let boards = ["grid:2x4", "grid:2x3", "path:7", "cycle:8", "spider:1,2,3", "grid:3x3", "complete:5"];
    let impartial = ["arc-kayles", "node-kayles", "octal:0.137", "odd-deletion"].map(find);
    let impartial = impartial.into_iter().chain([impartial[0], impartial[1]].map(|game| game.misere().unwrap()));
    let mut games = Vec::from_iter(impartial.map(|game| positions(game, &boards, 8, 9)));
    games.push(positions(find("shannon"), &["k4", "bridgit:2"], 5, 7));
    games.push(positions(find("vertex-shannon"), &["hex:3", "hex:3", "hex:2"], 9, 14));
    games.push(positions(find("domination"), &["path:7", "cycle:7", "grid:3x3", "grid:2x4"], 8, 11));
    games
}

#[test]
fn every_argument_is_true() {
    let mut seen = BTreeSet::new();
    for position in games().concat() {
        let question =
            Question { position: position.clone(), options: Options { why: 2, turn_only: true, ..Options::default() } };
        let answer = Solver::new(position.ruleset).answer(question, &Budget::default()).unwrap();
        Tree::default().judge(&position, answer.why().unwrap(), &mut seen);
    }
    let kinds =
        ["carrier", "double-threat", "end", "forests", "mex", "move", "move-then-pairing", "pairing", "sum", "trees"];
    assert_eq!(Vec::from_iter(seen), kinds);
}

#[test]
fn a_period_leads_to_a_shorter_arm_with_the_same_value() {
    for (game, board, period) in [("arc-kayles", "spider:1,2,400", 34), ("node-kayles", "path:300", 34)] {
        let position = Position::new(rulesets::find(game).unwrap(), &boards::build(board).unwrap());
        let ask = |position: &Position, options| {
            Solver::new(position.ruleset)
                .answer(Question { position: position.clone(), options }, &Budget::default())
                .unwrap()
        };
        let answer = ask(&position, Options { why: 1, is_step: true, ..Options::default() });
        let why = answer.why().unwrap();
        assert_eq!(json!([why.kind, why.to_json()["period"]]), json!(["period", period]));
        let shorter = &why.steps[0].position;
        assert!(shorter.start.removed.len().is_multiple_of(period) && !shorter.start.removed.is_empty());
        assert_eq!(ask(shorter, Options { no_tables: true, ..Options::default() }).grundy(), answer.grundy());
    }
}

/// A move as the checker writes it.
fn places(position: &Position, made: &Move) -> Vec<usize> {
    match made {
        Move::Edge(edge) if position.ruleset.has(Feature::Claims) => vec![edge.index()],
        _ => Vec::from_iter(BTreeSet::from_iter(made.vertices(&position.graph).iter().map(|vertex| vertex.index()))),
    }
}

#[test]
fn a_certificate_wins_every_game() {
    let (mut random, budget) = (Random::new(1), Budget::default());
    for start in games().concat() {
        let mut solver = Solver::new(start.ruleset);
        let question =
            Question { position: start.clone(), options: Options { certificate: true, ..Options::default() } };
        let answer = solver.answer(question, &budget).unwrap();
        let bytes = Certificate { solver: &mut solver, answer: &answer, budget: &budget }.to_bytes(1 << 24).unwrap();
        let ask = |moves: &[Vec<usize>]| {
            graphgames_check::challenge(&bytes, moves, 1 << 28, &|| true)
                .unwrap_or_else(|error| panic!("{error}: {moves:?} in {start:?}"))
        };
        let [starter, winner] =
            ["starter", "winner"].map(|side| Player::BOTH[ask(&[])[side].as_u64().unwrap() as usize]);
        for _ in 0..6 {
            let (mut game, mut mover, mut moves) = (start.clone().begin().unwrap(), starter, Vec::new());
            while game.winner(mover).is_none() {
                let (legal, reply) = (game.legal_moves(), &ask(&moves)["reply"]);
                let own = legal.iter().find(|made| reply[0] == json!(places(&start, made)));
                let made = if mover == winner {
                    own.unwrap_or_else(|| panic!("{reply} after {moves:?} in {start:?}"))
                } else {
                    &legal[random.below(legal.len())]
                };
                game.play(mover, made).unwrap();
                moves.push(places(&start, made));
                mover = mover.other();
            }
            assert_eq!(game.winner(mover), Some(winner), "{moves:?} in {start:?}");
        }
    }
}
