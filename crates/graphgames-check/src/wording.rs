//! A file's text inside our sentences. It is always in quotes, and nothing in it can pass for their end.

/// How many characters of a name are shown, and how many items of a list.
const LONGEST: usize = 60;
const MOST: usize = 100;

pub(crate) fn quoted(text: &str) -> String {
    // The modifier letters include some that look like quotation marks.
    let is_plain = |c: char| {
        (c.is_alphanumeric() && !('\u{2b0}'..='\u{37a}').contains(&c))
            || (matches!(c, ' '..='~') && !"\"\\".contains(c))
    };
    let mut shown = String::from('"');
    for c in text.chars().take(LONGEST) {
        if is_plain(c) { shown.push(c) } else { shown.extend(c.escape_unicode()) }
    }
    shown + if text.chars().count() > LONGEST { "…\"" } else { "\"" }
}

/// A list that counts what it leaves out.
pub(crate) fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    match (items.len(), Vec::from_iter(items.take(MOST)).join(", ")) {
        (0, _) => "none".into(),
        (1..=MOST, all) => all,
        (count, first) => format!("{first} and {} more", count - MOST),
    }
}
