//! The links worth trying when any pair of sites may be linked.
//!
//! Two parallel links put their ends in one region. So once the greedy algorithm has tried a pair twice, as Kruskal's
//! algorithm would once, no pair outside a minimum spanning tree can be of use.

use super::spatial::Tree;
use super::{Link, Parallel};
use crate::sparsity::NONE;
use crate::sparsity::numbering::Numbering;
use graphgames_core::budget::{Meter, Stop};
use graphgames_core::graph::Geometry;
use graphgames_core::{Graph, VertexId};

/// How many of its nearest sites each site tries, when it may not double a link.
const NEIGHBOURS: usize = 6;

/// Up to this many sites, every pair is tried where a spanning tree is not enough.
pub(super) const ALL_PAIRS: usize = 1000;

const EARTH_RADIUS_KM: f64 = 6371.0088;

/// Each system's own sines differ in their last bit. `libm` gives the same lengths, and so the same plans, on all.
fn on_unit_sphere([longitude, latitude]: [f64; 2]) -> [f64; 3] {
    let ((east, front), (north, level)) = (libm::sincos(longitude.to_radians()), libm::sincos(latitude.to_radians()));
    [level * front, level * east, north]
}

/// A link with its length, if both ends have coordinates.
pub(super) fn measured(graph: &Graph, a: VertexId, b: VertexId) -> Link {
    let length = graph.point(a).zip(graph.point(b)).map(|(from, to)| {
        if graph.geometry() != Geometry::Geographic {
            return libm::hypot(from[0] - to[0], from[1] - to[1]);
        }
        let (from, to) = (on_unit_sphere(from), on_unit_sphere(to));
        let chord = (0..3).map(|axis| (from[axis] - to[axis]).powi(2)).sum::<f64>().sqrt();
        2.0 * EARTH_RADIUS_KM * libm::asin((chord / 2.0).min(1.0))
    });
    Link { ends: [a.min(b), a.max(b)], cost: length.filter(|length| length.is_finite()) }
}

/// The sites that have coordinates, ascending.
pub(super) fn placed(graph: &Graph) -> Vec<VertexId> {
    graph.vertices().filter(|&vertex| graph.point(vertex).is_some()).collect()
}

pub(super) fn all_pairs(sites: &[VertexId]) -> Vec<[VertexId; 2]> {
    (0..sites.len()).flat_map(|b| (0..b).map(move |a| [sites[a], sites[b]])).collect()
}

/// A minimum spanning tree of the sites with coordinates, and to avoid parallel links more pairs, some of them twice.
pub(super) fn neighbouring(graph: &Graph, parallel: Parallel, meter: &Meter) -> Result<Vec<[VertexId; 2]>, Stop> {
    let placed = graph.vertices().filter_map(|vertex| Some((graph.point(vertex)?, vertex)));
    // Chords of a sphere come in the order of their arcs. A plane is scaled so that no square overflows.
    let scale = placed.clone().flat_map(|(point, _)| point).fold(f64::MIN_POSITIVE, |most, axis| most.max(axis.abs()));
    let in_space = |[x, y]: [f64; 2]| match graph.geometry() {
        Geometry::Geographic => on_unit_sphere([x, y]),
        _ => [x / scale, y / scale, 0.0],
    };
    let tree = Tree::new(placed.map(|(point, vertex)| (in_space(point), vertex)).collect());
    let mut pairs = tree.spanning_tree(meter)?;
    if parallel == Parallel::Avoid {
        // Far-apart clusters need a second link, beside the tree's.
        for place in 0..pairs.len() {
            meter.check()?;
            let [a, b] = pairs[place];
            pairs.extend([(a, b), (b, a)].map(|(near, far)| [tree.neighbours(near, 1)[0], far]));
        }
        for site in 0..tree.points.len() as u32 {
            meter.check()?;
            pairs.extend(tree.neighbours(site, NEIGHBOURS).into_iter().map(|other| [site, other]));
        }
    }
    Ok(pairs.into_iter().map(|pair| pair.map(|place| tree.points[place as usize].1)).collect())
}

/// Pairs that need no coordinates, and that with the graph's own links make four or more sites one region.
///
/// First come sites two hops apart, then each site with the three before it: a chain of overlapping K4s.
pub(super) fn few_hops_apart(numbering: &Numbering) -> impl Iterator<Item = [VertexId; 2]> + use<> {
    let order = numbering.order as u32;
    let mut site = vec![VertexId(0); numbering.order];
    (0..).zip(&numbering.number).for_each(|(vertex, &number)| site[number as usize] = VertexId(vertex));
    let mut parent = vec![NONE; numbering.order];
    numbering.ends.iter().for_each(|&[child, other]| parent[child as usize] = parent[child as usize].min(other));
    let two_hops = (1..order).flat_map(move |vertex| {
        let up = parent[vertex as usize];
        let sibling = (up != NONE && parent[vertex as usize - 1] == up).then_some(vertex - 1);
        let grandparent = parent.get(up as usize).copied().filter(|&above| above != NONE);
        [sibling, grandparent].into_iter().flatten().map(move |other| [other, vertex])
    });
    let chain = (1..=3).flat_map(move |gap| (gap..order).map(move |vertex| [vertex - gap, vertex]));
    two_hops.chain(chain).map(move |pair| pair.map(|number| site[number as usize]))
}
