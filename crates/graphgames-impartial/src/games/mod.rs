//! The built-in rules, and the one place that tells them apart.

mod arc;
mod listed;
mod node;
mod octal;
mod odd_deletion;

use std::sync::Arc;

pub(crate) use arc::ArcKayles;
pub(crate) use listed::Listed;
pub(crate) use node::NodeKayles;
pub(crate) use octal::Octal;
pub(crate) use odd_deletion::OddDeletion;

use super::tuned::Tuned;
use super::{Deletion, Position, Rule, RuleError};
use graphgames_core::budget::Meter;

/// The reason that every rule has for the shortcuts that follow from its two promises.
const SHAPE_ALONE: &str = "a move lies in one component, and depends on that component's shape alone";

/// A rule, in the form that searches it fastest.
#[derive(Clone, Debug)]
pub enum AnyRule {
    Arc,
    Node,
    Listed(Arc<Listed>),
}

/// Evaluates `$body` with `$rule` bound to the [`Tuned`] form of an [`AnyRule`].
macro_rules! with_tuned {
    ($any:expr, $rule:ident => $body:expr) => {
        match $any {
            $crate::AnyRule::Arc => {
                let $rule = $crate::games::ArcKayles;
                $body
            }
            $crate::AnyRule::Node => {
                let $rule = $crate::games::NodeKayles;
                $body
            }
            $crate::AnyRule::Listed(listed) => {
                let $rule = &**listed;
                $body
            }
        }
    };
}
pub(crate) use with_tuned;

impl AnyRule {
    pub fn built_in(rule: impl Rule + 'static) -> Self {
        Self::Listed(Listed::new(Box::new(rule), None).into())
    }

    pub fn octal(code: Octal) -> Self {
        if code.id() == "octal:0.07" { Self::Arc } else { Self::built_in(code) }
    }

    /// The built-in rule with this id.
    #[cfg(test)]
    pub(crate) fn find(id: &str) -> Option<Self> {
        let named = [Self::Arc, Self::Node, Self::built_in(OddDeletion)];
        named.into_iter().find(|rule| rule.id() == id).or_else(|| id.parse().ok().map(Self::octal))
    }

    pub fn rule(&self) -> &dyn Rule {
        match self {
            Self::Arc => &ArcKayles,
            Self::Node => &NodeKayles,
            Self::Listed(listed) => listed.rule(),
        }
    }

    /// What it is known by in files. A user's rule has a fingerprint of its moves in it.
    pub(crate) fn id(&self) -> &str {
        if let Self::Listed(listed) = self { listed.id() } else { self.rule().id() }
    }

    /// For a user's rule, the fingerprint of its moves on small graphs.
    pub fn fingerprint(&self) -> Option<&str> {
        self.id().rsplit_once('#').filter(|_| !self.is_built_in()).map(|(_, fingerprint)| fingerprint)
    }

    /// Whether other machines and the checker know it by its id.
    pub fn is_built_in(&self) -> bool {
        !matches!(self, Self::Listed(listed) if !listed.is_built_in())
    }

    /// The farthest apart that two vertices of one move can be. A user's rule promises no such bound.
    pub(crate) fn diameter(&self) -> Option<usize> {
        match self {
            Self::Arc => Some(1),
            Self::Node => Some(2),
            Self::Listed(listed) if !listed.is_built_in() => None,
            Self::Listed(listed) if listed.id() == OddDeletion.id() => Some(0),
            Self::Listed(listed) => listed.id().strip_prefix("octal:0.").map(|digits| digits.len() - 1),
        }
    }

    /// Its own id, unless its keys have a bit to tell them from those of the other rule in its table.
    pub(crate) fn table_owner(&self) -> Option<&str> {
        matches!(self, Self::Listed(_)).then(|| self.id())
    }

    /// Every move of a position, ascending.
    pub fn legal_moves(&self, position: &Position, meter: &Meter) -> Result<Vec<Deletion>, RuleError> {
        with_tuned!(self, rule => rule.legal_moves(position, meter))
    }
}

/// The first two bits of every key: the game, and whether play is misère.
pub(crate) fn key_head<R: Tuned>(_: R, misere: bool) -> u64 {
    R::KEY_BIT | u64::from(misere) << 1
}
