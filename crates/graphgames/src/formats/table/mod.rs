//! Tables: edge lists, CSV, TSV and adjacency matrices.
//!
//! The separator, title, header and shape are judged from a sample of rows. Then the whole text is read that one way.

mod counts;
mod edges;
mod ends;
mod extras;
mod header;
mod lists;
mod matrix;
mod notes;
mod numerals;
mod rows;
mod sample;
mod words;

pub(super) use counts::is_count_of;
use edges::Edges;
use header::Layout;
use lists::Verdict;
pub(super) use lists::{separator_of_lists, split_list};
pub(crate) use notes::{Habits, is_count, is_total, is_units};
pub(super) use rows::trim;
pub(crate) use rows::{PUNCTUATION, Row, Rows, stated_separator};
pub(super) use sample::SAMPLE_ROWS;
pub(crate) use sample::{Sample, is_number};
pub(super) use words::paired_words;

use super::mirrored::Listing;

use super::{Fault, Format, ReadOptions, Separator, Sink, foreign};
use crate::text::quoted;

/// A first line that says to take every other line as an edge between blanks, whatever it resembles.
pub(super) const PLAIN_LIST: &str = "# edge list, no header";

/// What a spreadsheet shows for a formula that failed.
pub(crate) const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"];

pub(super) fn is_arrow(cell: &str) -> bool {
    matches!(cell, "-" | "--" | "---" | "<->" | "<-->" | "↔" | "—" | "–") || is_one_way(cell)
}

fn is_one_way(cell: &str) -> bool {
    matches!(cell, "->" | "-->" | "=>" | "→")
}

/// The index in the sample of the header that names the two ends, and their columns, if it leaves no doubt.
pub(crate) fn named_ends(sample: &Sample) -> Option<(usize, [usize; 2])> {
    ends::named(sample).filter(|named| named.rival.is_none()).map(|named| (named.place, named.columns))
}

/// Whether a sheet, as CSV, has a header that names the two ends.
#[cfg(feature = "xlsx")]
pub(super) fn names_its_ends(text: &str) -> bool {
    ends::named(&Sample::new(Rows::new(text, Separator::Comma))).is_some()
}

pub(super) fn read(text: &str, format: Option<Format>, extension: &str, sink: &mut Sink) -> Result<Format, Fault> {
    let mut options = sink.options.clone();
    let plain = text.strip_prefix(PLAIN_LIST).is_some_and(|rest| rest.starts_with('\n'));
    if plain {
        options.separator.get_or_insert(Separator::Space);
        options.header.get_or_insert(false);
        options.columns.get_or_insert_with(|| ["1", "2"].map(String::from));
    }
    if format == Some(Format::Xlsx) {
        options.separator = Some(Separator::Comma);
    }
    let sample = Sample::of(text, format, options.separator);
    let named = sample.as_ref().ok().and_then(ends::named).filter(|_| options.header != Some(false));
    let chosen = options.columns.is_some();
    if !chosen && !named.as_ref().is_some_and(|named| named.usual && named.place == 0) {
        foreign::check(text, extension, format)?;
    }
    let sample = if chosen { sample? } else { sample?.without_margin() };
    let unsaid = options.format.is_none_or(|format| format == Format::Xlsx) && !chosen && options.header.is_none();
    let stated = format == Some(Format::Matrix) || options.format == Some(Format::Matrix);
    let shape = match stated || (unsaid && format != Some(Format::EdgeList) && named.is_none()) {
        true => matrix::shape(&sample, stated),
        false => Ok(None),
    };
    if let Ok(Some(shape)) = shape {
        return matrix::read(&sample, shape, sink).map(|()| Format::Matrix);
    }
    let (body, sif) = (sample.clone().without_notes(), extension == "sif");
    let outcome = shape.and_then(|_| edges(&body, &options, sif, plain, sink));
    let judge = |packed| lists::judge(&sample, packed, outcome.is_err(), sink.lines_above);
    let verdict = match outcome {
        _ if chosen => Verdict::Edges,
        Ok(Further::Explained) if !sample.rows.iter().any(|row| row.cell(1).contains([',', ';', '|', ' ', '['])) => {
            Verdict::Edges
        }
        Ok(further) => judge(further == Further::Explained),
        Err(_) if extras::relation(&body.rows, sif).is_some() => Verdict::Edges,
        Err(_) => judge(named.is_some_and(|named| sample.rows[named.place].cells.len() > 2)),
    };
    match verdict {
        Verdict::Refused(fault) => return Err(fault),
        Verdict::Doubtful(notice) => sink.notices.push(notice),
        Verdict::Edges => {}
    }
    outcome?;
    sink.listing = Listing::Lines;
    let delimited = !matches!(sample.separator(), Separator::Space | Separator::Tab);
    Ok(format.unwrap_or(if delimited { Format::Csv } else { Format::EdgeList }))
}

/// What the rows have besides their ends.
#[derive(Clone, Copy, PartialEq)]
enum Further {
    /// Nothing, or cells with names in a header that also names the ends.
    Explained,
    Unexplained,
}

/// Reads a table of edges. `plain` is for one that starts with [`PLAIN_LIST`].
fn edges(sample: &Sample, options: &ReadOptions, sif: bool, plain: bool, sink: &mut Sink) -> Result<Further, Fault> {
    let mut layout = header::layout(sample, options)?;
    let (above, edges) = sample.rows.split_at(layout.first);
    let header = above.last().filter(|_| layout.headed);
    let counts = header.filter(|header| options.header == Some(true) && counts::stated(header).is_some());
    let head = header.filter(|_| counts.is_none());
    if !layout.explained {
        extras::check(edges, sample.separator(), !layout.headed && options.header.is_none(), sif)?;
    }
    // R writes a name before each row, and nothing for it in the header.
    let shifted = head
        .is_some_and(|head| edges.iter().all(|row| row.width == head.width + 1 && row.cells.len() == row.width))
        && header::counts_up(edges)
        && edges[0].onwards.starts_with('"');
    layout.columns = layout.columns.map(|column| column + usize::from(shifted));
    let mut rows = above.last().map_or(sample.table.clone(), |last| sample.table.resumed_at(last));
    if !above.is_empty() {
        rows.next(&mut Row::default())?;
    }
    let units = edges.split_first().filter(|(row, below)| {
        // Our own tables have this header, and any names under it.
        let written = |head: &Row| head.cells == ["source", "target"] && row.cells.len() == 2;
        head.is_some_and(|head| !written(head)) && is_units(row, layout.columns, below)
    });
    if let Some((row, _)) = units {
        rows.next(&mut Row::default())?;
        sink.notices.push(format!("line {} was skipped as a row of units", row.line + sink.lines_above));
    }
    let habits = (!plain).then(|| Habits::of(units.map_or(edges, |(_, below)| below), layout.columns));
    let reader = Edges { columns: layout.columns, head, shift: usize::from(shifted), habits };
    // Growing by doubling would touch twice the memory. This is only a hint, so a failure can wait.
    let lines = memchr::memchr_iter(b'\n', rows.rest.as_bytes()).count() + 1;
    let _ = sink.builder.ends.try_reserve_exact(lines.min(rows.rest.len() / 4 + 1).min(sink.builder.most.edges));
    let (repeated, widest) = reader.read(rows, sink)?;
    if sink.builder.ends.is_empty() {
        return Err(Fault::whole(format!(
            "the file has no edges, only {}",
            if layout.headed { "a header" } else { "comments" }
        )));
    }
    if let Some(counts) = counts {
        counts::add_isolated(counts, sink)?;
    }
    review(sample, &layout, options.header.is_none(), sink)?;
    if let (Some(line), Some(head)) = (repeated, head) {
        if layout.columns.iter().any(|&column| sink.existing(head.cell(column)).is_some()) {
            let cause = format!(
                "this may be an edge or the header again; if an edge, give --skip-lines {} --header no",
                head.line + sink.lines_above
            );
            return Err(Fault::at(line, cause));
        }
        sink.notices.push(format!("line {} repeats the header, and was skipped", line + sink.lines_above));
    }
    let explained = head.filter(|_| layout.explained).map_or(2, |head| head.cells.len() + usize::from(shifted));
    Ok(if widest <= explained { Further::Explained } else { Further::Unexplained })
}

/// Checks the guesses about the top of the file against the whole graph, and reports them.
fn review(sample: &Sample, layout: &Layout, header_unsaid: bool, sink: &mut Sink) -> Result<(), Fault> {
    let (above, edges) = sample.rows.split_at(layout.first);
    let offset = sink.lines_above;
    for (place, row) in above.iter().enumerate() {
        let is_header = layout.headed && place + 1 == above.len();
        let [a, b] = layout.columns.map(|column| row.cell(column));
        let known = [a, b].into_iter().find(|name| sink.existing(name).is_some());
        match known {
            Some(name) if layout.guessed && !is_header => {
                let cause = format!(
                    "this line looks like a title, but {} is also a vertex; mend it, or give --skip-lines {}",
                    quoted(name),
                    row.line + offset
                );
                return Err(Fault::at(row.line, cause));
            }
            Some(_) if layout.guessed && header_unsaid => return Err(header::header_or_edge(row.line, a, b)),
            _ if !is_header => sink.notices.push(format!("line {} was skipped as a title", row.line + offset)),
            _ if header_unsaid && (layout.guessed || known.is_some()) => sink.notices.push(format!(
                "line {} was read as a header, with the ends under {} and {}; --header no reads it as an edge",
                row.line + offset,
                quoted(a),
                quoted(b)
            )),
            _ => {}
        }
    }
    let Some(first) = edges.first().filter(|_| header_unsaid) else { return Ok(()) };
    // A title of two words passes for a header.
    if !layout.headed || (!layout.explained && sample.separator() == Separator::Space) {
        counts::check(first, !above.is_empty(), sink)?;
    }
    if layout.headed {
        return Ok(());
    }
    let [a, b] = layout.columns.map(|column| first.cell(column));
    let (ends, line) = (&sink.builder.ends, first.line + offset);
    let vertices = sink.builder.vertex_count();
    // A header or title of unknown words becomes an edge that touches no other.
    let is_word = |name: &str| name.chars().filter(|c| c.is_alphabetic()).count() >= 3;
    let apart = ends.len() >= 2 && ends[0][0] != ends[0][1] && ends[1..].as_flattened().iter().all(|end| end.0 > 1);
    if apart && (is_word(a) || is_word(b)) {
        if sample.separator() != Separator::Space && vertices < 2 * ends.len() {
            return Err(header::header_or_edge(first.line, a, b));
        }
        let notice =
            format!("line {line} was read as an edge that touches no other; if it is a heading, give --header yes");
        sink.notices.push(notice);
    }
    Ok(())
}
