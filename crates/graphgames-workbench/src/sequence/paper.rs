//! What goes into a paper: the table as LaTeX, the recurrence, and the proof of the period.

use super::recognise::recognise;
use super::{Family, Method, Sequence, SequenceError, Term};
use graphgames_core::text::{printable, tex};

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
            for (skip, first) in (0..along.len()).zip(along.first..=along.last).step_by(width) {
                let numbers = cells((first..=along.last).take(width));
                body += &format!(
                    "\\hline\n{}$\\backslash${}{numbers} \\\\\n\\hline\n",
                    name(&down.name),
                    name(&along.name)
                );
                for (row, number) in self.rows().zip(down.first..=down.last) {
                    body += &format!("{number}{} \\\\\n", cells(row[skip..].iter().take(width)));
                }
            }
            (width, String::new())
        } else {
            let width = period.map_or(COLUMNS[0], |length| (COLUMNS[0] / length).max(1) * length).min(along.len());
            for (terms, number) in self.terms.chunks(width).zip((along.first..=along.last).step_by(width)) {
                body += &format!("{number}{} \\\\\n", cells(terms.iter().map(Term::to_string)));
            }
            (width, format!("{} $+${} \\\\\n\\hline\n\\endhead\n", name(&along.name), cells(0..width)))
        };
        let size = match self.is_numeric && width <= COLUMNS[0] {
            true => "\\small\\setlength{\\tabcolsep}{3pt}",
            false => "\\tiny\\setlength{\\tabcolsep}{1.2pt}",
        };
        let remarks: String = self.remarks().iter().map(|remark| tex(remark) + "\n").collect();
        format!(
            "% This needs \\usepackage{{longtable}}.\n\\par\\noindent {}:\n\\begingroup{size}\n\
            \\begin{{longtable}}{{r|*{{{width}}}{{r}}}}\n{head}{body}\\end{{longtable}}\n\\endgroup\n\\noindent {remarks}",
            tex(&self.title())
        )
    }

    fn no_recurrence(&self) -> SequenceError {
        SequenceError(match self.methods.first() {
            Some(Method::Search(why)) if !self.family.is_grid() => format!("no recurrence was derived, as {why}"),
            _ => "a recurrence and a proof need one parameter".into(),
        })
    }

    /// The derived recurrence, as text or as LaTeX.
    pub fn recurrence(&self, is_latex: bool) -> Result<String, SequenceError> {
        let derived = self.derived.as_ref().ok_or_else(|| self.no_recurrence())?;
        let title = format!("{} on {}.", self.ruleset.title, printable(&self.family.pattern));
        // The formulas have letters of their own, which the parameter must not hide.
        let name = Some(&*self.along().name).filter(|name| name.len() == 1 && !"abijktvG".contains(name));
        let title = if name.is_some() { title } else { format!("{title} Here n stands for {}.", self.along().name) };
        let title = if is_latex { format!("% This needs \\usepackage{{amsmath}}.\n{}", tex(&title)) } else { title };
        Ok(format!("{title}\n{}", derived.table.print(&derived.strip, name.unwrap_or("n"), is_latex)))
    }

    /// The `.ggproof` of the period.
    pub fn proof(&self) -> Result<Vec<u8>, SequenceError> {
        let derived = self.derived.as_ref().ok_or_else(|| self.no_recurrence())?;
        let why = "no period is proved: the terms end before Guy and Smith's bound is reached, if it ever is";
        let repeat = derived.repeat.ok_or_else(|| SequenceError(why.into()))?;
        Ok(derived.table.proof(self.ruleset.name, &self.family.pattern, &derived.strip, repeat))
    }
}

/// The link and ends of a family with one parameter, as the proof of its period has them.
pub fn strip_of(pattern: &str) -> Result<serde_json::Value, SequenceError> {
    let family = Family::new(pattern, &["1".into()])?;
    if family.is_grid() {
        return Err(SequenceError("a proof is about a family with one parameter".into()));
    }
    let strip = recognise(&family.row_pattern(0)).map_err(|why| SequenceError(why.to_string()))?;
    Ok(serde_json::json!(strip))
}
