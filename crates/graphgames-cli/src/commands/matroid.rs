//! `solve matroid`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use graphgames::matroid::{self, Binary, Dual, Matroid};
use graphgames::shannon::Side;
use graphgames_core::text::counted;
use serde_json::json;

use super::network::{TimeLimit, unknown};
use crate::input::{bytes_of, name_of};
use crate::output::{Exit, Output, SHOWN};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A matrix of 0s and 1s, one row a line, or - for standard input. Its columns are added modulo 2
    #[arg(value_name = "FILE")]
    matrix: PathBuf,
    /// The column that plays the terminal edge, from 1. Short must span it with the others
    #[arg(long, value_name = "K")]
    element: usize,
    /// Play on the dual matroid, which swaps the roles of Short and Cut
    #[arg(long)]
    dual: bool,
    #[command(flatten)]
    limit: TimeLimit,
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Exit> {
    let name = name_of(&args.matrix);
    let columns = Binary::read(&bytes_of(&args.matrix)?, &name)?;
    let (element, size) = (args.element, columns.size());
    ensure!(
        (1..=size).contains(&element),
        "{name}: there is no column {element}: the matrix has {}, numbered from 1",
        counted(size, "column")
    );
    let played: &dyn Matroid = if args.dual { &Dual::new(&columns) } else { &columns };
    let solution = match matroid::solve(played, element - 1, &args.limit.budget()) {
        Ok(solution) => solution,
        Err(stop) => return unknown(stop, out),
    };
    if out.is_json {
        let numbers = |set: &[usize]| set.iter().map(|element| element + 1).collect::<Vec<_>>();
        let [short, cut] = [Side::Short, Side::Cut].map(|side| numbers(solution.winning_moves(side)));
        out.json(&json!({
            "outcome": solution.outcome(),
            "winning_moves": { "short": short, "cut": cut },
            "bases": solution.bases().map(|bases| bases.each_ref().map(|base| numbers(base))),
            "rank": played.rank(&Vec::from_iter(0..size)),
        }))?;
    } else {
        solution.explain(SHOWN).iter().try_for_each(|line| out.line(line))?;
    }
    Ok(Exit::Answered)
}
