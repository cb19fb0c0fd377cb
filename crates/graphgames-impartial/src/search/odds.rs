//! The chance that a position has a given value, learnt from the search so far.
//!
//! Values are far from evenly spread. They follow the likely length of the game, and so the numbers of vertices and of
//! leaves: one size can be ten times as likely as the next to have the value wanted. This only orders the moves.

const ORDERS: usize = 64;
const LEAVES: usize = 8;
const VALUES: usize = 8;
const CELLS: usize = ORDERS * LEAVES * VALUES;
/// The surprise of a question about which nothing is known.
pub(crate) const UNKNOWN: u8 = 48;

/// A position's number of vertices and of leaves, as a row of the table.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shape(u16);

impl Shape {
    /// Larger orders wrap round by a multiple of 4, which is about the period.
    #[inline]
    pub(crate) fn new(order: u16, leaves: u16) -> Self {
        let order = order.min(ORDERS as u16 - 4 + order % 4);
        Self(order * LEAVES as u16 + leaves.min(LEAVES as u16 - 1))
    }

    #[inline]
    pub(crate) fn leaves(self) -> u16 {
        self.0 % LEAVES as u16
    }

    #[inline]
    fn cell(self, value: u16) -> usize {
        usize::from(self.0) * VALUES + usize::from(value).min(VALUES - 1)
    }
}

/// Answers of yes, and questions.
#[derive(Clone, Copy, Debug, Default)]
struct Tally(f32, f32);

impl Tally {
    /// The share of yes, leaning on `prior` while the questions are few.
    fn chance(self, prior: f32) -> f32 {
        (self.0 + 16.0 * prior) / (self.1 + 16.0)
    }
}

/// Both tables stay empty through a small search.
#[derive(Debug, Default)]
pub(crate) struct Odds {
    tallies: Vec<Tally>,
    surprises: Vec<u8>,
    questions: u64,
    next_review: u64,
}

impl Odds {
    /// About -16 log2 of the chance.
    #[inline]
    pub(crate) fn surprise(&self, shape: Shape, value: u16) -> u8 {
        self.surprises.get(shape.cell(value)).copied().unwrap_or(UNKNOWN)
    }

    #[inline]
    pub(crate) fn record(&mut self, shape: Shape, value: u16, is_yes: bool) {
        if let Some(Tally(yes, all)) = self.tallies.get_mut(shape.cell(value)) {
            (*yes, *all) = (*yes + f32::from(u8::from(is_yes)), *all + 1.0);
        }
        self.questions += 1;
        if self.questions > self.next_review + 64 {
            self.review();
        }
    }

    #[cold]
    fn review(&mut self) {
        self.next_review = self.questions + (self.questions / 8).min(1 << 14);
        self.tallies.resize(CELLS, Tally::default());
        self.surprises.resize(CELLS, UNKNOWN);
        for value in 0..VALUES {
            let mut by_order = [if value < 4 { 0.125 } else { 0.04 }; ORDERS];
            for order in 4..ORDERS {
                let cells = (0..LEAVES).map(|leaves| (order * LEAVES + leaves) * VALUES + value);
                let all = cells
                    .clone()
                    .map(|cell| self.tallies[cell])
                    .fold(Tally::default(), |a, b| Tally(a.0 + b.0, a.1 + b.1));
                by_order[order] = all.chance(0.75 * by_order[order - 4] + 0.25 * by_order[0]);
                for cell in cells {
                    let chance = self.tallies[cell].chance(by_order[order]);
                    self.surprises[cell] = (-super::cost::log(chance)).clamp(0, 255) as u8;
                    if self.tallies[cell].1 > 1e6 {
                        self.tallies[cell] = Tally(self.tallies[cell].0 / 2.0, self.tallies[cell].1 / 2.0);
                    }
                }
            }
        }
    }
}
