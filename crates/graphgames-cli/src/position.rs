//! The flags that set up a position.

use std::ffi::OsStr;

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Args, Command};
use graphgames::play::Setup;
use graphgames::rulesets::{self, Ruleset, Start};
use graphgames::{EdgeId, Graph};
use graphgames_workbench::service::Plan;

use crate::input::Input;
use crate::output::usage;

const HEADING: &str = "Position";

/// The position flags of every game.
#[derive(Args, Default)]
pub(crate) struct PositionArgs {
    /// Misère play: whoever cannot move wins
    #[arg(long)]
    misere: bool,
    /// The two vertices that Short must join, by id or label [default: s t]
    #[arg(long, num_args = 2, value_names = ["S", "T"], action = clap::ArgAction::Set)]
    #[arg(allow_negative_numbers = true, help_heading = HEADING)]
    terminals: Vec<String>,
    /// Edges that Short has already secured, such as 1,2
    #[arg(long, value_name = "EDGES", help_heading = HEADING)]
    secured: Vec<String>,
    /// Edges that Cut has already deleted
    #[arg(long, value_name = "EDGES", help_heading = HEADING)]
    deleted: Vec<String>,
    /// Vertices that are already gone, such as A,B
    #[arg(long, value_name = "VERTICES", help_heading = HEADING)]
    removed: Vec<String>,
}

/// An empty list is allowed, since scripts write one.
fn edges(lists: &[String], flag: &'static str) -> Result<Vec<EdgeId>> {
    let items = lists.iter().flat_map(|list| list.split([',', ' '])).filter(|item| !item.is_empty());
    items.map(|item| item.parse().context(flag)).collect()
}

impl PositionArgs {
    /// The game in its convention: misère if the flag says so, or a share code of this game.
    pub(crate) fn game(&self, ruleset: &'static Ruleset, input: &Input) -> Result<&'static Ruleset> {
        let is_shared_so = input.shared.iter().any(|(game, ..)| game.is_misere && game.normal_name() == ruleset.name);
        Ok(if self.misere || is_shared_so { ruleset.misere().map_err(usage)? } else { ruleset })
    }

    pub(crate) fn start(&self, input: &Input, ruleset: &Ruleset) -> Result<Start> {
        let mut start = input.start(ruleset.normal_name());
        if !self.terminals.is_empty() || (ruleset.has_terminals && start.terminals.is_none()) {
            start.terminals = Some(input.terminals(&self.terminals)?);
        }
        start.secured.extend(edges(&self.secured, "--secured")?);
        start.deleted.extend(edges(&self.deleted, "--deleted")?);
        start.removed.extend(input.vertices(&self.removed)?);
        Ok(start)
    }

    /// Adds the position to a question about many graphs.
    pub(crate) fn add_to(&self, plan: &mut Plan) -> Result<()> {
        let numbers =
            |lists, flag| anyhow::Ok(edges(lists, flag)?.into_iter().map(|edge| edge.number() as u32).collect());
        plan.misere |= self.misere;
        plan.terminals = self.terminals.clone().try_into().ok();
        (plan.secured, plan.deleted) = (numbers(&self.secured, "--secured")?, numbers(&self.deleted, "--deleted")?);
        // Boards and graph6 lines have no comma in a name.
        let names = self.removed.iter().flat_map(|list| list.split(',')).map(str::trim);
        plan.removed = names.filter(|name| !name.is_empty()).map(String::from).collect();
        Ok(())
    }

    pub(crate) fn setup(&self, ruleset: &'static Ruleset, input: &Input) -> Result<Setup> {
        let mut setup = setup_on(self.game(ruleset, input)?, &input.graph, &input.name);
        setup.start = self.start(input, ruleset)?;
        if let Some((.., mover)) =
            input.shared.as_ref().filter(|(shared, ..)| shared.name == ruleset.name && ruleset.is_partisan)
        {
            setup.first = *mover;
        }
        Ok(setup)
    }

    /// Whether any flag was given.
    pub(crate) fn is_given(&self) -> bool {
        self.misere || self.names_edges() || !self.removed.is_empty()
    }

    /// Whether a flag of a game with terminals was given.
    pub(crate) fn names_edges(&self) -> bool {
        [&self.terminals, &self.secured, &self.deleted].iter().any(|values| !values.is_empty())
    }
}

/// Stands for the octal games in help.
pub(crate) const OCTAL: &str = "octal:CODE";

#[derive(Clone)]
struct GameParser;

impl TypedValueParser for GameParser {
    type Value = &'static Ruleset;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, word: &OsStr) -> Result<Self::Value, clap::Error> {
        StringValueParser::new().try_map(|name| rulesets::find(&name)).parse_ref(command, arg, word)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(rulesets::all().iter().map(|ruleset| ruleset.name).chain([OCTAL]).map(PossibleValue::new)))
    }
}

/// Reads the `GAME` argument, and lists the games in help.
pub(crate) fn game_parser() -> impl TypedValueParser<Value = &'static Ruleset> {
    GameParser
}

/// A game on a graph from `source`. Saved games are shared, so they keep a file's name and not its folder.
pub(crate) fn setup_on(ruleset: &'static Ruleset, graph: &Graph, source: &str) -> Setup {
    let mut setup = Setup::new(ruleset, graph);
    setup.name = source.rsplit(['/', '\\']).next().unwrap_or_default().into();
    setup
}
