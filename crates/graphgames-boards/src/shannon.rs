//! Boards made for the Shannon game. Their terminals are `s` and `t`.

use super::Made;
use super::sketch::{Sketch, on_circle, size};
use graphgames_core::graph::check_size;

/// `ids` and `points` run in step, and `edges` is written like `s-u u-t`.
fn drawn(ids: &str, points: impl IntoIterator<Item = [f64; 2]>, edges: &str) -> Made {
    Sketch::named(ids.split(' ').zip(points))?.joined_by_name(edges.split(' ').filter_map(|edge| edge.split_once('-')))
}

fn canvas<const N: usize>(points: [[u32; 2]; N]) -> [[f64; 2]; N] {
    points.map(|point| point.map(f64::from))
}

pub(super) fn k4() -> Made {
    drawn("s u v t", canvas([[200, 50], [40, 330], [360, 330], [200, 230]]), "s-u s-v s-t u-v u-t v-t")
}

pub(super) fn w5() -> Made {
    let points = canvas([[200, 50], [50, 200], [350, 200], [200, 200], [200, 350]]);
    drawn("s v1 v2 c t", points, "s-v1 s-c s-v2 v1-c v2-c v1-t c-t v2-t")
}

pub(super) fn resilient() -> Made {
    let points = canvas([[200, 40], [100, 140], [300, 140], [100, 260], [300, 260], [200, 360]]);
    drawn("s u v w x t", points, "s-u u-w w-v v-x x-t s-v v-u u-x x-w w-t")
}

pub(super) fn petersen() -> Made {
    let points = (0..10).map(|v| on_circle(v % 5, 5, if v < 5 { 170.0 } else { 90.0 }).map(|value| value + 200.0));
    let edges = "s-v1 v1-v2 v2-v3 v3-v4 v4-s s-v5 v1-v6 v2-t v3-v8 v4-v9 v5-t t-v9 v9-v6 v6-v8 v8-v5";
    drawn("s v1 v2 v3 v4 v5 v6 t v8 v9", points, edges)
}

pub(super) fn lesson() -> Made {
    drawn("s u v t", canvas([[40, 200], [200, 80], [200, 320], [360, 200]]), "s-u u-v v-t s-u s-v u-t")
}

/// The links row by row, then the rungs row by row. The posts between the terminals have the ids 2, 3 and so on.
pub(super) fn bridgit(n: u64) -> Made {
    let n = size(n, 1, "N")?;
    check_size(2 + n * (n - 1), n * n + (n - 1) * (n - 1)).map_err(|error| error.to_string())?;
    let n = n as u32;
    let post = move |row: u32, column: u32| match column {
        0 => 0,
        _ if column == n => 1,
        _ => 2 + row * (n - 1) + column - 1,
    };
    let cells = |rows: u32, first: u32| (0..rows).flat_map(move |row| (first..n).map(move |column| (row, column)));
    // The terminals stand back, so that their fans of links stay legible.
    let (middle, back) = (f64::from(n - 1) / 2.0, f64::from(n - 1) / 10.0);
    let terminals = [("s".to_owned(), [-back, middle]), ("t".to_owned(), [f64::from(n) + back, middle])];
    let posts = cells(n, 1).map(|(row, column)| (post(row, column).to_string(), [column.into(), row.into()]));
    let links = cells(n, 0).map(|(row, column)| (post(row, column), post(row, column + 1)));
    let rungs = cells(n - 1, 1).map(|(row, column)| (post(row, column), post(row + 1, column)));
    Sketch::named(terminals.into_iter().chain(posts))?.joined(links.chain(rungs))
}
