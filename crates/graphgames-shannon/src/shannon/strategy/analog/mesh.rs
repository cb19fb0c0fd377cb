//! A network of conductances that gives up its nodes one by one, those with the fewest links first.

/// The node that is held at 0 V. It is never removed, and keeps no list of its own.
pub(super) const GROUND: u32 = 0;

/// Nodes with this many links or more are not told apart.
const CROWDED: usize = 63;

#[derive(Clone, Default)]
struct Node {
    /// Neighbours and conductances. Links to removed nodes stay, and parallel ones are not merged.
    links: Vec<(u32, f64)>,
    /// How many of `links` lead to nodes that remain.
    degree: u32,
    is_removed: bool,
}

pub(super) struct Mesh {
    nodes: Vec<Node>,
    /// Nodes by degree. An entry whose node has since changed is skipped.
    queues: [Vec<u32>; CROWDED + 1],
    /// No queue below this holds anything.
    least: usize,
    /// By node: its place in the last star that it was in.
    places: Vec<u32>,
}

impl Mesh {
    pub(super) fn new(order: usize, resistors: &[[u32; 2]]) -> Self {
        let queues = std::array::from_fn(|_| Vec::new());
        let mut mesh = Self { nodes: vec![Node::default(); order], queues, least: 0, places: vec![0; order] };
        resistors.iter().for_each(|&ends| mesh.link(ends, 1.0));
        (0..order as u32).rev().for_each(|node| mesh.requeue(node));
        mesh
    }

    /// Adds a link. Both ends must be requeued before the next removal.
    pub(super) fn link(&mut self, [a, b]: [u32; 2], conductance: f64) {
        for (here, there) in [(a, b), (b, a)] {
            if here != GROUND {
                let node = &mut self.nodes[here as usize];
                node.links.push((there, conductance));
                node.degree += 1;
            }
        }
    }

    pub(super) fn requeue(&mut self, node: u32) {
        if node != GROUND {
            let rank = self.rank(node);
            self.queues[rank].push(node);
            self.least = self.least.min(rank);
        }
    }

    fn rank(&self, node: u32) -> usize {
        CROWDED.min(self.nodes[node as usize].degree as usize)
    }

    /// Removes a node, of which one besides the ground must remain. `star` becomes its neighbours, each once with the
    /// whole conductance to it. They must be requeued.
    pub(super) fn remove_lightest(&mut self, star: &mut Vec<(u32, f64)>) -> u32 {
        let node = loop {
            match self.queues[self.least].pop() {
                Some(node) if !self.nodes[node as usize].is_removed && self.rank(node) == self.least => break node,
                Some(_) => {}
                None => self.least += 1,
            }
        };
        self.nodes[node as usize].is_removed = true;
        star.clear();
        for (to, conductance) in std::mem::take(&mut self.nodes[node as usize].links) {
            let neighbour = &mut self.nodes[to as usize];
            if neighbour.is_removed {
                continue;
            }
            neighbour.degree -= u32::from(to != GROUND);
            match star.get_mut(self.places[to as usize] as usize) {
                Some((known, sum)) if *known == to => *sum += conductance,
                _ => {
                    self.places[to as usize] = star.len() as u32;
                    star.push((to, conductance));
                }
            }
        }
        node
    }

    /// Each remaining node but the ground, with the conductance of all its links.
    pub(super) fn conductances(&self) -> impl Iterator<Item = (u32, f64)> {
        let remains = |node: u32| !self.nodes[node as usize].is_removed;
        (1..self.nodes.len() as u32).filter(move |&node| remains(node)).map(move |node| {
            let links = self.nodes[node as usize].links.iter().filter(|&&(to, _)| remains(to));
            (node, links.map(|&(_, conductance)| conductance).sum())
        })
    }
}
