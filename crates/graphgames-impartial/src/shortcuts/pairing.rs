//! Pairing proofs, for normal play.
//!
//! Take an automorphism of order two that sends no vertex to itself or to a neighbour. In a game that allows this, a
//! move never spoils its own image, which restores the symmetry. So the second player always has a reply, and the value is 0.
//!
//! The search for one is bounded. Missing one costs only time.

use crate::kernel::compact::Compact;

/// Each vertex's partner, if a pairing is found. The graph is connected, and pairs share a colour. The search is
/// quickest if the numbering is breadth first.
pub(crate) fn find(graph: &Compact, colour: impl Fn(usize) -> u16) -> Option<Vec<usize>> {
    let order = graph.order();
    let colours: Vec<_> = std::iter::once(0).chain((1..=order).map(colour)).collect();
    let mut pairing = Pairing { graph, colours, image: vec![0; order + 1], marks: vec![0; order + 1], steps: 0 };
    // Each entry is a vertex and the images left to try for it.
    let mut choices = vec![(1, pairing.candidates(1))];
    while let Some((vertex, candidates)) = choices.last_mut().filter(|_| pairing.steps < 1 << 21) {
        let vertex = *vertex;
        let old = std::mem::take(&mut pairing.image[vertex]);
        pairing.image[old] = 0;
        let Some(other) = candidates.pop() else {
            choices.pop();
            continue;
        };
        if pairing.fits(vertex, other) {
            (pairing.image[vertex], pairing.image[other]) = (other, vertex);
            let Some(next) = (vertex..=order).find(|&v| pairing.image[v] == 0) else { return Some(pairing.image) };
            choices.push((next, pairing.candidates(next)));
        }
    }
    None
}

struct Pairing<'a> {
    graph: &'a Compact,
    colours: Vec<u16>,
    image: Vec<usize>,
    marks: Vec<usize>,
    steps: usize,
}

impl Pairing<'_> {
    /// The possible images of a vertex, the likeliest last.
    fn candidates(&mut self, vertex: usize) -> Vec<usize> {
        let mut found: Vec<_> = match self.graph.neighbours(vertex).find(|&other| self.image[other] != 0) {
            Some(paired) => self.graph.neighbours(self.image[paired]).collect(),
            None => (1..self.image.len()).collect(),
        };
        self.steps += 16 + found.len();
        found.retain(|&other| other != vertex && self.image[other] == 0 && self.colours[other] == self.colours[vertex]);
        // Going to the far side finds the antipodal map of a cube or torus without backtracking.
        if found.len() > 1 && self.graph.neighbours(vertex).filter(|&other| self.image[other] != 0).count() < 2 {
            let distances = self.distances(vertex);
            found.sort_by_key(|&other| distances[other]);
        }
        found
    }

    fn distances(&mut self, source: usize) -> Vec<usize> {
        let (mut distances, mut queue, mut next) = (vec![0; self.image.len()], vec![source], 0);
        distances[source] = 1;
        self.steps += self.graph.weight();
        while let Some(&vertex) = queue.get(next) {
            for other in self.graph.neighbours(vertex) {
                if distances[other] == 0 {
                    distances[other] = distances[vertex] + 1;
                    queue.push(other);
                }
            }
            next += 1;
        }
        distances
    }

    /// Whether `a` and `b` are apart, and swapping them keeps every edge to the vertices paired so far.
    fn fits(&mut self, a: usize, b: usize) -> bool {
        self.steps += 1 + self.graph.neighbours(b).count();
        self.graph.neighbours(b).for_each(|other| self.marks[other] = self.steps);
        let paired = |vertex| self.graph.neighbours(vertex).map(|other| self.image[other]).filter(|&image| image != 0);
        self.marks[a] != self.steps
            && paired(a).count() == paired(b).count()
            && paired(a).all(|image| self.marks[image] == self.steps)
    }
}
