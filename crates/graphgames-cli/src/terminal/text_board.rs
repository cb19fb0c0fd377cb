//! The board in characters. Level and upright edges are box-drawing lines, and the others are Braille dots.

use graphgames::scene::{Mark, Role, Scene};
use graphgames::{EdgeId, VertexId};
use graphgames_core::text::printable;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

const GROUPS: [Color; 6] =
    [Color::Cyan, Color::Yellow, Color::Green, Color::Magenta, Color::LightBlue, Color::LightRed];
/// The bit of each dot in a Braille character, by column and row.
const DOTS: [[u32; 4]; 2] = [[1, 2, 4, 64], [8, 16, 32, 128]];

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Weight {
    Dashed,
    Thin,
    Thick,
}

struct Painter<'a> {
    scene: &'a Scene,
    area: Rect,
    buffer: &'a mut Buffer,
    /// Maps the layout's x and y to columns and rows.
    origin: [f64; 2],
    scale: [f64; 2],
    is_written: Vec<bool>,
}

/// Draws the scene, and returns how many moves had no room for their number or name.
pub(super) fn draw(scene: &Scene, plays_edges: bool, area: Rect, buffer: &mut Buffer) -> usize {
    if let Some(board) = scene.hexagons {
        return super::hex_board::draw(scene, board, area, buffer);
    }
    let graph = scene.layout().graph();
    let mut painter = Painter::new(scene, area, buffer);
    let mut edges: Vec<_> =
        graph.edges().filter(|&edge| !scene.cells_only && !scene.edge(edge).is(Role::Removed)).collect();
    edges.sort_by_key(|&edge| look(scene.edge(edge)).0 as u8);
    let (dominoes, edges): (Vec<_>, Vec<_>) =
        edges.into_iter().partition(|&edge| scene.has_dominoes() && is_played(scene.edge(edge)));
    edges.iter().for_each(|&edge| painter.line(edge));
    graph.vertices().filter(|_| !scene.cells_only).for_each(|vertex| painter.dot(vertex));
    dominoes.iter().for_each(|&edge| painter.domino(edge));

    let names_matter = !scene.has_dominoes() && (!plays_edges || graph.vertex_count() <= 14);
    let (first, later): (Vec<_>, Vec<_>) =
        graph.vertices().partition(|&v| names_matter || scene.vertex(v).is(Role::Terminal));
    let unnamed = first.into_iter().filter(|&vertex| !painter.name(vertex)).count();
    if !plays_edges {
        return unnamed;
    }
    // Free edges need their numbers most.
    let is_taken = |mark: &Mark| mark.is(Role::Secured) || mark.is(Role::Deleted) || is_played(mark);
    let (taken, free): (Vec<_>, Vec<_>) = edges.into_iter().partition(|&edge| is_taken(scene.edge(edge)));
    let (last, taken): (Vec<_>, Vec<_>) = taken.into_iter().partition(|&edge| scene.edge(edge).is(Role::Last));
    let unnumbered = last.into_iter().chain(free).filter(|&edge| !painter.number(edge)).count();
    taken.into_iter().filter(|_| names_matter).for_each(|edge| _ = painter.number(edge));
    let is_wordy = |&vertex: &VertexId| graph.name(vertex).parse::<u64>().is_err();
    later.into_iter().filter(is_wordy).for_each(|vertex| _ = painter.name(vertex));
    unnumbered
}

fn is_played(mark: &Mark) -> bool {
    mark.is(Role::ByFirst) || mark.is(Role::BySecond)
}

/// What shows whose a vertex is without colour.
pub(super) fn stone(mark: &Mark) -> Option<&'static str> {
    if mark.is(Role::ByFirst) { Some("●") } else { mark.is(Role::BySecond).then_some("○") }
}

fn look(mark: &Mark) -> (Weight, Style) {
    let weight = match () {
        () if mark.is(Role::Deleted) => Weight::Dashed,
        () if mark.is(Role::Secured) || is_played(mark) => Weight::Thick,
        () => Weight::Thin,
    };
    let colours = [
        (Role::Decisive, Color::Yellow),
        (Role::Secured, Color::LightBlue),
        (Role::ByFirst, Color::LightBlue),
        (Role::Deleted, Color::Red),
        (Role::BySecond, Color::LightRed),
        (Role::FirstTree, Color::Green),
        (Role::SecondTree, Color::Magenta),
        (Role::Removed, Color::DarkGray),
    ];
    let colour = colours.iter().find(|&&(role, _)| mark.is(role)).map(|&(_, colour)| colour);
    (weight, Style::new().fg(colour.or(mark.group().map(|group| GROUPS[group % GROUPS.len()])).unwrap_or(Color::Reset)))
}

/// A label with the brackets and style that show its role without colour.
pub(super) fn decorate(text: &str, mark: &Mark) -> (String, Style) {
    let style = look(mark).1;
    match () {
        () if mark.is(Role::Last) => (format!("[{text}]"), style.reversed()),
        () if mark.is(Role::Suggested) => (format!(">{text}<"), style.yellow().reversed()),
        () if mark.is(Role::Terminal) => (format!("({text})"), style.bold().reversed()),
        () if mark.is(Role::Winning) => (format!("{text}*"), style.bold()),
        () => (text.into(), style),
    }
}

impl<'a> Painter<'a> {
    fn new(scene: &'a Scene, area: Rect, buffer: &'a mut Buffer) -> Self {
        let (layout, graph) = (scene.layout(), scene.layout().graph());
        let points = graph
            .vertices()
            .map(|vertex| layout.point(vertex))
            .chain(graph.edges().map(|edge| layout.along(edge, 0.5)));
        let range =
            |axis: usize| points.clone().fold([f64::MAX, f64::MIN], |[a, b], p| [a.min(p[axis]), b.max(p[axis])]);
        let [[left, right], [top, bottom]] = [0, 1].map(range);
        let margin = if scene.has_dominoes() { [7.0, 3.0] } else { [5.0, 1.0] };
        let fit = |cells: u16, margin: f64, span: f64| (f64::from(cells) - margin).max(1.0) / span.max(1.0);
        let [x, y] = [fit(area.width, margin[0], right - left), fit(area.height, margin[1], bottom - top)];
        // A cell is twice as tall as wide. Some stretching is worth the room that it gives.
        let mut scale = [x.min(3.2 * y).min(0.16), y.min(0.7 * x).min(0.07)];
        if scene.has_dominoes() {
            let side = graph.edges().next().map(|edge| graph.ends(edge).map(|end| layout.point(end)));
            let side = side.map_or(1.0, |[a, b]| (a[0] - b[0]).abs() + (a[1] - b[1]).abs());
            scale =
                scale.map(|scale| if scale * side >= 2.0 { (scale * side / 2.0).floor() * 2.0 / side } else { scale });
        }
        let start = |cells: u16, span: f64, scale: f64| ((f64::from(cells) - span * scale) / 2.0).floor() + 0.5;
        let origin = [
            start(area.width, right - left, scale[0]) - left * scale[0],
            start(area.height - 1, bottom - top, scale[1]).max(0.5) - top * scale[1],
        ];
        Self { scene, area, buffer, origin, scale, is_written: vec![false; area.area() as usize] }
    }

    fn project(&self, point: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.origin[axis] + self.scale[axis] * point[axis])
    }

    fn cell(&self, point: [f64; 2]) -> [i32; 2] {
        self.project(point).map(|value| value.floor() as i32)
    }

    /// The place in `is_written` and the position on the screen of a cell that is inside the area.
    fn locate(&self, [x, y]: [i32; 2]) -> Option<(usize, (u16, u16))> {
        let (x, y) = (u16::try_from(x).ok()?, u16::try_from(y).ok()?);
        let place = usize::from(y) * usize::from(self.area.width) + usize::from(x);
        (x < self.area.width && y < self.area.height).then(|| (place, (self.area.x + x, self.area.y + y)))
    }

    fn put(&mut self, cell: [i32; 2], glyph: char, style: Style, is_written: bool) {
        if let Some((place, position)) = self.locate(cell) {
            self.buffer[position].set_char(glyph).set_style(style);
            self.is_written[place] = is_written;
        }
    }

    fn line(&mut self, edge: EdgeId) {
        let (layout, (weight, style)) = (self.scene.layout(), look(self.scene.edge(edge)));
        let style = if style.fg == Some(Color::Reset) { style.dark_gray() } else { style };
        let [a, middle, b] = [0.0, 0.5, 1.0].map(|share| self.cell(layout.along(edge, share)));
        let shape = [0, 1].into_iter().find(|&axis| a[1 - axis] == b[1 - axis] && a[1 - axis] == middle[1 - axis]);
        if let Some(axis) = shape.filter(|&axis| (a[axis].min(b[axis])..=a[axis].max(b[axis])).contains(&middle[axis]))
        {
            let glyph = [['╌', '╎'], ['─', '│'], ['━', '┃']][weight as usize][axis];
            for place in a[axis].min(b[axis])..=a[axis].max(b[axis]) {
                self.put(if axis == 0 { [place, a[1]] } else { [a[0], place] }, glyph, style, false);
            }
            return;
        }
        let steps = [a, b]
            .iter()
            .map(|end| 2 * (end[0] - middle[0]).abs() + 4 * (end[1] - middle[1]).abs())
            .sum::<i32>()
            .max(2);
        for step in (0..=steps).filter(|step| weight != Weight::Dashed || step % 5 == 0) {
            let [x, y] = self.project(layout.along(edge, f64::from(step) / f64::from(steps)));
            let spread: &[[f64; 2]] =
                if weight == Weight::Thick { &[[0.0, 0.0], [0.5, 0.0], [0.0, 0.25]] } else { &[[0.0; 2]] };
            spread.iter().for_each(|[dx, dy]| self.braille([x + dx, y + dy], style));
        }
    }

    fn braille(&mut self, [x, y]: [f64; 2], style: Style) {
        let cell = [x.floor() as i32, y.floor() as i32];
        let Some((_, position)) = self.locate(cell) else { return };
        let old = self.buffer[position].symbol().chars().next().map_or(0, u32::from);
        let dot = DOTS[(x.fract() * 2.0) as usize][(y.fract() * 4.0) as usize];
        let glyph = char::from_u32(if old & !0xFF == 0x2800 { old | dot } else { 0x2800 | dot });
        self.put(cell, glyph.unwrap_or(' '), style, false);
    }

    fn dot(&mut self, vertex: VertexId) {
        let mark = self.scene.vertex(vertex);
        let glyph = if mark.is(Role::Set) || (mark.is(Role::Removed) && !is_played(mark)) { '·' } else { '●' };
        self.put(self.cell(self.scene.layout().point(vertex)), glyph, look(mark).1, true);
    }

    fn domino(&mut self, edge: EdgeId) {
        let (mark, layout) = (self.scene.edge(edge), self.scene.layout());
        let [a, b] = [0.0, 1.0].map(|share| self.cell(layout.along(edge, share)));
        let is_level = a[1] == b[1];
        let square = if is_level {
            (a[0] - b[0]).abs() as f64 / self.scale[0]
        } else {
            (a[1] - b[1]).abs() as f64 / self.scale[1]
        };
        let [wide, tall] = self.scale.map(|scale| (square * scale * 0.35) as i32);
        for y in a[1].min(b[1]) - tall..=a[1].max(b[1]) + tall {
            for x in a[0].min(b[0]) - wide..=a[0].max(b[0]) + wide {
                self.put([x, y], if mark.is(Role::ByFirst) { '█' } else { '▒' }, look(mark).1, !mark.is(Role::Last));
            }
        }
        if mark.is(Role::Last) {
            self.number(edge);
        }
    }

    /// Writes text at the first of `starts` where it touches no other text. It may cover the dot at `own`.
    fn write(
        &mut self,
        (text, style): (String, Style),
        starts: impl IntoIterator<Item = [i32; 2]>,
        own: Option<[i32; 2]>,
    ) -> bool {
        let width = text.width() as i32;
        for [x, y] in starts {
            let x = x.min(i32::from(self.area.width) - width).max(0);
            let is_free =
                |x: i32| Some([x, y]) == own || self.locate([x, y]).is_none_or(|(place, _)| !self.is_written[place]);
            let is_word =
                |x: i32| !is_free(x) && self.locate([x, y]).is_some_and(|(_, at)| self.buffer[at].symbol().is_ascii());
            let inside = self.locate([x, y]).zip(self.locate([x + width - 1, y]));
            if let Some(((place, (column, row)), _)) =
                inside.filter(|_| (x..x + width).all(is_free) && !is_word(x - 1) && !is_word(x + width))
            {
                self.buffer.set_string(column, row, text, Style::reset().patch(style));
                self.is_written[place..][..width as usize].fill(true);
                return true;
            }
        }
        false
    }

    fn name(&mut self, vertex: VertexId) -> bool {
        let (layout, mark) = (self.scene.layout(), self.scene.vertex(vertex));
        if mark.is(Role::Set) || (mark.is(Role::Removed) && !is_played(mark)) {
            return true;
        }
        let name: String = printable(layout.graph().name(vertex)).chars().take(14).collect();
        let (text, style) = decorate(&(stone(mark).unwrap_or_default().to_owned() + &name), mark);
        let ([x, y], width) = (self.cell(layout.point(vertex)), text.width() as i32);
        let starts = [[x - width / 2, y], [x, y], [x - width + 1, y], [x - width / 2, y + 1], [x - width / 2, y - 1]];
        self.write((text, style.bold()), starts, Some([x, y]))
    }

    fn number(&mut self, edge: EdgeId) -> bool {
        let mark = self.scene.edge(edge);
        // Beside numbered vertices a bare number would be ambiguous. Where there is no room, dots stand for them.
        let texts = [edge.to_string(), edge.number().to_string()];
        let is_crowded = self.scene.layout().graph().vertex_count() > 14 || self.scene.has_dominoes();
        let label = decorate(&texts[usize::from(is_crowded)], mark);
        let centres =
            [0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78].map(|share| self.cell(self.scene.layout().along(edge, share)));
        let width = label.0.width() as i32;
        let starts = centres.into_iter().flat_map(|[x, y]| [[x - width / 2, y], [x - (width - 1) / 2, y]]);
        self.write(label, starts, None)
    }
}
