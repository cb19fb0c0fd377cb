//! Counts by size and value.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;

use super::Row;
use super::row::graph_field;
use graphgames_core::text::{counted, grouped, printable};

/// The rows of one size and one value.
#[derive(Clone, Debug, Serialize)]
struct Group {
    /// `None` for the bad lines.
    vertices: Option<u32>,
    /// The rows' outcome, or `error`.
    outcome: Cow<'static, str>,
    grundy: Option<u32>,
    count: u64,
    /// The line of the first.
    line: u64,
    /// The text of the first.
    graph: String,
}

/// Sorts by size and then by value, with what has none last.
type Key = (u32, u32, Cow<'static, str>);

/// Counts the rows that it is shown.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    groups: BTreeMap<Key, Group>,
    /// Why the input was not counted to its end.
    stopped: Option<&'static str>,
}

impl Summary {
    /// Counts a row.
    pub(super) fn add(&mut self, row: &Row) {
        let (vertices, outcome, grundy) = match &row.result {
            Ok(solved) => (Some(solved.vertices), &solved.outcome, solved.grundy),
            Err(_) => (None, &Cow::Borrowed("error"), None),
        };
        let key = (vertices.unwrap_or(u32::MAX), grundy.unwrap_or(u32::MAX), outcome.clone());
        let first =
            || Group { vertices, outcome: outcome.clone(), grundy, count: 0, line: row.line, graph: row.graph.clone() };
        self.groups.entry(key).or_insert_with(first).count += 1;
    }

    #[cfg(feature = "threads")]
    pub(crate) fn stop(&mut self, why: &'static str) {
        self.stopped = Some(why);
    }

    /// Whether it counts the rows of a run that was cut short.
    pub fn is_partial(&self) -> bool {
        self.stopped.is_some()
    }

    fn total(&self) -> u64 {
        self.groups.values().map(|group| group.count).sum()
    }

    /// The object that `graphgames batch --summary --json` prints.
    pub fn to_json(&self) -> String {
        let mut fields = serde_json::json!({"graphs": self.total(), "groups": Vec::from_iter(self.groups.values())});
        if let Some(why) = self.stopped {
            fields["stopped"] = why.into();
        }
        fields.to_string()
    }

    /// A header, and a record for each group.
    pub fn to_csv(&self) -> Vec<String> {
        let record = |Group { vertices, outcome, grundy, count, line, graph }: &Group| {
            format!("{},{outcome},{},{count},{line},{}", or_blank(*vertices), or_blank(*grundy), graph_field(graph))
        };
        ["vertices,outcome,grundy,count,line,graph".into()]
            .into_iter()
            .chain(self.groups.values().map(record))
            .collect()
    }

    /// A table for a person.
    pub fn explain(&self) -> Vec<String> {
        let has_values = self.groups.values().any(|group| group.grundy.is_some());
        let width = self.groups.values().map(|group| group.outcome.len()).fold(7, usize::max);
        let line = |[vertices, outcome, grundy, count, example]: [&str; 5]| {
            let grundy = if has_values { format!("  {grundy:>6}") } else { String::new() };
            format!("{vertices:>8}  {outcome:<width$}{grundy}  {count:>13}  {}", printable(example))
        };
        let mut lines = vec![line(["vertices", "outcome", "grundy", "count", "first example"])];
        for Group { vertices, outcome, grundy, count, line: number, graph } in self.groups.values() {
            let example = format!("{graph} (line {number})");
            lines.push(line([&or_blank(*vertices), outcome, &or_blank(*grundy), &grouped(count), &example]));
        }
        let extent = if self.is_partial() { "before the run was cut short" } else { "in all" };
        lines.push(format!("{} {extent}.", counted(self.total() as usize, "graph")));
        lines
    }
}

fn or_blank(number: Option<u32>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}
