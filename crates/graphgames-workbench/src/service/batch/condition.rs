//! Conditions on rows, such as `grundy=7`.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::str::FromStr;

use super::Solved;
use crate::service::{BadRequest, Plan};
use graphgames::rulesets::{Feature, Ruleset};
use graphgames_core::text::{listed, quoted};

/// Longer signs come first, since the shorter begin them.
const SIGNS: [(&str, &[Ordering]); 7] = [
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("!=", &[Less, Greater]),
    ("==", &[Equal]),
    ("=", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

#[derive(Clone, Debug, PartialEq)]
enum Field {
    Vertices(u32),
    Edges(u32),
    Grundy(u32),
    Outcome(String),
}

/// A field, a sign and a value.
#[derive(Clone, Debug)]
pub struct Condition {
    field: Field,
    accepts: &'static [Ordering],
}

impl FromStr for Condition {
    type Err = BadRequest;

    fn from_str(text: &str) -> Result<Self, BadRequest> {
        let parse = || {
            let (name, rest) = text.split_at(text.find(['<', '>', '!', '='])?);
            let (value, accepts) =
                SIGNS.iter().find_map(|&(sign, accepts)| Some((rest.strip_prefix(sign)?.trim(), accepts)))?;
            let field = match name.trim().to_lowercase().as_str() {
                "vertices" => Field::Vertices(value.parse().ok()?),
                "edges" => Field::Edges(value.parse().ok()?),
                "grundy" => Field::Grundy(value.parse().ok()?),
                "outcome" if !rest.starts_with(['<', '>']) => Field::Outcome(value.to_lowercase()),
                _ => return None,
            };
            Some(Self { field, accepts })
        };
        parse().ok_or_else(|| {
            BadRequest(
                "a condition compares grundy, vertices or edges with a number, as in grundy=7 or edges>=12, \
                or gives an outcome, as in outcome=second"
                    .into(),
            )
        })
    }
}

impl Condition {
    /// Refuses a condition that this question cannot decide, since it would silently pass nothing.
    pub(super) fn check(&self, ruleset: &Ruleset, plan: &Plan) -> Result<(), BadRequest> {
        let outcomes = [ruleset.outcomes, &["unknown"]].concat();
        ruleset.allow(matches!(self.field, Field::Grundy(_)), Feature::Values).map_err(BadRequest)?;
        Err(BadRequest(match &self.field {
            Field::Grundy(_) if plan.outcome_only => "a search for the outcome only gives no Grundy values".into(),
            Field::Outcome(name) if !outcomes.contains(&name.as_str()) => {
                format!("there is no outcome {}; choose from {}", quoted(name), listed(&outcomes, usize::MAX))
            }
            _ => return Ok(()),
        }))
    }

    /// An unknown answer passes no condition on its value, and none on its outcome but `outcome=unknown`.
    pub(super) fn holds(&self, solved: &Solved) -> bool {
        let ordering = match &self.field {
            Field::Vertices(count) => Some(solved.vertices.cmp(count)),
            Field::Edges(count) => Some(solved.edges.cmp(count)),
            Field::Grundy(value) => solved.grundy.map(|grundy| grundy.cmp(value)),
            Field::Outcome(name) => {
                (!solved.is_unknown() || name == "unknown").then(|| solved.outcome.as_ref().cmp(name))
            }
        };
        ordering.is_some_and(|ordering| self.accepts.contains(&ordering))
    }
}
