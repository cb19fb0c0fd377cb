//! A solved Shannon position, as an answer.

use std::io::Write;

use super::{picture, side};
use crate::shannon::Solution;
use graphgames_core::Move;
use graphgames_core::budget::Budget;
use graphgames_model::family::Findings;
use graphgames_model::{CertificateError, Known, Player, Question, Solver, Why};
use graphgames_scene::Scene;

impl Findings for Solution {
    fn known(&self) -> Known {
        Known { outcome: Some(self.outcome().name()), ..Known::default() }
    }

    fn winning_moves(&self, mover: Player) -> Box<dyn Iterator<Item = Move> + '_> {
        Box::new(self.winning_moves(side(mover)).iter().copied().map(Move::Edge))
    }

    fn explain(&self, question: &Question, mover: Option<Player>, most: usize) -> Vec<String> {
        let lines = mover.map_or_else(|| self.explain(most), |mover| self.explain_turn(side(mover), most));
        // The proofs come after a blank line, and an argument would repeat them.
        lines.into_iter().take_while(|line| question.options.why == 0 || !line.is_empty()).collect()
    }

    fn why(&self, question: &Question, solver: &mut Solver, budget: &Budget) -> Why {
        super::why::of(self, &question.position, solver, budget)
    }

    fn overlay(&self, name: &str, mover: Player, scene: &mut Scene, budget: &Budget) {
        match name {
            _ if self.is_over() => {}
            "currents" => picture::show_currents(self.position(), scene, budget),
            _ => picture::show_solution(scene, self, side(mover), name),
        }
    }

    fn prove(
        &self,
        question: &Question,
        _: &mut Solver,
        out: &mut (dyn Write + Send),
        _: &Budget,
    ) -> Result<(), CertificateError> {
        Ok(self.write_certificate_by(question.options.command.as_deref(), out)?)
    }
}
