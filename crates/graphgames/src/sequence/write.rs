//! A table as sentences, JSON, CSV and an OEIS b-file.

use serde_json::{Value, json};

use super::period::{self, Period};
use super::{Sequence, SequenceError, Term};
use crate::formats::csv_field;

/// The most characters of terms on a line.
const WIDTH: usize = 110;

impl Sequence {
    /// Lines for a person.
    pub fn explain(&self) -> Vec<String> {
        let (along, mut lines) = (self.along(), vec![format!("{}:", self.title())]);
        let widest = self.terms.iter().map(|term| term.to_string().len()).max().unwrap_or(1);
        let cells = |cells: &mut dyn Iterator<Item = String>, width: usize| {
            cells.map(|cell| format!(" {cell:>width$}")).collect::<String>()
        };
        if let Some(down) = self.down() {
            let (width, corner) = (widest.max(along.last.to_string().len()), format!("{}\\{}", down.name, along.name));
            let margin = corner.chars().count().max(down.last.to_string().len());
            lines.push(format!(
                "{corner:>margin$} |{}",
                cells(&mut (along.first..=along.last).map(|n| n.to_string()), width)
            ));
            for (row, number) in self.rows().zip(down.first..=down.last) {
                lines.push(format!("{number:>margin$} |{}", cells(&mut row.iter().map(Term::to_string), width)));
            }
            let periodic = self.rows().zip(down.first..=down.last).filter(|(row, _)| Period::of(row).is_some());
            lines.extend(periodic.map(|(row, number)| format!("{} = {number}: {}", down.name, self.remark(row))));
        } else {
            // Lines are whole periods where one fits, so that the repeats stand in columns.
            let room = WIDTH / (widest + 1);
            let length = Period::of(&self.terms).map(|period| period.length).filter(|&length| length <= room);
            let per_line = length.map_or(room / 10 * 10, |length| (room.min(40) / length).max(1) * length);
            let margin = along.last.to_string().len();
            for (terms, number) in self.terms.chunks(per_line).zip((along.first..=along.last).step_by(per_line)) {
                lines.push(format!(
                    "{} = {number:>margin$}:{}",
                    along.name,
                    cells(&mut terms.iter().map(Term::to_string), widest)
                ));
            }
            lines.push(self.remark(&self.terms));
        }
        lines.extend(self.stopped.map(|stop| format!("The terms marked ? are unknown: {stop}.")));
        lines.extend(
            self.errors().next().map(|why| format!("The terms marked x could not be solved. The first: {why}.")),
        );
        lines
    }

    /// The object that `graphgames sequence --json` prints.
    pub fn to_json(&self) -> String {
        let observed = |row: &[Term]| {
            let period = Period::of(row);
            let (length, preperiod) = (period.map(|period| period.length), period.map(|period| period.preperiod));
            json!({"values": row, "period": length, "preperiod": preperiod, "observed_terms": period::known(row).len()})
        };
        let mut fields = match self.down() {
            None => observed(&self.terms),
            Some(_) => json!({"values": Vec::from_iter(self.rows()), "period": null, "preperiod": null,
                "rows": Value::from_iter(self.rows().map(observed))}),
        };
        fields["parameters"] = json!(self.family.axes);
        if let Some(stop) = self.stopped {
            (fields["outcome"], fields["stopped"]) = ("unknown".into(), json!(stop));
        }
        if !self.errors.is_empty() {
            let error = |(&place, why)| json!({"board": self.family.member(place), "error": why});
            fields["errors"] = self.errors.iter().map(error).collect();
        }
        fields.to_string()
    }

    /// A record for each member: its parameters, and its value or nothing. If any is impossible, a last column says why.
    pub fn to_csv(&self) -> String {
        let mut text: String = self.family.axes.iter().map(|axis| format!("{},", axis.name)).collect();
        text += if self.is_numeric { "grundy" } else { "outcome" };
        text += if self.errors.is_empty() { "\n" } else { ",error\n" };
        let mut errors = (0..).map(|place| match self.errors.get(&place) {
            _ if self.errors.is_empty() => String::new(),
            why => format!(",{}", csv_field(why.map_or("", String::as_str))),
        });
        for (row, terms) in (0..).zip(self.rows()) {
            let down = self.down().map(|down| format!("{},", down.first + row)).unwrap_or_default();
            for (term, number) in terms.iter().zip(self.along().first..=self.along().last) {
                let value = if term.is_known() { term.to_string() } else { String::new() };
                text += &format!("{down}{number},{value}{}\n", errors.next().unwrap_or_default());
            }
        }
        text
    }

    /// A line `n a(n)` for each of the first run of known terms, since a b-file may have no gap.
    pub fn to_b_file(&self) -> Result<String, SequenceError> {
        if self.family.is_grid() || !self.is_numeric {
            return Err(SequenceError("a b-file needs Grundy values and one parameter".into()));
        }
        let line = |place: usize| format!("{} {}\n", self.along().first + place as u64, self.terms[place]);
        Ok(period::known(&self.terms).map(line).collect())
    }
}
