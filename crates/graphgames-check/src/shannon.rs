//! Certificates for the Shannon switching game (Lehman, 1964).
//!
//! Two disjoint edge sets that connect the same vertices, the terminals among them, win for Short going second: when
//! Cut splits one, an edge of the other rejoins it. Two disjoint forests that each leave the terminals apart win for
//! Cut going second: when Short closes a cycle or a path in one, Cut breaks it. Either, after one move, wins going
//! first.

pub(crate) mod opponent;

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::json;

use crate::claim::Claim;
use crate::claim::Subject;
use crate::graph::{Graph, Written};
use crate::rejection::{Rejection, ensure, parse};
use crate::sets::Sets;
use crate::wording::{listed, quoted};

#[derive(Deserialize)]
struct Certificate {
    graph: Written,
    terminals: Vec<String>,
    secured: Vec<usize>,
    deleted: Vec<usize>,
    outcome: String,
    short: Option<Trees>,
    cut: Option<Forests>,
}

#[derive(Deserialize)]
struct Trees {
    r#move: Option<usize>,
    trees: [Vec<usize>; 2],
}

#[derive(Deserialize)]
struct Forests {
    r#move: Option<usize>,
    forests: [Vec<usize>; 2],
}

/// What an edge is used as. No edge has two uses.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Free,
    Secured,
    Deleted,
    Listed,
}

#[derive(Clone)]
struct Board<'a> {
    graph: &'a Graph,
    /// Cut's forests part the first two.
    terminals: &'a [usize],
    uses: Vec<Use>,
}

impl Board<'_> {
    fn mark(&mut self, numbers: &[usize], new: Use, place: &str) -> Result<(), Rejection> {
        for &number in numbers {
            ensure!((1..=self.uses.len()).contains(&number), "{place}: the graph has no edge {number}");
            let old = match std::mem::replace(&mut self.uses[number - 1], new) {
                Use::Free => continue,
                Use::Secured => "secured",
                Use::Deleted => "deleted",
                Use::Listed => "listed",
            };
            return Err(Rejection(format!("{place}: e{number} is already {old}")));
        }
        Ok(())
    }

    fn ends(&self, number: usize) -> [usize; 2] {
        self.graph.edges[number - 1]
    }

    fn contract(&self, wanted: &[Use]) -> Sets {
        let edges = self.graph.edges.iter().zip(&self.uses).filter(|(_, used)| wanted.contains(used));
        Sets::of(self.graph.order(), edges.map(|(&ends, _)| ends))
    }

    fn check_trees(mut self, Trees { r#move, trees }: &Trees) -> Result<(), Rejection> {
        self.mark(r#move.as_slice(), Use::Secured, "Short's move")?;
        self.mark(&trees.concat(), Use::Listed, "Short's trees")?;
        for (which, own, other) in [("first", &trees[0], &trees[1]), ("second", &trees[1], &trees[0])] {
            let mut sets = self.contract(&[Use::Secured]);
            own.iter().for_each(|&number| sets.join(self.ends(number)));
            ensure!(
                self.terminals.iter().all(|&end| sets.joined([self.terminals[0], end])),
                "Short's {which} tree does not join the terminals"
            );
            for &number in other {
                ensure!(sets.joined(self.ends(number)), "Short's {which} tree does not connect the ends of e{number}");
            }
        }
        Ok(())
    }

    fn check_forests(mut self, Forests { r#move, forests }: &Forests) -> Result<(), Rejection> {
        self.mark(r#move.as_slice(), Use::Deleted, "Cut's move")?;
        self.mark(&forests.concat(), Use::Listed, "Cut's forests")?;
        for (which, forest) in ["first", "second"].iter().zip(forests) {
            let mut sets = self.contract(&[Use::Secured, Use::Free]);
            ensure!(
                !sets.joined([self.terminals[0], self.terminals[1]]),
                "edges outside Cut's forests join the terminals"
            );
            for &number in forest {
                ensure!(!sets.joined(self.ends(number)), "e{number} closes a cycle in Cut's {which} forest");
                sets.join(self.ends(number));
            }
            ensure!(!sets.joined([self.terminals[0], self.terminals[1]]), "Cut's {which} forest joins the terminals");
        }
        Ok(())
    }
}

pub(crate) fn verify(certificate: &[u8]) -> Result<Claim, Rejection> {
    let Certificate { graph, terminals, secured, deleted, outcome, short, cut } = parse(certificate)?;
    let graph = Graph::new(graph)?;
    let terminals = terminals.iter().map(|id| graph.vertex(id)).collect::<Result<Vec<_>, _>>()?;
    ensure!(terminals.len() >= 2, "there are fewer than two terminals");
    ensure!(HashSet::<&usize>::from_iter(&terminals).len() == terminals.len(), "two terminals are the same vertex");
    let mut board = Board { graph: &graph, terminals: &terminals, uses: vec![Use::Free; graph.edges.len()] };
    board.mark(&secured, Use::Secured, "the secured edges")?;
    board.mark(&deleted, Use::Deleted, "the deleted edges")?;

    // For each side: whether it has a proof, and whether that starts with a move.
    let shape = (short.as_ref().map(|proof| proof.r#move.is_some()), cut.as_ref().map(|proof| proof.r#move.is_some()));
    let (verdict, needed, wording) = match outcome.as_str() {
        "short" => ("Short wins whoever starts", (Some(false), None), "Short's trees alone, with no move"),
        "cut" => ("Cut wins whoever starts", (None, Some(false)), "Cut's forests alone, with no move"),
        "first" => ("Whoever starts wins", (Some(true), Some(true)), "a move and a proof for each side"),
        _ => return Err(Rejection(format!("the outcome {} is not short, cut or first", quoted(&outcome)))),
    };
    ensure!(shape == needed, "the outcome {outcome:?} needs {wording}");
    short.map_or(Ok(()), |proof| board.clone().check_trees(&proof))?;
    cut.map_or(Ok(()), |proof| board.check_forests(&proof))?;

    let (order, size, names) =
        (graph.order(), graph.edges.len(), Vec::from_iter(terminals.iter().map(|&end| graph.name(end))));
    let (last, others) = (names[names.len() - 1], &names[..names.len() - 1]);
    let [held, gone] = [&secured, &deleted].map(|edges| listed(edges.iter().map(|edge| format!("e{edge}"))));
    let sentence = format!(
        "{verdict} in the Shannon game between {} and {} (vertices: {order}, edges: {size}; secured: {held}; deleted: {gone}).",
        listed(others.iter().copied().map(quoted)),
        quoted(last),
    );
    let fields = json!({"game": "shannon", "outcome": outcome, "vertices": order, "edges": size,
        "terminals": names, "secured": secured, "deleted": deleted});
    Ok(Claim { subject: Subject::Graph(graph), fields, sentence })
}
