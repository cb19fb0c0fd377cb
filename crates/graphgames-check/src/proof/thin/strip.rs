//! A shape with one arm, written as a link between two ends. Version 2 of a period's proof has its types in that form.

use std::io::BufRead;

use serde::Deserialize;
use serde_json::{Value, json};

use super::moves::Player;
use super::period::GROWTH;
use super::shape::{Arm, Block, LARGEST, Shape, components};
use super::tables::{Repeat, Tables};
use super::theorem::{Family, Length, Parameter};
use crate::proof::games::Game;
use crate::proof::records::{Memory, Records};
use crate::rejection::{Rejection, ensure, parse};
use crate::{Claim, Failure};

/// The left end, and the right one. Each one's numbering runs on into the links beside it. A ring has none.
type Ends = Option<[Block; 2]>;

#[derive(Deserialize)]
struct Strip {
    link: Block,
    ends: Ends,
    offset: u32,
    first: u32,
}

#[derive(Deserialize)]
struct Header {
    game: String,
    family: String,
    strip: Strip,
    period: u32,
    start: u32,
}

#[derive(Deserialize)]
struct Type {
    ends: Ends,
    values: Vec<u16>,
}

fn shape(link: &Block, ends: &Ends) -> Result<Shape, Rejection> {
    let (mut core, mut joints) = (Block::default(), [Vec::new(), Vec::new()]);
    for (end, joints) in ends.iter().flatten().zip(&mut joints) {
        end.check(2 * LARGEST)?;
        let (own, onward): (Vec<_>, Vec<_>) = end.edges.iter().partition(|[_, b]| *b < end.order);
        core.edges.extend(own.iter().map(|edge: &[usize; 2]| edge.map(|vertex| core.order + vertex)));
        joints.extend(onward.iter().map(|[a, b]| [core.order + a, b - end.order]));
        core.order += end.order;
    }
    let [head, tail] = joints;
    Shape { core, arms: vec![Arm { link: link.clone(), head, tail, ring: ends.is_none(), origin: 0 }] }.checked()
}

/// The family in that form, or null if it has none.
pub(super) fn written(Family { shape: Shape { core, arms }, parameters, lengths, .. }: &Family) -> Value {
    let ([arm], [Parameter { first, .. }], [Length { constant: ..=0, factors }]) =
        (&arms[..], &parameters[..], &lengths[..])
    else {
        return Value::Null;
    };
    let holds = |piece: &[usize], joints: &[[usize; 2]]| joints.iter().any(|[vertex, _]| piece.contains(vertex));
    let (right, left): (Vec<_>, Vec<_>) =
        components(&core.simple(), &[]).into_iter().partition(|piece| holds(piece, &arm.tail));
    let [left, right] = [left.concat(), right.concat()];
    let end = |own: &[usize], joints: &[[usize; 2]]| {
        let onward =
            joints.iter().filter_map(|&[a, b]| Some([own.iter().position(|&vertex| vertex == a)?, own.len() + b]));
        Block::new(own.len(), core.part(own).edges.into_iter().chain(onward))
    };
    let ends = (!arm.ring).then(|| [end(&left, &arm.head), end(&right, &arm.tail)]);
    let strip = json!({"link": arm.link, "ends": ends, "offset": -lengths[0].constant, "first": first});
    if factors == &[1] && !holds(&right, &arm.head) { strip } else { Value::Null }
}

pub(in crate::proof) fn verify(
    header: &[u8],
    mut records: Records<impl BufRead>,
    mut memory: Memory,
    go_on: &mut dyn FnMut(u64) -> bool,
) -> Result<Claim, Failure> {
    memory.spend(header.len().saturating_mul(GROWTH))?;
    let (Header { game, family, strip, period, start }, mut types) = (parse(header)?, Vec::<Type>::new());
    while let Some(record) = records.next(&mut memory)? {
        memory.spend(record.len().saturating_mul(GROWTH))?;
        types.push(parse(record)?);
    }
    ensure!(types.first().is_some_and(|first| first.ends == strip.ends), "the first type is not the family itself");
    let (repeat, terms) = (Repeat { period, start }, types[0].values.len());
    let family = Family {
        game,
        name: family,
        shape: shape(&strip.link, &strip.ends)?,
        parameters: vec![Parameter { name: "n".into(), first: strip.first }],
        lengths: vec![Length { constant: -i64::from(strip.offset), factors: vec![1] }],
        repeats: vec![repeat],
    };
    family.check()?;

    let go_on = &mut || go_on(records.bytes_read());
    let mut player = Player::new(&Game::named(&family.game)?, &family.shape, &mut memory, go_on)?;
    let (bound, mut kinds) = (repeat.bound(player.gauges[0].sample), Vec::new());
    ensure!(terms >= bound, "it has too few terms: {terms}, where Guy and Smith's bound is {bound}");
    for (number, Type { ends, values }) in types.iter().enumerate() {
        ensure!(values.len() == terms, "type {number} has {} terms, and the first has {terms}", values.len());
        kinds.push(player.number(shape(&strip.link, ends)?)?);
    }
    let tables = Tables::new(&mut player, &[terms], &[Some(repeat)])?;
    for (number, (Type { values, .. }, kind)) in types.iter().zip(kinds).enumerate() {
        for (links, &claimed) in (0..).zip(values) {
            let value = tables.value(kind, [links].into_iter())?;
            ensure!(value == claimed, "type {number} with {links} links has the value {value}, not {claimed}");
        }
    }
    for kind in 0..tables.len() {
        let is_same = |Type { values, .. }: &Type| {
            (0..).zip(values).all(|(links, &value)| tables.value(kind, [links].into_iter()) == Ok(value))
        };
        ensure!(types.iter().any(is_same), "a move leaves a type that is not listed");
    }
    family.conclude(&tables, &mut memory)
}
