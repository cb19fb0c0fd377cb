//! A game against a certificate. The host lends the checker, which plays from the proof.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Refusal;
use super::reading::Upload;
use graphgames::play::{Record, Setup};
use graphgames::rulesets::{self, Feature, Player, Position, Start};
use graphgames_core::budget::Budget;
use graphgames_core::graph::StoredGraph;
use graphgames_core::{EdgeId, Graph, Move, MoveKind, VertexId};

/// Gives a certificate's position and its reply to some moves, within so many bytes and while the callback says to go on.
pub type Opponent = fn(&[u8], &[Vec<usize>], usize, &dyn Fn() -> bool) -> Result<Value, String>;

#[derive(Deserialize)]
struct Written {
    vertices: Vec<String>,
    names: Vec<String>,
    edges: Vec<[u32; 2]>,
}

#[derive(Deserialize)]
struct Duel {
    game: String,
    #[serde(default)]
    misere: bool,
    graph: Written,
    terminals: Option<Vec<u32>>,
    #[serde(default)]
    claimed: [Vec<u32>; 2],
    #[serde(default)]
    removed: Vec<u32>,
    starter: usize,
    winner: usize,
    reply: Option<(Vec<u32>, String)>,
}

impl Written {
    fn is(&self, graph: &Graph) -> bool {
        graph.vertices().map(|vertex| graph.id(vertex)).eq(&self.vertices)
            && graph.edges().map(|edge| graph.ends(edge).map(|end| end.0)).eq(self.edges.iter().copied())
    }

    /// A certificate has no coordinates, so the graph is taken from a board that is the same, if there is one.
    fn build(&self, name: &str) -> Result<(Graph, String), Refusal> {
        let sides = |cells: usize| {
            (1..=cells.min(400))
                .filter(move |rows| cells.is_multiple_of(*rows))
                .map(move |rows| format!("{rows}x{}", cells / rows))
        };
        let (order, named) = (self.vertices.len(), |family: &'static str| move |size| format!("{family}:{size}"));
        let boards = ["grid", "kings", "knights"].into_iter().flat_map(|family| sides(order).map(named(family)));
        let boards = boards.chain(sides(order.saturating_sub(2)).map(named("hex")));
        let boards = ["path", "cycle", "wheel"].map(|family| format!("{family}:{order}")).into_iter().chain(boards);
        let mut boards =
            boards.chain([format!("bridgit:{}", order.isqrt() + 1), "risk".into(), "petersen".into(), "lesson".into()]);
        let found = boards.find_map(|board| {
            Some((graphgames_boards::build_contained(&board).ok().filter(|graph| self.is(graph))?, board))
        });
        let stored = || {
            let labels =
                Vec::from_iter(self.names.iter().zip(&self.vertices).map(|(name, id)| (name != id).then_some(name)));
            let stored = json!({"vertices": self.vertices, "labels": labels, "edges": self.edges, "geometry": "plane"});
            Ok((StoredGraph::deserialize(stored)?.build()?, name.into()))
        };
        found.map_or_else(stored, Ok)
    }
}

fn ask(opponent: Opponent, file: &Upload, moves: &[Vec<usize>], budget: &Budget) -> Result<Duel, Refusal> {
    let meter = budget.start();
    Ok(Duel::deserialize(opponent(&file.bytes()?, moves, budget.memory(), &|| meter.check().is_ok())?)?)
}

/// A new game from the certificate's position, with the strongest level in the winner's seat.
pub(super) fn begin(opponent: Opponent, file: &Upload, budget: &Budget) -> Result<Record, Refusal> {
    let Duel { game, misere, graph, terminals, claimed, removed, starter, winner, .. } =
        ask(opponent, file, &[], budget)?;
    let ((graph, name), ruleset) = (graph.build(&file.name)?, rulesets::find(&game)?);
    super::check_size(&graph)?;
    let ruleset = if misere { ruleset.misere()? } else { ruleset };
    let made = |place: u32| {
        if ruleset.moves == MoveKind::Edge { Move::Edge(EdgeId(place)) } else { Move::Vertex(VertexId(place)) }
    };
    let [secured, deleted] = claimed.map(|places| places.into_iter().map(made).collect());
    let mut start =
        Start { secured, deleted, removed: removed.into_iter().map(VertexId).collect(), ..Start::default() };
    terminals.map(|all| start.set_terminals(&Vec::from_iter(all.into_iter().map(VertexId)))).transpose()?;
    let mut setup = Setup { name, ..Setup::at(Position { ruleset, graph, start, mover: Player::BOTH[starter] }) };
    setup.seats[winner] = Some(ruleset.strongest());
    Ok(Record::new(setup)?)
}

/// Makes the proof's move in a game that [`begin`] began, and returns its reason.
pub(super) fn reply(
    opponent: Opponent,
    file: &Upload,
    record: &mut Record,
    budget: &Budget,
) -> Result<String, Refusal> {
    let (ruleset, graph) = (record.ruleset(), record.graph().clone());
    let places = |made: &Move| match made {
        Move::Edge(edge) if ruleset.has(Feature::Claims) => vec![edge.index()],
        _ => {
            let mut places = Vec::from_iter(made.vertices(&graph).iter().map(|vertex| vertex.index()));
            places.sort_unstable();
            places
        }
    };
    let duel = ask(opponent, file, &Vec::from_iter(record.line().iter().map(places)), budget)?;
    let (own, reason) = duel.reply.filter(|_| duel.graph.is(&graph)).ok_or("the proof has no move here")?;
    let is_it = |made: &Move| places(made).into_iter().eq(own.iter().map(|&place| place as usize));
    record.play(record.legal_moves().into_iter().find(is_it).ok_or("the proof has no move here")?)?;
    Ok(reason)
}
