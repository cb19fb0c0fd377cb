//! Proofs of a period. The file lists types of fragment with their values, and the checker derives their moves.

mod moves;
mod strip;
mod theorem;

use std::collections::{BTreeSet, HashMap};
use std::io::BufRead;

use serde::{Deserialize, Serialize};

use super::games::Game;
use super::records::{Memory, Records};
use crate::rejection::{Rejection, ensure, parse};
use crate::{Claim, Failure};
use moves::Player;
use strip::{Block, Ends, LARGEST, components};

/// The most that a byte of a record takes once it has been read.
const GROWTH: usize = 16;

/// A family. Its member n has n − `offset` links, for each n from `first` on.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Strip {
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

/// A shift, a cost, and the type and fewest links of each fragment that is left.
type Options = BTreeSet<(u16, usize, Vec<(usize, usize)>)>;

pub(super) fn verify(
    header: &[u8],
    mut records: Records<impl BufRead>,
    mut memory: Memory,
    go_on: &mut dyn FnMut(u64) -> bool,
) -> Result<Claim, Failure> {
    memory.spend(header.len().saturating_mul(GROWTH))?;
    let (header, mut types): (Header, Vec<Type>) = (parse(header)?, Vec::new());
    while let Some(record) = records.next(&mut memory)? {
        memory.spend(record.len().saturating_mul(GROWTH))?;
        types.push(parse(record)?);
    }
    let Header { game, strip, .. } = &header;
    ensure!(types.first().is_some_and(|first| first.ends == strip.ends), "the first type is not the family itself");
    ensure!(strip.offset <= strip.first, "the first member has fewer than no links");
    let (game, go_on) = (Game::named(game)?, &mut || go_on(records.bytes_read()));
    let mut player = Player::new(game.clone(), &strip.link, memory, go_on)?;

    let (period, start, sample) = (header.period as usize, header.start as usize, player.sample);
    let bound = 2 * start.max(sample) as u64 + 2 * period as u64 + sample as u64;
    let terms = types[0].values.len();
    ensure!(period > 0, "the period is 0");
    ensure!(terms as u64 >= bound, "it has too few terms: {terms}, where Guy and Smith's bound is {bound}");
    for (number, Type { ends, values }) in types.iter().enumerate() {
        ends.iter().flatten().try_for_each(|end| end.check(player.span * strip.link.order))?;
        let order = ends.iter().flatten().map(|end| end.order).sum::<usize>() + sample * strip.link.order;
        ensure!(order <= LARGEST, "a sample of type {number} has more than {LARGEST} vertices");
        ensure!(values.len() == terms, "type {number} has {} terms, and the first has {terms}", values.len());
        let broken = (start..terms - period).find(|&links| values[links] != values[links + period]);
        ensure!(broken.is_none(), "type {number} does not repeat with the period {period} from {start} links on");
    }

    let numbers: HashMap<_, _> = types.iter().enumerate().map(|(number, kind)| (&kind.ends, number)).collect();
    for (number, Type { ends, values }) in types.iter().enumerate() {
        let mut options = Options::new();
        for left in player.options(ends)? {
            let missing = || Rejection(format!("a move in type {number} leaves a type that is not listed"));
            let listed = |(ends, links)| Ok((*numbers.get(&Some(ends)).ok_or_else(missing)?, links));
            let fragments = left.fragments.into_iter().map(listed).collect::<Result<_, Rejection>>()?;
            options.insert((left.shift, left.cost, fragments));
        }
        let mut seen_at = vec![0; 1 << 16];
        for (links, &claimed) in values.iter().enumerate() {
            let value = if links < sample {
                let graph = strip.link.between(ends, links);
                player.value(&graph, &components(&graph.simple(), &[]))?.into()
            } else if (player.go_on)() {
                mex(&options, &types, links, &mut seen_at)
            } else {
                return Err(Failure::Stopped);
            };
            ensure!(
                value == usize::from(claimed),
                "type {number} with {links} links has the value {value}, not {claimed}"
            );
        }
    }
    Ok(theorem::conclude(&header, &game, &types[0].values))
}

/// The least value that no option has. `seen_at` has for each value the last length at which an option had it.
fn mex(options: &Options, types: &[Type], links: usize, seen_at: &mut [usize]) -> usize {
    for &(shift, cost, ref fragments) in options {
        let (rest, mut see) = (links - cost, |value: u16| seen_at[usize::from(value ^ shift)] = links);
        if let [(left, fewest), (right, least)] = fragments[..] {
            let (left, right) =
                (&types[left].values[fewest..=rest - least], &types[right].values[least..=rest - fewest]);
            left.iter().zip(right.iter().rev()).for_each(|(a, b)| see(a ^ b));
        } else {
            see(types[fragments[0].0].values[rest]);
        }
    }
    seen_at.iter().take_while(|&&at| at == links).count()
}
