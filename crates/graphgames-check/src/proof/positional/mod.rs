//! Proofs of Maker–Breaker games.

mod cells;
mod claims;
mod dual;
mod game;
pub(super) mod opponent;
mod steps;

use std::io::BufRead;

use super::STRIDE;
use super::records::{Memory, Records};
use crate::{Claim, Failure};
use claims::Claims;
use steps::{Checker, Offer};

pub(super) fn verify(
    header: &[u8],
    records: Records<impl BufRead>,
    mut memory: Memory,
    go_on: &mut dyn FnMut(u64) -> bool,
) -> Result<Claim, Failure> {
    memory.spend(header.len().saturating_mul(32))?;
    let claims = Claims::read(header)?;
    match claims.vertices.len() {
        ..=64 => check::<1>(&claims, records, memory, go_on),
        65..=128 => check::<2>(&claims, records, memory, go_on),
        _ => check::<8>(&claims, records, memory, go_on),
    }?;
    Ok(claims.conclude()?)
}

fn check<const W: usize>(
    claims: &Claims,
    mut records: Records<impl BufRead>,
    mut memory: Memory,
    go_on: &mut dyn FnMut(u64) -> bool,
) -> Result<(), Failure> {
    memory.spend(claims.size() * 24 * W)?;
    let mut checker =
        Checker::<W> { game: claims.game()?, order: claims.vertices.len(), facts: Vec::new(), offers: Vec::new() };
    for number in 1.. {
        if (number % STRIDE == 0 || claims.size() > 1 << 12) && !go_on(records.bytes_read()) {
            return Err(Failure::Stopped);
        }
        let Some(record) = records.next(&mut memory)? else { break };
        // A list doubles as it grows.
        memory.spend(2 * size_of::<Offer<W>>())?;
        checker.step(record).map_err(|why| Failure::from(why).at(&format!("step {number}")))?;
    }
    claims.check(&checker).map_err(|why| Failure::from(why).at("the proof is cut off or incomplete"))
}
