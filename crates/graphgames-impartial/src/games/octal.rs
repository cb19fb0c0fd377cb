//! Octal games on graphs (Beaudou, Coupechoux, Dailly, Gravier, Moncel, Parreau and Sopena, 2018).
//!
//! In the game 0.d₁d₂…, a move deletes a connected set of i vertices from one component. The digit dᵢ must have the
//! bit for what is left of that component: 1 for nothing, 2 for one piece, and 4 for several.

use std::str::FromStr;

use super::SHAPE_ALONE;
use crate::kernel::bits::Bits;
use crate::{Moves, Piece, Rule, RuleError, Shortcut};
use graphgames_core::text::{counted, quoted};

const PREFIX: &str = "octal:";
const LONGEST: usize = 32;
const NOTHING: u8 = 1;
const ONE_PIECE: u8 = 2;
const SEVERAL: u8 = 4;

#[derive(Clone, Debug)]
pub struct Octal {
    /// The last is not 0.
    digits: Vec<u8>,
    id: String,
    about: String,
}

impl Octal {
    /// Whether a game's name is meant as an octal game's, well formed or not.
    pub fn is_meant(name: &str) -> bool {
        name.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("octal"))
            || matches!(name.as_bytes(), [b'0'..=b'7', b'.', ..])
    }

    pub fn code(&self) -> &str {
        &self.id[PREFIX.len()..]
    }
}

impl FromStr for Octal {
    type Err = String;

    /// Takes `octal:.330` for `octal:0.33`, as the literature does.
    fn from_str(name: &str) -> Result<Self, String> {
        let refuse = |why: &str| format!("{} is not an octal game: {why}; write it like octal:0.137", quoted(name));
        let lower = name.to_ascii_lowercase();
        let code = lower.strip_prefix(PREFIX).ok_or_else(|| refuse("the code comes after octal and a colon"))?.trim();
        let parts = code.split_once('.').filter(|(_, text)| !text.is_empty());
        let (before, text) = parts.ok_or_else(|| refuse("a code is 0, a point and some digits"))?;
        // That digit is for moves that delete no vertex.
        match before.trim_start_matches('0') {
            "" => {}
            "4" => {
                return Err(refuse(
                    "a 4 before the point splits a heap and takes nothing, but no graph falls apart unless a vertex is deleted",
                ));
            }
            "1" | "2" | "3" | "5" | "6" | "7" => {
                return Err(refuse("that digit before the point allows a pass, so the game would never end"));
            }
            _ => return Err(refuse("a code is 0, a point and some digits")),
        }
        let digits: Option<Vec<_>> = text.trim_end_matches('0').chars().map(|c| Some(c.to_digit(8)? as u8)).collect();
        let digits = digits.ok_or_else(|| refuse("its digits run from 0 to 7"))?;
        if digits.len() > LONGEST {
            return Err(refuse(&format!("the limit is {LONGEST} digits")));
        }
        Ok(Self { id: format!("{PREFIX}0.{}", &text[..digits.len().max(1)]), about: describe(&digits), digits })
    }
}

fn describe(digits: &[u8]) -> String {
    const CONDITIONS: [&str; 7] = [
        " that form a whole component",
        " leaving one piece of the component",
        " without splitting the component",
        " splitting the component",
        " that form a whole component or split one",
        " leaving some of the component",
        "",
    ];
    let clause = |(size, &digit): (usize, &u8)| {
        let condition = CONDITIONS[usize::from(digit).checked_sub(1)?];
        Some(match size {
            1 => format!("1 vertex{}", condition.replace("form", "forms").replace("split one", "splits one")),
            _ => format!("{}{condition}", counted(size, "connected vertex")),
        })
    };
    match (1..).zip(digits).filter_map(clause).collect::<Vec<_>>().join(", or ") {
        clauses if clauses.is_empty() => "No move is allowed.".into(),
        clauses => format!("A move removes {clauses}."),
    }
}

impl Rule for Octal {
    fn id(&self) -> &str {
        &self.id
    }

    fn about(&self) -> &str {
        &self.about
    }

    fn moves(&self, piece: &Piece, moves: &mut Moves) -> Result<(), RuleError> {
        match piece.order() {
            ..=64 => Sets::<1>::list(&self.digits, piece, moves),
            65..=256 => Sets::<4>::list(&self.digits, piece, moves),
            257..=1024 => Sets::<16>::list(&self.digits, piece, moves),
            _ => Sets::<64>::list(&self.digits, piece, moves),
        }
    }

    fn allows(&self, shortcut: Shortcut) -> Option<&str> {
        let is_plain = self.digits.len() <= 2 && self.digits.iter().all(|digit| [0, 7].contains(digit));
        match shortcut {
            Shortcut::Leaves => None,
            Shortcut::Pairing => {
                is_plain.then_some("a vertex or an edge never meets its image, and what it leaves does not matter")
            }
            Shortcut::Twins | Shortcut::Paths | Shortcut::Heaps => Some(SHAPE_ALONE),
        }
    }
}

/// Grows each connected set of vertices once, from its lowest vertex.
struct Sets<'a, 'm, const WORDS: usize> {
    digits: &'a [u8],
    neighbours: Vec<Bits<WORDS>>,
    is_tree: bool,
    moves: &'a mut Moves<'m>,
}

impl<const WORDS: usize> Sets<'_, '_, WORDS> {
    fn list(digits: &[u8], piece: &Piece, moves: &mut Moves) -> Result<(), RuleError> {
        let (order, mut digits) = (piece.order(), &digits[..digits.len().min(piece.order())]);
        if digits.get(order - 1).is_some_and(|digit| digit & NOTHING != 0) {
            moves.add(piece.vertices())?;
        }
        // Growing sets to a size that no move has would take exponential time for nothing.
        while digits.last().is_some_and(|&digit| digit <= NOTHING || digits.len() == order) {
            digits = &digits[..digits.len() - 1];
        }
        let neighbours: Vec<Bits<WORDS>> = piece.vertices().map(|vertex| piece.neighbours(vertex).collect()).collect();
        let is_tree = neighbours.iter().map(|around| around.len()).sum::<usize>() == 2 * (order - 1);
        let (mut sets, mut barred) = (Sets { digits, neighbours, is_tree, moves }, Bits::EMPTY);
        for lowest in piece.vertices().filter(|_| !digits.is_empty()) {
            sets.grow(Bits::EMPTY.with(lowest), 1, sets.neighbours[lowest], barred)?;
            barred = barred.with(lowest);
        }
        Ok(())
    }

    /// Offers `set`, whose neighbours are `border`, and each larger set that avoids `barred`.
    fn grow(
        &mut self,
        set: Bits<WORDS>,
        size: usize,
        border: Bits<WORDS>,
        mut barred: Bits<WORDS>,
    ) -> Result<(), RuleError> {
        let is_move = match self.digits[size - 1] & !NOTHING {
            0 => false,
            ONE_PIECE => self.stays_whole(set, border),
            SEVERAL => !self.stays_whole(set, border),
            _ => true,
        };
        if is_move { self.moves.add(set) } else { self.moves.step() }?;
        if size < self.digits.len() {
            for next in border.minus(barred) {
                let larger = set.with(next);
                self.grow(larger, size + 1, border.union(self.neighbours[next]).minus(larger), barred)?;
                barred = barred.with(next);
            }
        }
        Ok(())
    }

    /// Every piece that is left touches the border, so the rest is whole once the border is seen to be joined.
    fn stays_whole(&self, set: Bits<WORDS>, border: Bits<WORDS>) -> bool {
        if self.is_tree {
            return border.len() == 1;
        }
        let mut frontier: Bits<WORDS> = border.into_iter().take(1).collect();
        let mut seen = set.union(frontier);
        while !frontier.is_empty() && !border.minus(seen).is_empty() {
            frontier = frontier.into_iter().fold(Bits::EMPTY, |all, v| all.union(self.neighbours[v])).minus(seen);
            seen = seen.union(frontier);
        }
        border.minus(seen).is_empty()
    }
}
