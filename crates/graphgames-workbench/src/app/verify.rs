//! Checking a certificate that was dropped on the page. The library does not link the checker, so the host lends it.

use serde_json::{Value, json};

use super::Refusal;
use super::reading::Upload;
use graphgames_core::budget::Budget;

/// Checks a certificate within so many bytes, for as long as the callback says to go on.
pub type Checker = fn(&[u8], usize, &dyn Fn() -> bool) -> Verdict;

/// What a [`Checker`] found.
#[derive(Debug)]
pub enum Verdict {
    /// It holds, and this is what it proves.
    Valid(String),
    /// It does not hold, for this reason.
    Invalid(String),
    /// The check did not finish, for this reason.
    Unknown(String),
}

pub(super) fn verify(checker: Checker, file: &Upload, budget: &Budget) -> Result<Value, Refusal> {
    let (meter, bytes) = (budget.start(), file.bytes()?);
    // A proof by tables or of a period has no moves, and says which it is in its first field.
    let has_moves = !bytes.windows(12).take(64).any(|text| text == br#"{"version":4"# || text == br#"{"version":2"#);
    Ok(match checker(&bytes, budget.memory(), &|| meter.check().is_ok()) {
        Verdict::Valid(claim) => json!({"valid": true, "text": claim, "playable": has_moves}),
        Verdict::Invalid(why) => json!({"valid": false, "text": why}),
        Verdict::Unknown(why) => {
            json!({"valid": null, "text": meter.check().map_or_else(|stop| stop.to_string(), |()| why)})
        }
    })
}
