//! Moves as people type them.

use super::{PlayError, Record};
use graphgames_core::text::{printable, quoted};
use graphgames_core::{EdgeId, Graph, Move, MoveKind, VertexId};

impl Record {
    /// Reads a move: `7`, `e7` or two vertex names where moves are edges; vertex names such as `a+b+c`, `a,b,c` or
    /// `a b c` where they are sets; and otherwise one vertex name.
    ///
    /// Of parallel edges it takes the first that can be played. [`Record::play`] says if a move is illegal.
    pub fn parse_move(&self, text: &str) -> Result<Move, PlayError> {
        let (graph, text) = (self.graph(), text.trim());
        match self.ruleset().moves {
            MoveKind::Set => {
                let mut vertices = several_vertices(graph, text)?;
                vertices.sort_unstable();
                return Ok(Move::Set(vertices.into()));
            }
            MoveKind::Vertex => {
                return graph.find(text).map(Move::Vertex).map_err(|error| PlayError(error.to_string()));
            }
            MoveKind::Edge => {}
        }
        if let Ok(edge) = text.parse::<EdgeId>() {
            return Ok(Move::Edge(edge));
        }
        let [a, b] = two_vertices(graph, text)?;
        let joining: Vec<_> =
            graph.neighbours(a).filter(|&(end, _)| end == b).map(|(_, edge)| Move::Edge(edge)).collect();
        let legal = self.legal_moves();
        let found = joining.iter().find(|made| legal.binary_search(made).is_ok()).or(joining.first());
        let [a, b] = [a, b].map(|vertex| printable(graph.name(vertex)));
        found.cloned().ok_or_else(|| PlayError(format!("no edge joins {a} and {b}")))
    }

    /// A move for a person: an edge with its ends, a vertex's name, or several names joined by `+`.
    pub fn name_move(&self, made: &Move) -> String {
        made.name(self.graph())
    }
}

/// Names may hold a separator themselves, so each kind is tried alone before they are mixed. An edge's number with its
/// `e` stands for its ends.
fn several_vertices(graph: &Graph, text: &str) -> Result<Vec<VertexId>, PlayError> {
    let split = |separators: &[char]| {
        let names = text.split(separators).map(str::trim).filter(|name| !name.is_empty());
        names.map(|name| graph.find(name)).collect::<Result<Vec<_>, _>>()
    };
    let found = [&[][..], &['+'], &[','], &[' ', '\t'], &['+', ',', ' ', '\t', '-', '–']].map(split);
    let edge = text.parse().ok().filter(|_| text.starts_with(['e', 'E'])).map(|edge| Move::Edge(edge).vertices(graph));
    if let Some(vertices) = found.iter().flatten().chain(&edge).find(|vertices| !vertices.is_empty()) {
        return Ok(vertices.clone());
    }
    // The miss to report is that of the separator which was most likely meant.
    Err(PlayError(match &found[['+', ','].iter().position(|&mark| text.contains(mark)).map_or(3, |place| place + 1)] {
        Err(miss) => miss.to_string(),
        Ok(_) => "a move is one or more vertex names, like a+b+c".into(),
    }))
}

/// Names may hold spaces and hyphens themselves, so every place to split is tried.
fn two_vertices(graph: &Graph, text: &str) -> Result<[VertexId; 2], PlayError> {
    let separators = [' ', '\t', ',', '-', '–'];
    let mut error = format!("{} is not a move; type an edge number, like 7 or e7, or two vertex names", quoted(text));
    for (place, separator) in text.match_indices(separators).take(12) {
        let names = [&text[..place], &text[place + separator.len()..]];
        match names.map(|name| graph.find(name.trim_matches([' ', '\t', ',', '–']))) {
            [Ok(a), Ok(b)] => return Ok([a, b]),
            [Ok(_), Err(miss)] | [Err(miss), Ok(_)] if names.iter().all(|name| !name.is_empty()) => {
                error = miss.to_string()
            }
            _ => {}
        }
    }
    Err(PlayError(error))
}
