//! The games: their moves, and the shortcuts that are sound in each. A file only names its game.
//!
//! A move is named by an ascending list of vertices: the one that is played in Node Kayles, and otherwise all that are
//! deleted.

use super::records::Memory;
use super::simple::Simple;
use crate::Failure;
use crate::rejection::Rejection;

const LONGEST_CODE: usize = 32;

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Game {
    ArcKayles,
    NodeKayles,
    OddDeletion,
    /// The digits after the point.
    Octal(Vec<u8>),
}

/// Moves, one after another.
#[derive(Default)]
pub(super) struct Moves {
    vertices: Vec<u32>,
    spans: Vec<std::ops::Range<usize>>,
    paid: usize,
}

impl Moves {
    #[inline]
    fn push(&mut self, made: &[u32], memory: &mut Memory) -> Result<(), Failure> {
        memory.widen(&mut self.paid, 12 * (self.vertices.len() + made.len()) + 48 * (self.spans.len() + 1))?;
        self.spans.push(self.vertices.len()..self.vertices.len() + made.len());
        self.vertices.extend_from_slice(made);
        Ok(())
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.spans.iter().map(|span| &self.vertices[span.clone()])
    }
}

impl Game {
    pub(super) fn named(name: &str) -> Result<Self, Rejection> {
        let is_code =
            |code: &&str| code.len() <= LONGEST_CODE && code.bytes().all(|digit| (b'0'..=b'7').contains(&digit));
        Ok(match (name, name.strip_prefix("octal:0.").filter(is_code)) {
            ("arc-kayles" | "octal:0.07", _) => Self::ArcKayles,
            ("node-kayles", _) => Self::NodeKayles,
            ("odd-deletion", _) => Self::OddDeletion,
            (_, Some(code)) if !code.is_empty() => Self::Octal(code.bytes().map(|digit| digit - b'0').collect()),
            _ => return Err(Rejection(format!("there are no proofs for the game {}", crate::wording::quoted(name)))),
        })
    }

    /// `name` is the one that it was [`named`](Self::named) by.
    pub(super) fn title(&self, name: &str) -> String {
        match name.strip_prefix("octal:") {
            Some(code) => format!("The octal game {code}"),
            None if *self == Self::ArcKayles => "Arc Kayles".into(),
            None if *self == Self::NodeKayles => "Node Kayles".into(),
            None => "Odd vertex deletion".into(),
        }
    }

    /// The farthest apart that two vertices deleted by one move can be.
    pub(super) fn diameter(&self) -> usize {
        match self {
            Self::OddDeletion => 0,
            Self::ArcKayles => 1,
            Self::NodeKayles => 2,
            Self::Octal(digits) => digits.len() - 1,
        }
    }

    /// A vertex goes only with a neighbour, and that neighbour's leaf offers the same move.
    pub(super) fn has_leaf_rule(&self) -> bool {
        *self == Self::ArcKayles
    }

    /// A move must leave its image legal. Three vertices can meet their image, and so can a test of what is connected.
    pub(super) fn has_pairing(&self) -> bool {
        match self {
            Self::ArcKayles | Self::NodeKayles | Self::OddDeletion => true,
            Self::Octal(digits) => digits.len() <= 2 && digits.iter().all(|&digit| digit == 0 || digit == 7),
        }
    }

    /// The definition of each game.
    pub(super) fn is_move(&self, graph: &Simple, made: &[u32]) -> bool {
        made.is_sorted_by(|a, b| a < b)
            && match (self, made) {
                (Self::ArcKayles, &[a, b]) => graph.joins(a, b),
                (Self::NodeKayles, [_]) => true,
                (Self::OddDeletion, &[vertex]) => graph.neighbours(vertex).len() % 2 == 1,
                (Self::Octal(digits), [_, ..]) if made.len() <= digits.len() => {
                    let border = made.iter().flat_map(|&vertex| graph.neighbours(vertex)).copied();
                    let left = || graph.pieces(border, |vertex| !made.contains(&vertex));
                    let digit = digits[made.len() - 1];
                    digit != 0
                        && graph.pieces(made.iter().copied(), |vertex| made.contains(&vertex)) == 1
                        && (digit == 7 || digit >> left().min(2) & 1 == 1)
                }
                _ => false,
            }
    }

    /// What a move deletes beside the vertices that name it.
    pub(super) fn also_deletes<'a>(&self, graph: &'a Simple, made: &[u32]) -> &'a [u32] {
        if let (Self::NodeKayles, &[vertex]) = (self, made) { graph.neighbours(vertex) } else { &[] }
    }

    /// Every move, in lexicographic order.
    pub(super) fn list(&self, graph: &Simple, moves: &mut Moves, memory: &mut Memory) -> Result<(), Failure> {
        moves.vertices.clear();
        moves.spans.clear();
        let mut offer = |made: &[u32]| if self.is_move(graph, made) { moves.push(made, memory) } else { Ok(()) };
        let Self::Octal(digits) = self else {
            return graph.vertices().try_for_each(|a| match self {
                Self::ArcKayles => graph.neighbours(a).iter().try_for_each(|&b| offer(&[a, b])),
                _ => offer(&[a]),
            });
        };
        // A digit 1 allows only a whole component, which needs no growing vertex by vertex.
        let most = digits.iter().rposition(|&digit| digit > 1).map_or(0, |last| last + 1);
        let mut is_barred = vec![false; graph.order()];
        for lowest in graph.vertices() {
            is_barred[lowest as usize] = true;
            if most > 0 {
                grow(graph, &mut vec![lowest], most, &mut is_barred, &mut offer)?;
            }
            let whole = component(graph, lowest, digits.len());
            if whole.len() > most && whole[0] == lowest {
                offer(&whole)?;
            }
        }
        moves.spans.sort_unstable_by_key(|span| &moves.vertices[span.clone()]);
        Ok(())
    }
}

/// Offers `set`, and once each connected set of up to `most` vertices that adds to it only vertices not barred.
fn grow(
    graph: &Simple,
    set: &mut Vec<u32>,
    most: usize,
    is_barred: &mut [bool],
    offer: &mut impl FnMut(&[u32]) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (mut sorted, mut tried) = (set.clone(), Vec::new());
    sorted.sort_unstable();
    offer(&sorted)?;
    for &next in sorted.iter().filter(|_| sorted.len() < most).flat_map(|&vertex| graph.neighbours(vertex)) {
        if !std::mem::replace(&mut is_barred[next as usize], true) {
            tried.push(next);
            set.push(next);
            grow(graph, set, most, is_barred, offer)?;
            set.pop();
        }
    }
    tried.into_iter().for_each(|vertex| is_barred[vertex as usize] = false);
    Ok(())
}

/// The component of a vertex, ascending; or nothing if it has more than `most` vertices.
fn component(graph: &Simple, seed: u32, most: usize) -> Vec<u32> {
    let (mut found, mut next) = (vec![seed], 0);
    while let Some(&vertex) = found.get(next) {
        for &other in graph.neighbours(vertex) {
            if !found.contains(&other) {
                found.push(other);
            }
            if found.len() > most {
                return Vec::new();
            }
        }
        next += 1;
    }
    found.sort_unstable();
    found
}
