//! `boards`.

use anyhow::Result;
use graphgames::boards;
use serde_json::json;

use crate::output::{Exit, Output};

pub(super) fn run(out: &mut Output) -> Result<Exit> {
    let all = boards::all().iter();
    if out.is_json {
        let boards: Vec<_> = all.map(|board| json!({"name": board.pattern(), "about": board.about()})).collect();
        out.json(&json!({ "boards": boards }))?;
    } else {
        for board in all {
            out.line(format_args!("{:<23}{}", board.pattern(), board.about()))?;
        }
    }
    Ok(Exit::Answered)
}
