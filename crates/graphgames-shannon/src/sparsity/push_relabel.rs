//! Finding slots for many edges at once, by push-relabel (Goldberg and Tarjan, 1988).
//!
//! A vertex's height is a lower bound on its distance to a pebble. A loose edge enters its lower end and, if that is
//! full, pushes out the edge that leads downhill. Only "two edges a vertex" is kept, not the pebble game's count.

use std::collections::VecDeque;

use super::NONE;
use super::pebbles::{Loose, Pebbles};
use super::prefetch::prefetch;
use graphgames_core::graph::Buckets;

const UNREACHABLE: u32 = u32::MAX;

/// Places as many of `loose` as any orientation can, and returns the edges left without a slot.
pub(super) fn place(pebbles: &mut Pebbles, loose: Vec<Loose>) -> Vec<Loose> {
    pebbles.point_at_leaders();
    let mut active: VecDeque<Loose> = loose
        .into_iter()
        .map(|Loose { ends, edge }| Loose { ends: ends.map(|end| pebbles.leader(end)), edge })
        .filter(|loose| loose.ends[0] != loose.ends[1])
        .collect();
    let leaders: Vec<u32> = (0..pebbles.order() as u32).filter(|&vertex| pebbles.is_leader(vertex)).collect();
    let placed = leaders.iter().flat_map(|&tail| pebbles.heads(tail).map(|head| [tail, head]));
    let pairs = placed.filter(|&[_, head]| head != NONE).chain(active.iter().map(|loose| loose.ends));
    let neighbours = Buckets::new(pebbles.order(), pairs.flat_map(|[a, b]| [(a, b), (b, a)]));

    let mut heights = vec![0; pebbles.order()];
    let mut queue = Vec::with_capacity(leaders.len());
    let mut stuck = Vec::new();
    while !active.is_empty() {
        measure_heights(pebbles, &leaders, &neighbours, &mut heights, &mut queue);
        // Heights go stale as edges move. Measuring again after as much work as a measurement keeps both in bounds.
        for _ in 0..=leaders.len() {
            let Some(loose) = active.pop_front() else { break };
            let height = |vertex: u32| heights[vertex as usize];
            let [a, b] = loose.ends;
            let (low, high) = if height(a) <= height(b) { (a, b) } else { (b, a) };
            if height(low) == UNREACHABLE {
                stuck.push(loose);
                continue;
            }
            if pebbles.pebbles(low) == 0 {
                let [first, second] = pebbles.heads(low).map(height);
                active.push_back(pebbles.take(low, usize::from(second < first)));
                heights[low as usize] = first.max(second).min(height(high)).saturating_add(1);
            }
            pebbles.put(low, high, loose.edge);
        }
    }
    stuck
}

fn measure_heights(
    pebbles: &Pebbles,
    leaders: &[u32],
    neighbours: &Buckets<u32>,
    heights: &mut [u32],
    queue: &mut Vec<u32>,
) {
    queue.clear();
    for &vertex in leaders {
        let has_pebble = pebbles.pebbles(vertex) > 0;
        heights[vertex as usize] = if has_pebble { 0 } else { UNREACHABLE };
        if has_pebble {
            queue.push(vertex);
        }
    }
    let mut next = 0;
    while let Some(&head) = queue.get(next) {
        queue.get(next + 12).inspect(|&&later| prefetch(neighbours.of(later), 0));
        for &tail in queue.get(next + 4).map_or(&[][..], |&soon| neighbours.of(soon)) {
            prefetch(heights, tail);
            pebbles.prefetch(tail);
        }
        next += 1;
        for &tail in neighbours.of(head) {
            if heights[tail as usize] == UNREACHABLE && pebbles.heads(tail).contains(&head) {
                heights[tail as usize] = heights[head as usize] + 1;
                queue.push(tail);
            }
        }
    }
}
