//! A solved Shannon position, as an answer.

use std::io::Write;

use super::{picture, side};
use crate::shannon::Solution;
use graphgames_core::Move;
use graphgames_core::budget::Budget;
use graphgames_model::family::Findings;
use graphgames_model::{CertificateError, Known, Player, Question, Solver};
use graphgames_scene::Scene;

impl Findings for Solution {
    fn known(&self) -> Known {
        Known { outcome: Some(self.outcome().name()), ..Known::default() }
    }

    fn winning_moves(&self, mover: Player) -> Box<dyn Iterator<Item = Move> + '_> {
        Box::new(self.winning_moves(side(mover)).iter().copied().map(Move::Edge))
    }

    fn explain(&self, _: &Question, mover: Option<Player>, most: usize) -> Vec<String> {
        mover.map_or_else(|| self.explain(most), |mover| self.explain_turn(side(mover), most))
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
        _: &Question,
        _: &mut Solver,
        out: &mut (dyn Write + Send),
        _: &Budget,
    ) -> Result<(), CertificateError> {
        Ok(self.write_certificate(out)?)
    }
}
