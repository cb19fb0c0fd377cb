//! The formats, with their names and extensions.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::UnknownFormat;

/// A graph file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One edge a line.
    EdgeList,
    /// A table of edges, with commas, semicolons or bars between its columns.
    Csv,
    /// A table of edges, with tabs between its columns.
    Tsv,
    /// An adjacency matrix, with or without labels.
    Matrix,
    /// nauty's format for simple graphs.
    Graph6,
    /// nauty's format for sparse multigraphs.
    Sparse6,
    /// Graphviz's language.
    Dot,
    /// The Graph Modelling Language.
    Gml,
    /// GraphML, with yEd's labels and geometry.
    GraphMl,
    /// NetworkX's node-link JSON, or an adjacency map.
    Json,
    /// An adjacency map in Clojure's data notation.
    Edn,
    /// The format of the DIMACS challenges.
    Dimacs,
    /// Pajek's network format.
    Pajek,
    /// NIST's Matrix Market exchange format.
    MatrixMarket,
    /// METIS's lists of neighbours.
    Metis,
    /// A line for each vertex with its neighbours, as NetworkX and the House of Graphs write them.
    AdjacencyList,
    /// An SNDlib network, as native text or XML.
    Sndlib,
    /// Gephi's exchange format.
    Gexf,
    /// A sheet of an Excel workbook. Reading it needs the feature `xlsx`.
    Xlsx,
    /// Edges as people type or print them: `a-b, b-c` or `[(0, 1), (1, 2)]`.
    Pairs,
    /// The numbers of vertices and edges, and then the edges.
    Counted,
    /// What nauty's `listg` and `showg` print.
    Listg,
    /// An adjacency map or a node-link document as Python prints it.
    Python,
    /// Cytoscape's simple interaction format.
    Sif,
    /// The winning sets of a Maker–Breaker game, one a line.
    Sets,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::EdgeList,
        Self::Csv,
        Self::Tsv,
        Self::Matrix,
        Self::Graph6,
        Self::Sparse6,
        Self::Dot,
        Self::Gml,
        Self::GraphMl,
        Self::Json,
        Self::Edn,
        Self::Dimacs,
        Self::Pajek,
        Self::MatrixMarket,
        Self::Metis,
        Self::AdjacencyList,
        Self::Sndlib,
        Self::Gexf,
        Self::Xlsx,
        Self::Pairs,
        Self::Counted,
        Self::Listg,
        Self::Python,
        Self::Sif,
        Self::Sets,
    ];

    /// The formats that [`write`](super::write()) takes.
    pub const WRITABLE: &[Self] = &[
        Self::EdgeList,
        Self::Csv,
        Self::Tsv,
        Self::Graph6,
        Self::Sparse6,
        Self::Dot,
        Self::Gml,
        Self::GraphMl,
        Self::Json,
    ];

    /// The name that `--format` takes and `info` reports.
    pub fn name(self) -> &'static str {
        self.spellings().0
    }

    /// The usual file extension, without its dot.
    pub fn extension(self) -> &'static str {
        self.spellings().1[0]
    }

    /// The format that a file's extension names, in any case and before any `.gz`. `.txt` names an edge list.
    ///
    /// ```
    /// use graphgames::formats::Format;
    /// assert_eq!([Format::from_path("net.GV.gz"), Format::from_path("net")], [Some(Format::Dot), None]);
    /// ```
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        extension_of(path.as_ref()).parse().ok()
    }

    fn spellings(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::EdgeList => ("edgelist", &["edgelist", "edges", "el", "ncol", "txt"]),
            Self::Csv => ("csv", &["csv"]),
            Self::Tsv => ("tsv", &["tsv", "tab"]),
            Self::Matrix => ("matrix", &["matrix"]),
            Self::Graph6 => ("graph6", &["g6"]),
            Self::Sparse6 => ("sparse6", &["s6"]),
            Self::Dot => ("dot", &["dot", "gv"]),
            Self::Gml => ("gml", &["gml"]),
            Self::GraphMl => ("graphml", &["graphml", "graphmlz", "xml"]),
            Self::Json => ("json", &["json"]),
            Self::Edn => ("edn", &["edn"]),
            Self::Dimacs => ("dimacs", &["dimacs", "col", "clq", "gr"]),
            Self::Pajek => ("pajek", &["net", "paj"]),
            Self::MatrixMarket => ("mtx", &["mtx", "mm", "matrixmarket", "matrix-market"]),
            Self::Metis => ("metis", &["metis", "graph"]),
            Self::AdjacencyList => ("adjlist", &["adjlist"]),
            Self::Sndlib => ("sndlib", &["sndlib"]),
            Self::Gexf => ("gexf", &["gexf"]),
            Self::Xlsx => ("xlsx", &["xlsx", "xlsm"]),
            Self::Pairs => ("pairs", &["pairs"]),
            Self::Counted => ("counted", &["counted"]),
            Self::Listg => ("listg", &["listg", "showg"]),
            Self::Python => ("python", &["python"]),
            Self::Sif => ("sif", &["sif"]),
            Self::Sets => ("sets", &["sets"]),
        }
    }
}

/// In lower case, and from before any `.gz`.
pub(super) fn extension_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.').map_or("", |(_, extension)| extension).into()
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    /// Takes a format's name or one of its file extensions.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let lower = text.to_lowercase();
        let matches = |format: &Self| format.name() == lower || format.spellings().1.contains(&lower.as_str());
        Self::ALL.iter().copied().find(matches).ok_or_else(|| UnknownFormat(text.into()))
    }
}
