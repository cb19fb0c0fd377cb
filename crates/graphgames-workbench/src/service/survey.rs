//! The report on a network, on its core, and on what a scenario would change.

use super::BadRequest;
use super::reinforce::ReinforceError;
use graphgames_core::budget::Budget;
use graphgames_core::{Graph, VertexId};
use graphgames_scene::{Layout, Role, Scene};
use graphgames_shannon::network::{self, Network, Scenario};
use graphgames_shannon::shannon::{PositionError, check_terminals};

/// How a network stands.
#[derive(Debug)]
pub struct Survey {
    /// As the scenario leaves it.
    pub network: Network,
    /// As it is, if the scenario changes anything.
    pub before: Option<Network>,
    /// The sites that must stay joined.
    pub core: Option<Vec<VertexId>>,
}

impl Survey {
    /// Analyses the network, with the scenario and without.
    pub fn new(
        graph: &Graph,
        core: Option<Vec<VertexId>>,
        scenario: &Scenario,
        budget: &Budget,
    ) -> Result<Self, ReinforceError> {
        let refused = |error: PositionError| BadRequest(error.to_string());
        check_terminals(graph, core.as_deref().unwrap_or_default()).map_err(refused)?;
        if let Some(&link) = scenario.without_links.iter().find(|link| link.index() >= graph.edge_count()) {
            return Err(refused(PositionError::NoSuchEdge(link, graph.edge_count())).into());
        }
        let meter = budget.start();
        let before = (!scenario.is_empty()).then(|| network::analyse(graph, budget)).transpose()?;
        Ok(Self { network: network::analyse_if(graph, scenario, &meter.remainder())?, before, core })
    }

    /// What the scenario changes, if there is one.
    pub fn changes(&self, most: usize) -> Vec<String> {
        self.before.iter().flat_map(|before| self.network.changes(before, self.core.as_deref(), most)).collect()
    }

    /// Lines for a person. A list names at most `most` items.
    pub fn explain(&self, most: usize) -> Vec<String> {
        let core = self.core.as_ref().map(|core| self.network.explain_core(core, most));
        let parts = [self.changes(most), core.unwrap_or_default(), self.network.explain(most)];
        Vec::from_iter(parts.into_iter().filter(|lines| !lines.is_empty())).join(&String::new())
    }

    /// The object that `graphgames network --json` prints.
    pub fn to_json(&self) -> String {
        self.network.to_json_with(self.core.as_deref(), self.before.as_ref())
    }

    /// A picture, on a layout of the network as it is.
    pub fn scene(&self, layout: &Layout) -> Scene {
        let mut scene = self.network.scene(layout);
        scene.mark_vertices(self.core.iter().flatten().copied(), Role::Terminal);
        scene.key(Role::Terminal, "core site");
        scene
    }
}
