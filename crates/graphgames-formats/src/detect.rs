//! Choosing a format: the one that the caller or the extension names, else the one whose marks the content has.

use super::dashed::{self, Reading};
use super::table::AS_WRITTEN;
use super::{
    Fault, Format, ReadOptions, Setting, adjlist, dimacs, dot, foreign, gml, graph6, json, listg, metis, pairs, pajek,
    python, sndlib, xml,
};

/// `.txt` names nothing, since every format is saved under it. Programs save plain text as `.xlsx` too.
pub(super) fn named(extension: &str, options: &ReadOptions) -> Option<Format> {
    let by_extension = || extension.parse().ok().filter(|_| !matches!(extension, "txt" | "graph"));
    options.format.or_else(by_extension).filter(|&format| format != Format::Xlsx)
}

/// The format of a text, or `None` for a table.
pub(super) fn choose(text: &str, extension: &str, options: &ReadOptions) -> Result<Option<Format>, Fault> {
    if let Some(format) = named(extension, options) {
        return Ok(Some(format));
    }
    foreign::check_extension(extension)?;
    if AS_WRITTEN.iter().any(|(mark, _)| text.starts_with(mark)) {
        return Ok(None);
    }
    // An option that only a table takes says that rows of words are one.
    let is_table = options.columns.is_some() || options.header.is_some() || options.separator.is_some();
    let found = announced(text).or_else(|| rows(text).filter(|_| !is_table));
    if found.is_none() && !is_table && dashed::reading(text.trim_start()) == Reading::Either {
        let fault = Fault::whole("the dashes may join vertices, or the rows may be a table's");
        let table = Setting::Format.to(if text.contains([',', ';']) { Format::Csv } else { Format::EdgeList });
        let fault = fault.or(Setting::Format.to(Format::Pairs), "reads an edge at each dash");
        return Err(fault.or(table, "reads one edge from each row"));
    }
    // Other programs put METIS's extension on edge lists.
    Ok(found.or_else(|| (extension == "graph" && !is_table && metis::may_be(text)).then_some(Format::Metis)))
}

/// The format whose keywords or brackets the text starts with.
fn announced(text: &str) -> Option<Format> {
    let text = text.trim_start();
    let starts = |prefix: &str| text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
    let code = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with(';')).unwrap_or_default();
    let tests: [(Format, &dyn Fn() -> bool); 12] = [
        (Format::MatrixMarket, &|| starts("%%MatrixMarket") || starts("%MatrixMarket")),
        (Format::Graph6, &|| graph6::recognises(text)),
        (Format::GraphMl, &|| xml::recognises(text)),
        (Format::Json, &|| json::recognises(text)),
        (Format::Python, &|| python::recognises(text)),
        (Format::Edn, &|| (code.starts_with('{') && !pairs::is_set(code, text)) || code.starts_with("#:")),
        (Format::Listg, &|| listg::recognises(text)),
        (Format::Dot, &|| dot::recognises(text)),
        (Format::Gml, &|| gml::recognises(text)),
        (Format::Pajek, &|| pajek::recognises(text)),
        (Format::Dimacs, &|| dimacs::recognises(text)),
        (Format::Sndlib, &|| sndlib::recognises(text)),
    ];
    tests.iter().find(|(_, test)| test()).map(|&(format, _)| format)
}

/// The format of a text that cannot be a table of edges, though its rows split like one.
fn rows(text: &str) -> Option<Format> {
    match text.trim_start() {
        text if metis::recognises(text) => Some(Format::Metis),
        text if pairs::recognises(text) || dashed::reading(text) == Reading::Edges => Some(Format::Pairs),
        text => adjlist::recognises(text).then_some(Format::AdjacencyList),
    }
}

/// Adds to a refusal that the content looks like another format than the one chosen.
pub(super) fn with_hint(fault: Fault, chosen: Option<Format>, text: &str) -> Fault {
    use Format::{Csv, EdgeList, Gexf, Graph6, GraphMl, Json, Metis, Python, Sndlib, Sparse6, Tsv};
    let seen = match (chosen, announced(text).or_else(|| rows(text))) {
        _ if fault.excess.is_some() => return fault,
        (None, None)
            if fault.line != Some(1)
                && metis::may_be(text)
                && text.lines().take(9).any(|line| line.split_whitespace().count() > 3) =>
        {
            return Fault {
                cause: format!("{} (if the file is METIS, it is damaged or cut off)", fault.cause),
                ..fault
            };
        }
        (None | Some(EdgeList | Csv | Tsv), None) => return foreign::reword(fault, text),
        (Some(Sparse6), Some(Graph6)) | (Some(Gexf | Sndlib), Some(GraphMl)) => return fault,
        // Python's spelling allows what JSON's does, and a last comma too.
        (Some(Json), Some(Json)) if python::is_whole(text) && !json::is_well_formed(text) => Python,
        (Some(chosen), Some(seen)) if chosen != seen => seen,
        // METIS has no keywords, so a user may not know that this is what the file was taken for.
        (Some(Metis), _) => return Fault { cause: format!("{} (it was read as METIS)", fault.cause), ..fault },
        _ => return fault,
    };
    fault.or(Setting::Format.to(seen), "reads it as what it looks like")
}
