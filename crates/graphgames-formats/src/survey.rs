//! The top of a file as it would be read, for a person who is choosing how to read it.

use super::table::Table;
use super::unpack::Content;
use super::{Format, ReadOptions, Text, detect};

/// How many lines and rows are shown.
const SHOWN: usize = 10;

#[derive(Default)]
pub struct Survey {
    pub sheets: Vec<String>,
    /// The first lines, and the one that was asked for, with their numbers.
    pub lines: Vec<(usize, String)>,
    /// For a table: its header's cells if it has one, the line and the cells of its first rows, and its ends.
    pub header: Vec<String>,
    pub rows: Vec<(usize, Vec<String>)>,
    pub ends: Option<[usize; 2]>,
}

/// It gives what it can. Whatever stops it is reported when the file is read.
pub fn survey(bytes: &[u8], name: &str, options: &ReadOptions, line: Option<usize>) -> Survey {
    let (mut survey, limit) = (Survey::default(), options.limits.bytes);
    let Ok(bytes) = Content::new(Box::new(bytes), limit).and_then(|content| content.whole(0, limit)) else {
        return survey;
    };
    #[cfg(feature = "xlsx")]
    if bytes.starts_with(super::unpack::ZIP) {
        survey.sheets = super::workbook::sheet_names(&bytes, limit).unwrap_or_default();
    }
    let whole = ReadOptions { skip_lines: 0, drop_lines: Default::default(), ..options.clone() };
    if let Ok(Text { text, .. }) = Text::of(&bytes, &whole, &mut Vec::new()) {
        let lines = (1..).zip(text.lines()).filter(|&(number, _)| number <= SHOWN || Some(number) == line);
        survey.lines = lines.map(|(number, line)| (number, line.into())).collect();
    }
    let Ok(Text { text, is_sheet, .. }) = Text::of(&bytes, options, &mut Vec::new()) else { return survey };
    let format = if is_sheet {
        Ok(Some(Format::Xlsx))
    } else {
        detect::choose(&text, &super::format::extension_of(name.as_ref()), options)
    };
    if let Ok(format @ (None | Some(Format::EdgeList | Format::Csv | Format::Tsv | Format::Xlsx))) = format
        && let Ok(table) = Table::open(&text, format, options)
    {
        let cells = |row: &super::table::Row| row.cells.iter().take(40).map(|cell| cell.to_string()).collect();
        survey.header = table.head().map(cells).unwrap_or_default();
        survey.rows = table.body().iter().take(SHOWN).map(|row| (row.line, cells(row))).collect();
        survey.ends = Some(table.ends);
    }
    survey
}
