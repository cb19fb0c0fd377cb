//! The editor's changes. Each is made to the game's own position, and changes nothing else of it.

use serde::Deserialize;

use super::{App, Refusal, check_size};
use graphgames::play::{Record, Setup};
use graphgames::rulesets::{self, Feature, Position, Start};
use graphgames_core::graph::StoredGraph;
use graphgames_core::text::counted;
use graphgames_core::{EdgeId, Graph, Move, VertexId};
use graphgames_scene::{Scene, TooLargeToDraw, place};

/// How near two vertices may lie on the page, and how near the editor puts one by itself.
const ROOM: [f64; 2] = [40.0, 90.0];
/// Without those that are read as an edge, a digit or a terminal.
const NAMES: &str = "abcdfghijkmnpqruvwxyz";

/// Points are of the page.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub(super) enum Edit {
    /// A vertex, which may be joined `from` another and lie `on` an edge.
    Add {
        at: [f64; 2],
        from: Option<u32>,
        on: Option<u32>,
        #[serde(default)]
        roomy: bool,
    },
    Move {
        vertex: u32,
        to: [f64; 2],
    },
    Join {
        ends: [u32; 2],
    },
    DeleteEdge {
        edge: u32,
    },
    DeleteVertex {
        vertex: u32,
    },
    Terminals {
        pair: [u32; 2],
    },
    Game {
        name: String,
    },
    /// Another graph altogether.
    Graph {
        graph: StoredGraph,
    },
    /// The starting position of a share code.
    Restore {
        code: String,
    },
}

fn vertex(graph: &Graph, place: u32) -> Result<VertexId, Refusal> {
    Ok(graph.vertex_at(place as usize).ok_or("there is no such vertex")?)
}

fn edge(graph: &Graph, number: u32) -> Result<EdgeId, Refusal> {
    Ok(number.checked_sub(1).and_then(|index| graph.edge_at(index as usize)).ok_or("there is no such edge")?)
}

fn has_same_edges(a: &Graph, b: &Graph) -> bool {
    a.vertex_count() == b.vertex_count() && a.edges().map(|edge| a.ends(edge)).eq(b.edges().map(|edge| b.ends(edge)))
}

impl App {
    /// The game that edits leave: the same players, and the same moves if they still mean the same.
    pub(super) fn edited(&self, before: &Record, edits: Vec<Edit>) -> Result<Record, Refusal> {
        let (old, mut setup) = (before.setup(), before.setup().clone());
        for edit in edits {
            self.apply(edit, &mut setup)?;
            setup.pick_terminals();
            setup.position.check()?;
        }
        let (new, was) = (&setup.position, &old.position);
        check_size(&new.graph)?;
        if new.ruleset.name != was.ruleset.name {
            let level =
                |old: &rulesets::Level| new.ruleset.level(old.name).or_else(|_| new.ruleset.level("medium")).ok();
            setup.seats = old.seats.map(|seat| seat.and_then(level));
        } else if has_same_edges(&new.graph, &was.graph) && (&new.start, new.mover) == (&was.start, was.mover) {
            return Ok(before.replayed(setup)?);
        }
        Ok(Record::new(setup)?)
    }

    fn apply(&self, edit: Edit, setup: &mut Setup) -> Result<(), Refusal> {
        let before = with_chosen_terminals(&setup.position);
        setup.position.graph = before.clone();
        match edit {
            Edit::Restore { code } => {
                let Setup { position, name, .. } = Record::from_code(&code)?.setup().clone();
                (setup.position, setup.name) = (position, name);
                return Ok(());
            }
            Edit::Game { name } => {
                let (old, ruleset) = (&setup.position, rulesets::find(&name)?);
                if ruleset.normal_name() == old.ruleset.normal_name() {
                    setup.position.ruleset = ruleset;
                } else {
                    setup.position = Position::new(ruleset, &before);
                }
            }
            Edit::Terminals { pair } => {
                let (Position { ruleset, graph, start, .. }, [s, t]) = (&mut setup.position, pair);
                let pair = Some([vertex(graph, s)?, vertex(graph, t)?]).filter(|_| s != t);
                graph.terminals = Some(pair.ok_or("the terminals must be two different vertices")?);
                start.terminals = pair.filter(|_| ruleset.has(Feature::Terminals));
                start.more_terminals.retain(|end| ![s, t].contains(&end.0));
            }
            Edit::Graph { graph } => (setup.position.graph, setup.position.start) = (graph.build()?, Start::default()),
            edit => self.redraw(edit, &mut setup.position)?,
        }
        if !has_same_edges(&before, &setup.position.graph) {
            setup.name = "your graph".into();
        }
        Ok(())
    }

    /// Every vertex stays where it is drawn, so that an edit moves no other.
    fn redraw(&self, edit: Edit, Position { graph, start, .. }: &mut Position) -> Result<(), Refusal> {
        let (layout, mut new) = (self.layout(graph)?, StoredGraph::of(graph));
        let (page, pixels) = (Vec::from_iter(graph.vertices().map(|v| layout.point(v))), |at: f64| at.round() as i32);
        new.drawn = page.iter().map(|point| point.map(pixels)).collect();
        match edit {
            Edit::Add { at, from, on, roomy } => {
                let (spot, added) = (place(graph, &page, None, at, ROOM[usize::from(roomy)]), page.len() as u32);
                let is_free = |name: &String| {
                    !new.vertices.contains(name) && !new.labels.iter().flatten().any(|label| label == name)
                };
                let name =
                    NAMES.chars().map(String::from).chain((NAMES.len()..).map(|n| format!("v{n}"))).find(is_free);
                new.vertices.extend(name);
                new.labels.extend((!new.labels.is_empty()).then_some(None));
                new.points.extend((!new.points.is_empty()).then_some(spot.point));
                new.drawn.push(spot.drawn.map(pixels));
                let split = on.map(|number| edge(graph, number)).transpose()?;
                if let Some(split) = split {
                    let far = std::mem::replace(&mut new.edges[split.index()][1], added);
                    new.edges.push([added, far]);
                }
                let is_joined = |&from: &u32| split.is_some_and(|split| graph.ends(split).contains(&VertexId(from)));
                new.edges.extend(from.filter(|from| !is_joined(from)).map(|from| [from, added]));
            }
            Edit::Move { vertex: moved, to } => {
                let spot = place(graph, &page, Some(vertex(graph, moved)?), to, ROOM[0]);
                new.drawn[moved as usize] = spot.drawn.map(pixels);
                spot.point.inspect(|&point| new.points[moved as usize] = Some(point));
            }
            Edit::Join { ends } => new.edges.push(ends),
            Edit::DeleteEdge { edge: number } => {
                let gone = edge(graph, number)?;
                keep_edges(&mut new, start, |edge| edge != gone);
            }
            Edit::DeleteVertex { vertex: place } => {
                let gone = vertex(graph, place)?;
                if start.terminals.is_some_and(|pair| pair.contains(&gone)) {
                    return Err("that is a terminal; make another vertex the terminal first".into());
                }
                keep_edges(&mut new, start, |edge| !graph.ends(edge).contains(&gone));
                forget_vertex(&mut new, start, gone);
            }
            _ => {}
        }
        *graph = new.build()?;
        Ok(())
    }
}

/// The graph, marked with the position's terminals if somebody chose them, so that they outlast a game that has none.
pub(super) fn with_chosen_terminals(position: &Position) -> Graph {
    // An edit marks them first, since afterwards the pair that was picked unasked can no longer be told.
    if position.graph.vertices().any(|vertex| position.graph.drawn_at(vertex).is_some()) {
        return position.graph.clone();
    }
    let mut unasked = Setup::new(position.ruleset, &position.graph);
    unasked.pick_terminals();
    let picked = unasked.position.start.terminals.or_else(|| position.graph.default_terminals());
    position.graph.with_terminals(position.start.terminals.filter(|&pair| Some(pair) != picked))
}

fn keep_edges(graph: &mut StoredGraph, start: &mut Start, keeps: impl Fn(EdgeId) -> bool) {
    let kept = Vec::from_iter((0..graph.edges.len() as u32).map(EdgeId).filter(|&edge| keeps(edge)));
    graph.edges = kept.iter().map(|edge| graph.edges[edge.index()]).collect();
    let renumber = |made: &mut Move| match made {
        Move::Edge(edge) => kept.binary_search(edge).map(|place| *edge = EdgeId(place as u32)).is_ok(),
        _ => true,
    };
    [&mut start.secured, &mut start.deleted].into_iter().for_each(|claimed| claimed.retain_mut(renumber));
}

fn forget_vertex(graph: &mut StoredGraph, start: &mut Start, gone: VertexId) {
    fn drop_from<T>(list: &mut Vec<T>, gone: VertexId) {
        (gone.index() < list.len()).then(|| list.remove(gone.index()));
    }
    drop_from(&mut graph.vertices, gone);
    drop_from(&mut graph.labels, gone);
    drop_from(&mut graph.points, gone);
    drop_from(&mut graph.drawn, gone);
    graph.terminals.take_if(|pair| pair.contains(&gone.0));
    [&mut start.removed, &mut start.more_terminals].into_iter().for_each(|list| list.retain(|&vertex| vertex != gone));
    let in_graph = graph.edges.iter_mut().chain(&mut graph.terminals).flatten();
    let claimed = [&mut start.secured, &mut start.deleted].into_iter().flat_map(|claimed| {
        claimed.retain(|made| *made != Move::Vertex(gone));
        claimed.iter_mut().filter_map(|made| if let Move::Vertex(vertex) = made { Some(vertex) } else { None })
    });
    let in_start = start
        .terminals
        .iter_mut()
        .flatten()
        .chain(&mut start.more_terminals)
        .chain(&mut start.removed)
        .chain(claimed)
        .map(|vertex| &mut vertex.0);
    in_graph.chain(in_start).for_each(|place| *place -= u32::from(*place > gone.0));
}

/// The editor's picture of the current position, which shows every vertex and edge as one.
pub(super) fn scene(record: &mut Record) -> Result<Scene, TooLargeToDraw> {
    let (mut scene, graph) = (record.scene()?, record.graph());
    (scene.dominoes, scene.hexagons, scene.cells_only, scene.numbered) = (false, None, false, true);
    scene.caption = format!("{}, {}", counted(graph.vertex_count(), "vertex"), counted(graph.edge_count(), "edge"));
    Ok(scene)
}
