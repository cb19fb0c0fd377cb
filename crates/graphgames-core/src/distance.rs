//! Distance shells and kernels, by breadth-first search. Each call takes linear time.

use crate::{Graph, VertexId};

/// The vertices that a centre reaches, grouped by distance.
#[derive(Clone, Debug)]
pub struct Layers {
    reached: Vec<VertexId>,
    /// Shell `n` is `reached[starts[n]..starts[n + 1]]`.
    starts: Vec<usize>,
}

impl Layers {
    /// Every non-empty shell, from the centre outwards. Each is in the graph's vertex order.
    pub fn shells(&self) -> impl ExactSizeIterator<Item = &[VertexId]> {
        self.starts.windows(2).map(|bounds| &self.reached[bounds[0]..bounds[1]])
    }

    /// The vertices at distance exactly `radius`.
    pub fn shell(&self, radius: usize) -> &[VertexId] {
        &self.reached[self.start(radius)..self.start(radius.saturating_add(1))]
    }

    /// The vertices at distance below `radius`, nearest first.
    pub fn kernel(&self, radius: usize) -> &[VertexId] {
        &self.reached[..self.start(radius)]
    }

    fn start(&self, radius: usize) -> usize {
        self.starts.get(radius).copied().unwrap_or(self.reached.len())
    }
}

/// Every shell around `centre`.
pub fn layers(graph: &Graph, centre: VertexId) -> Layers {
    search(graph, centre, usize::MAX)
}

/// The vertices at distance exactly `radius` from `centre`.
pub fn shell(graph: &Graph, centre: VertexId, radius: usize) -> Vec<VertexId> {
    search(graph, centre, radius).shell(radius).to_vec()
}

/// The vertices at distance below `radius` from `centre`, nearest first.
pub fn kernel(graph: &Graph, centre: VertexId, radius: usize) -> Vec<VertexId> {
    search(graph, centre, radius.saturating_sub(1)).kernel(radius).to_vec()
}

fn search(graph: &Graph, centre: VertexId, last_radius: usize) -> Layers {
    const UNSEEN: u32 = u32::MAX;
    let adjacency = graph.adjacency();
    let mut distance = vec![UNSEEN; graph.vertex_count()];
    distance[centre.index()] = 0;
    let mut reached = vec![centre];
    let mut starts = vec![0];
    for radius in 0.. {
        let (start, end) = (starts[radius], reached.len());
        if start == end {
            break;
        }
        starts.push(end);
        if radius == last_radius {
            break;
        }
        for place in start..end {
            for &(neighbour, _) in adjacency.of(reached[place].0) {
                if distance[neighbour as usize] == UNSEEN {
                    distance[neighbour as usize] = radius as u32 + 1;
                    reached.push(VertexId(neighbour));
                }
            }
        }
    }
    // A counting sort puts each shell in vertex order and keeps the whole linear.
    let mut next = starts.clone();
    for vertex in graph.vertices() {
        if let Some(place) = next.get_mut(distance[vertex.index()] as usize) {
            reached[*place] = vertex;
            *place += 1;
        }
    }
    Layers { reached, starts }
}
