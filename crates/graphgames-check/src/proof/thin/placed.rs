//! A component of a position that is said to have a shape, whose tables then give its value and those of its options.

use serde::Deserialize;

use super::moves::Player;
use super::shape::{Block, Shape};
use super::tables::{Repeat, Tables};
use crate::Failure;
use crate::proof::games::Game;
use crate::proof::records::Memory;
use crate::proof::simple::Simple;
use crate::rejection::{Rejection, ensure};

#[derive(Deserialize)]
pub(in crate::proof) struct Placed {
    shape: Shape,
    lengths: Vec<usize>,
    repeats: Vec<Option<Repeat>>,
    /// The ids of its vertices, as the shape numbers them.
    pub(in crate::proof) vertices: Vec<String>,
}

impl Placed {
    /// The value that each of these moves leaves of it. An empty move leaves it whole.
    ///
    /// `own` are its vertices in `start`, and each move is within them.
    pub(in crate::proof) fn values(
        self,
        game: &Game,
        (start, own): (&Simple, &[u32]),
        moves: &[&[u32]],
        memory: &mut Memory,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<Vec<u16>, Failure> {
        let (shape, Self { lengths, repeats, .. }) = (self.shape.clone().checked()?, &self);
        let arms = shape.arms.len();
        ensure!(lengths.len() == arms && repeats.len() == arms, "each arm must have a length, and a period or null");
        ensure!(
            !shape.arms[0].ring && shape.bounds(lengths)[arms] == own.len(),
            "a shape has other vertices than it lists"
        );
        let mut places = std::collections::HashMap::new();
        own.iter().enumerate().for_each(|(place, &vertex)| _ = places.insert(vertex, place));
        let place = |vertex: &u32| {
            places.get(vertex).copied().ok_or_else(|| Rejection::because("a shape is not a whole component"))
        };
        let mut edges = Vec::new();
        for (at, &vertex) in own.iter().enumerate() {
            start.neighbours(vertex).iter().try_for_each(|other| place(other).map(|other| edges.push([at, other])))?;
        }
        let built = shape.arms.iter().zip(lengths).map(|(arm, count)| arm.link.edges.len().saturating_mul(*count));
        memory.spend(built.fold(0, usize::saturating_add).saturating_mul(64))?;
        ensure!(
            Block::new(own.len(), edges.into_iter()) == shape.build(lengths),
            "a shape has other edges than the graph"
        );

        let mut player = Player::new(game, &shape, memory, go_on)?;
        let samples = player.samples(&shape);
        ensure!(
            lengths.iter().zip(&samples).all(|(links, sample)| links >= sample),
            "an arm is shorter than its sample"
        );
        let extent = |arm: usize| repeats[arm].map_or(lengths[arm] + 1, |repeat| repeat.bound(samples[arm]));
        player.number(shape.clone())?;
        let tables = Tables::new(&mut player, &Vec::from_iter((0..arms).map(extent)), repeats)?;
        let value = |made: &&[u32]| -> Result<u16, Failure> {
            if made.is_empty() {
                return Ok(tables.value(0, lengths.iter().map(|&links| links as u64))?);
            }
            (player.go_on)().then_some(()).ok_or(Failure::Stopped)?;
            let deleted =
                made.iter().chain(game.also_deletes(start, made)).map(place).collect::<Result<Vec<_>, _>>()?;
            let (mut sum, fragments) =
                player.leave(&shape, lengths, &deleted, &player.stretches(&shape, lengths, &deleted))?;
            for (kind, runs) in fragments {
                sum ^= tables.value(kind, runs.iter().map(|(_, run)| run.len() as u64))?;
            }
            Ok(sum)
        };
        moves.iter().map(value).collect()
    }
}
