//! From an orientation to two forests, in near-linear time.
//!
//! Read each pebble as an edge to one extra root. The edges fit in two forests exactly when every vertex has two
//! edge-disjoint paths to that root, and the forests are then two disjoint arborescences (Edmonds, 1973).
//! Semidominators both test that and build them (Tarjan, 1976; Georgiadis and Tarjan, 2016).
//!
//! The search runs against the edges. Each vertex is entered by one of its slots, and the other is its *spare*.

use super::NONE;
use super::pebbles::{Loose, Pebbles};
use super::prefetch::prefetch;

/// All that the search needs of a vertex, so that each step waits for memory once.
#[derive(Clone, Copy)]
struct Node {
    number: u32,
    /// The slots that point at the vertex, each as `2 * vertex + slot`. There are two on average.
    incoming: [u32; 2],
    /// The first of any more, which go on in `Tree::further`.
    more: u32,
}

/// A depth-first tree. Vertices are numbered in preorder, from the root's 0.
struct Tree {
    nodes: Vec<Node>,
    /// By slot: the next that points at the same vertex.
    further: Vec<u32>,
    /// By number: the slot that entered the vertex.
    entry: Vec<u32>,
    /// By number: the parent's number.
    parent: Vec<u32>,
    stack: Vec<(u32, u32)>,
}

impl Tree {
    /// A tree of the root alone, and the slots that hold pebbles.
    fn new(pebbles: &Pebbles) -> (Self, Vec<u32>) {
        let order = pebbles.order();
        let mut nodes = vec![Node { number: NONE, incoming: [NONE; 2], more: NONE }; order];
        let (mut further, mut free) = (vec![0; 2 * order], Vec::new());
        for slot in 0..2 * order as u32 {
            let head = |slot: u32| pebbles.heads(slot / 2)[slot as usize % 2];
            prefetch(&nodes, head((slot + 32).min(2 * order as u32 - 1)));
            match nodes.get_mut(head(slot) as usize) {
                None => free.push(slot),
                Some(node) if node.incoming[1] == NONE => node.incoming = [slot, node.incoming[0]],
                Some(node) => further[slot as usize] = std::mem::replace(&mut node.more, slot),
            }
        }
        let [mut entry, mut parent] = [(); 2].map(|()| Vec::with_capacity(order + 1));
        entry.push(NONE);
        parent.push(0);
        (Self { nodes, further, entry, parent, stack: Vec::new() }, free)
    }

    /// Searches from a slot that holds a pebble.
    fn grow(&mut self, slot: u32) {
        self.stack.push((slot, 0));
        while let Some((slot, parent)) = self.stack.pop() {
            let node = &mut self.nodes[slot as usize / 2];
            if node.number != NONE {
                continue;
            }
            node.number = self.entry.len() as u32;
            self.entry.push(slot);
            self.parent.push(parent);
            let Node { number, incoming, mut more } = *node;
            while more != NONE {
                prefetch(&self.nodes, more / 2);
                self.stack.push((more, number));
                more = self.further[more as usize];
            }
            for slot in incoming.into_iter().filter(|&slot| slot != NONE) {
                prefetch(&self.nodes, slot / 2);
                self.stack.push((slot, number));
            }
        }
    }

    /// By number: the number of the vertex that the spare slot points at.
    fn spares(&self, pebbles: &Pebbles) -> Vec<u32> {
        let mut spares = vec![0; self.entry.len()];
        // Going by vertex reads in order, and one head is the parent, so the entry need not be looked up.
        for (vertex, node) in (0..).zip(&self.nodes).filter(|(_, node)| node.number != NONE) {
            let numbers = pebbles.heads(vertex).map(|head| self.nodes.get(head as usize).map_or(0, |head| head.number));
            spares[node.number as usize] = numbers[0] ^ numbers[1];
        }
        spares.iter_mut().zip(&self.parent).for_each(|(spare, parent)| *spare ^= parent);
        spares
    }
}

/// Path minima over the finished part of the tree (Lengauer and Tarjan, 1979), which is every number above a bound.
struct Minima {
    /// By number: an ancestor, and the least `(semidominator, vertex)` from here up to just below it.
    links: Vec<(u32, (u32, u32))>,
    path: Vec<u32>,
}

impl Minima {
    fn least(&mut self, start: u32, bound: u32) -> (u32, u32) {
        let mut top = start;
        while self.links[top as usize].0 > bound {
            self.path.push(top);
            top = self.links[top as usize].0;
        }
        let (ancestor, mut least) = self.links[top as usize];
        while let Some(below) = self.path.pop() {
            least = least.min(self.links[below as usize].1);
            self.links[below as usize] = (ancestor, least);
        }
        least
    }
}

/// Visits the vertices in reverse preorder, with their semidominators, or `None` if the entry is a bridge.
/// Such a vertex's spare then counts as a pebble.
fn semidominators(tree: &Tree, spares: &[u32], mut visit: impl FnMut(u32, Option<u32>, &mut Minima)) {
    let mut minima = Minima { links: vec![(0, (0, 0)); spares.len()], path: Vec::new() };
    for vertex in (1..spares.len() as u32).rev() {
        prefetch(&minima.links, spares[vertex.saturating_sub(16) as usize]);
        prefetch(&minima.links, minima.links[spares[vertex.saturating_sub(6) as usize] as usize].0);
        let spare = spares[vertex as usize];
        let semi = if spare > vertex { minima.least(spare, vertex).0 } else { spare };
        let semi = (semi < vertex).then_some(semi);
        minima.links[vertex as usize] = (tree.parent[vertex as usize], (semi.unwrap_or(0), vertex));
        visit(vertex, semi, &mut minima);
    }
}

/// Takes out edges until every vertex has two edge-disjoint paths to pebbles, and adds them to `loose`.
pub(super) fn repair(pebbles: &mut Pebbles, loose: &mut Vec<Loose>) {
    let (mut tree, free) = Tree::new(pebbles);
    free.into_iter().for_each(|slot| tree.grow(slot));
    for vertex in 0..pebbles.order() as u32 {
        if tree.nodes[vertex as usize].number == NONE && pebbles.is_leader(vertex) {
            loose.push(pebbles.take(vertex, 0));
            tree.grow(2 * vertex);
        }
    }
    semidominators(&tree, &tree.spares(pebbles), |vertex, semi, _| {
        if semi.is_none() {
            let slot = tree.entry[vertex as usize];
            loose.push(pebbles.take(slot / 2, 1 - slot as usize % 2));
        }
    });
}

/// Two forests.
#[derive(Clone, Debug)]
pub(crate) struct Split {
    /// For each vertex, the slot that belongs to the first forest. The other belongs to the second.
    pub(crate) first_slots: Vec<u8>,
    /// For each vertex, whether the only pebbles that it can reach are on the `last` vertices.
    pub(crate) confined: Vec<bool>,
}

pub(crate) fn split(pebbles: &Pebbles, last: &[u32]) -> Split {
    let (mut tree, free) = Tree::new(pebbles);
    let is_last = |&&slot: &&u32| last.contains(&(slot / 2));
    free.iter().filter(|slot| !is_last(slot)).for_each(|&slot| tree.grow(slot));
    let confined = tree.nodes.iter().map(|node| node.number == NONE).collect();
    free.iter().filter(is_last).for_each(|&slot| tree.grow(slot));
    let count = tree.entry.len();
    // The relative dominator of a vertex has the least semidominator on the path up to its own. It can be read
    // once that whole path is finished, so vertices wait in a list at their semidominator.
    let (mut semi, mut relative) = (vec![0; count], vec![0; count]);
    let (mut first_waiting, mut next_waiting) = (vec![NONE; count], vec![NONE; count]);
    semidominators(&tree, &tree.spares(pebbles), |vertex, found, minima| {
        let found = found.expect("the pebble game leaves no bridge");
        semi[vertex as usize] = found;
        next_waiting[vertex as usize] = std::mem::replace(&mut first_waiting[found as usize], vertex);
        let parent = tree.parent[vertex as usize];
        let mut waiting = std::mem::replace(&mut first_waiting[parent as usize], NONE);
        while waiting != NONE {
            relative[waiting as usize] = minima.least(waiting, parent).1;
            waiting = next_waiting[waiting as usize];
        }
    });
    let mut takes_spare = vec![false; count];
    let mut slots = vec![0; pebbles.order()];
    for vertex in 1..count {
        let relative = relative[vertex] as usize;
        takes_spare[vertex] = semi[vertex] == semi[relative] || !takes_spare[relative];
        let entry = tree.entry[vertex];
        slots[entry as usize / 2] = (entry % 2) as u8 ^ u8::from(takes_spare[vertex]);
    }
    Split { first_slots: slots, confined }
}
