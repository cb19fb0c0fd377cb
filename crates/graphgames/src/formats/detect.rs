//! Choosing a format from the extension, else the content.

use super::{
    Fault, Format, ReadOptions, adjlist, dimacs, dot, gml, graph6, json, metis, pairs, pajek, sndlib, table, xml,
};

/// The format of a text, or `None` for a table or typed pairs.
pub(super) fn choose(text: &str, extension: &str, options: &ReadOptions) -> Option<Format> {
    // Programs save plain text under a workbook's name, so only the content says that a file is one.
    let named = options.format.or_else(|| by_extension(extension, text)).filter(|&format| format != Format::Xlsx);
    let listed = || lists(text).filter(|_| !is_table(text, options));
    match named {
        None => by_content(text).or_else(listed),
        // These extensions are put on any rows of numbers or names.
        Some(Format::EdgeList | Format::Csv | Format::Tsv) if options.format.is_none() => listed().or(named),
        _ => named,
    }
}

/// A flag or first line that only a table has says that the text is one, whatever else it resembles.
fn is_table(text: &str, options: &ReadOptions) -> bool {
    let flagged = options.columns.is_some() || options.header.is_some() || options.separator.is_some();
    flagged || text.trim_start().starts_with(table::PLAIN_LIST)
}

pub(super) fn is_typed(text: &str, options: &ReadOptions) -> bool {
    !is_table(text, options) && pairs::recognises(text.trim_start())
}

/// `.txt` says nothing, since every format is saved under it, and many are under `.graph`.
fn by_extension(extension: &str, text: &str) -> Option<Format> {
    match extension {
        "txt" => None,
        "graph" => metis::recognises(text, true).then_some(Format::Metis),
        _ => extension.parse().ok(),
    }
}

/// The format that the text announces.
fn by_content(text: &str) -> Option<Format> {
    let text = Some(text.trim_start()).filter(|text| !text.starts_with(table::PLAIN_LIST))?;
    let starts = |prefix: &str| text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
    let code = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with(';')).unwrap_or_default();
    let tests: [(Format, &dyn Fn() -> bool); 10] = [
        (Format::MatrixMarket, &|| starts("%%MatrixMarket") || starts("%MatrixMarket")),
        (Format::Graph6, &|| graph6::recognises(text)),
        (Format::GraphMl, &|| xml::recognises(text)),
        (Format::Json, &|| json::recognises(text)),
        (Format::Edn, &|| (code.starts_with('{') && !pairs::is_set(code, text)) || code.starts_with("#:")),
        (Format::Dot, &|| dot::recognises(text)),
        (Format::Gml, &|| gml::recognises(text)),
        (Format::Pajek, &|| pajek::recognises(text)),
        (Format::Dimacs, &|| dimacs::recognises(text)),
        (Format::Sndlib, &|| sndlib::recognises(text)),
    ];
    tests.iter().find(|(_, test)| test()).map(|&(format, _)| format)
}

/// The format of a text that can only be lists of neighbours, though its rows split like a table's.
fn lists(text: &str) -> Option<Format> {
    match text.trim_start() {
        text if metis::recognises(text, false) => Some(Format::Metis),
        text => (adjlist::recognises(text) && !pairs::recognises(text)).then_some(Format::AdjacencyList),
    }
}

/// Adds to a refusal that the content looks like another format than the one chosen.
pub(super) fn with_hint(fault: Fault, chosen: Option<Format>, text: &str) -> Fault {
    match (chosen, by_content(text).or_else(|| lists(text))) {
        (Some(Format::Sparse6), Some(Format::Graph6))
        | (Some(Format::Gexf | Format::Sndlib), Some(Format::GraphMl)) => fault,
        (Some(chosen), Some(seen)) if chosen != seen => {
            fault.and(format!("it was read as {chosen} but looks like {seen}, which --format {seen} chooses"))
        }
        // METIS has no keywords, so a user may not know that this is what the file is.
        (Some(Format::Metis), _) => fault.and("it was read as METIS, which has a line of neighbours for each vertex"),
        _ => fault,
    }
}
