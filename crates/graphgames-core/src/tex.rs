//! Users' text in LaTeX. What is written compiles in a plain `article`, under any of its engines.

use crate::text::printable;

/// The letters beyond ASCII that pdfLaTeX sets with no package.
const PLAIN: &str =
    "àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿßœłćčěğńňőřśşšťűůźżžÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝŒŁĆČĚĞŃŇŐŘŚŞŠŤŰŮŹŻŽ–—‘’“”";
/// Sets any other. pdfLaTeX has some in the encoding T1, and for the rest gives the code point.
const CHARACTER: &str = r"\providecommand{\ggchar}[2]{\ifdefined\Umathchar#1\else\ifcsname u8:\detokenize{#1}\endcsname
  {\fontencoding{T1}\selectfont#1}\else[U+#2]\fi\fi}
";

/// A file to `\input`, after comments that say what it needs and what made it.
pub fn file(packages: &str, made_by: &str, body: &str) -> String {
    let character = if body.contains("\\ggchar{") { CHARACTER } else { "" };
    format!("% This needs \\usepackage{{{packages}}}.\n% Made by {made_by}\n{character}{body}")
}

/// The text as LaTeX, in which none of it is a command. It must go in a [`file`].
///
/// ```
/// assert_eq!(graphgames_core::tex::tex(r"50% \x_1"), r"50\% \textbackslash{}x\_1");
/// ```
pub fn tex(text: &str) -> String {
    let escaped = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '|' => "\\textbar{}".into(),
        '"' => "\\texttt{\\char34}".into(),
        '≥' => "$\\ge$".into(),
        '≤' => "$\\le$".into(),
        '⊕' => "$\\oplus$".into(),
        '−' => "$-$".into(),
        // These would join their neighbours in a ligature.
        '-' | '`' | '\'' | '!' | '?' => format!("{c}{{}}"),
        '→' => "$\\to$".into(),
        '×' => "$\\times$".into(),
        'Ω' => "$\\Omega$".into(),
        _ if c.is_ascii() || PLAIN.contains(c) => c.into(),
        _ => format!("\\ggchar{{{c}}}{{{:04X}}}", u32::from(c)),
    };
    printable(text).chars().map(escaped).collect()
}
