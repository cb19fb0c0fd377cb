//! An independent check on graphgames' solvers, small enough to audit. It shares no code with them.
//!
//! [`verify`] checks a certificate, and [`verify_stream`] one that is too long to hold.
//!
//! ```
//! let certificate = br#"{"format": "graphgames-certificate", "version": 1, "game": "shannon",
//!     "graph": {"vertices": ["s", "t"], "edges": [["s", "t"], ["s", "t"]]},
//!     "terminals": ["s", "t"], "secured": [], "deleted": [],
//!     "outcome": "short", "short": {"move": null, "trees": [[1], [2]]}}"#;
//! assert!(graphgames_check::verify(certificate).is_ok());
//! ```

#![warn(missing_docs)]

mod claim;
mod graph;
mod kayles;
mod opponent;
// It serves this project's tests, and is no part of the interface.
#[doc(hidden)]
pub mod oracle;
mod proof;
mod rejection;
mod sets;
mod shannon;
mod wording;

use std::io::{BufReader, Read};

pub use claim::Claim;
pub use opponent::challenge;
pub use rejection::{Failure, Rejection};
use serde::Deserialize;

use rejection::{ensure, parse};

const FORMAT: &str = "graphgames-certificate";
const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u64>,
    game: Option<String>,
}

/// Checks a certificate of either kind, and returns what it proves. A `.ggproof` may take 4 GiB to check.
pub fn verify(certificate: &[u8]) -> Result<Claim, Rejection> {
    if !certificate.starts_with(proof::MAGIC) {
        return verify_json(certificate);
    }
    verify_stream(certificate, u32::MAX as usize, |_| true).map_err(|failure| Rejection(failure.to_string()))
}

/// Does what [`verify`] does, as the bytes arrive.
///
/// A `.ggproof` is checked within `memory` bytes. Now and then `go_on` is told how many bytes have been checked, and
/// may say no. A JSON certificate is read whole, without either.
pub fn verify_stream(mut file: impl Read, memory: usize, mut go_on: impl FnMut(u64) -> bool) -> Result<Claim, Failure> {
    let mut bytes = Vec::new();
    file.by_ref().take(proof::MAGIC.len() as u64).read_to_end(&mut bytes).map_err(Failure::Io)?;
    if bytes == proof::MAGIC {
        return proof::verify(&mut BufReader::with_capacity(1 << 16, &mut file as &mut dyn Read), memory, &mut go_on);
    }
    let is_proof = bytes.starts_with(proof::MAGIC.trim_ascii_end());
    ensure!(!is_proof, "the proof is cut off, or its line ends were changed; it must be copied as a binary file");
    file.read_to_end(&mut bytes).map_err(Failure::Io)?;
    let has_header = bytes.windows(12).take(1 << 16).any(|text| text == br#""all_moves":"#);
    ensure!(!has_header || bytes.starts_with(b"{"), "the proof is damaged: its first line is not graphgames-proof");
    Ok(verify_json(&bytes)?)
}

fn verify_json(certificate: &[u8]) -> Result<Claim, Rejection> {
    let certificate = certificate.strip_prefix("\u{feff}".as_bytes()).unwrap_or(certificate);
    let header: Header = parse(certificate)?;
    ensure!(header.format.as_deref() == Some(FORMAT), "this is not a certificate: \"format\" is not {FORMAT:?}");
    let version = header.version.unwrap_or(0);
    ensure!(version > 0, "the certificate has no version");
    ensure!(version <= VERSION, "the certificate has version {version}, and this release reads up to {VERSION}");
    match header.game.as_deref().unwrap_or_default() {
        "shannon" => shannon::verify(certificate),
        game @ ("arc-kayles" | "node-kayles") => kayles::verify(certificate, game),
        game => Err(Rejection(format!("there are no certificates for the game {}", wording::quoted(game)))),
    }
}
