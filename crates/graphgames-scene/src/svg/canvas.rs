//! Writing SVG elements. Users' text enters only through `text` and `title`, which escape it.

use std::fmt::{Display, Write};

use crate::layout::Point;
use graphgames_core::text::printable;

#[derive(Default)]
pub struct Canvas(String);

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
        let _ = write!(self.0, "{markup}");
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

    pub fn path(&mut self, class: &str, steps: &str) {
        self.empty("path", format_args!(r#"class="{class}" d="{steps}""#));
    }

    pub fn circle(&mut self, class: &str, centre: Point, radius: f64) {
        self.empty(
            "circle",
            format_args!(r#"class="{class}" cx="{}" cy="{}" r="{}""#, n(centre.x), n(centre.y), n(radius)),
        );
    }

    pub fn rect(&mut self, class: &str, centre: Point, size: Point, corner: f64) {
        let [x, y, w, h] = [centre.x - size.x / 2.0, centre.y - size.y / 2.0, size.x, size.y].map(n);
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
        self.0
    }
}
