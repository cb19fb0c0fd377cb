//! The flags that set up a position.

use std::ffi::OsStr;

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Args, Command};
use graphgames::play::Setup;
use graphgames::rulesets::fields::NamedMove;
use graphgames::rulesets::{self, Feature, Player, Position, Ruleset};
use graphgames::{EdgeId, Move, MoveKind};
use graphgames_workbench::service::Plan;

use crate::input::Input;
use crate::output::usage;
use crate::terminals::Terminals;

const HEADING: &str = "Position";

/// The position flags of every game.
#[derive(Args, Default)]
pub(crate) struct PositionArgs {
    /// Misère play: whoever cannot move wins
    #[arg(long)]
    misere: bool,
    #[command(flatten)]
    terminals: Terminals,
    /// What Short or the first side has already claimed: edges such as 1,2, or vertices such as a1,b2
    #[arg(long, value_name = "MOVES", help_heading = HEADING)]
    secured: Vec<String>,
    /// What Cut or the second side has already claimed
    #[arg(long, value_name = "MOVES", help_heading = HEADING)]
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

/// Whether a position is one of this game too: its own, or that of a variant whose sides claim the same things.
pub(crate) fn is_about(Position { ruleset: own, .. }: &Position, ruleset: &Ruleset) -> bool {
    own.normal_name() == ruleset.normal_name()
        || (own.has(Feature::Claims) && (own.sides, own.moves) == (ruleset.sides, ruleset.moves))
}

impl PositionArgs {
    /// The game in the convention that the flag asks for.
    pub(crate) fn game(&self, ruleset: &'static Ruleset) -> Result<&'static Ruleset> {
        Ok(if self.misere { ruleset.misere().map_err(usage)? } else { ruleset })
    }

    /// The position on an input. A share code of this game gives its convention, its marks and whose turn it is.
    pub(crate) fn on(&self, ruleset: &'static Ruleset, input: &Input) -> Result<Position> {
        let shared = input.shared.clone().filter(|shared| is_about(shared, ruleset));
        let mut position = shared.unwrap_or_else(|| Position::new(ruleset, &input.graph));
        position.ruleset = self.game(if position.ruleset.is_misere { position.ruleset } else { ruleset })?;
        position.graph = input.graph.clone();
        if self.terminals.is_given() || (ruleset.has(Feature::Terminals) && position.start.terminals.is_none()) {
            position.start.set_terminals(&self.terminals.or_default(input)?).map_err(usage)?;
        }
        let moves = |lists, flag| match ruleset.moves {
            MoveKind::Edge => edges(lists, flag).map(|edges| Vec::from_iter(edges.into_iter().map(Move::Edge))),
            _ => input.vertices(lists).map(|vertices| vertices.into_iter().map(Move::Vertex).collect()),
        };
        position.start.secured.extend(moves(&self.secured, "--secured")?);
        position.start.deleted.extend(moves(&self.deleted, "--deleted")?);
        position.start.removed.extend(input.vertices(&self.removed)?);
        Ok(position)
    }

    /// The plain question about this position on many graphs.
    pub(crate) fn plan(&self, ruleset: &'static Ruleset) -> Result<Plan> {
        // Boards and graph6 lines have no comma in a name.
        let names = |lists: &[String]| {
            let names = lists.iter().flat_map(|list| list.split(',')).map(str::trim);
            Vec::from_iter(names.filter(|name| !name.is_empty()).map(String::from))
        };
        let moves = |lists, flag| match ruleset.moves {
            MoveKind::Edge => {
                edges(lists, flag).map(|edges| edges.iter().map(|edge| NamedMove::Edge(edge.0 + 1)).collect())
            }
            _ => Ok(names(lists).into_iter().map(NamedMove::Vertex).collect()),
        };
        let mut plan = Plan::new(self.game(ruleset)?);
        plan.terminals = self.terminals.names()?;
        (plan.secured, plan.deleted) = (moves(&self.secured, "--secured")?, moves(&self.deleted, "--deleted")?);
        plan.removed = names(&self.removed);
        Ok(plan)
    }

    /// A new game from the position, which `side` begins if the game lets either side start.
    pub(crate) fn setup(&self, ruleset: &'static Ruleset, input: &Input, side: Option<&str>) -> Result<Setup> {
        let (mut position, side) = (self.on(ruleset, input)?, side.map(|name| ruleset.player(name)));
        let mover = side.unwrap_or(Ok(position.mover)).map_err(usage)?;
        position.mover = if ruleset.has(Feature::Starter) { mover } else { Player::One };
        Ok(setup_at(position, &input.name))
    }

    /// Whether any flag was given.
    pub(crate) fn is_given(&self) -> bool {
        self.misere || self.names_edges() || !self.removed.is_empty()
    }

    /// Whether a flag of a game with terminals was given.
    pub(crate) fn names_edges(&self) -> bool {
        self.terminals.is_given() || !self.secured.is_empty() || !self.deleted.is_empty()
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
pub(crate) fn setup_at(position: Position, source: &str) -> Setup {
    Setup { name: source.rsplit(['/', '\\']).next().unwrap_or_default().into(), ..Setup::at(position) }
}
