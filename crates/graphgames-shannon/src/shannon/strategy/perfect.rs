//! The level `perfect`. It follows a [`Plan`], and so never gives up a won position.
//!
//! Mending alone would answer every idle move locally and win only when the board fills up. So when no remedy brings
//! the end nearer it solves afresh. A fresh plan's breach lies between the terminals, where one always does.

use super::paths::FAR;
use super::plan::{Breach, Plan};
use super::{Pick, pace, simple};
use crate::shannon::{EdgeState, Position, Side, solve};
use graphgames_core::EdgeId;
use graphgames_core::budget::Budget;
use graphgames_core::text::counted;

/// Past this many edges a look at the whole board costs far more than a repair, and only some moves take one.
const LARGE: usize = 4000;
const MOVES_BETWEEN_LOOKS: u32 = 32;
/// Up to this many edges, a missing plan is rebuilt from before the opponent's move, to say what that move broke.
const TEACHING: usize = 200;
/// The most edges that the solves of a lost position may cover together. Counting keeps the move repeatable.
const SWINDLING_WORK: usize = 400_000;

/// One side's player. It must be told of every move, and replaced when one is taken back.
#[derive(Clone, Debug, Default)]
pub struct Perfect {
    plan: Option<Plan>,
    since_look: u32,
}

impl Perfect {
    /// Takes note of the move that led to `position`.
    pub fn follow(&mut self, position: &Position, mover: Side, edge: EdgeId) {
        self.plan.take_if(|plan| !plan.follow(position, mover, edge));
    }

    /// `last` is the opponent's latest move, if that is known.
    pub fn choose(&mut self, position: &Position, side: Side, last: Option<EdgeId>, budget: &Budget) -> Pick {
        let size = position.graph().edge_count();
        self.since_look += 1;
        if size > LARGE
            && self.since_look < MOVES_BETWEEN_LOOKS
            && let Some(breach) = self.plan.as_ref().and_then(|plan| plan.breach.as_ref())
        {
            return mend(breach, side, breach.remedies[0]);
        }
        self.since_look = 0;
        if let Some(pick) = simple::win(position, side) {
            return pick;
        }
        if let (None, Some(last), ..=TEACHING) = (&self.plan, last, size) {
            let mut before = position.clone();
            before.set(last, EdgeState::Free);
            self.plan = Plan::new(&solve(&before), &before, side);
            self.follow(position, side.opponent(), last);
        }
        if let Some((pick, true)) = self.by_plan(position, side) {
            return pick;
        }
        self.plan = Plan::new(&solve(position), position, side);
        self.by_plan(position, side).map_or_else(|| swindle(position, side, budget), |(pick, _)| pick)
    }

    /// The quickest move that keeps the plan, and whether no other move would be quicker.
    fn by_plan(&self, position: &Position, side: Side) -> Option<(Pick, bool)> {
        let plan = self.plan.as_ref()?;
        let needed = pace::moves_to_finish(position, side, |edge| plan.breach.is_none() || plan.covers(position, edge));
        let pace = |&edge: &EdgeId| (needed[edge.index()], edge);
        let quickest = position.edges(EdgeState::Free).min_by_key(pace)?;
        let Some(breach) = &plan.breach else {
            let reason = match side {
                Side::Short => format!("both trees are whole, so {quickest} is a free move along a shortest path"),
                Side::Cut => format!("both forests hold, so {quickest} is a free move across a narrow cut"),
            };
            return Some((Pick::new(quickest, reason), true));
        };
        let edge = breach.remedies.iter().copied().min_by_key(pace)?;
        Some((mend(breach, side, edge), pace(&edge).0 == pace(&quickest).0 && pace(&edge).0 != FAR))
    }
}

fn mend(breach: &Breach, side: Side, edge: EdgeId) -> Pick {
    let which = ["first", "second"][usize::from(breach.colour)];
    let reason = match (side, breach.cause) {
        (Side::Short, Some(cause)) => format!("{cause} split the {which} tree; {edge} rejoins it"),
        (Side::Short, None) => format!("the {which} tree is split between the terminals; {edge} rejoins it"),
        (Side::Cut, Some(cause)) => {
            format!("{cause} closed a cycle or a path in the {which} forest; deleting {edge} breaks it")
        }
        (Side::Cut, None) => format!("the {which} forest joins the terminals; deleting {edge} parts them"),
    };
    Pick::new(edge, reason)
}

/// In a lost position, the move that leaves the opponent the fewest ways to stay right.
fn swindle(position: &Position, side: Side, budget: &Budget) -> Pick {
    let meter = budget.start();
    let mut candidates = pace::by_relevance(position);
    candidates.truncate((SWINDLING_WORK / position.graph().edge_count()).max(1));
    let mut board = position.clone();
    let mut best = (usize::MAX, candidates[0]);
    for edge in candidates {
        board.set(edge, side.mark());
        best = std::cmp::min_by_key(best, (solve(&board).winning_moves(side.opponent()).len(), edge), |tried| tried.0);
        board.set(edge, EdgeState::Free);
        if best.0 == 1 || meter.check().is_err() {
            break;
        }
    }
    let (replies, edge) = best;
    Pick::new(
        edge,
        format!("the position is lost; {edge} leaves {} {}", side.opponent(), counted(replies, "winning move")),
    )
}
