//! The cheapest candidates that make a pair or a core of sites safe, by branch and bound.
//!
//! Let x be a link from the first terminal to another. We want the cheapest set that spans every x, and here the greedy
//! algorithm fails, because the region may take in any of the other sites, as a Steiner tree may.
//!
//! The candidates outside a maximal set that does not span some x form a *cut* (a cocircuit), and every answer uses one of
//! them. Dual ascent charges each cut in turn its least remaining cost, until the candidates that have nothing left to
//! pay span x. The charges add up to a lower bound, those candidates hold an answer, and the search branches on a cut.
//!
//! Once the region's sites are fixed the greedy algorithm is exact. So a local search over those sites goes before
//! the branching, and gives the answer on networks too large for the proof.

use std::collections::VecDeque;

use super::Link;
use super::quotient::Quotient;
use crate::sparsity::NONE;
use crate::sparsity::pebbles::Pebbles;
use graphgames_core::VertexId;
use graphgames_core::budget::{Meter, Stop};
use graphgames_core::graph::Adjacency;

/// A saving below this share of the cost is taken for rounding error.
const ROUNDING: f64 = 1e-13;

pub(super) struct Answer {
    /// Places among the candidates, ascending.
    pub(super) chosen: Vec<u32>,
    /// How many links all the candidates together fall short by.
    pub(super) missing: usize,
    /// A lower bound on the cost, if the search did not finish.
    pub(super) at_least: Option<f64>,
}

/// The answers that hold all of `taken` and otherwise only some of `open`.
struct Branch {
    taken: Vec<u32>,
    open: Vec<u32>,
    /// Each child takes one of these, from the back, and forgoes those taken by the children before it.
    cut: Vec<u32>,
    bound: f64,
}

struct Search<'a> {
    base: Pebbles,
    /// Candidates are numbered from here in the pebble games, after the quotient's edges.
    first: u32,
    star: Vec<[u32; 2]>,
    ends: Vec<[u32; 2]>,
    costs: Vec<f64>,
    /// The candidates that the local search tries.
    likely: Vec<u32>,
    meter: &'a Meter,
    best: Vec<u32>,
    /// The vertices of the region that `best` makes.
    region: Vec<u32>,
    /// An answer must cost less than this to be better.
    to_beat: f64,
}

/// `candidates` must come cheapest first, and `likely` lists some of their places in order.
pub(super) fn cheapest(
    quotient: &Quotient,
    terminals: &[VertexId],
    candidates: &[Link],
    likely: Vec<u32>,
    meter: &Meter,
) -> Result<Answer, Stop> {
    let mut search = Search {
        base: quotient.pebbles(),
        first: quotient.ends.len() as u32,
        star: quotient.star(terminals),
        ends: candidates.iter().map(|link| quotient.classes(link.ends)).collect(),
        costs: candidates.iter().map(Link::weight).collect(),
        likely,
        meter,
        best: Vec::new(),
        region: Vec::new(),
        to_beat: f64::INFINITY,
    };
    let all: Vec<u32> = (0..candidates.len() as u32).collect();
    let missing = search.try_answer(&all)?;
    let mut at_least = None;
    if missing == 0 && search.to_beat > 0.0 {
        let mut root_bound = 0.0;
        if search.explore(quotient, all, &mut root_bound).is_err() {
            at_least = Some(root_bound).filter(|&bound| bound < search.to_beat);
        }
    }
    Ok(Answer { chosen: search.best, missing, at_least })
}

impl Search<'_> {
    fn cost(&self, links: &[u32]) -> f64 {
        links.iter().map(|&link| self.costs[link as usize]).sum()
    }

    /// The game with `links` added, and those of them that raised the rank.
    fn with(&self, links: &[u32]) -> Result<(Pebbles, Vec<u32>), Stop> {
        let (mut game, mut added) = (self.base.clone(), Vec::new());
        for (step, &link) in links.iter().enumerate() {
            self.tick(step)?;
            added.extend(game.add(self.ends[link as usize], self.first + link).then_some(link));
        }
        Ok((game, added))
    }

    fn tick(&self, step: usize) -> Result<(), Stop> {
        if step.is_multiple_of(64) { self.meter.check() } else { Ok(()) }
    }

    /// Keeps the circuits that each x closes in a greedy basis of `links`, if they are the best yet. Returns the links lacking.
    fn try_answer(&mut self, links: &[u32]) -> Result<usize, Stop> {
        // A basis alone contracts nothing, so the search that fails sees the whole circuit.
        let (mut game, _) = self.with(&self.with(links)?.1)?;
        let (mut circuits, mut region) = (Vec::new(), Vec::new());
        for &x in self.star.iter().filter(|[s, t]| s != t) {
            if game.gain(x) > 0 {
                return Ok(self.star.iter().flat_map(|&x| [x; 2]).filter(|&x| game.add(x, NONE)).count());
            }
            circuits.extend(game.searched_edges().filter_map(|edge| edge.checked_sub(self.first)));
            region.extend(game.searched().iter().chain(&x));
        }
        circuits.sort_unstable();
        circuits.dedup();
        let cost = self.cost(&circuits);
        if cost < self.to_beat {
            (self.best, self.region, self.to_beat) = (circuits, region, cost * (1.0 - ROUNDING));
        }
        Ok(0)
    }

    /// Tries the candidates among the vertices that are `inside`, and says whether that beat the best.
    fn try_within(&mut self, inside: impl Fn(u32) -> bool) -> Result<bool, Stop> {
        let links = self.likely.iter().copied().filter(|&link| self.ends[link as usize].into_iter().all(&inside));
        let (links, before): (Vec<u32>, _) = (links.collect(), self.to_beat);
        self.meter.check()?;
        self.try_answer(&links)?;
        Ok(self.to_beat < before)
    }

    /// Tries ever more of the vertices that lie few hops off the way between the terminals.
    fn try_balls(&mut self, quotient: &Quotient) -> Result<(), Stop> {
        let likely = self.likely.iter().map(|&link| &self.ends[link as usize]);
        let adjacency = Adjacency::undirected(quotient.order, quotient.ends.iter().chain(likely).copied().zip(0..));
        let hops_from = |terminal| {
            let (mut hops, mut queue) = (vec![NONE; quotient.order], VecDeque::from([(terminal, 0)]));
            while let Some((vertex, distance)) = queue.pop_front() {
                if hops[vertex as usize] == NONE {
                    hops[vertex as usize] = distance;
                    queue.extend(adjacency.of(vertex).iter().map(|&(other, _)| (other, distance + 1)));
                }
            }
            hops
        };
        let (from_s, mut detour) = (hops_from(self.star[0][0]), vec![NONE; quotient.order]);
        for &[_, t] in &self.star {
            self.meter.check()?;
            let direct = from_s[t as usize];
            for ((least, from_s), from_t) in detour.iter_mut().zip(&from_s).zip(hops_from(t)) {
                *least = (from_s.saturating_add(from_t) - direct).min(*least);
            }
        }
        for slack in [0, 1, 2, 3, 4, 6, 8, 16] {
            self.try_within(|vertex| detour[vertex as usize] <= slack)?;
        }
        Ok(())
    }

    /// Drops or admits one vertex of the region at a time, while that saves anything.
    fn polish(&mut self) -> Result<(), Stop> {
        let order = self.base.order();
        // In a large network most vertices are no use, so dropping gets its turn before admitting.
        let (mut admitting, mut improved) = (false, false);
        loop {
            let mut inside = self.inside(order);
            for vertex in 0..order as u32 {
                if inside[vertex as usize] != admitting
                    && self.try_within(|other| inside[other as usize] != (other == vertex))?
                {
                    (inside, improved) = (self.inside(order), true);
                }
            }
            if admitting && !improved {
                return Ok(());
            }
            (admitting, improved) = (!improved, false);
        }
    }

    fn inside(&self, order: usize) -> Vec<bool> {
        let mut inside = vec![false; order];
        self.region.iter().for_each(|&vertex| inside[vertex as usize] = true);
        inside
    }

    /// The members of `open` that a greedy maximal set misses, if it extends `game` and does not span x.
    fn cut(&self, game: &Pebbles, x: [u32; 2], open: &[u32]) -> Result<Vec<u32>, Stop> {
        let (mut without, mut with) = (game.clone(), game.clone());
        with.add(x, NONE);
        let mut cut = Vec::new();
        for (step, &link) in open.iter().enumerate() {
            self.tick(step)?;
            let ends = self.ends[link as usize];
            if with.add(ends, NONE) {
                without.add(ends, NONE);
            } else if !without.spans(ends) {
                cut.push(link);
            }
        }
        Ok(cut)
    }

    /// Bounds a branch by dual ascent, and returns it unless it holds nothing better. `bound` rises as it goes.
    fn assess(&mut self, taken: Vec<u32>, mut open: Vec<u32>, bound: &mut f64) -> Result<Option<Branch>, Stop> {
        *bound = self.cost(&taken);
        let (mut game, _) = self.with(&taken)?;
        let mut left = self.costs.clone();
        let (mut paid, mut unpaid) = (taken.clone(), open.clone());
        let mut cuts = Vec::new();
        // An answer costs at least the bound plus what is left on each of its links.
        let prune = |open: &mut Vec<u32>, left: &[f64], room: f64| open.retain(|&link| left[link as usize] < room);
        while let Some(&x) = self.star.iter().find(|&&x| game.gain(x) > 0) {
            prune(&mut unpaid, &left, self.to_beat - *bound);
            unpaid.sort_by(|&a, &b| left[a as usize].total_cmp(&left[b as usize]));
            let cut = self.cut(&game, x, &unpaid)?;
            let Some(&cheapest) = cut.first() else { return Ok(None) };
            let charge = left[cheapest as usize];
            *bound += charge;
            cut.iter().for_each(|&link| left[link as usize] -= charge);
            for link in unpaid.extract_if(.., |&mut link| left[link as usize] == 0.0) {
                paid.extend(game.add(self.ends[link as usize], NONE).then_some(link));
            }
            // Only the smallest few cuts can be the one to branch on, and memory stays linear.
            cuts.push(cut);
            if cuts.len() > 16 {
                cuts.sort_by_key(Vec::len);
                cuts.truncate(8);
            }
        }
        self.try_answer(&paid)?;
        prune(&mut open, &left, self.to_beat - *bound);
        cuts.iter_mut().for_each(|cut| prune(cut, &left, self.to_beat - *bound));
        let Some(mut cut) = cuts.into_iter().min_by_key(Vec::len) else { return Ok(None) };
        cut.sort_by(|&a, &b| left[b as usize].total_cmp(&left[a as usize]));
        Ok(Some(Branch { taken, open, cut, bound: *bound }))
    }

    fn explore(&mut self, quotient: &Quotient, all: Vec<u32>, root_bound: &mut f64) -> Result<(), Stop> {
        self.try_balls(quotient)?;
        self.polish()?;
        let mut stack = Vec::from_iter(self.assess(Vec::new(), all, root_bound)?);
        self.polish()?;
        while let Some(branch) = stack.last_mut() {
            self.meter.check()?;
            let Some(link) = branch.cut.pop().filter(|_| branch.bound < self.to_beat) else {
                stack.pop();
                continue;
            };
            branch.open.retain(|&other| other != link);
            let (taken, open) = ([&branch.taken[..], &[link]].concat(), branch.open.clone());
            stack.extend(self.assess(taken, open, &mut 0.0)?);
        }
        Ok(())
    }
}
