//! A whole list, as rows for the screen and as the same rows in CSV.

use serde_json::{Value, json};

use graphgames_formats::csv_field;
use graphgames_shannon::network::amount;

pub(super) enum Cell<'a> {
    Text(&'a str),
    Owned(String),
    /// A number if it is known, and the decimals to show of it. CSV gets them all.
    Number(Option<f64>, usize),
    /// In CSV, the row is repeated for each name. It must be the last cell.
    Names(Vec<&'a str>),
}

impl Cell<'_> {
    pub(super) fn count(count: usize) -> Self {
        Self::Number(Some(count as f64), 0)
    }

    fn shown(&self) -> Value {
        match self {
            Self::Text(text) => json!(text),
            Self::Owned(text) => json!(text),
            Self::Number(number, decimals) => json!(number.map_or("unknown".into(), |known| amount(known, *decimals))),
            Self::Names(names) => json!(names),
        }
    }

    fn fields(&self) -> Vec<String> {
        match self {
            Self::Text(text) => vec![csv_field(text).into()],
            Self::Owned(text) => vec![csv_field(text).into()],
            Self::Number(number, _) => vec![number.map(|known| known.to_string()).unwrap_or_default()],
            Self::Names(names) => names.iter().map(|name| csv_field(name).into()).collect(),
        }
    }
}

pub(crate) struct Table<'a> {
    /// What its file is called.
    pub(super) name: &'static str,
    pub(super) title: String,
    pub(super) about: &'static str,
    pub(super) columns: Vec<&'static str>,
    pub(super) rows: Vec<Vec<Cell<'a>>>,
}

impl Table<'_> {
    fn to_csv(&self) -> String {
        let mut csv = self.columns.join(",") + "\n";
        for (last, others) in self.rows.iter().filter_map(|row| row.split_last()) {
            let start: String = others.iter().flat_map(Cell::fields).map(|field| field + ",").collect();
            last.fields().iter().for_each(|field| csv.extend([&start, field, "\n"]));
        }
        csv
    }
}

/// The tables that have any rows.
pub(super) fn to_json(tables: &[Table]) -> Value {
    let one = |table: &Table| {
        let rows = table.rows.iter().map(|row| Value::from_iter(row.iter().map(Cell::shown)));
        json!({"name": table.name, "title": table.title, "about": table.about, "columns": table.columns,
            "rows": Value::from_iter(rows), "csv": table.to_csv()})
    };
    tables.iter().filter(|table| !table.rows.is_empty()).map(one).collect()
}
