//! The Shannon game between every pair of sites of a network, and the links to add so that Short wins them all.
//!
//! ```
//! use graphgames::budget::Budget;
//! use graphgames::network::{self, Parallel};
//!
//! let (ring, budget) = (graphgames::boards::build("cycle:5")?, Budget::default());
//! let pairs = network::analyse(&ring, &budget)?.pairs();
//! assert_eq!((pairs.short, pairs.first, pairs.cut), (0, 5, 5));
//!
//! let plan = network::reinforce(&ring, Parallel::Allow, &budget)?;
//! assert_eq!(plan.links().len(), 3);
//! assert_eq!(network::analyse(&plan.apply(&ring)?, &budget)?.regions().len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyse;
mod candidates;
mod explain;
mod fewest;
mod json;
mod link;
mod money;
mod nearby;
mod pair;
mod picture;
mod quotient;
mod reinforce;
mod rigid;
mod scenario;
mod shortest;
mod sites;
mod spatial;
#[cfg(test)]
mod tests;

pub use analyse::{Core, Network, Pairs, analyse, analyse_if};
pub use candidates::{Candidates, read_candidates};
pub use explain::{MEANINGS, NO_SPARE, amount};
pub use link::{Link, LinkError};
pub use reinforce::without_doubles;
pub use reinforce::{Parallel, Reinforcement, reinforce, reinforce_between, reinforce_from, reinforce_pair};
pub use scenario::Scenario;
