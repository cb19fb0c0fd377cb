//! The impartial games, played out. A position is the bit mask of its surviving vertices.

use std::collections::{BTreeMap, HashMap};

use super::members;

/// The definition of Arc Kayles: whether the mover wins within as many rounds as there are vertices.
pub fn arc_kayles_by_rounds(edges: &[[usize; 2]], alive: u64) -> bool {
    fn wins_within(edges: &[[usize; 2]], alive: u64, rounds: u32) -> bool {
        rounds > 0
            && edges.iter().any(|&[a, b]| {
                let ends = 1 << a | 1 << b;
                a != b && alive & ends == ends && !wins_within(edges, alive & !ends, rounds - 1)
            })
    }
    wins_within(edges, alive, alive.count_ones())
}

/// The component of `alive` that holds the lowest vertex of `seeds`.
fn component(around: &[u64], alive: u64, seeds: u64) -> u64 {
    let mut part = seeds & seeds.wrapping_neg();
    loop {
        match members(part).fold(part, |all, vertex| all | around[vertex] & alive) {
            grown if grown == part => return part,
            grown => part = grown,
        }
    }
}

/// The game tree of one board with at most 64 vertices. It never splits a position into components.
pub struct ImpartialTree {
    /// For each edge, vertex or set: the vertices that it needs, and those that it removes. A loop is no move.
    moves: Vec<Option<(u64, u64)>>,
    /// What else a move needs, given the position and the move's vertices.
    is_allowed: Box<dyn Fn(u64, u64) -> bool>,
    misere: bool,
    memo: HashMap<u64, u32>,
}

impl ImpartialTree {
    /// Arc Kayles. Moves are numbered as the edges.
    pub fn arc(edges: &[[usize; 2]]) -> Self {
        let moves = edges.iter().map(|&[a, b]| (a != b).then_some((1 << a | 1 << b, 1 << a | 1 << b)));
        Self::new(moves.collect(), |_, _| true)
    }

    /// Node Kayles. Moves are numbered as the vertices.
    pub fn node(order: usize, edges: &[[usize; 2]]) -> Self {
        let around =
            |v| edges.iter().filter(|ends| ends.contains(&v)).fold(1 << v, |set, [a, b]| set | 1 << a | 1 << b);
        Self::new((0..order).map(|v| Some((1 << v, around(v)))).collect(), |_, _| true)
    }

    /// A built-in game by its name. An octal game tries every set of vertices, so it suits 20 or so at most.
    pub fn of(game: &str, order: usize, edges: &[[usize; 2]]) -> Self {
        let others =
            |v| edges.iter().filter(|ends| ends.contains(&v)).fold(0, |set, [a, b]| set | 1 << a | 1 << b) & !(1 << v);
        let around: Vec<u64> = (0..order).map(others).collect();
        match (game, game.strip_prefix("octal:0.")) {
            ("arc-kayles", _) => Self::arc(edges),
            ("node-kayles", _) => Self::node(order, edges),
            ("odd-deletion", _) => {
                Self::new((0..order).map(|v| Some((1 << v, 1 << v))).collect(), move |alive, set| {
                    (around[set.trailing_zeros() as usize] & alive).count_ones() % 2 == 1
                })
            }
            (_, Some(code)) => {
                let digits: Vec<_> = code.bytes().map(|digit| digit - b'0').collect();
                let sets = (1..1u64 << order).filter(|set| set.count_ones() as usize <= digits.len());
                let sets =
                    sets.filter(|&set| component(&around, set, set) == set).map(|set| Some((set, set))).collect();
                Self::new(sets, move |alive, set| {
                    let rest = component(&around, alive, set) & !set;
                    let bit = if rest == 0 {
                        1
                    } else if component(&around, rest, rest) == rest {
                        2
                    } else {
                        4
                    };
                    digits[set.count_ones() as usize - 1] & bit != 0
                })
            }
            _ => panic!("there is no game {game}"),
        }
    }

    fn new(moves: Vec<Option<(u64, u64)>>, is_allowed: impl Fn(u64, u64) -> bool + 'static) -> Self {
        Self { moves, is_allowed: Box::new(is_allowed), misere: false, memo: HashMap::new() }
    }

    /// The vertices that name each move, with the value after it. Parallel edges are one move.
    pub fn move_values(&mut self, alive: u64) -> BTreeMap<u64, u32> {
        let options = self.options(alive).into_iter();
        options.filter_map(|(number, option)| Some((self.moves[number]?.0, self.grundy(option)))).collect()
    }

    /// The same game in misère play: a position with no move has the value 1.
    pub fn misere(self) -> Self {
        Self { misere: true, memo: HashMap::new(), ..self }
    }

    /// The least number that no option has.
    pub fn grundy(&mut self, alive: u64) -> u32 {
        if let Some(&known) = self.memo.get(&alive) {
            return known;
        }
        let values = self.options(alive).into_iter().fold(0u64, |set, (_, option)| set | 1 << self.grundy(option));
        let value = if values == 0 { self.misere.into() } else { members(!values).next().unwrap_or(64) as u32 };
        self.memo.insert(alive, value);
        value
    }

    /// The moves to a position of value 0, ascending.
    pub fn winning_moves(&mut self, alive: u64) -> Vec<usize> {
        let options = self.options(alive).into_iter();
        options.filter(|&(_, option)| self.grundy(option) == 0).map(|(number, _)| number).collect()
    }

    fn options(&self, alive: u64) -> Vec<(usize, u64)> {
        let is_legal = |needs| alive & needs == needs && (self.is_allowed)(alive, needs);
        let option = |(needs, removes): (u64, u64)| is_legal(needs).then_some(alive & !removes);
        self.moves.iter().enumerate().filter_map(|(number, &made)| Some((number, option(made?)?))).collect()
    }
}
