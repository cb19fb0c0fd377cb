//! Getting a file's bytes, and undoing gzip, within the limit on size.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::bufread::MultiGzDecoder;

use super::Fault;
use crate::text::grouped;

pub(super) const ZIP: &[u8] = b"PK\x03\x04";
const GZIP: &[u8] = b"\x1f\x8b";

pub(super) fn too_long(limit: u64) -> Fault {
    Fault::whole(format!("the file is too large: the limit is {} bytes, unpacked", grouped(limit)))
}

/// Refuses what is plainly not text, so that an endless stream of zeros is not read to the limit.
fn check_start(start: &[u8]) -> Result<(), Fault> {
    let cause = match start {
        [0xd0, 0xcf, 0x11, 0xe0, ..] => "this is an .xls or encrypted workbook; save the sheet as .xlsx or CSV",
        [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] | [0xfd, b'7', b'z', ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] => {
            "only gzip is unpacked; unpack this file first, or pipe it to -"
        }
        [0, 0, 0, 0, ..] => "the file holds binary data, not text",
        _ => return Ok(()),
    };
    Err(Fault::whole(cause))
}

/// Reads to the end. `size` is how much to expect, or 0.
pub(super) fn slurp(mut stream: impl Read, size: u64, limit: u64) -> Result<Vec<u8>, Fault> {
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::OutOfMemory => Fault::whole("the file is too large for the memory available"),
        io::ErrorKind::UnexpectedEof => Fault::whole("the gzip data stops short; is the file cut off?"),
        _ => Fault::whole(error),
    };
    if size > limit {
        return Err(too_long(limit));
    }
    let mut bytes = Vec::new();
    stream.by_ref().take(8).read_to_end(&mut bytes).map_err(failed)?;
    check_start(&bytes)?;
    bytes.try_reserve_exact(size as usize).map_err(|error| failed(error.into()))?;
    // A terminal would wait for a second end of input.
    if bytes.len() == 8 {
        stream.take(limit).read_to_end(&mut bytes).map_err(failed)?;
    }
    if bytes.len() as u64 > limit { Err(too_long(limit)) } else { Ok(bytes) }
}

pub(super) fn unpack(bytes: &[u8], limit: u64) -> Result<Cow<'_, [u8]>, Fault> {
    if bytes.len() as u64 > limit {
        return Err(too_long(limit));
    }
    if bytes.starts_with(GZIP) {
        return slurp(MultiGzDecoder::new(bytes), 0, limit).map(Cow::Owned);
    }
    check_start(bytes).map(|()| bytes.into())
}
