//! Who plays which side, who starts, and what an opponent may spend.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use clap::Args;
use graphgames::budget::Budget;
use graphgames::play::Setup;
use graphgames::rulesets::{Feature, Level, Player};

use crate::budget::duration;

#[derive(Args)]
pub(crate) struct OpponentArgs {
    /// Makes every random choice repeat exactly
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long a level may try to solve the board for one move [default: 2s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,
}

impl OpponentArgs {
    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }

    pub(crate) fn budget(&self) -> Budget {
        opponent_budget(self.timeout)
    }
}

pub(crate) fn opponent_budget(time: Option<Duration>) -> Budget {
    Budget::default().with_time(time.unwrap_or(Duration::from_secs(2)))
}

pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) >> 32
}

/// Seats me and my opponent. `None` for my side or for whether I start leaves it to the set-up's seed.
///
/// In an impartial game my side follows from who starts.
pub(crate) fn seat(
    setup: &mut Setup,
    side: Option<Player>,
    i_start: Option<bool>,
    levels: [Option<&'static Level>; 2],
) {
    // The top bits of a product by the golden ratio vary well between consecutive seeds.
    let coins = setup.seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 62;
    let i_start = i_start.unwrap_or(coins & 1 == 0);
    let me = match setup.position.ruleset.has(Feature::Starter) {
        true => side.unwrap_or(Player::BOTH[coins as usize >> 1]),
        false => Player::BOTH[usize::from(!i_start)],
    };
    setup.position.mover = if i_start { me } else { me.other() };
    (setup.seats[me.index()], setup.seats[me.other().index()]) = (levels[0], levels[1]);
}
