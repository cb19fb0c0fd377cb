//! A solved impartial position, as an answer.

use std::io::Write;

use super::search::Searcher;
use super::why::Arguer;
use super::{Adapter, COMPONENTS, picture};
use crate::Position;
use crate::proof::{Fault, Statement, table_share};
use crate::solution::{self, Outcome, Solution};
use graphgames_core::Move;
use graphgames_core::budget::Budget;
use graphgames_model::family::Findings;
use graphgames_model::fields::Component;
use graphgames_model::{CertificateError, Known, Player, Question, Solver, Why};
use graphgames_scene::Scene;

pub(super) struct Solved {
    pub(super) adapter: &'static Adapter,
    pub(super) position: Position,
    pub(super) solution: Solution,
}

impl Findings for Solved {
    fn known(&self) -> Known {
        let Solution { outcome, grundy, at_least, positions, stopped, ref unsaved, .. } = self.solution;
        let outcome = outcome.map(|outcome| if outcome == Outcome::First { "first" } else { "second" });
        Known {
            outcome,
            grundy,
            at_least,
            positions: Some(positions),
            stopped,
            unsaved: unsaved.clone(),
            ..Known::default()
        }
    }

    fn winning_moves(&self, _: Player) -> Box<dyn Iterator<Item = Move> + '_> {
        Box::new(self.solution.winning_moves.iter().map(|made| self.adapter.outer(made, self.position.graph())))
    }

    fn move_values(&self) -> Vec<(Move, u32)> {
        let values = self.solution.move_values.iter();
        values.map(|(made, value)| (self.adapter.outer(made, self.position.graph()), *value)).collect()
    }

    fn components(&self) -> Vec<Component> {
        let counted = |&solution::Component { ref vertices, grundy, at_least }: &_| Component {
            vertices: vertices.len(),
            grundy,
            at_least,
        };
        self.solution.components.iter().map(counted).collect()
    }

    fn explain(&self, question: &Question, mover: Option<Player>, most: usize) -> Vec<String> {
        self.lines(question, mover, most)
    }

    fn why(&self, question: &Question, solver: &mut Solver, budget: &Budget) -> Why {
        Arguer { solved: self, question, engine: &mut solver.search::<Searcher>().engine, meter: budget.start() }.why()
    }

    fn overlay(&self, name: &str, _: Player, scene: &mut Scene, _: &Budget) {
        if name == COMPONENTS.name {
            picture::show_components(scene, &self.solution);
        }
    }

    fn prove(
        &self,
        Question { options, .. }: &Question,
        solver: &mut Solver,
        out: &mut (dyn Write + Send),
        budget: &Budget,
    ) -> Result<(), CertificateError> {
        let Self { adapter: Adapter { rule, name: game, .. }, position, solution } = self;
        let (searcher, meter, share) = (solver.search::<Searcher>(), budget.start(), table_share(budget));
        if !searcher.engine.fit(share.memory()) {
            // The proof would search for itself, but without the answer's threads and checkpoint.
            let _ = searcher.run(position, options, &share);
        }
        let statement = Statement { game, rule, position, options, solution };
        statement.prove(&mut searcher.engine, out, &meter.remainder()).map_err(|fault| match fault {
            Fault::Stopped(stop) => CertificateError::Stopped(stop),
            Fault::Rule(error) => {
                error.stop().map_or_else(|| CertificateError::Limit(error.to_string()), CertificateError::Stopped)
            }
            Fault::TooLong => CertificateError::Limit("the proof would list more than 2³² graphs".into()),
            Fault::Io(error) => error.into(),
        })
    }
}
