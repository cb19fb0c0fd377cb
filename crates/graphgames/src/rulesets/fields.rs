//! An answer as plain data: the object that `graphgames solve --json` prints, field for field and in that order.
//!
//! Result stores hold this JSON, so a field that is added must be optional.

use std::borrow::Cow;
use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::{Deserialize, Deserializer, Serialize, de};

use graphgames_core::budget::Stop;
use graphgames_core::{Graph, Move};

/// The answer for a position of any game.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(untagged)]
pub enum Fields {
    /// As `docs/kayles.md` gives it.
    Impartial(Impartial),
    /// As `docs/solving.md` gives it.
    Shannon(Shannon),
}

impl Fields {
    /// One object, on one line.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("answers have only text for keys")
    }
}

/// The answer for an impartial game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct Impartial {
    /// `first`, `second` or `unknown`.
    pub outcome: Cow<'static, str>,
    /// The value, if it was found.
    pub grundy: Option<u32>,
    /// One winning move, or all if they were asked for.
    pub winning_moves: Vec<NamedMove>,
    /// The value after each move, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub move_values: Option<Vec<MoveValue>>,
    /// Why the search ended early.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stop>,
    /// What a stopped search had found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proved: Option<Box<Proved>>,
    /// How many positions were searched. A census leaves it out, since it would depend on the graphs before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub positions: Option<u64>,
}

/// The part of an impartial answer that was proved before the search stopped.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Proved {
    /// `first` or `second`, if that was proved.
    pub outcome: Option<Cow<'static, str>>,
    /// The value, if it was found.
    pub grundy: Option<u32>,
    /// The moves proved to win.
    pub winning_moves: Vec<NamedMove>,
    /// The values of moves that were found, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub move_values: Option<Vec<MoveValue>>,
    /// Every value below this has been ruled out.
    pub at_least: u32,
    /// The components that hold a move.
    pub components: Vec<Component>,
}

/// What is known of one component.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Component {
    /// How many vertices it has.
    pub vertices: usize,
    /// Its value, if that was found.
    pub grundy: Option<u32>,
    /// Every value below this has been ruled out.
    pub at_least: u32,
}

/// A move, and the value of the position that it leaves.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct MoveValue {
    /// The move.
    #[serde(rename = "move")]
    pub made: NamedMove,
    /// The value.
    pub grundy: u32,
}

/// A move in a form that needs no graph. It is shown as in CSV: `7`, `a` or `a+b+c`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum NamedMove {
    /// An edge's number.
    Edge(u32),
    /// A vertex's name.
    Vertex(String),
    /// The names of the vertices that are deleted together.
    Vertices(Vec<String>),
}

impl NamedMove {
    /// A move on its graph.
    pub fn new(made: &Move, graph: &Graph) -> Self {
        match *made {
            Move::Edge(edge) => Self::Edge(edge.number() as u32),
            Move::Vertex(vertex) => Self::Vertex(graph.name(vertex).into()),
            Move::Set(ref set) => Self::Vertices(set.iter().map(|&vertex| graph.name(vertex).into()).collect()),
        }
    }
}

/// The derived reader would try each variant in turn, and word an error for each miss, for every move in a store.
impl<'de> Deserialize<'de> for NamedMove {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(MoveVisitor)
    }
}

struct MoveVisitor;

impl<'de> de::Visitor<'de> for MoveVisitor {
    type Value = NamedMove;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an edge's number, a vertex's name or a list of names")
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<NamedMove, E> {
        number.try_into().map(NamedMove::Edge).map_err(E::custom)
    }

    fn visit_str<E>(self, name: &str) -> Result<NamedMove, E> {
        Ok(NamedMove::Vertex(name.into()))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, names: A) -> Result<NamedMove, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(names)).map(NamedMove::Vertices)
    }
}

impl fmt::Display for NamedMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Edge(number) => number.fmt(f),
            Self::Vertex(name) => name.fmt(f),
            Self::Vertices(names) => names.join("+").fmt(f),
        }
    }
}

/// The answer for the Shannon switching game.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Shannon {
    /// `short`, `cut` or `first`.
    pub outcome: Cow<'static, str>,
    /// Every move that wins for the side that makes it.
    pub winning_moves: MovesBySide,
    /// The names of the terminals.
    pub terminals: [String; 2],
}

/// Edge numbers. There may be millions, so they are not [`NamedMove`]s, which are several times as large.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct MovesBySide {
    /// Short's.
    pub short: Vec<u32>,
    /// Cut's.
    pub cut: Vec<u32>,
}
