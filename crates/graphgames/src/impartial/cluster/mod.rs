//! One hard position on many machines.

mod subquestion;
mod top;

#[cfg(feature = "threads")]
pub(crate) use subquestion::SubQuestion;
pub(crate) use top::solve;
