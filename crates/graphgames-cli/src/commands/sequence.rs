//! `sequence`.

use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use graphgames::rulesets::{Feature, Ruleset};
use graphgames::scene::Look;
use graphgames::source;
use graphgames_core::files::{Kind, Roster, is_replaceable, is_standard_output};
use graphgames_core::text::{grouped, printable};
use graphgames_workbench::census::Terms;
use graphgames_workbench::sequence::{self, Family, Sequence, Shelf, Stream};
use graphgames_workbench::service::Plan;

use crate::budget::BudgetArgs;
use crate::output::{Exit, Output, SHOWN, notice, save, usage};
use crate::picture::{self, has_extension, picture_path};
use crate::position::{PositionArgs, game_parser};
use crate::question::{MoveArgs, ValueArgs};
use crate::status::Status;

/// Between two writings of the terms so far, this many times as long goes by as the last one took.
const PAUSE: u32 = 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game
    #[arg(value_parser = game_parser())]
    game: &'static Ruleset,
    /// A board, expression or file name with up to three parameters in braces, such as 'grid:{r}x{c}' or 'path:{2*n+1}'
    family: String,
    /// A parameter's values, with both ends: 1..200, r=1..4, or 1..99:2 for a step of 2. Give one for each, or one for all
    #[arg(long = "range", value_name = "A..B", required = true)]
    ranges: Vec<String>,
    /// Write CSV to this file, or to standard output if none is named
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    csv: Option<PathBuf>,
    /// Write an OEIS b-file to this file, or to standard output if none is named
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    b_file: Option<PathBuf>,
    /// Write the table as LaTeX to this file, or to standard output if none is named
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    latex: Option<PathBuf>,
    /// Write the derived recurrence to this file, as LaTeX if it is FILE.tex, or to standard output if none is named
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    recurrence: Option<PathBuf>,
    /// Go on past the range until a period is proved, or the budget ends
    #[arg(long)]
    prove: bool,
    /// Test a formula for the value, such as 'n % 3', or for whether the first player wins, such as 'n % 2 == 1'
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    conjecture: Option<String>,
    /// Write the proof of the period, for `verify`
    #[arg(long, value_name = "FILE.ggproof")]
    certificate: Option<PathBuf>,
    /// Keep what is found in this result store, and go on from what it has
    #[arg(long, value_name = "FILE")]
    store: Option<PathBuf>,
    /// Draw a plot, or a heat map for several parameters, as FILE.svg, FILE.png, or TikZ in FILE.tex
    #[arg(long, value_name = "FILE", value_parser = picture_path)]
    draw: Option<PathBuf>,
    /// Draw without colour
    #[arg(long)]
    black_and_white: bool,
    #[command(flatten)]
    value: ValueArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    fn printed(&self) -> usize {
        [&self.csv, &self.b_file, &self.latex, &self.recurrence]
            .into_iter()
            .flatten()
            .filter(|path| **path == *"-")
            .count()
    }

    /// The question and the family, if the outputs have a place each.
    fn question(&self, out: &Output) -> Result<(Plan, Family)> {
        let plan = self.value.plan(self.game, &MoveArgs::default(), &self.position)?;
        let is_clash = self.printed() + usize::from(out.is_json) > 1 || (self.csv.is_some() && self.csv == self.b_file);
        ensure!(!is_clash, usage("two outputs would go to one place; name a file for each"));
        let family =
            Family::new(&self.family, &self.ranges, &plan).map_err(usage)?.proving(self.prove).asked_by(&out.command);
        let family = family.testing(self.conjecture.as_deref(), &plan).map_err(usage)?;
        Ok((plan, family))
    }

    /// Adds the files that the family names.
    pub(super) fn add_members(&self, files: &mut Roster, out: &Output) -> Result<()> {
        let (_, family) = self.question(out)?;
        let outputs =
            [&self.csv, &self.b_file, &self.latex, &self.recurrence, &self.certificate, &self.store, &self.draw];
        // Looking for a million files takes longer than a recurrence does.
        if outputs.into_iter().flatten().count() == self.printed() {
            return Ok(());
        }
        let read: std::collections::BTreeSet<_> =
            family.members().flat_map(|name| source::files(name.as_ref())).collect();
        read.into_iter().for_each(|file| files.reads("a graph", file));
        Ok(())
    }
}

/// Writes CSV or a b-file as the terms are found: to standard output line by line, and to a file whole and atomically.
///
/// Until the run is complete, a file from an earlier one is replaced only by a text that has all of its terms.
struct Outlet<'a> {
    path: &'a Path,
    stream: Stream,
    due: Instant,
    written: usize,
    /// What the file held before the run, until it has been replaced.
    earlier: String,
}

/// Whether each line of `earlier` is in its place in `text`, where a term that was unknown may since have been found.
fn covers(text: &str, earlier: &str) -> bool {
    let is_term = |line: &&str| !line.starts_with('#');
    let mut lines = text.lines().filter(is_term);
    earlier.lines().filter(is_term).map(|line| line.trim_end_matches(',')).all(|old| {
        lines.next().and_then(|new| new.strip_prefix(old)).is_some_and(|rest| rest.is_empty() || rest.starts_with(','))
    })
}

fn holds_text(path: &Path) -> bool {
    path != "-" && path.is_file() && !is_standard_output(path) && path.metadata().is_ok_and(|file| file.len() > 0)
}

fn leave(path: &Path) {
    notice(format_args!("{} was left as it is, since this run ended early and the file may hold more", path.display()));
}

impl Outlet<'_> {
    /// Says whether it wrote.
    fn write(&mut self, table: &Sequence, is_complete: bool, out: &mut Output) -> Result<bool> {
        if self.path == "-" {
            return out.raw(self.stream.more(table, true)).map(|()| true);
        }
        let text = self.stream.clone().more(table, true);
        if !is_complete && !covers(&text, &self.earlier) {
            return Ok(false);
        }
        save(self.path, Kind::Other, |file| file.write_all(text.as_bytes()))?;
        self.earlier.clear();
        Ok(true)
    }

    fn update(&mut self, table: &Sequence, out: &mut Output) -> Result<()> {
        let (began, [done, _]) = (Instant::now(), table.progress());
        if done == self.written || began < self.due {
            return Ok(());
        }
        if self.path == "-" {
            out.raw(self.stream.more(table, false))?;
            out.finish()?;
        } else if table.has_terms() && is_replaceable(self.path) {
            // A failure is reported when the file is written for the last time.
            let _ = self.write(table, false, out);
            self.due = Instant::now() + (began.elapsed() * PAUSE).min(Duration::from_secs(10));
        }
        self.written = done;
        Ok(())
    }
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Exit> {
    let (plan, family) = args.question(out)?;
    let has_b_file = args.game.has(Feature::Values) && family.is_list() && !plan.outcome_only;
    ensure!(
        has_b_file || args.b_file.is_none(),
        usage("a b-file needs Grundy values and one parameter, with a step of 1")
    );
    if let Some(why) = sequence::underivable(&plan).filter(|_| args.recurrence.is_some() || args.certificate.is_some())
    {
        return Err(usage(format!("there can be no recurrence or proof, as {why}")).into());
    }
    let is_named_well = args.certificate.as_ref().is_none_or(|path| has_extension(path, "ggproof"));
    ensure!(is_named_well, usage("the name of a period's proof must end in .ggproof"));

    let mut store = args.store.as_ref().map(|path| Terms::open(path, &plan)).transpose()?;
    let mut outlets = Vec::new();
    for (path, stream) in [(&args.csv, Stream::csv()), (&args.b_file, Stream::b_file())] {
        let Some(path) = path else { continue };
        let earlier = if holds_text(path) {
            std::fs::read(path).with_context(|| path.display().to_string())?
        } else {
            Vec::new()
        };
        outlets.push(Outlet {
            path,
            stream,
            due: Instant::now(),
            written: 0,
            earlier: String::from_utf8_lossy(&earlier).into(),
        });
    }
    let is_streaming = outlets.iter().any(|outlet| outlet.path == "-");
    let (status, mut fault) = (Status::new(!(is_streaming && std::io::stdout().is_terminal())), Ok(()));
    let mut report = |table: &Sequence, board: &dyn Fn() -> String| {
        let [done, all] = table.progress();
        status.show(|| format!("{} of {} terms; solving {}", grouped(done), grouped(all), printable(&board())));
        fault = outlets.iter_mut().try_for_each(|outlet| outlet.update(table, out));
        if fault.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let shelf: &mut dyn Shelf = if let Some(store) = &mut store { store } else { &mut () };
    let table = sequence::tabulate(&plan, &family, args.value.threads(1), &args.budget.silent(), shelf, &mut report)?;
    drop(status);
    table.errors().take(SHOWN).for_each(notice);

    // The table is given even if a file fails, since it may have taken hours.
    let is_complete = table.stopped().is_none() && fault.is_ok();
    let mut written = vec![fault, store.as_mut().map_or(Ok(()), |store| Ok(store.save()?))];
    for outlet in &mut outlets {
        written.push(outlet.write(&table, is_complete, out).map(|has_written| {
            if !has_written {
                leave(outlet.path)
            }
        }));
    }
    // A picture or a typeset table cannot be compared with the one before it.
    let may_write = |path: &&PathBuf| {
        let is_kept = !is_complete && holds_text(path);
        is_kept.then(|| leave(path)).is_none()
    };
    let mut write = |path: &PathBuf, text: String| match *path == *"-" {
        true => out.raw(text),
        false => save(path, Kind::Other, |file| file.write_all(text.as_bytes())),
    };
    written.extend(args.latex.iter().filter(may_write).map(|path| write(path, table.to_latex())));
    written.extend(args.recurrence.iter().map(|path| write(path, table.recurrence(has_extension(path, "tex"))?)));
    let look = Look { black_and_white: args.black_and_white, ..Look::default() };
    written
        .extend(args.draw.iter().filter(may_write).map(|path| picture::write(&table, look, Some(&out.command), path)));
    let is_exhausted = table.stopped().is_some() || table.is_unproved();
    if let Some(path) = &args.certificate {
        match table.proof().with_context(|| format!("{} was not written", path.display())) {
            Ok(proof) => written.push(save(path, Kind::Certificate, |file| file.write_all(&proof))),
            Err(error) if is_exhausted => notice(format_args!("{error:#}")),
            Err(error) => written.push(Err(error)),
        }
    }
    if out.is_json {
        out.json_text(&table.to_json())?;
    } else if args.printed() == 0 {
        table.explain().iter().try_for_each(|line| out.line(line))?;
    }
    out.finish()?;
    written.into_iter().collect::<Result<()>>()?;
    Ok(match (table.errors().len(), is_exhausted) {
        (0, false) => Exit::Answered,
        (0, true) => Exit::Exhausted,
        _ => Exit::BadInput,
    })
}
