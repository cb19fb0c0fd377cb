//! What JSON and EDN maps share: telling a map of neighbours from a record with fields.

use super::table::{is_number, pairs, plain};
use super::{Fault, Setting, Sink};
use graphgames_core::VertexId;
use graphgames_core::text::{listed, quoted};

/// What graph and table libraries call the parts of their own documents, in lower case and without punctuation.
const FIELDS: &str = "adj adjacency adjacencylist adjlist arcs attributes attrs branches buses col cols columns \
    connections data edgeattr edgeindex edgelist edges elements features graph graphs id ids in \
    index indices indptr label labels lines links matrix meta metadata name names neighbors \
    neighbours network nodemap nodes nodeset options out pairs properties row rows schema shape \
    values vertices weight weights xadj adjncy bus branch hosts switches";

pub(super) const ZERO_WEIGHT: &str = "a neighbour with the weight 0 was read as an edge; leave it out if it is none";

fn is_field(name: &str) -> bool {
    let name = plain(name);
    FIELDS.split(' ').any(|field| field == name)
}

/// The two of some keys that are named like a table's ends. With `numbers` below them, `u` and `v` are too.
pub(super) fn paired_words(keys: &[&str], numbers: bool) -> Option<[usize; 2]> {
    let found = pairs(keys.iter().copied()).into_iter().find(|pair| !pair.lettered || (numbers && pair.rank() < 2));
    found.map(|pair| pair.columns)
}

/// Refuses a map whose keys may be headers, unless the caller says that they are none.
pub(super) fn doubt(cause: impl Into<Fault>, sink: &Sink) -> Result<(), Fault> {
    let fault = || cause.into().or(Setting::Header.to("no"), "reads the keys as vertices");
    if sink.options.header == Some(false) { Ok(()) } else { Err(fault()) }
}

/// Refuses a map, already read as edges, whose `keys` are field names or column names.
///
/// A real vertex may have such a name, but then it is joined to another key, as the fields of a record are not.
/// `lists` is for a map whose values are all lists.
pub(super) fn check_keys(keys: &[VertexId], lists: bool, sink: &Sink) -> Result<(), Fault> {
    let builder = &sink.builder;
    let (mut is_key, mut joined) = (vec![false; builder.vertex_count()], vec![false; builder.vertex_count()]);
    keys.iter().for_each(|key| is_key[key.index()] = true);
    for ends in builder.ends.iter().filter(|ends| ends.iter().all(|end| is_key[end.index()])) {
        ends.iter().for_each(|end| joined[end.index()] = true);
    }
    let apart: &Vec<_> =
        &keys.iter().filter(|key| !joined[key.index()]).take(200).map(|&key| builder.id(key)).collect();
    let fields: Vec<_> = apart.iter().copied().filter(|name| is_field(name)).collect();
    let numbers = || !builder.ends.is_empty() && builder.ends.iter().all(|&[_, to]| is_number(builder.id(to)));
    let values = |column: usize| {
        builder.ends.iter().filter(move |ends| builder.id(ends[0]) == apart[column]).map(|ends| ends[1])
    };
    // Columns are equally long, and a table whose two columns are the same would hold only loops.
    let tabular = |&[a, b]: &[usize; 2]| values(a).count() == values(b).count() && !(lists && values(a).eq(values(b)));
    let columns = paired_words(apart, apart.len() == keys.len() && numbers()).filter(tabular);
    let is_key = |vertex: VertexId| is_key[vertex.index()];
    if lists && keys.len() >= 3 && !builder.ends.iter().any(|&[_, to]| is_key(to)) && numbers() {
        let targets = || builder.ends.iter().map(|&[_, to]| builder.id(to));
        let square =
            builder.ends.len() == keys.len().saturating_mul(keys.len()) && targets().all(|to| to == "0" || to == "1");
        let fractions = targets().filter(|to| to.parse::<f64>().is_ok_and(|value| value.fract() != 0.0)).count();
        if square || (2 * fractions > builder.ends.len() && !is_number(builder.id(keys[0]))) {
            let what = if square { "the rows of a matrix" } else { "points or measures" };
            return doubt(format!("the lists look like {what}, and not like the neighbours in an adjacency map"), sink);
        }
    }
    let is_pairs = builder.ends.chunk_by(|one, other| one[0] == other[0]).all(|list| list.len() == 2);
    if lists && keys.len() >= 3 && is_pairs && builder.ends.len() == 2 * keys.len() && !joined.contains(&true) {
        return doubt(
            "each key may name an edge and list its two ends; if so, write the edges as an array of pairs",
            sink,
        );
    }
    // `{"a": {"neighbors": ...}}` has its fields one level down.
    let inner = || builder.ends.iter().map(|&[_, to]| to).filter(|&to| !is_key(to)).map(|to| builder.id(to));
    let names = match columns {
        Some(columns) => columns.map(|column| apart[column]).to_vec(),
        None if fields.len() >= 2 || (!fields.is_empty() && apart.len() == keys.len() && keys.len() <= 2) => fields,
        None if apart.len() == keys.len().min(200) && keys.len() >= 2 => {
            let everywhere = |name: &&str| inner().filter(|other| other == name).count() == keys.len();
            inner().take(8).filter(|name| is_field(name)).find(everywhere).into_iter().collect()
        }
        None => Vec::new(),
    };
    if names.is_empty() {
        return Ok(());
    }
    let what = if columns.is_some() { "a table's columns, as pandas writes them" } else { "a library's own fields" };
    let (names, advice) = (listed(names.into_iter().map(quoted), 4), "save the edges as CSV or as node-link JSON");
    doubt(format!("the keys look like {what} ({names}), and not like the vertices of an adjacency map; {advice}"), sink)
}
