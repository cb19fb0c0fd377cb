//! Pictures of distances and of network reports. The games' pictures are made by their rulesets.

use std::ops::Range;

use super::{Layout, Role, Scene};
use graphgames_core::text::{counted, grouped};
use graphgames_core::{VertexId, distance};
use graphgames_shannon::network::{Network, Reinforcement};

impl Scene {
    /// The vertices at distance exactly `radius` from `centre`.
    pub fn shell(layout: &Layout, centre: VertexId, radius: usize) -> Self {
        Self::distances(layout, centre, radius..radius.saturating_add(1), &format!("{radius}-shell"))
    }

    /// The vertices at distance below `radius` from `centre`.
    pub fn kernel(layout: &Layout, centre: VertexId, radius: usize) -> Self {
        Self::distances(layout, centre, 0..radius, &format!("{radius}-kernel"))
    }

    /// Every shell around `centre`.
    pub fn layers(layout: &Layout, centre: VertexId) -> Self {
        let count = distance::layers(layout.graph(), centre).shells().len();
        Self::distances(layout, centre, 0..count, &counted(count, "shell"))
    }

    fn distances(layout: &Layout, centre: VertexId, radii: Range<usize>, what: &str) -> Self {
        let mut scene = Self { graded: true, ..Self::unmarked(layout) };
        scene.mark_vertices([centre], Role::Terminal);
        let (layers, mut lit) = (distance::layers(layout.graph(), centre), 0);
        for (radius, shell) in layers.shells().enumerate().filter(|(radius, _)| radii.contains(radius)) {
            scene.group(shell, radius, radius);
            lit += shell.len();
        }
        scene.caption = format!("The {what} of {}: {}", layout.graph().name(centre), counted(lit, "vertex"));
        scene
    }

    /// A network's safe regions, its bridges and the links that a region cannot spare.
    pub fn regions(layout: &Layout, network: &Network) -> Self {
        let mut scene = Self { numbered: false, ..Self::blank(layout) };
        network.regions().iter().enumerate().for_each(|(number, region)| scene.group(region, number, number + 1));
        scene.mark_edges(network.critical_links().iter().copied(), Role::Critical);
        scene.mark_edges(network.bridges().iter().copied(), Role::Bridge);
        scene.key(Role::Critical, "its loss breaks a region");
        scene.key(Role::Bridge, "bridge");
        let (regions, pairs) = (counted(network.regions().len(), "safe region"), network.pairs());
        scene.caption = format!(
            "{regions}: {} of {} are safe",
            grouped(pairs.short),
            counted((pairs.short + pairs.first + pairs.cut) as usize, "pair")
        );
        scene
    }

    /// The links to build, over the safe regions that the network has today.
    pub fn reinforcement(layout: &Layout, network: &Network, plan: &Reinforcement) -> Self {
        let links = plan.links().iter().map(|link| link.ends()).collect();
        Self::new_links(layout, network, links, plan.terminals, plan.is_complete())
    }

    /// The same from a plan's parts.
    pub fn new_links(
        layout: &Layout,
        network: &Network,
        links: Vec<[VertexId; 2]>,
        terminals: Option<[VertexId; 2]>,
        is_complete: bool,
    ) -> Self {
        let mut scene = Self { numbered: false, ..Self::blank(layout) };
        network.regions().iter().enumerate().for_each(|(number, region)| scene.group(region, number, number + 1));
        scene.mark_vertices(terminals.into_iter().flatten(), Role::Terminal);
        scene.added = layout.route_new(&links);
        scene.legend = vec![("free", "existing link".into())];
        for (doubles, meaning) in [(false, "link to add"), (true, "link to add beside another")] {
            if let Some(link) = scene.added.iter().find(|link| link.doubles == doubles) {
                scene.legend.push((link.class(), meaning.into()));
            }
        }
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
