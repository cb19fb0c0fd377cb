//! Keeping the proofs that tests make, so that the checker in Lean can be asked about the same ones.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

use crate::{Claim, Rejection};

/// [`crate::verify`]. If `GRAPHGAMES_KEEP_PROOFS` names a folder, the proof goes there with its claim, or null.
pub fn verify_and_keep(proof: &[u8]) -> Result<Claim, Rejection> {
    let verdict = crate::verify(proof);
    if let Some(folder) = std::env::var_os("GRAPHGAMES_KEEP_PROOFS") {
        let mut hasher = DefaultHasher::new();
        hasher.write(proof);
        let claim = serde_json::json!(verdict.as_ref().ok()).to_string();
        for (extension, bytes) in [("ggproof", proof), ("json", claim.as_bytes())] {
            let path = Path::new(&folder).join(format!("{:016x}.{extension}", hasher.finish()));
            std::fs::write(path, bytes).expect("the folder for kept proofs can be written");
        }
    }
    verdict
}
