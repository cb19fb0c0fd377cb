//! Finding the vertex that a person means.

use std::hash::BuildHasher;

use unicode_normalization::UnicodeNormalization;

use super::{Graph, VertexId};
use crate::text::{did_you_mean, listed, nearest, quoted};

/// Text that does not pick out one vertex.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LookupError {
    /// No vertex matches.
    #[error("there is no vertex {}{}", quoted(.name), did_you_mean(.suggestions))]
    #[non_exhaustive]
    Unknown {
        /// What was asked for.
        name: String,
        /// The nearest names, best first.
        suggestions: Vec<String>,
    },
    /// Several vertices match equally well.
    #[error("{} matches {} vertices; use one of {}", quoted(.name), .matches.len(), listed(.matches.iter().map(|m| quoted(m)), 8))]
    #[non_exhaustive]
    Ambiguous {
        /// What was asked for.
        name: String,
        /// The unique names of those vertices.
        matches: Vec<String>,
    },
}

fn fold(text: &str) -> String {
    let text = text.trim();
    if text.is_ascii() { text.to_ascii_lowercase() } else { text.nfc().collect::<String>().to_lowercase() }
}

/// An index for looking up many names. It gives the answers of [`Graph::find`], in logarithmic time.
///
/// ```
/// let map = graphgames::boards::build("risk")?;
/// let finder = map.finder();
/// assert_eq!(map.name(finder.find("peru")?), "Peru");
/// assert_eq!(finder.get("Atlantis"), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Finder<'a> {
    graph: &'a Graph,
    hasher: foldhash::fast::RandomState,
    /// Sorted: each vertex under the hash of its folded id, name and label.
    entries: Vec<(u32, VertexId)>,
}

impl Finder<'_> {
    /// The vertex that `text` means.
    pub fn find(&self, text: &str) -> Result<VertexId, LookupError> {
        self.graph.only(text, &self.matches(text))
    }

    /// The same, without spending time on suggestions after a miss.
    pub fn get(&self, text: &str) -> Option<VertexId> {
        <[VertexId; 1]>::try_from(self.matches(text)).ok().map(|[vertex]| vertex)
    }

    fn matches(&self, text: &str) -> Vec<VertexId> {
        let key = self.hasher.hash_one(fold(text)) as u32;
        let from = &self.entries[self.entries.partition_point(|entry| entry.0 < key)..];
        self.graph.best_matches(text, from.iter().take_while(|entry| entry.0 == key).map(|entry| entry.1))
    }
}

impl Graph {
    /// The vertex that `text` means: the name that is shown first, then an id, then either ignoring case.
    ///
    /// It takes linear time. For many names, use a [`Graph::finder`].
    pub fn find(&self, text: &str) -> Result<VertexId, LookupError> {
        self.only(text, &self.best_matches(text, self.vertices()))
    }

    /// Indexes the names, in O(n log n).
    pub fn finder(&self) -> Finder<'_> {
        let hasher = foldhash::fast::RandomState::default();
        let mut entries = Vec::with_capacity(self.vertex_count());
        for vertex in self.vertices() {
            let labels = self.label(vertex).into_iter().flat_map(|label| [label, self.name(vertex)]);
            entries.extend(labels.chain([self.id(vertex)]).map(|text| (hasher.hash_one(fold(text)) as u32, vertex)));
        }
        entries.sort_unstable();
        entries.dedup();
        Finder { graph: self, hasher, entries }
    }

    /// The candidates that pass the strictest test that any passes.
    fn best_matches(&self, text: &str, candidates: impl Iterator<Item = VertexId> + Clone) -> Vec<VertexId> {
        if let Some(vertex) = self.find_exactly(text, candidates.clone()) {
            return vec![vertex];
        }
        let folded = fold(text);
        let is_labelled = |vertex| self.label(vertex).is_some_and(|label| fold(label) == folded);
        let tests: [&dyn Fn(VertexId) -> bool; 3] = [
            &|vertex| self.label(vertex) == Some(text),
            &|vertex| is_labelled(vertex) || fold(self.name(vertex)) == folded,
            &|vertex| fold(self.id(vertex)) == folded,
        ];
        let mut passes = tests.iter().map(|test| candidates.clone().filter(|&v| test(v)).collect::<Vec<_>>());
        passes.find(|matches| !matches.is_empty()).unwrap_or_default()
    }

    fn only(&self, text: &str, matches: &[VertexId]) -> Result<VertexId, LookupError> {
        match matches {
            [vertex] => Ok(*vertex),
            [] => {
                // The cap keeps a typing slip quick to report on a huge graph.
                let names = self.vertices().take(200_000).flat_map(|vertex| [self.name(vertex), self.id(vertex)]);
                Err(LookupError::Unknown { name: text.into(), suggestions: nearest(text, names) })
            }
            several => {
                let matches = several.iter().map(|&vertex| self.name(vertex).into()).collect();
                Err(LookupError::Ambiguous { name: text.into(), matches })
            }
        }
    }

    fn find_exactly(&self, text: &str, mut candidates: impl Iterator<Item = VertexId> + Clone) -> Option<VertexId> {
        // A name that is shown must mean the same vertex when it is typed back, though it may be another's id.
        let by_name = candidates.clone().find(|&vertex| self.name(vertex) == text);
        by_name.or_else(|| self.labels.as_ref().and_then(|_| candidates.find(|&vertex| self.id(vertex) == text)))
    }

    /// The terminals that the graph's file marks, or else the vertices named `s` and `t`, in either case.
    pub fn default_terminals(&self) -> Option<[VertexId; 2]> {
        let pair = |s, t| Some([self.find_exactly(s, self.vertices())?, self.find_exactly(t, self.vertices())?]);
        self.terminals.or_else(|| pair("s", "t")).or_else(|| pair("S", "T"))
    }
}
