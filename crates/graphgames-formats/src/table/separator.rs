//! Which separator a table has: the one that is stated, or that gives a header, or that alone gives two clean ends.

use super::rows::Dialect;
use super::{Kind, Table, header, is_number, is_weight};
use crate::{Fault, Separator, Setting};
use graphgames_core::text::quoted;

const MARKS: [Separator; 4] = [Separator::Tab, Separator::Comma, Separator::Semicolon, Separator::Bar];
/// These count only under a header that names the ends.
const RARE_MARKS: &[u8] = b"#:~^!/";

pub(super) fn split<'a>(text: &'a str, kind: Kind, given: Option<Separator>) -> Result<Table<'a>, Fault> {
    let with = |separator| {
        let hash_names = separator != Separator::Space && (kind == Kind::Sheet || separator != Separator::Tab);
        Table::split(text, Dialect { separator, hash_names })
    };
    let stated = || text.trim_start_matches(['"', ' ']).strip_prefix("sep=")?.get(..1)?.parse().ok();
    if let Some(separator) = given.or_else(stated) {
        return Ok(with(separator));
    }
    let start = &text.as_bytes()[..text.len().min(1 << 16)];
    let rare = RARE_MARKS.iter().map(|&mark| Separator::Other(mark));
    let marks = MARKS.into_iter().chain(rare).filter(|mark| start.contains(&mark.byte()));
    let mut tables: Vec<_> = marks.chain([Separator::Space]).map(with).collect();
    let headed =
        tables.iter().zip(0..).filter_map(|(table, place)| Some((table.top[header::find(table)?.0].line, place)));
    if let Some((_, place)) = headed.min().filter(|_| kind != Kind::List) {
        return Ok(tables.swap_remove(place));
    }
    let blanks = tables.pop().unwrap_or_else(|| with(Separator::Space));
    let best = tables.iter().filter(|table| MARKS.contains(&table.dialect.separator)).map(pairs).max().unwrap_or(0);
    tables.retain(|table| MARKS.contains(&table.dialect.separator) && pairs(table) == best);
    // A sheet with one column is no list of edges, though its names may be two words each.
    let is_terse = |cell: &str| cell.len() <= 2 || is_number(cell);
    if best == 0 || (kind != Kind::Sheet && 2 * best < pairs(&blanks)) {
        let is_column =
            kind == Kind::Sheet && !blanks.top.iter().all(|row| is_terse(row.cell(1)) || is_number(row.cell(2)));
        return Ok(if is_column { with(Separator::Comma) } else { blanks });
    }
    let is_plain = blanks.top.iter().all(|row| row.cells.iter().skip(2).all(|cell| is_weight(cell)));
    if kind != Kind::Sheet && pairs(&blanks) >= best && is_plain {
        tables.push(blanks);
    }
    let rivals: Vec<_> = tables.iter().map(|table| table.dialect.separator.byte()).collect();
    let is_numeric = |table: &Table| table.top.iter().all(|row| row.cells.iter().take(2).all(|cell| is_number(cell)));
    let is_clean = |table: &Table| {
        // Blanks split at tabs too, so their cells are clean of those whether or not a name holds a space.
        if table.has_blanks() && rivals.contains(&b'\t') && pairs(table) == best && !is_numeric(table) {
            return false;
        }
        let is_rival = |byte| byte != table.dialect.separator.byte() && rivals.contains(&byte);
        let is_tuple = |cell: &str| cell.starts_with('(') && cell.find(')') == Some(cell.len() - 1);
        let mut ends = table.top.iter().flat_map(|row| table.ends.map(|end| row.cell(end)));
        ends.all(|cell| is_tuple(cell) || !cell.bytes().any(is_rival))
    };
    let preferred = |table: &Table| match table.dialect.separator {
        Separator::Tab => kind == Kind::List || !rivals.contains(&b' '),
        separator => kind == Kind::List && separator == Separator::Space,
    };
    let clean = (0..tables.len()).filter(|&place| is_clean(&tables[place])).max_by_key(|&place| pairs(&tables[place]));
    if let Some(place) = clean.or_else(|| tables.iter().position(preferred)) {
        return Ok(tables.swap_remove(place));
    }
    let line = tables[0].top.iter().find(|row| row.has(tables[0].ends)).map_or(1, |row| row.line);
    Err(tables.iter().fold(Fault::at(line, "the separator is unclear"), |fault, table| {
        let row = table.top.iter().find(|row| row.line >= line).unwrap_or(&table.top[0]);
        let [a, b] = table.ends.map(|end| quoted(row.cell(end)));
        fault.or(Setting::Separator.to(table.dialect.separator.name()), format!("joins {a} and {b}"))
    }))
}

/// How many rows have two ends.
fn pairs(table: &Table) -> usize {
    table.top.iter().filter(|row| row.has(table.ends)).count()
}
