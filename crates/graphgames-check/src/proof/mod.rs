//! `.ggproof` files, as `docs/certificates.md` specifies them.
//!
//! | File | Job |
//! | --- | --- |
//! | `games.rs` | The moves of each game, and the shortcuts that are sound in it |
//! | `sums.rs` | Seeing that what a move leaves is a sum of listed graphs |
//! | `steps.rs` | The rules of inference |
//! | `claims.rs` | The header, and what it claims |
//! | `thin/` | Tables for graphs with long arms, and proofs of a period. They share only the games and the records. |
//! | `positional/` | Proofs of Maker–Breaker games, which share only the records |
//! | `opponent.rs` | Playing from a proof that has been checked |
//! | `records.rs`, `listed.rs`, `simple.rs` | Reading, remembering, and graphs. No reasoning. |

mod claims;
mod games;
mod listed;
mod opponent;
mod positional;
mod records;
mod simple;
mod steps;
mod sums;
mod thin;

use std::io::BufRead;

use serde::Deserialize;

use crate::opponent::Duel;
use crate::rejection::{Rejection, ensure, parse};
use crate::{Claim, Failure};
use claims::Claims;
use records::{Bits, Memory, Records};
use steps::Checker;

pub(crate) const MAGIC: &[u8] = b"graphgames-proof\n";

/// How many records go by between reports.
const STRIDE: u64 = 1 << 10;

#[derive(Deserialize)]
struct Versioned {
    version: u64,
    kind: Option<String>,
}

/// Checks what follows [`MAGIC`].
pub(crate) fn verify(file: impl BufRead, memory: usize, go_on: &mut dyn FnMut(u64) -> bool) -> Result<Claim, Failure> {
    let (mut records, mut memory) = (Records::new(file), Memory::new(memory));
    let header = records.next(&mut memory)?.ok_or_else(records::cut_off)?;
    let Versioned { version, kind } = parse(header)?;
    let header = header.to_vec();
    match (version, kind.as_deref()) {
        (1 | 4, None) | (1, _) => {}
        (2, Some("period")) => return thin::strip::verify(&header, records, memory, go_on),
        (3, Some("positional")) => return positional::verify(&header, records, memory, go_on),
        (4, Some("period")) => return thin::period::verify(&header, records, memory, go_on),
        _ => ensure!(
            false,
            "the proof has version {version}, and this release reads 1 and 4 for a position, 2 and 4 for a period, \
            and 3 for a Maker–Breaker game"
        ),
    }
    let mut claims = Claims::read(header, version == 4, &mut memory, &mut || go_on(records.bytes_read()))?;
    let mut checker = Checker::new(claims.game.clone(), claims.misere(), memory);
    for number in 1.. {
        if (number % STRIDE == 0 || records.is_long()) && !go_on(records.bytes_read()) {
            return Err(Failure::Stopped);
        }
        let Some(record) = records.next(&mut checker.memory)? else { break };
        ensure!(!claims.are_proved(), "the proof goes on after its last claim");
        step(&mut checker, &mut claims, record).map_err(|failure| failure.at(&format!("step {number}")))?;
    }
    if claims.are_proved() { Ok(claims.conclude()) } else { Err(records::cut_off()) }
}

/// The game that a checked proof wins, from what follows [`MAGIC`].
pub(crate) fn duel(file: &[u8], memory: usize) -> Result<Duel<'static>, Failure> {
    let (mut records, mut memory, mut all) = (Records::new(file), Memory::new(memory), Vec::new());
    while let Some(record) = records.next(&mut memory)? {
        memory.spend(record.len() + 128)?;
        all.push(record.to_vec());
    }
    let header = all.remove(0);
    match parse::<Versioned>(&header)?.version {
        1 => opponent::duel(header, all, memory),
        3 => positional::opponent::duel(&header, all),
        _ => Err(Rejection::because("a proof by tables or of a period lists no moves to play").into()),
    }
}

fn step(checker: &mut Checker, claims: &mut Claims, record: &[u8]) -> Result<(), Failure> {
    let bits = &mut Bits::new(record);
    match bits.take(records::KIND_BITS)? {
        0 => checker.list(record, bits)?,
        1 => checker.option(bits)?,
        2 => checker.value(bits)?,
        3 => checker.pairing(bits)?,
        4 => claims.check_next(checker, bits)?,
        kind => ensure!(false, "there is no kind of step {kind}"),
    }
    Ok(bits.finish()?)
}
