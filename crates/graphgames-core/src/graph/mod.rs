//! The immutable multigraph that every game is played on.
//!
//! Loops, parallel edges and isolated vertices are kept. Positions refer to a graph's ids and never renumber them.

mod buckets;
mod builder;
mod hypergraph;
mod ids;
mod limits;
mod lookup;
mod moves;
mod names;
mod rhombus;
mod stored;

use std::sync::{Arc, OnceLock};

pub use buckets::{Adjacency, Buckets};
pub use builder::Builder;
pub use hypergraph::{is_set_id, set_id};
pub use ids::{EdgeId, ParseEdgeError, VertexId};
pub use limits::TooLarge;
pub use limits::{MAX_EDGES, MAX_VERTICES, Size, check_room, check_size};
pub use lookup::{Finder, LookupError};
pub use moves::{Move, MoveKind};
use names::{Labels, Strings};
pub use rhombus::Rhombus;
pub use stored::StoredGraph;

use crate::union_find::UnionFind;

/// An undirected multigraph with named vertices. Clones share their storage.
///
/// Methods that take a [`VertexId`] or [`EdgeId`] may panic if it belongs to another graph.
///
/// ```
/// let graph = graphgames::Graph::from_edges([("a", "b"), ("a", "b"), ("c", "c")])?;
/// assert_eq!((graph.vertex_count(), graph.edge_count()), (3, 3));
/// assert_eq!((graph.loop_count(), graph.component_count()), (1, 2));
/// # Ok::<(), graphgames::graph::TooLarge>(())
/// ```
#[derive(Clone, Debug)]
pub struct Graph {
    ids: Arc<Strings>,
    labels: Option<Arc<Labels>>,
    ends: Arc<Vec<[VertexId; 2]>>,
    /// Empty, or one entry for each vertex.
    points: Arc<Vec<Option<[f64; 2]>>>,
    geometry: Geometry,
    /// Empty, or one entry for each vertex.
    drawn: Arc<Vec<[i32; 2]>>,
    /// The terminals that a file marks, or that a file is to mark.
    pub terminals: Option<[VertexId; 2]>,
    adjacency: Arc<OnceLock<Adjacency>>,
}

/// What a graph's coordinates mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Geometry {
    /// `[x, y]` on a page, with y downwards.
    #[default]
    Plane,
    /// `[longitude, latitude]` in degrees.
    Geographic,
    /// `[column, row]` of a square on a board, where edges join squares that share a side.
    Squares,
}

impl Graph {
    /// A graph from pairs of vertex ids. Use a [`Builder`] for isolated vertices, labels and coordinates.
    pub fn from_edges<S: AsRef<str>>(edges: impl IntoIterator<Item = (S, S)>) -> Result<Self, TooLarge> {
        let mut builder = Builder::new();
        for (a, b) in edges {
            let (a, b) = (builder.vertex(a.as_ref())?, builder.vertex(b.as_ref())?);
            builder.edge(a, b)?;
        }
        Ok(builder.build())
    }

    /// The number of vertices.
    #[inline]
    pub fn vertex_count(&self) -> usize {
        self.ids.len()
    }

    /// The number of edges, with loops and every parallel copy.
    #[inline]
    pub fn edge_count(&self) -> usize {
        self.ends.len()
    }

    /// The number of edges that join a vertex to itself.
    pub fn loop_count(&self) -> usize {
        self.ends.iter().filter(|[a, b]| a == b).count()
    }

    /// The number of connected components.
    pub fn component_count(&self) -> usize {
        let mut sets = UnionFind::new(self.vertex_count());
        self.vertex_count() - self.ends.iter().filter(|[a, b]| sets.union(a.0, b.0)).count()
    }

    /// The vertices, in order of first appearance.
    #[inline]
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = VertexId> + DoubleEndedIterator + Clone + use<> {
        (0..self.vertex_count() as u32).map(VertexId)
    }

    /// The edges, in file order.
    #[inline]
    pub fn edges(&self) -> impl ExactSizeIterator<Item = EdgeId> + DoubleEndedIterator + Clone + use<> {
        (0..self.edge_count() as u32).map(EdgeId)
    }

    /// The vertex with this [index](VertexId::index), if there is one.
    #[inline]
    pub fn vertex_at(&self, index: usize) -> Option<VertexId> {
        (index < self.vertex_count()).then_some(VertexId(index as u32))
    }

    /// The edge with this [index](EdgeId::index), if there is one.
    #[inline]
    pub fn edge_at(&self, index: usize) -> Option<EdgeId> {
        (index < self.edge_count()).then_some(EdgeId(index as u32))
    }

    /// The two ends of an edge.
    #[inline]
    pub fn ends(&self, edge: EdgeId) -> [VertexId; 2] {
        self.ends[edge.index()]
    }

    /// Each edge at `vertex` with its other end, in edge order. A loop appears twice.
    #[inline]
    pub fn neighbours(&self, vertex: VertexId) -> impl ExactSizeIterator<Item = (VertexId, EdgeId)> + '_ {
        self.adjacency().of(vertex.0).iter().map(|&(other, edge)| (VertexId(other), EdgeId(edge)))
    }

    /// Whether an edge joins two vertices.
    pub fn joins(&self, [a, b]: [VertexId; 2]) -> bool {
        let [few, many] = if self.neighbours(a).len() <= self.neighbours(b).len() { [a, b] } else { [b, a] };
        self.neighbours(few).any(|(other, _)| other == many)
    }

    /// The id that the vertex has in its file. No two vertices share one.
    #[inline]
    pub fn id(&self, vertex: VertexId) -> &str {
        self.ids.get(vertex.index())
    }

    /// The label that the vertex was given, if any. Labels may repeat.
    #[inline]
    pub fn label(&self, vertex: VertexId) -> Option<&str> {
        self.labels.as_ref().map(|labels| labels.given.get(vertex.index())).filter(|label| !label.is_empty())
    }

    /// The name to show: the label, or the id if there is none. A repeated name is made unique as `label#id`.
    #[inline]
    pub fn name(&self, vertex: VertexId) -> &str {
        self.labels.as_ref().map_or(&*self.ids, |labels| &labels.unique).get(vertex.index())
    }

    /// An edge with its ends, such as `e3 (u–t)`.
    pub fn edge_name(&self, edge: EdgeId) -> String {
        let [a, b] = self.ends(edge).map(|end| crate::text::printable(self.name(end)));
        format!("{edge} ({a}–{b})")
    }

    /// The same graph without labels, so that every vertex is named by its id.
    pub fn without_labels(&self) -> Self {
        Self { labels: None, ..self.clone() }
    }

    /// The same graph with its ids for names. Its labels still find their vertices, where no id does.
    pub fn named_by_ids(&self) -> Self {
        let renamed = |labels: &Arc<Labels>| Labels { given: labels.given.clone(), unique: (*self.ids).clone() };
        Self { labels: self.labels.as_ref().map(|labels| renamed(labels).into()), ..self.clone() }
    }

    /// The same graph with more edges after its own.
    pub fn with_edges(&self, more: impl ExactSizeIterator<Item = [VertexId; 2]>) -> Result<Self, TooLarge> {
        check_size(0, (self.edge_count() + more.len()) as u128)?;
        let ends: Vec<_> = self.ends.iter().copied().chain(more).collect();
        let added = ends[self.edge_count()..].as_flattened();
        assert!(added.iter().all(|end| end.index() < self.vertex_count()), "a vertex of another graph");
        Ok(Self { ends: ends.into(), adjacency: Arc::default(), ..self.clone() })
    }

    /// The same graph with these for its [default terminals](Graph::default_terminals).
    pub fn with_terminals(&self, terminals: Option<[VertexId; 2]>) -> Self {
        Self { terminals: terminals.or(self.terminals), ..self.clone() }
    }

    /// Where the vertex lies, if that is known. See [`Graph::geometry`].
    #[inline]
    pub fn point(&self, vertex: VertexId) -> Option<[f64; 2]> {
        self.points.get(vertex.index()).copied().flatten()
    }

    /// Where the editor left the vertex on the page, in pixels. That is no coordinate: nothing is measured by it.
    pub fn drawn_at(&self, vertex: VertexId) -> Option<[f64; 2]> {
        self.drawn.get(vertex.index()).map(|point| point.map(f64::from))
    }

    /// What the coordinates mean.
    pub fn geometry(&self) -> Geometry {
        self.geometry
    }

    /// Built on first use: counting and the Shannon solver do without it.
    #[inline]
    pub(crate) fn adjacency(&self) -> &Adjacency {
        // It is built outside the cell, which a thread that is stopped for want of memory would leave locked.
        self.adjacency.get().unwrap_or_else(|| {
            let arcs = self.ends.iter().zip(0..).map(|(&[a, b], edge)| ([a.0, b.0], edge));
            let built = Adjacency::undirected(self.vertex_count(), arcs);
            self.adjacency.get_or_init(|| built)
        })
    }
}
