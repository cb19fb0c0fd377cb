//! The graph whose vertex sets are searched, which graphs deserve that, and where a position lies in it.

use super::branches::Tree;
use super::members;
use crate::Position;
use crate::kernel::compact::Compact;
use graphgames_core::VertexId;
use graphgames_core::random::mix;

/// The games that can be played on sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SetGame {
    Arc,
    Node,
}

#[derive(Debug)]
pub(crate) struct Anchor {
    game: SetGame,
    misere: bool,
    /// Ascending. A vertex's place here is its bit.
    vertices: Vec<VertexId>,
    pub(super) neighbours: [u64; 64],
    /// If the game can use it.
    pub(super) tree: Option<Tree>,
}

impl Anchor {
    /// `None` if there are more than 64 vertices.
    pub(crate) fn new(game: SetGame, misere: bool, position: &Position, vertices: &[VertexId]) -> Option<Self> {
        let mut vertices = (vertices.len() <= 64).then(|| vertices.to_vec())?;
        vertices.sort_unstable();
        let mut neighbours = [0; 64];
        for (place, &vertex) in vertices.iter().enumerate() {
            let others =
                position.graph().neighbours(vertex).filter_map(|(other, _)| vertices.binary_search(&other).ok());
            neighbours[place] = others.fold(0, |set, other| set | 1 << other) & !(1 << place);
        }
        let tree = Tree::new(&neighbours[..vertices.len()]).filter(|_| game == SetGame::Node && !misere);
        Some(Self { game, misere, vertices, neighbours, tree })
    }

    pub(crate) fn order(&self) -> usize {
        self.vertices.len()
    }

    #[inline]
    pub(super) fn around(&self, set: u64) -> u64 {
        members(set).fold(0, |all, vertex| all | self.neighbours[vertex])
    }

    /// Whether sets are likely to beat keys. The bounds were tuned on random graphs. Arc Kayles on a nearly complete
    /// graph is left out, since its positions are full of twins.
    pub(crate) fn is_promising(&self) -> bool {
        let (order, degrees) =
            (self.order(), self.neighbours.iter().map(|set| set.count_ones() as usize).sum::<usize>());
        let is_dense = match self.game {
            SetGame::Arc => (14..=32).contains(&order) && (5 * order..=4 * order * order / 5).contains(&degrees),
            SetGame::Node => order >= 24 && 10 * degrees >= 38 * order,
        };
        (is_dense || self.is_bushy()) && 4 * self.colours() > 3 * order
    }

    /// Long bare paths and large stars have many isomorphic positions, which colours do not show.
    fn is_bushy(&self) -> bool {
        let degrees = || self.neighbours.iter().map(|set| set.count_ones());
        let leaves = degrees().filter(|&degree| degree == 1).count();
        self.tree.is_some() && self.order() >= 32 && 5 * leaves > self.order() && degrees().all(|degree| degree <= 7)
    }

    /// How many kinds of vertex colour refinement finds. Starting from two steps out parts those of a regular graph.
    fn colours(&self) -> usize {
        let lists = &self.neighbours[..self.order()];
        let mut colours: Vec<u64> = lists.iter().map(|&set| self.around(set).count_ones().into()).collect();
        for _ in 0..4 {
            let refine =
                |(&set, &own): (&u64, &u64)| members(set).fold(own, |sum, other| sum.wrapping_add(mix(colours[other])));
            colours = lists.iter().zip(&colours).map(refine).collect();
        }
        colours.sort_unstable();
        colours.dedup();
        colours.len()
    }

    /// Whether every position of `other` is one of this anchor's.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        let Some(places) = self.places_of(&other.vertices) else { return false };
        (self.game, self.misere) == (other.game, other.misere)
            && self.induces(&places, |vertex| members(other.neighbours[vertex]))
    }

    fn places_of(&self, vertices: &[VertexId]) -> Option<Vec<u8>> {
        vertices.iter().map(|vertex| Some(self.vertices.binary_search(vertex).ok()? as u8)).collect()
    }

    /// Whether the graph with these `lists` of neighbours, counted from 0, is the subgraph at these places.
    fn induces<I: Iterator<Item = usize>>(&self, places: &[u8], lists: impl Fn(usize) -> I) -> bool {
        let set = places.iter().fold(0, |set, place| set | 1 << place);
        let image = |vertex| lists(vertex).fold(0, |set, other| set | 1 << places[other]);
        places.iter().enumerate().all(|(vertex, &place)| image(vertex) == self.neighbours[usize::from(place)] & set)
    }
}

/// The anchor's bit for each vertex of a position, from vertex 1 on. It is empty if the position is not in the anchor.
#[derive(Debug, Default)]
pub(crate) struct Places(Vec<u8>);

impl Places {
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Finds the user's `vertices`, which are those of `graph`. The anchor may be left from another question, so its
    /// game and every edge are compared.
    pub(crate) fn locate(&mut self, anchor: &Anchor, game: (SetGame, bool), vertices: &[VertexId], graph: &Compact) {
        let lists = |vertex| graph.neighbours(vertex + 1).map(|other| other - 1);
        let is_true = |places: &Vec<u8>| (anchor.game, anchor.misere) == game && anchor.induces(places, lists);
        self.0 = anchor.places_of(vertices).filter(is_true).unwrap_or_default();
    }

    /// Takes the parent's places. `origins` has the number there of each vertex, or 0 for one that the parent lacks.
    #[inline]
    pub(crate) fn inherit(&mut self, parent: &Self, origins: &[u16]) {
        self.0.clear();
        if !parent.0.is_empty() && !origins[1..].contains(&0) {
            self.0.extend(origins[1..].iter().map(|&origin| parent.0[usize::from(origin) - 1]));
        }
    }

    #[inline]
    pub(crate) fn set(&self) -> Option<u64> {
        (!self.0.is_empty()).then(|| self.0.iter().fold(0, |set, place| set | 1 << place))
    }
}
