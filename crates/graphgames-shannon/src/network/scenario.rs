//! What if: a network with some of its links or sites lost, or with new links.

use super::{Core, Network};
use graphgames_core::text::{counted, grouped, listed, printable};
use graphgames_core::{EdgeId, VertexId};

/// Changes to a network. Every site and link keeps its number, and new links come last.
#[derive(Clone, Debug, Default)]
pub struct Scenario {
    /// Sites that are lost, with all their links.
    pub without_sites: Vec<VertexId>,
    /// Links that are lost.
    pub without_links: Vec<EdgeId>,
    /// Links that are built.
    pub with_links: Vec<[VertexId; 2]>,
}

impl Scenario {
    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.without_sites.is_empty() && self.without_links.is_empty() && self.with_links.is_empty()
    }
}

impl Network {
    /// Lines for a person, on what its scenario changes in the network as it was. A list names at most `most` items.
    pub fn changes(&self, before: &Self, core: Option<&[VertexId]>, most: usize) -> Vec<String> {
        let (graph, Scenario { without_sites, without_links, with_links }) = (&self.graph, &self.scenario);
        let name = |site| printable(graph.name(site));
        let lost = without_sites
            .iter()
            .map(|&site| name(site).into())
            .chain(without_links.iter().map(|&link| self.link_name(link)));
        let lost = Some(Vec::from_iter(lost))
            .filter(|lost| !lost.is_empty())
            .map(|lost| format!("without {}", listed(lost, most)));
        let built = with_links.iter().map(|&[a, b]| format!("{} – {}", name(a), name(b)));
        let built = (!with_links.is_empty()).then(|| format!("with {}", listed(built, most)));
        let mut lines = vec![format!("What changes {}:", Vec::from_iter(lost.into_iter().chain(built)).join(", and "))];

        let [was, is] = [before, self].map(|network| network.pairs().short);
        lines.extend((was != is).then(|| format!("  The safe pairs go from {} to {}.", grouped(was), grouped(is))));
        let [was, is] = [before, self].map(Self::missing_links);
        lines.extend(
            (was != is).then(|| format!("  Making all of it safe takes {}, not {was}.", counted(is, "new link"))),
        );
        let mut compare = |noun: &str, [was, is]: [Vec<String>; 2]| {
            for (lead, these, those) in [("Now", &is, &was), ("No longer", &was, &is)] {
                let those = std::collections::HashSet::<&String>::from_iter(those);
                let only = Vec::from_iter(these.iter().filter(|item| !those.contains(item)));
                lines.extend((!only.is_empty()).then(|| format!("  {lead} {noun}: {}.", listed(only, most))));
            }
        };
        let sites = |sites: &[VertexId]| {
            Vec::from_iter(sites.iter().filter(|site| !without_sites.contains(site)).map(|&site| name(site).into()))
        };
        compare("in a safe region", [before, self].map(|network| sites(&network.regions().concat())));
        compare("a site whose loss splits the network", [before, self].map(|network| sites(network.cut_sites())));
        let links = |links: &[EdgeId]| {
            Vec::from_iter(links.iter().filter(|&&link| self.has_link(link)).map(|&link| self.link_name(link)))
        };
        compare("a bridge", [before, self].map(|network| links(network.bridges())));
        if let Some([was, is]) = core.map(|core| [before, self].map(|network| network.core(core))) {
            compare("a site whose loss splits the core", [&was, &is].map(|core: &Core| sites(&core.cut_sites)));
            lines.extend((was.outcome != is.outcome).then(|| format!("  The core sites now {}.", is.meaning())));
        }
        lines.extend(
            (lines.len() == 1)
                .then(|| "  The safe pairs, the bridges and the sites that split it stay as they are.".into()),
        );
        lines
    }
}
