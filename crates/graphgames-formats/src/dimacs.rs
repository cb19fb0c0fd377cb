//! DIMACS: `p edge N M`, then `e U V` for each edge, or `a U V` for each arc. PACE's files leave the letter out.

use super::error::{HYPERGRAPH, MANY_GRAPHS};
use super::mirrored::{Listing, may_be_symmetric};
use super::sink::{count, lines};
use super::{Fault, Mirrored, Setting, Sink};
use graphgames_core::text::{counted, grouped, quoted};

fn statements(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text).filter(|(_, line)| !line.starts_with(['c', 'C', '%', '#']))
}

/// The kind of problem, and the numbers of vertices and edges.
fn problem(line: &str) -> Option<(&str, u128, u128)> {
    match line.split_whitespace().take(5).collect::<Vec<_>>()[..] {
        ["p" | "P", kind, vertices, edges] if count(kind).is_none() => Some((kind, count(vertices)?, count(edges)?)),
        _ => None,
    }
}

pub(super) fn recognises(text: &str) -> bool {
    statements(text).next().is_some_and(|(_, line)| problem(line).is_some())
}

pub(super) fn read(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    let mut statements = statements(text);
    let (header, line) = statements.next().ok_or_else(|| Fault::whole("there is no line `p edge VERTICES EDGES`"))?;
    let (kind, vertices, edges) =
        problem(line).ok_or_else(|| Fault::at(header, "expected the line `p edge VERTICES EDGES` first"))?;
    if ["cnf", "wcnf", "sat"].contains(&kind) {
        return Err(Fault::at(header, "this is a formula, not a graph"));
    }
    if ["hs", "htd", "hg", "hgr", "hyper", "sc"].contains(&kind) {
        return Err(Fault::at(header, HYPERGRAPH));
    }
    let (known, mut width) = (["edge", "edges", "col", "sp", "tw", "ds"].contains(&kind), None);
    sink.number_from_one(vertices, edges).map_err(|cause| Fault::at(header, cause))?;
    for (number, line) in statements {
        let mut words = line.split_whitespace().peekable();
        match words.next_if(|word| count(word).is_none()) {
            // An unknown problem may be on a hypergraph, so a third number is a weight only if every line has one.
            None if !known
                && (*width.get_or_insert(words.clone().count()) != words.clone().count() || width > Some(3)) =>
            {
                return Err(Fault::at(number, "expected two vertices, and a weight on every line or on none"));
            }
            None | Some("e" | "E") => {}
            Some("s") => {
                sink.ignore("solution");
                continue;
            }
            Some("a" | "A") => sink.directed = true,
            Some("n" | "v" | "d" | "x") => {
                sink.ignore("vertex data");
                continue;
            }
            Some("p" | "P") => return Err(Fault::at(number, MANY_GRAPHS)),
            Some(other) => return Err(Fault::at(number, format!("no DIMACS line starts with {}", quoted(other)))),
        }
        let [a, b] = [words.next(), words.next()].map(|word| sink.numbered(word).map_err(|e| Fault::at(number, e)));
        sink.edge(a?, b?)?;
        if words.next().is_some() {
            sink.ignore("weights");
        }
    }
    sink.listing = if sink.directed { Listing::Declared } else { Listing::Lines };
    // Files that list each edge from both ends count either the lines or the edges.
    let found = sink.builder.ends.len();
    let folds = found as u128 == 2 * edges && may_be_symmetric(sink.builder.ends.iter().copied());
    // Others count each edge from both ends and list it once, which cannot be told from a file cut in half.
    let doubled = 2 * found as u128 == edges;
    if found as u128 != edges && !folds && !(doubled && sink.options.mirrored == Mirrored::Fold) {
        let (promised, found) = (counted(edges as usize, "edge"), grouped(found));
        let fault = Fault::at(header, format!("this line promises {promised}, and the file has {found}"));
        let effect = "reads it if nothing is cut off, and each edge is counted from both ends";
        return Err(if doubled { fault.or(Setting::Mirrored.to("fold"), effect) } else { fault });
    }
    Ok(())
}
