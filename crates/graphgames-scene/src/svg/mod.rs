//! A scene as SVG. Shapes carry their roles as classes, and `board.css` gives those their look.

mod board;
mod canvas;
mod cells;
mod options;
mod squares;

pub use canvas::Canvas;
use canvas::n;
pub(crate) use cells::sides;
pub(crate) use squares::{cell_of, is_domino, walls};

use super::layout::Point;
use super::{Labels, Look, Scene, font};

pub const STYLE: &str = include_str!("board.css");
const NARROWEST: f64 = 460.0;
/// A page shows no more vertices and edges than this as elements of their own, or it would freeze.
const MOST_LIVE: usize = 1200;

/// A board for a page that has the stylesheet. Shapes say which edge or vertex they are.
#[derive(Debug, serde::Serialize)]
pub struct Live {
    /// All of a small board, or a large one as it looks from afar.
    pub svg: String,
    /// The shapes of a large board, from which the page shows those that are in sight.
    pub parts: Vec<Part>,
}

/// One shape: its kind and number, where it is, whether it should be seen from afar, and its markup.
#[derive(Debug, serde::Serialize)]
pub struct Part(&'static str, usize, [f64; 2], bool, String);

impl Scene {
    /// A picture that stands alone, with its caption above the board and its legend below.
    pub fn to_svg(&self) -> String {
        self.standing(Look::default())
    }

    pub(crate) fn standing(&self, look: Look) -> String {
        let [low, high] = self.layout.0.frame;
        let board = high - low;
        // The caption and legend grow with the board, so that they stay legible when it is shrunk to fit.
        let zoom = (board.x / 900.0).max(1.0);
        let width = if self.caption.is_empty() && self.legend.is_empty() { board.x } else { board.x.max(NARROWEST) };
        let (mut above, mut below) = (Canvas::default(), Canvas::default());
        let top = zoom * self.write_caption(&mut above, width / zoom);
        let height = top + board.y + zoom * self.write_legend(&mut below, width / zoom);

        let mut out = Canvas::default();
        let (w, h) = (n(width.ceil()), n(height.ceil()));
        out.open("svg", format_args!(r#"{NAMESPACE} width="{w}" height="{h}" viewBox="0 0 {w} {h}" class="board""#));
        let hidden = if look.labels == Labels::None { ".name, .label, .cell { display: none; }" } else { "" };
        out.raw(format_args!("<style>{}{hidden}</style>", look.paint(STYLE)));
        out.empty("rect", format_args!(r#"class="paper" width="{w}" height="{h}""#));
        let shift = Point::new((width - board.x) / 2.0, top) - low;
        out.open("g", format_args!(r#"transform="translate({} {})""#, n(shift.x), n(shift.y)));
        board::write(self, &mut out, false, None);
        if self.layout.is_map() {
            let credit = super::map_credit();
            out.text("credit", Point::new(high.x - 12.0 - font::width(credit, 9.0) / 2.0, high.y - 12.0), 9.0, credit);
        }
        out.close("g");
        for (band, y) in [(above, 0.0), (below, top + board.y)] {
            out.open("g", format_args!(r#"transform="translate(0 {}) scale({zoom:.3})""#, n(y)));
            out.raw(band.finish());
            out.close("g");
        }
        out.close("svg");
        out.finish()
    }

    /// The board alone.
    pub fn to_live(&self) -> Live {
        let [low, high] = self.layout.0.frame;
        let [x, y, w, h] = [low.x, low.y, high.x - low.x, high.y - low.y].map(n);
        let mut out = Canvas::default();
        out.open("svg", format_args!(r#"{NAMESPACE} viewBox="{x} {y} {w} {h}" class="board""#));
        let mut parts = Vec::new();
        if self.vertices.len() + self.edges.len() <= MOST_LIVE || self.layout.is_map() {
            board::write(self, &mut out, true, None);
        } else {
            let mut whole = Canvas::default();
            whole.overview = Some(Default::default());
            board::write(self, &mut whole, true, Some(&mut parts));
            whole.overview.into_iter().for_each(|overview| overview.write(&mut out));
        }
        out.close("svg");
        Live { svg: out.finish(), parts }
    }

    /// Returns the height used.
    fn write_caption(&self, out: &mut Canvas, width: f64) -> f64 {
        let lines = font::wrap(&self.caption, 18.0, width - 32.0);
        for (row, line) in lines.iter().enumerate() {
            out.text("caption", Point::new(width / 2.0, 26.0 + 24.0 * row as f64), 18.0, line);
        }
        if lines.is_empty() { 0.0 } else { 20.0 + 24.0 * lines.len() as f64 }
    }

    /// Returns the height used.
    fn write_legend(&self, out: &mut Canvas, width: f64) -> f64 {
        let mut at = Point::new(24.0, 16.0);
        for &(sample, ref meaning) in &self.legend {
            let text = font::width(meaning, 13.0);
            if at.x + 44.0 + text > width - 16.0 && at.x > 24.0 {
                at = Point::new(24.0, at.y + 26.0);
            }
            board::write_sample(out, sample, at);
            out.text("meaning", at + Point::new(46.0 + text / 2.0, 0.0), 13.0, meaning);
            at.x += text + 74.0;
        }
        if self.legend.is_empty() { 0.0 } else { at.y + 24.0 }
    }

    /// Each entry of the legend, with a small picture of it.
    pub fn live_legend(&self) -> impl Iterator<Item = (String, &str)> {
        self.legend.iter().map(|&(sample, ref meaning)| {
            let mut out = Canvas::default();
            out.open("svg", format_args!(r#"{NAMESPACE} viewBox="-8 -11 50 22" class="board""#));
            board::write_sample(&mut out, sample, Point::default());
            out.close("svg");
            (out.finish(), meaning.as_str())
        })
    }
}

const NAMESPACE: &str = r#"xmlns="http://www.w3.org/2000/svg""#;
