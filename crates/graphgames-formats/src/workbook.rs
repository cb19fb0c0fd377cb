//! Excel workbooks. A sheet is turned into CSV with a line for each row, and then read like any other table.

use std::fmt::{Display, Write};
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::table::{Table, UNCALCULATED};
use super::unpack::too_long;
use super::{Fault, Format, Notice, ReadOptions, Setting};
use graphgames_core::graph::check_room;
use graphgames_core::text::{listed, printable, quoted};

/// The size of a sheet in Excel.
const MAX_ROWS: u32 = 1 << 20;
const MAX_COLUMNS: u32 = 1 << 14;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

fn damaged(error: impl Display) -> Fault {
    Fault::whole(format!("the workbook is damaged or cut off: {}", printable(&error.to_string())))
}

/// Unpacks every part once, since the sizes that an archive states can be false and calamine has no limit of its own.
///
/// Says whether the workbook asks to be calculated when it is opened. Its writer then stores 0 for every formula.
fn inspect(bytes: &[u8], limit: u64) -> Result<bool, Fault> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.index_for_name("xl/workbook.xml").is_none() {
        let cause = "this zip archive is not an .xlsx workbook; save the sheet as CSV, or unpack the archive";
        return Err(Fault::whole(cause));
    }
    if archive.decompressed_size().is_some_and(|stated| stated > limit.into()) {
        return Err(too_long(limit));
    }
    let mut total = 0;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?.take((limit - total).saturating_add(1));
        total += io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
        if total > limit {
            return Err(too_long(limit));
        }
    }
    check_room(usize::try_from(total).unwrap_or(usize::MAX).saturating_mul(2))?;
    let settings = io::read_to_string(archive.by_name("xl/workbook.xml").map_err(damaged)?).map_err(damaged)?;
    Ok(["fullCalcOnLoad=\"1\"", "fullCalcOnLoad=\"true\""].iter().any(|request| settings.contains(request)))
}

pub(super) fn sheet_names(bytes: &[u8], limit: u64) -> Result<Vec<String>, Fault> {
    inspect(bytes, limit)?;
    Ok(Workbook::new(Cursor::new(bytes)).map_err(damaged)?.sheet_names())
}

/// The sheet that was asked for, else the only one with anything on it, else the only one that names the ends.
pub(super) fn sheet(bytes: &[u8], options: &ReadOptions, notices: &mut Vec<Notice>) -> Result<String, Fault> {
    let limit = options.limits.bytes;
    let is_stale = inspect(bytes, limit)?;
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let choose = |cause: String, names: Vec<&String>| {
        names
            .into_iter()
            .take(8)
            .fold(Fault::whole(cause), |fault, name| fault.or(Setting::Sheet.to(name), "reads that one"))
    };
    if let Some(wanted) = &options.sheet {
        let by_name = sheets.iter().find(|sheet| sheet.name.to_lowercase() == wanted.to_lowercase());
        let found = by_name.or_else(|| sheets.get(wanted.parse::<usize>().ok()?.checked_sub(1)?)).ok_or_else(|| {
            choose(format!("there is no sheet {}", quoted(wanted)), sheets.iter().map(|sheet| &sheet.name).collect())
        })?;
        return as_csv(&mut workbook, &found.name, is_stale, limit);
    }
    let (mut filled, mut left) = (Vec::new(), limit);
    for sheet in sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible) {
        let text = as_csv(&mut workbook, &sheet.name, is_stale, limit)?;
        left = left.checked_sub(text.len() as u64).ok_or_else(|| too_long(limit))?;
        filled.extend((!text.is_empty()).then_some((&sheet.name, text)));
    }
    if filled.len() > 1 {
        let names: Vec<_> = filled.iter().map(|&(name, _)| name).collect();
        let all = listed(names.iter().map(|name| quoted(name)), 8);
        filled.retain(|(_, text)| {
            Table::open(text, Some(Format::Xlsx), &ReadOptions::default()).is_ok_and(|table| table.names_its_ends())
        });
        let [(name, _)] = &filled[..] else { return Err(choose(format!("the workbook has the sheets {all}"), names)) };
        notices.push(Notice::new(format!(
            "of the sheets {all}, only {} names the ends of links, so it was read",
            quoted(name)
        )));
    }
    Ok(filled.pop().map(|(_, text)| text).unwrap_or_default())
}

fn as_csv(workbook: &mut Workbook, name: &str, is_stale: bool, limit: u64) -> Result<String, Fault> {
    let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let (mut text, mut last, mut widest, mut filled) = (String::new(), None, 0, 0);
    // Where each row ends and its last column, so that all can be filled out to the widest.
    let mut ends = Vec::new();
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        let value = match &cell.value {
            DataRef::Empty if cell.formula.is_some() => UNCALCULATED.into(),
            DataRef::Float(0.0) | DataRef::Int(0) if cell.formula.is_some() && is_stale => UNCALCULATED.into(),
            DataRef::String(value) | DataRef::DateTimeIso(value) | DataRef::DurationIso(value) => value.clone(),
            DataRef::SharedString(value) => (*value).into(),
            DataRef::Int(value) => value.to_string(),
            DataRef::Float(value) => value.to_string(),
            DataRef::Bool(value) => value.to_string().to_uppercase(),
            DataRef::DateTime(value) => value.as_f64().to_string(),
            DataRef::Error(error) => error.to_string(),
            DataRef::Empty => continue,
        };
        let place @ (row, column) = cell.pos;
        if value.trim().is_empty() {
            continue;
        }
        if last.replace(place).is_some_and(|last| last >= place) {
            return Err(damaged("its cells are out of order"));
        }
        if row >= MAX_ROWS || column >= MAX_COLUMNS {
            return Err(damaged("a cell lies outside the sheet"));
        }
        filled += u64::from(ends.len() <= row as usize);
        if (text.len() + 2 * value.len()) as u64 + filled * u64::from(column.max(widest)) > limit {
            return Err(too_long(limit));
        }
        ends.try_reserve((row as usize + 1).saturating_sub(ends.len()))?;
        ends.resize(row as usize + 1, (text.len(), 0));
        let gap = (column - ends[row as usize].1) as usize;
        text.try_reserve(gap + 2 * value.len() + 2)?;
        text.extend(std::iter::repeat_n(',', gap));
        let value = value.replace(['\n', '\r', '\u{a0}'], " ");
        match value.contains([',', '"']) || value.trim_start().starts_with(['(', '{']) {
            true => drop(write!(text, "\"{}\"", value.replace('"', "\"\""))),
            false => text.push_str(&value),
        }
        (ends[row as usize], widest) = ((text.len(), column), widest.max(column));
    }
    let (mut table, mut start) = (String::new(), 0);
    table.try_reserve_exact(text.len() + ends.len() + filled as usize * widest as usize)?;
    for (end, column) in ends {
        let padding = if start == end { 0 } else { widest - column };
        table.push_str(&text[std::mem::replace(&mut start, end)..end]);
        table.extend(std::iter::repeat_n(',', padding as usize).chain(['\n']));
    }
    Ok(table)
}
