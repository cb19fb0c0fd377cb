//! Playing the winner's side from a certificate, with no search. No check rests on this file or its namesakes.

use serde_json::{Value, json};

use crate::graph::Graph;
use crate::rejection::{Rejection, ensure};
use crate::{Failure, proof, shannon, verify_stream};

/// A move: an edge's place in the Shannon game, and otherwise the places of its vertices, ascending.
pub(crate) type Move = Vec<usize>;

/// The winner's strategy, in a game under way.
pub(crate) trait Strategy {
    /// Notes the loser's move.
    fn suffer(&mut self, made: &[usize]) -> Result<(), Failure>;

    /// The winner's move and its reason, unless no move is left.
    fn reply(&mut self) -> Result<Option<(Move, String)>, Failure>;
}

/// A position as JSON, with its sides numbered in the game's order, and the strategy that wins it.
pub(crate) struct Duel<'a> {
    pub(crate) position: Value,
    pub(crate) starter: usize,
    pub(crate) winner: usize,
    pub(crate) strategy: Box<dyn Strategy + 'a>,
}

pub(crate) fn astray() -> Failure {
    Rejection::because("the game has left the proof").into()
}

pub(crate) fn written(graph: &Graph) -> Value {
    let all = |name: fn(&Graph, usize) -> &str| Vec::from_iter((0..graph.order()).map(|vertex| name(graph, vertex)));
    json!({"vertices": all(Graph::id), "names": all(Graph::name), "edges": graph.edges})
}

fn play(certificate: &[u8], moves: &[Move], memory: usize, go_on: &dyn Fn() -> bool) -> Result<Value, Failure> {
    let claim = json!(verify_stream(certificate, memory, |_| go_on())?);
    let Duel { mut position, starter, winner, mut strategy } = match certificate.strip_prefix(proof::MAGIC) {
        Some(records) => proof::duel(records, memory)?,
        None => {
            ensure!(claim["game"] == "shannon", "this old kind of certificate cannot be played; make a .ggproof");
            shannon::opponent::duel(certificate)?
        }
    };
    (position["starter"], position["winner"]) = (json!(starter), json!(winner));
    for (ply, made) in moves.iter().map(Some).chain([None]).enumerate() {
        let Some(made) = made.filter(|_| (starter + ply) % 2 != winner) else {
            let reply = if (starter + ply) % 2 == winner { strategy.reply()? } else { None };
            made.is_none_or(|made| reply.as_ref().is_some_and(|(own, _)| own == made))
                .then_some(())
                .ok_or_else(astray)?;
            position["reply"] = json!(reply);
            continue;
        };
        strategy.suffer(made)?;
    }
    Ok(position)
}

/// The certificate's position, with its `starter` and `winner`. If it is the winner's turn after these legal moves,
/// `reply` is its move and the reason.
#[doc(hidden)]
pub fn challenge(
    certificate: &[u8],
    moves: &[Vec<usize>],
    memory: usize,
    go_on: &dyn Fn() -> bool,
) -> Result<Value, String> {
    play(certificate, moves, memory, go_on).map_err(|failure| failure.to_string())
}
