//! The graph in which Breaker needs a path, from a drawing on the sphere of the board with an edge between its terminals.
//!
//! Breaker's path leads from the face on one side of that edge to the face on the other, through her own cells and
//! across faces. Closed over that edge it is a curve that parts the terminals, and Maker cannot cross it.

use std::collections::HashMap;

use super::cells::Cells;
use super::game::reach;
use crate::rejection::{Rejection, ensure};

pub(super) fn dual<const W: usize>(
    around: &[Cells<W>],
    [s, t]: [usize; 2],
    faces: &[Vec<usize>],
) -> Result<Vec<Cells<W>>, Rejection> {
    let (order, ends, mut around) = (around.len(), Cells::of([s, t]), around.to_vec());
    ensure!(!around[s].has(t), "the terminals are neighbours");
    (around[s], around[t]) = (around[s] | Cells::of([t]), around[t] | Cells::of([s]));
    ensure!(reach(&around, ends, Cells::of(0..order)).count() == order, "the graph is not connected");

    // Where a face goes on to, after each edge in each direction.
    let (mut next, mut dual) = (HashMap::new(), vec![Cells::NONE; order]);
    for face in faces {
        ensure!(!face.is_empty() && face.iter().all(|&vertex| vertex < order), "a face is not one of the graph");
        let (cells, mut side) = (Cells::of(face.iter().copied()) - ends, None);
        for place in 0..face.len() {
            let [a, b, c] = [0, 1, 2].map(|step| face[(place + step) % face.len()]);
            ensure!(around[a].has(b) && next.insert([a, b], c).is_none(), "a face has no such edge, or shares it");
            side = if Cells::of([a, b]) == ends { Some(a) } else { side };
        }
        side.inspect(|&end| dual[end] = cells);
        cells.members().for_each(|cell| dual[cell] = dual[cell] | side.map_or(cells, |end| Cells::of([end])));
    }
    let darts: usize = around.iter().map(|near| near.count()).sum();
    ensure!(next.len() == darts, "the faces miss an edge");
    for (vertex, near) in around.iter().enumerate() {
        let turn = std::iter::successors(near.members().next(), |&from| next.get(&[from, vertex]).copied());
        ensure!(Cells::of(turn.take(near.count())) == *near, "the faces do not go once round a vertex");
    }
    ensure!(order + faces.len() == darts / 2 + 2, "the faces do not make a sphere");
    Ok(dual)
}
