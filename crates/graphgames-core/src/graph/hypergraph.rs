//! Sets of vertices within a graph. A set is itself a vertex, with a name such as `{3}`, and its neighbours are its members.

use super::{Graph, VertexId};

impl Graph {
    /// Whether a vertex stands for a set. Some formats keep its id only as a label.
    pub fn is_set(&self, vertex: VertexId) -> bool {
        is_set_id(self.id(vertex)) || is_set_id(self.name(vertex))
    }
}

/// The id of the set with this number.
pub fn set_id(number: usize) -> String {
    format!("{{{number}}}")
}

pub fn is_set_id(id: &str) -> bool {
    let number = id.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    number.is_some_and(|number| !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit()))
}
