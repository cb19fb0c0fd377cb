//! Answering by the tables, for the components of a position that have long arms. The search takes the others.

use std::time::Duration;

use serde::Serialize;

use super::choice::{Cell, Choice, LEFT, RIGHT, Split, Sum};
use super::find::{Strip, strips};
use super::{Block, MOST_ARMS, Recurrence, Repeat, Shape, Table, Unfit};
use crate::solution::{Component, Outcome, Solution, SolveError};
use crate::{AnyRule, Deletion, Engine, Position};
use graphgames_core::VertexId;
use graphgames_core::budget::{Budget, Meter, Stop};
use graphgames_model::Options;

/// The fewest vertices for which tables beat the search and its proof: with several arms, and with one.
const SMALLEST: [usize; 2] = [64, 257];
const LARGEST_CORE: usize = 128;
/// The work of deriving that may be lost before a search. It takes a few tenths of a second.
const MOST_WORK: usize = 30_000_000;
/// An arm that is longer may well have a period by then, so its table is begun even if all of it would not fit.
const HOPEFUL: usize = 1200;
/// A table of more bytes takes long enough to try the search first, which may find a pairing at once.
const SLOW: usize = 32 << 20;

/// What a certificate says of a component. The checker fills in the table again.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Outline {
    shape: Shape,
    lengths: Vec<u64>,
    /// For each arm that is longer than the table.
    repeats: Vec<Option<Repeat>>,
    /// The vertices, as the shape numbers them.
    #[serde(skip)]
    pub(crate) vertices: Vec<VertexId>,
    #[serde(skip)]
    pub(crate) value: u16,
}

struct Armed {
    table: Table,
    vertices: Vec<VertexId>,
    counts: Vec<usize>,
}

impl Armed {
    /// Tries as many arms as may be, and then moves the shortest into the core, down to the `fewest`.
    fn of(
        rule: &AnyRule,
        position: &Position,
        vertices: &[VertexId],
        fewest: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let number = |vertex| Some(vertices.binary_search(&vertex).ok()? as u32);
        let edges = (0..).zip(vertices).flat_map(|(own, &vertex)| {
            position
                .graph()
                .neighbours(vertex)
                .filter_map(move |(other, _)| Some([own, number(other).filter(|&at| at > own)?]))
        });
        let graph = &Block::new(vertices.len(), edges);
        let (mut strips, meter) = (strips(graph), budget.start());
        let diameter = rule.diameter().unwrap_or_default();
        strips.retain(|strip| strip.vertices.len() / strip.width > diameter + 4);
        for count in (fewest..=strips.len().min(MOST_ARMS)).rev() {
            let Some((shape, order)) = shaped(graph, &strips[..count]) else { continue };
            let table = match Recurrence::derive_within(rule, &shape, &meter.remainder(), MOST_WORK) {
                Ok(recurrence) => Table::new(recurrence),
                Err(Unfit::Stopped(stop @ (Stop::Timeout | Stop::Cancelled))) => return Err(stop),
                // A larger core would be no quicker.
                Err(Unfit::Work | Unfit::Types) => break,
                Err(_) => continue,
            };
            let counts = Vec::from_iter(strips[..count].iter().map(|strip| strip.vertices.len() / strip.width));
            let armed = Self { table, vertices: order.iter().map(|&at| vertices[at as usize]).collect(), counts };
            let is_long = (0..count).all(|arm| armed.counts[arm] >= armed.table.recurrence.sample(arm));
            if is_long && armed.bytes() <= budget.memory() / 2 {
                return Ok(Some(armed));
            }
        }
        Ok(None)
    }

    fn bytes(&self) -> usize {
        self.table.bytes(&Vec::from_iter(self.counts.iter().map(|count| HOPEFUL.min(count + 1))))
    }

    fn fill(&mut self, meter: &Meter, memory: usize) -> Result<Outline, Stop> {
        let lengths = Vec::from_iter(self.counts.iter().map(|&count| count as u64));
        while !self.table.advance(&lengths, memory)? {
            meter.check()?;
        }
        let repeat = |arm: usize| self.table.repeat(arm).filter(|_| self.table.extents[arm] <= self.counts[arm]);
        Ok(Outline {
            shape: self.table.recurrence.types[0].shape.clone(),
            repeats: (0..lengths.len()).map(repeat).collect(),
            vertices: self.vertices.clone(),
            value: self.table.value(&lengths).expect("the table has reached these lengths"),
            lengths,
        })
    }

    /// The value after deleting these vertices, which ascend. The move is looked up with its long stretches shortened.
    fn after(&self, deleted: &[u32]) -> Option<u16> {
        let (Recurrence { types, gauges, moves }, mut cell) = (&self.table.recurrence, Cell::default());
        let (shape, mut model, mut beyond) = (&types[0].shape, deleted.to_vec(), 0);
        for (arm, span) in shape.spans(&self.counts).iter().enumerate() {
            let (gauge, width) = (gauges[arm], shape.arms[arm].link.order);
            let (stretches, mut spare) = (gauge.stretches(span, width, deleted), self.counts[arm] - gauge.sample);
            for (place, stretch) in stretches.iter().enumerate() {
                let is_left = place + 1 < stretches.len();
                let dropped = if is_left { stretch.len() - gauge.long } else { spare };
                (spare, beyond) = (spare.saturating_sub(dropped), if is_left { dropped } else { beyond });
                let later = model
                    .iter_mut()
                    .zip(deleted)
                    .filter(|(_, real)| **real >= span.start + (stretch.end * width) as u32);
                later.for_each(|(vertex, _)| *vertex -= (dropped * width) as u32);
            }
            cell[arm] = self.counts[arm];
        }
        let Sum { parts, shift } = match moves.get(&model)? {
            Choice::Trim(sum) => sum,
            Choice::Split(Split { arm, cost, sum, least }) => {
                (cell[LEFT], cell[RIGHT]) = (least[0] + beyond, cell[*arm] - cost - least[0] - beyond);
                sum
            }
        };
        parts.iter().try_fold(*shift, |sum, part| {
            let lengths = part.lengths.iter().map(|length| (cell[length.of] - length.cost) as u64);
            Some(sum ^ self.table.value_of(part.kind, lengths)?)
        })
    }
}

/// The shape with these arms, and the graph's vertices in its order.
fn shaped(graph: &Block, strips: &[Strip]) -> Option<(Shape, Vec<u32>)> {
    let (outer, mut is_core) =
        (strips.iter().flat_map(|strip| strip.vertices.iter().copied()), vec![true; graph.order]);
    outer.clone().for_each(|vertex| is_core[vertex as usize] = false);
    let core = Vec::from_iter((0..graph.order as u32).filter(|&vertex| is_core[vertex as usize]));
    (core.len() <= LARGEST_CORE).then_some(())?;
    let arms = Vec::from_iter(strips.iter().map(|strip| [strip.width, strip.vertices.len() / strip.width]));
    let whole = graph.part(&Vec::from_iter(core.iter().copied().chain(outer.clone())));
    let (shape, order) = Shape::read(&whole, &arms).filter(|shape| !shape.arms[0].ring)?.tidied();
    Some((shape, order.iter().map(|&at| core[at as usize]).chain(outer).collect()))
}

fn armed(rule: &AnyRule, position: &Position, meter: &Meter) -> Result<Vec<Armed>, Stop> {
    let of = |vertices: &Vec<_>| {
        Armed::of(rule, position, vertices, 1 + usize::from(vertices.len() < SMALLEST[1]), &meter.remainder())
    };
    position.components(SMALLEST[0]).iter().filter_map(|vertices| of(vertices).transpose()).collect()
}

/// A proved period of a component's longest arm, which is at least a period past its start.
pub(crate) struct Shortening {
    pub(crate) links: usize,
    /// The vertices in a link.
    pub(crate) width: usize,
    pub(crate) period: usize,
    pub(crate) start: usize,
    /// The whole periods at the arm's free end, if it has one.
    pub(crate) spare: Option<Vec<VertexId>>,
}

impl Shortening {
    pub(crate) fn find(rule: &AnyRule, position: &Position, vertices: &[VertexId], meter: &Meter) -> Option<Self> {
        let budget = meter.remainder().with_memory(meter.remainder().memory().min(2 * SLOW));
        let Armed { mut table, vertices, counts } = Armed::of(rule, position, vertices, 1, &budget).ok()??;
        // Guy and Smith's bound for any period that could serve.
        let mut wanted = Vec::from_iter(counts.iter().map(|&count| count as u64));
        wanted[0] = 2 * wanted[0] + 3 * table.recurrence.sample(0) as u64;
        while !table.advance(&wanted, budget.memory()).ok()? {
            meter.check().ok()?;
        }
        table.look();
        let (Repeat { period, start }, shape) = (table.repeat(0)?, &table.recurrence.types[0].shape);
        let (arm, span) = (&shape.arms[0], shape.spans(&counts).swap_remove(0));
        let (links, width, start) = (counts[0], arm.link.order, start.max(arm.link.span()));
        let spare = links.checked_sub(start).filter(|&past| past >= period)? / period * period * width;
        let own = &vertices[span.start as usize..span.end as usize];
        let spare = [(&arm.tail, &own[own.len() - spare..]), (&arm.head, &own[..spare])]
            .into_iter()
            .find(|(joints, _)| joints.is_empty());
        Some(Self { links, width, period, start, spare: spare.map(|(_, spare)| spare.into()) })
    }
}

impl Engine {
    /// The answer, if tables serve and leave at most `most_left` vertices to the search.
    pub(crate) fn by_tables(
        &mut self,
        rule: &AnyRule,
        position: &Position,
        options: &Options,
        budget: &Budget,
        most_left: usize,
    ) -> Result<Option<Solution>, SolveError> {
        let is_small = position.graph().vertex_count() < SMALLEST[0];
        if is_small || position.misere || options.no_tables || !rule.is_built_in() {
            return Ok(None);
        }
        let meter = budget.start();
        let stopped =
            |stop| Ok((stop != Stop::Memory).then(|| Solution { stopped: Some(stop), ..Solution::default() }));
        let mut all = match armed(rule, position, &meter) {
            Ok(all) => all,
            Err(stop) => return stopped(stop),
        };
        let rest = position.clone().without(all.iter().flat_map(|armed| armed.vertices.iter().copied()));
        if all.is_empty() || rest.survivors().count() > most_left {
            return Ok(None);
        }
        let bytes = all.iter().map(Armed::bytes).sum::<usize>();
        if bytes > SLOW {
            let (left, time) = (meter.remainder(), Duration::from_nanos(4 * bytes as u64));
            let brief = left.clone().with_time(left.time().map_or(time, |left| time.min(left / 8)));
            let tried = self.solve_beside(rule, position, 0, &Options { checkpoint: None, ..options.clone() }, &brief);
            if let Some(solution) = tried.ok().filter(|solution| solution.stopped.is_none()) {
                return Ok(Some(solution));
            }
            *self = Self::default();
        }
        let memory = budget.memory() / all.len();
        let outlines = match all.iter_mut().map(|armed| armed.fill(&meter, memory)).collect::<Result<Vec<_>, _>>() {
            Ok(outlines) => outlines,
            Err(stop) => return stopped(stop),
        };
        let moves = match options.no_moves && !options.all_moves && !options.move_values {
            true => Vec::new(),
            false => changes(rule, &position.clone().without(rest.survivors()), &all, &outlines, &meter)?,
        };
        let has_moves = Vec::from_iter(all.into_iter().map(|armed| !armed.table.recurrence.moves.is_empty()));

        let heap = outlines.iter().fold(0, |sum, outline| sum ^ outline.value);
        let exact = Options { outcome_only: false, ..options.clone() };
        let mut solution = self.solve_beside(rule, &rest, heap, &exact, &meter.remainder())?;
        for (Outline { vertices, value, .. }, _) in outlines.iter().zip(has_moves).filter(|(_, has_moves)| *has_moves) {
            let (mut vertices, value) = (vertices.clone(), u32::from(*value));
            vertices.sort_unstable();
            solution.components.push(Component { vertices, grundy: Some(value), at_least: value });
        }
        solution.components.sort_unstable_by_key(|component| component.vertices[0]);
        solution.tabled = outlines;
        let Some(total) = solution.grundy else {
            return Ok(Some(Solution { at_least: if heap == 0 { solution.at_least } else { 0 }, ..solution }));
        };
        let values = moves.into_iter().map(|(made, change)| (made, total ^ u32::from(change)));
        solution.winning_moves.extend(values.clone().filter(|(_, value)| *value == 0).map(|(made, _)| made));
        solution.winning_moves.sort_unstable();
        solution.winning_moves.truncate(if options.all_moves { usize::MAX } else { 1 });
        solution.move_values.extend(values.filter(|_| options.move_values));
        solution.move_values.sort_unstable();
        if options.census && options.outcome_only && solution.outcome == Some(Outcome::First) {
            (solution.grundy, solution.at_least) = (None, 1);
        }
        Ok(Some(solution))
    }
}

/// Each move of the components, with the XOR of the values before and after it.
fn changes(
    rule: &AnyRule,
    position: &Position,
    all: &[Armed],
    outlines: &[Outline],
    meter: &Meter,
) -> Result<Vec<(Deletion, u16)>, SolveError> {
    let (graph, mut places) = (position.graph(), vec![(0, 0); position.graph().vertex_count()]);
    for (component, armed) in all.iter().enumerate() {
        (0..).zip(&armed.vertices).for_each(|(place, vertex)| places[vertex.index()] = (component, place));
    }
    let change = |made: Deletion| {
        let mut gone = made.named(graph);
        if let Deletion::Star(centre) = made {
            gone.extend(graph.neighbours(centre).map(|(other, _)| other).filter(|&other| position.is_alive(other)));
        }
        let (component, mut deleted) =
            (places[gone[0].index()].0, Vec::from_iter(gone.iter().map(|at| places[at.index()].1)));
        deleted.sort_unstable();
        deleted.dedup();
        (made, outlines[component].value ^ all[component].after(&deleted).expect("every move is one of the sample's"))
    };
    Ok(rule.legal_moves(position, meter)?.into_iter().map(change).collect())
}
