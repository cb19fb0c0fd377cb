//! Checkpoints: the solved positions of the table. `docs/positional.md` specifies the file.

use std::io::{self, BufReader, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use crate::bits::{Bits, Cell};
use crate::board::State;
use crate::rules::Rules;
use crate::search::{Entry, Win};
use crate::table::Table;
use graphgames_core::budget::{Instant, Meter};
use graphgames_core::files::{Locked, LockedFile};
use graphgames_core::text::printable;
use graphgames_model::{Options, SolveError};

const MAGIC: &[u8; 16] = b"graphgames-mchk\n";
const VERSION: u64 = 1;
const INTERVAL: Duration = Duration::from_secs(300);

pub(crate) struct Saver {
    path: PathBuf,
    /// The whole game, which the file must be of.
    subject: Vec<u8>,
    file: Option<LockedFile>,
    interval: Duration,
    /// When it was last saved, and how long the search runs from then.
    last: (Instant, Duration),
}

impl Saver {
    fn error(&self, cause: impl std::fmt::Display) -> SolveError {
        SolveError::Resource(format!("{}: {cause}", printable(&self.path.to_string_lossy())))
    }

    /// Locks and loads the file, if one is asked for. If there is none it is started, so that a bad path shows now.
    pub(crate) fn resume<const W: usize>(
        rules: &Rules,
        options: &Options,
        table: &Table<W, Entry<W>>,
    ) -> Result<Option<Self>, SolveError> {
        let Some(path) = options.checkpoint.clone() else { return Ok(None) };
        let (subject, interval) =
            (serde_json::json!(rules).to_string().into(), options.checkpoint_interval.unwrap_or(INTERVAL));
        let mut saver = Self { path, subject, file: None, interval, last: (Instant::now(), interval) };
        if saver.path.metadata().is_ok_and(|about| !about.is_file()) {
            return Err(saver.error("a checkpoint must be an ordinary file"));
        }
        saver.file = LockedFile::open(&saver.path).map_err(|error| match error {
            Locked::InUse => saver.error("another search is using this checkpoint; wait for it, or name another file"),
            Locked::Io(error) => saver.error(error),
        })?;
        match &saver.file {
            Some(file) => {
                let loaded = saver.load(file.file(), table, options.checkpoint_trim);
                loaded.map_err(|cause| saver.error(format_args!("{cause}; the file was left as it is")))?
            }
            None => saver.save(table)?,
        }
        Ok(Some(saver))
    }

    fn load<const W: usize>(&self, file: impl Read, table: &Table<W, Entry<W>>, may_trim: bool) -> Result<(), String> {
        let mut bytes = Vec::new();
        BufReader::new(file).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
        let body = bytes.strip_prefix(MAGIC).ok_or("this is not a checkpoint of a Maker–Breaker game")?;
        let damaged = "the checkpoint is damaged or cut off";
        let (version, body) = body.split_first_chunk().ok_or(damaged)?;
        if let version @ (0 | 2..) = u64::from_le_bytes(*version) {
            return Err(format!("the checkpoint has version {version}, and this release reads {VERSION}"));
        }
        let (body, _) = body
            .split_last_chunk()
            .filter(|(body, sum)| crc32fast::hash(body).to_le_bytes() == **sum)
            .ok_or(damaged)?;
        let facts = body.strip_prefix(&self.subject[..]).ok_or("the checkpoint is of another game or another graph")?;
        let facts = facts.chunks_exact(8 * (3 * W + 1));
        if facts.len() > table.capacity() * 3 / 4 && !may_trim {
            return Err("its facts do not fit in this much memory; give more, or let the checkpoint be trimmed".into());
        }
        for fact in facts {
            let words = Vec::from_iter(fact.as_chunks().0.iter().copied().map(u64::from_le_bytes));
            let ([maker, breaker, carrier], rest) =
                ([0, W, 2 * W].map(|from| Bits::from_words(&words[from..])), words[3 * W]);
            let state = State { owned: [maker, breaker], mover: rest as usize & 1 };
            let win = Win { side: rest as usize >> 1 & 1, carrier, key: ((rest >> 16) as Cell).checked_sub(1) };
            table.write(state, |_| Entry::solved(win, (rest >> 32) as u32));
        }
        Ok(())
    }

    /// The search goes on whatever happens.
    pub(crate) fn save_if_due<const W: usize>(&mut self, table: &Table<W, Entry<W>>, meter: &Meter) {
        if let Some(Err(error)) = (self.last.0.elapsed() >= self.last.1).then(|| self.save(table)) {
            meter.warn(format_args!("{error}; the search goes on, and will keep trying"));
        }
    }

    pub(crate) fn save<const W: usize>(&mut self, table: &Table<W, Entry<W>>) -> Result<(), SolveError> {
        let began = Instant::now();
        let write = |out: &mut (dyn Write + Send)| -> io::Result<()> {
            let (mut out, mut sum) = (io::BufWriter::new(out), crc32fast::Hasher::new());
            out.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
            let mut add = |bytes: &[u8]| {
                sum.update(bytes);
                out.write_all(bytes)
            };
            add(&self.subject)?;
            for shard in table.shards() {
                for (state, entry, win) in shard.iter().filter_map(|(state, entry)| Some((state, entry, entry.win()?)))
                {
                    let key = win.key.map_or(0, |key| u64::from(key) + 1);
                    let rest = u64::from(entry.work) << 32 | key << 16 | (2 * win.side + state.mover) as u64;
                    let words = [state.owned[0].0, state.owned[1].0, win.carrier.0].into_iter().flatten().chain([rest]);
                    add(&Vec::from_iter(words.flat_map(u64::to_le_bytes)))?;
                }
            }
            out.write_all(&sum.finalize().to_le_bytes())?;
            out.flush()
        };
        let written = LockedFile::replace(&self.path, self.file.as_ref(), write).map(|file| self.file = Some(file));
        // However short the interval, saving takes no more than a fifth of the time.
        self.last = (Instant::now(), self.interval.max(4 * began.elapsed()));
        written.map_err(|error| self.error(format_args!("cannot write the checkpoint: {error}")))
    }
}
