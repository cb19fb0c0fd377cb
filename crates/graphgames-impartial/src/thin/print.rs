//! A recurrence in a form fit for a paper, as text or LaTeX.

use super::choice::{Cell, LEFT, Length, Part, RIGHT, Split, Sum};
use super::derive::Type;
use super::{Block, Shape, Table};

/// How many single options go on a line, where a type has one arm.
const PER_LINE: usize = 4;
/// The letters for the vertices of a fragment's arms.
const LETTERS: [&str; super::MOST_ARMS] = ["v", "w", "x", "y"];

/// The LaTeX for what the formulas are written in.
const SYMBOLS: [(&str, &str); 10] = [
    ("{", "\\{"),
    ("}", "\\}"),
    ("[", "_{"),
    ("]", "}"),
    ("⊕", "\\oplus"),
    ("∪", "\\cup"),
    ("≤", "\\le"),
    ("≥", "\\ge"),
    ("−", "-"),
    ("mex", "\\operatorname{mex}"),
];

fn symbols(text: &str) -> String {
    SYMBOLS.iter().fold(text.to_owned(), |text, (sign, name)| text.replace(sign, name))
}

fn minus(letter: &str, number: usize) -> String {
    if number == 0 { letter.into() } else { format!("{letter} − {number}") }
}

fn joined(items: impl Iterator<Item = String>, between: &str) -> String {
    Vec::from_iter(items).join(between)
}

/// Writes about one type.
struct Writer<'a> {
    kind: &'a Type,
    is_latex: bool,
}

impl Writer<'_> {
    fn math(&self, text: String) -> String {
        if self.is_latex { format!("${}$", symbols(&text)) } else { text }
    }

    /// The number of links in an arm.
    fn letter(&self, arm: usize) -> String {
        if self.kind.shape.arms.len() == 1 { "k".into() } else { format!("k[{}]", arm + 1) }
    }

    fn sum(&self, Sum { parts, shift }: &Sum, right: &str) -> String {
        let length = |&Length { of, cost }: &Length| match of {
            LEFT => "i".into(),
            RIGHT => right.into(),
            _ => minus(&self.letter(of), cost),
        };
        let part = |Part { kind, lengths }: &Part| format!("G[{kind}]({})", joined(lengths.iter().map(&length), ", "));
        joined(parts.iter().map(part).chain((*shift > 0 || parts.is_empty()).then(|| shift.to_string())), " ⊕ ")
    }

    /// The sets whose union the options are. A long one is given in parts, so that lines can break between them.
    fn options(&self) -> Vec<String> {
        let Type { trims, splits, shape, .. } = self.kind;
        let split = |Split { arm, cost, sum, least }: &Split| {
            let (links, most) = (minus(&self.letter(*arm), *cost), minus(&self.letter(*arm), cost + least[1]));
            format!("{{{} : {} ≤ i ≤ {most}}}", self.sum(sum, &format!("{links} − i")), least[0])
        };
        let trims = trims.chunks(PER_LINE / shape.arms.len());
        let trims = trims.map(|some| format!("{{{}}}", joined(some.iter().map(|sum| self.sum(sum, "")), ", ")));
        let sets = Vec::from_iter(trims.chain(splits.iter().map(split)));
        if sets.is_empty() { vec!["{}".into()] } else { sets }
    }

    fn edges(&self, edges: impl Iterator<Item = [String; 2]>) -> String {
        match &Vec::from_iter(edges.map(|edge| self.math(edge.concat())))[..] {
            [] => "no edge".into(),
            [edge] => format!("the edge {edge}"),
            all => format!("the edges {}", all.join(", ")),
        }
    }

    fn shape(&self) -> String {
        let (Shape { core, arms }, outer) = (&self.kind.shape, |vertex: u32| format!("a[{}]", vertex + 1));
        let mut text = match core.order as u32 {
            0 => "the core is empty".to_owned(),
            1 => format!("the core is the vertex {}", self.math(outer(0))),
            order => {
                let (edges, last) = (self.edges(core.edges.iter().map(|edge| edge.map(outer))), outer(order - 1));
                format!("the core has the vertices {} to {} and {edges}", self.math(outer(0)), self.math(last))
            }
        };
        for (at, arm) in arms.iter().enumerate() {
            let (Block { order, edges }, links) = (&arm.link, self.letter(at));
            let width = *order as u32;
            let inner = |link: String, vertex: u32| match width {
                1 => format!("{}[{link}]", LETTERS[at]),
                _ => format!("{}[{link},{}]", LETTERS[at], vertex % width + 1),
            };
            let ahead =
                |vertex: u32| inner(if vertex < width { "j".into() } else { format!("j+{}", vertex / width) }, vertex);
            let head = arm.head.iter().map(|&[a, b]| [outer(a), inner((b / width + 1).to_string(), b)]);
            let from_end = |b: u32| inner(minus(&links, (b / width) as usize).replace(' ', ""), width - 1 - b % width);
            let joints = self.edges(head.chain(arm.tail.iter().map(|&[a, b]| [outer(a), from_end(b)])));
            let joints = if arm.ring { "closed into a ring".into() } else { format!("joined to the core by {joints}") };
            let (count, edges) = (self.math(links.clone()), self.edges(edges.iter().map(|edge| edge.map(ahead))));
            let own = if width == 1 { "vertex".into() } else { format!("vertices {} to", self.math(ahead(0))) };
            let last = self.math(ahead(width - 1));
            text += &format!(";\n  an arm of {count} links, each with the {own} {last} and {edges}, is {joints}");
        }
        text
    }
}

impl Table {
    /// The fewest links from which the formula of a type gives its values. Only a formula in one arm can be tried.
    fn valid_from(&self, kind: &Type) -> Option<usize> {
        let ([initial], types) = (&kind.shortened[..], &self.recurrence.types) else { return None };
        let total = |Sum { parts, shift }: &Sum, cell: &Cell| {
            parts.iter().try_fold(*shift, |sum, Part { kind, lengths }| {
                let ([Length { of, cost }], [initial]) = (&lengths[..], &types[*kind].shortened[..]) else {
                    return None;
                };
                Some(sum ^ initial[cell[*of].checked_sub(*cost)?].shift)
            })
        };
        let value = |links: usize| {
            let mut options = Vec::from_iter(kind.trims.iter().map(|trim| total(trim, &[links, 0, 0, 0, 0, 0])));
            for Split { cost, sum, least, .. } in &kind.splits {
                let lefts = least[0]..(links + 1).saturating_sub(cost + least[1]);
                options.extend(lefts.map(|left| total(sum, &[links, 0, 0, 0, left, links - cost - left])));
            }
            (0..).find(|&value| !options.contains(&Some(value))).filter(|_| !options.contains(&None))
        };
        Some((0..initial.len()).rfind(|&links| value(links) != Some(initial[links].shift)).map_or(0, |links| links + 1))
    }

    /// A paragraph for the family and one for each type. The LaTeX needs `amsmath`.
    ///
    /// Within its `domain`, the board's arms have these `lengths`.
    pub fn print(&self, domain: &str, lengths: &[String], is_latex: bool) -> String {
        let whole = Writer { kind: &self.recurrence.types[0], is_latex };
        let math = |text: &str| whole.math(text.into());
        let mut text = format!(
            "A fragment is a core with arms, whose links are numbered {} = 1, 2, and so on. An edge is left out unless \
            both its ends exist. {} is the Grundy value of the fragment of type {}, by the links in its arms, and {} is \
            the nim sum. For {}, the board has the value {}.\n",
            math("j"),
            math("G[t]"),
            math("t"),
            math("⊕"),
            math(domain),
            math(&format!("G[0]({})", lengths.join(", "))),
        );
        for (at, kind) in self.recurrence.types.iter().enumerate() {
            let (writer, from) = (Writer { kind, is_latex }, self.valid_from(kind));
            let arms = 0..kind.shortened.len();
            let value = |fixed: Option<(usize, usize)>| {
                let length =
                    |arm| fixed.filter(|fixed| fixed.0 == arm).map_or(writer.letter(arm), |fixed| fixed.1.to_string());
                format!("G[{at}]({})", joined(arms.clone().map(length), ", "))
            };
            let from = |arm: usize| from.unwrap_or(kind.shortened[arm].len());
            let initial = arms.clone().flat_map(|arm| (0..from(arm)).map(move |links| (arm, links)));
            let initial = initial.map(|(arm, links)| {
                math(&format!("{} = {}", value(Some((arm, links))), writer.sum(&kind.shortened[arm][links], "")))
            });
            let initial = joined(initial, if arms.len() == 1 { ", " } else { ",\n" });
            let bounds =
                joined(arms.clone().map(|arm| math(&format!("{} ≥ {}", writer.letter(arm), from(arm)))), " and ");
            let lead = if initial.is_empty() { "For" } else { ", and for" };
            text += &format!("\nType {at}: {}.\n{initial}{lead} {bounds}:\n", writer.shape());
            let (value, sets) = (format!("{} = mex", value(None)), writer.options());
            text += &if is_latex {
                let sets = joined(sets.iter().map(|set| symbols(set)), " \\\\\n  &\\cup ");
                format!("\\begin{{align*}}\n  {}\\bigl(&{sets}\\bigr).\n\\end{{align*}}\n", symbols(&value))
            } else {
                format!("  {value}({})\n", sets.join("\n    ∪ "))
            };
        }
        text
    }
}
