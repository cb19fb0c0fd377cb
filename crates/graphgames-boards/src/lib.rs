//! The built-in boards, by name.

mod cnf;
pub mod expression;
mod families;
mod lattices;
mod positional;
mod puzzle;
mod regular;
mod risk;
mod shannon;
mod shapes;
mod sketch;

use expression::Operation;
use graphgames_core::Graph;
use graphgames_core::text::{did_you_mean, nearest, quoted};
use graphgames_formats::{ReadOptions, graph6};

/// What may stand between a board's numbers.
const SEPARATORS: [char; 4] = [',', 'x', 'X', '×'];

/// A board, or a family of boards with parameters.
#[derive(Debug)]
pub struct Board {
    pattern: &'static str,
    about: &'static str,
    make: Make,
}

/// A graph, or what is wrong with the parameters.
type Made = Result<Graph, String>;

#[derive(Debug)]
enum Make {
    Fixed(fn() -> Made),
    One(fn(u64) -> Made),
    Two(fn(u64, u64) -> Made),
    Three(fn(u64, u64, u64) -> Made),
    List(fn(&[u64]) -> Made),
    Text(fn(&str) -> Made),
    Expression,
}

const fn board(pattern: &'static str, about: &'static str, make: Make) -> Board {
    Board { pattern, about, make }
}

const fn operation(operation: Operation, about: &'static str) -> Board {
    board(operation.pattern(), about, Make::Expression)
}

const BOARDS: &[Board] = &[
    board("k4", "Four vertices, all joined, with terminals", Make::Fixed(shannon::k4)),
    board("w5", "The wheel on five vertices, with terminals", Make::Fixed(shannon::w5)),
    board("resilient", "Six vertices and ten edges that form two spanning trees", Make::Fixed(shannon::resilient)),
    board("petersen", "The Petersen graph, with terminals", Make::Fixed(shannon::petersen)),
    board("lesson", "Two trees on four vertices, for learning base exchange", Make::Fixed(shannon::lesson)),
    board("risk", "The world in 42 territories with 83 borders", Make::Fixed(risk::risk)),
    board("bridgit:N", "Gale's Bridg-It: N rows of N links from s to t, with rungs", Make::One(shannon::bridgit)),
    board("puzzle:N,SEED", "A Shannon puzzle on N vertices: few first moves win", Make::Two(puzzle::puzzle)),
    board("hex:RxC", "Hex with R rows of C cells; s touches row 1, and t the last", Make::Two(positional::hex)),
    board("hex:N", "Hex with N rows of N cells", Make::One(|n| positional::hex(n, n))),
    board("lines:RxC,K", "R rows of C squares, where K in a line are a winning set", Make::Three(positional::lines)),
    board("path:N", "N vertices in a line", Make::One(families::path)),
    board("cycle:N", "N vertices in a ring", Make::One(families::cycle)),
    board("star:N", "A hub and N-1 leaves", Make::One(families::star)),
    board("wheel:N", "A hub joined to a ring of N-1 vertices", Make::One(families::wheel)),
    board("complete:N", "N vertices, all joined", Make::One(families::complete)),
    board("bipartite:AxB", "Each of A vertices joined to each of B others", Make::Two(families::bipartite)),
    board("grid:RxC", "R rows of C squares; Arc Kayles here is Cram", Make::Two(lattices::grid)),
    board("torus:RxC", "A grid that wraps round both ways", Make::Two(lattices::torus)),
    board("hypercube:D", "The cube of dimension D", Make::One(lattices::hypercube)),
    board("petersen:N,K", "A ring of N joined to an inner star of step K", Make::Two(families::petersen)),
    board("prism:N", "Two rings of N, joined by rungs", Make::One(families::prism)),
    board(
        "spider:A,B,C",
        "A hub with legs of A, B and C vertices, or any number of legs",
        Make::List(families::spider),
    ),
    board(
        "theta:A,B,C",
        "Two hubs joined by paths of A, B and C edges, or any number of paths",
        Make::List(families::theta),
    ),
    board(
        "tree:D,H",
        "A tree whose inner vertices have degree D, with leaves H steps from its centre",
        Make::Two(families::tree),
    ),
    board("caterpillar:A,B,...", "A path whose vertices carry A, B, ... leaves", Make::List(families::caterpillar)),
    board(
        "toeplitz:N,A,B,...",
        "N vertices in a row, joined where they are A, B, ... apart",
        Make::List(families::toeplitz),
    ),
    board("circulant:N,A,B,...", "The same in a ring", Make::List(families::circulant)),
    board("kings:RxC", "The squares of an R by C board, joined by king's moves", Make::Two(lattices::kings)),
    board("knights:RxC", "The same with knight's moves", Make::Two(lattices::knights)),
    board("queens:RxC", "The same with queen's moves", Make::Two(lattices::queens)),
    board("queens:N", "The squares of an N by N board, joined by queen's moves", Make::One(|n| lattices::queens(n, n))),
    board("regular:N,D,SEED", "A random simple graph on N vertices of degree D", Make::Three(regular::regular)),
    board("g6:TEXT", "A graph in graph6 or sparse6", Make::Text(graph6::parse)),
    board("cnf:FILE", "Bonnet's Arc Kayles board for a positive DIMACS formula", Make::Text(cnf::cnf)),
    operation(Operation::Union, "G beside H. Each is a board, a file or another expression"),
    operation(Operation::Join, "G and H, with each vertex of one joined to each of the other"),
    operation(Operation::Product, "The Cartesian product"),
    operation(Operation::Strong, "The strong product"),
    operation(Operation::Line, "The line graph"),
    operation(Operation::Complement, "The complement"),
    operation(Operation::Chain, "N copies of G, where the vertex V of each is the vertex U of the next"),
    operation(Operation::Attach, "G with K copies of H, each joined by an edge from U to its V"),
    operation(Operation::Bridge, "G and H, with a path of N edges from the vertex U of G to the vertex V of H"),
];

impl Board {
    /// How the board is written, such as `grid:RxC`.
    pub fn pattern(&self) -> &'static str {
        self.pattern
    }

    /// One line on what it is.
    pub fn about(&self) -> &'static str {
        self.about
    }

    fn family(&self) -> &'static str {
        self.pattern.split([':', '(']).next().unwrap_or_default()
    }

    fn build(&self, parameters: Option<&str>) -> Made {
        match (&self.make, parameters, parameters.and_then(numbers).as_deref()) {
            (Make::Fixed(make), None, _) => make(),
            (Make::One(make), _, Some(&[a])) => make(a),
            (Make::Two(make), _, Some(&[a, b])) => make(a, b),
            (Make::Three(make), _, Some(&[a, b, c])) => make(a, b, c),
            (Make::List(make), _, Some(numbers)) => make(numbers),
            (Make::Text(make), Some(text), _) => make(text),
            (Make::Fixed(_) | Make::Text(_) | Make::Expression, ..) => Err(format!("write it as {}", self.pattern)),
            _ => Err(format!("write it as {}, with whole numbers below 2^64", self.pattern)),
        }
    }
}

fn numbers(parameters: &str) -> Option<Vec<u64>> {
    parameters.split(SEPARATORS).map(|number| number.trim().parse().ok()).collect()
}

/// Why a board could not be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// No board has this name.
    #[error("there is no board {}{}", quoted(.name), did_you_mean(.suggestions))]
    #[non_exhaustive]
    Unknown {
        /// What was asked for.
        name: String,
        /// The nearest patterns.
        suggestions: Vec<String>,
    },
    /// The parameters are malformed, impossible or too large.
    #[error("board {}: {cause}", quoted(.name))]
    #[non_exhaustive]
    Parameters {
        /// What was asked for.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
}

/// Every board and family.
pub fn all() -> &'static [Board] {
    BOARDS
}

/// Builds the board with this name. It may be an expression, whose operands may be files.
///
/// ```
/// assert_eq!(graphgames::boards::build("grid:4x7").unwrap().edge_count(), 45);
/// assert_eq!(graphgames::boards::build("chain(cycle:4; 0; 1; 5)").unwrap().vertex_count(), 16);
/// assert!(graphgames::boards::build("complete:9999999").is_err());
/// ```
pub fn build(name: &str) -> Result<Graph, BoardError> {
    match expression::is_expression(name) {
        true => expression::evaluate(name, Some(&ReadOptions::default())).map(|(graph, _)| graph),
        false => build_named(name),
    }
}

fn build_named(name: &str) -> Result<Graph, BoardError> {
    let (family, parameters) = name.split_once(':').map_or((name, None), |(family, rest)| (family, Some(rest)));
    let namesakes = BOARDS.iter().filter(|board| board.family().eq_ignore_ascii_case(family));
    let count = |text: &str| text.split_once(':').map(|(_, parameters)| parameters.split(SEPARATORS).count());
    let fit =
        |board: &&Board| (board.pattern.contains(':') == parameters.is_some(), count(board.pattern) == count(name));
    match namesakes.max_by_key(fit) {
        Some(board) => board.build(parameters).map_err(|cause| BoardError::Parameters { name: name.into(), cause }),
        None => {
            let near = nearest(family, BOARDS.iter().map(Board::family));
            let patterns = near.iter().flat_map(|family| BOARDS.iter().filter(move |board| board.family() == family));
            Err(BoardError::Unknown { name: name.into(), suggestions: patterns.map(|b| b.pattern.into()).collect() })
        }
    }
}

/// Builds a board whose name came from a stranger, in a share code or a request. That must read no file and stay
/// small, whatever the name says.
pub fn build_contained(name: &str) -> Result<Graph, BoardError> {
    const MOST: u64 = 100_000;
    if expression::is_expression(name) {
        return expression::evaluate(name, None).map(|(graph, _)| graph);
    }
    let (family, parameters) = name.split_once(':').unwrap_or((name, ""));
    let refuse = |cause: &str| Err(BoardError::Parameters { name: name.into(), cause: cause.into() });
    // Within a small factor of the number of edges.
    let scale = match (family.to_ascii_lowercase().as_str(), &numbers(parameters).unwrap_or_default()[..]) {
        ("cnf" | "g6", _) => return refuse("open it as a file instead"),
        ("hypercube", &[d]) => d.min(32) << d.min(32),
        ("queens", &[n]) => n.saturating_pow(3),
        ("complete" | "bridgit" | "hex", &[n]) => n.saturating_pow(2),
        ("puzzle", _) => 0,
        ("queens", &[r, c]) => r.saturating_mul(c).saturating_mul(r.max(c)),
        ("spider" | "caterpillar", sizes) if sizes.len() > 3 => {
            sizes.iter().fold(0, |sum: u64, &size| sum.saturating_add(size.max(1)))
        }
        ("toeplitz" | "circulant", &[n, ref steps @ ..]) => n.saturating_mul(steps.len() as u64),
        ("regular", &[n, d, _]) => n.saturating_mul(d.max(1)),
        (_, sizes) => sizes.iter().fold(1, |product: u64, &size| product.saturating_mul(size.max(1))),
    };
    if scale > MOST {
        let measure = match family.to_ascii_lowercase().as_str() {
            "hypercube" => "d × 2^d",
            "queens" => "its squares × its longer side",
            "toeplitz" | "circulant" => "n × the number of steps",
            "spider" | "caterpillar" if parameters.split(SEPARATORS).count() > 3 => "the sum of its numbers",
            "complete" | "bridgit" => "n²",
            "hex" if !parameters.contains(SEPARATORS) => "n²",
            "regular" => "n × d",
            _ => "the product of its numbers",
        };
        let limit = graphgames_core::text::grouped(MOST);
        return refuse(&format!(
            "it is too large to open here, where {measure} may be up to {limit}; the command takes more"
        ));
    }
    build(name)
}
