//! The options of a type of fragment, derived from the game and its shape. The file has no say in them.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::shape::{Arm, Block, LARGEST, MOST_ARMS, Shape, components};
use crate::Failure;
use crate::proof::games::{Game, Moves};
use crate::proof::records::Memory;
use crate::rejection::{Rejection, ensure};

const WIDEST: usize = 16;
/// The two sides of a cut arm have their lengths at these places, after those of the arms.
pub(super) const SIDES: [usize; 2] = [MOST_ARMS, MOST_ARMS + 1];

/// An option, at any lengths from a sample's on.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Left {
    /// The value of the short pieces.
    pub(super) shift: u16,
    /// Each fragment's type, and for each of its arms the place of a length and how many links fewer it has.
    pub(super) fragments: Vec<(usize, Vec<[usize; 2]>)>,
    pub(super) cut: Option<Cut>,
}

/// The two sides of this arm share all but `cost` of its links in every way that gives each at least `least`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cut {
    pub(super) arm: usize,
    pub(super) cost: usize,
    pub(super) least: [usize; 2],
}

/// An arm's constants, in links: the fewest in a long stretch, the most that a move spans, and those of a sample.
#[derive(Clone, Copy)]
pub(super) struct Gauge {
    long: usize,
    reach: usize,
    pub(super) sample: usize,
}

/// A fragment's type, and for each of its arms the arm that it was in and its links there.
pub(super) type Fragment = (usize, Vec<(usize, Range<usize>)>);

pub(super) struct Player<'a> {
    game: Game,
    pub(super) gauges: Vec<Gauge>,
    /// The types that have been met.
    pub(super) shapes: Vec<Shape>,
    numbers: HashMap<Shape, usize>,
    known: HashMap<Block, u16>,
    pub(super) memory: &'a mut Memory,
    pub(super) go_on: &'a mut dyn FnMut() -> bool,
}

fn gauge(Arm { link, .. }: &Arm, game: &Game) -> Result<Gauge, Rejection> {
    let arm = Arm { link: link.clone(), head: Vec::new(), tail: Vec::new(), ring: false, origin: 0 };
    let bare = Shape { core: Block::default(), arms: vec![arm] };
    let connects = |&radius: &usize| {
        let mut middle = radius * link.order..(radius + 2) * link.order;
        let pieces = components(&bare.build(&[2 * radius + 2]).simple(), &[]);
        let home = pieces.iter().find(|piece| piece.contains(&middle.start));
        home.is_some_and(|piece| middle.all(|vertex| piece.binary_search(&vertex).is_ok()))
    };
    let radius = (0..=WIDEST).take_while(|radius| 2 * radius * link.order <= LARGEST).find(connects);
    let radius = radius.ok_or_else(|| Rejection::because("the links do not form one connected strip"))?;
    let (long, reach) = (2 * radius + link.span() + 1, link.span() * game.diameter());
    Ok(Gauge { long, reach, sample: 2 * long + reach + 1 })
}

impl<'a> Player<'a> {
    /// The board has been [checked](Shape::checked).
    pub(super) fn new(
        game: &Game,
        board: &Shape,
        memory: &'a mut Memory,
        go_on: &'a mut dyn FnMut() -> bool,
    ) -> Result<Self, Rejection> {
        let gauges = board.arms.iter().map(|arm| gauge(arm, game)).collect::<Result<_, _>>()?;
        let (numbers, known) = Default::default();
        Ok(Self { game: game.clone(), gauges, shapes: Vec::new(), numbers, known, memory, go_on })
    }

    pub(super) fn samples(&self, shape: &Shape) -> Vec<usize> {
        shape.arms.iter().map(|arm| self.gauges[arm.origin].sample).collect()
    }

    pub(super) fn number(&mut self, shape: Shape) -> Result<usize, Failure> {
        if !self.numbers.contains_key(&shape) {
            ensure!(shape.arms.len() <= MOST_ARMS, "a fragment has more than {MOST_ARMS} arms");
            let order = shape.bounds(&self.samples(&shape))[shape.arms.len()];
            ensure!(order <= LARGEST, "a sample of a fragment has more than {LARGEST} vertices");
            let edges = shape.arms.iter().map(|arm| arm.link.edges.len() + arm.head.len() + arm.tail.len());
            self.memory.spend(1024 + 64 * (shape.core.edges.len() + edges.sum::<usize>()))?;
            self.numbers.insert(shape.clone(), self.shapes.len());
            self.shapes.push(shape.clone());
        }
        Ok(self.numbers[&shape])
    }

    /// What each move deletes.
    fn moves(&mut self, graph: &Block) -> Result<Vec<Vec<usize>>, Failure> {
        if !(self.go_on)() {
            return Err(Failure::Stopped);
        }
        let (graph, mut moves) = (graph.simple(), Moves::default());
        // Each level of play holds one list.
        self.game.list(&graph, &mut moves, &mut self.memory.share(graph.order().max(1)))?;
        let deleted =
            |made: &[u32]| made.iter().chain(self.game.also_deletes(&graph, made)).map(|&v| v as usize).collect();
        Ok(moves.iter().map(deleted).collect())
    }

    /// The value of some components of a graph, by playing every game on each.
    fn value(&mut self, graph: &Block, pieces: &[Vec<usize>]) -> Result<u16, Failure> {
        let mut sum = 0;
        for piece in pieces.iter().map(|piece| graph.part(piece)) {
            if !self.known.contains_key(&piece) {
                let (simple, mut options) = (piece.simple(), Vec::new());
                for deleted in self.moves(&piece)? {
                    options.push(self.value(&piece, &components(&simple, &deleted))?);
                }
                let mex = (0..=u16::MAX).find(|value| !options.contains(value));
                self.memory.spend(160 + 16 * piece.edges.len())?;
                self.known.insert(piece.clone(), mex.ok_or_else(|| Rejection::because("a value is too great"))?);
            }
            sum ^= self.known[&piece];
        }
        Ok(sum)
    }

    /// The long stretches of links that a move does not touch, in each arm.
    pub(super) fn stretches(&self, shape: &Shape, counts: &[usize], deleted: &[usize]) -> Vec<Vec<Range<usize>>> {
        let long = |(arm, ends): (&Arm, &[usize])| {
            let inside = deleted.iter().filter(|vertex| (ends[0]..ends[1]).contains(vertex));
            let touched =
                BTreeSet::from_iter(inside.chain(&ends[1..]).map(|vertex| (vertex - ends[0]) / arm.link.order));
            let starts = std::iter::once(0).chain(touched.iter().map(|link| link + 1));
            let stretches = starts.zip(&touched).map(|(start, &end)| start..end);
            stretches.filter(|stretch| stretch.len() >= self.gauges[arm.origin].long).collect()
        };
        shape.arms.iter().zip(shape.bounds(counts).windows(2)).map(long).collect()
    }

    /// What a move leaves: the value of the short pieces, and a fragment for each piece with a long stretch.
    pub(super) fn leave(
        &mut self,
        shape: &Shape,
        counts: &[usize],
        deleted: &[usize],
        stretches: &[Vec<Range<usize>>],
    ) -> Result<(u16, Vec<Fragment>), Failure> {
        let (graph, bounds) = (shape.build(counts), shape.bounds(counts));
        let (simple, mut short, mut fragments) = (graph.simple(), Vec::new(), Vec::new());
        let link = |arm: usize, link: usize| bounds[arm] + link * shape.arms[arm].link.order;
        let middle = |stretch: &Range<usize>| (stretch.start + stretch.end) / 2;
        for (arm, both) in stretches.iter().enumerate().filter(|(_, long)| long.len() > 1) {
            let outside = (0..bounds[arm]).chain(bounds[arm + 1]..graph.order).chain(deleted.iter().copied());
            let joins = |piece: &Vec<usize>| both.iter().all(|stretch| piece.contains(&link(arm, middle(stretch))));
            let is_cut = !components(&simple, &Vec::from_iter(outside)).iter().any(joins);
            ensure!(is_cut, "the family is not thin: a move in the middle does not cut it");
        }
        for piece in components(&simple, deleted) {
            let mut runs = Vec::new();
            for (arm, stretch) in
                stretches.iter().enumerate().flat_map(|(arm, long)| long.iter().map(move |one| (arm, one)))
            {
                let is_whole =
                    |&at: &usize| (link(arm, at)..link(arm, at + 1)).all(|v| piece.binary_search(&v).is_ok());
                let (before, after) = ((0..middle(stretch)).rev(), middle(stretch)..counts[arm]);
                let [before, after] = [before.take_while(is_whole).count(), after.take_while(is_whole).count()];
                runs.extend((after > 0).then(|| (arm, middle(stretch) - before..middle(stretch) + after)));
            }
            if runs.is_empty() {
                short.push(piece);
                continue;
            }
            // The core is numbered breadth first from the arms, so that few types are copies of another.
            let spans = Vec::from_iter(runs.iter().map(|(arm, run)| link(*arm, run.start)..link(*arm, run.end)));
            let (mut core, mut arms) = (Vec::new(), Vec::new());
            let outer = |vertex: usize| {
                let others = simple.neighbours(vertex as u32).iter().map(|&other| other as usize);
                others.filter(|other| {
                    piece.binary_search(other).is_ok() && !spans.iter().any(|span| span.contains(other))
                })
            };
            for (&(arm, _), span) in runs.iter().zip(&spans) {
                let mut own = Arm { head: Vec::new(), tail: Vec::new(), ring: false, ..shape.arms[arm].clone() };
                let (place, far) = (|vertex: usize| (vertex - bounds[arm]) / own.link.order, own.link.span());
                for (inner, other) in span.clone().flat_map(|inner| outer(inner).map(move |other| (inner, other))) {
                    let number = core.iter().position(|&known| known == other).unwrap_or(core.len());
                    core.extend((number == core.len()).then_some(other));
                    // An edge that goes further than a link's own has gone round a ring.
                    let is_head = match (bounds[arm]..bounds[arm + 1]).contains(&other) {
                        true => other < inner && place(inner) - place(other) <= far,
                        false => place(inner) < far,
                    };
                    if is_head {
                        own.head.push([number, inner - span.start])
                    } else {
                        own.tail.push([number, span.end - 1 - inner])
                    }
                }
                arms.push(own);
            }
            for next in 0.. {
                let Some(&vertex) = core.get(next) else { break };
                let found = Vec::from_iter(outer(vertex).filter(|other| !core.contains(other)));
                core.extend(found);
            }
            fragments.push((self.number(Shape { core: graph.part(&core), arms })?, runs));
        }
        Ok((self.value(&graph, &short)?, fragments))
    }

    /// What the moves leave of a sample, which stand for every move with that many links or more in each arm.
    pub(super) fn options(&mut self, shape: &Shape) -> Result<BTreeSet<Left>, Failure> {
        let (counts, mut all) = (self.samples(shape), BTreeSet::new());
        for deleted in self.moves(&shape.build(&counts))? {
            let stretches = self.stretches(shape, &counts, &deleted);
            let (cut, first) = (stretches.iter().position(|long| long.len() > 1), &shape.arms[0]);
            let Gauge { long, reach, .. } = self.gauges[shape.arms[cut.unwrap_or(0)].origin];
            // Of the moves in a ring, or between two long stretches, those in one place stand for all their shifts.
            let links = deleted.iter().map(|vertex| vertex / first.link.order);
            let is_shifted = first.ring && (links.clone().min() > Some(0) || links.max() > Some(reach));
            if is_shifted || cut.is_some_and(|arm| stretches[arm][0].len() != long) {
                continue;
            }
            let (shift, fragments) = self.leave(shape, &counts, &deleted, &stretches)?;
            let mut sides = [0; 2];
            let mut length = |(arm, run): (usize, Range<usize>)| {
                if cut != Some(arm) {
                    return [arm, counts[arm] - run.len()];
                }
                let side = usize::from(run.start >= long);
                sides[side] = run.len();
                [SIDES[side], 0]
            };
            let mut fragments = Vec::from_iter(
                fragments.into_iter().map(|(kind, runs)| (kind, runs.into_iter().map(&mut length).collect())),
            );
            let cut = cut.map(|arm| {
                let least = [sides[0], sides[1] - (stretches[arm][1].len() - long)];
                Cut { arm, cost: counts[arm] - sides[0] - sides[1], least }
            });
            fragments.sort_unstable();
            self.memory.spend(128 + 128 * fragments.len())?;
            all.insert(Left { shift, fragments, cut });
        }
        Ok(all)
    }

    /// The same graph where one arm has fewer links than a sample, and so belongs to the core.
    pub(super) fn shortened(&mut self, shape: &Shape, arm: usize, links: usize) -> Result<Left, Failure> {
        let mut counts = self.samples(shape);
        let mut stretches = self.stretches(shape, &counts, &[]);
        (counts[arm], stretches[arm]) = (links, Vec::new());
        let (shift, fragments) = self.leave(shape, &counts, &[], &stretches)?;
        self.memory.spend(128 + 128 * fragments.len())?;
        let length = |(arm, run): (usize, Range<usize>)| [arm, counts[arm] - run.len()];
        let fragments = fragments.into_iter().map(|(kind, runs)| (kind, runs.into_iter().map(length).collect()));
        Ok(Left { shift, fragments: fragments.collect(), cut: None })
    }
}
