//! Opening the graph that a person names: a file or a board.

use std::path::{Path, PathBuf};

use crate::rulesets::Ruleset;
use graphgames_boards::{self as boards, BoardError, expression};
use graphgames_core::files::graph_file;
use graphgames_core::graph::Size;
use graphgames_core::text::{did_you_mean, printable};
use graphgames_formats::{self as formats, Format, Loaded, ReadError, ReadOptions};

/// Why a graph could not be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// The name is neither a file nor a board.
    #[error("{}: there is no such file or board{}", printable(.name), did_you_mean(.suggestions))]
    #[non_exhaustive]
    NotFound {
        /// What was asked for.
        name: String,
        /// The nearest board names.
        suggestions: Vec<String>,
    },
    /// The file is unreadable or malformed.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The board's parameters are wrong.
    #[error(transparent)]
    Board(BoardError),
}

/// Opens a file, or builds a board. An existing file wins over a board of the same name.
pub fn open(name: impl AsRef<Path>, options: &ReadOptions) -> Result<Loaded, OpenError> {
    open_within(name.as_ref(), options, options.limits.size())
}

/// [`open`], for a game. A board that is far too large for its solver is refused before it is built.
pub fn open_for(game: &Ruleset, name: impl AsRef<Path>, options: &ReadOptions) -> Result<Loaded, OpenError> {
    let (given, most) = (options.limits.size(), game.largest.unwrap_or(options.limits.size()));
    let least = Size { vertices: given.vertices.min(most.vertices), edges: given.edges.min(most.edges) };
    open_within(name.as_ref(), &reading_for(game, name.as_ref(), options), least)
}

/// The options with which a game reads a file of this name. Plain text may mean something else to it than edges.
pub fn reading_for(game: &Ruleset, name: &Path, options: &ReadOptions) -> ReadOptions {
    let is_table = matches!(Format::from_path(name), None | Some(Format::Csv | Format::Tsv | Format::Xlsx));
    let is_plain = is_table || name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    let own = game.text_format.filter(|_| is_plain && !expression::is_expression(&name.to_string_lossy()));
    ReadOptions { format: options.format.or_else(|| own?.parse().ok()), ..options.clone() }
}

fn open_within(path: &Path, options: &ReadOptions, board: Size) -> Result<Loaded, OpenError> {
    if path.exists() && !path.is_dir() {
        return Ok(formats::read_file(path, options)?);
    }
    let text = path.to_string_lossy();
    let built = board.bounding(|| match expression::is_expression(&text) {
        true => expression::evaluate(&text, Some(options)),
        false => boards::build(&text).map(|graph| (graph, Vec::new())),
    });
    match built {
        Ok((graph, notices)) => Ok(Loaded { graph, format: None, notices, ignored: Vec::new(), columns: None }),
        Err(BoardError::Unknown { name, suggestions, .. }) if matches!(path.try_exists(), Ok(false)) => {
            Err(OpenError::NotFound { name, suggestions })
        }
        // A folder, or a path that cannot be examined: reading it gives the system's reason.
        Err(BoardError::Unknown { .. }) => Ok(formats::read_file(path, options)?),
        Err(error) => Err(OpenError::Board(error)),
    }
}

/// The files that [`open`] would read.
pub fn files(name: &Path) -> Vec<PathBuf> {
    match name.to_str().filter(|text| expression::is_expression(text) && !name.exists()) {
        Some(text) => expression::operands(text).iter().filter_map(|operand| graph_file(operand)).collect(),
        None => graph_file(name).into_iter().collect(),
    }
}
