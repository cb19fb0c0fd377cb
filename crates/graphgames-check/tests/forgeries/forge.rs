//! Writes proofs by hand, from `docs/certificates.md` alone, whether they are true or not.

use graphgames_check::oracle::verify_and_keep;
use serde_json::{Value, json};

/// Edges, lower end first, of a graph that is numbered breadth first.
#[derive(Clone, Default)]
pub(crate) struct Graph {
    pub(crate) order: usize,
    pub(crate) edges: Vec<[usize; 2]>,
}

pub(crate) fn graph(order: usize, edges: &[[usize; 2]]) -> Graph {
    Graph { order, edges: edges.to_vec() }
}

pub(crate) fn path(order: usize) -> Graph {
    Graph { order, edges: (1..order).map(|vertex| [vertex - 1, vertex]).collect() }
}

impl Graph {
    fn neighbours(&self, vertex: usize) -> Vec<usize> {
        (0..self.order).filter(|&other| self.edges.contains(&[vertex.min(other), vertex.max(other)])).collect()
    }
}

/// Listed graphs, each with the images of its vertices. The last is the main one.
pub(crate) type Sum<'a> = &'a [(usize, &'a [usize])];

#[derive(Default)]
struct Record(Vec<bool>);

impl Record {
    fn bits(&mut self, number: usize, width: u32) -> &mut Self {
        self.0.extend((0..width).map(|bit| number >> bit & 1 == 1));
        self
    }

    fn number(&mut self, number: usize) -> &mut Self {
        let width = (number + 1).ilog2();
        self.bits(width as usize, 5).bits(number + 1, width)
    }

    fn below(&mut self, number: usize, bound: usize) -> &mut Self {
        self.bits(number, bound.next_power_of_two().ilog2())
    }
}

pub(crate) struct Forge {
    pub(crate) header: Value,
    start: Graph,
    graphs: Vec<Graph>,
    pub(crate) steps: Vec<Vec<u8>>,
}

impl Forge {
    pub(crate) fn new(game: &str, misere: bool, start: Graph, grundy: Option<u32>) -> Self {
        let vertices: Vec<_> = (0..start.order).map(|vertex| vertex.to_string()).collect();
        let edges: Vec<_> = start.edges.iter().map(|edge| edge.map(|end| end.to_string())).collect();
        let header = json!({"version": 1, "game": game, "misere": misere, "grundy": grundy, "removed": [], "moves": [],
            "all_moves": false, "graph": {"vertices": vertices, "edges": edges}});
        Self { header, start, graphs: Vec::new(), steps: Vec::new() }
    }

    fn step(&mut self, kind: usize, fill: impl FnOnce(&Self, &mut Record)) -> &mut Self {
        let mut record = Record::default();
        fill(self, record.bits(kind, 3));
        self.steps.push(
            record.0.chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, &bit| byte << 1 | u8::from(bit))).collect(),
        );
        self
    }

    /// Lists a graph: as a summand, or whole beside so many heaps of 2.
    pub(crate) fn list(&mut self, graph: Graph, twos: Option<usize>) -> usize {
        self.step(0, |_, record| {
            record.number(twos.map_or(0, |twos| twos + 1)).number(graph.order);
            let mut reached = 0;
            for vertex in 0..graph.order {
                let around = graph.neighbours(vertex);
                reached = reached.max(vertex + 1);
                record.0.extend((vertex + 1..reached).map(|other| around.contains(&other)));
                while around.contains(&reached) {
                    record.0.push(true);
                    reached += 1;
                }
                record.0.push(false);
            }
        });
        self.graphs.push(graph);
        self.graphs.len() - 1
    }

    fn sum(&self, record: &mut Record, host: &Graph, sum: Sum) {
        for (place, &(number, images)) in sum.iter().enumerate() {
            record.bits(usize::from(place + 1 < sum.len()), 1).number(number);
            for (vertex, &image) in images.iter().enumerate() {
                let parent = self.graphs.get(number).and_then(|piece| piece.neighbours(vertex).first().copied());
                let Some(parent) = parent.filter(|&parent| parent < vertex) else {
                    record.below(image, host.order);
                    continue;
                };
                let mut unused = host.neighbours(images[parent]);
                unused.retain(|other| !images[..vertex].contains(other));
                record.below(unused.iter().position(|&other| other == image).unwrap(), unused.len());
            }
        }
    }

    fn about(&mut self, kind: usize, subject: usize, fill: impl FnOnce(&Self, &Graph, &mut Record)) -> &mut Self {
        self.step(kind, |forge, record| {
            fill(forge, &forge.graphs[subject], record.number(forge.graphs.len() - 1 - subject))
        })
    }

    /// An empty move is the one that takes a heap of 2 away.
    pub(crate) fn option(&mut self, subject: usize, made: &[usize], sum: Sum) -> &mut Self {
        self.about(1, subject, |forge, graph, record| {
            record.number(made.len()).bits(0, made.is_empty().into());
            made.iter().for_each(|&vertex| _ = record.below(vertex, graph.order));
            forge.sum(record, graph, sum);
        })
    }

    pub(crate) fn value(&mut self, subject: usize, value: usize, twins: &[[usize; 2]], sums: &[Sum]) -> &mut Self {
        self.about(2, subject, |forge, graph, record| {
            record.number(value).number(twins.len());
            twins.as_flattened().iter().for_each(|&vertex| _ = record.below(vertex, graph.order));
            sums.iter().for_each(|sum| forge.sum(record, graph, sum));
        })
    }

    pub(crate) fn pairing(&mut self, subject: usize, images: &[usize]) -> &mut Self {
        self.about(3, subject, |_, graph, record| images.iter().for_each(|&image| _ = record.below(image, graph.order)))
    }

    pub(crate) fn claim(&mut self, sum: Sum) -> &mut Self {
        self.step(4, |forge, record| forge.sum(record, &forge.start, sum))
    }

    /// Lists a graph and gives it a value.
    pub(crate) fn valued(&mut self, graph: Graph, twos: Option<usize>, value: usize, sums: &[Sum]) -> usize {
        let number = self.list(graph, twos);
        self.value(number, value, &[], sums);
        number
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        let mut bytes = b"graphgames-proof\n".to_vec();
        for record in [self.header.to_string().into_bytes()].iter().chain(&self.steps) {
            bytes.extend([record.len() as u8 | 128, (record.len() >> 7) as u8].iter().chain(record));
        }
        bytes
    }

    #[track_caller]
    pub(crate) fn holds(&self) -> String {
        verify_and_keep(&self.bytes()).unwrap().to_string()
    }

    #[track_caller]
    pub(crate) fn fails(&self, reason: &str) {
        let rejection = verify_and_keep(&self.bytes()).unwrap_err().to_string();
        assert!(rejection.contains(reason), "{rejection}");
    }
}
