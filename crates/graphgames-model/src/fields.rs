//! An answer as plain data: the object that `graphgames solve --json` prints, field for field and in that order.
//!
//! Result stores hold this JSON, so a field that is added must be optional.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Answer, Feature, Player, Question};
use graphgames_core::budget::Stop;
use graphgames_core::{EdgeId, Graph, Move};

/// The answer for a position of any game.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Fields {
    /// One of the game's outcomes, or `unknown`.
    pub outcome: Cow<'static, str>,
    /// In a game that has values, the value if it was found.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub grundy: Option<Option<u32>>,
    /// One winning move, or all.
    pub winning_moves: WinningMoves,
    /// The names of the terminals.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terminals: Option<Vec<String>>,
    /// The value after each move, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub move_values: Option<Vec<MoveValue>>,
    /// If it was asked for, with each side to start: how many moves the winner needs, or null if the search stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves_to_win: Option<BTreeMap<String, Option<u32>>>,
    /// The argument, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Box<serde_json::Value>>,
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

fn present<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Option<u32>>, D::Error> {
    Option::deserialize(field).map(Some)
}

impl Fields {
    /// The fields of an answer. Of one that was stopped, all that is known is under `proved`.
    pub fn of(answer: &Answer) -> Self {
        let Answer { question: Question { position, options }, known, findings, why } = answer;
        let (ruleset, graph) = (position.ruleset, &position.graph);
        let winning = |count| {
            let list = |player| MoveList::new(findings.winning_moves(player).take(count), graph);
            match ruleset.has(Feature::Starter) {
                true => {
                    WinningMoves::BySide(Player::BOTH.map(|player| (ruleset.side(player).to_lowercase(), list(player))))
                }
                false => WinningMoves::Shared(list(position.mover)),
            }
        };
        let valued = |(made, grundy): (Move, u32)| MoveValue { made: NamedMove::new(&made, graph), grundy };
        let values = || options.move_values.then(|| answer.move_values().into_iter().map(valued).collect());
        let proved = |_| Proved {
            outcome: known.outcome.map(Into::into),
            grundy: known.grundy,
            winning_moves: winning(usize::MAX),
            move_values: values(),
            at_least: known.at_least,
            components: findings.components(),
        };
        Self {
            outcome: answer.outcome().into(),
            grundy: ruleset.has(Feature::Values).then(|| answer.grundy()),
            winning_moves: winning(if known.stopped.is_none() { usize::MAX } else { 0 }),
            terminals: position
                .start
                .terminals
                .map(|_| position.start.all_terminals().into_iter().map(|end| graph.name(end).into()).collect()),
            move_values: known.stopped.is_none().then(values).flatten(),
            moves_to_win: options
                .moves_to_win
                .then(|| ruleset.sides.map(str::to_lowercase).into_iter().zip(known.moves_to_win).collect()),
            why: why.as_ref().map(|why| why.to_json().into()),
            stopped: known.stopped,
            proved: known.stopped.map(proved).map(Box::new),
            positions: known.positions.filter(|_| !options.census),
        }
    }

    /// One object, on one line.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("answers have only text for keys")
    }
}

/// The part of an answer that was proved before the search stopped.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Proved {
    /// The outcome, if that was proved.
    pub outcome: Option<Cow<'static, str>>,
    /// The value, if it was found.
    pub grundy: Option<u32>,
    /// The moves proved to win.
    pub winning_moves: WinningMoves,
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

    /// The move on a graph.
    pub fn on(&self, graph: &Graph) -> Result<Move, String> {
        let find = |name: &String| graph.find(name).map_err(|error| error.to_string());
        Ok(match self {
            Self::Edge(number) => Move::Edge(EdgeId(number.checked_sub(1).ok_or("edges are numbered from 1")?)),
            Self::Vertex(name) => Move::Vertex(find(name)?),
            Self::Vertices(names) => Move::Set(names.iter().map(find).collect::<Result<_, _>>()?),
        })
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

/// Moves of one kind. It is shown as in CSV, with spaces between them.
#[derive(Clone, Debug, Default)]
pub struct MoveList {
    /// There may be millions of edges, and a [`NamedMove`] is eight times as large.
    edges: Vec<u32>,
    others: Vec<NamedMove>,
}

impl MoveList {
    fn new(moves: impl Iterator<Item = Move>, graph: &Graph) -> Self {
        let mut list = Self { edges: Vec::with_capacity(moves.size_hint().0), others: Vec::new() };
        for made in moves {
            match made {
                Move::Edge(edge) => list.edges.push(edge.number() as u32),
                other => list.others.push(NamedMove::new(&other, graph)),
            }
        }
        list
    }
}

impl FromIterator<NamedMove> for MoveList {
    fn from_iter<I: IntoIterator<Item = NamedMove>>(moves: I) -> Self {
        let mut list = Self::default();
        for made in moves {
            if let NamedMove::Edge(number) = made { list.edges.push(number) } else { list.others.push(made) }
        }
        list
    }
}

impl Serialize for MoveList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.others.is_empty() { self.edges.serialize(serializer) } else { self.others.serialize(serializer) }
    }
}

impl fmt::Display for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut moves = self.edges.iter().map(|&number| NamedMove::Edge(number)).chain(self.others.iter().cloned());
        moves.next().map_or(Ok(()), |first| first.fmt(f))?;
        moves.try_for_each(|made| write!(f, " {made}"))
    }
}

/// The moves that win.
#[derive(Clone, Debug)]
pub enum WinningMoves {
    /// For whoever is to move.
    Shared(MoveList),
    /// For each side, by its name, if it is to move.
    BySide([(String, MoveList); 2]),
}

impl Serialize for WinningMoves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Shared(moves) => moves.serialize(serializer),
            Self::BySide(sides) => serializer.collect_map(sides.iter().map(|(side, moves)| (side, moves))),
        }
    }
}

impl<'de> Deserialize<'de> for WinningMoves {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ListsVisitor)
    }
}

struct ListsVisitor;

impl<'de> de::Visitor<'de> for ListsVisitor {
    type Value = WinningMoves;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of moves, or one for each side")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut moves: A) -> Result<WinningMoves, A::Error> {
        let moves = std::iter::from_fn(|| moves.next_element::<NamedMove>().transpose());
        moves.collect::<Result<_, _>>().map(WinningMoves::Shared)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut sides: A) -> Result<WinningMoves, A::Error> {
        let mut side = || match sides.next_entry::<String, Vec<NamedMove>>()? {
            Some((name, moves)) => Ok((name, moves.into_iter().collect())),
            None => Err(de::Error::invalid_length(1, &self)),
        };
        Ok(WinningMoves::BySide([side()?, side()?]))
    }
}
