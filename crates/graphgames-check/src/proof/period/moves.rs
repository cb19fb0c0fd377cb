//! The options of a type of fragment, derived from the game and the link. The file has no say in them.

use std::collections::HashMap;

use super::strip::{Block, Ends, LARGEST, components};
use crate::Failure;
use crate::proof::games::{Game, Moves};
use crate::proof::records::Memory;
use crate::rejection::{Rejection, ensure};

const WIDEST: usize = 16;

/// What a move leaves of a sample: short pieces worth `shift`, and one long fragment or two.
pub(super) struct Left {
    pub(super) shift: u16,
    /// The ends of each, and the fewest links that it can have.
    pub(super) fragments: Vec<([Block; 2], usize)>,
    /// How many fewer links they have together than the position had.
    pub(super) cost: usize,
}

pub(super) struct Player<'a> {
    game: Game,
    link: &'a Block,
    /// How many links ahead an edge can go, and a move.
    pub(super) span: usize,
    reach: usize,
    /// The fewest links in a long stretch, and the links in a sample.
    long: usize,
    pub(super) sample: usize,
    known: HashMap<Block, u16>,
    pub(super) memory: Memory,
    pub(super) go_on: &'a mut dyn FnMut() -> bool,
}

impl<'a> Player<'a> {
    pub(super) fn new(
        game: Game,
        link: &'a Block,
        memory: Memory,
        go_on: &'a mut dyn FnMut() -> bool,
    ) -> Result<Self, Rejection> {
        link.check(LARGEST)?;
        ensure!(link.order > 0, "the link has no vertex");
        let span = link.edges.iter().map(|&[_, b]| b / link.order).fold(1, usize::max);
        let connects = |&radius: &usize| {
            let mut middle = radius * link.order..(radius + 2) * link.order;
            let pieces = components(&link.between(&Some(Default::default()), 2 * radius + 2).simple(), &[]);
            let home = pieces.iter().find(|piece| piece.contains(&middle.start));
            home.is_some_and(|piece| middle.all(|vertex| piece.binary_search(&vertex).is_ok()))
        };
        let radius = (0..=WIDEST).take_while(|radius| 2 * radius * link.order <= LARGEST).find(connects);
        let radius = radius.ok_or_else(|| Rejection::because("the links do not form one connected strip"))?;
        let (long, reach) = (2 * radius + span + 1, span * game.diameter());
        Ok(Self { game, link, span, reach, long, sample: 2 * long + reach + 1, known: HashMap::new(), memory, go_on })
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
    pub(super) fn value(&mut self, graph: &Block, pieces: &[Vec<usize>]) -> Result<u16, Failure> {
        let mut sum = 0;
        for piece in pieces.iter().map(|piece| graph.part(piece.iter().copied(), piece.len())) {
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

    /// What the moves leave of a sample, which stand for every move with that many links or more.
    pub(super) fn options(&mut self, ends: &Ends) -> Result<Vec<Left>, Failure> {
        let (width, count, long) = (self.link.order, self.sample, self.long);
        // A ring's moves are made on the open strip, whose two halves are then put together the other way round.
        let graph = self.link.between(&ends.clone().or_else(|| Some(Default::default())), count);
        let (simple, before, mut all) = (graph.simple(), ends.as_ref().map_or(0, |[left, _]| left.order), Vec::new());
        ensure!(ends.is_some() || components(&simple, &[]).len() == 1, "the ring falls apart when it is opened");
        for deleted in self.moves(&self.link.between(ends, count))? {
            // The left end is at 0, the links are at 1 to `count`, and the right end is after them.
            let places = deleted.iter().map(|&v| v.checked_sub(before).map_or(0, |v| (v / width).min(count) + 1));
            let (low, high) = (places.clone().min().unwrap_or(0), places.max().unwrap_or(0));
            let stretches = [low.saturating_sub(1), count.saturating_sub(high)];
            // Of the moves between two long stretches, those in one place stand for all their shifts.
            let is_model = stretches[0] == long && high - low <= self.reach;
            if !is_model && (ends.is_none() || stretches.iter().all(|&stretch| stretch >= long)) {
                continue;
            }
            let (mut pieces, mut fragments) = (components(&simple, &deleted), Vec::new());
            for (stretch, middle) in [(stretches[0], stretches[0] / 2), (stretches[1], count - 1 - stretches[1] / 2)] {
                if stretch >= long {
                    let home = pieces.iter().position(|piece| piece.contains(&(before + middle * width)));
                    let thick = || Rejection::because("the family is not thin: a move in the middle does not cut it");
                    fragments.push(self.fragment(&graph, &pieces.remove(home.ok_or_else(thick)?), before, middle));
                }
            }
            let cost = count - fragments.iter().map(|(_, links)| links).sum::<usize>();
            if is_model && ends.is_none() {
                let [([start, right], first), ([left, finish], second)] = [fragments.remove(0), fragments.remove(0)];
                ensure!(start.order + finish.order == 0, "the ring falls apart when it is opened");
                fragments.push(([left, right], first + second));
            } else if is_model {
                fragments[1].1 -= stretches[1] - long;
            }
            all.push(Left { shift: self.value(&graph, &pieces)?, fragments, cost });
        }
        Ok(all)
    }

    /// A piece as two ends, and the run of whole links through the link `middle`.
    fn fragment(&self, graph: &Block, piece: &[usize], before: usize, middle: usize) -> ([Block; 2], usize) {
        let start = |link: usize| before + link * self.link.order;
        let is_whole = |&link: &usize| (start(link)..start(link + 1)).all(|v| piece.binary_search(&v).is_ok());
        let first = middle - (0..middle).rev().take_while(is_whole).count();
        let links = (first..self.sample).take_while(is_whole).count();
        let [from, to] = [first, first + links].map(|link| piece.partition_point(|&v| v < start(link)));
        let left = graph.part(piece[..to].iter().copied(), from);
        ([left, graph.part(piece[from..].iter().rev().copied(), piece.len() - to)], links)
    }
}
