//! Rows that list a vertex's neighbours. Read as edges with weights, they would lose all but the first.
//!
//! Such rows never start with the same name twice, so the search ends within a few rows of most edge lists.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::rows::{Row, Rows};
use super::sample::{Sample, TITLE_ROWS, is_number};
use super::{Fault, Separator, is_arrow};
use crate::VertexId;
use crate::formats::mirrored::{imbalance, may_be_symmetric};
use crate::formats::sink::count;
use crate::graph::{TooLarge, check_room};
use crate::text::quoted;

/// How many rows settle that a long table has weights. Judging them all would take ten times as long as reading them.
const ENOUGH: usize = 4096;

/// The names in `b, c` or `['b', 'c']`, and with `blanks` in `b c`.
pub(in crate::formats) fn split_list(list: &str, blanks: bool) -> impl Iterator<Item = &str> {
    let list = list.strip_prefix(['[', '{']).and_then(|list| list.strip_suffix([']', '}'])).unwrap_or(list);
    let blanks = blanks && !list.contains([',', ';', '|']);
    let parts = list.split(move |c: char| matches!(c, ',' | ';' | '|') || (blanks && c.is_whitespace()));
    parts.map(|name| name.trim().trim_matches(['"', '\''])).filter(|name| !name.is_empty())
}

/// What follows the first name in most rows.
pub(in crate::formats) fn separator_of_lists(text: &str) -> Separator {
    let sample = |separator| Sample::new(Rows::new(text, separator));
    let arrows = sample(Separator::Space).rows.iter().any(|row| is_arrow(row.cell(1)));
    let splits = |&separator: &Separator| {
        let rows = sample(separator).rows;
        let split = rows.iter().filter(|row| row.width >= 2).count();
        split > 0
            && rows.iter().all(|row| row.width >= 2 || !row.cell(0).contains([',', ';']))
            && 2 * split >= rows.iter().filter(|row| row.width >= 2 || row.cell(0).contains([' ', '\t', '|'])).count()
    };
    let marks = [Separator::Tab, Separator::Bar, Separator::Comma, Separator::Semicolon];
    marks.into_iter().filter(|_| !arrows).find(splits).unwrap_or(Separator::Space)
}

pub(super) enum Verdict {
    Edges,
    /// Edges as far as can be told, with a notice of the other reading.
    Doubtful(String),
    Refused(Fault),
}

fn neighbours<'r>(row: &'r Row) -> impl Iterator<Item = &'r str> + Clone {
    let cells = row.cells.iter().skip(1 + usize::from(is_arrow(row.cell(1))));
    cells.map(|cell| cell.trim_end_matches([',', ';'])).filter(|cell| !cell.is_empty())
}

/// Whatever in a row may be a name.
fn names<'r>(row: &'r Row) -> impl Iterator<Item = &'r str> {
    neighbours(row).flat_map(|cell| split_list(cell, true).chain([cell])).chain([row.cell(0)])
}

/// Whether rows of one length end in a few values, as a weighted tree's do and lists of neighbours hardly ever.
fn end_in_weights(rows: &[Row]) -> bool {
    let lasts: HashSet<_> = rows.iter().map(|row| row.cells.last()).collect();
    4 * lasts.len() < rows.len() && rows[TITLE_ROWS..].iter().all(|row| row.cells.len() == rows[TITLE_ROWS].cells.len())
}

/// The rows to judge by, if no two start alike and none has a fraction or a dict of attributes after its ends.
fn all_rows<'a>(sample: &Sample<'a>) -> Result<Option<Vec<Row<'a>>>, TooLarge> {
    let (mut table, mut row, mut rows) = (sample.table.clone(), Row::default(), Vec::new());
    let (mut heads, mut cells, mut room) = (HashSet::<Cow<str>>::new(), 0, 1 << 16);
    while let Ok(more) = table.next(&mut row) {
        if !more {
            return Ok(Some(rows));
        }
        let is_weight = |cell: &str| cell.starts_with('{') || (is_number(cell) && cell.parse::<i64>().is_err());
        let weighted = neighbours(&row).skip(1).any(is_weight) && count(row.cell(0)).is_some();
        if weighted || row.cell(2).starts_with('{') || row.cell(1) == "..." || !heads.insert(row.cells[0].clone()) {
            break;
        }
        cells += row.cells.len();
        if cells > room {
            room = 2 * cells;
            // The rows, and the tables that `judge` makes of them.
            check_room(200 * room)?;
        }
        rows.push(row.clone());
        if rows.len() == ENOUGH && end_in_weights(&rows) {
            return Ok(Some(rows));
        }
    }
    Ok(None)
}

/// Whether row `k` lists the neighbours of vertex `k`, as in METIS without its first line.
fn are_numbered_lists(sample: &Sample) -> bool {
    let is_symmetric = |first: u32| {
        let entries = (first..).zip(&sample.rows).flat_map(|(a, row)| row.cells.iter().map(move |b| (a, b.parse())));
        let arcs = entries.map(|(a, b)| b.ok().filter(|&b| b != a).map(|b| [a, b].map(VertexId)));
        let mut arcs = arcs.collect::<Option<Vec<_>>>().unwrap_or_default();
        arcs.retain(|arc| sample.complete || arc.iter().all(|end| end.index() < sample.rows.len()));
        arcs.len() >= 6 && may_be_symmetric(arcs.into_iter())
    };
    sample.rows.len() >= 4 && sample.rows.iter().any(|row| row.cells.len() > 2) && (0..2).any(is_symmetric)
}

/// Whether the rows name each number of a range once as a neighbour, as a tree's lists of children do.
fn are_children(rows: &[Row]) -> bool {
    let Some(mut children) = rows.iter().flat_map(neighbours).map(count).collect::<Option<Vec<_>>>() else {
        return false;
    };
    children.sort_unstable();
    rows.len() >= 3 && children.windows(2).all(|pair| pair[0] + 1 == pair[1])
}

/// Judges a table whose further columns no header explains. With `packed`, only the second cell is in question.
///
/// `refused` says that it did not read as edges, for a cause that stands unless this finds a better one.
pub(super) fn judge(sample: &Sample, packed: bool, refused: bool, lines_above: usize) -> Verdict {
    if !packed && are_numbered_lists(sample) {
        let cause = "these rows look like the neighbours of each vertex in turn, as in METIS without its first line; \
                     start each row with its vertex and a colon";
        return Verdict::Refused(Fault::at(sample.rows[0].line, cause));
    }
    let all = match all_rows(sample) {
        Ok(Some(all)) => all,
        Ok(None) => return Verdict::Edges,
        Err(error) => return Verdict::Refused(error.into()),
    };
    let mut mentions = HashMap::<&str, usize>::new();
    for row in &all {
        for name in names(row).collect::<HashSet<_>>() {
            *mentions.entry(name).or_default() += 1;
        }
    }
    // A title or a header shares no name with another row.
    let is_heading = |row: &&Row| {
        (row.cells.len() > 1 || row.cell(0).contains(' '))
            && !is_number(row.cell(0))
            && names(row).all(|name| mentions[name] == 1)
    };
    let (headings, rows) = all.split_at(all.iter().take_while(is_heading).count());
    let heads: HashMap<_, _> = rows.iter().zip(0..).map(|(row, place)| (row.cell(0), VertexId(place))).collect();
    let skip = headings.last().map_or(String::new(), |last| format!(" --skip-lines {}", last.line + lines_above));
    let flags = format!("--format adjlist{skip}");
    let refuse = |row: &Row, other: &str| {
        let cause = "these rows look like an adjacency list, each a vertex and its neighbours";
        Verdict::Refused(Fault::at(row.line, format!("{cause}, which {flags} reads{other}")))
    };
    let known: HashSet<_> = rows.iter().flat_map(|row| neighbours(row).take(1).chain([row.cell(0)])).collect();
    let is_list = |cell: &str| {
        let (parts, marked) = (split_list(cell, true), cell.contains([';', '|', '[']));
        let count = split_list(cell, true).count();
        let vertices = parts.filter(|part| *part != cell && known.contains(part)).count();
        !heads.contains_key(cell) && vertices > 0 && (marked || (count >= 2 && vertices == count))
    };
    if let Some(row) = rows.iter().find(|row| row.cells.len() == 2 && neighbours(row).any(is_list)) {
        // Our own tables have this header, and put quotes around every such name.
        if headings.last().is_some_and(|head| head.cells == ["source", "target"])
            && (row.text().ends_with('"') || !row.cell(1).contains([';', '|']))
        {
            return Verdict::Doubtful(format!(
                "{} was read as one name; if it lists neighbours, give {flags}",
                quoted(row.cell(1))
            ));
        }
        return refuse(row, "");
    }
    let Some(wide) = rows.iter().find(|row| !packed && neighbours(row).count() > 1) else { return Verdict::Edges };
    let further = || rows.iter().flat_map(|row| neighbours(row).skip(1));
    let widths: HashSet<_> = rows.iter().map(|row| neighbours(row).count()).collect();
    // Rows of one length whose first cells are nobody's neighbours are more likely edges with ids.
    if refused
        && widths.len() == 1
        && !rows.iter().flat_map(neighbours).any(|to| heads.contains_key(to) && !is_number(to))
        && !rows.iter().all(|row| row.cells.iter().all(|cell| is_number(cell)))
    {
        return Verdict::Edges;
    }
    let (total, vertices) = (further().count(), further().filter(|cell| known.contains(cell)).count());
    let words = further().filter(|cell| !is_number(cell) && known.contains(cell)).count();
    if words > 0 && (headings.is_empty() || 2 * vertices >= total) {
        let spaced = sample.separator() == Separator::Space && !widths.contains(&0);
        return refuse(wide, if spaced { "; if instead names hold spaces, put double quotes around them" } else { "" });
    }
    let numeric = rows.iter().all(|row| is_number(row.cell(0))) && further().all(is_number);
    let simple = rows
        .iter()
        .all(|row| neighbours(row).chain([row.cell(0)]).collect::<HashSet<_>>().len() > neighbours(row).count());
    let mut arcs =
        rows.iter().flat_map(|row| neighbours(row).map(|to| Some(imbalance(heads[row.cell(0)], *heads.get(to)?))));
    let symmetric = rows.len() >= 4 && arcs.try_fold(0u64, |sum, arc| Some(sum.wrapping_add(arc?))) == Some(0);
    let widest = widths.iter().max().copied().unwrap_or(0);
    let ambiguous = "; if instead the further numbers are weights, give --columns 1,2";
    match widths.len() {
        _ if symmetric || (numeric && widths.contains(&0) && vertices == total) => refuse(wide, ""),
        _ if !numeric => Verdict::Edges,
        3.. if 2 * vertices >= total || simple => refuse(wide, ""),
        2 if simple && (vertices == total || widest >= 3) => refuse(wide, ambiguous),
        2 if simple => Verdict::Doubtful(format!(
            "the further numbers were ignored as weights; if they are neighbours, give {flags}"
        )),
        1 if simple
            && ((vertices == total && widest >= 3 && rows.len() >= 5) || (vertices > 0 && are_children(rows))) =>
        {
            refuse(wide, ambiguous)
        }
        _ => Verdict::Edges,
    }
}
