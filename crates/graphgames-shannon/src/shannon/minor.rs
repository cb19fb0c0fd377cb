//! A position as a plain graph: secured edges contracted; deleted edges, loops and other components gone.

use super::{EdgeState, Position, Side};
use crate::sparsity::NONE;
use crate::sparsity::numbering::Numbering;
use graphgames_core::EdgeId;

/// The terminal s is always vertex 0.
pub(super) const S: u32 = 0;

#[derive(Clone, Debug)]
pub(super) struct Minor {
    pub(super) order: usize,
    pub(super) t: u32,
    /// The further terminals that s can reach.
    pub(super) others: Vec<u32>,
    pub(super) ends: Vec<[u32; 2]>,
    /// Each edge's id in the position.
    pub(super) original: Vec<EdgeId>,
}

impl Minor {
    /// Fails with the winner if the game is over.
    pub(super) fn new(position: &Position) -> Result<Self, Side> {
        let graph = position.graph();
        let any_secured = position.edges(EdgeState::Secured).next().is_some();
        let classes = any_secured.then(|| position.contract(position.edges(EdgeState::Secured)).into_classes().0);
        let class =
            |vertex: graphgames_core::VertexId| classes.as_ref().map_or(vertex.0, |classes| classes[vertex.index()]);
        let [s, t] = position.terminals().map(class);
        if s == t {
            return Err(Side::Short);
        }
        let free = position.edges(EdgeState::Free).map(|edge| (graph.ends(edge).map(class), edge.0));
        let Numbering { number, order, ends, original } = Numbering::new(graph.vertex_count(), free, [s]);
        let others = position
            .all_terminals()
            .skip(2)
            .map(|end| number[class(end) as usize])
            .filter(|&end| end != NONE)
            .collect();
        match number[t as usize] {
            NONE => Err(Side::Cut),
            t => Ok(Self { order, t, others, ends, original }),
        }
    }
}
