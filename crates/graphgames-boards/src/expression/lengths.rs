//! The numbers of an expression that are lengths, as far as its text shows.

use super::operations::Operation;
use super::syntax::{self, Node};
use crate::shapes;

/// They stand for the lengths in the name of a family, once each.
pub const LENGTHS: [&str; 4] = ["{n}", "{o}", "{p}", "{q}"];

/// Where a vertex lies along one of [`LENGTHS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Column {
    pub length: usize,
    pub index: u32,
}

/// Why a family does not grow by equal columns. The numbers are places in [`LENGTHS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Misspelt,
    NoLength(usize),
    /// Some vertices lie along both.
    Crossed(usize, usize),
}

/// The lengths in a part of the expression, and the greatest constant beside them.
fn within(node: &Node) -> Result<(Vec<usize>, u64), Flaw> {
    let named = |node: &Node| Vec::from_iter((0..LENGTHS.len()).filter(|&length| node.text.contains(LENGTHS[length])));
    let greatest =
        |text: &str| text.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse().ok()).fold(0, u64::max);
    let Some((operation, arguments)) = &node.call else {
        let (own, lengths) = (named(node), shapes::lengths(node.text));
        return match (own.iter().find(|&&length| lengths.iter().all(|found| found[0] != length)), &own[..]) {
            (Some(&length), _) => Err(Flaw::NoLength(length)),
            (_, &[one, other, ..]) if !shapes::has_arms(node.text) => Err(Flaw::Crossed(one, other)),
            (_, []) => Ok((own, 0)),
            _ => Ok((own, greatest(node.text))),
        };
    };
    let (mut all, mut constant) = (Vec::new(), 0);
    for (place, argument) in arguments.iter().enumerate() {
        let is_count = place + 1 == arguments.len() && operation.counts_columns();
        let (own, greatest) = match named(argument)[..] {
            _ if operation.graphs().contains(&place) => within(argument)?,
            [length] if is_count && argument.text == LENGTHS[length] => (vec![length], 0),
            [length, ..] => return Err(Flaw::NoLength(length)),
            [] => (Vec::new(), 0),
        };
        if let (Some(&one), Some(&other), Operation::Product | Operation::Strong | Operation::Chain) =
            (all.first(), own.first(), operation)
        {
            return Err(Flaw::Crossed(one, other));
        }
        all.extend(own);
        constant = constant.max(greatest);
    }
    let vertices = operation.vertices().iter().map(|&(place, _)| greatest(arguments[place].text));
    let constant = if all.is_empty() { 0 } else { vertices.fold(constant, u64::max) };
    Ok((all, constant))
}

/// The greatest step or vertex that a family names in its parts that grow. Once they are longer, nothing new happens.
pub fn greatest_constant(pattern: &str) -> Result<u64, Flaw> {
    Ok(within(&syntax::parse(pattern).map_err(|_| Flaw::Misspelt)?)?.1)
}
