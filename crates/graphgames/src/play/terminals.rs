//! Picking terminals on a graph that names none.

use super::Setup;
use graphgames_core::{Graph, VertexId, distance};
use graphgames_shannon::shannon::{self, Outcome, Position};

/// The most edges that the trial solves may cover together.
const WORK: usize = 200_000;

impl Setup {
    /// If the game needs terminals and has none, picks two far apart, where Short has a chance if that can be found.
    pub fn pick_terminals(&mut self) {
        if self.ruleset.has_terminals && self.start.terminals.is_none() {
            self.start.terminals = self.graph.default_terminals().or_else(|| fair_pair(&self.graph));
        }
    }
}

fn fair_pair(graph: &Graph) -> Option<[VertexId; 2]> {
    let trials = (WORK / graph.edge_count().max(1)).max(1);
    let mut pairs = Vec::new();
    for s in graph.vertices().step_by(graph.vertex_count().div_ceil(trials.isqrt().min(48)).max(1)) {
        let layers = distance::layers(graph, s);
        let shells = layers.shells().enumerate().skip(1);
        pairs.extend(shells.flat_map(|(radius, shell)| shell.iter().take(4).map(move |&t| (radius, [s, t]))));
    }
    pairs.sort_by_key(|&(radius, _)| std::cmp::Reverse(radius));
    let is_fair = |&&(radius, [s, t]): &&(usize, [VertexId; 2])| {
        radius > 1 && Position::new(graph, s, t).is_ok_and(|start| shannon::solve(&start).outcome() != Outcome::Cut)
    };
    let pair = pairs.iter().take(trials).find(is_fair).or(pairs.first()).map(|&(_, pair)| pair);
    pair.or_else(|| (graph.vertex_count() > 1).then_some([VertexId(0), VertexId(1)]))
}
