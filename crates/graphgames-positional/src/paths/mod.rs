//! A game whose winning sets are the paths between two terminals, as in Hex.

mod connections;
mod currents;
mod inferior;
mod planar;

use std::sync::OnceLock;

use crate::bits::{Bits, Cell};
use crate::board::{Assessment, BREAKER, Board, MAKER, NEVER, Owned, Prospect, Scratch, State};
pub(crate) use connections::Connections;
use inferior::Minor;

/// The graph in which a side must join the terminals.
pub(crate) struct Web<const W: usize> {
    around: Vec<Bits<W>>,
    terminals: [Cell; 2],
}

impl<const W: usize> Web<W> {
    fn ends(&self) -> Bits<W> {
        Bits::from_iter(self.terminals)
    }

    fn beside(&self, cells: Bits<W>) -> Bits<W> {
        cells.iter().fold(Bits::NONE, |all, cell| all | self.around[usize::from(cell)])
    }

    /// The cells that `from` is joined to through `owned`, and their neighbours.
    fn group(&self, from: Bits<W>, owned: Bits<W>) -> [Bits<W>; 2] {
        let (mut group, mut fresh, mut beside) = (from, from, Bits::NONE);
        while !fresh.is_empty() {
            beside |= self.beside(fresh);
            fresh = (beside & owned) - group;
            group |= fresh;
        }
        [group, beside - group]
    }

    /// The cells at each distance from a terminal, counted in free cells, each with the owned cells that they reach. It
    /// ends where the other terminal is beside them, and is `None` if that never happens.
    fn layers(&self, from: usize, owned: Bits<W>, free: Bits<W>) -> Option<Vec<Bits<W>>> {
        let (mut layers, mut seen, mut fresh) = (Vec::new(), Bits::NONE, Bits::one(self.terminals[from]));
        while !fresh.is_empty() {
            let [layer, beside] = self.group(fresh, owned - seen);
            layers.push(layer);
            seen |= layer;
            if beside.has(self.terminals[1 - from]) {
                return Some(layers);
            }
            fresh = (beside & free) - seen;
        }
        None
    }

    /// The free cells of a path that has fewest.
    fn shortest(&self, owned: Bits<W>, free: Bits<W>) -> Option<Bits<W>> {
        let (mut path, mut last) = (Bits::NONE, self.terminals[1]);
        for layer in self.layers(0, owned, free)?.into_iter().skip(1).rev() {
            last = (self.group(Bits::one(last), owned)[1] & layer & free).first()?;
            path = path.with(last);
        }
        Some(path)
    }
}

pub(crate) struct Paths<const W: usize> {
    cells: Bits<W>,
    web: Web<W>,
    /// If the graph is planar with its terminals on one face, Breaker's goal is a path too.
    dual: OnceLock<Option<(Web<W>, Vec<Vec<Cell>>)>>,
}

impl<const W: usize> Paths<W> {
    pub(crate) fn new(around: Vec<Bits<W>>, terminals: [Cell; 2]) -> Self {
        let cells = Bits::from_iter(0..around.len() as Cell) - Bits::from_iter(terminals);
        Self { cells, web: Web { around, terminals }, dual: OnceLock::new() }
    }

    fn dual(&self) -> Option<&(Web<W>, Vec<Vec<Cell>>)> {
        self.dual
            .get_or_init(|| planar::faces(&self.web).map(|faces| (planar::dual(&self.web, &faces), faces)))
            .as_ref()
    }

    fn web_of(&self, side: usize) -> Option<&Web<W>> {
        if side == MAKER { Some(&self.web) } else { self.dual().map(|(web, _)| web) }
    }

    /// The cells that part the terminals by themselves.
    fn bottlenecks(&self, owned: Owned<W>) -> impl Iterator<Item = Cell> {
        let path = self.web.shortest(owned[MAKER], self.free(owned)).unwrap_or_default();
        path.iter().filter(move |&cell| !self.wins((self.cells - owned[BREAKER]).without(cell)))
    }
}

impl<const W: usize> Board<W> for Paths<W> {
    fn cells(&self) -> Bits<W> {
        self.cells
    }

    fn wins(&self, maker: Bits<W>) -> bool {
        self.web.group(Bits::one(self.web.terminals[0]), maker)[1].has(self.web.terminals[1])
    }

    fn fill(&self, owned: &mut Owned<W>, Scratch { rows, fills, .. }: &mut Scratch<W>) {
        Minor::new(&self.web, *owned, self.free(*owned), rows).fill(owned, fills);
    }

    fn assess(&self, State { owned, mover }: State<W>, scratch: &mut Scratch<W>) -> Assessment<W> {
        scratch.begin();
        if let Some(side) = self.winner(owned) {
            return Assessment::Decided(side, scratch.won(owned[side], None));
        }
        let (free, mut threats, mut score) = (self.free(owned), Vec::new(), 0.0);
        let mut flows = [[0.0; 64]; W];
        let flows = flows.as_flattened_mut();
        for side in [mover, 1 - mover] {
            let found = match self.web_of(side) {
                Some(web) => connections::search(web, owned[side], free, side == mover, scratch),
                None => Err(self.bottlenecks(owned).take(2).map(|cell| scratch.won(owned[side], Some(cell))).collect()),
            };
            match found {
                Ok(win) => return Assessment::Decided(side, win),
                Err(found) if side == mover && !found.is_empty() => return Assessment::Decided(side, found[0]),
                Err(found) => threats = found,
            }
            if self.web_of(side).is_some() {
                let conductance = currents::add(&mut scratch.connections, flows).max(1e-9).ln();
                score += if side == MAKER { conductance } else { -conductance };
            }
        }
        let minor = Minor::new(&self.web, owned, free, &mut scratch.rows);
        let dominate = |cell, others| minor.dominate(cell, others);
        Assessment::Open(Prospect::new(free, threats, dominate, |cell| flows[usize::from(cell)], score))
    }

    fn distance(&self, owned: Owned<W>, racer: usize, apart: &mut Vec<Bits<W>>) -> usize {
        let mut free = self.free(owned);
        if racer == MAKER {
            return self.web.layers(0, owned[MAKER], free).map_or(NEVER, |layers| layers.len() - 1);
        }
        apart.clear();
        while let Some(path) = self.web.shortest(owned[MAKER], free) {
            apart.push(path | owned[MAKER]);
            free -= path;
            if path.is_empty() {
                return NEVER;
            }
        }
        apart.len()
    }

    fn assess_race(
        &self,
        State { owned, .. }: State<W>,
        racer: usize,
        _: usize,
        scratch: &mut Scratch<W>,
    ) -> Assessment<W> {
        let free = self.free(owned);
        let web = self.web_of(racer).map_or((&self.web, owned[MAKER]), |web| (web, owned[racer]));
        let [from_s, from_t] = [0, 1].map(|from| web.0.layers(from, web.1, free).unwrap_or_default());
        let depth = |layers: &[Bits<W>], cell| layers.iter().position(|layer| layer.has(cell)).unwrap_or(layers.len());
        // A cell on a shortest path comes first, and of those one that touches most.
        let minor = Minor::new(&self.web, owned, free, &mut scratch.rows);
        let weight =
            |cell| minor.degree(cell).min(15) as f32 / 16.0 - (depth(&from_s, cell) + depth(&from_t, cell)) as f32;
        Assessment::Open(Prospect::new(free, Vec::new(), |cell, others| minor.dominate(cell, others), weight, 0.0))
    }

    fn faces(&self) -> Option<&[Vec<Cell>]> {
        self.dual().map(|(_, faces)| &faces[..])
    }
}
