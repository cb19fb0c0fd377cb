//! Placing vertex names and edge numbers where they cover least.
//!
//! A coarse raster records what is drawn. Each label tries some spots and takes the cheapest. Covering a line costs a
//! little, so a number avoids crossings; covering a vertex or another label rules a spot out.

use std::f64::consts::TAU;

use super::curves::Curve;
use super::vector::{Point, bounds};
use crate::font;
use graphgames_core::Graph;
use graphgames_core::text::printable;

pub(crate) const NAME_SIZE: f64 = 13.0;
pub(crate) const LABEL_SIZE: f64 = 12.0;
pub(crate) const BADGE_SIZE: f64 = 11.0;
const CELL: f64 = 4.0;
const SOLID: u32 = 1000;
const LONGEST_NAME: usize = 28;

#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub(crate) lines: Vec<String>,
    pub(crate) centre: Point,
    half: Point,
    /// Whether it covers no vertex and no other label.
    pub(crate) fits: bool,
}

impl Label {
    pub(super) fn corners(&self, margin: f64) -> [Point; 2] {
        let reach = self.half + Point::new(margin, margin);
        [self.centre - reach, self.centre + reach]
    }
}

pub(crate) fn badge_width(text: &str) -> f64 {
    font::width(text, BADGE_SIZE) + 9.0
}

/// The radius of a vertex that holds any of the names, unless they are too long for that.
pub(super) fn radius_for_names(graph: &Graph) -> Option<f64> {
    let widest =
        graph.vertices().map(|vertex| font::width(&printable(graph.name(vertex)), NAME_SIZE)).fold(0.0, f64::max);
    (widest <= 34.0).then(|| (widest / 2.0 + 4.0).max(15.0))
}

struct Raster {
    origin: Point,
    columns: usize,
    cost: Vec<u16>,
}

impl Raster {
    fn new([low, high]: [Point; 2]) -> Self {
        let margin = Point::new(300.0, 100.0);
        let size = (high - low + margin * 2.0) * (1.0 / CELL);
        Self { origin: low - margin, columns: size.x as usize, cost: vec![0; size.x as usize * size.y as usize] }
    }

    fn cells(&self, [low, high]: [Point; 2]) -> impl Iterator<Item = usize> + use<> {
        let (columns, rows) = (self.columns, self.cost.len() / self.columns);
        let cell = |point: Point| ((point - self.origin) * (1.0 / CELL)).into();
        let ([left, top], [right, bottom]): ([f64; 2], [f64; 2]) = (cell(low), cell(high));
        let across = left as usize..(right as usize + 1).min(columns);
        (top as usize..(bottom as usize + 1).min(rows))
            .flat_map(move |row| across.clone().map(move |x| row * columns + x))
    }

    fn fill(&mut self, corners: [Point; 2]) {
        self.cells(corners).for_each(|cell| self.cost[cell] = SOLID as u16);
    }

    fn trace(&mut self, curve: &Curve) {
        let steps = (curve.length() / CELL).ceil().min(1000.0);
        for step in 0..=steps as usize {
            self.cells([curve.at(step as f64 / steps.max(1.0)); 2])
                .for_each(|cell| self.cost[cell] = (self.cost[cell] + 1).min(3));
        }
    }

    /// Takes the cheapest of `spots`. Earlier ones are preferred a little.
    fn settle(&mut self, lines: Vec<String>, half: Point, spots: impl Iterator<Item = Point>, bias: u32) -> Label {
        let priced = spots.zip(0..).map(|(spot, rank)| {
            let cells = self.cells([spot - half, spot + half]).map(|cell| u32::from(self.cost[cell]));
            (cells.sum::<u32>() + bias * rank, spot)
        });
        let (cost, centre) = priced.min_by_key(|&(cost, _)| cost).unwrap_or_default();
        let label = Label { lines, centre, half, fits: cost < SOLID };
        if label.fits {
            self.fill(label.corners(0.0));
        }
        label
    }
}

/// The names of the vertices, if `named`, and the numbers of the edges.
pub(super) fn place(
    graph: &Graph,
    points: &[Point],
    curves: &[Curve],
    radius: f64,
    named: bool,
    on_map: bool,
) -> (Vec<Label>, Vec<Label>) {
    let mut raster = Raster::new(bounds(points.iter().copied()));
    curves.iter().for_each(|curve| raster.trace(curve));
    let core = Point::new(radius, radius) * 0.85;
    points.iter().for_each(|&point| raster.fill([point - core, point + core]));

    let mut name = |vertex: graphgames_core::VertexId| {
        let mut text = printable(graph.name(vertex)).into_owned();
        if let Some((cut, _)) = text.char_indices().nth(LONGEST_NAME) {
            text.replace_range(cut.., "…");
        }
        let lines = font::wrap(&text, LABEL_SIZE, if on_map { 76.0 } else { 104.0 });
        let width = lines.iter().map(|line| font::width(line, LABEL_SIZE)).fold(0.0, f64::max);
        let half = Point::new(width / 2.0, lines.len() as f64 * (LABEL_SIZE + 1.0) / 2.0);
        // Below, above, right and left come first. On the map a name stays in its territory.
        let turns =
            [4, 12, 0, 8, 2, 6, 10, 14, 1, 3, 5, 7, 9, 11, 13, 15].into_iter().take(if on_map { 2 } else { 16 });
        let spots = turns.map(|turn| Point::at_angle(f64::from(turn) * TAU / 16.0)).map(|way| {
            let way = way * (1.0 / way.x.abs().max(way.y.abs()));
            points[vertex.index()] + Point::new(way.x * (half.x + radius + CELL), way.y * (half.y + radius + CELL))
        });
        raster.settle(lines, half, spots, if on_map { 200 } else { 1 })
    };
    let labels = graph.vertices().filter(|_| named).map(&mut name).collect();

    // Short edges have the least choice, so they choose first.
    let mut order: Vec<_> = graph.edges().collect();
    order.sort_by_key(|edge| curves[edge.index()].length() as u32);
    let mut badges = Vec::new();
    for edge in order {
        let shares = [0.5, 0.44, 0.56, 0.38, 0.62, 0.32, 0.68, 0.26, 0.74, 0.2, 0.8, 0.14, 0.86];
        let (text, spots) = (edge.to_string(), shares.into_iter().map(|share| curves[edge.index()].at(share)));
        let half = Point::new(badge_width(&text) / 2.0, 8.0);
        badges.push((edge, raster.settle(vec![text], half, spots, 2)));
    }
    badges.sort_by_key(|&(edge, _)| edge);
    (labels, badges.into_iter().map(|(_, badge)| badge).collect())
}
