//! A whole graph as plain data, as saved games hold it.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Builder, Geometry, Graph, VertexId};
use crate::text::quoted;

/// Vertices go by their places in the list, from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredGraph {
    pub vertices: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<Option<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<Option<[f64; 2]>>,
    geometry: String,
    pub edges: Vec<[u32; 2]>,
    /// Those that its file marked, or its user chose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub terminals: Option<[u32; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drawn: Vec<[i32; 2]>,
}

const GEOMETRIES: [(Geometry, &str); 3] =
    [(Geometry::Plane, "plane"), (Geometry::Geographic, "geographic"), (Geometry::Squares, "squares")];

impl StoredGraph {
    pub fn of(graph: &Graph) -> Self {
        fn unless_all_none<T>(items: impl Iterator<Item = Option<T>>) -> Vec<Option<T>> {
            Some(items.collect::<Vec<_>>()).filter(|items| items.iter().any(Option::is_some)).unwrap_or_default()
        }
        Self {
            vertices: graph.vertices().map(|vertex| graph.id(vertex).into()).collect(),
            labels: unless_all_none(graph.vertices().map(|vertex| graph.label(vertex).map(Into::into))),
            points: unless_all_none(graph.vertices().map(|vertex| graph.point(vertex))),
            geometry: GEOMETRIES
                .iter()
                .find(|known| known.0 == graph.geometry())
                .map_or("plane", |known| known.1)
                .into(),
            edges: graph.edges().map(|edge| graph.ends(edge).map(|end| end.0)).collect(),
            terminals: graph.terminals.map(|pair| pair.map(|end| end.0)),
            drawn: graph.drawn.to_vec(),
        }
    }

    pub fn build(&self) -> Result<Graph, String> {
        let order = self.vertices.len();
        if [self.labels.len(), self.points.len(), self.drawn.len()].iter().any(|length| ![0, order].contains(length)) {
            return Err("the labels and points do not match the vertices".into());
        }
        let mut builder = Builder::new();
        let geometry = GEOMETRIES.iter().find(|known| known.1 == self.geometry);
        builder.geometry(geometry.ok_or_else(|| format!("there is no geometry {}", quoted(&self.geometry)))?.0);
        for (place, id) in self.vertices.iter().enumerate() {
            let vertex = builder.vertex(id).map_err(|error| error.to_string())?;
            if vertex.index() != place {
                return Err(format!("the vertex {} is listed twice", quoted(id)));
            }
            self.labels.get(place).into_iter().flatten().for_each(|label| builder.label(vertex, label));
            self.points.get(place).into_iter().flatten().for_each(|&point| builder.point(vertex, point));
        }
        for (number, &[a, b]) in (1..).zip(&self.edges) {
            if a.max(b) as usize >= order {
                return Err(format!("e{number} ends at a vertex that is not listed"));
            }
            builder.edge(VertexId(a), VertexId(b)).map_err(|error| error.to_string())?;
        }
        if self.terminals.is_some_and(|[s, t]| s == t || s.max(t) as usize >= order) {
            return Err("the terminals are not two of the vertices".into());
        }
        let terminals = self.terminals.map(|pair| pair.map(VertexId));
        Ok(Graph { terminals, drawn: self.drawn.clone().into(), ..builder.build() })
    }
}

impl Serialize for Graph {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredGraph::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Graph {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredGraph::deserialize(deserializer)?.build().map_err(de::Error::custom)
    }
}
