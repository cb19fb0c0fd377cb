//! Graphs made from graphs. Share codes name them, so the numbering of their vertices and edges is for good.

use graphgames_core::{Graph, VertexId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Union,
    Join,
    Product,
    Strong,
    Line,
    Complement,
    Chain,
    Attach,
    Bridge,
}

/// Vertices and edges.
pub(crate) type Size = [u128; 2];

/// Where a vertex comes from: the operand, the vertex there, and which copy of that operand it is in.
/// A bridge's path is copies of one vertex, past the operands.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub(super) operand: usize,
    pub(super) vertex: u32,
    pub(super) copy: Option<u32>,
}

#[derive(Default)]
pub(super) struct Parts {
    /// For each vertex, its origins. Only products and line graphs have two that differ.
    pub(super) origins: Vec<[Origin; 2]>,
    pub(super) edges: Vec<(u32, u32)>,
}

fn pairs(count: u128) -> u128 {
    count * count.saturating_sub(1) / 2
}

fn edges(graph: &Graph) -> impl Iterator<Item = (u32, u32)> + Clone {
    graph.edges().map(|edge| graph.ends(edge)).map(|[a, b]| (a.0, b.0))
}

/// The most edges that the line graph can have.
pub(super) fn meetings(graph: &Graph) -> u128 {
    graph.vertices().map(|vertex| pairs(graph.neighbours(vertex).len() as u128)).sum()
}

impl Operation {
    pub(super) const ALL: [Self; 9] = [
        Self::Union,
        Self::Join,
        Self::Product,
        Self::Strong,
        Self::Line,
        Self::Complement,
        Self::Chain,
        Self::Attach,
        Self::Bridge,
    ];

    pub(crate) const fn pattern(self) -> &'static str {
        match self {
            Self::Union => "union(G; H)",
            Self::Join => "join(G; H)",
            Self::Product => "product(G; H)",
            Self::Strong => "strong(G; H)",
            Self::Line => "line(G)",
            Self::Complement => "complement(G)",
            Self::Chain => "chain(G; U; V; N)",
            Self::Attach => "attach(G; U; H; V; K)",
            Self::Bridge => "bridge(G; U; H; V; N)",
        }
    }

    pub(super) fn name(self) -> &'static str {
        self.pattern().split('(').next().unwrap_or_default()
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|operation| operation.name().eq_ignore_ascii_case(name))
    }

    /// The places of the arguments that are graphs.
    pub(super) fn graphs(self) -> &'static [usize] {
        match self {
            Self::Line | Self::Complement | Self::Chain => &[0],
            Self::Attach | Self::Bridge => &[0, 2],
            _ => &[0, 1],
        }
    }

    /// The place of each argument that is a vertex, with the operand that it is in. A count follows them.
    pub(super) fn vertices(self) -> &'static [(usize, usize)] {
        match self {
            Self::Chain => &[(1, 0), (2, 0)],
            Self::Attach | Self::Bridge => &[(1, 0), (3, 1)],
            _ => &[],
        }
    }

    /// Whether its count is a length, along which the copies lie.
    pub(super) fn counts_columns(self) -> bool {
        matches!(self, Self::Chain | Self::Bridge)
    }

    /// What the result costs. A complement looks at every pair. A line graph's edges are left to [`meetings`].
    pub(super) fn size(self, operands: &[Size], count: u64) -> Size {
        let ([g, e], [h, f], count) = (operands[0], operands[operands.len() - 1], u128::from(count));
        match self {
            Self::Union => [g + h, e + f],
            Self::Join => [g + h, e + f + g * h],
            Self::Product => [g * h, g * f + e * h],
            Self::Strong => [g * h, g * f + e * h + 2 * e * f],
            Self::Line => [e, 0],
            Self::Complement => [g, pairs(g)],
            Self::Chain => [1 + count * g.saturating_sub(1), count * e],
            Self::Attach => [g + count * h, e + count * (f + 1)],
            Self::Bridge => [g + h + count.saturating_sub(1), e + f + count],
        }
    }

    /// The size has been checked.
    pub(super) fn apply(self, operands: &[&Graph], vertices: &[u32], count: u32) -> Parts {
        let (g, h, mut parts) = (operands[0], operands[operands.len() - 1], Parts::default());
        let (order, other) = (g.vertex_count() as u32, h.vertex_count() as u32);
        let origin = |operand, vertex| Origin { operand, vertex, copy: None };
        match self {
            Self::Union | Self::Join => {
                _ = parts.copy(0, g, None, None);
                _ = parts.copy(1, h, None, None);
                if self == Self::Join {
                    parts.edges.extend((0..order).flat_map(|a| (0..other).map(move |b| (a, order + b))));
                }
            }
            Self::Product | Self::Strong => {
                let at = |a, b| a * other + b;
                parts.origins.extend((0..order * other).map(|v| [origin(0, v / other), origin(1, v % other)]));
                parts.edges.extend((0..order).flat_map(|a| edges(h).map(move |(c, d)| (at(a, c), at(a, d)))));
                parts.edges.extend(edges(g).flat_map(|(a, b)| (0..other).map(move |c| (at(a, c), at(b, c)))));
                for (a, b) in edges(g).filter(|_| self == Self::Strong) {
                    parts.edges.extend(edges(h).flat_map(|(c, d)| [(at(a, c), at(b, d)), (at(a, d), at(b, c))]));
                }
            }
            Self::Line => {
                for edge in g.edges() {
                    let ends = g.ends(edge);
                    parts.origins.push(ends.map(|end| origin(0, end.0)));
                    let met = ends.into_iter().flat_map(|end| g.neighbours(end)).map(|(_, other)| other.0);
                    let mut later: Vec<_> = met.filter(|&other| other > edge.0).collect();
                    later.sort_unstable();
                    later.dedup();
                    parts.edges.extend(later.into_iter().map(|other| (edge.0, other)));
                }
            }
            Self::Complement => {
                let mut last_met = vec![u32::MAX; order as usize];
                for a in 0..order {
                    parts.origins.push([origin(0, a); 2]);
                    g.neighbours(VertexId(a)).for_each(|(b, _)| last_met[b.index()] = a);
                    parts.edges.extend((a + 1..order).filter(|&b| last_met[b as usize] != a).map(|b| (a, b)));
                }
            }
            Self::Chain => {
                let (u, v) = (vertices[0], vertices[1]);
                let mut joint = parts.copy(0, g, Some(0), None)(v);
                // Every copy then adds the same vertices, which are all but its U.
                parts.origins[u as usize] = [origin(0, u); 2];
                for copy in 1..count {
                    joint = parts.copy(0, g, Some(copy), Some((u, joint)))(v);
                }
            }
            Self::Attach => {
                _ = parts.copy(0, g, None, None);
                for _ in 0..count {
                    let joint = parts.copy(1, h, None, None)(vertices[1]);
                    parts.edges.push((vertices[0], joint));
                }
            }
            Self::Bridge => {
                _ = parts.copy(0, g, None, None);
                let (far, inner) =
                    (parts.copy(1, h, None, None)(vertices[1]), order + other..order + other + count - 1);
                parts
                    .origins
                    .extend((0..count - 1).map(|step| [Origin { operand: 2, vertex: 0, copy: Some(step) }; 2]));
                parts.edges.extend([vertices[0]].into_iter().chain(inner.clone()).zip(inner.chain([far])));
            }
        }
        parts
    }
}

impl Parts {
    /// Adds a copy of an operand, and returns its numbering. `shared` is a vertex of it that is here already.
    fn copy(
        &mut self,
        operand: usize,
        graph: &Graph,
        copy: Option<u32>,
        shared: Option<(u32, u32)>,
    ) -> impl Fn(u32) -> u32 + use<> {
        let first = self.origins.len() as u32;
        let number = move |vertex| match shared {
            Some((own, there)) if vertex == own => there,
            Some((own, _)) if vertex > own => first + vertex - 1,
            _ => first + vertex,
        };
        let fresh = (0..graph.vertex_count() as u32).filter(|&vertex| number(vertex) >= first);
        self.origins.extend(fresh.map(|vertex| [Origin { operand, vertex, copy }; 2]));
        self.edges.extend(edges(graph).map(|(a, b)| (number(a), number(b))));
        number
    }
}
