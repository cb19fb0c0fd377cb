//! A recurrence in a form fit for a paper, as text or LaTeX.

use super::derive::{Split, Trim, Type};
use super::table::sides;
use super::{Block, Strip, Table};

/// How many single options go on a line.
const PER_LINE: usize = 4;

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

fn minus(letter: &str, number: usize) -> String {
    if number == 0 { letter.into() } else { format!("{letter} − {number}") }
}

fn shifted(term: String, shift: u16) -> String {
    if shift == 0 { term } else { format!("{term} ⊕ {shift}") }
}

/// The sets whose union the options are. A long one is given in parts, so that lines can break between them.
fn options(Type { trims, splits, .. }: &Type) -> Vec<String> {
    let trim = |&Trim { cost, fragment, shift }| shifted(format!("G[{fragment}]({})", minus("k", cost)), shift);
    let split = |&Split { cost, fragments: [left, right], least, shift }| {
        let sum = shifted(format!("G[{left}](i) ⊕ G[{right}]({} − i)", minus("k", cost)), shift);
        format!("{{{sum} : {} ≤ i ≤ {}}}", least[0], minus("k", cost + least[1]))
    };
    let trims = trims.chunks(PER_LINE).map(|some| format!("{{{}}}", Vec::from_iter(some.iter().map(trim)).join(", ")));
    let sets: Vec<_> = trims.chain(splits.iter().map(split)).collect();
    if sets.is_empty() { vec!["{}".into()] } else { sets }
}

impl Table {
    /// The fewest links from which a type's formula gives its values.
    fn valid_from(&self, at: usize) -> usize {
        let Type { trims, splits, initial, .. } = &self.recurrence.types[at];
        let value = |links: usize| {
            let trim =
                |trim: &Trim| Some(self.columns[trim.fragment].values[links.checked_sub(trim.cost)?] ^ trim.shift);
            let mut options = trims.iter().map(trim).collect::<Option<Vec<_>>>()?;
            for split in splits {
                let [left, right] = sides(&self.columns, split, links);
                options.extend(left.iter().zip(right).map(|(a, b)| a ^ b ^ split.shift));
            }
            (0..).find(|value| !options.contains(value))
        };
        (0..initial.len()).rfind(|&links| value(links) != Some(initial[links])).map_or(0, |links| links + 1)
    }

    /// A paragraph for the family and one for each type. The LaTeX needs `amsmath`.
    pub fn print(&self, strip: &Strip, parameter: &str, is_latex: bool) -> String {
        let symbols = |text: &str| SYMBOLS.iter().fold(text.to_owned(), |text, (sign, name)| text.replace(sign, name));
        let math = |text: String| if is_latex { format!("${}$", symbols(&text)) } else { text };
        let (link, width) = (&self.recurrence.link, self.recurrence.link.order);
        let inner =
            |row: String, at: usize| if width == 1 { format!("v[{row}]") } else { format!("v[{row},{}]", at + 1) };
        let edges = |block: &Block, name: &dyn Fn(usize) -> String| {
            let edges = block.edges.iter().map(|&[a, b]| math(format!("{}{}", name(a as usize), name(b as usize))));
            if block.edges.is_empty() {
                "no edge".into()
            } else {
                format!(
                    "the edge{} {}",
                    if block.edges.len() == 1 { "" } else { "s" },
                    Vec::from_iter(edges).join(", ")
                )
            }
        };
        let end = |end: &Block, letter: &str, onward: &dyn Fn(usize) -> String| {
            let name = |at: usize| at.checked_sub(end.order).map_or_else(|| format!("{letter}[{}]", at + 1), onward);
            match end.order {
                0 => "is empty".to_owned(),
                1 => format!("has the vertex {} and {}", math(name(0)), edges(end, &name)),
                order => {
                    format!("has the vertices {} to {} and {}", math(name(0)), math(name(order - 1)), edges(end, &name))
                }
            }
        };
        let ahead = |at: usize| inner(if at < width { "j".into() } else { format!("j+{}", at / width) }, at % width);
        let own = if width == 1 { "vertex".into() } else { format!("vertices {} to", math(ahead(0))) };
        let mut text = format!(
            "A fragment is a left end, {} links and a right end. Link {} has the {own} {} and {}, where both ends exist. \
            {} is the Grundy value of the fragment of type {}, and {} is the nim sum. \
            For {}, the board has the value {}.\n",
            math("k".into()),
            math("j".into()),
            math(ahead(width - 1)),
            edges(link, &ahead),
            math("G[t](k)".into()),
            math("t".into()),
            math("⊕".into()),
            math(format!("{parameter} ≥ {}", strip.first)),
            math(format!("G[0]({})", minus(parameter, strip.offset as usize))),
        );
        for (at, kind) in self.recurrence.types.iter().enumerate() {
            text += &match &kind.ends {
                None => format!(
                    "\nType {at} is the ring: it has no ends, and {} counts modulo {}.",
                    math("j".into()),
                    math("k".into())
                ),
                Some([left, right]) => format!(
                    "\nType {at}: the left end {}; the right end {}.",
                    end(left, "a", &|at| inner((at / width + 1).to_string(), at % width)),
                    end(right, "b", &|at| inner(minus("k", at / width).replace(' ', ""), width - 1 - at % width)),
                ),
            };
            let from = self.valid_from(at);
            let initial = (0..from).map(|links| math(format!("G[{at}]({links}) = {}", kind.initial[links])));
            let initial = Vec::from_iter(initial).join(", ") + if from == 0 { "For" } else { ", and for" };
            text += &format!("\n{initial} {}:\n", math(format!("k ≥ {from}")));
            let (value, sets) = (format!("G[{at}](k) = mex"), options(kind));
            text += &if is_latex {
                let sets = Vec::from_iter(sets.iter().map(|set| symbols(set))).join(" \\\\\n  &\\cup ");
                format!("\\begin{{align*}}\n  {}\\bigl(&{sets}\\bigr).\n\\end{{align*}}\n", symbols(&value))
            } else {
                format!("  {value}({})\n", sets.join("\n    ∪ "))
            };
        }
        text
    }
}
