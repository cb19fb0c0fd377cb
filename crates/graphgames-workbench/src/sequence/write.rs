//! A table as sentences and as JSON.

use serde_json::{Value, json};

use super::{Method, Sequence, Term, period};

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
        } else {
            // Lines are whole periods where one fits, so that the repeats stand in columns.
            let room = WIDTH / (widest + 1);
            let length = self.period(0).map(|period| period.length).filter(|&length| length <= room);
            let per_line = length.map_or(room / 10 * 10, |length| (room.min(40) / length).max(1) * length);
            let margin = along.last.to_string().len();
            for (terms, number) in self.terms.chunks(per_line).zip((along.first..=along.last).step_by(per_line)) {
                lines.push(format!(
                    "{} = {number:>margin$}:{}",
                    along.name,
                    cells(&mut terms.iter().map(Term::to_string), widest)
                ));
            }
        }
        lines.extend(self.remarks());
        lines
    }

    /// The object that `graphgames sequence --json` prints.
    pub fn to_json(&self) -> String {
        let method =
            |methods: &[Method]| match methods.iter().filter(|method| matches!(method, Method::Search(_))).count() {
                0 if !methods.is_empty() => "recurrence",
                searched if searched < methods.len() => "both",
                _ => "search",
            };
        let row = |row: usize| {
            let (values, period, theorem) = (self.row(row), self.period(row), self.theorem(row));
            let (length, preperiod) = (period.map(|period| period.length), period.map(|period| period.preperiod));
            json!({"values": values, "period": length, "preperiod": preperiod, "proved": theorem.is_some(),
                "observed_terms": period::known(values).len(), "exceptions": theorem.map(|theorem| &theorem.exceptions),
                "method": method(self.methods.get(row..=row).unwrap_or_default())})
        };
        let mut fields = match self.down() {
            None => row(0),
            Some(down) => json!({"values": Vec::from_iter(self.rows()), "period": null, "preperiod": null,
                "proved": false, "method": method(&self.methods), "rows": Value::from_iter((0..down.len()).map(row))}),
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
}
