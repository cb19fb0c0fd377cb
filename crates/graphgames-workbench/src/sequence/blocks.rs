//! Keeping a recurrence's table in a store, block by block, where every type has one arm.

use serde::{Deserialize, Serialize};

use super::SequenceError;
use super::derived::Derived;
use super::shelf::{Entry, Section, Shelf};
use graphgames_core::budget::Stop;
use graphgames_impartial::thin::{Arm, Block, Shape};

/// A store takes the values of every type up to each multiple of this many links.
const BLOCK: usize = 1024;

/// What a store holds of a block. `of` says whose values they are, since another release may find other types.
#[derive(Deserialize, Serialize)]
struct Stored<Values> {
    of: Types,
    values: Vec<Values>,
}

#[derive(Deserialize, Serialize)]
#[serde(untagged)]
enum Types {
    Shapes(Vec<Shape>),
    /// The form of release 29377ad: a link, and each type's two ends, whose numbering runs on into the links.
    Strips(Block, Vec<Option<[Block; 2]>>),
}

impl Types {
    fn shapes(self) -> Option<Vec<Shape>> {
        let shape = |link: &Block, ends: Option<[Block; 2]>| {
            let (mut core, mut joints) = (Block::default(), [Vec::new(), Vec::new()]);
            for (end, joints) in ends.iter().flatten().zip(&mut joints) {
                let (before, order) = (core.order as u32, u32::from(u16::try_from(end.order).ok()?));
                for &[a, b] in &end.edges {
                    (a < order).then_some(())?;
                    if b < order {
                        core.edges.push([before + a, before + b])
                    } else {
                        joints.push([before + a, b - order])
                    }
                }
                core.order += end.order;
            }
            let [head, tail] = joints;
            Some(
                Shape { core, arms: vec![Arm { link: link.clone(), head, tail, ring: ends.is_none(), origin: 0 }] }
                    .tidied()
                    .0,
            )
        };
        match self {
            Self::Shapes(shapes) => Some(shapes),
            Self::Strips(link, types) => types.into_iter().map(|ends| shape(&link, ends)).collect(),
        }
    }
}

impl Derived {
    /// Takes a step towards these links, or a whole block if the store has it. Returns whether they are reached.
    pub(super) fn advance(
        &mut self,
        wanted: &[u64],
        shelf: &mut dyn Shelf,
        memory: usize,
    ) -> Result<Result<bool, Stop>, SequenceError> {
        let (links, Self { table, known }) = (self.table.extents()[0], self);
        let (start, end) = ((links / BLOCK * BLOCK).max(table.recurrence().sample(0)), (links / BLOCK + 1) * BLOCK);
        let is_kept = shelf.is_real()
            && (links == start || links + 1 == end)
            && table.recurrence().shapes().all(|shape| shape.arms.len() == 1);
        let key = || format!("{} {start}..{end}", known.pattern);
        let entry = if is_kept && links == start { shelf.recall(Section::Fragments, &key())? } else { None };
        if let Some(Stored::<Vec<u16>> { of, values }) =
            entry.and_then(|entry| serde_json::from_str(&entry.answer).ok())
        {
            let shapes = of.shapes().unwrap_or_default();
            let own = |shape| values.get(shapes.iter().position(|stored| stored == shape)?).map(Vec::as_slice);
            let all = table.recurrence().shapes().map(own).collect::<Option<Vec<_>>>();
            if let Some(all) = all.filter(|all| all.iter().all(|values| values.len() == end - start)) {
                return Ok(table.extend(&all, memory).map(|()| false));
            }
        }
        let is_reached = table.advance(wanted, memory);
        if is_kept && table.extents()[0] == end {
            let of = Types::Shapes(table.recurrence().shapes().cloned().collect());
            let answer = serde_json::json!(Stored { of, values: table.slice(start..end) }).to_string();
            shelf.keep(Section::Fragments, &key(), Entry { outcome: "values".into(), answer, ..Entry::default() })?;
        }
        Ok(is_reached)
    }
}
