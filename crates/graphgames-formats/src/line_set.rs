//! Sets of line numbers, written like `2,7-9`.

use std::fmt;

use super::Fault;

/// Some lines of a file, numbered from 1. It is parsed from text such as `2,7-9`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lines(
    /// First and last lines: in order, and with a gap between each two.
    Vec<[usize; 2]>,
);

impl Lines {
    /// These lines and some more, each given by its first and last.
    pub fn and(&self, more: impl IntoIterator<Item = [usize; 2]>) -> Self {
        let mut spans: Vec<_> = self.0.iter().copied().chain(more).collect();
        spans.sort_unstable();
        spans.dedup_by(|next, kept| {
            let touches = next[0] <= kept[1].saturating_add(1);
            kept[1] = if touches { kept[1].max(next[1]) } else { kept[1] };
            touches
        });
        Self(spans)
    }

    pub(crate) fn contains(&self, line: usize) -> bool {
        self.0.get(self.0.partition_point(|span| span[1] < line)).is_some_and(|span| span[0] <= line)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text with nothing on these lines, so that the others keep their numbers.
    pub(super) fn blanked_in(&self, text: &str) -> Result<String, Fault> {
        let mut kept = String::new();
        kept.try_reserve_exact(text.len() + 1)?;
        kept.extend((1..).zip(text.split_inclusive('\n')).map(|(n, line)| if self.contains(n) { "\n" } else { line }));
        Ok(kept)
    }
}

impl std::str::FromStr for Lines {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let span = |part: &str| {
            let [first, last] = <[_; 2]>::from(part.split_once('-').unwrap_or((part, part))).map(|n| n.trim().parse());
            Some([first.ok()?, last.ok()?]).filter(|&[first, last]| 1 <= first && first <= last)
        };
        let spans: Option<Vec<_>> = text.split(',').map(span).collect();
        spans.map(|spans| Self::default().and(spans)).ok_or("lines are numbered from 1, as in 2,7-9")
    }
}

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let span = |&[a, b]: &[usize; 2]| if a == b { a.to_string() } else { format!("{a}-{b}") };
        f.write_str(&self.0.iter().map(span).collect::<Vec<_>>().join(","))
    }
}
