//! Board expressions, such as `chain(cycle:4; 0; 1; 20)`.
//!
//! An expression is gone through twice. The first pass reads its files and adds up sizes, and only the second builds.

mod lengths;
mod operations;
mod syntax;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::shapes;
use super::sketch::Sketch;
use super::{BoardError, build_contained, build_named};
use graphgames_core::Graph;
use graphgames_core::text::{did_you_mean, grouped, printable, quoted};
use graphgames_formats::{self as formats, Notice, ReadOptions};
pub use lengths::{Column, Flaw, LENGTHS, greatest_constant};
pub(super) use operations::Operation;
use operations::{Origin, Size};
use syntax::{Mistake, Node};

/// The most vertices and edges in all the parts of an expression together: a user's, and a stranger's.
const LARGEST: [u128; 2] = [50_000_000, 300_000];

/// A graph, with the column of each vertex that lies along one of its [`LENGTHS`].
pub struct Stretched {
    pub graph: Graph,
    /// It is empty if the graph has no length.
    pub columns: Vec<Option<Column>>,
}

struct Evaluator<'a> {
    /// How to read files. Without them no file is looked at.
    options: Option<&'a ReadOptions>,
    /// What [`LENGTHS`] stand for.
    lengths: &'a [u64],
    /// The graphs that had to be opened to be measured, by their place in the text.
    opened: HashMap<usize, Graph>,
    notices: Vec<Notice>,
    largest: u128,
    spent: u128,
}

pub fn is_expression(text: &str) -> bool {
    syntax::callee(text).is_some_and(|name| Operation::named(name).is_some() || text.trim_end().ends_with(')'))
}

/// The graph, and what the readers of its files had to say. Without `options` it is a stranger's, and reads no file.
pub fn evaluate(text: &str, options: Option<&ReadOptions>) -> Result<(Graph, Vec<Notice>), BoardError> {
    let mut evaluator = Evaluator::new(options, &[], LARGEST[usize::from(options.is_none())]);
    let built = evaluator.run(text).map_err(|Mistake { at, cause }| {
        let near: String = text[at..].chars().take(16).collect();
        let near = if near.is_empty() { "the end".into() } else { quoted(&near) };
        let cause = format!("at character {} ({near}): {cause}", text[..at].chars().count() + 1);
        BoardError::Parameters { name: text.into(), cause }
    })?;
    Ok((built.graph, evaluator.notices))
}

/// The small member of a family with these numbers for [`LENGTHS`], if there is such a board.
pub fn stretch(pattern: &str, lengths: &[u64]) -> Option<Stretched> {
    Evaluator::new(Some(&ReadOptions::default()), lengths, LARGEST[1]).run(pattern).ok()
}

/// The boards and files that an expression names.
pub fn operands(text: &str) -> Vec<PathBuf> {
    syntax::parse(text).map_or(Vec::new(), |node| node.leaves().iter().map(|leaf| leaf.text.into()).collect())
}

fn size_of(graph: &Graph) -> Size {
    [graph.vertex_count() as u128, graph.edge_count() as u128]
}

impl<'a> Evaluator<'a> {
    fn new(options: Option<&'a ReadOptions>, lengths: &'a [u64], largest: u128) -> Self {
        Self { options, lengths, opened: HashMap::new(), notices: Vec::new(), largest, spent: 0 }
    }

    fn run(&mut self, text: &str) -> Result<Stretched, Mistake> {
        let tree = syntax::parse(text)?;
        self.measure(&tree)?;
        self.spent = 0;
        self.build(&tree)
    }

    fn spend(&mut self, node: &Node, size: Size) -> Result<Size, Mistake> {
        self.spent = self.spent.saturating_add(size[0]).saturating_add(size[1]);
        if self.spent > self.largest {
            let (limit, here) = (grouped(self.largest), if self.options.is_none() { " here" } else { "" });
            let cause = format!("the limit{here} is {limit} vertices and edges, in all the parts of an expression");
            return Err(node.blame(format!("the graph is too large: {cause}")));
        }
        Ok(size)
    }

    /// A node's text, with the lengths in it.
    fn text(&self, node: &Node) -> String {
        self.lengths
            .iter()
            .zip(LENGTHS)
            .fold(node.text.into(), |text: String, (length, name)| text.replace(name, &length.to_string()))
    }

    /// The number of copies, or 0 for an operation that makes none.
    fn count(&self, operation: Operation, arguments: &[Node]) -> Result<u64, Mistake> {
        let (least, letter, node) = match (operation, arguments) {
            (Operation::Chain | Operation::Bridge, [.., node]) => (1, "N", node),
            (Operation::Attach, [.., node]) => (0, "K", node),
            _ => return Ok(0),
        };
        let count = self.text(node).parse().ok().filter(|&count| count >= least && node.call.is_none());
        count.ok_or_else(|| node.blame(format!("{letter} must be a whole number of at least {least}")))
    }

    /// The file that a name stands for. As anywhere, an existing file wins over a board.
    fn file<'n>(&self, name: &'n str) -> Option<(&'n Path, &'a ReadOptions)> {
        let (path, options) = (Path::new(name), self.options?);
        (path.exists() && !path.is_dir()).then_some((path, options))
    }

    fn open(&mut self, node: &Node) -> Result<Graph, Mistake> {
        let name = self.text(node);
        if let Some((path, options)) = self.file(&name) {
            if name != node.text {
                return Err(node.blame("a file has no length"));
            }
            let loaded = formats::read_file(path, options).map_err(|error| node.blame(error))?;
            let named = |notice: Notice| Notice { text: format!("{}: {}", printable(&name), notice.text), ..notice };
            self.notices.extend(loaded.notices.into_iter().map(named));
            return Ok(loaded.graph);
        }
        let built =
            if self.options.is_some() || is_expression(&name) { build_named(&name) } else { build_contained(&name) };
        built.map_err(|error| match error {
            BoardError::Unknown { name, suggestions } if self.options.is_some() => {
                node.blame(format!("there is no file or board {}{}", quoted(&name), did_you_mean(&suggestions)))
            }
            error => node.blame(error),
        })
    }

    fn measure(&mut self, node: &Node) -> Result<Size, Mistake> {
        let Some((operation, arguments)) = &node.call else {
            let name = self.text(node);
            if let Some(size) = shapes::size(&name).filter(|_| self.file(&name).is_none()) {
                return self.spend(node, size);
            }
            let graph = self.open(node)?;
            // A puzzle is small, and takes a search to build.
            let effort = if shapes::is_puzzle(&name) { LARGEST[1] / 4 } else { 0 };
            self.spend(node, [effort, 0])?;
            let size = size_of(&graph);
            self.opened.insert(node.at, graph);
            return self.spend(node, size);
        };
        let sizes = operation.graphs().iter().map(|&place| self.measure(&arguments[place]));
        let sizes = sizes.collect::<Result<Vec<_>, _>>()?;
        let count = self.count(*operation, arguments)?;
        // Copies of nothing still take time.
        self.spend(node, [count.into(), 0])?;
        self.spend(node, operation.size(&sizes, count))
    }

    fn build(&mut self, node: &Node) -> Result<Stretched, Mistake> {
        let length_in =
            |node: &Node| LENGTHS[..self.lengths.len()].iter().position(|length| node.text.contains(length));
        let (own, counted) =
            (length_in(node), node.call.as_ref().and_then(|(_, arguments)| length_in(arguments.last()?)));
        let Some((operation, arguments)) = &node.call else {
            let graph = self.opened.remove(&node.at).map_or_else(|| self.open(node), Ok)?;
            self.spend(node, size_of(&graph))?;
            let columns = match own {
                Some(_) => shapes::columns(node.text, &self.text(node), graph.vertex_count()),
                None => Some(Vec::new()),
            };
            return Ok(Stretched { graph, columns: columns.ok_or_else(|| node.blame("this is no length"))? });
        };
        let operands = operation.graphs().iter().map(|&place| self.build(&arguments[place]));
        let operands = operands.collect::<Result<Vec<_>, _>>()?;
        let graphs: Vec<_> = operands.iter().map(|operand| &operand.graph).collect();
        let vertex = |&(place, operand): &(usize, usize)| {
            let node: &Node = &arguments[place];
            if node.call.is_some() {
                return Err(node.blame("expected a vertex; put a name that has brackets in double quotes"));
            }
            graphs[operand].find(node.text).map(|vertex| vertex.0).map_err(|error| node.blame(error))
        };
        let vertices = operation.vertices().iter().map(vertex).collect::<Result<Vec<_>, _>>()?;
        let count = self.count(*operation, arguments)?;
        let mut size = operation.size(&Vec::from_iter(graphs.iter().map(|graph| size_of(graph))), count);
        if *operation == Operation::Line {
            size[1] = operations::meetings(graphs[0]);
        }
        self.spend(node, size)?;
        let sketch = Sketch::numbered(size[0], size[1]).map_err(|cause| node.blame(cause))?;
        let parts = operation.apply(&graphs, &vertices, count as u32);

        let counted = counted.filter(|_| operation.counts_columns());
        let column = |Origin { operand, vertex, copy }| match counted.zip(copy) {
            Some((length, index)) => Some(Column { length, index }),
            None => operands.get(operand)?.columns.get(vertex as usize).copied().flatten(),
        };
        let columns = match counted.is_some() || operands.iter().any(|operand| !operand.columns.is_empty()) {
            true => parts.origins.iter().map(|&[first, second]| column(first).or(column(second))).collect(),
            false => Vec::new(),
        };
        Ok(Stretched { graph: sketch.joined(parts.edges).map_err(|cause| node.blame(cause))?, columns })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_strangers_expression_reads_no_file_and_stays_small() {
        let folder = tempfile::tempdir().unwrap();
        let [graph, formula] = ["g.txt", "f.cnf"].map(|name| folder.path().join(name).display().to_string());
        std::fs::write(&graph, "a b\n").unwrap();
        std::fs::write(&formula, "p cnf 1 1\n1 0\n").unwrap();
        for name in [format!("line({graph})"), format!("union(k4; line(cnf:{formula}))"), "line(path:200000)".into()] {
            assert!(crate::build(&name).is_ok() && build_contained(&name).is_err(), "{name}");
        }
        assert!(build_contained(&format!("line(\"line({graph})\")")).is_err());
        assert_eq!(build_contained("chain(cycle:4; 0; 1; 1000)").unwrap().edge_count(), 4000);
    }
}
