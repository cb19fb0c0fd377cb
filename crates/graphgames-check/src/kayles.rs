//! Certificates for Arc Kayles and Node Kayles: lists of facts about sets of surviving vertices.
//!
//! A fact says that a set has a value, or that it does not. Each is checked against the facts about its options, by
//! the definition of the value as the least number that no option has. Options are strictly smaller sets, so the
//! reasoning cannot go round in a circle, and the facts may come in any order.
//!
//! In normal play a position's value is the XOR of its components' values (Sprague and Grundy). In misère play
//! positions stay whole, and one with no move has the value 1.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::json;

use crate::claim::Claim;
use crate::claim::Subject;
use crate::graph::{Graph, Written};
use crate::rejection::{Rejection, ensure, parse};
use crate::wording::{listed, quoted};

/// Bit `k` is the surviving vertex that comes `k`-th in the graph's list.
type Set = u128;

#[derive(Deserialize)]
struct Certificate<'a> {
    graph: Written,
    misere: bool,
    removed: Vec<String>,
    outcome: String,
    grundy: Option<u8>,
    #[serde(borrow)]
    values: Vec<(&'a str, u8)>,
    #[serde(borrow)]
    excluded: Vec<(&'a str, u8)>,
}

#[derive(Default)]
struct Fact {
    value: Option<u8>,
    /// A bit for each value that the set does not have.
    excluded: u128,
}

struct Proof {
    neighbours: Vec<Set>,
    is_arc: bool,
    misere: bool,
    facts: HashMap<Set, Fact>,
}

fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

impl Proof {
    /// What each move leaves.
    fn options(&self, set: Set) -> Vec<Set> {
        let mut options = Vec::new();
        for a in members(set) {
            if self.is_arc {
                options.extend(members(self.neighbours[a] & set).filter(|&b| b < a).map(|b| set & !(1 << a | 1 << b)));
            } else {
                options.push(set & !(1 << a | self.neighbours[a]));
            }
        }
        options
    }

    /// What the facts say of a position: its value is `shift` XOR that of one set, or of none. `None` if they leave
    /// more than one component open.
    fn evaluate(&self, mut set: Set) -> Option<(u8, Option<Set>)> {
        let around = |set| members(set).fold(0, |all, vertex| all | self.neighbours[vertex]);
        if self.is_arc {
            // A vertex with no neighbour is in no move.
            set &= around(set);
        }
        let (mut shift, mut open) = (u8::from(self.misere && set == 0), None);
        while set != 0 {
            let mut part = if self.misere { set } else { 1 << set.trailing_zeros() };
            let mut frontier = part;
            while frontier != 0 {
                frontier = around(frontier) & set & !part;
                part |= frontier;
            }
            set &= !part;
            match self.facts.get(&part).and_then(|fact| fact.value) {
                Some(value) => shift ^= value,
                None if open.is_none() => open = Some(part),
                None => return None,
            }
        }
        Some((shift, open))
    }

    fn has(&self, set: Set, value: u8) -> bool {
        self.evaluate(set) == Some((value, None))
    }

    fn lacks(&self, set: Set, value: u8) -> bool {
        self.evaluate(set).is_some_and(|(shift, open)| match open {
            None => shift != value,
            Some(part) => {
                self.facts.get(&part).is_some_and(|fact| members(fact.excluded).any(|v| v as u8 == value ^ shift))
            }
        })
    }

    fn check_value(&self, set: Set, value: u8) -> Result<(), Rejection> {
        let options = self.options(set);
        ensure!(!options.is_empty(), "the set {set:x} holds no move, so it may not be listed");
        for &option in &options {
            ensure!(self.lacks(option, value), "the set {set:x} may have an option of value {value}: {option:x}");
        }
        (0..value).try_for_each(|lower| self.check_option(set, &options, lower))
    }

    fn check_option(&self, set: Set, options: &[Set], value: u8) -> Result<(), Rejection> {
        let is_shown = options.iter().any(|&option| self.has(option, value));
        ensure!(is_shown, "no option of the set {set:x} is shown to have the value {value}");
        Ok(())
    }
}

/// Reads a list of facts about subsets of `all`.
fn read(facts: &[(&str, u8)], all: Set) -> Result<Vec<(Set, u8)>, Rejection> {
    let read = |&(text, value): &(&str, u8)| {
        let set = Set::from_str_radix(text, 16).ok().filter(|set| set & !all == 0);
        ensure!(value < 128, "no position has the value {value}");
        Ok((set.ok_or_else(|| Rejection(format!("{} is not a set of surviving vertices", quoted(text))))?, value))
    };
    facts.iter().map(read).collect()
}

pub(crate) fn verify(certificate: &[u8], game: &str) -> Result<Claim, Rejection> {
    let Certificate { graph, misere, removed, outcome, grundy, values, excluded } = parse(certificate)?;
    let graph = Graph::new(graph)?;
    let mut bits = vec![Some(0); graph.order()];
    let mut gone = Vec::new();
    for id in &removed {
        let vertex = graph.vertex(id)?;
        ensure!(bits[vertex].take().is_some(), "the vertex {} is removed twice", quoted(id));
        gone.push(graph.name(vertex));
    }
    bits.iter_mut().flatten().zip(0..).for_each(|(bit, number)| *bit = number);
    let order = graph.order() - removed.len();
    ensure!(order <= Set::BITS as usize, "{order} vertices survive, and the limit is {}", Set::BITS);
    let all = (0..order).fold(0, |set: Set, vertex| set | 1 << vertex);
    let mut neighbours = vec![0; order];
    for (a, b) in graph.edges.iter().filter(|[a, b]| a != b).filter_map(|&[a, b]| bits[a].zip(bits[b])) {
        neighbours[a] |= 1 << b;
        neighbours[b] |= 1 << a;
    }

    let (values, excluded) = (read(&values, all)?, read(&excluded, all)?);
    let mut proof = Proof { neighbours, is_arc: game == "arc-kayles", misere, facts: HashMap::new() };
    values.iter().for_each(|&(set, value)| proof.facts.entry(set).or_default().value = Some(value));
    excluded.iter().for_each(|&(set, value)| proof.facts.entry(set).or_default().excluded |= 1 << value);
    values.iter().try_for_each(|&(set, value)| proof.check_value(set, value))?;
    excluded.iter().try_for_each(|&(set, value)| proof.check_option(set, &proof.options(set), value))?;

    let holds = match outcome.as_str() {
        "first" => proof.lacks(all, 0),
        "second" => proof.has(all, 0),
        _ => return Err(Rejection(format!("the outcome {} is not first or second", quoted(&outcome)))),
    };
    ensure!(holds, "the facts do not show that the {outcome} player wins");
    let mut value_clause = String::new();
    if let Some(grundy) = grundy {
        ensure!(proof.has(all, grundy), "the facts do not show that the value is {grundy}");
        value_clause = format!(", and the Grundy value is {grundy}");
    }

    let (order, size) = (graph.order(), graph.edges.len());
    let name = format!("{}{} Kayles", if misere { "misère " } else { "" }, if proof.is_arc { "Arc" } else { "Node" });
    let sentence = format!(
        "The {outcome} player wins {name}{value_clause} (vertices: {order}, edges: {size}; removed: {}).",
        listed(gone.iter().map(|name| quoted(name)))
    );
    let fields = json!({"game": game, "outcome": outcome, "vertices": order, "edges": size, "grundy": grundy,
        "misere": misere, "removed": gone});
    Ok(Claim { subject: Subject::Graph(graph), fields, sentence })
}
