//! A core with arms, and the graphs that it makes.

use std::hash::BuildHasher;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Block;
use graphgames_core::union_find::UnionFind;

/// A strip of equal links.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Arm {
    pub link: Block,
    /// Edges from the core to its first links, and to its last, whose vertices count from the last backwards.
    pub head: Vec<[u32; 2]>,
    pub tail: Vec<[u32; 2]>,
    /// Its last links are joined to its first. It is then the whole shape.
    pub ring: bool,
    /// The arm of the whole board that it is a part of.
    #[serde(skip)]
    pub origin: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Shape {
    pub core: Block,
    pub arms: Vec<Arm>,
}

impl Shape {
    /// The vertices of each arm, which follow those of the core.
    pub(super) fn spans(&self, counts: &[usize]) -> Vec<Range<u32>> {
        let mut next = self.core.order as u32;
        let span = |(arm, count): (&Arm, &usize)| {
            let start = next;
            next += (arm.link.order * count) as u32;
            start..next
        };
        self.arms.iter().zip(counts).map(span).collect()
    }

    /// The graph with this many links in each arm. An edge to a link that is not there is left out.
    pub fn build(&self, counts: &[usize]) -> Block {
        let (mut edges, mut order) = (self.core.edges.clone(), self.core.order);
        for ((arm, &count), Range { start, end }) in self.arms.iter().zip(counts).zip(self.spans(counts)) {
            let is_there = |edge: &&[u32; 2]| edge[1] < end - start;
            edges.extend(arm.link.repeated(count, arm.ring).map(|edge| edge.map(|vertex| start + vertex)));
            edges.extend(arm.head.iter().filter(is_there).map(|&[a, b]| [a, start + b]));
            edges.extend(arm.tail.iter().filter(is_there).map(|&[a, b]| [a, end - 1 - b]));
            order = end as usize;
        }
        Block::new(order, edges)
    }

    /// The shape of a graph that is numbered as [`build`](Self::build) numbers it, if it has one.
    /// An arm is given as the vertices in a link, and the links.
    pub fn read(graph: &Block, arms: &[[usize; 2]]) -> Option<Self> {
        let order = graph.order - arms.iter().map(|[width, count]| width * count).sum::<usize>();
        let core = Block::new(order, graph.edges.iter().copied().filter(|&[_, b]| (b as usize) < order));
        let (mut shape, mut start) = (Self { core, arms: Vec::new() }, order as u32);
        for (origin, &[width, count]) in arms.iter().enumerate() {
            let (middle, end) = (start + (count / 2 * width) as u32, start + (count * width) as u32);
            let own = graph.edges.iter().filter(|&&[a, b]| (middle..middle + width as u32).contains(&a) && b < end);
            let link = Block::new(width, own.map(|edge| edge.map(|vertex| vertex - middle)));
            (width > 0 && 4 * link.span() < count).then_some(())?;
            let near = (link.span() * width) as u32;
            let joints =
                |part: Range<u32>| graph.edges.iter().filter(move |&&[a, b]| (a as usize) < order && part.contains(&b));
            let head = joints(start..start + near).map(|&[a, b]| [a, b - start]).collect();
            let tail = joints(end - near..end).map(|&[a, b]| [a, end - 1 - b]).collect();
            shape.arms.push(Arm { link, head, tail, ring: false, origin });
            start = end;
        }
        let counts = Vec::from_iter(arms.iter().map(|[_, count]| *count));
        if order == 0 && arms.len() == 1 {
            shape.arms[0].ring = shape.build(&counts) != *graph;
        }
        (shape.build(&counts) == *graph).then_some(shape)
    }

    /// The same with its core numbered breadth first from the arms, and each new vertex's old number. Most isomorphic
    /// shapes become equal. Those that do not only cost a second table.
    pub fn tidied(&self) -> (Self, Vec<u32>) {
        let lists = self.core.neighbours();
        let sides = self.arms.iter().flat_map(|arm| [&arm.head, &arm.tail]).enumerate();
        let joints = Vec::from_iter(sides.flat_map(|(side, edges)| edges.iter().map(move |&[a, b]| (side, b, a))));
        let walk = |colours: &[u64]| {
            let (mut order, mut depths) = (Vec::new(), vec![usize::MAX; lists.len()]);
            let mut seeds = joints.clone();
            seeds.sort_unstable_by_key(|&(side, inner, vertex)| (side, inner, colours[vertex as usize], vertex));
            let (mut next, mut found) = (0, Vec::from_iter(seeds.iter().map(|seed| seed.2)));
            let mut depth = 0;
            loop {
                for &vertex in &found {
                    if depths[vertex as usize] == usize::MAX {
                        depths[vertex as usize] = depth;
                        order.push(vertex);
                    }
                }
                let Some(&vertex) = order.get(next) else { break };
                (next, depth) = (next + 1, depths[vertex as usize] + 1);
                found.clone_from(&lists[vertex as usize]);
                found.sort_unstable_by_key(|&other| (colours[other as usize], other));
            }
            order.extend((0..lists.len() as u32).filter(|&vertex| depths[vertex as usize] == usize::MAX));
            (order, depths)
        };
        let mut colours = vec![0u64; lists.len()];
        let (order, depths) = walk(&colours);
        let hasher = foldhash::quality::FixedState::default();
        for vertex in order.into_iter().rev().map(|vertex| vertex as usize) {
            let deeper = lists[vertex].iter().filter(|&&other| depths[other as usize] > depths[vertex]);
            let below = deeper.fold(0u64, |sum, &other| sum.wrapping_add(colours[other as usize]));
            let held = joints.iter().filter(|joint| joint.2 as usize == vertex);
            let held = held.fold(0u64, |sum, &(side, inner, _)| sum.wrapping_add(hasher.hash_one((side, inner))));
            colours[vertex] = hasher.hash_one((lists[vertex].len(), below, held));
        }
        let (order, mut places) = (walk(&colours).0, vec![0; lists.len()]);
        (0..).zip(&order).for_each(|(place, &vertex)| places[vertex as usize] = place);
        let renumbered = |edges: &[[u32; 2]]| {
            let mut edges = Vec::from_iter(edges.iter().map(|&[a, b]| [places[a as usize], b]));
            edges.sort_unstable();
            edges
        };
        let arm = |arm: &Arm| Arm { head: renumbered(&arm.head), tail: renumbered(&arm.tail), ..arm.clone() };
        (Self { core: self.core.part(&order), arms: self.arms.iter().map(arm).collect() }, order)
    }

    /// How many independent cycles run through the arms. No move adds one.
    pub(super) fn cycles(&self) -> usize {
        let mut sets = UnionFind::new(self.core.order + 2 * self.arms.len());
        self.core.edges.iter().for_each(|&[a, b]| _ = sets.union(a, b));
        let arms = (self.core.order as u32..).step_by(2).zip(&self.arms);
        for (head, arm) in arms.clone() {
            arm.head.iter().for_each(|&[vertex, _]| _ = sets.union(vertex, head));
            arm.tail.iter().for_each(|&[vertex, _]| _ = sets.union(vertex, head + 1));
        }
        arms.filter(|&(head, arm)| arm.ring || !sets.union(head, head + 1)).count()
    }
}

impl Arm {
    /// The same arm, seen from its other end.
    pub fn reversed(&self) -> Self {
        let width = self.link.order as u32;
        let turned = |&[a, b]: &[u32; 2]| [width - 1 - b % width, b / width * width + width - 1 - a];
        let link = Block::new(self.link.order, self.link.edges.iter().map(turned));
        Self { link, head: self.tail.clone(), tail: self.head.clone(), ..*self }
    }
}
