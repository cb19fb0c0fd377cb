//! What a picture shows, as roles and not colours. SVG, PNG, TikZ, the terminal and the page all draw from it.
//!
//! ```
//! use graphgames::scene::{Layout, Scene};
//!
//! let layout = Layout::new(&graphgames::boards::build("petersen")?)?;
//! assert!(Scene::new(&layout).to_svg().starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod figure;
pub mod font;
mod layout;
pub mod moves;
mod shells;
mod svg;
mod tikz;
mod world;

pub use figure::{Figure, Labels, Look};
pub use font::FONT;
pub use layout::Point;
pub use layout::{Layout, Spot, TooLargeToDraw, place};
pub use svg::{Canvas, Live, STYLE};
pub use world::map_credit;

use graphgames_core::graph::Rhombus;
use graphgames_core::{EdgeId, VertexId};

/// What an entry of the legend shows.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sample {
    /// An edge of this class.
    Edge(&'static str),
    Vertex(Role),
    Group(usize),
    /// A move of several vertices.
    Hub,
}

/// What an edge or vertex is in a picture. One may have several roles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A terminal, or the centre of shells.
    Terminal,
    /// An edge that Short has secured.
    Secured,
    /// An edge that Cut has deleted.
    Deleted,
    /// Out of the game.
    Removed,
    /// Played or claimed by the first side.
    ByFirst,
    /// Played or claimed by the second side.
    BySecond,
    /// The latest move.
    Last,
    /// On the path or cut that ended the game.
    Decisive,
    /// In the first tree or forest of a proof.
    FirstTree,
    /// In the second tree or forest of a proof.
    SecondTree,
    /// A move that is proved to win.
    Winning,
    /// The move that a hint or a proof singles out.
    Suggested,
    /// A link whose loss would disconnect the network.
    Bridge,
    /// A link whose loss would break a safe region.
    Critical,
    /// A vertex that stands for the set of its neighbours.
    Set,
}

impl Role {
    /// Every role with its class in SVG.
    const CLASSES: [(Self, &str); 15] = [
        (Self::Terminal, "terminal"),
        (Self::Secured, "secured"),
        (Self::Deleted, "deleted"),
        (Self::Removed, "removed"),
        (Self::ByFirst, "by-first"),
        (Self::BySecond, "by-second"),
        (Self::Last, "last"),
        (Self::Decisive, "decisive"),
        (Self::FirstTree, "first-tree"),
        (Self::SecondTree, "second-tree"),
        (Self::Winning, "winning"),
        (Self::Suggested, "suggested"),
        (Self::Bridge, "bridge"),
        (Self::Critical, "critical"),
        (Self::Set, "set"),
    ];

    pub(crate) fn class(self) -> &'static str {
        Self::CLASSES[self as usize].1
    }
}

/// How one edge or vertex is shown.
#[derive(Clone, Debug, Default)]
pub struct Mark {
    roles: u32,
    /// A few characters, such as a value. On an edge they replace its number.
    pub note: Option<String>,
    pub group: Option<usize>,
    /// From 0 to 1: how much flows through an edge.
    pub flow: f64,
}

impl Mark {
    /// Whether it has a role.
    pub fn is(&self, role: Role) -> bool {
        self.roles >> role as u32 & 1 == 1
    }

    /// The numbered set that a vertex is in, such as a part, a component or a shell.
    pub fn group(&self) -> Option<usize> {
        self.group
    }

    pub(crate) fn add(&mut self, role: Role) {
        self.roles |= 1 << role as u32;
    }
}

/// A laid-out graph with a mark on each edge and vertex.
#[derive(Clone, Debug)]
pub struct Scene {
    layout: Layout,
    vertices: Vec<Mark>,
    edges: Vec<Mark>,
    /// The marked moves that are neither one vertex nor one edge. Each is drawn as a hub with spokes.
    sets: std::collections::BTreeMap<Vec<VertexId>, Mark>,
    /// Links that the graph does not have yet.
    added: Vec<layout::NewLink>,
    pub caption: String,
    /// Samples, and what they mean.
    pub(crate) legend: Vec<(Sample, String)>,
    /// Whether edges show their numbers.
    pub numbered: bool,
    /// Whether groups are distances, which are shaded in order.
    pub(crate) graded: bool,
    /// Whether a board of squares is drawn as one, with its played edges as dominoes.
    pub dominoes: bool,
    /// The Hex board that is drawn as hexagons.
    pub hexagons: Option<Rhombus>,
    /// Whether only the squares of a board are drawn, as cells for stones.
    pub cells_only: bool,
    /// Whether a map shows its borders as edges too.
    pub(crate) edges_on_map: bool,
}

impl Scene {
    /// The bare graph, with its default terminals marked.
    pub fn new(layout: &Layout) -> Self {
        let mut scene = Self { edges_on_map: false, ..Self::blank(layout) };
        scene.mark_vertices(layout.graph().default_terminals().into_iter().flatten(), Role::Terminal);
        scene
    }

    /// The graph before any shell is lit.
    pub fn unmarked(layout: &Layout) -> Self {
        Self { numbered: false, edges_on_map: false, ..Self::blank(layout) }
    }

    pub fn blank(layout: &Layout) -> Self {
        let graph = layout.graph();
        Self {
            layout: layout.clone(),
            vertices: vec![Mark::default(); graph.vertex_count()],
            edges: vec![Mark::default(); graph.edge_count()],
            sets: Default::default(),
            added: Vec::new(),
            caption: String::new(),
            legend: Vec::new(),
            numbered: true,
            graded: false,
            dominoes: false,
            hexagons: None,
            cells_only: false,
            edges_on_map: true,
        }
    }

    /// Where everything lies.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// How a vertex is shown.
    pub fn vertex(&self, vertex: VertexId) -> &Mark {
        &self.vertices[vertex.index()]
    }

    /// How an edge is shown.
    pub fn edge(&self, edge: EdgeId) -> &Mark {
        &self.edges[edge.index()]
    }

    /// Whether the board is drawn as squares, with played edges as dominoes.
    pub fn has_dominoes(&self) -> bool {
        self.dominoes && self.layout.graph().geometry() == graphgames_core::graph::Geometry::Squares
    }

    pub fn vertex_mut(&mut self, vertex: VertexId) -> &mut Mark {
        &mut self.vertices[vertex.index()]
    }

    pub fn edge_mut(&mut self, edge: EdgeId) -> &mut Mark {
        &mut self.edges[edge.index()]
    }

    pub fn mark_vertices(&mut self, vertices: impl IntoIterator<Item = VertexId>, role: Role) {
        vertices.into_iter().for_each(|vertex| self.vertex_mut(vertex).add(role));
    }

    pub fn mark_edges(&mut self, edges: impl IntoIterator<Item = EdgeId>, role: Role) {
        edges.into_iter().for_each(|edge| self.edge_mut(edge).add(role));
    }

    /// Puts vertices in a group. The note repeats what the colour says.
    pub fn group(&mut self, vertices: &[VertexId], group: usize, note: impl ToString) {
        for &vertex in vertices {
            let mark = self.vertex_mut(vertex);
            (mark.group, mark.note) = (Some(group), Some(note.to_string()));
        }
    }

    /// Draws links that the graph does not have, and explains them in the legend.
    pub fn add_links(&mut self, links: &[[VertexId; 2]]) {
        self.added = self.layout.route_new(links);
        self.legend.push((Sample::Edge("free"), "existing link".into()));
        for (doubles, meaning) in [(false, "link to add"), (true, "link to add beside another")] {
            if let Some(link) = self.added.iter().find(|link| link.doubles == doubles) {
                self.legend.push((Sample::Edge(link.class()), meaning.into()));
            }
        }
    }

    /// Explains a role in the legend, if anything has it.
    pub fn key(&mut self, role: Role, meaning: impl Into<String>) {
        if self.edges.iter().chain(self.sets.values()).any(|mark| mark.is(role)) {
            self.legend.push((Sample::Edge(role.class()), meaning.into()));
        } else if self.vertices.iter().any(|mark| mark.is(role)) {
            self.legend.push((Sample::Vertex(role), meaning.into()));
        }
    }

    /// Explains the groups in the legend, if there is one.
    pub fn key_groups(&mut self, meaning: impl Into<String>) {
        if self.vertices.iter().any(|mark| mark.group.is_some()) {
            self.legend.push((Sample::Group(0), meaning.into()));
        }
    }

    /// Explains one group in the legend, if anything is in it.
    pub fn key_group(&mut self, group: usize, meaning: impl Into<String>) {
        if self.vertices.iter().any(|mark| mark.group == Some(group)) {
            self.legend.push((Sample::Group(group), meaning.into()));
        }
    }
}

impl Figure for Scene {
    fn svg(&self, look: Look) -> String {
        if look.labels == Labels::All {
            self.standing(look)
        } else {
            Self { numbered: false, ..self.clone() }.standing(look)
        }
    }

    fn tikz(&self, look: Look) -> String {
        tikz::of(self, look)
    }
}

/// The notices for the map and the font, which must go wherever they do.
pub fn notices() -> String {
    format!("\n{}\n\nPictures use the font DejaVu Sans:\n\n{}", map_credit(), include_str!("DejaVuSans-LICENSE.txt"))
}
