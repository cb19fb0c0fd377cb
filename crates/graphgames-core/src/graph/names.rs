//! Compact storage for vertex ids and labels.

use std::collections::{HashMap, HashSet, TryReserveError};

/// A list of strings in one allocation.
#[derive(Clone, Debug, Default)]
pub(super) struct Strings {
    text: String,
    ends: Vec<usize>,
}

impl Strings {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> &str {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.text[start..self.ends[index]]
    }

    #[inline]
    pub(super) fn reserve(&mut self, strings: usize, bytes: usize) -> Result<(), TryReserveError> {
        self.text.try_reserve(bytes)?;
        self.ends.try_reserve(strings)
    }

    #[inline]
    pub(super) fn push(&mut self, string: &str) {
        self.text.push_str(string);
        self.ends.push(self.text.len());
    }
}

#[derive(Clone, Debug)]
pub(super) struct Labels {
    /// Empty where a vertex has no label.
    pub(super) given: Strings,
    pub(super) unique: Strings,
}

impl Labels {
    /// `labels` may be shorter than `ids`.
    pub(super) fn new(ids: &Strings, labels: &[String]) -> Self {
        let label = |index: usize| labels.get(index).map_or("", String::as_str);
        let plain = |index: usize| if label(index).is_empty() { ids.get(index) } else { label(index) };
        let mut uses: HashMap<&str, u32, foldhash::fast::RandomState> = HashMap::default();
        for index in 0..ids.len() {
            *uses.entry(plain(index)).or_default() += 1;
        }
        let mut made = HashSet::new();
        let (mut given, mut unique) = (Strings::default(), Strings::default());
        for index in 0..ids.len() {
            given.push(label(index));
            if label(index).is_empty() || uses[plain(index)] == 1 {
                unique.push(plain(index));
                continue;
            }
            let mut name = format!("{}#{}", label(index), ids.get(index));
            while uses.contains_key(name.as_str()) || made.contains(&name) {
                name.push('#');
            }
            unique.push(&name);
            made.insert(name);
        }
        Self { given, unique }
    }
}
