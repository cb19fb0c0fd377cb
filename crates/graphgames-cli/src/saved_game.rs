//! Saving a game without losing another.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use graphgames::play::Record;
use graphgames::text::counted;
use serde_json::Value;

use crate::output::save;

/// The fields of a saved game that its moves depend on.
const SETUP: [&str; 7] = ["game", "graph", "terminals", "secured", "deleted", "removed", "first"];

/// Replaces only an empty file, or a sound saved game with no move that this one lacks.
pub(crate) fn save_game(record: &Record, path: &Path) -> Result<()> {
    let (text, name) = (record.to_json(), path.display().to_string());
    if let Some(old) = path.is_file().then(|| std::fs::read(path).ok()).flatten().filter(|old| !old.is_empty()) {
        let old = Record::from_json(&old).with_context(|| format!("{name} was left as it is"))?;
        let (old, new): (Value, Value) = (serde_json::from_str(&old.to_json())?, serde_json::from_str(&text)?);
        // The move tree only grows, and at its end.
        let [before, now] = [&old, &new].map(|game| game["moves"].as_array().map_or(&[][..], Vec::as_slice));
        ensure!(
            before.is_empty() || (now.starts_with(before) && SETUP.iter().all(|field| old[field] == new[field])),
            "{name} holds a game of {}, and was left as it is; save under another name, or go on with that game by \
            graphgames play --load {word} --save {word}",
            counted(before.len(), "move"),
            word = shell_word(&name),
        );
    }
    save(path, |file| file.write_all(text.as_bytes()))
}

/// A file's name as it must be typed.
pub(crate) fn shell_word(name: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "._-/:+".contains(c));
    if is_plain { name.into() } else { format!("'{}'", name.replace('\'', r"'\''")) }
}
