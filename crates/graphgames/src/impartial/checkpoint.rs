//! Checkpoints: every fact in the table, in a file that `docs/kayles.md` specifies.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::kernel::compact::MAX_ORDER;
use super::knowledge::Knowledge;
use super::solution::SolveError;
use super::table::{Cursor, Hash, Table};
use super::{AnyRule, Position};
use crate::budget::{Instant, Meter, Stop};
use crate::files::write_atomically;
use crate::options::Options;
use crate::random::mix;
use crate::text::printable;

const MAGIC: [u8; 16] = *b"graphgames-kchk\n";
/// Version 2 adds the rule's id, so the two games that need none are still saved as version 1.
const VERSION: u64 = 2;
const LONGEST_ID: u64 = 1 << 10;
/// Names the colouring, the hash and the numbering, which together decide under what key a graph is looked up.
const KEY_SCHEME: u64 = 1;
const INTERVAL: Duration = Duration::from_secs(300);
const DAMAGED: &str = "the checkpoint is damaged or cut off";

pub(crate) struct Saver {
    path: PathBuf,
    /// The first two bits of its keys, and the id of a rule that those do not name.
    rules: (u64, Option<String>),
    fingerprint: u64,
    /// Whether this call made the file.
    is_new: bool,
    interval: Duration,
    /// When the last save ended, and how long the search runs before the next.
    last: Mutex<(Instant, Duration)>,
}

/// Why a file was not read to its end.
enum Unread {
    Refused(String),
    Stopped(Stop),
}

impl From<io::Error> for Unread {
    fn from(error: io::Error) -> Self {
        Self::Refused(if error.kind() == io::ErrorKind::UnexpectedEof { DAMAGED.into() } else { error.to_string() })
    }
}

fn require(condition: bool, cause: impl Into<String>) -> Result<(), Unread> {
    if condition { Ok(()) } else { Err(Unread::Refused(cause.into())) }
}

fn read_word(file: &mut impl Read) -> io::Result<u64> {
    let mut bytes = [0; 8];
    file.read_exact(&mut bytes).map(|()| u64::from_le_bytes(bytes))
}

fn read_id(file: &mut impl Read) -> Result<String, Unread> {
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

impl Saver {
    pub(crate) fn new(rule: &AnyRule, key_head: u64, position: &Position, options: &Options) -> Option<Self> {
        let (path, graph) = (options.checkpoint.clone()?, position.graph());
        let ends = graph.edges().map(|edge| graph.ends(edge).map(|end| end.index() as u64));
        let edges = ends.map(|[a, b]| mix(a.min(b) << 32 | a.max(b)));
        let fingerprint = edges.fold(graph.vertex_count() as u64, u64::wrapping_add);
        let interval = options.checkpoint_interval.unwrap_or(INTERVAL);
        let rules = (key_head, rule.table_owner().map(String::from));
        Some(Self { path, rules, fingerprint, is_new: false, interval, last: Mutex::new((Instant::now(), interval)) })
    }

    /// Once true, this stays true until [`Saver::save`].
    pub(crate) fn is_due(&self) -> bool {
        let (ended, pause) = *self.last.lock().unwrap_or_else(PoisonError::into_inner);
        ended.elapsed() >= pause
    }

    fn error(&self, cause: impl ToString) -> SolveError {
        SolveError::Checkpoint { path: self.path.clone(), cause: cause.to_string() }
    }

    /// Loads the file. If there is none it is started, so that a bad path shows now and not after an hour.
    pub(crate) fn resume(&mut self, table: &mut Table, meter: &Meter) -> Result<Result<(), Stop>, SolveError> {
        match std::fs::metadata(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                self.is_new = true;
                return self.save(table, Some(meter)).map(Ok);
            }
            Ok(metadata) if !metadata.is_file() => return Err(self.error("a checkpoint must be an ordinary file")),
            _ => {}
        }
        match self.load(table, meter) {
            Ok(()) => Ok(Ok(())),
            Err(Unread::Stopped(stop)) => Ok(Err(stop)),
            Err(Unread::Refused(cause)) => Err(self.error(cause + "; the file was left as it is")),
        }
    }

    /// After a rule has failed, a file that this call made goes again.
    pub(crate) fn abandon(&self) {
        if self.is_new {
            let _ = std::fs::remove_file(&self.path);
        }
    }

    fn load(&self, table: &mut Table, meter: &Meter) -> Result<(), Unread> {
        let mut file = BufReader::with_capacity(1 << 16, File::open(&self.path)?);
        let length = file.get_ref().metadata()?.len();
        let mut magic = [0; MAGIC.len()];
        require(file.read_exact(&mut magic).is_ok() && magic == MAGIC, "this is not a checkpoint")?;
        let version = read_word(&mut file)?;
        let newer = format!("the checkpoint has version {version}, and this release reads up to {VERSION}");
        require((1..=VERSION).contains(&version), newer)?;
        let [scheme, key_head, fingerprint] = [read_word(&mut file)?, read_word(&mut file)?, read_word(&mut file)?];
        let rules = (key_head, (version > 1).then(|| read_id(&mut file)).transpose()?);
        let header_bytes = file.stream_position()?;

        // Nothing enters the table until the whole file has passed.
        require(length >= header_bytes + 8 && length.is_multiple_of(8), DAMAGED)?;
        file.rewind()?;
        let (mut body, mut checksum) = (file.take(length - 8), crc32fast::Hasher::new());
        while let bytes @ [_, ..] = body.fill_buf()? {
            checksum.update(bytes);
            let count = bytes.len();
            body.consume(count);
            meter.check().map_err(Unread::Stopped)?;
        }
        let mut file = body.into_inner();
        require(read_word(&mut file)? == u64::from(checksum.finalize()), DAMAGED)?;
        require(
            scheme == KEY_SCHEME,
            format!("the checkpoint has key scheme {scheme}, and this release uses {KEY_SCHEME}"),
        )?;
        require(rules == self.rules, format!("the checkpoint is for {}, not {}", name(&rules), name(&self.rules)))?;
        require(fingerprint == self.fingerprint, "the checkpoint is for another graph")?;

        file.seek(io::SeekFrom::Start(header_bytes))?;
        let mut body = file.take(length - 8 - header_bytes);
        let (mut cursor, mut key, mut checked) = (Cursor::default(), Vec::new(), length);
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
            let known = Knowledge(header as u16);
            if table.put(&mut cursor, Hash::from_header(header), &key, known, known) {
                table.tidy(meter).map_err(Unread::Stopped)?;
            }
            if body.limit() + (1 << 18) < checked {
                checked = body.limit();
                meter.check().map_err(Unread::Stopped)?;
            }
        }
        Ok(())
    }

    /// Replaces the file. A stop of `meter` leaves the old one.
    pub(crate) fn save(&self, table: &mut Table, meter: Option<&Meter>) -> Result<(), SolveError> {
        let began = Instant::now();
        let written = write_atomically(&self.path, |out| self.write(table, meter, out));
        // However short the interval, saving takes no more than a fifth of the time.
        let pause = self.interval.max(4 * began.elapsed());
        *self.last.lock().unwrap_or_else(PoisonError::into_inner) = (Instant::now(), pause);
        written.map_err(|error| self.error(format_args!("cannot write the checkpoint: {error}")))
    }

    fn write(&self, table: &mut Table, meter: Option<&Meter>, out: &mut dyn Write) -> io::Result<()> {
        let (mut block, mut checksum) = (MAGIC.to_vec(), crc32fast::Hasher::new());
        let (key_head, id) = &self.rules;
        let version = if id.is_some() { VERSION } else { 1 };
        block.extend([version, KEY_SCHEME, *key_head, self.fingerprint].map(u64::to_le_bytes).as_flattened());
        if let Some(id) = id {
            block.extend((id.len() as u64).to_le_bytes().iter().chain(id.as_bytes()));
            block.resize(block.len().next_multiple_of(8), 0);
        }
        table.try_for_each(|hash, key, known| {
            let short = u8::try_from(key.len()).unwrap_or(0);
            let header = hash.bits() | u64::from(short) << 16 | u64::from(known.0);
            let words =
                std::iter::once(header).chain((short == 0).then_some(key.len() as u64)).chain(key.iter().copied());
            words.for_each(|word| block.extend(word.to_le_bytes()));
            if block.len() >= 1 << 16 {
                checksum.update(&block);
                out.write_all(&block)?;
                block.clear();
                meter.map_or(Ok(()), Meter::check).map_err(io::Error::other)?;
            }
            Ok::<(), io::Error>(())
        })?;
        checksum.update(&block);
        block.extend(u64::from(checksum.finalize()).to_le_bytes());
        out.write_all(&block)
    }
}
