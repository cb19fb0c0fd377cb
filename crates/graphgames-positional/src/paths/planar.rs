//! The dual board of a planar graph whose terminals share a face.
//!
//! Draw the graph with an edge between the terminals. Cells that lead from one side of that edge round to the other, each
//! on a face with the next, part the terminals. So Breaker's goal is a path, as in Hex.

use super::Web;
use crate::bits::{Bits, Cell};

/// The faces of such a drawing, by the method of Demoucron, Malgrange and Pertuiset (1964). There are none unless the
/// graph with that edge is planar and has no cut vertex.
pub(super) fn faces<const W: usize>(web: &Web<W>) -> Option<Vec<Vec<Cell>>> {
    let (order, [s, t]) = (web.around.len(), web.terminals);
    let all = Bits::<W>::from_iter(0..order as Cell);
    if web.around.iter().map(|around| around.len()).sum::<usize>() > 6 * order || web.around[usize::from(s)].has(t) {
        return None;
    }
    let cycle = path(web, s, Bits::one(t), all - web.ends())?;
    let (mut drawn, mut undrawn) = (Bits::NONE, web.around.clone());
    let mut draw = |path: &[Cell], undrawn: &mut [Bits<W>]| {
        for (&a, &b) in path.iter().zip(&path[1..]) {
            [[a, b], [b, a]].into_iter().for_each(|[a, b]| undrawn[usize::from(a)] -= Bits::one(b));
        }
        drawn |= path.iter().copied().collect();
        drawn
    };
    let mut placed = draw(&cycle, &mut undrawn);
    let with_cells = |face: Vec<Cell>| (face.iter().copied().collect::<Bits<W>>(), face);
    let mut faces = vec![with_cells(cycle.iter().rev().copied().collect()), with_cells(cycle)];
    loop {
        // What is left falls into fragments, each with its inner cells and the drawn ones that it hangs on.
        let chords = placed
            .iter()
            .flat_map(|a| (undrawn[usize::from(a)] & placed).iter().map(move |b| [Bits::NONE, Bits::one(a).with(b)]));
        let mut left = all - placed;
        let pieces =
            std::iter::from_fn(|| Some(web.group(Bits::one(left.first()?), left)).inspect(|[piece, _]| left -= *piece));
        let mut choice = None;
        for fragment @ [_, hooks] in chords.chain(pieces) {
            let mut fitting = (0..faces.len()).filter(|&face| hooks.is_within(faces[face].0));
            let (face, is_forced) = (fitting.next().filter(|_| hooks.len() > 1)?, fitting.next().is_none());
            choice = Some((fragment, face));
            if is_forced {
                break;
            }
        }
        let Some(([inner, hooks], face)) = choice else {
            return Some(faces.into_iter().map(|(_, face)| face).collect());
        };
        let from = hooks.first()?;
        let across =
            if inner.is_empty() { hooks.iter().collect() } else { path(web, from, hooks.without(from), inner)? };
        placed = draw(&across, &mut undrawn);
        let (_, mut round) = faces.swap_remove(face);
        let start = round.iter().position(|&cell| cell == from)?;
        round.rotate_left(start);
        let end = round.iter().position(|cell| Some(cell) == across.last())?;
        let back = across[1..across.len() - 1].iter().rev();
        faces.push(with_cells(round[..=end].iter().chain(back).copied().collect()));
        faces.push(with_cells(across.iter().chain(&round[end + 1..]).copied().collect()));
    }
}

/// A path from a cell to one of `to`, through at least one cell of `inner`.
fn path<const W: usize>(web: &Web<W>, from: Cell, to: Bits<W>, inner: Bits<W>) -> Option<Vec<Cell>> {
    let (mut layers, mut left) = (vec![Bits::one(from)], inner);
    while layers.len() == 1 || !web.beside(*layers.last()?).meets(to) {
        let next = Some(web.beside(*layers.last()?) & left).filter(|next| !next.is_empty())?;
        layers.push(next);
        left -= next;
    }
    let mut path = vec![(web.beside(*layers.last()?) & to).first()?];
    for layer in layers.into_iter().rev() {
        path.push((web.around[usize::from(*path.last()?)] & layer).first()?);
    }
    path.reverse();
    Some(path)
}

/// The graph in which Breaker needs a path. Its terminals stand for the two faces beside the edge between them.
pub(super) fn dual<const W: usize>(web: &Web<W>, faces: &[Vec<Cell>]) -> Web<W> {
    let mut around = vec![Bits::NONE; web.around.len()];
    for face in faces {
        let cells = face.iter().copied().collect::<Bits<W>>() - web.ends();
        let mut sides = face.iter().zip(face.iter().cycle().skip(1));
        match sides.find(|&(&a, &b)| Bits::one(a).with(b) == web.ends()) {
            Some((&end, _)) => {
                around[usize::from(end)] = cells;
                cells.iter().for_each(|cell| around[usize::from(cell)] |= Bits::one(end));
            }
            None => cells.iter().for_each(|cell| around[usize::from(cell)] |= cells.without(cell)),
        }
    }
    Web { around, terminals: web.terminals }
}
