//! A solved impartial position, as an answer.

use std::io::Write;

use super::Adapter;
use crate::rulesets::answer::{GameAnswer, Question};
use crate::rulesets::fields::{Component, Fields, Impartial, MoveValue, NamedMove, Proved};
use crate::rulesets::{CertificateError, SolveError};
use graphgames_core::budget::{Budget, Stop};
use graphgames_core::options::Options;
use graphgames_impartial::proof::{Fault, Statement, table_share};
use graphgames_impartial::solution::{Outcome, Solution};
use graphgames_impartial::{Deletion, Engine, Position, cluster};
use graphgames_scene::{Layout, Scene};

pub(crate) struct Solved {
    adapter: &'static Adapter,
    position: Position,
    options: Options,
    solution: Solution,
}

impl Solved {
    pub(crate) fn new(adapter: &'static Adapter, question: &Question, engine: &mut Engine) -> Result<Self, SolveError> {
        let (&Question { graph, start, budget, options, .. }, rule) = (question, &adapter.rule);
        let position = super::game::position(graph, start).map_err(SolveError::Position)?;
        let misere = options.misere || adapter.is_misere;
        let options = Options { misere, lowest_move: adapter.gives_lowest_move, ..options.clone() };
        if question.expects_proof && !rule.is_built_in() {
            return Err(SolveError::Unsupported(CertificateError::UsersRule.to_string()));
        }
        let share = question.expects_proof.then(|| table_share(budget));
        let solution = match question.pool {
            Some(pool) => cluster::solve(rule, &position, &options, pool, budget)?,
            None => engine.solve(rule, &position, &options, share.as_ref().unwrap_or(budget))?,
        };
        Ok(Self { adapter, position, options, solution })
    }
}

impl GameAnswer for Solved {
    fn prove(
        &self,
        engine: &mut Engine,
        out: &mut (dyn Write + Send),
        budget: &Budget,
    ) -> Result<(), CertificateError> {
        if !self.adapter.rule.is_built_in() {
            return Err(CertificateError::UsersRule);
        }
        self.solution.stopped.map_or(Ok(()), |stop| Err(CertificateError::Stopped(stop)))?;
        let (Self { adapter: Adapter { rule, name: game, .. }, position, options, solution }, meter) =
            (self, budget.start());
        if !engine.has_served(rule, table_share(budget).memory()) {
            // The proof would search for itself, but without the answer's threads and checkpoint.
            let _ = engine.solve(rule, position, options, &table_share(budget));
        }
        let proved = Statement { game, rule, position, options, solution }.prove(engine, out, &meter.remainder());
        proved.map_err(|fault| match fault {
            Fault::Stopped(stop) => CertificateError::Stopped(stop),
            Fault::Rule(error) => {
                error.stop().map_or_else(|| CertificateError::Limit(error.to_string()), CertificateError::Stopped)
            }
            Fault::TooLong => CertificateError::Limit("the proof would list more than 2³² graphs".into()),
            Fault::Io(error) => error.into(),
        })
    }

    fn outcome(&self) -> Option<&'static str> {
        self.solution.outcome.map(|outcome| if outcome == Outcome::First { "first" } else { "second" })
    }

    fn grundy(&self) -> Option<u32> {
        self.solution.grundy
    }

    fn stopped(&self) -> Option<Stop> {
        self.solution.stopped
    }

    fn unsaved(&self) -> Option<SolveError> {
        self.solution.unsaved.clone()
    }

    fn fields(&self) -> Fields {
        let (graph, solution) = (self.position.graph(), &self.solution);
        let field = |made: &Deletion| NamedMove::new(&self.adapter.outer(made, graph), graph);
        let winning_moves = solution.winning_moves.iter().map(field).collect();
        let valued = |(made, grundy): &(Deletion, u32)| MoveValue { made: field(made), grundy: *grundy };
        let move_values = self.options.move_values.then(|| solution.move_values.iter().map(valued).collect());
        let Solution { grundy, at_least, stopped, .. } = *solution;
        let positions = (!self.options.census).then_some(solution.positions);
        let unknown = Impartial { outcome: "unknown".into(), stopped, positions, ..Impartial::default() };
        Fields::Impartial(match (self.outcome().map(Into::into), stopped) {
            (Some(outcome), None) => Impartial { outcome, grundy, winning_moves, move_values, ..unknown },
            (outcome, _) => {
                let components = solution.components.iter();
                let components = components
                    .map(|part| Component {
                        vertices: part.vertices.len(),
                        grundy: part.grundy,
                        at_least: part.at_least,
                    })
                    .collect();
                let proved = Proved { outcome, grundy, winning_moves, move_values, at_least, components };
                Impartial { proved: Some(proved.into()), ..unknown }
            }
        })
    }

    fn explain(&self, most: usize) -> Vec<String> {
        let graph = self.position.graph();
        self.solution.explain(graph, &self.options, most, |made| self.adapter.outer(made, graph).name(graph))
    }

    fn scene(&self, layout: &Layout) -> Scene {
        let mut scene = self.adapter.picture(layout, &self.position, std::iter::empty());
        self.adapter.show_solution(&mut scene, &self.solution, !self.options.misere);
        let value = self.solution.grundy.map(|value| format!(": the value is {value}")).unwrap_or_default();
        scene.caption = match self.solution.outcome {
            Some(Outcome::First) => format!("The player to move wins{value}"),
            Some(Outcome::Second) => format!("The player to move loses{value}"),
            None => "The winner is unknown".into(),
        };
        scene
    }
}
