//! A text with formulas in braces, such as `spider:1,{2*m},{n}`.

use super::formula::Formula;
use graphgames_core::text::quoted;

#[derive(Clone, Debug, Default)]
pub(super) struct Template {
    /// Each formula, with the text before it and its own.
    pub(super) holes: Vec<Hole>,
    last: String,
}

#[derive(Clone, Debug)]
pub(super) struct Hole {
    before: String,
    pub(super) text: String,
    pub(super) formula: Formula,
}

impl Template {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let (mut template, mut pieces) = (Self::default(), text.split('{'));
        template.last = pieces.next().unwrap_or_default().into();
        for piece in pieces {
            let is_plain = |inside: &str| inside.chars().all(|c| c.is_alphanumeric() || " +-*/%(),".contains(c));
            let inside = piece.split_once('}').ok_or_else(|| "a brace is never closed".to_owned());
            match inside.and_then(|(inside, rest)| Ok((inside, Formula::parse(inside)?, rest))) {
                Ok((inside, formula, rest)) if is_plain(inside) => {
                    let before = std::mem::replace(&mut template.last, rest.into());
                    template.holes.push(Hole { before, text: format!("{{{inside}}}"), formula });
                }
                // A brace is also a letter of graph6.
                _ if text.to_ascii_lowercase().contains("g6:") => template.last += &format!("{{{piece}"),
                other => {
                    let cause = other.err().unwrap_or_else(|| "only arithmetic is allowed".into());
                    return Err(format!(
                        "in {}, braces must hold a formula, like {{n}} or {{2*n+1}}: {cause}",
                        quoted(text)
                    ));
                }
            }
        }
        Ok(template)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.holes.iter().flat_map(|hole| hole.formula.names())
    }

    pub(super) fn filled(&self, mut fill: impl FnMut(&Hole) -> Result<String, String>) -> Result<String, String> {
        let mut text = String::new();
        for hole in &self.holes {
            text += &hole.before;
            text += &fill(hole)?;
        }
        Ok(text + &self.last)
    }
}
