//! Nearest neighbours and the minimum spanning tree of points in space, from a k-d tree.
//!
//! Sites in a row, on a circle or on top of each other are common, and cost it no more than any others.

use crate::sparsity::NONE;
use graphgames_core::budget::{Meter, Stop};
use graphgames_core::union_find::UnionFind;

pub(crate) type Point = [f64; 3];

const LEAF: usize = 8;

/// The points are kept in tree order, and named by their place in it. Node `k` has the children `2k` and `2k + 1`.
pub(super) struct Tree<T> {
    pub(super) points: Vec<(Point, T)>,
    /// By node: the least and greatest coordinates below it.
    boxes: Vec<[Point; 2]>,
}

/// A node and its range of points.
#[derive(Clone, Copy)]
struct Span {
    node: usize,
    start: usize,
    end: usize,
}

impl Span {
    fn halves(self) -> Option<[Self; 2]> {
        let Self { node, start, end } = self;
        let middle = start.midpoint(end);
        (end - start > LEAF)
            .then_some([Self { node: 2 * node, start, end: middle }, Self { node: 2 * node + 1, start: middle, end }])
    }
}

/// The nearest point found so far, by the square of its distance.
#[derive(Clone, Copy)]
struct Nearest {
    square: f64,
    pair: [u32; 2],
}

const NOTHING: Nearest = Nearest { square: f64::INFINITY, pair: [NONE; 2] };

fn square_to_box(point: Point, [low, high]: [Point; 2]) -> f64 {
    (0..3).map(|axis| (low[axis] - point[axis]).max(point[axis] - high[axis]).max(0.0).powi(2)).sum()
}

impl<T> Tree<T> {
    pub(super) fn new(points: Vec<(Point, T)>) -> Self {
        let mut tree = Self { boxes: vec![[[0.0; 3]; 2]; 2 * points.len().div_ceil(LEAF).next_power_of_two()], points };
        tree.build(tree.root());
        tree
    }

    fn root(&self) -> Span {
        Span { node: 1, start: 0, end: self.points.len() }
    }

    fn build(&mut self, span: Span) {
        let points = &mut self.points[span.start..span.end];
        let (mut low, mut high) = ([f64::INFINITY; 3], [f64::NEG_INFINITY; 3]);
        for (point, _) in &*points {
            (0..3).for_each(|axis| (low[axis], high[axis]) = (low[axis].min(point[axis]), high[axis].max(point[axis])));
        }
        self.boxes[span.node] = [low, high];
        if let Some(halves) = span.halves() {
            let widest = (0..3).max_by(|&a, &b| (high[a] - low[a]).total_cmp(&(high[b] - low[b]))).unwrap_or(0);
            points.select_nth_unstable_by(halves[0].end - span.start, |a, b| a.0[widest].total_cmp(&b.0[widest]));
            halves.into_iter().for_each(|half| self.build(half));
        }
    }

    /// Improves on `best` with a point near `from`, passing over the nodes and points that are `skipped`.
    fn search(&self, span: Span, from: usize, skipped: &impl Fn(Option<usize>, usize) -> bool, best: &mut Nearest) {
        let here = self.points[from].0;
        let Some(halves) = span.halves() else {
            for other in (span.start..span.end).filter(|&other| !skipped(None, other)) {
                let square = square_to_box(here, [self.points[other].0; 2]);
                if square < best.square {
                    *best = Nearest { square, pair: [from as u32, other as u32] };
                }
            }
            return;
        };
        let [a, b] = halves.map(|half| (square_to_box(here, self.boxes[half.node]), half));
        for (square, half) in if a.0 <= b.0 { [a, b] } else { [b, a] } {
            if square < best.square && !skipped(Some(half.node), half.start) {
                self.search(half, from, skipped, best);
            }
        }
    }

    /// Up to `count` points nearest to `from`, nearest first.
    pub(super) fn neighbours(&self, from: u32, count: usize) -> Vec<u32> {
        let mut found = vec![from];
        for _ in 0..count.min(self.points.len() - 1) {
            let mut best = NOTHING;
            let is_found = |node: Option<usize>, point: usize| node.is_none() && found.contains(&(point as u32));
            self.search(self.root(), from as usize, &is_found, &mut best);
            found.push(best.pair[1]);
        }
        found.split_off(1)
    }

    /// Notes which nodes lie within one part, and says whether this one does.
    fn mark_pure(&self, span: Span, part: &[u32], pure: &mut [bool]) -> bool {
        pure[span.node] = match span.halves() {
            Some([a, b]) => {
                self.mark_pure(a, part, pure) & self.mark_pure(b, part, pure) && part[a.start] == part[b.start]
            }
            None => part[span.start..span.end].iter().all(|&other| other == part[span.start]),
        };
        pure[span.node]
    }

    /// Borůvka's algorithm: in each round every part joins the nearest other.
    pub(super) fn spanning_tree(&self, meter: &Meter) -> Result<Vec<[u32; 2]>, Stop> {
        let (mut parts, mut tree) = (UnionFind::new(self.points.len()), Vec::new());
        let mut pure = vec![false; self.boxes.len()];
        while tree.len() + 1 < self.points.len() {
            let (part, count) = parts.clone().into_classes();
            self.mark_pure(self.root(), &part, &mut pure);
            let mut nearest = vec![NOTHING; count];
            for (from, &own) in part.iter().enumerate() {
                if from % 256 == 0 {
                    meter.check()?;
                }
                let is_own =
                    |node: Option<usize>, point: usize| node.is_none_or(|node| pure[node]) && part[point] == own;
                self.search(self.root(), from, &is_own, &mut nearest[own as usize]);
            }
            tree.extend(nearest.iter().map(|best| best.pair).filter(|&[a, b]| parts.union(a, b)));
        }
        Ok(tree)
    }
}
