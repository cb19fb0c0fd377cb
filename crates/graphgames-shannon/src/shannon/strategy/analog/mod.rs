//! The level `analog`: Shannon's machine. Free edges are 1 Ω, secured edges are wires, and s is 1 V above t.

mod factor;
mod mesh;
#[cfg(test)]
mod tests;
mod voltages;

use self::mesh::GROUND;
use super::paths::{Distances, FAR};
use super::{Pick, simple};
use crate::shannon::{EdgeState, Position, Side};
use graphgames_core::budget::{Budget, Stop};
use graphgames_core::random::Random;

/// Currents within this share of the greatest count as equal, so that rounding never breaks a tie.
const TIE: f64 = 1e-9;

/// The error allowed in a current, as a share of the greatest.
const ACCURACY: f64 = TIE / 100.0;

/// The current through each free edge, in amperes. Other edges, and parts that float, have 0.
pub fn currents(position: &Position, budget: &Budget) -> Result<Vec<f64>, Stop> {
    let meter = budget.start();
    let (graph, [s, t]) = (position.graph(), position.terminals());
    let (class, count) = position.contract(position.edges(EdgeState::Secured)).into_classes();
    let [source, sink] = [s, t].map(|terminal| class[terminal.index()] as usize);
    let reached = Distances::from(position, s, |_| true);
    // Both terminals become the ground, and 1 V at s becomes 1 A fed in at the far end of each of its resistors.
    // What s does not reach has no voltage of its own, and is left with the ground as well.
    let (mut node, mut fed) = (vec![GROUND; count], vec![0.0]);
    for vertex in graph.vertices().filter(|&vertex| reached.to(vertex) != FAR) {
        let class = class[vertex.index()] as usize;
        if node[class] == GROUND && class != source && class != sink {
            node[class] = fed.len() as u32;
            fed.push(0.0);
        }
    }
    let classes = |edge| graph.ends(edge).map(|end| class[end.index()] as usize);
    let mut resistors = Vec::new();
    for [a, b] in position.edges(EdgeState::Free).map(classes).filter(|&[a, b]| node[a] != node[b]) {
        resistors.push([node[a], node[b]]);
        if a == source || b == source {
            fed[node[a].max(node[b]) as usize] += 1.0;
        }
    }
    // The whole volt falls along a shortest path, so the greatest current is at least one over its length.
    let volts = voltages::voltages(&resistors, fed, ACCURACY / f64::from(reached.to(t)), &meter)?;

    let mut currents = vec![0.0; graph.edge_count()];
    for edge in position.edges(EdgeState::Free) {
        let [a, b] = classes(edge).map(|class| if class == source { 1.0 } else { volts[node[class] as usize] });
        currents[edge.index()] = (a - b).abs();
    }
    Ok(currents)
}

/// The lowest edge with the most current. If the budget ends first, the move is that of `tactical`, and says so.
pub fn choose(position: &Position, side: Side, random: &mut Random, budget: &Budget) -> Pick {
    match currents(position, budget) {
        Ok(currents) => {
            let most = currents.iter().copied().fold(0.0, f64::max);
            let edge = position.edges(EdgeState::Free).find(|edge| currents[edge.index()] >= most * (1.0 - TIE));
            let edge = edge.expect("a game that is still on has a free edge, and only those carry current");
            Pick::new(edge, format!("{edge} carries the most current, {most:.3} A at 1 V"))
        }
        Err(stop) => {
            let Pick { edge, reason } = simple::tactical(position, side, random);
            Pick::new(edge, format!("{stop} before the currents were found, so this is a heuristic: {reason}"))
        }
    }
}
