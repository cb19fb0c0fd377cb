//! One hard position on many machines.

mod subquestion;
mod top;

pub use subquestion::SubQuestion;
pub use top::solve;
