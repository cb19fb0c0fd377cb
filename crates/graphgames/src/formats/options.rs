//! What a caller may say about a file.

use super::{Format, Mirrored};
use crate::graph::{MAX_EDGES, MAX_VERTICES, Size};

/// How deep brackets and elements may nest. The recursive readers fit a small thread's stack at this depth.
pub(super) const MAX_DEPTH: usize = 200;

/// Choices that a file may leave open.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format. Without it the extension decides, else the content.
    pub format: Option<Format>,
    /// What to do with a file that gives edges from both ends.
    pub mirrored: Mirrored,
    /// What separates the columns of a table.
    pub separator: Option<Separator>,
    /// Whether a table has a header row.
    pub header: Option<bool>,
    /// The two columns that hold the ends, each by its header or its number from 1.
    pub columns: Option<[String; 2]>,
    /// How many lines to pass over at the top of the file.
    pub skip_lines: usize,
    /// Whether a matrix entry counts parallel edges. Otherwise it is the weight of one edge.
    pub multiplicities: bool,
    /// The sizes past which a file is refused.
    pub limits: Limits,
    /// How to take points that the file does not call longitude and latitude.
    pub coordinates: Option<Coordinates>,
    /// The sheet of a workbook, by its name or its number from 1.
    pub sheet: Option<String>,
}

/// What a file's points are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coordinates {
    /// Places on a plane, with lengths in their own unit.
    Plane,
    /// A longitude and then a latitude, in degrees, with lengths in kilometres.
    Geographic,
}

impl std::str::FromStr for Coordinates {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_lowercase().as_str() {
            "plane" => Ok(Self::Plane),
            "geographic" => Ok(Self::Geographic),
            _ => Err("coordinates are plane or geographic"),
        }
    }
}

/// What separates the columns of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Separator {
    /// `,`
    Comma,
    /// `;`
    Semicolon,
    /// One tab, so that names may hold spaces.
    Tab,
    /// `|`
    Bar,
    /// Any run of spaces and tabs.
    Space,
}

impl std::str::FromStr for Separator {
    type Err = &'static str;

    /// Reads a separator's name, or the character itself.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_lowercase().as_str() {
            "comma" | "," => Ok(Self::Comma),
            "semicolon" | ";" => Ok(Self::Semicolon),
            "tab" | "\t" | "\\t" => Ok(Self::Tab),
            "bar" | "pipe" | "|" => Ok(Self::Bar),
            "space" | " " => Ok(Self::Space),
            _ => Err("a separator is comma, semicolon, tab, bar or space"),
        }
    }
}

impl Separator {
    pub(super) fn byte(self) -> u8 {
        match self {
            Self::Comma => b',',
            Self::Semicolon => b';',
            Self::Tab => b'\t',
            Self::Bar => b'|',
            Self::Space => b' ',
        }
    }

    pub(super) fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// The sizes past which a file is refused. Those on vertices and edges can be lowered but not raised.
///
/// ```
/// use graphgames::formats::{ReadOptions, read};
///
/// let mut options = ReadOptions::default();
/// options.limits.edges = 1;
/// assert!(read(b"s a\na t\n", "upload", &options).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Vertices: 100 million.
    pub vertices: usize,
    /// Edges, counted before mirrored ones are folded: 100 million.
    pub edges: usize,
    /// Bytes, both before and after unpacking: 4 GiB.
    pub bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { vertices: MAX_VERTICES, edges: MAX_EDGES, bytes: 4 << 30 }
    }
}

impl Limits {
    pub(crate) fn size(self) -> Size {
        Size { vertices: self.vertices.min(MAX_VERTICES), edges: self.edges.min(MAX_EDGES) }
    }
}
