//! The (2,2) pebble game (Lee and Streinu, 2008), contracting each circuit that it finds.
//!
//! Every vertex has two slots. A slot holds a pebble or an outgoing edge. The edges in slots fit in two forests as
//! long as each was added while its ends held three pebbles. A pebble moves by reversing a path to it.
//!
//! When no third pebble can be had, the vertices searched are the least tight set (2k - 2 edges on k vertices)
//! around the new edge, and so span a circuit. They are contracted into one of them, their *leader*. The others are
//! frozen with their edges, so an edge lies in a circuit exactly when it is rejected or frozen.
//!
//! An edge may be re-attached to any vertex of a contracted set. Both forests span each such set, so a split into
//! forests holds for the true ends too.

use super::NONE;
use super::prefetch::prefetch;

const FROZEN: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Node {
    /// Where each slot's edge points, or `NONE` for a pebble.
    heads: [u32; 2],
    /// The last search that came here, or `FROZEN`.
    seen: u32,
    /// The slot that the search came through, as `2 * vertex + slot`. If frozen, a step towards the leader.
    back: u32,
}

/// An edge that is in no slot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Loose {
    pub(crate) ends: [u32; 2],
    pub(crate) edge: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Search {
    Found,
    Exhausted,
    GaveUp,
}

#[derive(Clone, Debug)]
pub(crate) struct Pebbles {
    nodes: Vec<Node>,
    edges: Vec<[u32; 2]>,
    search: u32,
    work: usize,
    queue: Vec<u32>,
}

impl Pebbles {
    pub(crate) fn new(order: usize) -> Self {
        let node = Node { heads: [NONE; 2], seen: 0, back: NONE };
        Self { nodes: vec![node; order], edges: vec![[NONE; 2]; order], search: 0, work: 0, queue: Vec::new() }
    }

    pub(crate) fn order(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub(crate) fn heads(&self, vertex: u32) -> [u32; 2] {
        self.nodes[vertex as usize].heads
    }

    #[inline]
    pub(super) fn prefetch(&self, vertex: u32) {
        prefetch(&self.nodes, vertex);
    }

    /// How many vertices all searches so far have visited.
    pub(super) fn work(&self) -> usize {
        self.work + self.queue.len()
    }

    /// The edge in a slot, if it holds no pebble.
    #[inline]
    pub(crate) fn edge(&self, vertex: u32, slot: usize) -> Option<u32> {
        (self.heads(vertex)[slot] != NONE).then(|| self.edges[vertex as usize][slot])
    }

    #[inline]
    pub(crate) fn pebbles(&self, vertex: u32) -> usize {
        self.heads(vertex).iter().filter(|&&head| head == NONE).count()
    }

    #[inline]
    pub(crate) fn is_leader(&self, vertex: u32) -> bool {
        self.nodes[vertex as usize].seen != FROZEN
    }

    #[inline]
    pub(crate) fn leader(&mut self, mut vertex: u32) -> u32 {
        while !self.is_leader(vertex) {
            let up = self.nodes[vertex as usize].back;
            if self.is_leader(up) {
                return up;
            }
            let above = self.nodes[up as usize].back;
            self.nodes[vertex as usize].back = above;
            vertex = above;
        }
        vertex
    }

    /// Re-attaches every leader's edges to leaders.
    pub(crate) fn point_at_leaders(&mut self) {
        for vertex in 0..self.order() as u32 {
            if self.is_leader(vertex) {
                let heads = self.heads(vertex).map(|head| if head == NONE { NONE } else { self.leader(head) });
                self.nodes[vertex as usize].heads = heads;
            }
        }
    }

    /// The game on the leaders alone, and the number there of each vertex's leader.
    pub(crate) fn contracted(&self) -> (Self, Vec<u32>) {
        let leaders = Vec::from_iter((0..self.order() as u32).filter(|&vertex| self.is_leader(vertex)));
        let (mut numbers, mut way) = (vec![NONE; self.order()], Vec::new());
        (0..).zip(&leaders).for_each(|(number, &leader)| numbers[leader as usize] = number);
        for mut vertex in 0..self.order() {
            while numbers[vertex] == NONE {
                way.push(vertex);
                vertex = self.nodes[vertex].back as usize;
            }
            way.drain(..).for_each(|passed| numbers[passed] = numbers[vertex]);
        }
        let mut game = Self::new(leaders.len());
        for (number, &leader) in leaders.iter().enumerate() {
            game.nodes[number].heads =
                self.heads(leader).map(|head| if head == NONE { NONE } else { numbers[head as usize] });
            game.edges[number] = self.edges[leader as usize];
        }
        (game, numbers)
    }

    /// Covers one of `tail`'s pebbles with an edge.
    #[inline]
    pub(crate) fn put(&mut self, tail: u32, head: u32, edge: u32) {
        let slot = usize::from(self.heads(tail)[0] != NONE);
        debug_assert_eq!(self.heads(tail)[slot], NONE);
        self.nodes[tail as usize].heads[slot] = head;
        self.edges[tail as usize][slot] = edge;
    }

    /// Takes an edge out of its slot, which frees a pebble.
    #[inline]
    pub(crate) fn take(&mut self, tail: u32, slot: usize) -> Loose {
        let head = std::mem::replace(&mut self.nodes[tail as usize].heads[slot], NONE);
        Loose { ends: [tail, head], edge: self.edges[tail as usize][slot] }
    }

    /// The vertices of the last search, if it was exhausted.
    pub(crate) fn searched(&self) -> &[u32] {
        &self.queue
    }

    /// Brings a pebble to the leader `to`, without passing `spare`. Gives up after `reach` vertices.
    pub(crate) fn fetch(&mut self, to: u32, spare: u32, reach: usize) -> Search {
        self.fetch_avoiding(to, |vertex| vertex == spare, reach)
    }

    /// The same, without passing any vertex that is `closed`.
    #[inline]
    pub(crate) fn fetch_avoiding(&mut self, to: u32, closed: impl Fn(u32) -> bool, reach: usize) -> Search {
        self.search += 1;
        if self.search == FROZEN {
            self.nodes.iter_mut().filter(|node| node.seen != FROZEN).for_each(|node| node.seen = 0);
            self.search = 1;
        }
        self.nodes[to as usize].seen = self.search;
        self.work = self.work();
        self.queue.clear();
        self.queue.push(to);
        let mut next = 0;
        while let Some(&tail) = self.queue.get(next) {
            if next == reach {
                return Search::GaveUp;
            }
            next += 1;
            for (slot, head) in self.heads(tail).into_iter().enumerate() {
                if head == NONE {
                    continue;
                }
                let head = self.leader(head);
                let node = &mut self.nodes[head as usize];
                if node.seen == self.search || closed(head) {
                    continue;
                }
                (node.seen, node.back) = (self.search, 2 * tail + slot as u32);
                if node.heads.contains(&NONE) {
                    self.reverse(head, to);
                    return Search::Found;
                }
                node.heads.into_iter().for_each(|next| self.prefetch(next));
                self.queue.push(head);
            }
        }
        Search::Exhausted
    }

    fn reverse(&mut self, mut from: u32, to: u32) {
        while from != to {
            let back = self.nodes[from as usize].back;
            let edge = self.take(back / 2, back as usize % 2).edge;
            self.put(from, back / 2, edge);
            from = back / 2;
        }
    }

    /// Brings both pebbles to a leader. Only `reach` can prevent that.
    pub(crate) fn fill(&mut self, vertex: u32, reach: usize) -> bool {
        while self.pebbles(vertex) < 2 {
            if self.fetch(vertex, vertex, reach) != Search::Found {
                return false;
            }
        }
        true
    }

    /// Gathers three pebbles on two vertices, and returns their leaders, the full one first.
    /// If a tight set holds both, it is contracted instead.
    #[inline]
    fn gather(&mut self, [a, b]: [u32; 2], reach: usize) -> Result<[u32; 2], Search> {
        let (a, b) = (self.leader(a), self.leader(b));
        if a == b {
            return Err(Search::Exhausted);
        }
        let (rich, poor) = if self.pebbles(a) >= self.pebbles(b) { (a, b) } else { (b, a) };
        if !self.fill(rich, reach) {
            return Err(Search::GaveUp);
        }
        match if self.pebbles(poor) > 0 { Search::Found } else { self.fetch(poor, rich, reach) } {
            Search::Found => Ok([rich, poor]),
            Search::GaveUp => Err(Search::GaveUp),
            Search::Exhausted => {
                for &member in &self.queue {
                    let node = &mut self.nodes[member as usize];
                    (node.seen, node.back) = (FROZEN, rich);
                }
                Err(Search::Exhausted)
            }
        }
    }

    /// Adds an edge, or contracts the circuit that it closes. Returns false if a search ran past `reach` vertices.
    #[inline]
    pub(crate) fn offer(&mut self, Loose { ends, edge }: Loose, reach: usize) -> bool {
        self.gather(ends, reach).map(|[rich, poor]| self.put(rich, poor, edge)) != Err(Search::GaveUp)
    }

    /// Adds an edge if it raises the rank, and says whether it did.
    pub(crate) fn add(&mut self, ends: [u32; 2], edge: u32) -> bool {
        self.gather(ends, usize::MAX).map(|[rich, poor]| self.put(rich, poor, edge)).is_ok()
    }

    /// Whether a new edge would leave the rank as it is.
    pub(crate) fn spans(&mut self, ends: [u32; 2]) -> bool {
        self.gather(ends, usize::MAX).is_err()
    }

    /// How much two new edges between `s` and `t` would raise the rank: the pebbles that t can get while s keeps both.
    pub(crate) fn gain(&mut self, [s, t]: [u32; 2]) -> usize {
        let (s, t) = (self.leader(s), self.leader(t));
        if s == t {
            return 0;
        }
        self.fill(s, usize::MAX);
        while self.pebbles(t) < 2 && self.fetch(t, s, usize::MAX) == Search::Found {}
        self.pebbles(t)
    }

    /// The edges out of the vertices of the last search, if it was exhausted: those on the circuit that it found.
    pub(crate) fn searched_edges(&self) -> impl Iterator<Item = u32> + '_ {
        self.queue.iter().flat_map(|&tail| [self.edge(tail, 0), self.edge(tail, 1)]).flatten()
    }
}
