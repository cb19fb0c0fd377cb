//! Writing SVG elements. Users' text enters only through `text` and `title`, which escape it.

use std::fmt::{Display, Write};

use crate::layout::Point;
use graphgames_core::text::printable;

#[derive(Default)]
pub struct Canvas {
    markup: String,
    /// The outline of all that has been drawn, if one is being made.
    pub(super) overview: Option<Overview>,
}

/// Shapes of one look, merged into one path. A browser draws a few long paths far faster than many elements.
#[derive(Default)]
pub(super) struct Overview {
    /// The classes of the group that is open.
    pub(super) group: String,
    /// The classes of a group and of a shape in it, with the steps of every such shape.
    paths: Vec<(String, String, String)>,
}

impl Overview {
    /// What stays in sight from afar, from the bottom up.
    const LAYERS: [&str; 10] = ["tile", "wall", "piece", "flow", "glow", "line", "spoke", "halo", "ring", "disc"];

    fn add(&mut self, class: &str, steps: impl Display) {
        if Self::LAYERS.contains(&class) {
            let found = self.paths.iter().position(|(group, shape, _)| *group == self.group && shape == class);
            let place = found.unwrap_or(self.paths.len());
            self.paths.extend(found.is_none().then(|| (self.group.clone(), class.into(), String::new())));
            let _ = write!(self.paths[place].2, "{steps}");
        }
    }

    pub(super) fn write(mut self, out: &mut Canvas) {
        self.paths.sort_by_key(|(_, shape, _)| Self::LAYERS.iter().position(|layer| layer == shape));
        for (group, shape, steps) in self.paths {
            out.open("g", format_args!(r#"class="{group} merged""#));
            out.path(&shape, &steps);
            out.close("g");
        }
    }
}

/// A coordinate, to a tenth of a pixel.
pub(super) fn n(value: f64) -> f64 {
    (value * 10.0).round() / 10.0 + 0.0
}

pub(super) fn xy(point: Point) -> String {
    format!("{} {}", n(point.x), n(point.y))
}

/// XML forbids two non-characters as well as the controls.
fn escaped(text: &str) -> String {
    html_escape::encode_text(&printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")).into_owned()
}

impl Canvas {
    pub fn raw(&mut self, markup: impl Display) {
        // Writing to a string cannot fail.
        let _ = write!(self.markup, "{markup}");
    }

    pub fn open(&mut self, tag: &str, attributes: impl Display) {
        self.raw(format_args!("<{tag} {attributes}>"));
    }

    pub fn close(&mut self, tag: &str) {
        self.raw(format_args!("</{tag}>\n"));
    }

    pub fn empty(&mut self, tag: &str, attributes: impl Display) {
        self.raw(format_args!("<{tag} {attributes}/>"));
    }

    fn outline(&mut self, class: &str, steps: impl Display) {
        self.overview.iter_mut().for_each(|overview| overview.add(class, &steps));
    }

    pub fn path(&mut self, class: &str, steps: &str) {
        self.outline(class, steps);
        self.empty("path", format_args!(r#"class="{class}" d="{steps}""#));
    }

    pub fn circle(&mut self, class: &str, centre: Point, radius: f64) {
        let (r, d) = (n(radius), n(2.0 * radius));
        let left = [centre.x - radius, centre.y].map(n);
        self.outline(class, format_args!("M{} {}a{r} {r} 0 0 0 {d} 0a{r} {r} 0 0 0-{d} 0", left[0], left[1]));
        self.empty(
            "circle",
            format_args!(r#"class="{class}" cx="{}" cy="{}" r="{}""#, n(centre.x), n(centre.y), n(radius)),
        );
    }

    pub fn rect(&mut self, class: &str, centre: Point, size: Point, corner: f64) {
        let [x, y, w, h] = [centre.x - size.x / 2.0, centre.y - size.y / 2.0, size.x, size.y].map(n);
        self.outline(class, format_args!("M{x} {y}h{w}v{h}h-{w}z"));
        self.empty("rect", format_args!(r#"class="{class}" x="{x}" y="{y}" width="{w}" height="{h}" rx="{corner}""#));
    }

    /// Text centred on a point.
    pub fn text(&mut self, class: &str, centre: Point, size: f64, text: &str) {
        let (x, y) = (n(centre.x), n(centre.y + 0.36 * size));
        self.raw(format_args!(r#"<text class="{class}" x="{x}" y="{y}" font-size="{size}">{}</text>"#, escaped(text)));
    }

    pub(crate) fn title(&mut self, text: &str) {
        self.raw(format_args!("<title>{}</title>", escaped(text)));
    }

    pub fn finish(self) -> String {
        self.markup
    }

    /// What has been written since the last time.
    pub(super) fn take(&mut self) -> String {
        std::mem::take(&mut self.markup)
    }
}
