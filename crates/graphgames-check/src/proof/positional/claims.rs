//! The header, and what it claims.

use serde::Deserialize;
use serde_json::{Value, json};

use super::cells::Cells;
use super::dual::dual;
use super::game::{BREAKER, Game, Goal, MAKER};
use super::steps::{Checker, Fact, Offer};
use crate::claim::{Claim, Subject};
use crate::graph::{Graph, Written};
use crate::rejection::{Rejection, ensure, parse};
use crate::wording::{listed, quoted};

const MOST_CELLS: usize = 512;

/// Pairs are in the order of the game's sides.
#[derive(Deserialize)]
struct Header {
    game: String,
    graph: Written,
    terminals: Option<[String; 2]>,
    claimed: [Vec<String>; 2],
    outcome: String,
    winning_moves: [Vec<String>; 2],
    all_moves: bool,
    moves_to_win: [Option<u16>; 2],
    faces: Option<Vec<Vec<usize>>>,
}

/// Pairs are in the order Maker, Breaker.
pub(super) struct Claims {
    pub(super) game: String,
    title: &'static str,
    sides: [&'static str; 2],
    /// Which of the two the game names first.
    pub(super) first: usize,
    pub(super) graph: Graph,
    /// The vertex that each cell is.
    pub(super) vertices: Vec<usize>,
    pub(super) terminals: Option<[usize; 2]>,
    pub(super) claimed: [Vec<usize>; 2],
    outcome: String,
    winning_moves: [Vec<usize>; 2],
    all_moves: bool,
    moves_to_win: [Option<u16>; 2],
    faces: Option<Vec<Vec<usize>>>,
}

/// Whether a vertex stands for a set, as `{3}` does.
fn is_set(id: &str) -> bool {
    matches!(id.as_bytes(), [b'{', digits @ .., b'}'] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
}

impl Claims {
    pub(super) fn read(header: &[u8]) -> Result<Self, Rejection> {
        let Header { game, graph, terminals, claimed, outcome, winning_moves, all_moves, moves_to_win, faces } =
            parse(header)?;
        let (title, sides, first) = match game.as_str() {
            "vertex-shannon" => ("the Shannon game on vertices", ["Short", "Cut"], MAKER),
            "domination" => ("the domination game", ["Staller", "Dominator"], BREAKER),
            "maker-breaker" => ("the Maker–Breaker game on these sets", ["Maker", "Breaker"], MAKER),
            _ => return Err(Rejection(format!("there are no certificates for the game {}", quoted(&game)))),
        };
        let graph = Graph::new(graph)?;
        let vertices =
            Vec::from_iter((0..graph.order()).filter(|&vertex| {
                game != "maker-breaker" || !(is_set(graph.id(vertex)) || is_set(graph.name(vertex)))
            }));
        ensure!(vertices.len() <= MOST_CELLS, "the game has more than {MOST_CELLS} cells");
        let cell = |id: &String| {
            vertices.binary_search(&graph.vertex(id)?).map_err(|_| Rejection(format!("{} is a set", quoted(id))))
        };
        let lists = |lists: [Vec<String>; 2]| {
            let [maker, breaker] =
                [first, 1 - first].map(|place| lists[place].iter().map(cell).collect::<Result<Vec<_>, _>>());
            Ok::<_, Rejection>([maker?, breaker?])
        };
        let terminals = terminals.map(|[s, t]| Ok::<_, Rejection>([cell(&s)?, cell(&t)?])).transpose()?;
        ensure!(
            terminals.is_some_and(|[s, t]| s != t) == (game == "vertex-shannon"),
            "the terminals do not suit the game"
        );
        let (claimed, winning_moves) = (lists(claimed)?, lists(winning_moves)?);
        let (terminals, moves_to_win) =
            (terminals.filter(|[s, t]| s != t), [moves_to_win[first], moves_to_win[1 - first]]);
        Ok(Self {
            game,
            title,
            sides,
            first,
            graph,
            vertices,
            terminals,
            claimed,
            outcome,
            winning_moves,
            all_moves,
            moves_to_win,
            faces,
        })
    }

    /// How many sets the game may have.
    pub(super) fn size(&self) -> usize {
        self.graph.order() + self.graph.edges.len()
    }

    pub(super) fn game<const W: usize>(&self) -> Result<Game<W>, Rejection> {
        let (graph, cell) = (&self.graph, |vertex| self.vertices.binary_search(&vertex).ok());
        let (mut around, mut edges) = (vec![Cells::NONE; graph.order()], Vec::new());
        for &[a, b] in &graph.edges {
            ensure!(cell(a).or(cell(b)).is_some(), "an edge joins two sets");
            edges.extend(cell(a).zip(cell(b)).map(|(a, b)| Cells::of([a, b])));
            [[a, b], [b, a]]
                .into_iter()
                .filter(|_| a != b)
                .for_each(|[a, b]| around[a] = around[a] | Cells::of(cell(b)));
        }
        let goal = match self.terminals {
            Some(terminals) => {
                let dual = self.faces.as_ref().map(|faces| dual(&around, terminals, faces)).transpose()?;
                Goal::Paths { terminals, around: [around, dual.unwrap_or_default()] }
            }
            None if self.game == "domination" => {
                Goal::Sets((0..).zip(around).map(|(vertex, near)| near | Cells::of([vertex])).collect())
            }
            None => Goal::Sets(
                (0..graph.order())
                    .filter(|&vertex| cell(vertex).is_none())
                    .map(|set| around[set])
                    .chain(edges)
                    .collect(),
            ),
        };
        Ok(Game { cells: Cells::of(0..self.vertices.len()) - Cells::of(self.terminals.into_iter().flatten()), goal })
    }

    /// The winner, by who starts.
    pub(super) fn winners(&self) -> Result<[usize; 2], Rejection> {
        match self.sides.iter().position(|side| side.to_lowercase() == self.outcome) {
            Some(side) => Ok([side; 2]),
            None if self.outcome == "first" => Ok([MAKER, BREAKER]),
            None => Err(Rejection(format!("{} is not an outcome of this game", quoted(&self.outcome)))),
        }
    }

    /// Checks that the facts on offer give every claim.
    pub(super) fn check<const W: usize>(&self, Checker { game, offers, .. }: &Checker<W>) -> Result<(), Rejection> {
        let owned = self.claimed.each_ref().map(|cells| Cells::<W>::of(cells.iter().copied()));
        ensure!(!owned[0].meets(owned[1]) && (owned[0] | owned[1]).within(game.cells), "the position is impossible");
        let is_over = [MAKER, BREAKER].into_iter().any(|side| game.has_won(side, owned[side]));
        let free = if is_over { Cells::NONE } else { game.cells - owned[0] - owned[1] };
        // A side's wins in this position: the move that each begins with, its carrier, and how many moves it takes.
        let wins = |side: usize| {
            offers.iter().filter(move |offer| offer.side == side).filter_map(move |&Offer { fact, key, .. }| {
                let Fact::Win(win) = fact else { return None };
                let (first, moves) = (Cells::of(key), usize::from(win.moves) + key.iter().len());
                let holds = win.joins.is_none()
                    && (win.owned - first).within(owned[side])
                    && (win.carrier | first).within(game.cells - owned[1 - side]);
                holds.then_some((key, win.carrier | first, moves))
            })
        };
        for (starter, winner) in self.winners()?.into_iter().enumerate() {
            let (name, listed) = (self.sides[starter], Cells::of(self.winning_moves[starter].iter().copied()));
            let from_start = || wins(winner).filter(|(key, ..)| key.is_none() || starter == winner);
            ensure!(from_start().next().is_some(), "it does not show who wins if {name} starts");
            let does_win = |cell| free.has(cell) && wins(starter).any(|(key, ..)| key.is_none_or(|key| key == cell));
            ensure!(listed.members().all(does_win), "it does not show that {name}'s moves win");
            let does_lose = |cell| wins(1 - starter).any(|(key, carrier, _)| key.is_none() || !carrier.has(cell));
            ensure!(
                !self.all_moves || (free - listed).members().all(does_lose),
                "it does not show that {name}'s other moves lose"
            );
            let Some(needed) = self.moves_to_win[starter] else { continue };
            let is_too_few = |offer: &Offer<W>| {
                matches!(offer.fact, Fact::Late(late) if offer.side == winner && late.moves + 1 >= needed && owned[winner].within(late.owned)
                    && (late.blocked - owned[1 - winner]).count() <= usize::from(starter != winner))
            };
            let is_enough = from_start().any(|(.., moves)| moves <= needed.into());
            ensure!(
                is_enough && (needed == 0 || offers.iter().any(is_too_few)),
                "it does not show the number of moves if {name} starts"
            );
        }
        Ok(())
    }

    pub(super) fn conclude(self) -> Result<Claim, Rejection> {
        let (winners, in_order) = (self.winners()?, [self.first, 1 - self.first]);
        let names = |cells: &[usize]| Vec::from_iter(cells.iter().map(|&cell| self.graph.name(self.vertices[cell])));
        let shown = |cells: &[usize]| listed(names(cells).into_iter().map(quoted));
        let by_side = |value: &dyn Fn(usize) -> Value| {
            Value::from_iter(in_order.map(|side| (self.sides[side].to_lowercase(), value(side))))
        };
        let verdict = if winners[0] == winners[1] {
            format!("{} wins whoever starts", self.sides[winners[0]])
        } else {
            "Whoever starts wins".into()
        };
        let between =
            self.terminals.map(|[s, t]| format!(" between {} and {}", shown(&[s]), shown(&[t]))).unwrap_or_default();
        let [one, two] = in_order.map(|side| format!("{}'s: {}", self.sides[side], shown(&self.claimed[side])));
        let (order, size) = (self.graph.order(), self.graph.edges.len());
        let mut sentence =
            format!("{verdict} in {}{between} (vertices: {order}, edges: {size}; {one}; {two}).", self.title);
        for side in in_order {
            let (name, moves) = (self.sides[side], &self.winning_moves[side]);
            if !moves.is_empty() {
                sentence += &format!(
                    " {} for {name}: {}.",
                    if self.all_moves { "All the winning moves" } else { "Among the winning moves" },
                    shown(moves)
                );
            }
            if let Some(needed) = self.moves_to_win[side] {
                sentence += &format!(
                    " If {name} starts, the number of moves that {} needs is {needed}.",
                    self.sides[winners[side]]
                );
            }
        }
        let mut fields = json!({"game": self.game, "outcome": self.outcome, "vertices": order, "edges": size,
            "secured": names(&self.claimed[in_order[0]]), "deleted": names(&self.claimed[in_order[1]]),
            "winning_moves": by_side(&|side| json!(names(&self.winning_moves[side]))), "all_moves": self.all_moves});
        self.terminals.inspect(|pair| fields["terminals"] = json!(names(pair)));
        if self.moves_to_win.iter().any(Option::is_some) {
            fields["moves_to_win"] = by_side(&|side| json!(self.moves_to_win[side]));
        }
        Ok(Claim { subject: Subject::Graph(self.graph), fields, sentence })
    }
}
