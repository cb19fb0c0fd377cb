//! The checkpoint file, which `docs/kayles.md` specifies.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::ops::Range;

use crate::kernel::compact::MAX_ORDER;
use crate::knowledge::Knowledge;
use crate::table::Hash;
use graphgames_core::budget::{Meter, Stop};
use graphgames_core::text::printable;

const MAGIC: [u8; 16] = *b"graphgames-kchk\n";
/// Version 1 lacks the rule's id.
const VERSION: u64 = 2;
const LONGEST_ID: u64 = 1 << 10;
/// Names the colouring, the hash and the numbering, which together decide under what key a graph is looked up.
const KEY_SCHEME: u64 = 1;
const BLOCK_BYTES: usize = 1 << 16;
const DAMAGED: &str = "the checkpoint is damaged or cut off";

/// What a checkpoint is about.
pub(super) struct Subject {
    /// The first two bits of its keys, and the id of a rule that those do not name.
    pub(super) rules: (u64, Option<String>),
    pub(super) fingerprint: u64,
}

/// Why a file was not read or written to its end.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Refused(if error.kind() == io::ErrorKind::UnexpectedEof { DAMAGED.into() } else { error.to_string() })
    }
}

fn require(condition: bool, cause: impl Into<String>) -> Result<(), Fault> {
    if condition { Ok(()) } else { Err(Fault::Refused(cause.into())) }
}

fn read_word(file: &mut impl Read) -> io::Result<u64> {
    let mut bytes = [0; 8];
    file.read_exact(&mut bytes).map(|()| u64::from_le_bytes(bytes))
}

fn read_id(file: &mut impl Read) -> Result<String, Fault> {
    let length = read_word(file)?;
    require(length <= LONGEST_ID, DAMAGED)?;
    let mut bytes = vec![0; length.next_multiple_of(8) as usize];
    file.read_exact(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes[..length as usize]).into())
}

fn name((key_head, id): &(u64, Option<String>)) -> String {
    let game = id.as_deref().unwrap_or(if key_head & 1 == 0 { "Arc Kayles" } else { "Node Kayles" });
    format!("{} in {} play", printable(game), if key_head & 2 == 0 { "normal" } else { "misère" })
}

/// Where a file's facts are.
pub(super) struct Records {
    bytes: Range<u64>,
    /// Whether they are under this release's key scheme.
    pub(super) has_our_keys: bool,
}

/// Checks a whole file.
pub(super) fn check(file: &File, subject: &Subject, meter: &Meter) -> Result<Records, Fault> {
    let (length, mut file) = (file.metadata()?.len(), BufReader::with_capacity(BLOCK_BYTES, file));
    let mut magic = [0; MAGIC.len()];
    require(file.read_exact(&mut magic).is_ok() && magic == MAGIC, "this is not a checkpoint")?;
    let version = read_word(&mut file)?;
    let newer = format!("the checkpoint has version {version}, and this release reads up to {VERSION}");
    require((1..=VERSION).contains(&version), newer)?;
    let [scheme, key_head, fingerprint] = [read_word(&mut file)?, read_word(&mut file)?, read_word(&mut file)?];
    let rules = (key_head, (version > 1).then(|| read_id(&mut file)).transpose()?.filter(|id| !id.is_empty()));
    let header_bytes = file.stream_position()?;

    require(length >= header_bytes + 8 && length.is_multiple_of(8), DAMAGED)?;
    file.rewind()?;
    let (mut body, mut checksum) = (file.take(length - 8), crc32fast::Hasher::new());
    while let bytes @ [_, ..] = body.fill_buf()? {
        checksum.update(bytes);
        let count = bytes.len();
        body.consume(count);
        meter.check()?;
    }
    require(read_word(&mut body.into_inner())? == u64::from(checksum.finalize()), DAMAGED)?;
    let bare = |(_, id): &(u64, Option<String>)| Some(id.as_ref()?.rsplit_once('#')?.0.to_owned());
    let is_changed = rules.1 != subject.rules.1 && bare(&rules).is_some() && bare(&rules) == bare(&subject.rules);
    require(!is_changed, "the rule had other moves when the checkpoint was saved, so give it a new id and a new file")?;
    require(rules == subject.rules, format!("the checkpoint is for {}, not {}", name(&rules), name(&subject.rules)))?;
    require(fingerprint == subject.fingerprint, "the checkpoint is for another graph")?;
    Ok(Records { bytes: header_bytes..length - 8, has_our_keys: scheme == KEY_SCHEME })
}

/// Calls `visit` with each fact among the records that [`check`] found.
pub(super) fn read(
    mut file: &File,
    Records { bytes: records, .. }: &Records,
    meter: Option<&Meter>,
    mut visit: impl FnMut(Hash, &[u64], Knowledge) -> Result<(), Fault>,
) -> Result<(), Fault> {
    file.seek(io::SeekFrom::Start(records.start))?;
    let mut body = BufReader::with_capacity(BLOCK_BYTES, file).take(records.end - records.start);
    let (mut key, mut checked) = (Vec::new(), records.end);
    while body.limit() > 0 {
        let header = read_word(&mut body)?;
        let words = match header >> 16 & 0xFF {
            0 => read_word(&mut body)?,
            words => words,
        };
        require((1..=(MAX_ORDER * MAX_ORDER / 64) as u64).contains(&words), DAMAGED)?;
        key.clear();
        for _ in 0..words {
            key.push(read_word(&mut body)?);
        }
        visit(Hash::from_header(header), &key, Knowledge(header as u16))?;
        if body.limit() + (1 << 18) < checked {
            checked = body.limit();
            meter.map_or(Ok(()), Meter::check)?;
        }
    }
    Ok(())
}

/// A file that is being written.
pub(super) struct Writer<'a> {
    out: &'a mut dyn Write,
    meter: Option<&'a Meter>,
    block: Vec<u8>,
    checksum: crc32fast::Hasher,
}

impl<'a> Writer<'a> {
    pub(super) fn new(out: &'a mut dyn Write, subject: &Subject, meter: Option<&'a Meter>) -> Self {
        let (mut block, (key_head, id)) = (MAGIC.to_vec(), &subject.rules);
        let id = id.as_deref().unwrap_or_default();
        block.extend([VERSION, KEY_SCHEME, *key_head, subject.fingerprint].map(u64::to_le_bytes).as_flattened());
        block.extend((id.len() as u64).to_le_bytes().iter().chain(id.as_bytes()));
        block.resize(block.len().next_multiple_of(8), 0);
        Self { out, meter, block, checksum: crc32fast::Hasher::new() }
    }

    pub(super) fn add(&mut self, hash: Hash, key: &[u64], known: Knowledge) -> Result<(), Fault> {
        let short = u8::try_from(key.len()).unwrap_or(0);
        let header = hash.bits() | u64::from(short) << 16 | u64::from(known.0);
        let words = std::iter::once(header).chain((short == 0).then_some(key.len() as u64)).chain(key.iter().copied());
        words.for_each(|word| self.block.extend(word.to_le_bytes()));
        if self.block.len() >= BLOCK_BYTES {
            self.checksum.update(&self.block);
            self.out.write_all(&self.block)?;
            self.block.clear();
            self.meter.map_or(Ok(()), Meter::check)?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<(), Fault> {
        self.checksum.update(&self.block);
        self.block.extend(u64::from(self.checksum.finalize()).to_le_bytes());
        Ok(self.out.write_all(&self.block)?)
    }
}
