//! What a caller may say about a file.

use super::{Encoding, Format, Lines, Mirrored, Setting};
use graphgames_core::graph::{MAX_EDGES, MAX_VERTICES, Size};

/// How deep brackets and elements may nest. The recursive readers fit a small thread's stack at this depth.
pub(super) const MAX_DEPTH: usize = 200;

/// Choices that a file may leave open.
#[derive(Clone, Debug, Default)]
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
    /// The text's encoding. Without it, text that is not UTF-8 and does not say what it is gets a guess and a notice.
    pub encoding: Option<Encoding>,
    /// Lines that are no part of the graph, such as units, totals and notes.
    pub drop_lines: Lines,
    /// Lines that are edges, whatever they look like.
    pub keep_lines: Lines,
    /// Whether a row with one empty end is an isolated vertex.
    pub isolated: bool,
    /// Every mark that stands for no neighbour or no edge, such as `NA`.
    pub missing: Option<Vec<String>>,
    /// What to do with names such as `Oslo` and `OSLO`, or `2` and `2.0`.
    pub spellings: Option<Spellings>,
    /// The column of a candidates file that holds the cost, by its header or its number from 1, or `none`.
    pub cost: Option<String>,
}

/// The value of [`Setting::Missing`] that lists no mark.
pub(super) const NO_MARK: &str = "nothing";

impl ReadOptions {
    /// Sets an option from text, as it is typed after its flag. The error says what the setting takes.
    ///
    /// ```
    /// use graphgames::formats::{ReadOptions, read};
    ///
    /// let (text, mut options) = (b"from,to\na,b\nc,\n", ReadOptions::default());
    /// let refusal = read(text, "links.csv", &options).unwrap_err();
    /// for choice in &refusal.fault().remedies[0].choices {
    ///     options.set(choice.setting, &choice.value)?;
    /// }
    /// assert_eq!(read(text, "links.csv", &options)?.graph.vertex_count(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set(&mut self, setting: Setting, value: &str) -> Result<(), String> {
        let lower = value.to_lowercase();
        let yes = match &*lower {
            "yes" | "y" | "true" | "t" | "on" | "1" => Ok(true),
            "no" | "n" | "false" | "f" | "off" | "0" => Ok(false),
            _ => Err("the answer is yes or no"),
        };
        let list = || value.split(',').map(str::trim).filter(|item| !item.is_empty()).map(String::from);
        match setting {
            Setting::Format => self.format = Some(value.parse::<Format>().map_err(|error| error.to_string())?),
            Setting::Encoding => self.encoding = Some(value.parse()?),
            Setting::Sheet => self.sheet = Some(value.into()),
            Setting::Separator => self.separator = Some(value.parse()?),
            Setting::Header => self.header = Some(yes?),
            Setting::Columns => {
                let pair = <[String; 2]>::try_from(Vec::from_iter(list())).ok().filter(|[a, b]| a != b);
                self.columns = Some(pair.ok_or("give two different columns, such as From,To or 2,3")?);
            }
            Setting::Cost => self.cost = Some(value.into()),
            Setting::SkipLines => self.skip_lines = value.parse().map_err(|_| "give a whole number")?,
            Setting::DropLines => self.drop_lines = value.parse()?,
            Setting::KeepLines => self.keep_lines = value.parse()?,
            Setting::Isolated => self.isolated = yes?,
            Setting::Missing => self.missing = Some(list().filter(|mark| mark != NO_MARK).collect()),
            Setting::Spellings => {
                self.spellings = Some(match &*lower {
                    "keep" => Spellings::Keep,
                    "merge" => Spellings::Merge,
                    _ => return Err("spellings are keep or merge".into()),
                });
            }
            Setting::Mirrored => {
                self.mirrored = match &*lower {
                    "keep" => Mirrored::Keep,
                    "fold" => Mirrored::Fold,
                    _ => return Err("mirrored must be keep or fold".into()),
                };
            }
            Setting::Multiplicities => self.multiplicities = yes?,
            Setting::Coordinates => self.coordinates = Some(value.parse()?),
        }
        Ok(())
    }

    /// Whether nothing that these options say leaves a row out, or changes or merges one.
    pub fn keeps_every_row(&self) -> bool {
        let merges = self.mirrored == Mirrored::Fold || self.spellings == Some(Spellings::Merge);
        self.unread().is_empty() && !merges && self.missing.as_ref().is_none_or(Vec::is_empty)
    }

    #[inline]
    pub(super) fn is_missing(&self, cell: &str) -> bool {
        self.missing.as_ref().is_some_and(|marks| marks.iter().any(|mark| mark == cell))
    }

    /// The lines that are not read.
    pub(super) fn unread(&self) -> Lines {
        self.drop_lines.and((self.skip_lines > 0).then_some([1, self.skip_lines]))
    }
}

/// What to do with names that differ only as two spellings of one name do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spellings {
    /// They are different vertices.
    Keep,
    /// They are one vertex, named as it first appears.
    Merge,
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
    /// Another ASCII punctuation mark.
    Other(u8),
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
            mark if mark.len() == 1 && mark != "\"" && mark.as_bytes()[0].is_ascii_punctuation() => {
                Ok(Self::Other(mark.as_bytes()[0]))
            }
            _ => Err("a separator is comma, semicolon, tab, bar, space or a punctuation mark"),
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
            Self::Other(mark) => mark,
        }
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::Other(mark) => char::from(mark).into(),
            named => format!("{named:?}").to_lowercase(),
        }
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
    pub fn size(self) -> Size {
        Size { vertices: self.vertices.min(MAX_VERTICES), edges: self.edges.min(MAX_EDGES) }
    }
}
