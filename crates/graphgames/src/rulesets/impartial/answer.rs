//! A solved impartial position, as an answer.

use std::io::Write;

use super::{Adapter, picture};
use crate::budget::{Budget, Stop};
use crate::certificate::ProofError;
use crate::impartial::proof::json;
use crate::impartial::solution::{Outcome, Solution};
use crate::impartial::{AnyRule, Deletion, Engine, Position, cluster};
use crate::options::Options;
use crate::rulesets::answer::{GameAnswer, Question, SHOWN};
use crate::rulesets::fields::{Component, Fields, Impartial, MoveValue, Proved};
use crate::rulesets::{CertificateError, SolveError};
use crate::scene::{Layout, Scene};

pub(crate) struct Solved {
    adapter: &'static Adapter,
    position: Position,
    options: Options,
    pub(crate) solution: Solution,
}

impl Solved {
    pub(crate) fn new(adapter: &'static Adapter, question: &Question, engine: &mut Engine) -> Result<Self, SolveError> {
        let (&Question { graph, start, budget, .. }, rule) = (question, &adapter.rule);
        let position = super::game::position(graph, start).map_err(SolveError::Position)?;
        let options = Options { lowest_move: adapter.gives_lowest_move, ..question.options.clone() };
        if question.expects_certificate {
            if let AnyRule::Listed(_) = rule {
                return Err(SolveError::Unsupported(CertificateError::Unsupported.to_string()));
            }
            json::Proof::check_size(&position).map_err(|error| SolveError::Position(error.to_string()))?;
        }
        let solution = match question.pool {
            Some(pool) => cluster::solve(rule, &position, &options, pool, budget)?,
            None => engine.solve(rule, &position, &options, budget)?,
        };
        Ok(Self { adapter, position, options, solution })
    }

    pub(crate) fn certify(
        &self,
        engine: &mut Engine,
        out: impl Write,
        budget: &Budget,
    ) -> Result<(), CertificateError> {
        if let Some(stop) = self.solution.stopped {
            return Err(ProofError::Stopped(stop).into());
        }
        let proof = json::prove(engine, &self.adapter.rule, &self.position, &self.options, budget, json::LIMITS);
        Ok(proof.ok_or(CertificateError::Unsupported)??.write_certificate(out)?)
    }
}

impl GameAnswer for Solved {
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
        self.solution.unsaved.clone().map(SolveError::from)
    }

    fn fields(&self) -> Fields {
        let (graph, solution) = (self.position.graph(), &self.solution);
        let field = |made: &Deletion| self.adapter.notation.field(made, graph);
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

    fn explain(&self) -> Vec<String> {
        let graph = self.position.graph();
        self.solution.explain(graph, &self.options, SHOWN, |made| self.adapter.notation.name(made, graph))
    }

    fn scene(&self, layout: &Layout) -> Scene {
        let mut scene = picture::position(layout, self.adapter.notation, &self.position, std::iter::empty());
        picture::show_solution(&mut scene, self.adapter.notation, &self.solution, true);
        let value = self.solution.grundy.map(|value| format!(": the value is {value}")).unwrap_or_default();
        scene.caption = match self.solution.outcome {
            Some(Outcome::First) => format!("The player to move wins{value}"),
            Some(Outcome::Second) => format!("The player to move loses{value}"),
            None => "The winner is unknown".into(),
        };
        scene
    }
}
