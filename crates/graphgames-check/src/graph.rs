//! The graph inside a certificate.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;

use crate::rejection::{Rejection, ensure};
use crate::wording::{listed, quoted};

#[derive(Deserialize)]
pub(crate) struct Written {
    vertices: Vec<String>,
    names: Option<Vec<String>>,
    edges: Vec<[String; 2]>,
}

/// Vertices are counted from 0. Edge number `k` is `edges[k - 1]`.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    ids: Vec<String>,
    names: Option<Vec<String>>,
    index: HashMap<String, usize>,
    pub(crate) edges: Vec<[usize; 2]>,
}

impl Graph {
    pub(crate) fn new(Written { vertices, names, edges }: Written) -> Result<Self, Rejection> {
        let mut index = HashMap::with_capacity(vertices.len());
        for (place, id) in vertices.iter().enumerate() {
            ensure!(index.insert(id.clone(), place).is_none(), "the vertex {} is listed twice", quoted(id));
        }
        ensure!(names.as_ref().is_none_or(|names| names.len() == vertices.len()), "there is not one name a vertex");
        let mut graph = Self { ids: vertices, names, index, edges: Vec::new() };
        for [a, b] in edges {
            graph.edges.push([graph.vertex(&a)?, graph.vertex(&b)?]);
        }
        Ok(graph)
    }

    pub(crate) fn order(&self) -> usize {
        self.ids.len()
    }

    pub(crate) fn vertex(&self, id: &str) -> Result<usize, Rejection> {
        self.index.get(id).copied().ok_or_else(|| Rejection(format!("the graph has no vertex {}", quoted(id))))
    }

    pub(crate) fn id(&self, vertex: usize) -> &str {
        &self.ids[vertex]
    }

    pub(crate) fn name(&self, vertex: usize) -> &str {
        &self.names.as_ref().unwrap_or(&self.ids)[vertex]
    }

    pub(crate) fn compare<'a>(
        &self,
        vertices: impl ExactSizeIterator<Item = (&'a str, &'a str)>,
        edges: impl ExactSizeIterator<Item = [&'a str; 2]>,
    ) -> Result<(), Rejection> {
        let (ours, theirs) = ((self.order(), self.edges.len()), (vertices.len(), edges.len()));
        let (vertices, edges): (Vec<_>, Vec<_>) = (vertices.collect(), edges.collect());
        let lacks = || {
            let names: HashSet<_> = (0..self.order()).map(|vertex| self.name(vertex)).collect();
            let missing =
                Vec::from_iter(vertices.iter().filter(|(_, name)| !names.contains(name)).map(|(_, name)| quoted(name)));
            if missing.is_empty() { String::new() } else { format!(", and it lacks {}", listed(missing.into_iter())) }
        };
        ensure!(
            ours == theirs,
            "it has {} vertices and {} edges, not {} and {}{}",
            ours.0,
            ours.1,
            theirs.0,
            theirs.1,
            lacks()
        );
        self.compare_ids(&vertices, &edges)
            .or_else(|why| self.matches_names(&vertices, &edges).then_some(()).ok_or(why))
    }

    fn compare_ids(&self, vertices: &[(&str, &str)], edges: &[[&str; 2]]) -> Result<(), Rejection> {
        for &(id, name) in vertices {
            let ours = self.index.get(id).map(|&vertex| self.name(vertex));
            let ours = ours.ok_or_else(|| Rejection(format!("it has no vertex {}", quoted(id))))?;
            ensure!(ours == name, "it calls the vertex {} {}, not {}", quoted(id), quoted(ours), quoted(name));
        }
        for ((number, ours), &[c, d]) in (1..).zip(&self.edges).zip(edges) {
            let [a, b] = ours.map(|end| self.ids[end].as_str());
            let shown = |a, b| format!("{} and {}", quoted(a), quoted(b));
            ensure!([a, b] == [c, d] || [a, b] == [d, c], "its e{number} joins {}, not {}", shown(a, b), shown(c, d));
        }
        Ok(())
    }

    /// Whether it is the same graph under other ids, as it is after a format that keeps only the shown names.
    fn matches_names(&self, vertices: &[(&str, &str)], edges: &[[&str; 2]]) -> bool {
        // A name is used up when it is matched, so the matching is one to one.
        let mut by_name: HashMap<_, _> = (0..self.order()).map(|vertex| (self.name(vertex), vertex)).collect();
        let ours: Option<HashMap<_, _>> =
            vertices.iter().map(|&(id, name)| Some((id, by_name.remove(name)?))).collect();
        ours.is_some_and(|ours| {
            self.edges.iter().zip(edges).all(|(&[a, b], theirs)| {
                let theirs = theirs.map(|id| ours.get(id).copied());
                theirs == [Some(a), Some(b)] || theirs == [Some(b), Some(a)]
            })
        })
    }
}
