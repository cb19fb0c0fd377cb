//! Seeing that what a move leaves is a sum of listed graphs, and so what is known of its value.
//!
//! The file says where each listed graph lies. Nothing of that is trusted: the copies must be disjoint, and must have
//! between them exactly the edges that the position has.

use super::games::Game;
use super::listed::{Drawing, Facts, Listed, Sort};
use super::records::Bits;
use super::simple::Simple;
use crate::rejection::{Rejection, ensure};

/// What is known of a position: its values are those of one listed graph, XOR `shift`.
pub(super) struct Known {
    main: Facts,
    pub(super) shift: u16,
}

impl Known {
    pub(super) fn value(&self) -> Option<u16> {
        self.main.value.map(|value| value ^ self.shift)
    }

    /// Whether it has another value, or an option that has this one.
    pub(super) fn lacks(&self, value: u16) -> bool {
        let has_option = self.main.options.checked_shr((value ^ self.shift).into()).is_some_and(|bits| bits & 1 == 1);
        self.value().map_or(has_option, |own| own != value)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Deleted,
    Bare,
    Covered,
}

pub(super) struct Sums {
    pub(super) game: Game,
    pub(super) misere: bool,
    pub(super) listed: Listed,
    /// For one who plays from the proof: the graphs of the sums that have been read, and where their vertices lie.
    pub(super) terms: Option<Vec<(usize, Vec<u32>)>>,
    states: Vec<State>,
    /// The graph being placed, where its vertices lie, and which vertices of the position those are.
    piece: Drawing,
    images: Vec<u32>,
    is_image: Vec<bool>,
}

impl Sums {
    pub(super) fn new(game: Game, misere: bool) -> Self {
        let (listed, states, images, is_image) = Default::default();
        Self { game, misere, listed, terms: None, states, piece: Drawing::EMPTY, images, is_image }
    }

    /// Reads the sum that `graph` is after the move `made`, which may be empty, as a position of this sort.
    pub(super) fn read(
        &mut self,
        graph: &Simple,
        made: &[u32],
        sort: Sort,
        bits: &mut Bits,
    ) -> Result<Known, Rejection> {
        self.states.clear();
        self.states.resize(graph.order(), State::Bare);
        self.is_image.resize(graph.order(), false);
        for &vertex in made.iter().chain(self.game.also_deletes(graph, made)) {
            self.states[vertex as usize] = State::Deleted;
        }
        let (mut shift, mut twos, mut edges, mut unmatched) = (0, 0u64, 0, None);
        let mut main = loop {
            let (is_main, number) = (!bits.flag()?, bits.number()? as usize);
            let facts = self.listed.get(number, &mut self.piece)?;
            self.place(graph, bits)?;
            self.terms.iter_mut().for_each(|terms| terms.push((number, self.images.clone())));
            edges += self.piece.edges.len();
            if is_main {
                break facts;
            }
            ensure!(
                self.piece.sort == Sort::Summand,
                "misère values do not add, and graph {number} is a whole position"
            );
            match facts.value {
                // Beside anything, *1 flips the last bit of the value, and *3 is *2 + *1.
                Some(heap) if self.misere => (shift, twos) = (shift ^ heap & 1, twos + u64::from(heap / 2)),
                // Sprague and Grundy.
                Some(value) => shift ^= value,
                None => {
                    ensure!(!self.misere, "equal graphs do not cancel in misère play, and graph {number} has no value");
                    ensure!(unmatched.is_none_or(|other| other == number), "two different graphs cannot cancel");
                    unmatched = unmatched.xor(Some(number));
                }
            }
        };
        ensure!(unmatched.is_none(), "a graph with no value has no copy to cancel it");
        self.check_cover(graph, edges)?;
        match (sort, self.piece.sort) {
            (Sort::Whole(own), Sort::Whole(theirs)) => {
                ensure!(u64::from(own) + twos == u64::from(theirs), "the heaps of 2 do not match");
            }
            (Sort::Summand, Sort::Summand) if twos == 0 => {}
            // Misère heaps add by XOR only while at most one is above 1.
            (Sort::Summand, Sort::Summand) => {
                ensure!(twos == 1, "two heaps above 1 do not add in misère play");
                main = Facts { value: main.value.filter(|&heap| heap < 2), options: main.options & 0b11 };
                shift ^= 2;
            }
            _ => ensure!(false, "the last graph of a sum is of the wrong sort"),
        }
        Ok(Known { main, shift })
    }

    /// Reads where the piece lies, checks that it does, and covers those vertices.
    fn place(&mut self, graph: &Simple, bits: &mut Bits) -> Result<(), Rejection> {
        let Self { states, piece, images, is_image, .. } = self;
        images.clear();
        let mut edges = piece.edges.iter().peekable();
        for vertex in 0..piece.order as u32 {
            if images.len() == vertex as usize {
                let image = bits.below(graph.order())?;
                images.push(image);
                is_image[image as usize] = true;
            }
            let here = images[vertex as usize];
            while let Some(&[_, other]) = edges.next_if(|edge| edge[0] == vertex) {
                if let Some(&there) = images.get(other as usize) {
                    ensure!(graph.joins(here, there), "a renumbering sends an edge to a pair that is none");
                    continue;
                }
                // The edge that first reaches a vertex chooses among the neighbours, so it needs no test.
                let mut unused = graph.neighbours(here).iter().filter(|&&next| !is_image[next as usize]);
                let choice = bits.below(unused.clone().count())?;
                let image = *unused.nth(choice as usize).expect("the choice is below their number");
                images.push(image);
                is_image[image as usize] = true;
            }
        }
        for &image in images.iter() {
            is_image[image as usize] = false;
            let before = std::mem::replace(&mut states[image as usize], State::Covered);
            ensure!(before == State::Bare, "a renumbering is no bijection: vertex {image} is deleted or used twice");
        }
        Ok(())
    }

    /// Checks that the pieces, which have so many edges, are all of the position that matters.
    fn check_cover(&self, graph: &Simple, edges: usize) -> Result<(), Rejection> {
        let is = |state| move |vertex: &&u32| self.states[**vertex as usize] == state;
        let around = |vertex: u32| graph.neighbours(vertex).iter().filter(|other| !is(State::Deleted)(other));
        let mut ends = 0;
        for vertex in graph.vertices() {
            match self.states[vertex as usize] {
                State::Deleted => {}
                State::Covered => ends += graph.neighbours(vertex).iter().filter(is(State::Covered)).count(),
                State::Bare => {
                    ensure!(self.game.has_leaf_rule(), "vertex {vertex} is left out, and this game has no leaf rule");
                    let is_leaf = |&vertex: &u32| around(vertex).nth(1).is_none();
                    let has_leaf =
                        |&carrier: &u32| graph.neighbours(carrier).iter().filter(is(State::Covered)).any(is_leaf);
                    ensure!(around(vertex).all(has_leaf), "vertex {vertex} is left out, and a neighbour keeps no leaf");
                }
            }
        }
        ensure!(ends == 2 * edges, "the position has edges that its sum lacks");
        Ok(())
    }
}
