//! The command line, as a file that it made may quote it.

use std::ffi::OsString;

/// A longer word, such as a share code, is cut short.
const LONGEST: usize = 200;

/// Files are published, so it leaves out the folders of paths and the address of a cluster.
pub(crate) fn command(words: &[OsString]) -> String {
    let mut is_address = false;
    let shown = words.iter().skip(1).map(|word| word.to_string_lossy()).filter(|word| {
        let follows_flag = std::mem::replace(&mut is_address, word == "--scheduler");
        !follows_flag && !word.starts_with("--scheduler")
    });
    let quoted = shown.map(|word| {
        let word = without_folders(&word);
        let word = word.char_indices().nth(LONGEST).map_or(word.clone(), |(end, _)| format!("{}…", &word[..end]));
        let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_.,:=+/@%".contains(c));
        if is_plain { word } else { format!("'{}'", word.replace('\'', r"'\''")) }
    });
    Vec::from_iter(["graphgames".to_owned()].into_iter().chain(quoted)).join(" ")
}

/// A word may be an expression with several files in it. A slash after what is no folder is a division, or in an address.
fn without_folders(word: &str) -> String {
    let bare = |part: &str| {
        let folder = |start: usize| {
            let end = start + part[start..].rfind(std::path::is_separator)?;
            std::path::Path::new(&part[start..=end]).is_dir().then(|| format!("{}{}", &part[..start], &part[end + 1..]))
        };
        let starts = part
            .match_indices(['=', '(', '"', ' ', ':'])
            .map(|(at, _)| at + 1)
            .filter(|&at| !part[at..].starts_with("//"));
        [0].into_iter().chain(starts).find_map(folder).unwrap_or_else(|| part.into())
    };
    Vec::from_iter(word.split(';').map(bare)).join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_and_clusters_are_left_out() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("it's.csv").display().to_string();
        let words = [
            "/bin/gg",
            &file,
            &format!("union({file}; {file})"),
            "--scheduler",
            "tcp://head:1",
            "path:{n/2}",
            "https://a.example/",
        ];
        let expected = r"graphgames 'it'\''s.csv' 'union(it'\''s.csv; it'\''s.csv)' 'path:{n/2}' https://a.example/";
        assert_eq!(command(&words.map(OsString::from)), expected);
    }
}
