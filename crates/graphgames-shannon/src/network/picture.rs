//! Network reports as scenes.

use super::{Network, Reinforcement};
use graphgames_core::text::{conjoined, counted, grouped};
use graphgames_core::{EdgeId, VertexId};
use graphgames_scene::{Layout, Role, Scene};

impl Network {
    fn backdrop(&self, layout: &Layout) -> Scene {
        let mut scene = Scene::blank(layout);
        scene.numbered = false;
        self.regions().iter().enumerate().for_each(|(number, region)| scene.group(region, number, number + 1));
        scene.key_groups("safe region, by number");
        scene
    }

    /// The safe regions, the bridges and the links that a region cannot spare.
    pub fn scene(&self, layout: &Layout) -> Scene {
        let mut scene = self.backdrop(layout);
        let is_drawn = |link: &EdgeId| link.index() < layout.graph().edge_count();
        scene.mark_edges(self.critical_links().iter().copied().filter(is_drawn), Role::Critical);
        scene.mark_edges(self.bridges().iter().copied().filter(is_drawn), Role::Bridge);
        scene.mark_edges(layout.graph().edges().filter(|&link| !self.has_link(link)), Role::Deleted);
        scene.mark_vertices(self.scenario.without_sites.iter().copied(), Role::Removed);
        scene.mark_vertices(self.cut_sites().iter().copied(), Role::Decisive);
        if !self.scenario.with_links.is_empty() {
            scene.add_links(&self.scenario.with_links);
        }
        scene.key(Role::Deleted, "lost link");
        scene.key(Role::Removed, "lost site");
        scene.key(Role::Decisive, "its loss splits the network");
        scene.key(Role::Critical, "has no spare");
        scene.key(Role::Bridge, "bridge");
        let (regions, pairs) = (counted(self.regions().len(), "safe region"), self.pairs());
        let all = counted((pairs.short + pairs.first + pairs.cut) as usize, "pair");
        scene.caption = format!("{regions}: {} of {all} are safe", grouped(pairs.short));
        scene
    }

    /// Links to build for all sites or for some, over the safe regions of today.
    pub fn scene_with(
        &self,
        layout: &Layout,
        links: &[[VertexId; 2]],
        terminals: Option<&[VertexId]>,
        is_complete: bool,
    ) -> Scene {
        let mut scene = self.backdrop(layout);
        scene.mark_vertices(terminals.into_iter().flatten().copied(), Role::Terminal);
        scene.add_links(links);
        let names = terminals.map(|sites| conjoined(sites.iter().map(|&site| layout.graph().name(site)), 4));
        let whose = names.map(|names| format!(" for {names}")).unwrap_or_default();
        let shortfall = if is_complete { "" } else { ", which is not enough" };
        scene.caption = match links.len() {
            0 if is_complete => format!("No link is needed{whose}"),
            0 => format!("The candidates are not enough{whose}"),
            count => format!("{} to add{whose}{shortfall}", counted(count, "link")),
        };
        scene
    }
}

impl Reinforcement {
    /// The links to build, over the safe regions that `network` has today.
    pub fn scene(&self, layout: &Layout, network: &Network) -> Scene {
        let links = Vec::from_iter(self.links().iter().map(|link| link.ends()));
        network.scene_with(layout, &links, self.terminals.as_deref(), self.is_complete())
    }
}
