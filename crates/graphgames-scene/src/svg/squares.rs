//! A board of squares, on which an edge is a domino.

use std::collections::HashMap;

use super::board::{Painter, polyline};
use super::canvas::xy;
use crate::layout::{Point, SQUARE};
use crate::{Mark, Role};
use graphgames_core::{EdgeId, Graph, VertexId};

/// A vertex's square, if it lies on one.
pub(crate) fn cell_of(graph: &Graph, vertex: VertexId) -> Option<[i64; 2]> {
    let is_whole = |point: &[f64; 2]| point.iter().all(|value| value.fract() == 0.0 && value.abs() < 1e9);
    graph.point(vertex).filter(is_whole).map(|point| point.map(|value| value as i64))
}

/// The neighbouring squares that no edge joins.
pub(crate) fn walls(graph: &Graph) -> Vec<[VertexId; 2]> {
    let squares = graph.vertices().filter_map(|vertex| Some((cell_of(graph, vertex)?, vertex)));
    let at: HashMap<_, _> = squares.clone().collect();
    let beside = squares.flat_map(|([x, y], a)| [[x + 1, y], [x, y + 1]].map(|cell| Some([a, *at.get(&cell)?])));
    beside.flatten().filter(|&ends| !graph.joins(ends)).collect()
}

pub(crate) fn is_domino(graph: &Graph, edge: EdgeId) -> bool {
    let [a, b] = graph.ends(edge);
    let is_first = graph.neighbours(a).find(|&(end, _)| end == b).is_some_and(|(_, first)| first == edge);
    let cells = cell_of(graph, a).zip(cell_of(graph, b));
    is_first && cells.is_some_and(|([x, y], [u, v])| (x - u).abs() + (y - v).abs() == 1)
}

impl Painter<'_> {
    /// Draws the squares and dominoes, and returns the edges and vertices that are neither.
    pub(super) fn squares(&mut self) -> (Vec<EdgeId>, Vec<VertexId>) {
        let graph = self.scene.layout.graph();
        let (squares, vertices): (Vec<_>, _) = graph.vertices().partition(|&vertex| cell_of(graph, vertex).is_some());
        squares.iter().for_each(|&vertex| self.square(vertex));
        walls(graph).into_iter().for_each(|ends| self.wall(ends));
        let (dominoes, edges): (Vec<_>, _) = graph.edges().partition(|&edge| is_domino(graph, edge));
        dominoes.into_iter().for_each(|edge| self.domino(edge));
        (edges, vertices)
    }

    /// Between neighbours that no edge joins.
    fn wall(&mut self, ends: [VertexId; 2]) {
        let [a, b] = ends.map(|end| self.placed.points[end.index()]);
        let (middle, across) = ((a + b) * 0.5, Point::new(b.y - a.y, b.x - a.x) * 0.5);
        self.group("between", &Mark::default(), ("wall", 0), middle);
        self.out.path("wall", &format!("M{}L{}", xy(middle - across), xy(middle + across)));
        self.end();
    }

    fn square(&mut self, vertex: VertexId) {
        let (mark, centre) = (self.scene.vertex(vertex), self.placed.points[vertex.index()]);
        self.group("square", mark, ("vertex", vertex.index()), centre);
        self.out.rect("tile", centre, Point::new(SQUARE, SQUARE), 0.0);
        if !mark.is(Role::Removed) {
            self.out.text(
                "cell",
                centre - Point::new(0.3, 0.35) * SQUARE,
                10.0,
                self.scene.layout.graph().name(vertex),
            );
        }
        mark.note.as_ref().inspect(|note| self.note(centre, note));
        self.end();
    }

    fn domino(&mut self, edge: EdgeId) {
        let mark = self.scene.edge(edge);
        let [a, b] = self.scene.layout.graph().ends(edge).map(|end| self.placed.points[end.index()]);
        let is_played = mark.is(Role::ByFirst) || mark.is(Role::BySecond);
        if mark.is(Role::Removed) || !(is_played || self.is_live || mark.is(Role::Suggested)) {
            return;
        }
        let (middle, span) = ((a + b) * 0.5, Point::new((a.x - b.x).abs(), (a.y - b.y).abs()));
        self.group("domino", mark, ("edge", edge.number()), middle);
        self.out.rect("piece", middle, span + Point::new(1.0, 1.0) * (SQUARE - 14.0), 12.0);
        let across = Point::new(span.y, span.x) * 0.5;
        if is_played {
            self.out.path("seam", &format!("M{}L{}", xy(middle - across * 0.6), xy(middle + across * 0.6)));
            // One pip or two tells the players apart without colour.
            let pips: &[f64] = if mark.is(Role::ByFirst) { &[0.0] } else { &[-13.0, 13.0] };
            for (half, pip) in [a, b].into_iter().flat_map(|half| pips.iter().map(move |&pip| (half, pip))) {
                self.out.circle("pip", half + Point::new(pip, -pip), 6.0);
            }
        } else if self.is_live {
            // It leaves the middle of each square to the square.
            let reach = (b - a) * 0.27;
            let corners = [middle - reach, middle + across, middle + reach, middle - across].map(<[f64; 2]>::from);
            self.out.path("target", &(polyline(&corners) + "Z"));
        }
        self.end();
    }
}
