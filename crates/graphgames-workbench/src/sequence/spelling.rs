//! Whether the proof of a period is about a family, however each spells it.

use serde::Deserialize;

use super::Family;
use super::derived::{Length, Recognised};
use crate::service::Plan;
use graphgames_impartial::thin::{Arm, Shape};

#[derive(Deserialize)]
struct Parameter {
    name: String,
    first: u64,
}

/// The fields of a checked claim that say what it is about.
#[derive(Deserialize)]
struct Subject {
    shape: Shape,
    parameters: Vec<Parameter>,
    lengths: Vec<Length>,
}

/// Whether some order and direction of the arms that are not yet `chosen` makes the two shapes equal.
fn matches(ours: (&Shape, &[Length]), theirs: (&Shape, &[Length]), chosen: &mut Vec<(usize, Arm)>) -> bool {
    let Some(length) = theirs.1.get(chosen.len()) else {
        let arms = chosen.iter().map(|(_, arm)| Arm { origin: 0, ..arm.clone() }).collect();
        return Shape { core: ours.0.core.clone(), arms }.tidied().0 == *theirs.0;
    };
    (0..ours.1.len()).any(|arm| {
        let is_free = ours.1[arm] == *length && chosen.iter().all(|(taken, _)| *taken != arm);
        [ours.0.arms[arm].clone(), ours.0.arms[arm].reversed()].into_iter().filter(|_| is_free).any(|turned| {
            chosen.push((arm, turned));
            let is_found = matches(ours, theirs, chosen);
            chosen.pop();
            is_found
        })
    })
}

/// Whether the claim's graphs are seen to be isomorphic to the pattern's, member by member.
///
/// Parameters go by name if the names are the same, and otherwise by their order.
pub fn is_about(claim: &serde_json::Value, pattern: &str) -> bool {
    let compare = || {
        let (theirs, mut family) =
            (Subject::deserialize(claim).ok()?, Family::new(pattern, &["1".into()], &Plan::default()).ok()?);
        let place = |name: &str| theirs.parameters.iter().position(|parameter| parameter.name == name);
        if family.axes.iter().all(|axis| place(&axis.name).is_some()) {
            family.axes.sort_by_key(|axis| place(&axis.name));
        }
        let ours = Recognised::new(&family, &family.point(0), 0).ok()?;
        let growth = ours.growth(&family, &family.point(0), 0)?;
        let is_wide = theirs.parameters.iter().zip(&growth.firsts).all(|(parameter, &first)| parameter.first >= first);
        let is_alike = is_wide && growth.lengths.len() == theirs.lengths.len();
        Some(
            is_alike
                && matches(
                    (&ours.form.shape, &growth.lengths),
                    (&theirs.shape.tidied().0, &theirs.lengths),
                    &mut Vec::new(),
                ),
        )
    };
    compare() == Some(true)
}
