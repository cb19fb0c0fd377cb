//! The long arms of any connected graph: paths by their degrees, and other strips as breadth-first layers that repeat.
//!
//! These are only candidates. [`Shape::read`](super::Shape::read) compares them with the graph, edge for edge.

use super::Block;
use graphgames_core::union_find::UnionFind;

/// The fewest links in an arm.
const SHORTEST: usize = 8;
/// The most layers in a link, and the most vertices in a layer.
const THICKEST: usize = 12;

/// The vertices of an arm, link by link.
pub(super) struct Strip {
    pub(super) width: usize,
    pub(super) vertices: Vec<u32>,
}

/// The longest come first.
pub(super) fn strips(graph: &Block) -> Vec<Strip> {
    let mut lists = graph.neighbours();
    let (mut strips, mut is_taken) = (paths(&lists), vec![false; graph.order]);
    strips.iter().flat_map(|strip| &strip.vertices).for_each(|&vertex| is_taken[vertex as usize] = true);
    let degrees = Vec::from_iter(lists.iter().map(Vec::len));
    lists.iter_mut().for_each(|list| list.retain(|&other| !is_taken[other as usize]));
    for seed in 0..graph.order {
        if !is_taken[seed] {
            let near = layers(&lists, seed as u32, &mut is_taken.clone());
            let all = layers(&lists, near[near.len() - 1][0], &mut is_taken);
            strips.extend(branches(&lists, &all).into_iter().filter_map(|branch| repeating(&lists, &degrees, branch)));
        }
    }
    strips.sort_by_key(|strip| std::cmp::Reverse(strip.vertices.len()));
    strips
}

fn paths(lists: &[Vec<u32>]) -> Vec<Strip> {
    let mut is_free = Vec::from_iter(lists.iter().map(|list| list.len() <= 2));
    // A cycle keeps a vertex for its core.
    is_free[0] &= lists.iter().any(|list| list.len() != 2);
    let mut found = Vec::new();
    for end in 0..lists.len() {
        let onward =
            |vertex: usize, is_free: &[bool]| lists[vertex].iter().filter(|&&other| is_free[other as usize]).count();
        let mut next = Some(end as u32).filter(|_| is_free[end] && onward(end, &is_free) < 2);
        let mut vertices = Vec::new();
        while let Some(vertex) = next {
            is_free[vertex as usize] = false;
            vertices.push(vertex);
            next = lists[vertex as usize].iter().copied().find(|&other| is_free[other as usize]);
        }
        if vertices.len() >= SHORTEST {
            // Legs that all start at the core make equal types.
            if lists[end].len() < 2 {
                vertices.reverse();
            }
            found.push(Strip { width: 1, vertices });
        }
    }
    found
}

fn layers(lists: &[Vec<u32>], seed: u32, is_taken: &mut [bool]) -> Vec<Vec<u32>> {
    is_taken[seed as usize] = true;
    let next = |layer: &Vec<u32>| {
        let onward = layer.iter().flat_map(|&vertex| &lists[vertex as usize]).copied();
        let next = Vec::from_iter(onward.filter(|&other| !std::mem::replace(&mut is_taken[other as usize], true)));
        Some(next).filter(|next| !next.is_empty())
    };
    std::iter::successors(Some(vec![seed]), next).collect()
}

/// The layers of each branch. A branch ends where the deeper layers fall into two long parts.
fn branches(lists: &[Vec<u32>], layers: &[Vec<u32>]) -> Vec<Vec<Vec<u32>>> {
    if layers.len() < SHORTEST {
        return Vec::new();
    }
    let (mut parts, mut branches) = (UnionFind::new(lists.len()), UnionFind::new(lists.len()));
    // Each vertex's layer once it has been met, and for the root of a part its deepest.
    let (mut depths, mut deepest) = (vec![None; lists.len()], vec![0; lists.len()]);
    for (depth, layer) in layers.iter().enumerate().rev() {
        layer.iter().for_each(|&vertex| (depths[vertex as usize], deepest[vertex as usize]) = (Some(depth), depth));
        let edges = layer.iter().flat_map(|&vertex| lists[vertex as usize].iter().map(move |&other| (vertex, other)));
        let mut below = Vec::new();
        for (vertex, other) in edges.filter(|&(_, other)| depths[other as usize].is_some()) {
            let part = parts.find(other);
            below.push((vertex, other, part, deepest[part as usize]));
        }
        for &(vertex, other, _, reach) in &below {
            let reach = reach.max(deepest[parts.find(vertex) as usize]).max(deepest[parts.find(other) as usize]);
            parts.union(vertex, other);
            deepest[parts.find(vertex) as usize] = reach;
        }
        below.sort_by_cached_key(|edge| parts.find(edge.0));
        let homes = Vec::from_iter(below.iter().map(|edge| (parts.find(edge.0), *edge)));
        for group in homes.chunk_by(|a, b| a.0 == b.0) {
            let mut long = group.iter().filter(|(_, edge)| edge.3 >= depth + SHORTEST).map(|(_, edge)| edge.2);
            let forks = long.next().is_some_and(|first| long.any(|part| part != first));
            for &(_, (vertex, other, _, reach)) in group {
                branches.union(group[0].1.0, if forks && reach >= depth + SHORTEST { vertex } else { other });
                branches.union(group[0].1.0, vertex);
            }
        }
    }
    let placed = layers.iter().enumerate().flat_map(|(depth, layer)| layer.iter().map(move |&vertex| (depth, vertex)));
    let mut placed = Vec::from_iter(placed.map(|(depth, vertex)| (branches.find(vertex), depth, vertex)));
    placed.sort_unstable();
    let layered = |branch: &[(u32, usize, u32)]| {
        branch.chunk_by(|a, b| a.1 == b.1).map(|layer| layer.iter().map(|placed| placed.2).collect()).collect()
    };
    placed.chunk_by(|a, b| a.0 == b.0).map(layered).collect()
}

/// The longest run of layers whose edges repeat, once each layer is put in order by the one before it.
fn repeating(lists: &[Vec<u32>], degrees: &[usize], mut layers: Vec<Vec<u32>>) -> Option<Strip> {
    let mut patterns = Vec::new();
    for depth in 0..layers.len() {
        let (earlier, later) = layers.split_at_mut(depth);
        let (before, layer) = (earlier.last().map_or(&[][..], |layer| layer), &mut later[0]);
        if layer.len().max(before.len()) > THICKEST {
            patterns.push(None);
            continue;
        }
        let joined = |vertex: u32, layer: &[u32]| {
            layer.iter().fold(0u32, |bits, other| bits << 1 | u32::from(lists[vertex as usize].contains(other)))
        };
        let around =
            |vertex: u32| lists[vertex as usize].iter().map(|&other| degrees[other as usize].pow(2)).sum::<usize>();
        layer.sort_by_key(|&vertex| (!joined(vertex, before), degrees[vertex as usize], around(vertex)));
        let pattern = |&vertex: &u32| (degrees[vertex as usize], joined(vertex, before), joined(vertex, layer));
        patterns.push(Some(Vec::from_iter(layer.iter().map(pattern))));
    }
    let mut best = (0, 0, 1);
    for period in 1..=THICKEST {
        let mut start = 0;
        for end in period..=patterns.len() {
            let links = (end - start) / period;
            if links >= SHORTEST && links * period > best.1 * best.2 + period {
                best = (start, links, period);
            }
            if patterns.get(end).is_some_and(|pattern| pattern.is_none() || *pattern != patterns[end - period]) {
                start = end + 1 - period;
            }
        }
    }
    let (start, links, period) = best;
    let vertices = layers[start..start + links * period].concat();
    Some(Strip { width: vertices.len().checked_div(links)?, vertices })
}
