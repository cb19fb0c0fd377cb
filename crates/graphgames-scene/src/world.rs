//! The shapes of the `risk` map, made by `tools/world-map` from public-domain Natural Earth data.

use std::sync::LazyLock;

use serde::Deserialize;

use graphgames_core::Graph;
use graphgames_core::graph::Geometry;

#[derive(Debug, Deserialize)]
pub(super) struct World {
    credit: String,
    pub(super) width: f64,
    pub(super) height: f64,
    territories: Vec<Territory>,
    pub(super) routes: Vec<Route>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Territory {
    name: String,
    pub(super) continent: usize,
    pub(super) anchor: [f64; 2],
    pub(super) rings: Vec<Vec<[f64; 2]>>,
}

/// A border across the sea.
#[derive(Debug, Deserialize)]
pub(super) struct Route {
    pub(super) lines: Vec<Vec<[f64; 2]>>,
}

pub(super) static WORLD: LazyLock<World> =
    LazyLock::new(|| serde_json::from_str(include_str!("world.json")).expect("the embedded map is valid"));

/// Each vertex's shape, if the graph is the world map.
pub(super) fn territories(graph: &Graph) -> Option<Vec<&'static Territory>> {
    if graph.geometry() != Geometry::Geographic || graph.vertex_count() != WORLD.territories.len() {
        return None;
    }
    graph.vertices().map(|vertex| WORLD.territories.iter().find(|shape| shape.name == graph.id(vertex))).collect()
}

pub fn map_credit() -> &'static str {
    &WORLD.credit
}
