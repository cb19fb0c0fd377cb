//! What the board generators share: a builder whose size is checked once, before anything is allocated.

use std::f64::consts::TAU;

use super::Made;
use graphgames_core::VertexId;
use graphgames_core::graph::{Builder, Geometry, MAX_VERTICES, TooLarge, check_size};

pub(super) struct Sketch(Builder);

/// Checks a size parameter. Products of three such values fit in 128 bits.
pub(super) fn size(value: u64, least: u64, letter: &str) -> Result<u128, String> {
    if value < least {
        return Err(format!("{letter} must be at least {least}"));
    }
    Ok(value.min(MAX_VERTICES as u64 + 1).into())
}

/// The point `place` of `count` on a circle, clockwise from the top.
pub(super) fn on_circle(place: u32, count: u32, radius: f64) -> [f64; 2] {
    let angle = TAU * f64::from(place) / f64::from(count);
    [radius * angle.sin(), -radius * angle.cos()]
}

impl Sketch {
    /// Vertices with the ids 0, 1, 2 and so on.
    pub(super) fn numbered(vertices: u128, edges: u128) -> Result<Self, String> {
        let make = || -> Result<Self, TooLarge> {
            check_size(vertices, edges)?;
            let mut builder = Builder::numbered(vertices as usize)?;
            builder.ends.try_reserve_exact(edges as usize)?;
            Ok(Self(builder))
        };
        make().map_err(|error| error.to_string())
    }

    /// Vertices with the given ids and places.
    pub(super) fn named<S: AsRef<str>>(vertices: impl IntoIterator<Item = (S, [f64; 2])>) -> Result<Self, String> {
        let mut builder = Builder::new();
        for (id, point) in vertices {
            let vertex = builder.vertex(id.as_ref()).map_err(|error| error.to_string())?;
            builder.point(vertex, point);
        }
        Ok(Self(builder))
    }

    pub(super) fn placed(mut self, point: impl Fn(u32) -> [f64; 2]) -> Self {
        (0..self.0.vertex_count() as u32).for_each(|vertex| self.0.point(VertexId(vertex), point(vertex)));
        self
    }

    pub(super) fn geometry(mut self, geometry: Geometry) -> Self {
        self.0.geometry(geometry);
        self
    }

    pub(super) fn joined(mut self, edges: impl IntoIterator<Item = (u32, u32)>) -> Made {
        for (a, b) in edges {
            self.0.edge(VertexId(a), VertexId(b)).map_err(|error| error.to_string())?;
        }
        Ok(self.0.build())
    }

    pub(super) fn joined_by_name<'a>(self, edges: impl Iterator<Item = (&'a str, &'a str)>) -> Made {
        let find = |id| self.0.existing(id).map(|vertex| vertex.0).ok_or_else(|| format!("no vertex {id}"));
        let edges: Result<Vec<_>, String> = edges.map(|(a, b)| Ok((find(a)?, find(b)?))).collect();
        self.joined(edges?)
    }
}
