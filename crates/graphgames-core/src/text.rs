//! Wording that messages and reports share.

use std::borrow::Cow;
use std::fmt::Display;

/// Escapes control and text-direction characters, so that a name cannot drive a terminal or forge a line.
///
/// ```
/// assert_eq!(graphgames_core::text::printable("Zürich\x1b[2J"), "Zürich\\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let mut safe = String::new();
    for c in text.chars() {
        if is_unsafe(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe.into()
}

/// The version, and the command if there is one, for a file to say what made it.
pub fn made_by(command: Option<&str>) -> String {
    let command = command.map(|command| format!(": {}", printable(command))).unwrap_or_default();
    format!("graphgames {}{command}", env!("CARGO_PKG_VERSION"))
}

fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The same JSON value, with what [`printable`] escapes and JSON need not. Such characters occur only inside strings.
///
/// ```
/// assert_eq!(graphgames_core::text::printable_json("[\"Zürich\u{9b}2J\"]"), r#"["Zürich\u009b2J"]"#);
/// ```
pub fn printable_json(json: &str) -> Cow<'_, str> {
    if json.bytes().fold(0, u8::max) < 0x7F {
        return json.into();
    }
    let mut safe = String::with_capacity(json.len());
    for c in json.chars() {
        if c >= '\x7F' && is_unsafe(c) { safe += &format!("\\u{:04x}", u32::from(c)) } else { safe.push(c) }
    }
    safe.into()
}

/// Users' text inside a message: quoted, printable and of bounded length.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("\"{}…\"", printable(&text[..cut])),
        None => format!("\"{}\"", printable(text)),
    }
}

/// A number with separated thousands.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A number with its noun.
///
/// ```
/// use graphgames_core::text::counted;
/// assert_eq!([counted(1, "vertex"), counted(1200, "vertex")], ["1 vertex", "1,200 vertices"]);
/// ```
pub fn counted(count: usize, noun: &str) -> String {
    counted_wide(count as u128, noun)
}

/// [`counted`], for a number that need not fit a `usize` of 32 bits.
pub fn counted_wide(count: u128, noun: &str) -> String {
    match (count, noun.strip_suffix("vertex")) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{} {stem}vertices", grouped(count)),
        (_, None) => format!("{} {noun}s", grouped(count)),
    }
}

/// A list that names at most `most` items and counts the rest.
///
/// ```
/// use graphgames_core::text::listed;
/// assert_eq!([listed(1..4, 3), listed(1..9, 3), listed(1..1, 3)], ["1, 2, 3", "1, 2, 3 and 5 more", "none"]);
/// ```
pub fn listed(items: impl IntoIterator<Item: Display, IntoIter: ExactSizeIterator>, most: usize) -> String {
    let items = items.into_iter();
    let count = items.len();
    let shown = items.take(most).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
    match count {
        0 => "none".into(),
        _ if count > most => format!("{shown} and {} more", grouped(count - most)),
        _ => shown,
    }
}

/// The same as the subject of a sentence: `a, b and c`.
pub fn conjoined<T: std::fmt::Display>(items: impl IntoIterator<Item = T>, most: usize) -> String {
    match &Vec::from_iter(items)[..] {
        [others @ .., last] if (1..most).contains(&others.len()) => format!("{} and {last}", listed(others, most)),
        all => listed(all, most),
    }
}

/// Up to three candidates that look like what `wanted` was meant to be, best first.
pub fn nearest<'a>(wanted: &str, candidates: impl Iterator<Item = &'a str>) -> Vec<String> {
    let fold = |text: &str| text.chars().take(64).collect::<String>().to_lowercase();
    let wanted = fold(wanted);
    let mut best: Vec<(f64, &str)> = Vec::new();
    for candidate in candidates {
        let folded = fold(candidate);
        let mut score = strsim::normalized_damerau_levenshtein(&wanted, &folded);
        if wanted.len() >= 3 && folded.contains(&wanted) {
            score = score.max(0.75);
        }
        if score >= 0.5 && best.iter().all(|&(_, other)| other != candidate) {
            best.insert(best.partition_point(|&(other, _)| other >= score), (score, candidate));
            best.truncate(3);
        }
    }
    best.into_iter().map(|(_, name)| name.to_owned()).collect()
}

/// The tail of a message that offers `names`, or nothing if there are none.
pub fn did_you_mean(names: &[String]) -> String {
    if names.is_empty() {
        return String::new();
    }
    format!("; did you mean {}?", names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(" or "))
}
