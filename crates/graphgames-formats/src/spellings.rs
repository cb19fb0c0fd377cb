//! Names that may not mean what they say: marks for no neighbour, and two spellings of one name.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::BuildHasher;

use unicode_normalization::UnicodeNormalization;

use super::options::NO_MARK;
use super::sink::count;
use super::{Encoding, Fault, Setting, Sink};
use graphgames_core::VertexId;
use graphgames_core::graph::check_room;
use graphgames_core::text::quoted;

/// What people and programs write where there is no value.
pub(super) fn is_mark(cell: &str) -> bool {
    const WORDS: [&str; 10] = ["na", "n/a", "#n/a", "<na>", "n.a.", "nan", "null", "none", "nil", "\\n"];
    let is_dashes = || !cell.is_empty() && cell.chars().all(|c| matches!(c, '-' | '–' | '—' | '?' | '.'));
    (cell.len() <= 4 && WORDS.iter().any(|word| word.eq_ignore_ascii_case(cell))) || is_dashes()
}

/// pandas writes 2 as `2.0` in a column that had a gap.
pub(super) fn without_zero_fraction(name: &str) -> &str {
    let parts = name.split_once(['.', ',']).filter(|(_, zeros)| zeros.len() < 3 && zeros.bytes().all(|b| b == b'0'));
    parts.map(|(whole, _)| whole).filter(|whole| count(whole.trim_start_matches('-')).is_some()).unwrap_or(name)
}

/// What the spellings of a name share: all but letter case, widths, spacing, curly marks, a last stop and a `.0`.
pub(super) fn key(name: &str) -> Cow<'_, str> {
    if is_own_key(name) {
        return name.into();
    }
    let mut key = String::new();
    write_key(name, &mut key);
    key.into()
}

fn is_own_key(name: &str) -> bool {
    name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-'))
}

fn write_key(name: &str, key: &mut String) {
    key.clear();
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-') {
        key.push_str(name);
        return key.make_ascii_lowercase();
    }
    let straight = |c| match c {
        '’' => '\'',
        '–' => '-',
        c => c,
    };
    for word in without_zero_fraction(name).trim_end_matches(['.', ',', ';']).split_whitespace() {
        key.extend((!key.is_empty()).then_some(' '));
        match word.is_ascii() {
            true => key.extend(word.chars().map(|c| c.to_ascii_lowercase())),
            false => key.extend(word.nfkc().flat_map(char::to_lowercase).map(straight)),
        }
    }
}

/// A fault on the first line of `text` that has `name` as a word.
pub(super) fn at_name(text: &str, name: &str, cause: String) -> Fault {
    let joins = |c: char| c.is_alphanumeric() || c == '-';
    let is_word = |&at: &usize| !text[..at].ends_with(joins) && !text[at + name.len()..].starts_with(joins);
    match text.match_indices(name).map(|(at, _)| at).find(is_word) {
        Some(at) => Fault::after(&text[..at], cause),
        None => cause.into(),
    }
}

impl Sink<'_> {
    pub(super) fn ids(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.builder.vertex_count() as u32).map(|vertex| self.builder.id(VertexId(vertex)))
    }

    /// Refuses a graph, read from a text that people type, whose names leave a doubt that no option settles.
    pub(super) fn check_names(&self, text: &str) -> Result<(), Fault> {
        let words = || self.ids().filter(|id| !id.as_bytes().iter().all(u8::is_ascii_digit));
        if self.options.missing.is_none() {
            let is_sentinel = |id| id == "-1" && self.existing("-2").is_none();
            let marks: Vec<_> = words().filter(|&id| is_mark(id) || is_sentinel(id)).take(8).collect();
            if let Some(mark) = marks.first() {
                let cause = format!("{} may be a vertex, or may mark that there is no neighbour", quoted(mark));
                let fault = at_name(text, mark, cause).or(Setting::Missing.to(marks.join(",")), "reads no edge there");
                return Err(fault.or(Setting::Missing.to(NO_MARK), "reads it as a vertex"));
            }
        }
        if self.options.spellings.is_some() {
            return Ok(());
        }
        let Some([first, second]) = self.two_spellings(words())? else { return Ok(()) };
        let cause = format!("{} and {} may be one vertex or two", quoted(first), quoted(second));
        let fault = at_name(text, second, cause).or(Setting::Spellings.to("merge"), "reads them as one");
        Err(fault.or(Setting::Spellings.to("keep"), "reads them as two"))
    }

    /// Sorted hashes find the few names that may share a key, with no table as large as the graph's own.
    fn two_spellings<'a>(&'a self, mut words: impl Iterator<Item = &'a str>) -> Result<Option<[&'a str; 2]>, Fault> {
        if words.all(is_own_key) {
            return Ok(None);
        }
        let (hasher, mut shared) = (foldhash::fast::RandomState::default(), String::new());
        let mut hash = |name: &str| {
            write_key(name, &mut shared);
            hasher.hash_one(&shared)
        };
        check_room(8 * self.builder.vertex_count())?;
        let mut hashes = Vec::from_iter(self.ids().map(&mut hash));
        hashes.sort_unstable();
        let repeated = Vec::from_iter(hashes.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]));
        if repeated.is_empty() {
            return Ok(None);
        }
        let (mut suspects, mut seen) =
            (self.ids().filter(|name| repeated.binary_search(&hash(name)).is_ok()), HashMap::new());
        Ok(suspects.find_map(|name| Some([seen.insert(key(name), name)?, name])))
    }

    /// Refuses a graph that has one name twice, since its file was joined from UTF-8 and text in this encoding.
    pub(super) fn check_mixed(&self, text: &str, encoding: Encoding) -> Result<(), Fault> {
        let meant = |id: &str| String::from_utf8(encoding.0.encode(id).0.into()).ok().filter(|meant| meant != id);
        match self.ids().find_map(|id| Some((id, meant(id).filter(|meant| self.existing(meant).is_some())?))) {
            Some((id, meant)) => {
                Err(at_name(text, id, format!("{} is in UTF-8 here, and in {encoding} elsewhere", quoted(&meant))))
            }
            None => Ok(()),
        }
    }
}
