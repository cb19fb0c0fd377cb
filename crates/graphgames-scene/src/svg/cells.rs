//! Boards on whose cells stones are laid. On a Hex board those are hexagons, and the terminals are two of its sides.

use super::board::{Painter, RINGED, polyline};
use crate::layout::{HEXAGON, Point, SQUARE};
use crate::{Mark, Role};
use graphgames_core::VertexId;
use graphgames_core::graph::Rhombus;

/// One of a cell's corners, clockwise from the top.
fn corner(centre: Point, number: u32) -> [f64; 2] {
    let (sine, cosine) = (f64::from(number) * std::f64::consts::FRAC_PI_3).sin_cos();
    (centre + Point::new(sine, -cosine) * (HEXAGON / 3f64.sqrt())).into()
}

/// The four sides of a Hex board, each with the role of the player who must reach it.
pub(crate) fn sides(board @ Rhombus { rows, columns }: Rhombus, points: &[Point]) -> [(Role, Vec<[f64; 2]>); 4] {
    let corners =
        |row, column, numbers: [u32; 3]| numbers.map(|number| corner(points[board.cell(row, column).index()], number));
    let across = |row, numbers| Vec::from_iter((0..columns).flat_map(|column| corners(row, column, numbers)));
    let down = |column, numbers| Vec::from_iter((0..rows).flat_map(|row| corners(row, column, numbers)));
    [
        (Role::BySecond, down(0, [5, 4, 3])),
        (Role::BySecond, down(columns - 1, [0, 1, 2])),
        (Role::ByFirst, across(0, [5, 0, 1])),
        (Role::ByFirst, across(rows - 1, [4, 3, 2])),
    ]
}

impl Painter<'_> {
    pub(super) fn hexagons(&mut self, board @ Rhombus { rows, columns }: Rhombus) {
        let points = &self.placed.points;
        for (number, (role, line)) in sides(board, points).into_iter().enumerate() {
            self.group(
                &format!("side {}", role.class()),
                &Mark::default(),
                ("side", number),
                line[line.len() / 2].into(),
            );
            self.out.path("wall", &polyline(&line));
            self.end();
        }
        for cell in (0..rows * columns).map(VertexId) {
            self.cell(cell, &[0, 1, 2, 3, 4, 5].map(|number| corner(points[cell.index()], number)));
        }
        for end in board.terminals() {
            self.group("side", self.scene.vertex(end), ("vertex", end.index()), points[end.index()]);
            self.out.text("label", points[end.index()], 16.0, self.scene.layout.graph().name(end));
            self.end();
        }
    }

    pub(super) fn square_cells(&mut self) {
        let scene = self.scene;
        for cell in scene.layout.graph().vertices().filter(|&cell| !scene.vertex(cell).is(Role::Set)) {
            let corner = |[x, y]: [f64; 2]| (self.placed.points[cell.index()] + Point::new(x, y) * SQUARE).into();
            self.cell(cell, &[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(corner));
        }
    }

    fn cell(&mut self, cell: VertexId, corners: &[[f64; 2]]) {
        let (mark, centre, name) =
            (self.scene.vertex(cell), self.placed.points[cell.index()], self.scene.layout.graph().name(cell));
        let (outline, is_taken) = (polyline(corners) + "Z", mark.is(Role::ByFirst) || mark.is(Role::BySecond));
        self.group("vertex field", mark, ("vertex", cell.index()), centre);
        self.out.title(name);
        self.out.path("tile", &outline);
        // A mark that is no colour.
        (mark.group.is_some() && !is_taken)
            .then(|| self.out.circle("speck", centre + Point::new(0.0, 0.27 * HEXAGON), 2.5));
        RINGED.iter().any(|&role| mark.is(role)).then(|| self.out.circle("ring", centre, 0.41 * HEXAGON));
        is_taken.then(|| self.out.circle("disc", centre, 0.34 * HEXAGON));
        self.out.text(if is_taken { "name" } else { "cell" }, centre, 13.0, name);
        self.is_live.then(|| self.out.path("target", &outline));
        self.end();
    }
}
