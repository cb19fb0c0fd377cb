//! Replies about the graph itself: shells and network reports.

use serde_json::{Value, json};

use super::request::Report;
use super::table::{self, Cell, Table};
use super::{Refusal, network, view};
use graphgames::play::Record;
use graphgames_core::budget::Budget;
use graphgames_core::text::counted;
use graphgames_core::{VertexId, distance};
use graphgames_scene::{Layout, Scene, TooLargeToDraw};

/// A report's fields and its picture. The fields do not need a graph that is small enough to draw.
type Made = (Value, Result<Scene, TooLargeToDraw>);

pub(super) fn layout(record: &Record) -> Result<Layout, TooLargeToDraw> {
    record.layout.clone().map_or_else(|| Layout::new(record.graph()), Ok)
}

pub(super) fn make(record: &Record, report: &Report, budget: &Budget) -> Result<Made, Refusal> {
    let (graph, layout) = (record.graph(), layout(record));
    let (centre, radius, radii, draw): (_, _, _, fn(&Layout, VertexId, usize) -> Scene) = match *report {
        Report::Plain => return Ok((json!({"tables": []}), layout.map(|layout| Scene::unmarked(&layout)))),
        Report::Network(ref changes) => return pictured(network::regions(graph, changes, budget)?, layout),
        Report::Reinforce(ref question) => return pictured(network::reinforce(graph, question, budget)?, layout),
        Report::Plan(ref plan) => {
            let network = graphgames_shannon::network::analyse(graph, budget)?;
            return pictured(network::Findings { fields: json!({}), network, plan: Some(plan.clone()) }, layout);
        }
        Report::Shell { centre, radius } => (centre, radius, radius..radius.saturating_add(1), Scene::shell),
        Report::Kernel { centre, radius } => (centre, radius, 0..radius, Scene::kernel),
        Report::Layers { centre } => (centre, 0, 0..usize::MAX, |layout, centre, _| Scene::layers(layout, centre)),
    };
    let centre = graph.vertex_at(centre as usize).ok_or("there is no such vertex")?;
    let layers = distance::layers(graph, centre);
    let row = |(radius, shell): (usize, &[VertexId])| {
        let names = shell.iter().map(|&vertex| graph.name(vertex)).collect();
        vec![Cell::count(radius), Cell::count(shell.len()), Cell::Names(names)]
    };
    let rows: Vec<_> = layers.shells().enumerate().filter(|(radius, _)| radii.contains(radius)).map(row).collect();
    let (title, columns) = (counted(rows.len(), "shell"), vec!["Distance", "Size", "Vertices"]);
    let tables = table::to_json(&[Table { name: "shells", title, about: "", columns, rows }]);
    let fields = json!({"tables": tables, "shells": layers.shells().len()});
    Ok((fields, layout.map(|layout| draw(&layout, centre, radius))))
}

fn pictured(findings: network::Findings, layout: Result<Layout, TooLargeToDraw>) -> Result<Made, Refusal> {
    let network::Findings { mut fields, network, plan } = findings;
    fields["plan"] = json!(plan);
    let scene = match (layout, plan) {
        (Ok(layout), Some(plan)) => Ok(plan.scene(&layout, &network)?),
        (layout, _) => layout.map(|layout| network.scene(&layout)),
    };
    Ok((fields, scene))
}

pub(super) fn report(record: &Record, report: &Report, budget: &Budget) -> Result<Value, Refusal> {
    let (mut fields, scene) = make(record, report, budget)?;
    fields["picture"] = view::picture(scene);
    Ok(fields)
}

/// The vertex that typed text means.
pub(super) fn find(record: &Record, text: &str) -> Result<Value, Refusal> {
    let graph = record.graph();
    let vertex = graph.find(text)?;
    Ok(json!({"place": vertex.index()}))
}

pub(super) fn vertices(record: &Record) -> Value {
    let graph = record.graph();
    graph.vertices().map(|vertex| json!([graph.id(vertex), graph.name(vertex)])).collect()
}
