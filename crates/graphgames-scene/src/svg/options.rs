//! Moves of several vertices. Each is a hub with a spoke to every vertex that it takes.

use super::board::Painter;
use super::canvas::xy;
use crate::layout::{BADGE_SIZE, Point, badge_width, clear_of};
use crate::{Mark, Role, Scene};
use graphgames_core::VertexId;

/// Beyond this many, only the winning ones are drawn.
const MOST_HUBS: usize = 24;

impl Scene {
    /// The sets that are drawn, and where each has its hub.
    pub(crate) fn hubs(&self) -> Vec<(&[VertexId], &Mark, Point)> {
        let (scene, placed, mut hubs) = (self, &self.layout.0, Vec::new());
        if scene.sets.is_empty() {
            return hubs;
        }
        let shown =
            scene.edges.iter().zip(&placed.badges).filter(|(mark, _)| mark.note.is_some() || mark.is(Role::Winning));
        let mut taken = Vec::from_iter(placed.points.iter().copied().chain(shown.map(|(_, badge)| badge.centre)));
        let (winning, others): (Vec<_>, Vec<_>) = scene.sets.iter().partition(|(_, mark)| mark.is(Role::Winning));
        let others = others.into_iter().filter(|_| scene.sets.len() <= MOST_HUBS);
        for (vertices, mark) in winning.into_iter().chain(others) {
            let points = Vec::from_iter(vertices.iter().map(|vertex| placed.points[vertex.index()]));
            let middle = points.iter().fold(Point::default(), |sum, &point| sum + point) * (1.0 / points.len() as f64);
            // On an edge, it would be taken for that edge's mark.
            let edges = vertices.iter().flat_map(|&vertex| scene.layout.graph().neighbours(vertex).take(8));
            let lines =
                edges.flat_map(|(_, edge)| [0.25, 0.5, 0.75].map(|share| placed.curves[edge.index()].at(share)));
            let hub = clear_of(&Vec::from_iter(lines.chain(taken.clone())), middle, placed.radius.max(14.0) + 14.0);
            taken.push(hub);
            hubs.push((&vertices[..], mark, hub));
        }
        hubs
    }
}

impl Painter<'_> {
    pub(super) fn sets(&mut self) {
        let scene = self.scene;
        for (number, (vertices, mark, hub)) in scene.hubs().into_iter().enumerate() {
            let points = Vec::from_iter(vertices.iter().map(|vertex| self.placed.points[vertex.index()]));
            self.group("badge hub", mark, ("set", number), hub);
            self.out.title(&Vec::from_iter(vertices.iter().map(|&vertex| scene.layout.graph().name(vertex))).join("+"));
            self.out.path("spoke", &String::from_iter(points.iter().map(|&end| format!("M{}L{}", xy(hub), xy(end)))));
            let text = mark.note.clone().unwrap_or_else(|| format!("×{}", vertices.len()));
            self.out.rect("plate", hub, Point::new(badge_width(&text), 16.0), 2.0);
            self.out.text("number", hub, BADGE_SIZE, &text);
            self.end();
        }
    }
}
