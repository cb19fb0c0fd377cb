//! Choosing the links that make a network safe, and then drawing them.

use std::time::Duration;

use super::BadRequest;
use graphgames_core::budget::{Budget, Stop};
use graphgames_core::{Graph, VertexId};
use graphgames_scene::{Layout, Scene};
use graphgames_shannon::network::{self, Link, Parallel, Reinforcement};
use graphgames_shannon::shannon::check_terminals;

/// Here the list is the answer, so an explanation shows more of it than elsewhere.
pub const SHOWN: usize = 40;

/// The search for some terminals always has an answer in hand, so it need not keep anyone waiting unasked.
const PAIR_TIME: Duration = Duration::from_secs(10);

/// A network to make safe.
#[derive(Clone, Debug)]
pub struct Request {
    /// The network.
    pub graph: Graph,
    /// The links to choose the cheapest from. Without them, any two sites may be linked.
    pub candidates: Option<Vec<Link>>,
    /// The sites to make safe, if not all.
    pub terminals: Option<Vec<VertexId>>,
    /// Whether a new link may run beside another.
    pub parallel: Parallel,
    /// The time for the search. Terminals get ten seconds by default.
    pub timeout: Option<Duration>,
}

/// Why there are no links to show.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReinforceError {
    /// The request is wrong.
    #[error(transparent)]
    Refused(#[from] BadRequest),
    /// The budget ran out before there was any answer.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// The links to build.
#[derive(Debug)]
pub struct Reply {
    /// The network as it was.
    pub graph: Graph,
    /// The links, with their cost and what they achieve.
    pub reinforcement: Reinforcement,
    /// Where the links depart from the request, if they do.
    pub notice: Option<&'static str>,
}

impl Request {
    /// A request for the fewest links, anywhere.
    pub fn new(graph: Graph) -> Self {
        Self { graph, candidates: None, terminals: None, parallel: Parallel::Allow, timeout: None }
    }

    /// Whether a search that is stopped gives the best links so far, and so is worth stopping gently.
    pub fn answers_when_stopped(&self) -> bool {
        self.terminals.is_some()
    }

    /// Finds the links.
    pub fn run(self, budget: &Budget) -> Result<Reply, ReinforceError> {
        let timeout = self.timeout.or(self.answers_when_stopped().then_some(PAIR_TIME));
        let budget = timeout.into_iter().fold(budget.clone(), Budget::with_time);
        let (graph, avoids_parallel) = (self.graph, self.parallel == Parallel::Avoid);
        check_terminals(&graph, self.terminals.as_deref().unwrap_or_default())
            .map_err(|error| BadRequest(error.to_string()))?;
        let allowed = |links: Vec<Link>| if avoids_parallel { network::without_doubles(&graph, &links) } else { links };
        let reinforcement = match (self.candidates.map(allowed), self.terminals) {
            (None, None) => network::reinforce(&graph, self.parallel, &budget)?,
            (None, Some(pair)) => network::reinforce_between(&graph, pair, self.parallel, &budget)?,
            (Some(links), None) => network::reinforce_from(&graph, &links, &budget)?,
            (Some(links), Some(pair)) => network::reinforce_pair(&graph, pair, &links, &budget)?,
        };
        let notice = (avoids_parallel && reinforcement.doubles().contains(&true))
            .then_some("fewer than four sites cannot be safe without parallel links");
        Ok(Reply { graph, reinforcement, notice })
    }
}

impl Reply {
    /// Lines for a person.
    pub fn explain(&self) -> Vec<String> {
        self.reinforcement.explain(SHOWN)
    }

    /// The new links over the regions that were safe before, which takes an analysis of the network.
    pub fn scene(&self, layout: &Layout, budget: &Budget) -> Result<Scene, Stop> {
        Ok(self.reinforcement.scene(layout, &network::analyse(&self.graph, budget)?))
    }
}
