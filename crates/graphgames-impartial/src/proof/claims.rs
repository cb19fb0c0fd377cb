//! The top of a proof: its header, and the sum behind each thing that the answer says.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use serde::Serialize;

use super::bits::{Host, write_length};
use super::ledger::Ledger;
use super::prover::{Need, Node, Prover, Sort};
use crate::board::Board;
use crate::engine::{Engine, Job, Run};
use crate::games::with_tuned;
use crate::parallel::crew::Halt;
use crate::solution::{Outcome, Solution};
use crate::thin::Outline;
use crate::tuned::Tuned;
use crate::{AnyRule, Deletion, Position, RuleError, Shortcut};
use graphgames_core::VertexId;
use graphgames_core::budget::{Budget, Stop};
use graphgames_core::certificate::WholeGraph;
use graphgames_core::text::made_by;
use graphgames_model::Options;

const MAGIC: &[u8] = b"graphgames-proof\n";
/// Without components from tables, and with them.
const VERSIONS: [u32; 2] = [1, 4];

/// Why a proof is unfinished.
#[derive(Debug)]
pub(crate) enum Fault {
    Stopped(Stop),
    /// It lists more graphs than the format can number.
    TooLong,
    Rule(RuleError),
    Io(io::Error),
}

impl From<Halt> for Fault {
    fn from(halt: Halt) -> Self {
        Self::Stopped(halt.into_stop())
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// The budget of a search that will be proved: half the memory, since the proof needs the rest for its own facts.
pub(crate) fn table_share(budget: &Budget) -> Budget {
    budget.clone().with_memory(budget.memory() / 2)
}

/// A finished answer for a built-in rule.
pub(crate) struct Statement<'a> {
    /// The game's name, which the checker knows.
    pub game: &'a str,
    pub rule: &'a AnyRule,
    pub position: &'a Position,
    pub options: &'a Options,
    pub solution: &'a Solution,
}

/// A move, and the value after it or `None` for any but 0.
type MoveClaim = (Deletion, Option<u32>);

#[derive(Serialize)]
struct Header<'a> {
    version: u32,
    made_by: String,
    game: &'a str,
    misere: bool,
    grundy: Option<u32>,
    removed: Vec<&'a str>,
    moves: Vec<(Vec<&'a str>, Option<u32>)>,
    all_moves: bool,
    graph: WholeGraph<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tables: Vec<Placed<'a>>,
}

#[derive(Serialize)]
struct Placed<'a> {
    #[serde(flatten)]
    outline: &'a Outline,
    vertices: Vec<&'a str>,
}

impl Statement<'_> {
    /// Writes the proof. It is quickest if `engine` found the answer, with [`table_share`] of this budget.
    pub(crate) fn prove(
        &self,
        engine: &mut Engine,
        out: &mut (dyn Write + Send),
        budget: &Budget,
    ) -> Result<(), Fault> {
        let all_moves =
            self.options.move_values || self.options.all_moves && self.solution.outcome == Some(Outcome::First);
        let (meter, moves) = (budget.start(), self.moves(all_moves, budget)?);
        self.write_header(&moves, all_moves, out)?;

        // The steps are about what the tables leave.
        let (tabled, graph) = (&self.solution.tabled, self.position.graph());
        let position =
            &self.position.clone().without(tabled.iter().flat_map(|outline| outline.vertices.iter().copied()));
        let components = self.solution.components.iter().filter(|component| position.is_alive(component.vertices[0]));
        let solution = &Solution { components: components.cloned().collect(), ..Solution::default() };
        let shift = tabled.iter().fold(0, |sum, outline| sum ^ outline.value);
        let need = |value: Option<u32>| if value.is_some() { Need::Value } else { Need::Not(shift) };
        let claims = moves.iter().filter(|(made, _)| position.is_alive(made.named(graph)[0]));
        let claims = claims.map(|(made, value)| (Some(made), need(*value)));
        let start = if tabled.is_empty() { need(self.solution.grundy) } else { Need::Value };
        let claims = Vec::from_iter(std::iter::once((None, start)).chain(claims));
        let share = table_share(&meter.remainder());
        Statement { position, solution, ..*self }.walk(&claims, engine, &mut Ledger::new(share.memory()), out, &share)
    }

    /// Proves each claim about the position, or about what a move leaves. The budget's memory is the table's.
    pub(super) fn walk(
        &self,
        claims: &[(Option<&Deletion>, Need)],
        engine: &mut Engine,
        ledger: &mut Ledger,
        out: &mut (dyn Write + Send),
        budget: &Budget,
    ) -> Result<(), Fault> {
        let (meter, memory, misere) = (budget.start(), budget.memory(), self.position.misere);
        let (lent, order) = (Mutex::new((ledger, out)), self.position.survivors().count());
        engine.turn_to(self.rule);
        let Run { attempt, failure, .. } = with_tuned!(self.rule, rule => {
            engine.run(Job { rule, misere, threads: 1, order, saver: None, memory, meter }, &|worker| {
                let (ledger, out) = &mut *lent.lock().unwrap_or_else(PoisonError::into_inner);
                let (mut top, mut prover) = (Top::new(self, rule), Prover::new(worker, ledger, &mut **out));
                let one = |&(made, need)| prover.with_node(|prover, node| top.prove(prover, node, made, need));
                (claims.iter().try_for_each(one).and_then(|()| Ok(prover.out.flush()?)), Ok(()))
            })
        });
        failure.map_or(Ok(()), |failure| Err(Fault::Rule(failure)))?;
        attempt.map_or(Err(Fault::Stopped(Stop::Memory)), |(proved, _)| proved)
    }

    /// In the checker's order.
    fn moves(&self, all_moves: bool, budget: &Budget) -> Result<Vec<MoveClaim>, Fault> {
        let Solution { winning_moves, move_values, .. } = self.solution;
        let judged = |made| (winning_moves.binary_search(&made).ok().map(|_| 0), made);
        let mut moves: Vec<_> = if self.options.move_values {
            move_values.iter().map(|(made, value)| (made.clone(), Some(*value))).collect()
        } else if all_moves {
            let moves = self.rule.legal_moves(self.position, &budget.start()).map_err(Fault::Rule)?;
            moves.into_iter().map(judged).map(|(value, made)| (made, value)).collect()
        } else {
            winning_moves.iter().map(|made| (made.clone(), Some(0))).collect()
        };
        moves.sort_by_cached_key(|(made, _)| made.named(self.position.graph()));
        Ok(moves)
    }

    fn write_header(&self, moves: &[MoveClaim], all_moves: bool, mut out: &mut dyn Write) -> io::Result<()> {
        let graph = self.position.graph();
        let ids = |made: &Deletion| made.named(graph).into_iter().map(|vertex| graph.id(vertex)).collect();
        let placed = |outline| {
            let Outline { vertices, .. }: &Outline = outline;
            Placed { outline, vertices: vertices.iter().map(|&vertex| graph.id(vertex)).collect() }
        };
        let header = serde_json::to_vec(&Header {
            version: VERSIONS[usize::from(!self.solution.tabled.is_empty())],
            made_by: made_by(self.options.command.as_deref()),
            game: self.game,
            misere: self.position.misere,
            grundy: self.solution.grundy,
            removed: self.position.removed().map(|vertex| graph.id(vertex)).collect(),
            moves: moves.iter().map(|(made, value)| (ids(made), *value)).collect(),
            all_moves,
            graph: WholeGraph(graph),
            tables: self.solution.tabled.iter().map(placed).collect(),
        })?;
        out.write_all(MAGIC)?;
        write_length(&mut out, header.len())?;
        out.write_all(&header)
    }
}

/// The start, taken apart as the search took it.
struct Top<'a> {
    board: Board<'a>,
    position: &'a Position,
    survivors: Vec<VertexId>,
    /// The components that hold a move, smallest first.
    live: Vec<&'a [VertexId]>,
    /// A vertex of each other component that the checker will not pass over.
    idle: Vec<VertexId>,
}

impl<'a> Top<'a> {
    fn new(&Statement { position, solution, .. }: &Statement<'a>, rule: impl Tuned) -> Self {
        let mut live: Vec<_> = solution.components.iter().map(|component| &component.vertices[..]).collect();
        let all = position.components(if rule.uses(Shortcut::Leaves) { 2 } else { 1 });
        let is_idle = |seed: &VertexId| live.binary_search_by_key(seed, |component| component[0]).is_err();
        let idle = all.into_iter().map(|component| component[0]).filter(is_idle).collect();
        live.sort_by_key(|component| component.len());
        Self { board: Board::new(position), position, survivors: position.survivors().collect(), live, idle }
    }

    /// Loads some components into `node`, with one option. Returns the checker's numbers of their vertices.
    fn load<R: Tuned>(
        &mut self,
        prover: &mut Prover<R>,
        node: &mut Node,
        seeds: &[VertexId],
        made: Option<&Deletion>,
    ) -> Result<Vec<u32>, Fault> {
        prover.worker.load(&mut self.board, seeds, &mut node.frame)?;
        node.frame.moves.clear();
        match made.map_or(Err(Vec::new()), |made| self.board.numbered(made)) {
            Ok(ends) => node.frame.moves.ends.push(ends),
            Err(set) => node.frame.moves.push_set(&set),
        }
        prover.expand(node)?;
        let number = |vertex| self.survivors.partition_point(|other| other < vertex) as u32;
        Ok(std::iter::once(0).chain(self.board.vertices().iter().map(number)).collect())
    }

    fn prove<R: Tuned>(
        &mut self,
        prover: &mut Prover<R>,
        node: &mut Node,
        made: Option<&Deletion>,
        need: Need,
    ) -> Result<(), Fault> {
        let (order, misere, mut shift) = (self.survivors.len(), prover.worker.misere, 0);
        let played = made.map(|made| made.named(self.position.graph())[0]);
        let holds = |component: &&[VertexId]| played.is_none_or(|vertex| component.binary_search(&vertex).is_ok());
        // In misère play every component with a move stays in the main term.
        let (mut main, mut sides): (Vec<_>, _) =
            (self.live.iter().map(|component| component[0]).collect(), self.idle.clone());
        if !misere {
            let focus = self.live.iter().rposition(holds).map(|place| main.remove(place));
            sides.append(&mut main);
            main.extend(focus);
        }
        node.sort = Sort::Summand;
        node.bits.clear();
        for seed in sides {
            let host = Host { numbers: &self.load(prover, node, &[seed], None)?, order };
            match misere {
                true => prover.add_heap(node, host, node.frame.parts[0], Need::Value, false)?,
                false => shift ^= prover.normal_sum(node, 0, host, None)?,
            }
        }
        let host = Host { numbers: &self.load(prover, node, &main, made)?, order };
        prover.sum(node, 0, host, need.shifted(shift))?;
        prover.conclude_claim(node)
    }
}
