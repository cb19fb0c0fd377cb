//! Network reports as scenes.

use super::{Network, Reinforcement};
use graphgames_core::VertexId;
use graphgames_core::text::{counted, grouped};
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
        scene.mark_edges(self.critical_links().iter().copied(), Role::Critical);
        scene.mark_edges(self.bridges().iter().copied(), Role::Bridge);
        scene.key(Role::Critical, "its loss breaks a region");
        scene.key(Role::Bridge, "bridge");
        let (regions, pairs) = (counted(self.regions().len(), "safe region"), self.pairs());
        let all = counted((pairs.short + pairs.first + pairs.cut) as usize, "pair");
        scene.caption = format!("{regions}: {} of {all} are safe", grouped(pairs.short));
        scene
    }

    /// Links to build for all sites or for two, over the safe regions of today.
    pub fn scene_with(
        &self,
        layout: &Layout,
        links: &[[VertexId; 2]],
        terminals: Option<[VertexId; 2]>,
        is_complete: bool,
    ) -> Scene {
        let mut scene = self.backdrop(layout);
        scene.mark_vertices(terminals.into_iter().flatten(), Role::Terminal);
        scene.add_links(links);
        let names = terminals.map(|pair| pair.map(|site| layout.graph().name(site)));
        let whose = names.map(|[s, t]| format!(" for {s} and {t}")).unwrap_or_default();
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
        network.scene_with(layout, &links, self.terminals, self.is_complete())
    }
}
