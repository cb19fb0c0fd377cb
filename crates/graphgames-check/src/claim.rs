//! The result of a check that succeeds.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::graph::Graph;
use crate::rejection::Rejection;

/// What a valid certificate proves.
///
/// It is displayed as a sentence. It is serialised as `game`, `outcome`, the counts `vertices` and `edges`, and the
/// fields of the position. For a period, `outcome` is `periodic`, and the fields are those of the theorem.
#[derive(Clone, Debug)]
pub struct Claim {
    pub(crate) subject: Subject,
    pub(crate) fields: Value,
    pub(crate) sentence: String,
}

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Graph(Graph),
    Family,
}

impl Claim {
    /// Checks that the claim is about a given graph: the same vertices, and the same edges in the same order.
    ///
    /// A vertex is its id and its shown name. An edge is a pair of ids. If the ids differ, the names alone may match.
    pub fn check_graph<'a>(
        &self,
        vertices: impl ExactSizeIterator<Item = (&'a str, &'a str)>,
        edges: impl ExactSizeIterator<Item = [&'a str; 2]>,
    ) -> Result<(), Rejection> {
        let Subject::Graph(graph) = &self.subject else {
            return Err(Rejection::because("it is about a family, not one graph"));
        };
        graph.compare(vertices, edges).map_err(|why| Rejection(format!("it is about another graph: {why}")))
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

impl Serialize for Claim {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.fields.serialize(serializer)
    }
}
