//! The name of a connected graph, as a board, where it has one.

use graphgames_core::symmetry::Coloured;

/// The board, such as `path:5`, and a phrase for a person.
pub(super) fn of(graph @ Coloured { lists, .. }: &Coloured) -> Option<(String, String)> {
    let (order, size) = (lists.len(), lists.iter().map(Vec::len).sum::<usize>() / 2);
    let hubs = Vec::from_iter((0..order).filter(|&vertex| lists[vertex].len() > 2));
    let sized = |name: &str, noun: &str| Some((format!("{name}:{order}"), format!("a {noun} of {order} vertices")));
    match hubs[..] {
        _ if order == 1 => Some(("path:1".into(), "a single vertex".into())),
        [] if size < order => sized("path", "path"),
        [] => sized("cycle", "cycle"),
        _ if 2 * size == order * (order - 1) => sized("complete", "complete graph"),
        [hub] if size < order && lists[hub].len() == size => sized("star", "star"),
        [hub] if size < order => {
            let onward = |&(from, at): &(u32, u32)| {
                lists[at as usize].iter().find(|&&next| next != from).map(|&next| (at, next))
            };
            let mut legs = Vec::from_iter(
                lists[hub].iter().map(|&first| std::iter::successors(Some((hub as u32, first)), onward).count()),
            );
            legs.sort_unstable();
            let legs = Vec::from_iter(legs.iter().map(usize::to_string));
            Some((format!("spider:{}", legs.join(",")), format!("a spider with legs of {}", legs.join(", "))))
        }
        _ => {
            let rows = (2..=order.isqrt()).find(|rows| order % rows == 0 && 2 * order - rows - order / rows == size)?;
            let (columns, cells) = ((order / rows) as u32, 0..order as u32);
            let across = cells.clone().filter(|cell| cell % columns > 0).map(|cell| [cell - 1, cell]);
            let edges = across.chain(cells.skip(columns as usize).map(|cell| [cell - columns, cell]));
            graph.isomorphism(&Coloured::new(graph.colours.clone(), edges))?;
            Some((format!("grid:{rows}x{columns}"), format!("a grid of {rows} by {columns}")))
        }
    }
}
