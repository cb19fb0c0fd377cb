//! Getting a file's bytes, and undoing gzip, within the limit on size.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use super::{Excess, Fault};
use graphgames_core::text::grouped;

pub(super) const ZIP: &[u8] = b"PK\x03\x04";
const GZIP: &[u8] = b"\x1f\x8b";

pub(super) fn too_long(limit: u64) -> Fault {
    let cause = format!("the file is too large: the limit is {} bytes, unpacked", grouped(limit));
    Fault { excess: Some(Excess::Bytes), ..cause.into() }
}

/// Refuses what is plainly not text, so that an endless stream of zeros is not read to the limit.
fn check_start(start: &[u8]) -> Result<(), Fault> {
    let cause = match start {
        [0xd0, 0xcf, 0x11, 0xe0, ..] => "this is an .xls or encrypted workbook; save the sheet as .xlsx or CSV",
        [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] | [0xfd, b'7', b'z', ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] => {
            "only gzip is unpacked; unpack this file first"
        }
        [0, 0, 0, 0, ..] => "the file holds binary data, not text",
        _ => return Ok(()),
    };
    Err(Fault::whole(cause))
}

pub(super) fn failed(error: &io::Error) -> Fault {
    match error.kind() {
        io::ErrorKind::OutOfMemory => Fault::whole("the file is too large for the memory available"),
        io::ErrorKind::UnexpectedEof => Fault::whole("the gzip data stops short; is the file cut off?"),
        _ => Fault::whole(error),
    }
}

/// A file's content, unpacked: its first bytes, and the rest if there are more.
pub(super) struct Content<'a> {
    pub(super) head: Vec<u8>,
    /// It ends one byte past the limit.
    pub(super) rest: Option<io::Take<Box<dyn Read + 'a>>>,
}

impl<'a> Content<'a> {
    /// How much is read before the format is chosen.
    const HEAD: u64 = 1 << 20;

    pub(super) fn new(stream: Box<dyn Read + 'a>, limit: u64) -> Result<Self, Fault> {
        let packed = Self::start(stream, limit)?;
        if !packed.head.starts_with(GZIP) {
            return Ok(packed);
        }
        let rest: Box<dyn Read> = packed.rest.map_or(Box::new(io::empty()), |rest| Box::new(rest));
        Self::start(Box::new(MultiGzDecoder::new(io::Cursor::new(packed.head).chain(rest))), limit)
    }

    fn start(stream: Box<dyn Read + 'a>, limit: u64) -> Result<Self, Fault> {
        let (mut head, mut rest) = (Vec::new(), stream.take(limit.saturating_add(1)));
        rest.by_ref().take(Self::HEAD).read_to_end(&mut head).map_err(|error| failed(&error))?;
        check_start(&head)?;
        if rest.limit() == 0 {
            return Err(too_long(limit));
        }
        // A terminal would wait for a second end of input.
        Ok(Self { rest: (head.len() as u64 == Self::HEAD).then_some(rest), head })
    }

    /// Reads to the end. `size` is how much to expect, or 0.
    pub(super) fn whole(self, size: u64, limit: u64) -> Result<Vec<u8>, Fault> {
        let Self { head: mut bytes, rest: Some(mut rest) } = self else { return Ok(self.head) };
        let room = bytes.try_reserve_exact((size as usize).saturating_sub(bytes.len())).map_err(io::Error::from);
        room.and_then(|()| rest.read_to_end(&mut bytes)).map_err(|error| failed(&error))?;
        if rest.limit() == 0 { Err(too_long(limit)) } else { Ok(bytes) }
    }
}
