//! Work that may have taken days, which no output of another kind may replace.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// What a file holds, or what an output is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A result store, or any other SQLite database or log.
    Store,
    /// A checkpoint.
    Checkpoint,
    /// A saved game, its share code, or SGF.
    Game,
    /// A proof or a JSON certificate.
    Certificate,
    /// A graph, a table, a picture, or anything else.
    Other,
}

const MAGIC: [(&[u8], Kind); 9] = [
    (b"SQLite format 3\0", Kind::Store),
    (b"\x37\x7f\x06\x82", Kind::Store),
    (b"\x37\x7f\x06\x83", Kind::Store),
    (b"\xd9\xd5\x05\xf9\x20\xa1\x63\xd7", Kind::Store),
    (b"graphgames-kchk", Kind::Checkpoint),
    (b"graphgames-mchk", Kind::Checkpoint),
    (b"graphgames-proof", Kind::Certificate),
    (b"gg1_", Kind::Game),
    (b"(;", Kind::Game),
];

/// How much of a JSON file is searched for its `format`, which a tool that sorts keys moves down.
const SEARCHED: u64 = 16 << 20;

impl Kind {
    fn of(path: &Path) -> io::Result<Self> {
        let (mut file, mut start) = (File::open(path)?, Vec::new());
        file.by_ref().take(64).read_to_end(&mut start)?;
        if let Some(&(_, kind)) = MAGIC.iter().find(|(magic, _)| start.starts_with(magic)) {
            return Ok(kind);
        }
        if !start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&start).trim_ascii_start().starts_with(b"{") {
            return Ok(Self::Other);
        }
        file.take(SEARCHED).read_to_end(&mut start)?;
        let formats = [("\"graphgames-game\"", Self::Game), ("\"graphgames-certificate\"", Self::Certificate)];
        let found = formats.into_iter().find(|(format, _)| memchr::memmem::find(&start, format.as_bytes()).is_some());
        Ok(found.map_or(Self::Other, |(_, kind)| kind))
    }

    /// Refuses a file that an output of this kind must not replace.
    pub(super) fn may_replace(self, path: &Path) -> io::Result<()> {
        // A store is added to and not replaced, and a finished one may be read-only.
        let Some(file) = path.metadata().ok().filter(|file| file.is_file() && self != Self::Store) else {
            return Ok(());
        };
        let held = match Self::of(path)? {
            _ if file.permissions().readonly() => "is read-only",
            held if held == self => return Ok(()),
            Self::Other => return Ok(()),
            Self::Store => "holds a result store or another database",
            Self::Checkpoint => "holds a checkpoint",
            Self::Game => "holds a saved game",
            Self::Certificate => "holds a certificate",
        };
        Err(io::Error::new(io::ErrorKind::PermissionDenied, format!("it {held}, and was left as it is")))
    }
}
