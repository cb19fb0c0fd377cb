//! Lehman's strategy, from a certificate's two trees or forests.

use serde_json::json;

use super::{Certificate, Use};
use crate::Failure;
use crate::graph::Graph;
use crate::opponent::{Duel, Move, Strategy, astray, written};
use crate::rejection::parse;
use crate::sets::Sets;

struct Lehman {
    graph: Graph,
    terminals: [usize; 2],
    is_short: bool,
    uses: Vec<Use>,
    /// The edges that are left of the two trees or forests, by their places.
    lists: [Vec<usize>; 2],
    /// The move that is due, and its reason.
    due: Option<(usize, &'static str)>,
}

impl Lehman {
    fn joined_by(&self, is_in: impl Fn(usize) -> bool) -> Sets {
        Sets::of(
            self.graph.order(),
            self.graph.edges.iter().enumerate().filter(|(edge, _)| is_in(*edge)).map(|(_, &ends)| ends),
        )
    }

    fn claim(&mut self, edge: usize, is_secured: bool) {
        self.uses[edge] = if is_secured { Use::Secured } else { Use::Deleted };
        self.lists.iter_mut().for_each(|list| list.retain(|&other| other != edge));
    }

    /// The edge of the other list that mends the loss of one from this list.
    fn mend(&self, list: usize) -> Option<(usize, &'static str)> {
        let mut other = self.lists[1 - list].iter().copied();
        if self.is_short {
            let mut sets = self.joined_by(|edge| self.uses[edge] == Use::Secured);
            self.lists[list].iter().for_each(|&edge| sets.join(self.graph.edges[edge]));
            let edge = other.find(|&edge| !sets.joined(self.graph.edges[edge]))?;
            return Some((edge, "that move split one of the proof's trees, and this edge of the other rejoins it"));
        }
        let mut sets = self.joined_by(|edge| matches!(self.uses[edge], Use::Secured | Use::Free));
        sets.join(self.terminals);
        let edge = other.find(|&edge| (sets.joined(self.graph.edges[edge]), sets.join(self.graph.edges[edge])).0)?;
        Some((edge, "that move completed a cycle or a path in one of the proof's forests, and this edge breaks it"))
    }
}

impl Strategy for Lehman {
    fn suffer(&mut self, made: &[usize]) -> Result<(), Failure> {
        let edge = made.first().copied().filter(|&edge| edge < self.uses.len()).ok_or_else(astray)?;
        let list = self.lists.iter().position(|list| list.contains(&edge));
        self.claim(edge, !self.is_short);
        self.due = list.and_then(|list| self.mend(list));
        Ok(())
    }

    fn reply(&mut self) -> Result<Option<(Move, String)>, Failure> {
        let spare = self
            .lists
            .concat()
            .into_iter()
            .chain((0..self.uses.len()).filter(|&edge| self.uses[edge] == Use::Free))
            .next();
        let found =
            self.due.take().or(spare.map(|edge| (edge, "that move did the proof no harm, so any edge will do")));
        found.inspect(|&(edge, _)| self.claim(edge, self.is_short));
        Ok(found.map(|(edge, reason)| (vec![edge], reason.into())))
    }
}

/// The certificate has been checked. Where whoever starts wins, the proof starts, as Short.
pub(crate) fn duel(certificate: &[u8]) -> Result<Duel<'static>, Failure> {
    let Certificate { graph, terminals, secured, deleted, short, cut, .. } =
        parse(certificate.strip_prefix("\u{feff}".as_bytes()).unwrap_or(certificate))?;
    let (graph, is_short) = (Graph::new(graph)?, short.is_some());
    let terminals = terminals.iter().map(|id| graph.vertex(id)).collect::<Result<Vec<_>, _>>()?;
    let proof = short.map(|proof| (proof.r#move, proof.trees)).or(cut.map(|proof| (proof.r#move, proof.forests)));
    let (opening, lists) = proof.ok_or_else(astray)?;
    let places = |numbers: &Vec<usize>| Vec::from_iter(numbers.iter().map(|number| number - 1));
    let (claimed, lists, mut uses) =
        ([&secured, &deleted].map(places), lists.each_ref().map(places), vec![Use::Free; graph.edges.len()]);
    for (edges, used) in [(&claimed[0], Use::Secured), (&claimed[1], Use::Deleted), (&lists.concat(), Use::Listed)] {
        edges.iter().for_each(|&edge| uses[edge] = used);
    }
    let position = json!({"game": "shannon", "graph": written(&graph), "terminals": terminals, "claimed": claimed});
    let (winner, due) = (usize::from(!is_short), opening.map(|number| (number - 1, "it leaves the proof's two trees")));
    let strategy = Box::new(Lehman { graph, terminals: [terminals[0], terminals[1]], is_short, uses, lists, due });
    Ok(Duel { position, starter: if opening.is_some() { winner } else { 1 - winner }, winner, strategy })
}
