//! The maximal tight sets of two forests: the largest vertex sets that each forest connects from within.
//!
//! An edge whose ends lie apart in the other forest is in no such set. Deleting it splits its own forest, which may
//! expose more. Relabelling only the smaller side of each split takes O(n log n) in all. While a good share of the
//! edges is waiting, it is cheaper to delete them together and label afresh.

use std::collections::VecDeque;

use graphgames_core::graph::Adjacency;
use graphgames_core::union_find::UnionFind;

/// Deleting one edge alone costs about as much as relabelling this many vertices together.
const BULK: usize = 256;

struct Forest<'a> {
    ends: &'a [[u32; 2]],
    adjacency: Adjacency,
    /// Per edge. A doomed edge still joins its ends until it is deleted.
    fate: Vec<Fate>,
    component: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Kept,
    Doomed,
    Deleted,
}

/// A search of one side of a deleted edge that can stop after any step.
#[derive(Default)]
struct Walk {
    /// Each vertex reached, with the edge that reached it.
    reached: Vec<(u32, u32)>,
    next: usize,
    work: usize,
}

impl Walk {
    fn start(&mut self, vertex: u32, edge: u32) {
        self.reached.clear();
        self.reached.push((vertex, edge));
        (self.next, self.work) = (0, 0);
    }

    /// The work done after the next step, or `None` if the side is finished.
    #[inline]
    fn cost(&self, forest: &Forest) -> Option<usize> {
        self.reached.get(self.next).map(|&(vertex, _)| self.work + forest.adjacency.of(vertex).len())
    }

    #[inline]
    fn step(&mut self, forest: &Forest) {
        let (vertex, entry) = self.reached[self.next];
        let around = forest.adjacency.of(vertex);
        self.reached
            .extend(around.iter().filter(|&&(_, edge)| edge != entry && forest.fate[edge as usize] != Fate::Deleted));
        self.next += 1;
        self.work += around.len();
    }
}

impl<'a> Forest<'a> {
    fn new(order: usize, ends: &'a [[u32; 2]]) -> Self {
        let adjacency = Adjacency::undirected(order, ends.iter().copied().zip(0..));
        Self { ends, adjacency, fate: vec![Fate::Kept; ends.len()], component: vec![0; order] }
    }

    /// Deletes every doomed edge and labels the components from 0.
    fn relabel(&mut self) {
        let mut sets = UnionFind::new(self.component.len());
        for (fate, &[a, b]) in self.fate.iter_mut().zip(self.ends) {
            match fate {
                Fate::Kept => _ = sets.union(a, b),
                _ => *fate = Fate::Deleted,
            }
        }
        self.component = sets.into_classes().0;
    }

    /// Deletes an edge, and returns the side with fewer edge ends.
    fn delete<'w>(&mut self, edge: u32, walks: &'w mut [Walk; 2]) -> &'w [(u32, u32)] {
        self.fate[edge as usize] = Fate::Deleted;
        let [a, b] = self.ends[edge as usize];
        walks[0].start(a, edge);
        walks[1].start(b, edge);
        loop {
            match (walks[0].cost(self), walks[1].cost(self)) {
                (None, _) => return &walks[0].reached,
                (_, None) => return &walks[1].reached,
                (Some(first), Some(second)) => walks[usize::from(second < first)].step(self),
            }
        }
    }
}

/// A label for each vertex, equal exactly within a maximal tight set.
pub(crate) fn tight_sets(order: usize, forests: [&[[u32; 2]]; 2]) -> Vec<u32> {
    let mut forests = forests.map(|ends| Forest::new(order, ends));
    let mut doomed = VecDeque::new();
    let mut walks = [Walk::default(), Walk::default()];
    let mut label = order as u32;
    sweep(&mut forests, &mut doomed);
    while let Some((own, edge)) = doomed.pop_front() {
        if doomed.len() > order / BULK {
            sweep(&mut forests, &mut doomed);
            continue;
        }
        let [first, second] = &mut forests;
        let (split, other) = if own == 0 { (first, second) } else { (second, first) };
        let side = split.delete(edge, &mut walks);
        side.iter().for_each(|&(vertex, _)| split.component[vertex as usize] = label);
        for &(vertex, _) in side {
            for &(neighbour, edge) in other.adjacency.of(vertex) {
                if other.fate[edge as usize] == Fate::Kept && split.component[neighbour as usize] != label {
                    other.fate[edge as usize] = Fate::Doomed;
                    doomed.push_back((1 - own, edge));
                }
            }
        }
        label += 1;
    }
    let [first, _] = forests;
    first.component
}

/// Deletes all doomed edges together, and lists those that are doomed as a result.
fn sweep(forests: &mut [Forest; 2], doomed: &mut VecDeque<(usize, u32)>) {
    doomed.clear();
    let [first, second] = forests;
    first.relabel();
    doom_crossing(second, first);
    second.relabel();
    doom_crossing(first, second);
    doomed.extend(first.fate.iter().zip(0..).filter(|&(&fate, _)| fate == Fate::Doomed).map(|(_, edge)| (0, edge)));
}

fn doom_crossing(forest: &mut Forest, other: &Forest) {
    for (fate, &[a, b]) in forest.fate.iter_mut().zip(forest.ends) {
        if *fate == Fate::Kept && other.component[a as usize] != other.component[b as usize] {
            *fate = Fate::Doomed;
        }
    }
}
