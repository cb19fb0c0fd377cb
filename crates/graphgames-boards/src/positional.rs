//! Boards made for Maker–Breaker games.

use super::Made;
use super::sketch::{Sketch, size};
use graphgames_core::VertexId;
use graphgames_core::graph::{Geometry, Rhombus, check_size, set_id};

pub(super) fn hex(rows: u64, columns: u64) -> Made {
    let (r, c) = (size(rows, 1, "R")?, size(columns, 1, "C")?);
    check_size(r * c + 2, 3 * r * c + 1 - 2 * r).map_err(|error| error.to_string())?;
    let board = Rhombus { rows: r as u32, columns: c as u32 };
    let vertices = (0..=board.terminals()[1].0).map(VertexId).map(|vertex| (board.id(vertex), board.point(vertex)));
    Sketch::named(vertices)?.joined(board.edges().map(Into::into))
}

/// The squares, named as in Hex, and then a set for each line of `length`: across, down, and on either diagonal.
pub(super) fn lines(rows: u64, columns: u64, length: u64) -> Made {
    let (r, c, k) = (size(rows, 1, "R")?, size(columns, 1, "C")?, size(length, 2, "K")?);
    check_size(5 * r * c, 4 * r * c * k.min(r.max(c))).map_err(|error| error.to_string())?;
    let (board, [r, c, k]) = (Rhombus { rows: r as u32, columns: c as u32 }, [r, c, k].map(|size| size as i64));
    let starts = (0..r * c).flat_map(|first| [[0, 1], [1, 0], [1, 1], [1, -1]].map(|step| (first, step)));
    let fits = |&(first, [down, across]): &(i64, [i64; 2])| {
        first / c + (k - 1) * down < r && (0..c).contains(&(first % c + (k - 1) * across))
    };
    let lines = Vec::from_iter(starts.filter(fits));
    let squares = (0..r * c).map(|at| (board.id(VertexId(at as u32)), [at % c, at / c].map(|value| value as f64)));
    // A set lies by its line's middle, off to one side by its direction.
    let place = |&(first, [down, across]): &(i64, [i64; 2])| {
        let [x, y] = [first % c * 2 + (k - 1) * across, first / c * 2 + (k - 1) * down].map(|twice| twice as f64 / 2.0);
        let aside = if down * across == 0 { 0.3 } else { 0.25 };
        [x + aside * down as f64, y - aside * across as f64]
    };
    let sets = (1..).zip(&lines).map(|(number, line)| (set_id(number), place(line)));
    let members = |(set, &(first, [down, across])): (i64, &(i64, [i64; 2]))| {
        (0..k).map(move |step| (set as u32, (first + step * (down * c + across)) as u32))
    };
    Sketch::named(squares.chain(sets))?.geometry(Geometry::Squares).joined((r * c..).zip(&lines).flat_map(members))
}
