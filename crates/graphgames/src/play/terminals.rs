//! Picking terminals on a graph that names none.

use super::Setup;
use crate::rulesets::{Feature, Options, Player, Position, Solver, Start};
use graphgames_core::budget::Budget;
use graphgames_core::{VertexId, distance};

/// The most edges that the trial solves may cover together.
const WORK: usize = 200_000;

impl Setup {
    /// If the game needs terminals and has none, picks two far apart, where the first side has a chance if that can be found.
    pub fn pick_terminals(&mut self) {
        if self.position.lacks_terminals() {
            self.position.start.terminals = fair_pair(&self.position);
        }
    }
}

fn fair_pair(Position { ruleset, graph, .. }: &Position) -> Option<[VertexId; 2]> {
    let trials = (WORK / graph.edge_count().max(1)).max(1);
    let mut pairs = Vec::new();
    for s in graph.vertices().step_by(graph.vertex_count().div_ceil(trials.isqrt().min(48)).max(1)) {
        let layers = distance::layers(graph, s);
        let shells = layers.shells().enumerate().skip(1);
        pairs.extend(shells.flat_map(|(radius, shell)| shell.iter().take(4).map(move |&t| (radius, [s, t]))));
    }
    pairs.sort_by_key(|&(radius, _)| std::cmp::Reverse(radius));
    // A search would make the pair depend on the clock, so only an instant solver is asked.
    let (mut solver, trials) = (Solver::new(ruleset), if ruleset.has(Feature::Search) { 0 } else { trials });
    let is_fair = |&&(radius, pair): &&(usize, [VertexId; 2])| {
        let start = Start { terminals: Some(pair), ..Start::default() };
        let mut solve = || solver.solve(graph, &start, &Options::default(), &Budget::default());
        radius > 1 && solve().is_ok_and(|answer| answer.winner() == Some(Player::One))
    };
    let pair = pairs.iter().take(trials).find(is_fair).or(pairs.first()).map(|&(_, pair)| pair);
    pair.or_else(|| (graph.vertex_count() > 1).then_some([VertexId(0), VertexId(1)]))
}
