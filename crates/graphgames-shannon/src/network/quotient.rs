//! A graph with its safe regions contracted.
//!
//! Contracting a tight set changes no outcome and no count of missing links. What is left has no tight set, so any
//! k > 1 of its vertices have at most 2k - 3 edges among them.

use crate::sparsity::NONE;
use crate::sparsity::arborescences::split;
use crate::sparsity::basis::basis;
use crate::sparsity::numbering::Numbering;
use crate::sparsity::pebbles::Pebbles;
use crate::sparsity::tight_sets::tight_sets;
use graphgames_core::budget::{Meter, Stop};
use graphgames_core::union_find::UnionFind;
use graphgames_core::{EdgeId, Graph, VertexId};

pub(super) struct Quotient {
    /// For each vertex of the graph, the vertex that it became.
    pub(super) class: Vec<u32>,
    pub(super) order: usize,
    /// The edges between regions.
    pub(super) ends: Vec<[u32; 2]>,
    /// The edges inside a region that lie in no circuit, ascending.
    pub(super) critical: Vec<EdgeId>,
}

pub(super) fn number_all(graph: &Graph) -> Numbering {
    number_some(graph, |_| true)
}

pub(super) fn number_some(graph: &Graph, keeps: impl Fn(EdgeId) -> bool + Clone) -> Numbering {
    let edges = graph.edges().filter(move |&edge| keeps(edge)).map(|edge| (graph.ends(edge).map(|end| end.0), edge.0));
    Numbering::new(graph.vertex_count(), edges, graph.vertices().map(|vertex| vertex.0))
}

impl Quotient {
    pub(super) fn new(numbering: &Numbering, meter: &Meter) -> Result<Self, Stop> {
        let Numbering { number, order, ends, original } = numbering;
        meter.check()?;
        let mut pebbles = basis(*order, ends);
        meter.check()?;
        let slots = split(&pebbles, &[]).first_slots;
        let [first, second] = [0, 1].map(|which| {
            let edges = (0..).zip(&slots).filter_map(|(tail, &slot)| pebbles.edge(tail, usize::from(slot) ^ which));
            edges.map(|edge| ends[edge as usize]).collect::<Vec<_>>()
        });
        let mut region = tight_sets(*order, [&first, &second]);
        meter.check()?;

        let mut renamed = vec![NONE; region.iter().max().map_or(0, |&most| most as usize + 1)];
        let mut count = 0;
        for label in &mut region {
            let name = &mut renamed[*label as usize];
            if *name == NONE {
                (*name, count) = (count, count + 1);
            }
            *label = *name;
        }
        let (mut between, mut critical) = (Vec::new(), Vec::new());
        for (&[a, b], &edge) in ends.iter().zip(original) {
            let regions = [region[a as usize], region[b as usize]];
            if regions[0] != regions[1] {
                between.push(regions);
            } else if pebbles.leader(a) != pebbles.leader(b) {
                critical.push(edge);
            }
        }
        critical.sort_unstable();
        let class = number.iter().map(|&vertex| region[vertex as usize]).collect();
        Ok(Self { class, order: count as usize, ends: between, critical })
    }

    pub(super) fn classes(&self, ends: [VertexId; 2]) -> [u32; 2] {
        ends.map(|end| self.class[end.index()])
    }

    /// The links, from the first site to each other, that must all be spanned for the sites to be in one region.
    pub(super) fn star(&self, sites: &[VertexId]) -> Vec<[u32; 2]> {
        sites.iter().skip(1).map(|&site| self.classes([sites[0], site])).collect()
    }

    /// How far the rank is from that of two spanning trees.
    pub(super) fn missing(&self) -> usize {
        (2 * self.order).saturating_sub(2) - self.ends.len()
    }

    /// A pebble game that holds every edge, under its place in `ends`.
    pub(super) fn pebbles(&self) -> Pebbles {
        basis(self.order, &self.ends)
    }
}

/// The edges on no cycle, ascending.
///
/// Each vertex's first edge to a lesser one makes a spanning forest. Every other edge contracts the cycle it closes.
pub(super) fn bridges(Numbering { order, ends, original, .. }: &Numbering) -> Vec<EdgeId> {
    let mut up = vec![NONE; *order];
    let mut cycles = UnionFind::new(*order);
    for (&[mut a, mut b], edge) in ends.iter().zip(0..) {
        if up[a as usize] == NONE {
            up[a as usize] = edge;
            continue;
        }
        loop {
            (a, b) = (cycles.find(a), cycles.find(b));
            if a == b {
                break;
            }
            // A set is named by its least member, which is its top. The greater top cannot be the common ancestor.
            let lower = a.max(b);
            cycles.union(lower, ends[up[lower as usize] as usize][1]);
        }
    }
    let tops = (0..).zip(up).filter(|&(vertex, edge)| edge != NONE && cycles.find(vertex) == vertex);
    let mut bridges: Vec<_> = tops.map(|(_, edge)| original[edge as usize]).collect();
    bridges.sort_unstable();
    bridges
}
