//! What goes into a paper: the table as LaTeX, the recurrence, and the proof of the period.

use serde_json::json;

use super::derived::{Derived, Growth, Length};
use super::theorem::Terms;
use super::{Sequence, SequenceError, Term, UNSTEADY};
use graphgames_core::tex::{self, tex};
use graphgames_core::text::printable;

/// The most terms on a line of a table, where no period decides, and where one does.
const COLUMNS: [usize; 2] = [20, 34];

fn cells(cells: impl Iterator<Item = impl ToString>) -> String {
    cells.map(|cell| format!(" & {}", cell.to_string())).collect()
}

impl Sequence {
    /// A `longtable`, and the sentences about the period.
    pub fn to_latex(&self) -> String {
        let (along, mut body) = (self.along(), String::new());
        let name = |name: &str| format!("\\textit{{{}}}", tex(name));
        let period = self.period(0).map(|period| period.length).filter(|&length| length <= COLUMNS[1]);
        let (width, head) = if let Some(down) = self.down() {
            let width = along.len().min(COLUMNS[0]);
            for skip in (0..along.len()).step_by(width) {
                let numbers = cells(along.values().skip(skip).take(width));
                body += &format!("\\hline\n{}$\\backslash${}{numbers} \\\\\n\\hline\n", name(&down), name(&along.name));
                for (row, number) in self.rows().zip((0..).map(|row| self.row_label(row))) {
                    body += &format!("{number}{} \\\\\n", cells(row[skip..].iter().take(width)));
                }
            }
            (width, String::new())
        } else {
            let width = period.map_or(COLUMNS[0], |length| (COLUMNS[0] / length).max(1) * length).min(along.len());
            for (terms, number) in self.terms.chunks(width).zip(along.values().step_by(width)) {
                body += &format!("{number}{} \\\\\n", cells(terms.iter().map(Term::to_string)));
            }
            (
                width,
                format!(
                    "{} $+${} \\\\\n\\hline\n\\endhead\n",
                    name(&along.name),
                    cells((0..width as u64).map(|place| place * along.step))
                ),
            )
        };
        let size = match self.is_numeric && width <= COLUMNS[0] {
            true => "\\small\\setlength{\\tabcolsep}{3pt}",
            false => "\\tiny\\setlength{\\tabcolsep}{1.2pt}",
        };
        let remarks: String = self.remarks().iter().map(|remark| tex(remark) + "\n").collect();
        let body = format!(
            "\\par\\noindent {}:\n\\begingroup{size}\n\
            \\begin{{longtable}}{{r|*{{{width}}}{{r}}}}\n{head}{body}\\end{{longtable}}\n\\endgroup\n\\noindent {remarks}",
            tex(&self.title())
        );
        tex::file("longtable", &self.family.made_by, &body)
    }

    fn derived(&self) -> Result<(&Derived, Growth), SequenceError> {
        let why = || self.obstacle.as_ref().map_or("the run ended early".into(), ToString::to_string);
        let derived =
            self.derived.as_ref().ok_or_else(|| SequenceError(format!("no recurrence was derived, as {}", why())))?;
        let growth = derived.known.growth(&self.family, &self.family.point(0), 0);
        Ok((
            derived,
            growth.ok_or_else(|| SequenceError(format!("{UNSTEADY}; give each length a parameter of its own")))?,
        ))
    }

    /// The derived recurrence, as text or as LaTeX.
    pub fn recurrence(&self, is_latex: bool) -> Result<String, SequenceError> {
        let ((derived, Growth { lengths, firsts }), axes) = (self.derived()?, &self.family.axes);
        let mut title = format!("{} on {}.", self.ruleset.title, printable(&self.family.pattern));
        let mut names = Vec::from_iter(axes.iter().map(|axis| &*axis.name));
        // The formulas have letters of their own, which a parameter must not hide.
        if names.iter().any(|name| name.len() > 1 || "aijktvwxyG".contains(name)) {
            let own = std::mem::replace(&mut names, ["l", "m", "n"][3 - axes.len()..].to_vec());
            title += &format!(" Here {} stands for {}.", names.join(", "), own.join(", "));
        }
        let written = |Length { factors, constant }: &Length| {
            let terms = factors.iter().zip(&names).filter(|(factor, _)| **factor > 0);
            let terms = terms.map(|(&factor, &name)| if factor == 1 { name.into() } else { format!("{factor}{name}") });
            let terms = terms
                .chain((*constant != 0 || factors.iter().all(|&factor| factor == 0)).then(|| constant.to_string()));
            Vec::from_iter(terms).join(" + ").replace("+ -", "− ")
        };
        let domain =
            Vec::from_iter(names.iter().zip(firsts).map(|(name, first)| format!("{name} ≥ {first}"))).join(", ");
        let title = if is_latex { tex::file("amsmath", &self.family.made_by, &tex(&title)) } else { title };
        Ok(format!("{title}\n{}", derived.table.print(&domain, &Vec::from_iter(lengths.iter().map(written)), is_latex)))
    }

    /// The `.ggproof` of the period, as `docs/certificates.md` specifies it.
    pub fn proof(&self) -> Result<Vec<u8>, SequenceError> {
        let (Derived { known, table }, Growth { lengths, firsts }) = self.derived()?;
        let why = "no period is proved: the terms end before Guy and Smith's bound is reached, if it ever is";
        let repeats = (0..lengths.len()).map(|arm| table.repeat(arm)).collect::<Option<Vec<_>>>();
        let repeats = repeats.ok_or_else(|| SequenceError(why.into()))?;
        let sizes = repeats.iter().map(|repeat| repeat.start + repeat.period).collect();
        let values = Terms::new(sizes, |links| table.value(links).map(u32::from));
        let values = values.ok_or_else(|| SequenceError("the proof would be too long to write".into()))?.terms;
        let parameters =
            self.family.axes.iter().zip(firsts).map(|(axis, first)| json!({"name": axis.name, "first": first}));
        let header = json!({"version": 4, "kind": "period", "made_by": self.family.made_by, "game": self.ruleset.name, "family": self.family.pattern,
            "shape": known.form.shape, "parameters": Vec::from_iter(parameters), "lengths": lengths, "repeats": repeats});
        let mut file = b"graphgames-proof\n".to_vec();
        for record in [header.to_string(), json!(values).to_string()] {
            let mut length = record.len();
            while length > 127 {
                file.push(length as u8 | 128);
                length >>= 7;
            }
            file.push(length as u8);
            file.extend(record.bytes());
        }
        Ok(file)
    }
}
