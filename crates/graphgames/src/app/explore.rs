//! Replies about the graph itself: shells, network reports, editing and export.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::request::Report;
use super::{Refusal, view};
use crate::budget::Budget;
use crate::formats::{self, Format};
use crate::play::Record;
use crate::play::stored::StoredGraph;
use crate::scene::{Layout, Scene, TooLargeToDraw};
use crate::service::solve::{self, Destination};
use crate::service::{Plan, reinforce};
use crate::text::listed;
use crate::{VertexId, distance, network};

const SHOWN: usize = 12;

fn layout(record: &Record) -> Result<Layout, TooLargeToDraw> {
    record.layout.clone().map_or_else(|| Layout::new(&record.setup().graph), Ok)
}

/// A report's sentences and picture. The sentences do not need a graph that is small enough to draw.
fn make(
    record: &Record,
    report: &Report,
    budget: &Budget,
) -> Result<(Vec<String>, Result<Scene, TooLargeToDraw>), Refusal> {
    let (graph, layout) = (&record.setup().graph, layout(record));
    let (centre, radius, radii, draw): (_, _, _, fn(&Layout, VertexId, usize) -> Scene) = match *report {
        Report::Plain => return Ok((Vec::new(), layout.map(|layout| Scene::unmarked(&layout)))),
        Report::Network => {
            let network = network::analyse(graph, budget)?;
            return Ok((network.explain(SHOWN), layout.map(|layout| Scene::regions(&layout, &network))));
        }
        Report::Reinforce => {
            let reply = reinforce::Request::new(graph.clone()).run(budget)?;
            let scene = match layout {
                Ok(layout) => Ok(reply.scene(&layout, budget)?),
                Err(error) => Err(error),
            };
            return Ok((reply.explain(), scene));
        }
        Report::Shell { centre, radius } => (centre, radius, radius..radius.saturating_add(1), Scene::shell),
        Report::Kernel { centre, radius } => (centre, radius, 0..radius, Scene::kernel),
        Report::Layers { centre } => (centre, 0, 0..usize::MAX, |layout, centre, _| Scene::layers(layout, centre)),
    };
    let centre = Some(VertexId(centre))
        .filter(|centre| centre.index() < graph.vertex_count())
        .ok_or("there is no such vertex")?;
    let layers = distance::layers(graph, centre);
    let shells = layers.shells().enumerate().filter(|(radius, _)| radii.contains(radius)).take(100);
    let lines = shells
        .map(|(radius, shell)| format!("Distance {radius}: {}", listed(shell.iter().map(|&v| graph.name(v)), SHOWN)));
    Ok((lines.collect(), layout.map(|layout| draw(&layout, centre, radius))))
}

pub(super) fn report(record: &Record, report: &Report, budget: &Budget) -> Result<Value, Refusal> {
    let (lines, scene) = make(record, report, budget)?;
    let graph = &record.setup().graph;
    let names = graph.vertices().filter(|_| scene.is_ok()).map(|vertex| graph.name(vertex));
    Ok(json!({"lines": lines, "names": Value::from_iter(names), "picture": view::picture(scene)}))
}

/// The graph with the coordinates that it is drawn at.
pub(super) fn editable(record: &Record) -> Result<Value, Refusal> {
    let (layout, graph) = (layout(record)?, &record.setup().graph);
    let mut stored = StoredGraph::of(graph);
    stored.points = graph.vertices().map(|vertex| Some(layout.point(vertex).map(f64::round))).collect();
    stored.geometry = "plane".into();
    Ok(json!({"graph": stored, "terminals": record.position().terminals.map(|pair| pair.map(VertexId::index))}))
}

/// Each format's name and extension.
pub(super) fn writable_formats() -> Value {
    Format::WRITABLE.iter().map(|format| json!([format.name(), format.extension()])).collect()
}

pub(super) fn export(
    record: &mut Record,
    what: &str,
    overlay: Option<&str>,
    report: Option<Report>,
    budget: &Budget,
) -> Result<Value, Refusal> {
    let (mut bytes, mut notices) = (Vec::new(), Vec::new());
    match (what, report, overlay) {
        ("svg", Some(report), _) => bytes = make(record, &report, budget)?.1?.to_svg().into(),
        ("svg", None, Some(overlay)) => bytes = record.scene_with(overlay, budget)?.to_svg().into(),
        ("svg", None, None) => bytes = record.scene()?.to_svg().into(),
        ("game", ..) => bytes = record.to_json().into(),
        ("certificate", ..) => {
            let setup = record.setup();
            let mut request = solve::Request::new(Plan::new(setup.ruleset), setup.graph.clone(), record.position());
            request.certificate = Some(if setup.ruleset.is_searched { Destination::Proof } else { Destination::Json });
            bytes = request.run(budget)?.certificate.transpose()?.unwrap_or_default();
            if setup.ruleset.is_searched {
                return Ok(json!({"proof": BASE64_STANDARD.encode(bytes), "notices": notices}));
            }
        }
        (format, ..) => notices = formats::write(&record.setup().graph, format.parse()?, &mut bytes)?,
    }
    Ok(json!({"text": String::from_utf8(bytes)?, "notices": notices}))
}
