//! A scene as TikZ that an author can edit: a named node for each vertex, edges between the names, and a style for each role.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::layout::{Curve, HEXAGON, Point, SQUARE};
use crate::{Labels, Look, Mark, Role, Sample, Scene, font, world};
use graphgames_core::tex::tex;
use graphgames_core::{EdgeId, VertexId};

/// Each style's name, its shape and line, and what colour adds. One for an edge comes before that of a vertex.
const STYLES: [(&str, &str, &str); 41] = [
    ("edge", "line width=0.02*\\ggunit, line cap=round", "black!55"),
    ("edge secured", "line width=0.08*\\ggunit", "blue!80!black"),
    ("edge deleted", "line width=0.012*\\ggunit, dashed", "red!85!black"),
    ("edge removed", "line width=0.01*\\ggunit, dotted, black!45", ""),
    ("edge by-first", "line width=0.1*\\ggunit", "blue!80!black"),
    ("edge by-second", "line width=0.1*\\ggunit, line cap=butt, densely dashed", "orange!90!black"),
    ("edge last", "preaction={draw=black!15, solid, line width=0.2*\\ggunit}", ""),
    ("edge decisive", "preaction={draw=\\gggold, solid, line width=0.2*\\ggunit}", ""),
    ("edge first-tree", "line width=0.055*\\ggunit", "green!50!black"),
    ("edge second-tree", "line width=0.014*\\ggunit, double, double distance=0.04*\\ggunit", "violet"),
    ("edge winning", "", ""),
    ("edge suggested", "preaction={draw=\\gggold, solid, line width=0.2*\\ggunit}", ""),
    ("edge bridge", "line width=0.05*\\ggunit, dash pattern=on 0pt off 0.1*\\ggunit", "red!85!black"),
    ("edge critical", "line width=0.055*\\ggunit", "orange!90!black"),
    ("edge added", "line width=0.045*\\ggunit, loosely dashed", "green!50!black"),
    ("edge doubling", "dash dot", "violet"),
    ("flow", "preaction={draw=\\gggold, solid, line width=#1*\\ggunit}", ""),
    ("text", "inner sep=0pt, scale=\\ggtext, font=\\footnotesize, align=center", ""),
    ("number", "gg text, font=\\scriptsize, fill=white, text=black, inner sep=1pt", ""),
    ("number winning", "draw=black, solid, thin, font=\\scriptsize\\bfseries, inner sep=1.5pt", "fill=yellow!60"),
    ("note", "gg number, draw=black, thin, rounded corners=2pt, inner sep=1.5pt", ""),
    ("vertex", "gg text, circle, draw, fill=white, minimum size=\\ggdisc/\\ggtext", ""),
    ("vertex terminal", "rectangle, fill=black, text=white", ""),
    ("vertex removed", "densely dotted, draw=black!50, text=black!50", ""),
    ("vertex by-first", "solid, fill=black, text=white", "fill=blue!80!black"),
    ("vertex by-second", "solid, double, fill=black!25, text=black", "fill=orange!70"),
    ("vertex last", "very thick", ""),
    ("vertex decisive", "preaction={draw=\\gggold, solid, line width=0.16*\\ggunit}", ""),
    ("vertex winning", "line width=0.06*\\ggunit", "draw=orange!80!yellow"),
    ("vertex suggested", "line width=0.06*\\ggunit", "draw=orange!80!yellow"),
    ("vertex set", "fill=black!50, draw=none, minimum size=0.1*\\ggunit/\\ggtext", ""),
    ("cell", "gg text, circle, minimum size=0.55*\\ggunit/\\ggtext", ""),
    ("tile", "draw=black!50", "fill=brown!10"),
    ("tile removed", "fill=black!20", ""),
    ("domino", "line width=0.7*\\ggunit, line cap=round", ""),
    ("domino by-first", "black!70", "blue!60"),
    ("domino by-second", "line width=0.04*\\ggunit, double=white, double distance=0.62*\\ggunit", "double=orange!60"),
    ("domino suggested", "black!40, opacity=0.5", "yellow!80!orange"),
    ("wall", "line width=0.08*\\ggunit, line cap=round, line join=round", ""),
    ("spoke", "densely dotted", ""),
    ("land", "draw=black!40, very thin, even odd rule", "fill=brown!12"),
];
/// The fills of the groups: in colour, and in grey. Their notes tell them apart too.
const GROUPS: [[&str; 2]; 6] = [
    ["blue!25", "black!12"],
    ["orange!40", "black!35"],
    ["green!30", "black!22"],
    ["violet!25", "black!45"],
    ["yellow!50", "black!6"],
    ["cyan!30", "black!28"],
];

struct Writer<'a> {
    scene: &'a Scene,
    look: Look,
    /// Each vertex's node.
    nodes: Vec<String>,
    used: BTreeSet<String>,
    body: String,
}

/// A point in units of one square, with y upwards.
fn at(point: Point) -> String {
    let short = |pixels: f64| (pixels / SQUARE * 100.0).round() / 100.0 + 0.0;
    format!("({},{})", short(point.x), short(-point.y))
}

/// TeX reads a line whole, into a buffer that a coastline would overflow.
fn polyline(points: impl Iterator<Item = Point>) -> String {
    let points = Vec::from_iter(points.map(at));
    Vec::from_iter(points.chunks(8).map(|some| some.join(" -- "))).join("\n  -- ")
}

impl Writer<'_> {
    fn line(&mut self, text: impl std::fmt::Display) {
        let _ = writeln!(self.body, "{text}");
    }

    fn named(&mut self, name: &str) -> String {
        self.used.insert(name.into());
        format!("gg {name}")
    }

    /// The style `base`, and then those of the mark's roles for this kind of shape.
    fn styles(&mut self, base: &str, kind: &str, mark: &Mark) -> String {
        let roles = Role::CLASSES.iter().filter(|(role, _)| mark.is(*role)).map(|(_, class)| format!("{kind} {class}"));
        let roles = roles
            .filter(|name| STYLES.iter().any(|style| style.0 == name && !(style.1.is_empty() && style.2.is_empty())));
        let group = mark
            .group
            .filter(|_| matches!(base, "vertex" | "tile" | "land"))
            .map(|group| format!("group {}", group % GROUPS.len() + 1));
        Vec::from_iter([base.into()].into_iter().chain(group).chain(roles).map(|name: String| self.named(&name)))
            .join(", ")
    }

    fn point(&self, vertex: VertexId) -> Point {
        self.scene.layout.0.points[vertex.index()]
    }

    fn vertex(&mut self, vertex: VertexId, is_cell: bool) {
        let (scene, node) = (self.scene, self.nodes[vertex.index()].clone());
        let (mark, label) = (scene.vertex(vertex), scene.layout.0.labels.get(vertex.index()).filter(|_| !is_cell));
        let is_named = self.look.labels != Labels::None && !mark.is(Role::Set) && !(is_cell && mark.is(Role::Removed));
        let is_bare = is_cell && !(mark.is(Role::Winning) || mark.is(Role::Suggested) || mark.is(Role::Decisive));
        let is_stone = !scene.has_dominoes() && (mark.is(Role::ByFirst) || mark.is(Role::BySecond));
        let mut options = match (is_cell, is_bare && !is_stone) {
            (true, true) => self.named("cell"),
            (true, false) => self.styles("cell", "vertex", mark).replacen("gg cell", "gg cell, draw", 1),
            _ => self.styles("vertex", "vertex", mark),
        };
        let name = if is_named { tex(scene.layout.graph().name(vertex)) } else { String::new() };
        if let Some(label) = label.filter(|label| is_named && (label.fits || mark.is(Role::Terminal))) {
            let (way, lines) =
                (label.centre - self.point(vertex), Vec::from_iter(label.lines.iter().map(|line| tex(line) + "{}")));
            let text = lines.join("\\\\{}").replace("{}{}", "{}");
            options += &format!(
                ", label={{[gg text, text=black]{:.0}:{{{}}}}}",
                (-way.y).atan2(way.x).to_degrees(),
                text.trim_end_matches("{}")
            );
        }
        let is_replaced = is_cell && mark.note.is_some();
        let inside = if label.is_some() || is_replaced { "" } else { &name };
        self.line(format_args!("\\node[{options}] ({node}) at {} {{{inside}}};", at(self.point(vertex))));
        if let Some(note) = &mark.note {
            let (style, corner) = (self.named("note"), if is_cell { "" } else { ".north east" });
            self.line(format_args!("\\node[{style}] at ({node}{corner}) {{{}}};", tex(note)));
        }
    }

    /// A path between two nodes, with this on its middle.
    fn path(&self, curve: &Curve, [a, b]: [&str; 2], middle: &str) -> String {
        match *curve {
            Curve::Line(_) => format!("({a}) --{middle} ({b})"),
            Curve::Cubic([_, first, second, _]) => {
                format!("({a}) .. controls {} and {} ..{middle} ({b})", at(first), at(second))
            }
            Curve::Wrapped([_, out, back, _]) => format!("({a}) --{middle} {} {} -- ({b})", at(out), at(back)),
        }
    }

    /// Its number or note as a node, if it shows one.
    fn badge(&mut self, edge: EdgeId) -> String {
        let (mark, badge) = (self.scene.edge(edge), &self.scene.layout.0.badges[edge.index()]);
        let is_key = mark.is(Role::Winning) || mark.is(Role::Suggested);
        let is_played = self.scene.has_dominoes() && (mark.is(Role::ByFirst) || mark.is(Role::BySecond));
        let is_numbered = self.scene.numbered && self.look.labels == Labels::All && badge.fits;
        if mark.is(Role::Removed) || is_played || !(is_numbered || is_key || mark.note.is_some()) {
            return String::new();
        }
        let text = mark.note.as_ref().or(badge.lines.first().filter(|_| self.look.labels == Labels::All));
        let key = if is_key { format!(", {}", self.named("number winning")) } else { String::new() };
        // Crossing edges have their numbers off their middles.
        let (curve, distance) =
            (&self.scene.layout.0.curves[edge.index()], |point: Point| (point - badge.centre).length());
        let tenths = (2..=8).min_by(|&a, &b| {
            distance(curve.at(f64::from(a) / 10.0)).total_cmp(&distance(curve.at(f64::from(b) / 10.0)))
        });
        let place = tenths.filter(|&tenths| tenths != 5).map(|tenths| format!(", pos=0.{tenths}")).unwrap_or_default();
        format!(" node[{}{key}{place}] {{{}}}", self.named("number"), text.map_or(String::new(), |text| tex(text)))
    }

    fn edge(&mut self, edge: EdgeId, is_domino: bool) {
        let (scene, badge) = (self.scene, self.badge(edge));
        let (mark, curve) = (scene.edge(edge), &scene.layout.0.curves[edge.index()]);
        let [a, b] = scene.layout.graph().ends(edge).map(|end| self.nodes[end.index()].clone());
        if !is_domino {
            let mut options = self.styles("edge", "edge", mark);
            if mark.flow > 0.0 {
                options += &format!(", {}={:.2}", self.named("flow"), 0.03 + mark.flow / 4.0);
            }
            return self.line(format_args!("\\draw[{options}] {};", self.path(curve, [&a, &b], &badge)));
        }
        if [Role::ByFirst, Role::BySecond, Role::Suggested].iter().any(|&role| mark.is(role)) {
            let options = self.styles("domino", "domino", mark);
            self.line(format_args!("\\draw[{options}] ({a}.center) -- ({b}.center);"));
        }
        if !badge.is_empty() {
            self.line(format_args!("\\path ({a}) --{badge} ({b});"));
        }
    }

    /// Draws the squares or hexagons, and says which vertices they are.
    fn tiles(&mut self) -> Vec<bool> {
        let (scene, graph) = (self.scene, self.scene.layout.graph());
        let is_tile = |vertex: VertexId| match scene.hexagons {
            Some(board) => vertex.0 < board.rows * board.columns,
            None if scene.cells_only => !scene.vertex(vertex).is(Role::Set),
            None => scene.has_dominoes() && crate::svg::cell_of(graph, vertex).is_some(),
        };
        let radius = HEXAGON / SQUARE / 3f64.sqrt();
        let corners = Vec::from_iter((0..6).map(|corner| format!("+({}:{radius:.3})", 30 + 60 * corner)));
        let outline = if scene.hexagons.is_some() {
            corners.join(" -- ") + " -- cycle"
        } else {
            "+(-0.5,-0.5) rectangle +(0.5,0.5)".into()
        };
        for vertex in graph.vertices().filter(|&vertex| is_tile(vertex)) {
            let options = self.styles("tile", "tile", scene.vertex(vertex));
            self.line(format_args!("\\path[{options}] {} {outline};", at(self.point(vertex))));
        }
        for (role, line) in scene.hexagons.iter().flat_map(|&board| crate::svg::sides(board, &scene.layout.0.points)) {
            let options =
                ["wall".to_owned(), format!("edge {}", role.class())].map(|name| self.named(&name)).join(", ");
            self.line(format_args!("\\draw[{options}] {};", polyline(line.into_iter().map(Point::from))));
        }
        for ends in scene.has_dominoes().then(|| crate::svg::walls(graph)).into_iter().flatten() {
            let ([a, b], style) = (ends.map(|end| self.point(end)), self.named("wall"));
            let (middle, across) = ((a + b) * 0.5, Point::new(b.y - a.y, b.x - a.x) * 0.5);
            self.line(format_args!("\\draw[{style}] {} -- {};", at(middle - across), at(middle + across)));
        }
        graph.vertices().map(is_tile).collect()
    }

    fn board(&mut self) {
        let (scene, graph) = (self.scene, self.scene.layout.graph());
        for (vertex, territory) in graph.vertices().zip(scene.layout.0.territories.iter().flatten()) {
            let rings = territory.iter().flat_map(|territory| &territory.rings);
            let rings =
                Vec::from_iter(rings.map(|ring| polyline(ring.iter().map(|&point| point.into())) + " -- cycle"));
            let options = self.styles("land", "land", scene.vertex(vertex));
            self.line(format_args!("\\path[{options}] {};", rings.join("\n  ")));
        }
        let is_tile = self.tiles();
        let has_stones = scene.hexagons.is_some() || scene.cells_only;
        for vertex in graph.vertices().filter(|vertex| is_tile[vertex.index()] || !scene.cells_only) {
            self.vertex(vertex, is_tile[vertex.index()] || has_stones);
        }
        if has_stones || (scene.layout.is_map() && !scene.edges_on_map && !world::is_edited(graph)) {
            return;
        }
        for edge in graph.edges() {
            self.edge(edge, scene.has_dominoes() && crate::svg::is_domino(graph, edge));
        }
        for link in &scene.added {
            let styles =
                ["edge".into()].into_iter().chain(link.class().split(' ').map(|class| format!("edge {class}")));
            let options = Vec::from_iter(styles.map(|name: String| self.named(&name))).join(", ");
            let [a, b] = link.ends.map(|end| self.nodes[end.index()].clone());
            self.line(format_args!("\\draw[{options}] {};", self.path(&link.curve, [&a, &b], "")));
        }
        for (number, (vertices, mark, hub)) in (1..).zip(scene.hubs()) {
            let text = tex(&mark.note.clone().unwrap_or_else(|| format!("×{}", vertices.len())));
            let (options, spoke) = (self.styles("note", "number", mark), self.named("spoke"));
            self.line(format_args!("\\node[{options}] (move-{number}) at {} {{{text}}};", at(hub)));
            let spokes = String::from_iter(
                vertices.iter().map(|end| format!(" (move-{number}) -- ({})", self.nodes[end.index()])),
            );
            self.line(format_args!("\\draw[{spoke}]{spokes};"));
        }
    }

    /// The caption goes above the board and the legend below, in the document's own size of text.
    fn words(&mut self) {
        if !self.scene.caption.is_empty() {
            let lines = Vec::from_iter(font::wrap(&self.scene.caption, 10.0, 330.0).iter().map(|line| tex(line)));
            self.line(format_args!(
                "\\node[above=1ex, align=center] at (current bounding box.north) {{{}}};",
                lines.join("\\\\{}")
            ));
        }
        self.line("\\coordinate (legend) at (current bounding box.south west);");
        for (row, (sample, meaning)) in (1..).zip(&self.scene.legend) {
            let start = format!("([yshift=-{:.1}em]legend)", 1.4 * f64::from(row));
            let styles = |base: &str, classes: &str| {
                Vec::from_iter(
                    [base.into()].into_iter().chain(classes.split(' ').map(|class| format!("{base} {class}"))),
                )
            };
            let (names, is_node) = match *sample {
                Sample::Edge("winning") | Sample::Hub => (styles("number", "winning"), true),
                Sample::Edge(class) => (styles("edge", class), false),
                Sample::Vertex(role) => (styles("vertex", role.class()), true),
                Sample::Group(group) => (vec!["vertex".into(), format!("group {}", group % GROUPS.len() + 1)], true),
            };
            let known =
                names.iter().filter(|name| name.starts_with("group") || STYLES.iter().any(|style| style.0 == *name));
            let options = Vec::from_iter(known.map(|name| self.named(name))).join(", ");
            let text = format!("node[right=2.4em, font=\\footnotesize] {{{}}}", tex(meaning));
            self.line(match is_node {
                true => format!("\\path {start} {text} +(1em,0) node[{options}, minimum size=0.7em/\\ggtext] {{}};"),
                false => format!("\\draw[{options}] {start} -- +(2em,0); \\path {start} {text};"),
            });
        }
    }
}

pub(crate) fn of(scene: &Scene, look: Look) -> String {
    let (graph, placed) = (scene.layout.graph(), &scene.layout.0);
    let is_plain = |name: &str| (1..=24).contains(&name.len()) && name.chars().all(|c| c.is_ascii_alphanumeric());
    let names = BTreeSet::from_iter(graph.vertices().map(|vertex| graph.name(vertex)));
    let node = |vertex: VertexId| match graph.name(vertex) {
        name if is_plain(name) && names.len() == graph.vertex_count() => format!("v-{name}"),
        _ => format!("v{}", vertex.0),
    };
    let mut writer =
        Writer { scene, look, nodes: graph.vertices().map(node).collect(), used: BTreeSet::new(), body: String::new() };
    writer.board();
    writer.words();
    let Writer { used, body, .. } = writer;
    let fills = (1..).zip(GROUPS).map(|(number, fills)| {
        (format!("group {number}"), format!("fill={}", fills[usize::from(look.black_and_white)]))
    });
    let styles = STYLES.iter().map(|&(name, line, colour)| {
        let parts = [line, if look.black_and_white { "" } else { colour }].into_iter().filter(|part| !part.is_empty());
        (name.to_owned(), Vec::from_iter(parts).join(", "))
    });
    let styles = styles.chain(fills).filter(|(name, _)| used.contains(name) || name == "text" || name == "number");
    let styles = String::from_iter(styles.map(|(name, style)| format!(",\n  gg {name}/.style={{{style}}}")));
    let size = (placed.frame[1] - placed.frame[0]) * (1.0 / SQUARE);
    format!(
        "\\begingroup\n% The length of one unit, which sizes the whole figure.\n\
        \\pgfmathsetlengthmacro{{\\ggunit}}{{min(13mm, \\linewidth/{:.1}, \\textheight/{:.1})}}\n\
        \\pgfmathsetlengthmacro{{\\ggdisc}}{{{:.2}*\\ggunit}}\n\\pgfmathsetmacro{{\\ggtext}}{{min(1, \\ggunit/13mm)}}\n\
        \\def\\gggold{{{}}}\n\\begin{{tikzpicture}}[x=\\ggunit, y=\\ggunit{styles}]\n{body}\\end{{tikzpicture}}\n\\endgroup\n",
        1.08 * size.x,
        1.4 * size.y,
        2.0 * placed.radius / SQUARE,
        if look.black_and_white { "black!30" } else { "yellow!75!orange" },
    )
}
