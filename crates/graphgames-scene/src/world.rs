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
    pub(super) territories: Vec<Territory>,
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

/// Each vertex's shape, if the graph is the world map or an edited one. Real countries have too few of its names.
pub(super) fn territories(graph: &Graph) -> Option<Vec<Option<&'static Territory>>> {
    let all = WORLD.territories.len();
    if graph.geometry() != Geometry::Geographic || graph.vertex_count() > 2 * all {
        return None;
    }
    let shape = |vertex| WORLD.territories.iter().find(|shape| shape.name == graph.id(vertex));
    Some(Vec::from_iter(graph.vertices().map(shape))).filter(|shapes| 2 * shapes.iter().flatten().count() > all)
}

/// Whether the map's coasts and routes may no longer show the graph's edges.
pub(super) fn is_edited(graph: &Graph) -> bool {
    const BORDERS: usize = 83;
    (graph.vertex_count(), graph.edge_count()) != (WORLD.territories.len(), BORDERS)
        || graph.vertices().any(|vertex| graph.drawn_at(vertex).is_some())
}

pub fn map_credit() -> &'static str {
    &WORLD.credit
}
