//! A board's name with parameters, such as `spider:1,2,{n}`, and their ranges.

use super::SequenceError;
use graphgames_boards::LENGTH;
use graphgames_core::text::{grouped, quoted};

const MOST_MEMBERS: u64 = 1_000_000;

/// A parameter and its values.
#[derive(Clone, Debug, serde::Serialize)]
pub(super) struct Axis {
    pub(super) name: String,
    pub(super) first: u64,
    pub(super) last: u64,
}

impl Axis {
    pub(super) fn len(&self) -> usize {
        (self.last - self.first) as usize + 1
    }
}

/// The boards to solve.
#[derive(Clone, Debug)]
pub struct Family {
    pub(super) pattern: String,
    /// One or two, in the order in which the pattern first names them.
    pub(super) axes: Vec<Axis>,
    /// Whether a recurrence goes on past the range until it proves a period.
    pub(super) is_open: bool,
}

/// The name, if there is one, and the two ends.
fn range(text: &str) -> Result<(Option<&str>, u64, u64), String> {
    let (name, ends) = match text.split_once('=') {
        Some((name, ends)) if !name.contains("..") => (Some(name.trim()), ends),
        _ => (None, text),
    };
    let (first, last) = ends.split_once("..").unwrap_or((ends, ends));
    match (first.trim().parse(), last.trim_start_matches('=').trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok((name, first, last)),
        _ => {
            Err(format!("{} is not a range; write it like 1..200 or n=1..200, with the lower end first", quoted(text)))
        }
    }
}

fn parameters(pattern: &str) -> Result<Vec<&str>, String> {
    let mut names = Vec::new();
    for piece in pattern.split('{').skip(1) {
        let is_name = |name: &&str| !name.is_empty() && name.chars().all(char::is_alphabetic);
        let name = piece.split_once('}').map(|(name, _)| name).filter(is_name);
        // A brace is also a letter of graph6.
        if name.is_none() && pattern.to_ascii_lowercase().contains("g6:") {
            continue;
        }
        let name =
            name.ok_or_else(|| format!("in {}, a parameter must be letters in braces, like {{n}}", quoted(pattern)))?;
        if !names.contains(&name) {
            names.push(name);
        }
    }
    match names.len() {
        1 | 2 => Ok(names),
        _ => Err(format!("{} must have one or two parameters, like path:{{n}} or grid:{{r}}x{{c}}", quoted(pattern))),
    }
}

impl Family {
    /// A range includes both its ends. Ranges with no name go to the parameters in order, and one alone serves both.
    pub fn new(pattern: &str, ranges: &[String]) -> Result<Self, SequenceError> {
        Self::parse(pattern, ranges).map_err(SequenceError)
    }

    fn parse(pattern: &str, ranges: &[String]) -> Result<Self, String> {
        let names = parameters(pattern)?;
        let mut ranges = ranges.iter().map(|text| range(text)).collect::<Result<Vec<_>, _>>()?;
        if let ([alone @ (None, ..)], 2) = (&ranges[..], names.len()) {
            ranges.push(*alone);
        }
        let mismatch = || format!("give one range for each of the parameters of {}", quoted(pattern));
        let mut axes = Vec::new();
        for name in names {
            let named = ranges.iter().position(|range| range.0 == Some(name));
            let place = named.or_else(|| ranges.iter().position(|range| range.0.is_none())).ok_or_else(mismatch)?;
            let (_, first, last) = ranges.remove(place);
            axes.push(Axis { name: name.into(), first, last });
        }
        if !ranges.is_empty() {
            return Err(mismatch());
        }
        let members =
            axes.iter().fold(1, |count: u64, axis| count.saturating_mul((axis.last - axis.first).saturating_add(1)));
        if members > MOST_MEMBERS {
            return Err(format!("the ranges are too long: the limit is {} boards", grouped(MOST_MEMBERS)));
        }
        Ok(Self { pattern: pattern.into(), axes, is_open: false })
    }

    /// Asks for a proved period, however far past the range its proof lies.
    pub fn proving(self, is_open: bool) -> Result<Self, SequenceError> {
        match is_open && self.is_grid() {
            true => Err(SequenceError("a period is proved for one parameter; give the other a value".into())),
            false => Ok(Self { is_open, ..self }),
        }
    }

    /// Whether it has two parameters.
    pub fn is_grid(&self) -> bool {
        self.axes.len() == 2
    }

    pub(super) fn len(&self) -> usize {
        self.axes.iter().map(Axis::len).product()
    }

    /// The names of its boards or files, row by row.
    pub fn members(&self) -> impl Iterator<Item = String> {
        (0..self.len()).map(|place| self.member(place))
    }

    /// The name of a row's boards, with [`LENGTH`] for the parameter that runs along it.
    pub(super) fn row_pattern(&self, row: usize) -> String {
        let (along, down) = self.axes.split_last().expect("a family has a parameter");
        let braced = |axis: &Axis| format!("{{{}}}", axis.name);
        let fixed = |name: String, axis: &Axis| name.replace(&braced(axis), &(axis.first + row as u64).to_string());
        down.iter().fold(self.pattern.clone(), fixed).replace(&braced(along), LENGTH)
    }

    /// The name of a board, counting row by row.
    pub(super) fn member(&self, mut place: usize) -> String {
        self.axes.iter().rev().fold(self.pattern.clone(), |name, axis| {
            let value = axis.first + (place % axis.len()) as u64;
            place /= axis.len();
            name.replace(&format!("{{{}}}", axis.name), &value.to_string())
        })
    }
}
