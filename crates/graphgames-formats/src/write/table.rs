//! Edge lists, CSV and TSV.

use std::borrow::Cow;
use std::io::{self, Write};

use super::Writer;
use super::names::without;
use crate::table::{AS_WRITTEN, TOP_ROWS, trim};
use crate::{Format, Loaded, ReadOptions, mirrored, read};
use graphgames_core::text::{counted, quoted};
use graphgames_core::{Graph, VertexId};

/// Whether a spreadsheet would run `text`, or `text` is such a formula behind apostrophes. Numbers are harmless.
pub(crate) fn needs_apostrophe(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    let number = || bare[1..].bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') && bare.parse::<f64>().is_ok();
    bare.starts_with(['\t', '\r'])
        || (bare.starts_with('-') && !number())
        || bare.trim_start().starts_with(['=', '+', '@'])
        || (bare.starts_with(char::is_whitespace) && bare.trim_start().starts_with('-'))
}

/// A CSV field, quoted as needed, that a spreadsheet shows as text: a would-be formula gets a leading apostrophe.
///
/// ```
/// use graphgames::formats::csv_field;
/// assert_eq!(["Oslo", "a,b", "=1+1", "-1.5"].map(csv_field), ["Oslo", "\"a,b\"", "'=1+1", "-1.5"]);
/// ```
pub fn csv_field(text: &str) -> Cow<'_, str> {
    let text: Cow<str> = if needs_apostrophe(text) { format!("'{text}").into() } else { text.into() };
    let special = text.contains([',', ';', '|', '\t', '"', '\n', '\r']) || text.starts_with(['#', '%', '(', '/']);
    if special || text.trim().len() < text.len() { in_quotes(&text).into() } else { text }
}

fn in_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

fn list_field(text: &str) -> Cow<'_, str> {
    let special = |c: char| c.is_whitespace() || matches!(c, '"' | ',' | ';' | '|');
    let arrow = text.chars().all(|c| "<=->".contains(c));
    if arrow
        || text.contains(special)
        || text.starts_with(['#', '%', '(', '[', '{'])
        || text.ends_with(':')
        || text.starts_with("//")
    {
        return in_quotes(text).into();
    }
    text.into()
}

/// Cells are trimmed when they are read, and none may be empty.
fn mend(name: &str) -> Cow<'_, str> {
    match trim(name) {
        "" => "_".into(),
        name => without(name, |c| matches!(c, '\0' | '\r' | '\x1a')),
    }
}

impl Writer<'_> {
    pub(super) fn table(&mut self) -> io::Result<()> {
        let graph = self.graph;
        self.report_table_losses();
        let names = self.names(Graph::name, mend);
        let (separator, field): (&str, fn(&str) -> Cow<str>) = match self.format {
            Format::Csv => (",", csv_field),
            Format::Tsv => ("\t", csv_field),
            _ => (" ", list_field),
        };
        // Parallel edges written `a b` and `b a` could be taken for one edge listed from both ends.
        let ends = graph.edges().map(|edge| graph.ends(edge));
        let turn = mirrored::may_be_symmetric(ends.clone());
        let lines = ends.map(|[a, b]| if turn { [a.min(b), a.max(b)] } else { [a, b] }.map(|vertex| names.of(vertex)));
        let mut text = String::new();
        if self.format != Format::EdgeList {
            text = format!("source{separator}target\n");
            if let Some(name) = graph.vertices().map(|vertex| names.of(vertex)).find(|name| needs_apostrophe(name)) {
                let name = quoted(name);
                self.notices
                    .push(format!("names such as {name} got a leading ', so that spreadsheets do not run them"));
            }
        }
        let header = text.len();
        for [a, b] in lines.clone().map(|names| names.map(field)) {
            text.try_reserve(a.len() + b.len() + 2)?;
            text.extend([&a, separator, &b, "\n"]);
        }
        // The file may be read under any name, so it must read plainly under its own and under none.
        let reads_back = |name: &str| {
            read(text.as_bytes(), name, &ReadOptions::default()).is_ok_and(|Loaded { graph, notices, .. }| {
                notices.is_empty()
                    && graph.edges().map(|edge| graph.ends(edge).map(|end| graph.id(end))).eq(lines.clone())
            })
        };
        let is_plain =
            reads_back("") && (graph.edge_count() > TOP_ROWS || reads_back(&format!("a.{}", self.format.extension())));
        let mark = AS_WRITTEN
            .iter()
            .find(|mark| separator.as_bytes() == [mark.1.byte()])
            .filter(|_| !is_plain && graph.edge_count() > 0);
        self.out.write_all(mark.map_or(&text[..header], |mark| mark.0).as_bytes())?;
        self.out.write_all(&text.as_bytes()[header..])
    }

    fn report_table_losses(&mut self) {
        let graph = self.graph;
        let mut isolated = vec![true; graph.vertex_count()];
        graph.edges().flat_map(|edge| graph.ends(edge)).for_each(|end| isolated[end.index()] = false);
        if let Some(first) = isolated.iter().position(|&alone| alone) {
            let count = counted(isolated.iter().filter(|&&alone| alone).count(), "vertex");
            let first = quoted(graph.name(VertexId(first as u32)));
            self.cannot_hold("isolated vertices", format!("it leaves out {count}, starting with {first}"));
        }
        if self.has_labels() {
            self.cannot_hold("both ids and labels", "the labels were written");
        }
        self.drop_points();
    }
}
