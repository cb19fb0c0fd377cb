//! `sequence`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use graphgames::files::{Roster, graph_file};
use graphgames::rulesets::Ruleset;
use graphgames::sequence::{self, Family};

use crate::budget::BudgetArgs;
use crate::output::{Exit, Output, SHOWN, notice, save, usage};
use crate::picture::{self, picture_path};
use crate::position::{PositionArgs, game_parser};
use crate::question::{MoveArgs, ValueArgs};
use crate::status::Status;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game
    #[arg(value_parser = game_parser())]
    game: &'static Ruleset,
    /// A board or file name with one or two parameters in braces, such as 'spider:1,2,{k}' or 'grid:{r}x{c}'
    family: String,
    /// A parameter's values, with both ends: 1..200, or r=1..4. Give one for each parameter, or one for both
    #[arg(long = "range", value_name = "A..B", required = true)]
    ranges: Vec<String>,
    /// Write CSV to this file, or to standard output if none is named
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    csv: Option<PathBuf>,
    /// Write an OEIS b-file to this file, or to standard output if none is named
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    b_file: Option<PathBuf>,
    /// Draw a plot, or a heat map for two parameters, as FILE.svg or FILE.png
    #[arg(long, value_name = "FILE", value_parser = picture_path)]
    draw: Option<PathBuf>,
    #[command(flatten)]
    value: ValueArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    fn printed(&self) -> usize {
        [&self.csv, &self.b_file].into_iter().flatten().filter(|path| **path == *"-").count()
    }

    /// The family, if the outputs have a place each.
    fn family(&self, out: &Output) -> Result<Family> {
        let is_clash = self.printed() + usize::from(out.is_json) > 1 || (self.csv.is_some() && self.csv == self.b_file);
        ensure!(!is_clash, usage("two outputs would go to one place; name a file for each"));
        Ok(Family::new(&self.family, &self.ranges).map_err(usage)?)
    }

    /// Adds the files that the family names.
    pub(super) fn add_members(&self, files: &mut Roster, out: &Output) -> Result<()> {
        let family = self.family(out)?;
        family.members().filter_map(|name| graph_file(name.as_ref())).for_each(|file| files.reads("a graph", file));
        Ok(())
    }
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Exit> {
    let plan = args.value.plan(args.game, &MoveArgs::default(), &args.position)?;
    let family = args.family(out)?;
    let has_b_file = !(family.is_grid() || args.game.is_partisan || plan.outcome_only);
    ensure!(has_b_file || args.b_file.is_none(), usage("a b-file needs Grundy values and one parameter"));

    let status = Status::new(true);
    let report = |board: &str| status.show(|| format!("solving {}", graphgames::text::printable(board)));
    let table = sequence::tabulate(&plan, &family, args.value.threads(1), &args.budget.silent(), report)?;
    drop(status);
    table.errors().take(SHOWN).for_each(notice);

    // The table is given even if a file fails, since it may have taken hours.
    let mut write = |path: &PathBuf, text: String| match *path == *"-" {
        true => out.raw(text),
        false => save(path, |file| file.write_all(text.as_bytes())),
    };
    let written = [
        args.csv.as_ref().map(|path| write(path, table.to_csv())),
        args.b_file.as_ref().map(|path| write(path, table.to_b_file()?)),
        args.draw.as_ref().map(|path| picture::write(&table.to_svg(), path)),
    ];
    if out.is_json {
        out.json_text(&table.to_json())?;
    } else if args.printed() == 0 {
        table.explain().iter().try_for_each(|line| out.line(line))?;
    }
    out.finish()?;
    written.into_iter().flatten().collect::<Result<()>>()?;
    Ok(match (table.errors().len(), table.stopped()) {
        (0, None) => Exit::Answered,
        (0, Some(_)) => Exit::Exhausted,
        _ => Exit::BadInput,
    })
}
