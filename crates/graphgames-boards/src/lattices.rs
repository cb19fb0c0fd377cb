//! Boards of squares, numbered from 0 row by row, and hypercubes.

use std::f64::consts::PI;

use super::Made;
use super::sketch::{Sketch, size};
use graphgames_core::graph::Geometry;

fn square(columns: u32) -> impl Fn(u32) -> [f64; 2] {
    move |v| [(v % columns).into(), (v / columns).into()]
}

/// Each square in turn gives its edge to the right, then its edge downwards.
pub(super) fn grid(rows: u64, columns: u64) -> Made {
    let (r, c) = (size(rows, 1, "R")?, size(columns, 1, "C")?);
    let (sketch, r, c) = (Sketch::numbered(r * c, 2 * r * c - r - c)?, r as u32, c as u32);
    let edges = (0..r * c).flat_map(|v| [(v % c + 1 < c).then_some((v, v + 1)), (v / c + 1 < r).then_some((v, v + c))]);
    sketch.placed(square(c)).geometry(Geometry::Squares).joined(edges.flatten())
}

/// The product of two cycles, so a side of 1 gives loops and a side of 2 parallel edges.
pub(super) fn torus(rows: u64, columns: u64) -> Made {
    let (r, c) = (size(rows, 1, "R")?, size(columns, 1, "C")?);
    let (sketch, r, c) = (Sketch::numbered(r * c, 2 * r * c)?, r as u32, c as u32);
    sketch.placed(square(c)).joined((0..r * c).flat_map(|v| [(v, v - v % c + (v + 1) % c), (v, (v + c) % (r * c))]))
}

/// Each square in turn gives its edges to later squares, ascending. A leap goes down and across.
fn leaper(rows: u64, columns: u64, leaps: [(u32, i32); 4]) -> Made {
    let (r, c) = (size(rows, 1, "R")?, size(columns, 1, "C")?);
    let edges =
        leaps.map(|(down, across)| r.saturating_sub(down.into()) * c.saturating_sub(across.unsigned_abs().into()));
    let (sketch, r, c) = (Sketch::numbered(r * c, edges.iter().sum())?, r as u32, c as u32);
    let leap = move |v: u32, (down, across): (u32, i32)| {
        let column = (v % c).checked_add_signed(across).filter(|&column| column < c && v / c + down < r)?;
        Some((v, (v / c + down) * c + column))
    };
    sketch.placed(square(c)).joined((0..r * c).flat_map(|v| leaps.into_iter().filter_map(move |by| leap(v, by))))
}

pub(super) fn kings(rows: u64, columns: u64) -> Made {
    leaper(rows, columns, [(0, 1), (1, -1), (1, 0), (1, 1)])
}

pub(super) fn knights(rows: u64, columns: u64) -> Made {
    leaper(rows, columns, [(1, -2), (1, 2), (2, -1), (2, 1)])
}

pub(super) fn queens(rows: u64, columns: u64) -> Made {
    let (r, c) = (size(rows, 1, "R")?, size(columns, 1, "C")?);
    let (short, long) = (r.min(c), r.max(c));
    let edges = r * c * (r + c - 2) / 2 + short * (short - 1) * (3 * long - short - 1) / 3;
    let (sketch, r, c) = (Sketch::numbered(r * c, edges)?, r as u32, c as u32);
    let attacks = move |&(a, b): &(u32, u32)| {
        let (rows, columns) = (b / c - a / c, (a % c).abs_diff(b % c));
        rows == 0 || columns == 0 || rows == columns
    };
    sketch.placed(square(c)).joined((0..r * c).flat_map(|a| (a + 1..r * c).map(move |b| (a, b))).filter(attacks))
}

pub(super) fn hypercube(dimension: u64) -> Made {
    let d = dimension.min(64) as u32;
    let sketch = Sketch::numbered(1 << d, (u128::from(d) << d) / 2)?;
    // Each axis is drawn in its own direction; unequal lengths keep the vertices apart.
    let point = |v: u32| {
        (0..d).filter(|axis| v >> axis & 1 == 1).fold([0.0, 0.0], |[x, y], axis| {
            let (angle, length) = (PI * f64::from(axis) / f64::from(d), 1.0 + 0.13 * f64::from(axis * axis % 5));
            [x + length * angle.cos(), y + length * angle.sin()]
        })
    };
    let edges = (0..1u32 << d).flat_map(|v| (0..d).map(move |axis| (v, v | 1 << axis)));
    sketch.placed(point).joined(edges.filter(|(a, b)| a != b))
}
