//! A table as sentences and as JSON.

use serde_json::{Value, json};

use super::{Law, Method, Sequence, Term, period};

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
            let (width, corner) = (widest.max(along.last.to_string().len()), format!("{down}\\{}", along.name));
            let margin = corner.chars().count().max(self.row_label(self.rows().count() - 1).len());
            lines.push(format!("{corner:>margin$} |{}", cells(&mut along.values().map(|n| n.to_string()), width)));
            for (row, number) in self.rows().zip((0..).map(|row| self.row_label(row))) {
                lines.push(format!("{number:>margin$} |{}", cells(&mut row.iter().map(Term::to_string), width)));
            }
        } else {
            // Lines are whole periods where one fits, so that the repeats stand in columns.
            let room = WIDTH / (widest + 1);
            let length = self.period(0).map(|period| period.length).filter(|&length| length <= room);
            let per_line = length.map_or(room / 10 * 10, |length| (room.min(40) / length).max(1) * length);
            let margin = along.last.to_string().len();
            for (terms, number) in self.terms.chunks(per_line).zip(along.values().step_by(per_line)) {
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
        let (laws, rows) = (self.laws(), Vec::from_iter(self.rows()));
        let mut fields = match &self.family.axes[..] {
            [_] => row(0),
            axes => {
                let values = if let [_, middle, _] = axes {
                    json!(Vec::from_iter(rows.chunks(middle.len())))
                } else {
                    json!(rows)
                };
                json!({"values": values, "period": null, "preperiod": null, "proved": laws.is_some(),
                    "method": method(&self.methods), "rows": Value::from_iter((0..rows.len()).map(row))})
            }
        };
        fields["parameters"] = json!(self.family.axes);
        fields["theorem"] = laws.map_or(Value::Null, |laws| {
            let each = |number: fn(&Law) -> u64| self.family.named(&Vec::from_iter(laws.iter().map(number)));
            let mut theorem = json!({"period": each(|law| law.period as u64), "from": each(|law| law.from)});
            if self.is_narrow(&laws) {
                theorem["first"] = each(|law| law.first);
            }
            theorem
        });
        if let (Some(survey), Some(_)) = (&self.survey, self.unproved) {
            fields["irregular"] = survey.to_json(&self.family);
        }
        if let (Some(conjecture), Some(verdict)) = (&self.family.conjecture, &self.verdict) {
            fields["conjecture"] = conjecture.to_json(verdict, &self.family);
        }
        if let Some(stop) = self.stopped {
            (fields["outcome"], fields["stopped"]) = ("unknown".into(), json!(stop));
        }
        if !self.errors.is_empty() {
            let error = |(&place, why)| json!({"board": self.family.label(place), "error": why});
            fields["errors"] = self.errors.iter().map(error).collect();
        }
        fields.to_string()
    }
}
