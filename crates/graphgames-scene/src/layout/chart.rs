//! Between the page and a graph's own coordinates.
//!
//! A layout keeps the order of the vertices along each axis, but it may stretch a crowd or follow a distorted map. So a
//! point between two vertices on the page is taken to lie as far between them in fact.

use super::vector::Point;

/// Takes points of one plane to another, from some that are known in both.
pub(super) struct Chart {
    /// For each axis, the known values in the two planes, each ascending.
    axes: [[Vec<f64>; 2]; 2],
    /// The scale along an axis on which the known points do not differ.
    scale: f64,
}

fn slope([from, to]: &[Vec<f64>; 2]) -> Option<f64> {
    let span = |values: &[f64]| Some(values.last()? - values.first()?);
    Some(span(to)? / span(from)?).filter(|slope| slope.is_normal())
}

impl Chart {
    /// `known` is not empty. `scale` serves if they are all one point.
    pub(super) fn new(known: &[[Point; 2]], scale: f64) -> Self {
        let sorted = |axis: usize, plane: usize| {
            let mut values = Vec::from_iter(known.iter().map(|pair| <[f64; 2]>::from(pair[plane])[axis]));
            values.sort_by(f64::total_cmp);
            values
        };
        let axes = [0, 1].map(|axis| [0, 1].map(|plane| sorted(axis, plane)));
        Self { scale: axes.iter().find_map(slope).unwrap_or(scale), axes }
    }

    pub(super) fn map(&self, point: Point) -> Point {
        let along = |axis @ [from, to]: &[Vec<f64>; 2], value: f64| {
            let after = from.partition_point(|&known| known < value);
            let before = after.saturating_sub(1);
            let rate = match after {
                1.. if after < from.len() => (to[after] - to[before]) / (from[after] - from[before]),
                _ => slope(axis).unwrap_or(self.scale),
            };
            to[before] + (value - from[before]) * rate
        };
        Point::new(along(&self.axes[0], point.x), along(&self.axes[1], point.y))
    }
}
