//! What to ask of a solver.

use std::path::PathBuf;
use std::time::Duration;

use crate::{Feature, Position, Ruleset};

/// A position, and what is wanted of it.
#[derive(Clone, Debug)]
pub struct Question {
    /// The position.
    pub position: Position,
    /// What is wanted.
    pub options: Options,
}

/// What to find out, and how. The default is the value and one winning move, on one thread.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Find every winning move instead of one.
    pub all_moves: bool,
    /// Find the value after each legal move.
    pub move_values: bool,
    /// Find how many moves the winner needs.
    pub moves_to_win: bool,
    /// Where either side may start, ask only about the one whose turn it is. The outcome may then stay unknown.
    pub turn_only: bool,
    /// A certificate will be asked for. A game that can have none is refused at once, and the search leaves the proof
    /// half of the memory.
    pub certificate: bool,
    /// Skip the work that only the exact value needs.
    pub outcome_only: bool,
    /// Look for no winning move, unless `all_moves` asks for them.
    pub no_moves: bool,
    /// The position is one of many. The answer then depends on neither the table nor the threads: the one winning move
    /// is the lowest, and `outcome_only` gives no value but 0. The table keeps the position's parts, and not the whole.
    pub census: bool,
    /// The one winning move is the lowest.
    pub lowest_move: bool,
    /// Also give the [argument](crate::Answer::why), to this depth: 2 explains its steps too. 0 gives none.
    pub why: usize,
    /// The position is a step of another argument, which needs its value and not only its winner.
    pub is_step: bool,
    /// The command that a certificate says made it.
    pub command: Option<String>,
    /// Search even the components with long paths or strips, which tables would answer faster.
    pub no_tables: bool,
    /// How many threads search. 0 means 1, and more than 256 means 256.
    pub threads: usize,
    /// A search starts on one thread, and takes the others only once it has proved long.
    pub starts_alone: bool,
    /// A file to resume from if it exists, and to save to at intervals and at the end.
    pub checkpoint: Option<PathBuf>,
    /// The time between saves. The default is five minutes.
    pub checkpoint_interval: Option<Duration>,
    /// Save only what the table holds. Otherwise the file also keeps every fact that it had, so it can outgrow the table.
    pub checkpoint_trim: bool,
}

impl Options {
    /// Refuses what a game's solver lacks.
    pub fn check(&self, ruleset: &Ruleset) -> Result<(), String> {
        ruleset.allow(self.move_values, Feature::Values)?;
        ruleset.allow(self.moves_to_win, Feature::MovesToWin)?;
        ruleset.allow(self.checkpoint.is_some(), Feature::Checkpoints)?;
        ruleset.allow(self.certificate, Feature::Certificates)
    }
}
