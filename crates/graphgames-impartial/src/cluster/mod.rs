//! One hard position on many machines.

mod subquestion;
mod top;

pub(crate) use subquestion::SubQuestion;
pub(crate) use top::solve;
