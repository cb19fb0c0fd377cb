//! The games that can be played, by name. Front ends learn all they need of a game from its [`Ruleset`].
//!
//! Rulesets are `'static`, so those that are made at run time stay for the life of the process, a few hundred bytes
//! each.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use graphgames_core::text::quoted;
use graphgames_impartial::{self as impartial, Rule, RuleError};
use graphgames_model::MISERE;
pub use graphgames_model::{
    Answer, Certainty, Certificate, CertificateError, Choice, Feature, Known, Level, Options, Overlay, Player,
    Position, Question, Ruleset, SolveError, Solver, Start, Step, UnknownName, Why, fields,
};
use graphgames_positional::RULESETS;
use graphgames_shannon::SHANNON;

const LONGEST_ID: usize = 200;

static NAMED: LazyLock<Vec<&Ruleset>> = LazyLock::new(|| {
    std::iter::once(&SHANNON).chain(Vec::from(impartial::named()).leak().iter()).chain(RULESETS).collect()
});

/// The octal games that have been asked for, and users' rules.
fn made() -> MutexGuard<'static, BTreeMap<String, &'static Ruleset>> {
    static MADE: Mutex<BTreeMap<String, &Ruleset>> = Mutex::new(BTreeMap::new());
    MADE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn named(name: &str) -> Option<&'static Ruleset> {
    NAMED.iter().copied().find(|ruleset| ruleset.name.eq_ignore_ascii_case(name))
}

/// Every built-in game that has a name of its own. [`find`] also knows the octal games.
pub fn all() -> &'static [&'static Ruleset] {
    &NAMED
}

/// The game with this name: one of [`all`], an octal game such as `octal:0.137`, or a [registered](register) rule.
/// With `misere:` before it, that game in misère play.
pub fn find(name: &str) -> Result<&'static Ruleset, UnknownName> {
    name.strip_prefix(MISERE).map_or_else(|| find_normal(name), |name| find_normal(name)?.misere())
}

fn find_normal(name: &str) -> Result<&'static Ruleset, UnknownName> {
    if let Some(ruleset) = named(name).or_else(|| made().get(name).copied()) {
        return Ok(ruleset);
    }
    let names = NAMED.iter().map(|ruleset| ruleset.name).chain(["octal:CODE"]);
    let code = impartial::octal(name).ok_or_else(|| UnknownName::among("game", name, names))?;
    let (name, make) = code.map_err(UnknownName)?;
    Ok(made().entry(name).or_insert_with(|| Box::leak(make().into())))
}

/// Makes a game of a rule, after checking on small graphs that it keeps the promises of [`Rule`].
///
/// [`find`] then knows it by its id, so its saved games open. It takes the place of an earlier rule with that id.
pub fn register(rule: impl Rule + 'static) -> Result<&'static Ruleset, RuleError> {
    let id = rule.id();
    if id.is_empty() || id.len() > LONGEST_ID || id.contains(char::is_control) {
        return Err(RuleError::new(format!("a rule's id must be from 1 to {LONGEST_ID} bytes of printable text")));
    }
    if named(id).is_some() || id.starts_with(MISERE) || impartial::octal(id).is_some_and(|code| code.is_ok()) {
        return Err(RuleError::new(format!("the id {} is a built-in game's", quoted(id))));
    }
    let ruleset: &Ruleset = Box::leak(impartial::of_user(Box::new(rule))?.into());
    made().insert(ruleset.name.into(), ruleset);
    Ok(ruleset)
}
