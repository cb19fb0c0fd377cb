//! Graphs and settings that unit tests share.

use std::ops::Range;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use graphgames_core::graph::Builder;
use graphgames_core::{Graph, VertexId};

/// This many cases, the same in every run.
pub fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// A number of vertices, and up to `most` edges with loops and repeats.
pub fn multigraph(order: Range<usize>, most: usize) -> impl Strategy<Value = (usize, Vec<[usize; 2]>)> {
    order.prop_flat_map(move |order| (Just(order), prop::collection::vec([0..order, 0..order], 0..=most)))
}

/// The graph on the vertices from 0 with these edges.
pub fn numbered(order: usize, edges: &[[usize; 2]]) -> Graph {
    let mut builder = Builder::numbered(order).unwrap();
    for &[a, b] in edges {
        builder.edge(VertexId(a as u32), VertexId(b as u32)).unwrap();
    }
    builder.build()
}
