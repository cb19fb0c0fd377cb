//! From the user's graph to the search's.

use super::kernel::compact::{Compact, Ends};
use super::{Deletion, Position};
use graphgames_core::budget::{Meter, Stop};
use graphgames_core::{EdgeId, VertexId};

/// Numbers the vertices of whole components.
pub(crate) struct Board<'a> {
    position: &'a Position,
    numbers: Vec<u16>,
    /// The vertices in order of number.
    vertices: Vec<VertexId>,
}

impl<'a> Board<'a> {
    pub(crate) fn new(position: &'a Position) -> Self {
        Self { position, numbers: vec![0; position.graph().vertex_count()], vertices: Vec::new() }
    }

    /// Makes `graph` the components of `seeds`, breadth first, without loops and parallel edges.
    pub(crate) fn load(&mut self, seeds: &[VertexId], graph: &mut Compact, meter: &Meter) -> Result<(), Stop> {
        self.vertices.drain(..).for_each(|vertex| self.numbers[vertex.index()] = 0);
        graph.clear();
        let (position, mut around) = (self.position, Vec::new());
        for &seed in seeds {
            self.number(seed);
            while let Some(&vertex) = self.vertices.get(graph.order()) {
                let others = position.graph().neighbours(vertex).map(|(other, _)| other);
                around.clear();
                around.extend(
                    others.filter(|&other| other != vertex && position.is_alive(other)).map(|v| self.number(v)),
                );
                around.sort_unstable();
                around.dedup();
                graph.push(&around);
                if around.len() > 64 {
                    meter.check()?;
                }
            }
        }
        Ok(())
    }

    fn number(&mut self, vertex: VertexId) -> u16 {
        if self.numbers[vertex.index()] == 0 {
            self.vertices.push(vertex);
            self.numbers[vertex.index()] = self.vertices.len() as u16;
        }
        self.numbers[vertex.index()]
    }

    pub(crate) fn vertices(&self) -> &[VertexId] {
        &self.vertices
    }

    pub(crate) fn vertex(&self, number: u16) -> VertexId {
        self.vertices[usize::from(number) - 1]
    }

    /// The edges of what was loaded. Of parallel edges it gives the first.
    pub(crate) fn edges(&self) -> impl Iterator<Item = EdgeId> {
        let mut met_from = vec![0; self.vertices.len() + 1];
        let from = move |(&vertex, a): (&VertexId, u16)| {
            self.position.graph().neighbours(vertex).map(move |(other, edge)| (edge, a, self.numbers[other.index()]))
        };
        let edges = self.vertices.iter().zip(1..).flat_map(from);
        edges
            .filter(move |&(_, a, b)| a < b && std::mem::replace(&mut met_from[usize::from(b)], a) != a)
            .map(|(edge, ..)| edge)
    }

    /// A move in what was loaded, as the search has it: its ends, or else its set. Both ascend.
    pub(crate) fn numbered(&self, made: &Deletion) -> Result<Ends, Vec<u16>> {
        let number = |vertex: VertexId| self.numbers[vertex.index()];
        match *made {
            Deletion::Edge(edge) => {
                let [a, b] = self.position.graph().ends(edge).map(number);
                Ok([a.min(b), a.max(b)])
            }
            Deletion::Star(vertex) => Ok([number(vertex), 0]),
            Deletion::Set(ref set) => {
                let mut set: Vec<_> = set.iter().copied().map(number).collect();
                set.sort_unstable();
                Err(set)
            }
        }
    }
}
