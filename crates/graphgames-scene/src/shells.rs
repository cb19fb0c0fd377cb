//! Pictures of distances.

use std::ops::Range;

use super::{Layout, Role, Scene};
use graphgames_core::text::counted;
use graphgames_core::{VertexId, distance};

impl Scene {
    /// The vertices at distance exactly `radius` from `centre`.
    pub fn shell(layout: &Layout, centre: VertexId, radius: usize) -> Self {
        Self::distances(layout, centre, radius..radius.saturating_add(1), &format!("{radius}-shell"))
    }

    /// The vertices at distance below `radius` from `centre`.
    pub fn kernel(layout: &Layout, centre: VertexId, radius: usize) -> Self {
        Self::distances(layout, centre, 0..radius, &format!("{radius}-kernel"))
    }

    /// Every shell around `centre`.
    pub fn layers(layout: &Layout, centre: VertexId) -> Self {
        let count = distance::layers(layout.graph(), centre).shells().len();
        Self::distances(layout, centre, 0..count, &counted(count, "shell"))
    }

    fn distances(layout: &Layout, centre: VertexId, radii: Range<usize>, what: &str) -> Self {
        let mut scene = Self { graded: true, ..Self::unmarked(layout) };
        scene.mark_vertices([centre], Role::Terminal);
        let (layers, mut lit) = (distance::layers(layout.graph(), centre), 0);
        for (radius, shell) in layers.shells().enumerate().filter(|(radius, _)| radii.contains(radius)) {
            scene.group(shell, radius, radius);
            lit += shell.len();
        }
        scene.caption = format!("The {what} of {}: {}", layout.graph().name(centre), counted(lit, "vertex"));
        scene
    }
}
