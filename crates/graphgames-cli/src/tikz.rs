//! A picture as TikZ. It is made from the SVG once the stylesheet has been applied, so every picture has one.

use std::collections::BTreeSet;

use graphgames_core::text::tex;
use resvg::tiny_skia::{PathSegment, Point, Transform};
use resvg::usvg::{Color, FillRule, Group, LineCap, LineJoin, Node, Paint, Path, Text, Tree};

/// The most points of width and of height, which fit an indented paragraph of LaTeX's `article`.
const ROOM: [f32; 2] = [328.0, 500.0];
/// Points to a pixel, where there is room.
const SCALE: f32 = 0.75;

struct Writer {
    scale: f32,
    colours: BTreeSet<[u8; 3]>,
    body: String,
}

pub(crate) fn of(tree: &Tree) -> String {
    let size = tree.size();
    let scale = SCALE.min(ROOM[0] / size.width()).min(ROOM[1] / size.height());
    let mut writer = Writer { scale, colours: BTreeSet::new(), body: String::new() };
    writer.group(tree.root());
    let define = |&[r, g, b]: &[u8; 3]| format!("\\definecolor{{{}}}{{RGB}}{{{r},{g},{b}}}\n", name([r, g, b]));
    format!(
        "% This needs \\usepackage{{tikz}}.\n\
        \\begin{{tikzpicture}}[x=1pt, y=-1pt, every node/.style={{anchor=base, inner sep=0pt, font=\\normalsize}}]\n\
        {}\\useasboundingbox (0,0) rectangle ({:.2},{:.2});\n{}\\end{{tikzpicture}}\n",
        writer.colours.iter().map(define).collect::<String>(),
        scale * size.width(),
        scale * size.height(),
        writer.body
    )
}

fn name([r, g, b]: [u8; 3]) -> String {
    format!("gg{r:02x}{g:02x}{b:02x}")
}

fn place(mut point: Point, transform: Transform) -> String {
    transform.map_point(&mut point);
    format!("({:.2},{:.2})", point.x, point.y)
}

/// The outline in TikZ's words. A circle is given as one, so that a vertex is easy to move by hand.
fn outline(path: &Path, transform: Transform) -> String {
    let (data, at) = (path.data(), |point| place(point, transform));
    let (bounds, is_curve) = (data.bounds(), |step: &PathSegment| matches!(step, PathSegment::CubicTo(..)));
    let has_corners = data.segments().any(|step| matches!(step, PathSegment::LineTo(_) | PathSegment::QuadTo(..)));
    if !has_corners && data.segments().filter(is_curve).count() == 4 && (bounds.width() - bounds.height()).abs() < 0.01
    {
        let radius = bounds.width() / 2.0;
        let centre = Point::from_xy(bounds.x() + radius, bounds.y() + radius);
        return format!(" {} circle[radius={:.2}pt]", at(centre), radius * transform.sx);
    }
    let step = |(count, step)| match step {
        // TeX reads a line whole, into a buffer that a coastline would overflow.
        PathSegment::LineTo(to) if count % 8 == 7 => format!("\n  -- {}", at(to)),
        PathSegment::LineTo(to) => format!(" -- {}", at(to)),
        PathSegment::MoveTo(to) => format!(" {}", at(to)),
        PathSegment::QuadTo(by, to) => format!(" .. controls {} .. {}", at(by), at(to)),
        PathSegment::CubicTo(first, second, to) => {
            format!(" .. controls {} and {} .. {}", at(first), at(second), at(to))
        }
        PathSegment::Close => " -- cycle".into(),
    };
    data.segments().enumerate().map(step).collect()
}

impl Writer {
    fn group(&mut self, group: &Group) {
        for node in group.children() {
            let transform = node.abs_transform().post_scale(self.scale, self.scale);
            match node {
                Node::Group(inner) => self.group(inner),
                Node::Path(path) => self.path(path, transform),
                Node::Text(text) => self.text(text, transform),
                Node::Image(_) => {}
            }
        }
    }

    /// Our pictures have plain colours only.
    fn paint(&mut self, key: &str, paint: &Paint, opacity: f32) -> String {
        let &Paint::Color(Color { red, green, blue }) = paint else { return format!("{key}=black") };
        self.colours.insert([red, green, blue]);
        let opacity = if opacity < 1.0 { format!(", {key} opacity={opacity:.2}") } else { String::new() };
        format!("{key}={}{opacity}", name([red, green, blue]))
    }

    fn path(&mut self, path: &Path, transform: Transform) {
        let mut options = Vec::new();
        if let Some(fill) = path.fill() {
            options.push(self.paint("fill", fill.paint(), fill.opacity().get()));
            options.extend((fill.rule() == FillRule::EvenOdd).then(|| "even odd rule".into()));
        }
        if let Some(stroke) = path.stroke() {
            let length = |pixels: f32| format!("{:.2}pt", pixels * transform.sx);
            options.push(self.paint("draw", stroke.paint(), stroke.opacity().get()));
            options.push(format!("line width={}", length(stroke.width().get())));
            options.extend((stroke.linecap() == LineCap::Round).then(|| "line cap=round".into()));
            options.extend((stroke.linejoin() == LineJoin::Round).then(|| "line join=round".into()));
            options.extend(stroke.dasharray().map(|dashes| {
                let pairs =
                    dashes.chunks_exact(2).map(|pair| format!("on {} off {}", length(pair[0]), length(pair[1])));
                format!("dash pattern={}", Vec::from_iter(pairs).join(" "))
            }));
        }
        if !options.is_empty() {
            self.body += &format!("\\path[{}]{};\n", options.join(", "), outline(path, transform));
        }
    }

    /// Our text is centred, and has one style from end to end. It is set in the document's own font.
    fn text(&mut self, text: &Text, transform: Transform) {
        for chunk in text.chunks() {
            let Some((span, fill)) = chunk.spans().first().and_then(|span| Some((span, span.fill()?))) else {
                continue;
            };
            let at = place(Point::from_xy(chunk.x().unwrap_or(0.0), chunk.y().unwrap_or(0.0)), transform);
            let colour = self.paint("text", fill.paint(), fill.opacity().get());
            let (scale, weight) = (span.font_size().get() * transform.sx / 10.0, span.font().weight());
            let bold = if weight > 500 { "\\bfseries " } else { "" };
            self.body += &format!("\\node[{colour}, scale={scale:.3}] at {at} {{{bold}{}}};\n", tex(chunk.text()));
        }
    }
}
