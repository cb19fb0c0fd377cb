//! What a checked table says of its family.

use serde_json::json;

use super::strip::Block;
use super::{Header, Strip};
use crate::Claim;
use crate::claim::Subject;
use crate::proof::games::Game;

fn listed(items: impl Iterator<Item = impl ToString>) -> String {
    Vec::from_iter(items.map(|item| item.to_string())).join(", ")
}

fn shown(Block { order, edges }: &Block) -> String {
    format!("order {order} and the edges {{{}}}", listed(edges.iter().map(|[a, b]| format!("{a}-{b}"))))
}

/// `values` are the family's own, by their number of links.
pub(super) fn conclude(header: &Header, game: &Game, values: &[u16]) -> Claim {
    let Strip { link, ends, offset, first } = &header.strip;
    let (proved, start, offset) = (header.period as usize, header.start as usize, *offset as usize);
    let repeats = |&length: &usize| (start..start + proved).all(|links| values[links] == values[links + length]);
    let period = (1..proved).find(repeats).unwrap_or(proved);
    let regular = |links: usize| values[start + (links % period + period - start % period) % period];
    let irregular = (*first as usize - offset..start).filter(|&links| values[links] != regular(links));
    let exceptions: Vec<_> = irregular.map(|links| (links + offset, values[links])).collect();
    let from = exceptions.last().map_or(*first as usize, |(n, _)| n + 1);
    let cycle: Vec<_> = (from..from + period).map(|n| regular(n - offset)).collect();

    let count = if offset == 0 { "n".into() } else { format!("n - {offset}") };
    let ends = ends.as_ref().map_or("in a ring".into(), |[left, right]| {
        format!("between a left end with {} and a right end with {}", shown(left), shown(right))
    });
    let earlier = match &exceptions[..] {
        [] => "there is no exception".into(),
        all => format!("the only exceptions are {}", listed(all.iter().map(|(n, value)| format!("G({n}) = {value}")))),
    };
    let sentence = format!(
        "{} in normal play has Grundy values G(n) with G(n + {period}) = G(n) for every n ≥ {from}. \
        From n = {from} they are {}. From n = {first} on, {earlier}. \
        The graph n is {count} links, each with {}, {ends}. The file calls the family {}; that name is not checked.",
        game.title(&header.game),
        listed(cycle.iter()),
        shown(link),
        crate::wording::quoted(&header.family),
    );
    let fields = json!({"game": header.game, "misere": false, "outcome": "periodic", "grundy": null,
        "family": header.family, "strip": header.strip, "period": period, "from": from, "values": cycle,
        "exceptions": Vec::from_iter(exceptions.iter().map(|(n, _)| n))});
    Claim { subject: Subject::Family(header.strip.clone()), fields, sentence }
}
