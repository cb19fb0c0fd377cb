//! The header: a position, and what is claimed of it and of its moves.

use serde::Deserialize;
use serde_json::json;

use super::games::{Game, Moves};
use super::listed::Sort;
use super::records::{Bits, Memory};
use super::simple::Simple;
use super::steps::Checker;
use super::thin::placed::Placed;
use crate::claim::Subject;
use crate::graph::{Graph, Written};
use crate::rejection::{Rejection, ensure, parse};
use crate::wording::{listed, quoted};
use crate::{Claim, Failure};

/// The most that a byte of the header takes once it has been read.
const GROWTH: usize = 64;
/// How many moves the sentence names.
const SHOWN: usize = 12;

#[derive(Deserialize)]
struct Header {
    game: String,
    misere: bool,
    graph: Written,
    removed: Vec<String>,
    grundy: Option<u16>,
    moves: Vec<(Vec<String>, Option<u16>)>,
    all_moves: bool,
    /// Version 1 has none, whatever its header holds.
    #[serde(default)]
    tables: serde_json::Value,
}

pub(super) struct Claims {
    pub(super) game: Game,
    pub(super) name: String,
    misere: bool,
    all_moves: bool,
    pub(super) graph: Graph,
    /// The vertices of `graph` that are gone, and those that are not. The latter are the vertices of the start.
    pub(super) removed: Vec<usize>,
    pub(super) alive: Vec<usize>,
    /// The steps are about what the tables leave of the start, whose vertices are these.
    pub(super) rest: Simple,
    untabled: Vec<u32>,
    /// For each claim, the value of the components that have tables.
    shifts: Vec<u16>,
    /// The value of `rest`, once the first claim has shown it.
    rest_value: Option<u16>,
    /// A move, and the value after it or `None` for any but 0. The first move is empty: it is about the start itself.
    pub(super) claims: Vec<(Vec<u32>, Option<u16>)>,
    proved: usize,
}

impl Claims {
    pub(super) fn read(
        header: Vec<u8>,
        has_tables: bool,
        memory: &mut Memory,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<Self, Failure> {
        memory.spend(header.len().saturating_mul(GROWTH))?;
        let Header { game: name, misere, graph, removed, grundy, moves, all_moves, tables } = parse(&header)?;
        let (game, graph) = (Game::named(&name)?, Graph::new(graph)?);
        let removed = removed.iter().map(|id| graph.vertex(id)).collect::<Result<Vec<_>, _>>()?;
        ensure!(removed.is_sorted_by(|a, b| a < b), "the removed vertices are not in the graph's order, once each");
        let alive: Vec<_> = (0..graph.order()).filter(|vertex| removed.binary_search(vertex).is_err()).collect();
        let number = |vertex| alive.binary_search(&vertex).ok().map(|place| place as u32);
        let edges = graph
            .edges
            .iter()
            .filter(|[a, b]| a != b)
            .filter_map(|&[a, b]| Some([number(a.min(b))?, number(a.max(b))?]));
        let (mut edges, mut start) = (edges.collect::<Vec<_>>(), Simple::default());
        edges.sort_unstable();
        edges.dedup();
        start.set(alive.len(), &edges);

        let mut claims = vec![(Vec::new(), grundy)];
        for (ids, value) in moves {
            let made = ids.iter().map(|id| graph.vertex(id).ok().and_then(number)).collect::<Option<Vec<_>>>();
            let made = made.filter(|made| game.is_move(&start, made) && claims[claims.len() - 1].0 < *made);
            claims.push((
                made.ok_or_else(|| {
                    Rejection(format!(
                        "{{{}}} is not a move, or is out of order",
                        listed(ids.iter().map(|id| quoted(id)))
                    ))
                })?,
                value,
            ));
        }
        if all_moves {
            let mut all = Moves::default();
            game.list(&start, &mut all, memory)?;
            ensure!(all.iter().eq(claims[1..].iter().map(|(made, _)| made)), "the list of all moves is missing one");
        }

        ensure!(!(has_tables && misere), "tables are for normal play");
        let tables: Vec<Placed> = if has_tables { parse(tables.to_string().as_bytes())? } else { Vec::new() };
        let (mut shifts, mut owners) = (vec![0; claims.len()], vec![None; alive.len()]);
        for (owner, placed) in tables.into_iter().enumerate() {
            let take = |id: &String| {
                graph.vertex(id).ok().and_then(number).filter(|&at| owners[at as usize].replace(owner).is_none())
            };
            let own = placed.vertices.iter().map(take).collect::<Option<Vec<_>>>();
            let own =
                own.ok_or_else(|| Rejection::because("a shape lists a vertex that is gone, or is listed twice"))?;
            let is_own = |made: &[u32]| made.first().is_some_and(|&first| owners[first as usize] == Some(owner));
            let moves = Vec::from_iter(claims.iter().map(|(made, _)| if is_own(made) { &made[..] } else { &[] }));
            let values = placed.values(&game, (&start, &own), &moves, memory, go_on)?;
            shifts.iter_mut().zip(values).for_each(|(shift, value)| *shift ^= value);
        }
        let untabled = Vec::from_iter(start.vertices().filter(|&vertex| owners[vertex as usize].is_none()));
        let renumbered = |edge: &[u32; 2]| Some([place(&untabled, edge[0])?, place(&untabled, edge[1])?]);
        let mut rest = start;
        rest.set(untabled.len(), &Vec::from_iter(edges.iter().filter_map(renumbered)));
        Ok(Self {
            game,
            name,
            misere,
            all_moves,
            graph,
            removed,
            alive,
            rest,
            untabled,
            shifts,
            rest_value: None,
            claims,
            proved: 0,
        })
    }

    pub(super) fn misere(&self) -> bool {
        self.misere
    }

    pub(super) fn are_proved(&self) -> bool {
        self.proved == self.claims.len()
    }

    /// Checks the next claim by a step, and then those after it whose moves leave `rest` as it is.
    pub(super) fn check_next(&mut self, checker: &mut Checker, bits: &mut Bits) -> Result<(), Rejection> {
        let within = |this: &Self| {
            let (made, _) = this.claims.get(this.proved)?;
            Some(made.iter().map(|&vertex| place(&this.untabled, vertex)).collect::<Option<Vec<_>>>())
        };
        let (made, sort) =
            (within(self).flatten().unwrap_or_default(), if self.misere { Sort::Whole(0) } else { Sort::Summand });
        let known = checker.sums.read(&self.rest, &made, sort, bits)?;
        if self.proved == 0 {
            self.rest_value = known.value();
        }
        self.settle(known.value(), known.lacks(self.shifts[self.proved]))?;
        while let Some(None) = within(self) {
            self.settle(self.rest_value, self.rest_value.is_some_and(|value| value != self.shifts[self.proved]))?;
        }
        Ok(())
    }

    /// `rest` is the value of what the next claim's move leaves outside the tables.
    fn settle(&mut self, rest: Option<u16>, is_won: bool) -> Result<(), Rejection> {
        let (made, value) = &self.claims[self.proved];
        if !value.map_or(is_won, |value| rest == Some(value ^ self.shifts[self.proved])) {
            let place = if made.is_empty() { "at the start".into() } else { format!("after {}", self.shown(made)) };
            let value = value.map_or("not 0".into(), |value| value.to_string());
            ensure!(false, "the facts do not show that the value {place} is {value}");
        }
        self.proved += 1;
        Ok(())
    }

    fn names(&self, made: &[u32]) -> Vec<&str> {
        made.iter().map(|&vertex| self.graph.name(self.alive[vertex as usize])).collect()
    }

    fn shown(&self, made: &[u32]) -> String {
        let names: Vec<_> = self.names(made).iter().map(|name| quoted(name)).collect();
        if let [name] = &names[..] { name.clone() } else { format!("{{{}}}", names.join(", ")) }
    }

    pub(super) fn conclude(self) -> Claim {
        let (grundy, moves) = (self.claims[0].1, &self.claims[1..]);
        let (outcome, fate) = if grundy == Some(0) { ("second", "lost") } else { ("first", "won") };
        let winning: Vec<_> = moves.iter().filter(|(_, value)| *value == Some(0)).map(|(made, _)| &made[..]).collect();
        let values: Vec<_> = moves.iter().filter_map(|(made, value)| Some((made, (*value)?))).collect();
        let has_values = self.all_moves && values.len() == moves.len() && values.len() > winning.len();
        let fields = json!({"game": self.name, "outcome": outcome, "vertices": self.graph.order(),
            "edges": self.graph.edges.len(), "grundy": grundy, "misere": self.misere,
            "removed": Vec::from_iter(self.removed.iter().map(|&vertex| self.graph.name(vertex))),
            "winning_moves": Vec::from_iter(winning.iter().map(|made| self.names(made))),
            "all_moves": self.all_moves || grundy == Some(0),
            "move_values": Vec::from_iter(values.iter().map(|(made, value)| json!({"move": self.names(made), "grundy": value})))});
        let mut sentence = format!("{} is {fate} by the player to move", self.position());
        if let Some(grundy) = grundy {
            sentence += &format!(", and its {}Grundy value is {grundy}", if self.misere { "misère " } else { "" });
        }
        let mut shown = winning.iter().take(SHOWN).map(|made| self.shown(made)).collect::<Vec<_>>().join(", ");
        if winning.len() > SHOWN {
            shown += &format!(" and {} more", winning.len() - SHOWN);
        }
        sentence += &match (winning.len(), self.all_moves) {
            (0, _) => ".".into(),
            (1, true) => format!(". The only winning move is {shown}."),
            (1, false) => format!(". A winning move is {shown}."),
            (_, true) => format!(". The winning moves are exactly {shown}."),
            (_, false) => format!(". The moves {shown} win."),
        };
        if has_values {
            sentence +=
                &format!(" The value after each of its {} is proved too.", counted(moves.len(), "move", "moves"));
        }
        Claim { subject: Subject::Graph(self.graph), fields, sentence }
    }

    fn position(&self) -> String {
        let game = self.game.title(&self.name);
        let [order, removed] =
            [self.graph.order(), self.removed.len()].map(|count| counted(count, "vertex", "vertices"));
        let names = listed(self.removed.iter().map(|&vertex| quoted(self.graph.name(vertex))));
        let removed =
            if self.removed.is_empty() { String::new() } else { format!(" with {removed} removed ({names})") };
        let (play, size) =
            (if self.misere { "misère" } else { "normal" }, counted(self.graph.edges.len(), "edge", "edges"));
        format!("{game} in {play} play, on this graph of {order} and {size}{removed},")
    }
}

fn place(vertices: &[u32], vertex: u32) -> Option<u32> {
    vertices.binary_search(&vertex).ok().map(|place| place as u32)
}

fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}
