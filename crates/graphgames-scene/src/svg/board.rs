//! The board itself, layer by layer: the ground, edges, their numbers, vertices.

use super::Part;
use super::canvas::{Canvas, n, xy};
use crate::layout::{BADGE_SIZE, Curve, LABEL_SIZE, NAME_SIZE, NewLink, Placed, Point, badge_width};
use crate::world::{self, Territory, WORLD};
use crate::{Mark, Role, Sample, Scene, font};
use graphgames_core::{EdgeId, VertexId};

/// How many colours `board.css` has for groups, and for distances.
const GROUP_COLOURS: usize = 10;
const SHADES: usize = 11;
const MAP_NAME_SIZE: f64 = 14.0;
/// The roles that put a ring round a vertex.
pub(super) const RINGED: [Role; 5] = [Role::Terminal, Role::Last, Role::Winning, Role::Suggested, Role::Decisive];

pub(super) struct Painter<'a> {
    pub(super) scene: &'a Scene,
    pub(super) placed: &'a Placed,
    pub(super) out: &'a mut Canvas,
    /// Whether shapes need ids and wide click targets.
    pub(super) is_live: bool,
    /// Where each shape goes, if they are wanted one by one.
    parts: Option<&'a mut Vec<Part>>,
    /// The shape that is being drawn.
    open: Option<Part>,
}

pub(super) fn write(scene: &Scene, out: &mut Canvas, is_live: bool, parts: Option<&mut Vec<Part>>) {
    let (placed, graph) = (&*scene.layout.0, scene.layout.graph());
    let mut painter = Painter { scene, placed, out, is_live, parts, open: None };
    if let Some(board) = scene.hexagons {
        return painter.hexagons(board);
    } else if scene.cells_only {
        return painter.square_cells();
    }
    let has_edges = placed.territories.is_none() || scene.edges_on_map || world::is_edited(graph);
    if let Some(territories) = &placed.territories {
        painter.map(territories, has_edges);
    }
    // Whatever an edit has put between or across the squares is drawn as on any other graph.
    let (edges, vertices) = match scene.has_dominoes() {
        true => painter.squares(),
        false => (graph.edges().collect(), graph.vertices().collect()),
    };
    if has_edges {
        edges.into_iter().for_each(|edge| painter.edge(edge));
        scene.added.iter().for_each(|link| painter.added(link));
        graph.edges().for_each(|edge| painter.badge(edge));
    }
    painter.sets();
    vertices.into_iter().for_each(|vertex| painter.vertex(vertex, has_edges));
}

/// A sample for the legend, from `start` rightwards.
pub(super) fn write_sample(out: &mut Canvas, sample: Sample, start: Point) {
    let centre = start + Point::new(17.0, 0.0);
    match sample {
        Sample::Edge(class) => return write_line(out, class, start),
        Sample::Vertex(role) => {
            out.open("g", format_args!(r#"class="vertex {}""#, role.class()));
            RINGED.contains(&role).then(|| out.circle("ring", centre, 8.5));
            out.circle("disc", centre, if RINGED.contains(&role) { 5.5 } else { 8.0 });
        }
        Sample::Group(group) => {
            out.open("g", format_args!(r#"class="vertex lit g{group}""#));
            out.circle("halo", centre, 11.0);
            out.circle("disc", centre, 5.0);
        }
        Sample::Hub => {
            out.open("g", r#"class="badge hub winning""#);
            out.path("spoke", &format!("M{}m0-8l17 8l17-8M{}m0 8l17-8", xy(start), xy(start)));
            out.rect("plate", centre, Point::new(14.0, 11.0), 2.0);
        }
    }
    out.close("g");
}

fn write_line(out: &mut Canvas, class: &str, start: Point) {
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

pub(super) fn polyline(points: &[[f64; 2]]) -> String {
    format!("M{}", points.iter().map(|&point| xy(point.into())).collect::<Vec<_>>().join(" "))
}

impl Painter<'_> {
    /// Opens the group of one shape, which lies about `at`. `id` is its kind and number on a live board.
    pub(super) fn group(&mut self, kind: &str, mark: &Mark, id: (&'static str, usize), at: Point) {
        let mut class = kind.to_owned();
        Role::CLASSES.iter().filter(|&&(role, _)| mark.is(role)).for_each(|(_, name)| class += &format!(" {name}"));
        match mark.group {
            Some(distance) if self.scene.graded => class += &format!(" lit d{}", distance % SHADES),
            Some(group) => class += &format!(" lit g{}", group % GROUP_COLOURS),
            None => {}
        }
        let mut data = if self.is_live { format!(r#" data-{}="{}""#, id.0, id.1) } else { String::new() };
        if let (true, "edge") = (self.is_live, id.0) {
            let [a, b] = self.scene.layout.graph().ends(EdgeId(id.1 as u32 - 1)).map(VertexId::index);
            data += &format!(r#" data-ends="{a} {b}""#);
        }
        self.out.open("g", format_args!(r#"class="{class}"{data}"#));
        self.out.overview.iter_mut().for_each(|overview| overview.group.clone_from(&class));
        let stands_out = [Role::Terminal, Role::Last, Role::Suggested].iter().any(|&role| mark.is(role));
        self.open = Some(Part(id.0, id.1, [at.x, at.y].map(f64::round), stands_out, String::new()));
    }

    pub(super) fn end(&mut self) {
        self.out.close("g");
        if let (Some(parts), Some(part)) = (&mut self.parts, self.open.take()) {
            parts.push(Part { 4: self.out.take(), ..part });
        }
    }

    fn map(&mut self, territories: &[Option<&Territory>], is_backdrop: bool) {
        let is_lit = self.scene.vertices.iter().any(|mark| mark.group.is_some() || mark.is(Role::Terminal));
        self.out.open("g", format_args!(r#"class="world{}""#, if is_backdrop || is_lit { " muted" } else { "" }));
        let size = Point::new(WORLD.width, WORLD.height);
        self.out.rect("sea", size * 0.5, size, 10.0);
        for line in WORLD.routes.iter().flat_map(|route| &route.lines).filter(|_| !is_backdrop) {
            self.out.path("route", &polyline(line));
        }
        let land = |territory: &Territory| String::from_iter(territory.rings.iter().map(|ring| polyline(ring) + "Z"));
        let is_kept = |shape: &&Territory| territories.iter().flatten().any(|kept| std::ptr::eq(*kept, *shape));
        WORLD.territories.iter().filter(|shape| !is_kept(shape)).for_each(|shape| self.out.path("waste", &land(shape)));
        // An outlined territory goes last, so that its neighbours do not cover the outline.
        let mut territories =
            Vec::from_iter((0..).zip(territories).filter_map(|(place, shape)| Some((place, (*shape)?))));
        territories.sort_by_key(|&(place, _)| self.scene.vertices[place].is(Role::Terminal));
        for (place, territory) in territories {
            let (class, mark) = (format!("territory c{}", territory.continent), &self.scene.vertices[place]);
            self.group(&class, mark, ("vertex", place), territory.anchor.into());
            self.out.path("land", &land(territory));
            self.end();
        }
        self.out.close("g");
    }

    fn edge(&mut self, edge: EdgeId) {
        let (mark, steps) = (self.scene.edge(edge), steps(&self.placed.curves[edge.index()]));
        self.group("edge", mark, ("edge", edge.number()), self.placed.badges[edge.index()].centre);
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
        self.end();
    }

    fn added(&mut self, link: &NewLink) {
        self.group(&format!("edge {}", link.class()), &Mark::default(), ("link", 0), link.curve.at(0.5));
        self.out.path("line", &steps(&link.curve));
        self.end();
    }

    fn badge(&mut self, edge: EdgeId) {
        let (mark, badge) = (self.scene.edge(edge), &self.placed.badges[edge.index()]);
        let is_key = mark.is(Role::Winning) || mark.is(Role::Suggested);
        let is_gone = mark.is(Role::Removed)
            || (self.scene.has_dominoes() && (mark.is(Role::ByFirst) || mark.is(Role::BySecond)));
        let is_wanted = self.scene.numbered || mark.note.is_some() || is_key;
        let has_room = badge.fits || mark.is(Role::Suggested) || mark.is(Role::Last);
        if is_gone || !is_wanted || !(has_room || is_key) {
            return;
        }
        let text = mark.note.as_ref().unwrap_or(&badge.lines[0]);
        self.group("badge", mark, ("edge", edge.number()), badge.centre);
        // A winning move is marked even where its number has no room.
        let size = if has_room { Point::new(badge_width(text), 16.0) } else { Point::new(8.0, 8.0) };
        self.out.rect("plate", badge.centre, size, if is_key { 2.0 } else { 8.0 });
        if has_room {
            self.out.text("number", badge.centre, BADGE_SIZE, text);
        }
        self.end();
    }

    fn vertex(&mut self, vertex: VertexId, has_dot: bool) {
        let (mark, name) = (self.scene.vertex(vertex), self.scene.layout.graph().name(vertex));
        let (centre, radius) = (self.placed.points[vertex.index()], self.placed.radius);
        self.group("vertex", mark, ("vertex", vertex.index()), centre);
        self.out.title(name);
        if mark.is(Role::Set) {
            self.out.circle("disc", centre, 4.5);
            return self.end();
        }
        let is_ringed = RINGED.iter().any(|&role| mark.is(role));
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
        self.end();
    }

    pub(super) fn note(&mut self, centre: Point, note: &str) {
        self.out.rect("tag", centre, Point::new((font::width(note, 10.0) + 7.0).max(15.0), 15.0), 7.5);
        self.out.text("note", centre, 10.0, note);
    }
}
