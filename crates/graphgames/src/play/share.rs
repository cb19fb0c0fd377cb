//! Share codes: a saved game, compressed with zlib and written in URL-safe Base64. zlib's checksum catches typos.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use super::{PlayError, Record};
use graphgames_boards as boards;
use graphgames_core::graph::StoredGraph;

const PREFIX: &str = "gg1_";
const MOST_UNPACKED: u64 = 16 << 20;

/// The code in `text`, which may be a whole link.
fn code_in(text: &str) -> Option<&str> {
    let code = text.trim().rsplit(['#', '/', '=']).next()?;
    let (version, body) = code.strip_prefix("gg")?.split_once('_')?;
    let is_base64 = body.len() >= 20 && body.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    (version.parse::<u32>().is_ok() && is_base64).then_some(code)
}

/// Whether text looks like a share code, or a link that ends in one.
pub fn is_code(text: &str) -> bool {
    code_in(text).is_some()
}

impl Record {
    /// The whole record as one word that is safe in a URL and a shell.
    pub fn to_code(&self) -> String {
        let graph = StoredGraph::of(self.graph());
        // A puzzle takes a search to build, which is too slow for every move, so its graph goes in the code.
        let name = &self.setup().name;
        let is_built_in = !name.starts_with("puzzle")
            && boards::build_contained(name).is_ok_and(|board| StoredGraph::of(&board) == graph);
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
        let packed =
            packer.write_all(self.serialise((!is_built_in).then_some(graph)).as_bytes()).and_then(|()| packer.finish());
        format!("{PREFIX}{}", URL_SAFE_NO_PAD.encode(packed.expect("writing to memory succeeds")))
    }

    /// Opens a share code, or a link that ends in one. It never reads a file.
    pub fn from_code(text: &str) -> Result<Self, PlayError> {
        let code = code_in(text).ok_or_else(|| PlayError("this is not a share code".into()))?;
        let newer =
            || PlayError(format!("the share code is from a newer release; this one reads those that start {PREFIX}"));
        let damaged = || PlayError("the share code is damaged or cut off".into());
        let packed = URL_SAFE_NO_PAD.decode(code.strip_prefix(PREFIX).ok_or_else(newer)?).map_err(|_| damaged())?;
        let mut json = Vec::new();
        ZlibDecoder::new(&packed[..]).take(MOST_UNPACKED).read_to_end(&mut json).map_err(|_| damaged())?;
        if json.len() as u64 == MOST_UNPACKED {
            return Err(PlayError("the game is too large for a share code; save it as a file".into()));
        }
        Self::from_json(&json)
    }
}
