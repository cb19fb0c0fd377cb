//! A table as SVG: a plot for one parameter, and a heat map for more.

use std::collections::BTreeSet;

use super::irregular::Survey;
use super::period::Period;
use super::{Axis, Sequence, Term};
use graphgames_scene::{Canvas, Point, font};

/// A notebook may put the picture in its own page, so every rule names the picture's class.
const STYLE: &str = r#".plot { font-family: "DejaVu Sans", Verdana, sans-serif; }
.plot text { fill: #1d2433; text-anchor: middle; } .plot .quiet { fill: #566074; } .plot .light { fill: #ffffff; }
.plot .paper { fill: #ffffff; } .plot .band { fill: #e6effd; } .plot .rule { fill: none; stroke: #d5dae3; }
.plot .dot { fill: #1f5fd6; } .plot .stray { fill: #ffffff; stroke: #d9640d; stroke-width: 1.6; }
.plot .frame { fill: none; stroke: #d9640d; stroke-width: 1.6; } .plot .speck { fill: #d9640d; }"#;
/// The plotting area's left and top, and the room right of it and below it.
const MARGINS: [f64; 4] = [76.0, 72.0, 28.0, 56.0];
const WIDTH: f64 = 840.0;
/// From the least value to the greatest. They grow steadily darker, so the order survives in grey.
const RAMP: [[f64; 3]; 4] = [[255.0, 250.0, 224.0], [158.0, 214.0, 186.0], [44.0, 140.0, 190.0], [20.0, 36.0, 104.0]];

fn shade(share: f64) -> String {
    let place = (share * 3.0).min(2.999);
    let (low, high) = (RAMP[place as usize], RAMP[place as usize + 1]);
    let [r, g, b] = [0, 1, 2].map(|c| (low[c] + (high[c] - low[c]) * place.fract()).round() as u8);
    format!("#{r:02x}{g:02x}{b:02x}")
}

/// Round values of a parameter with their places, at least `gap` pixels apart when each takes `step`.
pub(super) fn ticks(axis: &Axis, step: f64, gap: f64) -> impl Iterator<Item = (f64, String)> {
    let mut strides = (0..6).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let stride = strides.find(|&stride| stride as f64 * step >= gap).unwrap_or(1);
    let values = axis.values().enumerate().filter(move |(_, value)| (value / axis.step).is_multiple_of(stride));
    values.map(move |(place, value)| ((place as f64 + 0.5) * step, value.to_string()))
}

impl Sequence {
    /// A picture that stands alone.
    pub fn to_svg(&self) -> String {
        let ([left, top, right, bottom], mut body) = (MARGINS, Canvas::default());
        let proved = self.derived.as_ref().zip(self.laws.as_deref()).filter(|_| self.family.is_grid());
        let proved = proved.and_then(|(derived, laws)| Survey::new(derived, &self.family, Some(laws)));
        let survey = self.survey.as_ref().or(proved.as_ref());
        let (area, note) = match self.down() {
            Some(down) => self.heat_map(&down, survey, &mut body),
            None => self.plot(&mut body),
        };
        let step = area.x / self.along().len() as f64;
        let gap = font::width(&self.along().last.to_string(), 12.0) + if self.down().is_some() { 8.0 } else { 28.0 };
        for (x, label) in ticks(self.along(), step, gap) {
            body.text("quiet", Point::new(x, area.y + 14.0), 12.0, &label);
        }
        body.text("name", Point::new(area.x / 2.0, area.y + 36.0), 14.0, &self.along().name);

        let area = match survey {
            Some(survey) if survey.periods.len() == 2 => self.stray_map(survey, area, &mut body),
            _ => area,
        };

        let text_width = font::width(&self.title(), 18.0).max(font::width(&note, 13.0)) + 32.0;
        let (width, height) = ((left + area.x + right).max(text_width).ceil(), (top + area.y + bottom).ceil());
        let mut out = Canvas::default();
        let size = format!(r#"width="{width}" height="{height}""#);
        out.open(
            "svg",
            format_args!(r#"xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" class="plot""#),
        );
        out.raw(format_args!("<style>{STYLE}</style>"));
        out.empty("rect", format_args!(r#"class="paper" {size}"#));
        out.text("name", Point::new(width / 2.0, 24.0), 18.0, &self.title());
        out.text("quiet", Point::new(width / 2.0, 48.0), 13.0, &note);
        out.open(
            "g",
            format_args!(r#"transform="translate({} {top})""#, ((width - area.x + left - right) / 2.0).round()),
        );
        out.raw(body.finish());
        out.close("g");
        out.close("svg");
        out.finish()
    }

    /// Every term that a scale must show, ascending.
    pub(super) fn levels(&self) -> Vec<Term> {
        let mut levels: Vec<_> = self.terms.iter().copied().filter(|term| term.is_known()).collect();
        levels.sort_unstable();
        levels.dedup();
        match levels.last() {
            Some(&Term::Grundy(greatest)) => (0..=greatest).map(Term::Grundy).collect(),
            _ => levels,
        }
    }

    /// Returns the size of what it drew, and a line to put above it.
    fn plot(&self, out: &mut Canvas) -> (Point, String) {
        let (levels, period) = (self.levels(), self.period(0));
        let area = Point::new(WIDTH, (30.0 * levels.len() as f64).clamp(120.0, 400.0));
        let (step, rise) = (area.x / self.terms.len() as f64, area.y / levels.len().max(1) as f64);
        let height = |level: usize| area.y - (level as f64 + 0.5) * rise;
        let known = super::period::known(&self.terms).end;
        if let Some(Period { length, preperiod }) = period {
            let band = if length as f64 * step < 4.0 { known } else { length };
            for start in (preperiod..known).step_by(2 * band) {
                let size = Point::new(band.min(known - start) as f64 * step, area.y);
                out.rect("band", Point::new(start as f64 * step, 0.0) + size * 0.5, size, 0.0);
            }
        }
        for (level, term) in levels.iter().enumerate().step_by((16.0 / rise).ceil() as usize) {
            out.path("rule", &format!("M0 {:.1}h{}", height(level), area.x));
            let label = term.to_string();
            out.text("quiet", Point::new(-10.0 - font::width(&label, 12.0) / 2.0, height(level)), 12.0, &label);
        }
        let mut strays = 0;
        for (place, term) in self.terms.iter().enumerate() {
            let Ok(level) = levels.binary_search(term) else { continue };
            let is_stray = period.is_some_and(|Period { length, preperiod }| {
                let later =
                    preperiod.checked_sub(place).and_then(|gap| self.terms.get(place + gap.next_multiple_of(length)));
                later.is_some_and(|later| later.is_known() && later != term)
            });
            strays += usize::from(is_stray);
            let centre = Point::new((place as f64 + 0.5) * step, height(level));
            out.circle(if is_stray { "stray" } else { "dot" }, centre, (0.7 * step).clamp(1.2, 4.5));
        }
        (area, self.remark(0) + if strays > 0 { " Rings break the pattern." } else { "" })
    }

    fn heat_map(&self, down: &str, survey: Option<&Survey>, out: &mut Canvas) -> (Point, String) {
        let (levels, rows, mut frames) = (self.levels(), self.rows().count(), String::new());
        let widest = self.terms.iter().map(|term| font::width(&term.to_string(), 12.0)).fold(0.0, f64::max);
        let cell = Point::new(
            (2.0 * WIDTH / self.along().len() as f64).min((widest + 12.0).max(30.0)),
            (WIDTH / rows as f64).min(30.0),
        );
        let has_numbers = cell.x > widest + 2.0 && cell.y > 13.0;
        for (row, terms) in self.rows().enumerate() {
            for (column, term) in terms.iter().enumerate() {
                let share =
                    levels.binary_search(term).ok().map(|level| level as f64 / (levels.len().max(2) - 1) as f64);
                let (x, y, fill) = (column as f64 * cell.x, row as f64 * cell.y, share.map_or("#d5dae3".into(), shade));
                let shape = format!(r#"x="{x:.2}" y="{y:.2}" width="{:.2}" height="{:.2}""#, cell.x, cell.y);
                out.empty("rect", format_args!(r#"{shape} fill="{fill}" shape-rendering="crispEdges""#));
                let is_stray = |survey: &Survey| survey.is_stray(&self.family.point(row * terms.len() + column));
                if cell.x.min(cell.y) > 8.0 && survey.is_some_and(is_stray) {
                    frames +=
                        &format!("M{:.2} {:.2}h{2:.2}v{3:.2}h-{2:.2}z", x + 1.0, y + 1.0, cell.x - 2.0, cell.y - 2.0);
                }
                if has_numbers {
                    let class = if share > Some(0.58) { "light" } else { "name" };
                    out.text(class, Point::new(x, y) + cell * 0.5, 12.0, &term.to_string());
                }
            }
        }
        let area = Point::new(cell.x * self.along().len() as f64, cell.y * rows as f64);
        out.path("frame", &frames);
        let labels = match &self.family.axes[..] {
            [_, middle, _] => {
                let blocks = (0..rows).step_by(middle.len()).skip(1);
                out.path(
                    "rule",
                    &String::from_iter(blocks.map(|row| format!("M-40 {:.1}H{}", row as f64 * cell.y, area.x))),
                );
                let shown = (0..rows).step_by((15.0 / cell.y).ceil() as usize);
                shown.map(|row| ((row as f64 + 0.5) * cell.y, self.row_label(row))).collect()
            }
            axes => Vec::from_iter(ticks(&axes[0], cell.y, 15.0)),
        };
        for (y, label) in labels {
            out.text("quiet", Point::new(-8.0 - font::width(&label, 12.0) / 2.0, y), 12.0, &label);
        }
        out.text("name", Point::new(-56.0, area.y / 2.0), 14.0, down);
        let scale = match (levels.first(), levels.last()) {
            (Some(least), Some(most)) if least != most => format!("From {least}, the palest, to {most}, the darkest."),
            _ => String::new(),
        };
        let grey = match (self.stopped.is_some(), !self.errors.is_empty()) {
            (true, true) => " Grey is unknown or impossible.",
            (true, false) => " Grey is unknown.",
            (false, true) => " Grey is impossible.",
            (false, false) => "",
        };
        (area, scale + grey + if frames.is_empty() { "" } else { " Framed terms are irregular." })
    }

    /// The irregular terms of all that the recurrence reached, below what has been drawn. Returns the size of both.
    fn stray_map(&self, survey: &Survey, above: Point, out: &mut Canvas) -> Point {
        const SIDE: f64 = 480.0;
        let axis = |at: usize| Axis {
            first: survey.firsts[at],
            last: survey.lasts[at],
            step: 1,
            ..self.family.axes[at].clone()
        };
        let ([down, along], top) = ([axis(0), axis(1)], above.y + 110.0);
        let step = Point::new(SIDE / along.len() as f64, SIDE / down.len() as f64);
        out.text(
            "name",
            Point::new(SIDE / 2.0, top - 38.0),
            14.0,
            "The irregular terms, as far as the recurrence went",
        );
        let note = format!("Each differs from the term a period later: {}.", survey.periods_in(&self.family));
        out.text("quiet", Point::new(SIDE / 2.0, top - 18.0), 12.0, &note);
        out.path("rule", &format!("M0 {top}h{SIDE}v{SIDE}h-{SIDE}z"));
        let pixel = |place: &usize| {
            [(place % along.len()) as f64 * step.x, (place / along.len()) as f64 * step.y].map(|at| at as u32)
        };
        let (pixels, size) =
            (BTreeSet::from_iter(survey.strays.iter().map(pixel)), [step.x, step.y].map(|side| side.ceil().max(2.0)));
        let speck = |&[x, y]: &[u32; 2]| format!("M{x} {0}h{1}v{2}h-{1}z", top + f64::from(y), size[0], size[1]);
        out.path("speck", &String::from_iter(pixels.iter().map(speck)));
        for (x, label) in ticks(&along, step.x, 48.0) {
            out.text("quiet", Point::new(x, top + SIDE + 14.0), 12.0, &label);
        }
        for (y, label) in ticks(&down, step.y, 30.0) {
            out.text("quiet", Point::new(-8.0 - font::width(&label, 12.0) / 2.0, top + y), 12.0, &label);
        }
        out.text("name", Point::new(SIDE / 2.0, top + SIDE + 36.0), 14.0, &along.name);
        out.text("name", Point::new(-56.0, top + SIDE / 2.0), 14.0, &down.name);
        Point::new(above.x.max(SIDE), top + SIDE)
    }
}
