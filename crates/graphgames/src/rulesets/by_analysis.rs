//! The solver that an impartial game gets for nothing: its own analysis of the starting position.

use super::answer::{Finding, Question};
use super::fields::{Fields, Impartial, NamedMove};
use super::{Analysis, CertificateError, Game, Player, Ruleset, SolveError};
use crate::budget::Stop;
use crate::scene::{Layout, Scene};
use crate::{Graph, kayles};

struct Analysed {
    graph: Graph,
    game: Box<dyn Game>,
    analysis: Analysis,
    stopped: Option<Stop>,
}

pub(super) fn solve(question: &Question, _: &mut kayles::Solver) -> Result<Box<dyn Finding>, SolveError> {
    let Question { ruleset: Ruleset { start: begin, .. }, graph, start, options, budget, .. } = *question;
    if question.expects_certificate {
        return Err(SolveError::Unsupported(CertificateError::Unsupported.to_string()));
    }
    let (meter, mut game) = (budget.start(), begin(graph, start, Player::One).map_err(SolveError::Position)?);
    let mut analysis = game.analyse(budget);
    if !options.all_moves {
        analysis.winning_moves.truncate(1);
    }
    let stopped = analysis.winner.is_none().then(|| meter.check().err().unwrap_or(Stop::Memory));
    Ok(Box::new(Analysed { graph: graph.clone(), game, analysis, stopped }))
}

impl Finding for Analysed {
    fn outcome(&self) -> Option<&'static str> {
        self.analysis.winner.map(|winner| ["first", "second"][winner.index()])
    }

    fn grundy(&self) -> Option<u32> {
        self.analysis.grundy
    }

    fn stopped(&self) -> Option<Stop> {
        self.stopped
    }

    fn fields(&self) -> Fields {
        Fields::Impartial(Impartial {
            outcome: self.outcome().unwrap_or("unknown").into(),
            grundy: self.grundy(),
            winning_moves: self.analysis.winning_moves.iter().map(|&made| NamedMove::new(made, &self.graph)).collect(),
            stopped: self.stopped,
            ..Impartial::default()
        })
    }

    fn explain(&self) -> Vec<String> {
        self.analysis.lines.clone()
    }

    fn scene(&self, layout: &Layout) -> Scene {
        let mut scene = self.game.scene(layout);
        self.analysis.show(&mut scene);
        scene
    }
}
