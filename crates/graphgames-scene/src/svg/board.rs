//! The board itself, layer by layer: the ground, edges, their numbers, vertices.

use super::canvas::{Canvas, n, xy};
use crate::layout::{BADGE_SIZE, Curve, LABEL_SIZE, NAME_SIZE, NewLink, Placed, Point, SQUARE, badge_width};
use crate::world::{Territory, WORLD};
use crate::{Mark, Role, Scene, font};
use graphgames_core::{EdgeId, VertexId};

/// How many colours `board.css` has for groups, and for distances.
const GROUP_COLOURS: usize = 10;
const SHADES: usize = 11;
const MAP_NAME_SIZE: f64 = 14.0;

struct Painter<'a> {
    scene: &'a Scene,
    placed: &'a Placed,
    out: &'a mut Canvas,
    /// Whether shapes need ids and wide click targets.
    is_live: bool,
}

pub(super) fn write(scene: &Scene, out: &mut Canvas, is_live: bool) {
    let (placed, graph) = (&*scene.layout.0, scene.layout.graph());
    let mut painter = Painter { scene, placed, out, is_live };
    let has_edges = placed.territories.is_none() || scene.edges_on_map;
    if let Some(territories) = &placed.territories {
        painter.map(territories, has_edges);
    }
    if scene.has_dominoes() {
        graph.vertices().for_each(|vertex| painter.square(vertex));
        graph.edges().for_each(|edge| painter.domino(edge));
        return graph.edges().for_each(|edge| painter.badge(edge));
    }
    if has_edges {
        graph.edges().for_each(|edge| painter.edge(edge));
        scene.added.iter().for_each(|link| painter.added(link));
        graph.edges().for_each(|edge| painter.badge(edge));
    }
    graph.vertices().for_each(|vertex| painter.vertex(vertex, has_edges));
}

/// A short line in the style of `class`, from `start` rightwards.
pub(super) fn write_sample(out: &mut Canvas, class: &str, start: Point) {
    let is_badge = [Role::Winning, Role::Suggested].iter().any(|role| role.class() == class);
    let steps = format!("M{}h34", xy(start));
    out.open("g", format_args!(r#"class="edge {class}""#));
    out.path("glow", &steps);
    out.path("line", &steps);
    out.close("g");
    if is_badge {
        out.open("g", format_args!(r#"class="badge {class}""#));
        out.rect("plate", start + Point::new(17.0, 0.0), Point::new(20.0, 15.0), 2.0);
        out.close("g");
    }
}

fn steps(curve: &Curve) -> String {
    match *curve {
        Curve::Line([a, b]) => format!("M{}L{}", xy(a), xy(b)),
        Curve::Cubic([a, b, c, d]) => format!("M{}C{} {} {}", xy(a), xy(b), xy(c), xy(d)),
        Curve::Wrapped([a, b, c, d]) => format!("M{}L{}M{}L{}", xy(a), xy(b), xy(c), xy(d)),
    }
}

fn polyline(points: &[[f64; 2]]) -> String {
    format!("M{}", points.iter().map(|&point| xy(point.into())).collect::<Vec<_>>().join(" "))
}

impl Painter<'_> {
    /// Opens the group of one shape. `id` is its attribute and number on a live board.
    fn group(&mut self, kind: &str, mark: &Mark, id: (&str, usize)) {
        let mut class = kind.to_owned();
        Role::CLASSES.iter().filter(|&&(role, _)| mark.is(role)).for_each(|(_, name)| class += &format!(" {name}"));
        match mark.group {
            Some(distance) if self.scene.graded => class += &format!(" lit d{}", distance % SHADES),
            Some(group) => class += &format!(" lit g{}", group % GROUP_COLOURS),
            None => {}
        }
        let id = if self.is_live { format!(r#" data-{}="{}""#, id.0, id.1) } else { String::new() };
        self.out.open("g", format_args!(r#"class="{class}"{id}"#));
    }

    fn map(&mut self, territories: &[&Territory], is_backdrop: bool) {
        let is_lit = self.scene.vertices.iter().any(|mark| mark.group.is_some() || mark.is(Role::Terminal));
        self.out.open("g", format_args!(r#"class="world{}""#, if is_backdrop || is_lit { " muted" } else { "" }));
        let size = Point::new(WORLD.width, WORLD.height);
        self.out.rect("sea", size * 0.5, size, 10.0);
        for line in WORLD.routes.iter().flat_map(|route| &route.lines).filter(|_| !is_backdrop) {
            self.out.path("route", &polyline(line));
        }
        // An outlined territory goes last, so that its neighbours do not cover the outline.
        let mut territories: Vec<_> = territories.iter().enumerate().collect();
        territories.sort_by_key(|&(place, _)| self.scene.vertices[place].is(Role::Terminal));
        for (place, territory) in territories {
            self.group(&format!("territory c{}", territory.continent), &self.scene.vertices[place], ("vertex", place));
            self.out.path("land", &territory.rings.iter().map(|ring| polyline(ring) + "Z").collect::<String>());
            self.out.close("g");
        }
        self.out.close("g");
    }

    fn edge(&mut self, edge: EdgeId) {
        let (mark, steps) = (self.scene.edge(edge), steps(&self.placed.curves[edge.index()]));
        self.group("edge", mark, ("edge", edge.number()));
        if mark.flow > 0.0 {
            self.out.empty(
                "path",
                format_args!(r#"class="flow" d="{steps}" stroke-width="{}""#, n(2.0 + 20.0 * mark.flow)),
            );
        }
        let glows = [Role::Last, Role::Decisive, Role::FirstTree, Role::SecondTree, Role::Suggested];
        if glows.iter().any(|&role| mark.is(role)) {
            self.out.path("glow", &steps);
        }
        self.out.path("line", &steps);
        if self.is_live {
            self.out.path("hit", &steps);
        }
        self.out.close("g");
    }

    fn added(&mut self, link: &NewLink) {
        self.out.open("g", format_args!(r#"class="edge {}""#, link.class()));
        self.out.path("line", &steps(&link.curve));
        self.out.close("g");
    }

    fn badge(&mut self, edge: EdgeId) {
        let (mark, badge) = (self.scene.edge(edge), &self.placed.badges[edge.index()]);
        let is_key = mark.is(Role::Winning) || mark.is(Role::Suggested);
        let is_gone = mark.is(Role::Removed)
            || (self.scene.has_dominoes() && (mark.is(Role::ByFirst) || mark.is(Role::BySecond)));
        let is_wanted = self.scene.numbered || mark.note.is_some() || is_key;
        if is_gone || !is_wanted || !(badge.fits || mark.is(Role::Suggested) || mark.is(Role::Last)) {
            return;
        }
        let text = mark.note.as_ref().unwrap_or(&badge.lines[0]);
        self.group("badge", mark, ("edge", edge.number()));
        self.out.rect("plate", badge.centre, Point::new(badge_width(text), 16.0), if is_key { 2.0 } else { 8.0 });
        self.out.text("number", badge.centre, BADGE_SIZE, text);
        self.out.close("g");
    }

    fn vertex(&mut self, vertex: VertexId, has_dot: bool) {
        let (mark, name) = (self.scene.vertex(vertex), self.scene.layout.graph().name(vertex));
        let (centre, radius) = (self.placed.points[vertex.index()], self.placed.radius);
        self.group("vertex", mark, ("vertex", vertex.index()));
        self.out.title(name);
        let is_ringed = [Role::Terminal, Role::Last, Role::Winning, Role::Suggested].iter().any(|&role| mark.is(role));
        if has_dot && mark.group.is_some() {
            self.out.circle("halo", centre, radius + 9.0);
        }
        if is_ringed && has_dot {
            self.out.circle("ring", centre, radius.max(8.0) + 4.0);
        }
        if has_dot {
            self.out.circle("disc", centre, radius);
        }
        if self.is_live {
            self.out.circle("target", centre, radius.max(14.0) + 4.0);
        }
        let label = self.placed.labels.get(vertex.index());
        match label {
            None => self.out.text("name", centre, NAME_SIZE, name),
            Some(label) if label.fits || is_ringed || !has_dot => {
                let (middle, size) = if has_dot { (label.centre, LABEL_SIZE) } else { (centre, MAP_NAME_SIZE) };
                for (row, line) in label.lines.iter().enumerate() {
                    let down = (row as f64 - (label.lines.len() - 1) as f64 / 2.0) * (size + 1.0);
                    self.out.text("label", middle + Point::new(0.0, down), size, line);
                }
            }
            Some(_) => {}
        }
        if let Some(note) = &mark.note {
            let offset = match label {
                Some(label) if !has_dot => Point::new(0.0, -10.0 - 7.5 * label.lines.len() as f64),
                Some(label) if note.chars().count() > 3 => (centre - label.centre).unit() * 20.0,
                Some(_) => Point::default(),
                None if note.chars().count() > 3 => Point::new(0.0, -radius - 9.0),
                None => Point::new(0.9, -0.9) * radius,
            };
            self.note(centre + offset, note);
        }
        self.out.close("g");
    }

    fn note(&mut self, centre: Point, note: &str) {
        self.out.rect("tag", centre, Point::new((font::width(note, 10.0) + 7.0).max(15.0), 15.0), 7.5);
        self.out.text("note", centre, 10.0, note);
    }

    fn square(&mut self, vertex: VertexId) {
        let (mark, centre) = (self.scene.vertex(vertex), self.placed.points[vertex.index()]);
        self.group("square", mark, ("vertex", vertex.index()));
        self.out.rect("tile", centre, Point::new(SQUARE, SQUARE), 0.0);
        if !mark.is(Role::Removed) {
            self.out.text(
                "cell",
                centre - Point::new(0.3, 0.35) * SQUARE,
                10.0,
                self.scene.layout.graph().name(vertex),
            );
        }
        mark.note.as_ref().inspect(|note| self.note(centre, note));
        self.out.close("g");
    }

    fn domino(&mut self, edge: EdgeId) {
        let mark = self.scene.edge(edge);
        let [a, b] = self.scene.layout.graph().ends(edge).map(|end| self.placed.points[end.index()]);
        let is_played = mark.is(Role::ByFirst) || mark.is(Role::BySecond);
        if mark.is(Role::Removed) || !(is_played || self.is_live || mark.is(Role::Suggested)) {
            return;
        }
        let (middle, span) = ((a + b) * 0.5, Point::new((a.x - b.x).abs(), (a.y - b.y).abs()));
        self.group("domino", mark, ("edge", edge.number()));
        self.out.rect("piece", middle, span + Point::new(1.0, 1.0) * (SQUARE - 14.0), 12.0);
        let across = Point::new(span.y, span.x) * 0.5;
        if is_played {
            self.out.path("seam", &format!("M{}L{}", xy(middle - across * 0.6), xy(middle + across * 0.6)));
            // One pip or two tells the players apart without colour.
            let pips: &[f64] = if mark.is(Role::ByFirst) { &[0.0] } else { &[-13.0, 13.0] };
            for (half, pip) in [a, b].into_iter().flat_map(|half| pips.iter().map(move |&pip| (half, pip))) {
                self.out.circle("pip", half + Point::new(pip, -pip), 6.0);
            }
        } else if self.is_live {
            let corners = [a, middle + across, b, middle - across].map(<[f64; 2]>::from);
            self.out.path("target", &(polyline(&corners) + "Z"));
        }
        self.out.close("g");
    }
}
