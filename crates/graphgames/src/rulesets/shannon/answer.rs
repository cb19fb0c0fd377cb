//! A solved Shannon position, as an answer.

use std::io::Write;

use super::{picture, show_solution};
use crate::rulesets::CertificateError;
use crate::rulesets::answer::GameAnswer;
use crate::rulesets::fields::{self, Fields, MovesBySide};
use graphgames_core::budget::Budget;
use graphgames_impartial::Engine;
use graphgames_scene::{Layout, Scene};
use graphgames_shannon::shannon::{Side, Solution};

impl GameAnswer for Solution {
    fn outcome(&self) -> Option<&'static str> {
        Some(self.outcome().name())
    }

    fn fields(&self) -> Fields {
        let numbers = |side| self.winning_moves(side).iter().map(|edge| edge.number() as u32).collect();
        Fields::Shannon(fields::Shannon {
            outcome: self.outcome().name().into(),
            winning_moves: MovesBySide { short: numbers(Side::Short), cut: numbers(Side::Cut) },
            terminals: self.position().terminals().map(|terminal| self.position().graph().name(terminal).into()),
        })
    }

    fn explain(&self, most: usize) -> Vec<String> {
        self.explain(most)
    }

    fn scene(&self, layout: &Layout) -> Scene {
        let winner = self.position().winner();
        let mut scene = picture(self.position(), winner, layout);
        match winner {
            Some(winner) => scene.caption = format!("{winner} wins"),
            None => show_solution(&mut scene, self, Side::Short, "proof"),
        }
        scene
    }

    fn prove(&self, _: &mut Engine, out: &mut (dyn Write + Send), _: &Budget) -> Result<(), CertificateError> {
        Ok(self.write_certificate(out)?)
    }
}
