//! The choices that would settle how a file is read. Each front end words them in its own terms.

use std::fmt::{self, Display};

/// One of the [`ReadOptions`](super::ReadOptions) that a person can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the field of the same name")]
pub enum Setting {
    Format,
    Encoding,
    Sheet,
    Separator,
    Header,
    Columns,
    Cost,
    SkipLines,
    DropLines,
    KeepLines,
    Isolated,
    Missing,
    Spellings,
    Mirrored,
    Multiplicities,
    Coordinates,
}

const NAMES: [(Setting, &str); 16] = [
    (Setting::Format, "format"),
    (Setting::Encoding, "encoding"),
    (Setting::Sheet, "sheet"),
    (Setting::Separator, "separator"),
    (Setting::Header, "header"),
    (Setting::Columns, "columns"),
    (Setting::Cost, "cost"),
    (Setting::SkipLines, "skip-lines"),
    (Setting::DropLines, "drop-lines"),
    (Setting::KeepLines, "keep-lines"),
    (Setting::Isolated, "isolated"),
    (Setting::Missing, "missing"),
    (Setting::Spellings, "spellings"),
    (Setting::Mirrored, "mirrored"),
    (Setting::Multiplicities, "multiplicities"),
    (Setting::Coordinates, "coordinates"),
];

impl Setting {
    /// Its flag, without the dashes.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    /// The setting with this [name](Setting::name).
    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|known| known.1 == name).map(|known| known.0)
    }

    /// Whether it is only on or off. Its one value is `yes`.
    pub fn is_switch(self) -> bool {
        matches!(self, Self::Isolated | Self::Multiplicities)
    }

    pub fn to(self, value: impl Display) -> Choice {
        Choice { setting: self, value: value.to_string() }
    }
}

/// A setting with its value, as [`ReadOptions::set`](super::ReadOptions::set) takes them. It displays as a flag.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// What to set.
    pub setting: Setting,
    /// The value, as it would be typed.
    pub value: String,
}

impl Choice {
    /// The flag as a shell takes it, with `prefix` before its name.
    pub fn flag(&self, prefix: &str) -> String {
        let (name, value) = (self.setting.name(), graphgames_core::text::printable(&self.value));
        match value.chars().all(|c| c.is_alphanumeric() || "-_,./:+".contains(c)) {
            _ if self.setting.is_switch() => format!("--{prefix}{name}"),
            true => format!("--{prefix}{name} {value}"),
            false => format!("--{prefix}{name} '{}'", value.replace('\'', r"'\''")),
        }
    }
}

impl Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.flag(""))
    }
}

/// One way to read a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remedy {
    /// What to choose, all together.
    pub choices: Vec<Choice>,
    /// What that does, as in "reads it as an edge".
    pub effect: String,
}

impl Remedy {
    pub(crate) fn new(choices: impl IntoIterator<Item = Choice>, effect: impl Display) -> Self {
        Self { choices: choices.into_iter().collect(), effect: effect.to_string() }
    }
}

/// How a front end words some choices that go together.
pub type Wording<'a> = &'a dyn Fn(&[Choice]) -> String;

pub(super) fn as_flags(choices: &[Choice]) -> String {
    choices.iter().map(Choice::to_string).collect::<Vec<_>>().join(" ")
}

pub(super) fn worded(text: &str, remedies: &[Remedy], wording: Wording) -> String {
    remedies.iter().fold(text.into(), |text, Remedy { choices, effect }| {
        format!("{text}{} {} {effect}", if text.ends_with('?') { "" } else { ";" }, wording(choices))
    })
}

/// Something that the user should hear of how a file was read. It displays with flags.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// What was done.
    pub text: String,
    /// The ways to have it done otherwise.
    pub remedies: Vec<Remedy>,
}

impl Notice {
    pub(crate) fn new(text: impl Display) -> Self {
        Self { text: text.to_string(), remedies: Vec::new() }
    }

    pub(crate) fn or(mut self, choice: Choice, effect: impl Display) -> Self {
        self.remedies.push(Remedy::new([choice], effect));
        self
    }

    /// The whole notice, in a front end's words.
    pub fn worded(&self, wording: Wording) -> String {
        worded(&self.text, &self.remedies, wording)
    }
}

impl From<&str> for Notice {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.worded(&as_flags))
    }
}
