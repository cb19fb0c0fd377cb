//! A solved Kayles position, as an answer.

use std::io::Write;

use super::{Kayles, show_solution};
use crate::budget::{Budget, Stop};
use crate::kayles::{Options, Outcome, Position, Proof, ProofError, Solution, Solver, Variant, split};
use crate::rulesets::answer::{Finding, Question, SHOWN};
use crate::rulesets::fields::{Component, Fields, Impartial, MoveValue, NamedMove, Proved};
use crate::rulesets::{CertificateError, Game, SolveError};
use crate::scene::{Layout, Scene};

struct Solved {
    position: Position,
    options: Options,
    solution: Solution,
}

pub(super) fn solve(variant: Variant, question: &Question, table: &mut Solver) -> Result<Box<dyn Finding>, SolveError> {
    let Question { graph, start, options, budget, .. } = *question;
    let position = super::position(graph, start, variant).map_err(SolveError::Position)?;
    if question.expects_certificate {
        Proof::check_size(&position).map_err(|error| SolveError::Position(error.to_string()))?;
    }
    let solution = match question.pool {
        Some(pool) => split::solve(&position, options, pool, budget)?,
        None => table.solve(&position, options, budget)?,
    };
    Ok(Box::new(Solved { position, options: options.clone(), solution }))
}

impl Finding for Solved {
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
        let winning_moves = solution.winning_moves.iter().map(|&made| NamedMove::new(made, graph)).collect();
        let valued = |&(made, grundy)| MoveValue { made: NamedMove::new(made, graph), grundy };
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
        self.solution.explain(self.position.graph(), &self.options, SHOWN)
    }

    fn scene(&self, layout: &Layout) -> Scene {
        let mut scene = Kayles::new(self.position.clone()).scene(layout);
        show_solution(&mut scene, &self.solution, true);
        let value = self.solution.grundy.map(|value| format!(": the value is {value}")).unwrap_or_default();
        scene.caption = match self.solution.outcome {
            Some(Outcome::First) => format!("The player to move wins{value}"),
            Some(Outcome::Second) => format!("The player to move loses{value}"),
            None => "The winner is unknown".into(),
        };
        scene
    }

    fn certify(&self, table: &mut Solver, out: &mut dyn Write, budget: &Budget) -> Result<(), CertificateError> {
        if let Some(stop) = self.solution.stopped {
            return Err(ProofError::Stopped(stop).into());
        }
        Ok(table.prove(&self.position, &self.options, budget)?.write_certificate(out)?)
    }

    fn stop(&mut self, stop: Stop) {
        self.solution.stopped = Some(stop);
    }
}
