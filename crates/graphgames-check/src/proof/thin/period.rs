//! The proof of a period: a family, where each arm repeats, and the values until then.

use std::io::BufRead;

use serde::Deserialize;

use super::moves::Player;
use super::shape::Shape;
use super::tables::{Repeat, Tables};
use super::theorem::{Family, Length, Parameter};
use crate::proof::games::Game;
use crate::proof::records::{Memory, Records, cut_off};
use crate::rejection::{ensure, parse};
use crate::{Claim, Failure};

/// The most that a byte of a record takes once it has been read.
pub(super) const GROWTH: usize = 16;

#[derive(Deserialize)]
struct Header {
    game: String,
    family: String,
    shape: Shape,
    parameters: Vec<Parameter>,
    lengths: Vec<Length>,
    repeats: Vec<Repeat>,
}

pub(in crate::proof) fn verify(
    header: &[u8],
    mut records: Records<impl BufRead>,
    mut memory: Memory,
    go_on: &mut dyn FnMut(u64) -> bool,
) -> Result<Claim, Failure> {
    memory.spend(header.len().saturating_mul(GROWTH))?;
    let Header { game, family, shape, parameters, lengths, repeats } = parse(header)?;
    let record = records.next(&mut memory)?.ok_or_else(cut_off)?;
    memory.spend(record.len().saturating_mul(2))?;
    let values: Vec<u16> = parse(record)?;
    ensure!(records.next(&mut memory)?.is_none(), "the proof goes on after its values");
    let family = Family { game, name: family, shape: shape.checked()?, parameters, lengths, repeats };
    family.check()?;
    let sizes = Vec::from_iter(family.repeats.iter().map(|repeat| u64::from(repeat.start) + u64::from(repeat.period)));
    let size = sizes.iter().fold(1, |size: u64, &more| size.saturating_mul(more));
    ensure!(values.len() as u64 == size, "it has {} values, and its periods need {size}", values.len());

    let go_on = &mut || go_on(records.bytes_read());
    let mut player = Player::new(&Game::named(&family.game)?, &family.shape, &mut memory, go_on)?;
    player.number(family.shape.clone())?;
    let extents =
        Vec::from_iter(family.repeats.iter().zip(&player.gauges).map(|(repeat, arm)| repeat.bound(arm.sample)));
    let tables = Tables::new(&mut player, &extents, &Vec::from_iter(family.repeats.iter().copied().map(Some)))?;
    for (place, &claimed) in (0..).zip(&values) {
        let links = (0..sizes.len()).map(|arm| place / sizes[arm + 1..].iter().product::<u64>() % sizes[arm]);
        let value = tables.value(0, links.clone())?;
        ensure!(
            value == claimed,
            "with {:?} links the board has the value {value}, not {claimed}",
            Vec::from_iter(links)
        );
    }
    family.conclude(&tables, &mut memory)
}
