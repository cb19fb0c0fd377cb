//! The subcommands of `solve`: one for each named game, and one for the octal games.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{ArgMatches, Args as _, Command, FromArgMatches, Subcommand};
use graphgames::rulesets::{self, Feature, Ruleset};

use super::solve::Args;
use crate::position::OCTAL;

const OCTAL_ABOUT: &str = "An octal game, such as octal:0.33. A move removes i connected vertices if digit i has the bit \
    for what that leaves of their component: 1 for nothing, 2 for one piece, 4 for several";

pub(crate) struct Game(pub(super) &'static Ruleset, pub(super) Box<Args>);

/// Whether help should show a flag for this game.
fn suits(ruleset: &Ruleset, flag: &str) -> bool {
    ruleset.has(match flag {
        "terminals" => Feature::Terminals,
        "secured" | "deleted" => Feature::Claims,
        "removed" => Feature::Removed,
        "moves_to_win" => Feature::MovesToWin,
        "misere" => Feature::Misere,
        "move_values" | "outcome_only" => Feature::Values,
        "all_moves" | "memory" | "timeout" | "threads" | "scheduler" => Feature::Search,
        "checkpoint" | "checkpoint_interval" | "checkpoint_trim" => Feature::Checkpoints,
        _ => return true,
    })
}

fn subcommand(ruleset: &'static Ruleset) -> Command {
    let hide = |flag: clap::Arg| if suits(ruleset, flag.get_id().as_str()) { flag } else { flag.hide(true) };
    let board = ruleset.boards[0].replace("SEED", "1");
    Args::augment_args(Command::new(ruleset.name))
        .mut_args(hide)
        .about(format!("{}. {}", ruleset.title, ruleset.rules.trim_end_matches('.')))
        .after_help(format!("Example:\n  graphgames solve {} {board}", ruleset.name))
}

fn is_code(word: &str) -> bool {
    word.to_lowercase().starts_with("octal") || matches!(word.as_bytes(), [b'0'..=b'7', b'.', ..])
}

/// clap knows a subcommand by its exact name, so the octal one takes the name that was typed, well formed or not.
pub(super) fn admit_code(solve: Command, words: &[OsString]) -> Command {
    let after = words.iter().filter_map(|word| word.to_str()).skip_while(|&word| word != "solve").skip(1);
    match after.filter(|word| !word.starts_with('-')).find(|&word| word != "help").filter(|word| is_code(word)) {
        Some(code) => solve.mut_subcommand(OCTAL, |octal| octal.name(code.to_owned())),
        None => solve,
    }
}

impl Subcommand for Game {
    fn augment_subcommands(command: Command) -> Command {
        let octal = rulesets::find("octal:0.33").map(|example| subcommand(example).name(OCTAL).about(OCTAL_ABOUT));
        command.subcommands(rulesets::all().iter().copied().map(subcommand).chain(octal))
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        is_code(name) || rulesets::find(name).is_ok()
    }
}

impl FromArgMatches for Game {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let (name, flags) = matches.subcommand().ok_or_else(|| clap::Error::new(ErrorKind::MissingSubcommand))?;
        let ruleset = rulesets::find(name).map_err(|error| clap::Error::raw(ErrorKind::InvalidValue, error))?;
        Ok(Self(ruleset, Box::new(Args::from_arg_matches(flags)?)))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|game| *self = game)
    }
}
