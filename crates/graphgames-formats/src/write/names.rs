//! Names that a format cannot spell are changed, kept distinct and reported.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::Writer;
use crate::sink::composed;
use graphgames_core::text::{counted, quoted};
use graphgames_core::{Graph, VertexId};

/// Gives a name that the format can hold, borrowed if it is unchanged.
pub(super) type Mend = fn(&str) -> Cow<str>;

/// One distinct name for each vertex.
pub(super) struct Names<'a> {
    graph: &'a Graph,
    given: fn(&Graph, VertexId) -> &str,
    changed: HashMap<VertexId, String>,
}

impl Names<'_> {
    #[inline]
    pub(super) fn of(&self, vertex: VertexId) -> &str {
        self.changed.get(&vertex).map_or_else(|| (self.given)(self.graph, vertex), String::as_str)
    }
}

/// Replaces the characters that `bad` picks.
pub(super) fn without(name: &str, bad: fn(char) -> bool) -> Cow<'_, str> {
    if name.contains(bad) { name.replace(bad, "\u{fffd}").into() } else { name.into() }
}

impl<'a> Writer<'a> {
    pub(super) fn names(&mut self, given: fn(&Graph, VertexId) -> &str, mend: Mend) -> Names<'a> {
        let graph = self.graph;
        let mut changed = HashMap::new();
        let mut taken: Option<HashSet<Cow<str>>> = None;
        for vertex in graph.vertices() {
            let name = given(graph, vertex);
            let mended = mend(name);
            // Readers compose accents, which could merge two names.
            if mended == name && composed(name) == name {
                continue;
            }
            let taken = taken.get_or_insert_with(|| graph.vertices().map(|v| given(graph, v).into()).collect());
            let mut mended = composed(&mended).into_owned();
            while !taken.insert(mended.clone().into()) {
                mended += &format!("#{}", vertex.index());
            }
            changed.insert(vertex, mended);
        }
        if let Some((&vertex, new)) = changed.iter().min() {
            let (count, old) = (counted(changed.len(), "name"), quoted(given(graph, vertex)));
            self.cannot_hold("every name as it is", format!("{count} had to change, such as {old} to {}", quoted(new)));
        }
        Names { graph, given, changed }
    }

    /// Reports labels that `mend` changes.
    pub(super) fn check_labels(&mut self, mend: Mend) {
        let mut labels = self.graph.vertices().filter_map(|vertex| self.graph.label(vertex));
        if let Some(label) = labels.find(|&label| composed(&mend(label.trim())) != label) {
            self.cannot_hold("every label as it is", format!("some had to change, such as {}", quoted(label)));
        }
    }
}
