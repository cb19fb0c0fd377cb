//! The fewest links that make some terminals safe, when any sites may be linked.
//!
//! A link raises the rank by at most one, so no set beats linking the terminals directly, once or twice.
//!
//! Without parallel links, take four sites of the region that an answer makes: two terminals, and a and b,
//! which are terminals too if there are that many. The answer
//! spans the K4 on them, so it has at least as many links as that K4 raises the rank, and the K4's own links do it
//! with just that many. If the region has a link out of the terminals, a may be its far end, and likewise b after a.
//! Otherwise the rest of the region lies apart, and two sites of an old region or the ends of a link are best.

use super::quotient::Quotient;
use crate::sparsity::NONE;
use crate::sparsity::pebbles::Pebbles;
use graphgames_core::budget::{Meter, Stop};
use graphgames_core::{Graph, VertexId};

pub(super) struct Answer {
    pub(super) links: Vec<[VertexId; 2]>,
    /// A lower bound on their number, if the search did not finish.
    pub(super) at_least: Option<usize>,
}

pub(super) fn direct(quotient: &Quotient, terminals: &[VertexId]) -> Answer {
    let (mut game, star) = (quotient.pebbles(), terminals.iter().skip(1).flat_map(|&site| [[terminals[0], site]; 2]));
    Answer { links: star.filter(|&ends| game.add(quotient.classes(ends), NONE)).collect(), at_least: None }
}

/// The answer in which no link doubles another. There may be none if the network has fewer than four sites.
pub(super) fn without_parallel(
    graph: &Graph,
    quotient: &Quotient,
    terminals: &[VertexId],
    meter: &Meter,
) -> Result<Option<Answer>, Stop> {
    let (base, star, least) = (quotient.pebbles(), quotient.star(terminals), direct(quotient, terminals).links.len());
    // The triangle goes first, since with a double link in it that may be enough. Past a K4, three links tie a site in.
    let complete = |sites: &[VertexId]| {
        let (mut game, mut links, mut safe) = (base.clone(), Vec::new(), 0);
        let mut is_safe = |game: &mut Pebbles| {
            safe += star[safe..].iter().take_while(|&&x| game.gain(x) == 0).count();
            safe == star.len()
        };
        for ends in (1..sites.len()).flat_map(|high| (0..high.min(3)).map(move |low| [sites[low], sites[high]])) {
            if !is_safe(&mut game) && !graph.joins(ends) && game.add(quotient.classes(ends), NONE) {
                links.push(ends);
            }
        }
        is_safe(&mut game).then_some(links)
    };
    let (&[s, t, ref third @ ..], 1.., ..4) = (terminals, least, terminals.len()) else {
        return Ok(complete(terminals).map(|links| Answer { links, at_least: None }));
    };
    let thirds = if third.is_empty() {
        beside(graph, terminals).into_iter().chain(apart(graph, quotient, [s, t])).collect()
    } else {
        third.to_vec()
    };
    let mut best: Option<Vec<_>> = None;
    for a in thirds {
        let fourths = beside(graph, &[s, t, a]).into_iter().map(Some);
        for b in fourths.chain([graph.vertices().find(|site| ![s, t, a].contains(site))]) {
            if let Err(stop) = meter.check() {
                return best.map(|links| Some(Answer { links, at_least: Some(least) })).ok_or(stop);
            }
            let links = complete(&Vec::from_iter([s, t, a].into_iter().chain(b)));
            best = best.into_iter().chain(links).min_by_key(Vec::len);
            if let Some(links) = best.take_if(|links| links.len() == least) {
                return Ok(Some(Answer { links, at_least: None }));
            }
        }
    }
    Ok(best.map(|links| Answer { links, at_least: None }))
}

/// The other sites that have a link to one of `sites`.
fn beside(graph: &Graph, sites: &[VertexId]) -> Vec<VertexId> {
    let all = sites.iter().flat_map(|&site| graph.neighbours(site)).map(|(other, _)| other);
    let mut others: Vec<_> = all.filter(|other| !sites.contains(other)).collect();
    others.sort_unstable();
    others.dedup();
    others
}

/// The best third site that needs no link to the terminals: one on a link inside a region, on any link, or on none.
fn apart(graph: &Graph, quotient: &Quotient, terminals: [VertexId; 2]) -> Option<VertexId> {
    let is_other = |site: &VertexId| !terminals.contains(site);
    let links = graph.edges().map(|edge| graph.ends(edge)).filter(|[a, b]| a != b && is_other(a) && is_other(b));
    let link = links.min_by_key(|&ends| matches!(quotient.classes(ends), [a, b] if a != b));
    link.map(|[a, _]| a).or_else(|| graph.vertices().find(is_other))
}
