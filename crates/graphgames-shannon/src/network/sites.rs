//! What the game on links cannot see: sites that fail, and sites that lie at one place.

use std::collections::HashMap;

use graphgames_core::graph::Adjacency;
use graphgames_core::{Graph, VertexId};

const UNSEEN: u32 = u32::MAX;

/// The sites whose loss alone would part two others that matter, ascending (Hopcroft and Tarjan, 1973).
pub(super) fn cut_sites(adjacency: &Adjacency, order: usize, matters: impl Fn(VertexId) -> bool) -> Vec<VertexId> {
    let weight = |site| u32::from(matters(VertexId(site)));
    let (mut depth, mut found, mut hanging) = (vec![UNSEEN; order], Vec::new(), Vec::new());
    for root in 0..order as u32 {
        // Each site on the way, with its next link, the least depth that its subtree reaches, and what matters in that.
        let mut stack = Vec::from_iter((depth[root as usize] == UNSEEN).then_some((root, 0, 0, weight(root))));
        while let Some((site, next, low, below)) = stack.pop() {
            let here = stack.len() as u32;
            depth[site as usize] = here;
            if let Some(&(other, _)) = adjacency.of(site).get(next) {
                stack.push((site, next + 1, depth[other as usize].min(low), below));
                stack.extend((depth[other as usize] == UNSEEN).then(|| (other, 0, here + 1, weight(other))));
            } else if let Some((parent, _, parent_low, parent_below)) = stack.last_mut() {
                (*parent_low, *parent_below) = (low.min(*parent_low), *parent_below + below);
                hanging.extend((low + 1 >= here && below > 0).then_some((*parent, below)));
            } else {
                found.extend(
                    hanging
                        .drain(..)
                        .filter(|&(site, part)| part + weight(site) < below)
                        .map(|(site, _)| VertexId(site)),
                );
            }
        }
    }
    found.sort_unstable();
    found.dedup();
    found
}

/// The groups of sites that have the same coordinates, so that a link between them has no length.
pub(super) fn colocated(graph: &Graph) -> Vec<Vec<VertexId>> {
    let mut at = HashMap::<_, Vec<_>, foldhash::fast::RandomState>::default();
    for (site, point) in graph.vertices().filter_map(|site| Some((site, graph.point(site)?))) {
        at.entry(point.map(|value| (value + 0.0).to_bits())).or_default().push(site);
    }
    let mut groups = Vec::from_iter(at.into_values().filter(|group| group.len() > 1));
    groups.sort_unstable();
    groups
}
