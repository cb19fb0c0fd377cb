//! Why the winner wins: two trees for Short, two forests for Cut. Each is pruned to the edges that matter.

use std::io::{self, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::minor::S;
use super::solve::Packing;
use super::{EdgeState, Outcome, Position, Solution};
use crate::sparsity::NONE;
use crate::sparsity::tight_sets::tight_sets;
use graphgames_core::union_find::UnionFind;
use graphgames_core::{EdgeId, VertexId, certificate};

/// How many edges make a proof take much longer than starting a thread.
#[cfg(feature = "threads")]
const WORTH_A_THREAD: usize = 50_000;

/// Short's proof: with the secured edges contracted, two disjoint trees span one set that holds both terminals.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Trees {
    /// The edge to secure first, if Short needs the first move.
    #[serde(rename = "move")]
    pub opening: Option<EdgeId>,
    /// The free edges of each tree, ascending.
    pub trees: [Vec<EdgeId>; 2],
}

/// Cut's proof: with every other undeleted edge contracted, two disjoint forests each leave the terminals apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Forests {
    /// The edge to delete first, if Cut needs the first move.
    #[serde(rename = "move")]
    pub opening: Option<EdgeId>,
    /// The free edges of each forest, ascending.
    pub forests: [Vec<EdgeId>; 2],
}

impl Forests {
    /// The parts that the forests link: the vertex sets that Cut concedes. Those of s and t come first.
    pub fn parts(&self, position: &Position) -> Vec<Vec<VertexId>> {
        let graph = position.graph();
        let mut open = position.clone();
        let links = self.forests.iter().flatten().copied();
        links.clone().chain(self.opening).for_each(|edge| open.set(edge, EdgeState::Deleted));
        let conceded = graph.edges().filter(|&edge| open.state(edge) != EdgeState::Deleted);
        let (class, count) = open.contract(conceded).into_classes();
        let mut place = vec![NONE; count];
        let mut parts = Vec::new();
        for vertex in position.terminals().into_iter().chain(links.flat_map(|edge| graph.ends(edge))) {
            let place = &mut place[class[vertex.index()] as usize];
            if *place == NONE {
                *place = parts.len() as u32;
                parts.push(Vec::new());
            }
        }
        for vertex in graph.vertices() {
            if let Some(part) = parts.get_mut(place[class[vertex.index()] as usize] as usize) {
                part.push(vertex);
            }
        }
        parts
    }
}

impl Solution {
    /// Short's strategy, unless Cut wins whoever starts. The first call works it out, in near-linear time.
    pub fn trees(&self) -> Option<&Trees> {
        let find = || self.packing.as_ref().map(|packing| trees(packing, self.outcome() == Outcome::First));
        (self.outcome() != Outcome::Cut).then(|| self.trees.get_or_init(|| find().unwrap_or_default()))
    }

    /// Cut's strategy, unless Short wins whoever starts. The first call works it out, in near-linear time.
    pub fn forests(&self) -> Option<&Forests> {
        let find = || self.packing.as_ref().map(|packing| forests(packing, self.outcome() == Outcome::First));
        (self.outcome() != Outcome::Short).then(|| self.forests.get_or_init(|| find().unwrap_or_default()))
    }

    /// Writes the proof with its graph and position, as a certificate that `graphgames-check` verifies.
    pub fn write_certificate(&self, out: impl Write) -> io::Result<()> {
        self.write_certificate_by(None, out)
    }

    pub(crate) fn write_certificate_by(&self, command: Option<&str>, out: impl Write) -> io::Result<()> {
        let (graph, maker) = (self.position.graph(), &graphgames_core::text::made_by(command));
        // The proofs are worked out while the graph is written. With no thread to be had, they follow it.
        #[cfg(feature = "threads")]
        if graph.edge_count() > WORTH_A_THREAD {
            return std::thread::scope(|scope| {
                let _ = std::thread::Builder::new().spawn_scoped(scope, || self.trees());
                let _ = std::thread::Builder::new().spawn_scoped(scope, || self.forests());
                certificate::write(out, maker, "shannon", graph, Claim(self))
            });
        }
        certificate::write(out, maker, "shannon", graph, Claim(self))
    }
}

/// The part of a certificate that follows the graph. It asks for the proofs only when it is written.
struct Claim<'a>(&'a Solution);

impl Serialize for Claim<'_> {
    fn serialize<Out: Serializer>(&self, serializer: Out) -> Result<Out::Ok, Out::Error> {
        let (solution, position) = (self.0, &self.0.position);
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry(
            "terminals",
            &Vec::from_iter(position.all_terminals().map(|end| position.graph().id(end))),
        )?;
        map.serialize_entry("secured", &position.edges(EdgeState::Secured).collect::<Vec<_>>())?;
        map.serialize_entry("deleted", &position.edges(EdgeState::Deleted).collect::<Vec<_>>())?;
        map.serialize_entry("outcome", &solution.outcome())?;
        solution.trees().map_or(Ok(()), |trees| map.serialize_entry("short", trees))?;
        solution.forests().map_or(Ok(()), |forests| map.serialize_entry("cut", forests))?;
        map.end()
    }
}

/// For each vertex of s's tree, its parent and the place in `ends` of the edge to it.
///
/// Leaves are peeled off one by one. A leaf's last neighbour and edge are what remains of the XOR of them all.
fn rooted_at_s(order: usize, ends: &[[u32; 2]]) -> Vec<(u32, u32)> {
    let mut degree = vec![0u32; order];
    let mut up = vec![(0, 0); order];
    let toggle =
        |(parent, edge): &mut (u32, u32), vertex: u32, place: u32| (*parent, *edge) = (*parent ^ vertex, *edge ^ place);
    for (&[a, b], place) in ends.iter().zip(0..) {
        for (here, there) in [(a, b), (b, a)] {
            degree[here as usize] += 1;
            toggle(&mut up[here as usize], there, place);
        }
    }
    for mut leaf in (0..order as u32).rev() {
        while leaf != S && degree[leaf as usize] == 1 {
            let (parent, place) = up[leaf as usize];
            degree[leaf as usize] = 0;
            degree[parent as usize] -= 1;
            toggle(&mut up[parent as usize], leaf, place);
            leaf = parent;
        }
    }
    up
}

/// The least set around the terminals that both forests span: the terminals, closed under both parents.
fn trees(packing: &Packing, opens: bool) -> Trees {
    let (order, t) = (packing.minor.order, packing.minor.t);
    let forests = [0, 1].map(|which| packing.forest(which, packing.vertices()));
    let mut ends = forests.each_ref().map(|forest| packing.ends(forest));
    if opens {
        ends[0].push([S, t]);
    }
    let parents = ends.each_ref().map(|ends| rooted_at_s(order, ends));
    let mut inside = vec![false; order];
    let mut stack = [&[t], &packing.minor.others[..]].concat();
    while let Some(vertex) = stack.pop() {
        if vertex != S && !std::mem::replace(&mut inside[vertex as usize], true) {
            stack.extend(parents.iter().map(|parents| parents[vertex as usize].0));
        }
    }
    let members = || (0..order).filter(|&vertex| inside[vertex]);
    // x has no place in `forests`, so it drops out here.
    let mut trees: [Vec<u32>; 2] = [0, 1]
        .map(|which| members().filter_map(|v| forests[which].get(parents[which][v].1 as usize).copied()).collect());
    let mut opening = None;
    if opens {
        // Without x the first tree is in two halves. Securing an edge of the second that crosses makes it whole.
        let mut halves = UnionFind::new(order);
        for [a, b] in packing.ends(&trees[0]) {
            halves.union(a, b);
        }
        let crossing = trees[1].iter().copied().filter(|&edge| {
            let [a, b] = packing.minor.ends[edge as usize];
            !halves.same(a, b)
        });
        opening = crossing.min_by_key(|&edge| packing.minor.original[edge as usize]);
        trees[1].retain(|&edge| Some(edge) != opening);
    }
    Trees { opening: packing.originals(opening).pop(), trees: trees.map(|tree| packing.originals(tree)) }
}

/// The coloops form two forests on the contracted circuits. Every edge that Cut can afford to concede is dropped.
fn forests(packing: &Packing, opens: bool) -> Forests {
    let (order, t) = (packing.minor.order, packing.minor.t);
    let ends = |edge: u32| packing.minor.ends[edge as usize];
    let mut parts = UnionFind::new(order);
    for vertex in packing.vertices().filter(|&vertex| !packing.pebbles.is_leader(vertex)) {
        parts.union(vertex, packing.pebbles.heads(vertex)[0]);
        parts.union(vertex, packing.pebbles.heads(vertex)[1]);
    }
    let mut links = [0, 1].map(|which| packing.forest(which, packing.leaders()));
    let mut opening = None;
    if opens {
        // The second forest joins s to t, and deleting any edge of that path parts them.
        let between: Vec<_> = links[1].iter().map(|&edge| ends(edge).map(|end| parts.find(end))).collect();
        let parents = rooted_at_s(order, &between);
        let path = std::iter::successors(Some(parts.find(t)), |&part| Some(parents[part as usize].0));
        let path = path.take_while(|&part| part != S).map(|part| links[1][parents[part as usize].1 as usize]);
        opening = path.min_by_key(|&edge| packing.minor.original[edge as usize]);
        links[1].retain(|&edge| Some(edge) != opening);
    }
    // Conceding a link is safe if that closes no cycle in the other forest plus x.
    for own in 0..2 {
        let mut other = parts.clone();
        for [a, b] in links[1 - own].iter().map(|&edge| ends(edge)).chain([[S, t]]) {
            other.union(a, b);
        }
        links[own].reverse();
        links[own].retain(|&edge| {
            let [a, b] = ends(edge);
            !(other.union(a, b) && parts.union(a, b))
        });
    }
    // So is conceding a set that both forests span.
    let (part, count) = parts.into_classes();
    let between = |edge: u32| ends(edge).map(|end| part[end as usize]);
    let [first, second] = links.each_ref().map(|links| links.iter().map(|&edge| between(edge)).collect::<Vec<_>>());
    let set = tight_sets(count, [&first, &second]);
    let crosses = |&edge: &u32| matches!(between(edge), [a, b] if set[a as usize] != set[b as usize]);
    let forests = links.map(|links| packing.originals(links.into_iter().filter(crosses)));
    Forests { opening: packing.originals(opening).pop(), forests }
}
