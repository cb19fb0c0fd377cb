//! What a move leaves of a shape.
//!
//! A stretch of untouched links is *long* if one more link in its middle changes neither which moves are legal nor what
//! is connected. So one sample of each type, with room for a move between two long stretches, shows every move that the
//! type has at any greater lengths.

use std::ops::Range;

use super::{Arm, Block, MOST_ARMS, Shape, Unfit};

/// The most links on each side that it may take to connect two neighbouring links.
const WIDEST: usize = 16;

/// The constants of an arm, in links.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gauge {
    /// The fewest in a long stretch.
    pub(super) long: usize,
    /// The most that a move reaches past its first.
    pub(super) reach: usize,
    pub(super) sample: usize,
}

impl Gauge {
    pub(super) fn of(link: &Block, diameter: usize) -> Result<Self, Unfit> {
        let radius = (0..=WIDEST).find(|&radius| {
            let count = 2 * radius + 2;
            let (_, homes) = Block::new(count * link.order, link.repeated(count, false)).pieces(&[]);
            homes[radius * link.order..(radius + 2) * link.order].windows(2).all(|pair| pair[0] == pair[1])
        });
        let (long, reach) = (2 * radius.ok_or(Unfit::Apart)? + link.span() + 1, diameter * link.span());
        Ok(Self { long, reach, sample: 2 * long + reach + 1 })
    }

    /// The long stretches of an arm with these vertices. `deleted` ascends.
    pub(super) fn stretches(self, span: &Range<u32>, width: usize, deleted: &[u32]) -> Vec<Range<usize>> {
        let touched = deleted.iter().filter(|vertex| span.contains(vertex));
        let ends = touched.map(|vertex| (vertex - span.start) as usize / width).chain([span.len() / width]);
        let stretches = ends.scan(0, |start, end| Some(std::mem::replace(start, end + 1)..end));
        stretches.filter(|stretch| stretch.len() >= self.long).collect()
    }
}

/// The whole links round a long stretch, which become an arm of a fragment.
pub(super) struct Run {
    pub(super) arm: usize,
    pub(super) vertices: Range<u32>,
    pub(super) links: usize,
    home: u32,
}

/// A shape with a number of links in each arm.
pub(super) struct Sample<'a> {
    shape: &'a Shape,
    pub(super) graph: Block,
    pub(super) spans: Vec<Range<u32>>,
}

/// The short pieces, and the fragments with the runs that their arms are.
pub(super) type Left = (Vec<Block>, Vec<(Shape, Vec<Run>)>);

impl<'a> Sample<'a> {
    pub(super) fn new(shape: &'a Shape, counts: &[usize]) -> Self {
        Self { shape, graph: shape.build(counts), spans: shape.spans(counts) }
    }

    /// `stretches` are the long ones of each arm.
    pub(super) fn cut(&self, deleted: &[u32], stretches: &[Vec<Range<usize>>]) -> Result<Left, Unfit> {
        let ((pieces, homes), mut runs) = (self.graph.pieces(deleted), Vec::new());
        for (arm, (span, stretches)) in self.spans.iter().zip(stretches).enumerate() {
            let width = self.shape.arms[arm].link.order;
            let middles = Vec::from_iter(stretches.iter().map(|stretch| (stretch.start + stretch.end) / 2));
            if let [left, right] = middles[..] {
                let outside = (0..self.graph.order as u32).filter(|vertex| !span.contains(vertex));
                let (_, alone) = self.graph.pieces(&Vec::from_iter(outside.chain(deleted.iter().copied())));
                if alone[span.start as usize + left * width] == alone[span.start as usize + right * width] {
                    return Err(Unfit::Thick);
                }
            }
            let within = &homes[span.start as usize..span.end as usize];
            for middle in middles {
                let home = within[middle * width].unwrap_or_default();
                let is_whole = |link: &usize| within[link * width..][..width].iter().all(|&at| at == Some(home));
                let first = middle - (0..middle).rev().take_while(is_whole).count();
                let links = (first..within.len() / width).take_while(is_whole).count();
                let start = span.start + (first * width) as u32;
                runs.push(Run { arm, vertices: start..start + (links * width) as u32, links, home });
            }
        }
        let (mut short, mut fragments) = (Vec::new(), Vec::new());
        for (home, piece) in (0..).zip(pieces) {
            let own = Vec::from_iter(runs.extract_if(.., |run| run.home == home));
            match own.len() {
                0 => short.push(piece),
                1..=MOST_ARMS => {
                    fragments.push((self.fragment(&own, |vertex| homes[vertex as usize] == Some(home)), own))
                }
                _ => return Err(Unfit::Arms),
            }
        }
        Ok((short, fragments))
    }

    fn fragment(&self, runs: &[Run], is_inside: impl Fn(u32) -> bool) -> Shape {
        let is_core = |vertex: &u32| is_inside(*vertex) && runs.iter().all(|run| !run.vertices.contains(vertex));
        let core = Vec::from_iter((0..self.graph.order as u32).filter(is_core));
        let arm = |Run { arm, vertices, .. }: &Run| {
            let (Arm { link, origin, .. }, span) = (&self.shape.arms[*arm], &self.spans[*arm]);
            let (mut head, mut tail) = (Vec::new(), Vec::new());
            let place = |vertex: u32| (vertex - span.start) as usize / link.order;
            for [outer, inner] in self.graph.edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
                let Some(number) = vertices.contains(&inner).then(|| core.binary_search(&outer).ok()).flatten() else {
                    continue;
                };
                // An edge that goes further than a link's own has gone round a ring.
                let is_head = match span.contains(&outer) {
                    true => outer < inner && place(inner) - place(outer) <= link.span(),
                    false => place(inner) < link.span(),
                };
                match is_head {
                    true => head.push([number as u32, inner - vertices.start]),
                    false => tail.push([number as u32, vertices.end - 1 - inner]),
                }
            }
            Arm { link: link.clone(), head, tail, ring: false, origin: *origin }
        };
        Shape { core: self.graph.part(&core), arms: runs.iter().map(arm).collect() }.tidied().0
    }
}
