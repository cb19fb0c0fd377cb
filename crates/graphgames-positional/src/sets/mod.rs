//! A game whose winning sets are listed.
//!
//! What is left of a set that Breaker has not hit is its free cells. One that holds all of another never matters. A cell
//! in no set that matters is dead, and one whose sets all hold another cell is dead once Breaker owns that.

mod pairing;

use crate::bits::{Bits, Cell};
use crate::board::{
    Assessment, BREAKER, Board, Dominated, Fill, MAKER, NEVER, Owned, Prospect, Scratch, State, Step, Threat,
};

/// Among more sets than this, those that hold another are not looked for.
const MOST_COMPARED: usize = 400;
/// A potential of 1. Larger sets count as if they had this many cells.
const DIGITS: usize = 60;

pub(crate) struct Sets<const W: usize> {
    cells: Bits<W>,
    sets: Vec<Bits<W>>,
    /// Whether set `v` holds cell `v`, and cell `u` exactly if set `u` holds `v`, as in the domination game.
    are_neighbourhoods: bool,
}

/// The Erdős–Selfridge weight of a set.
fn weight<const W: usize>(set: Bits<W>) -> u128 {
    1 << (DIGITS - set.len().min(DIGITS))
}

/// For each cell, the cells that are in all of its sets.
fn companions<const W: usize>(cell: Cell, live: &[Bits<W>], free: Bits<W>) -> Bits<W> {
    live.iter().filter(|set| set.has(cell)).fold(free, |all, &set| all & set).without(cell)
}

impl<const W: usize> Sets<W> {
    pub(crate) fn new(order: usize, sets: Vec<Bits<W>>) -> Self {
        let is_mutual = |(v, set): (Cell, &Bits<W>)| set.has(v) && set.iter().all(|u| sets[usize::from(u)].has(v));
        let are_neighbourhoods = sets.len() == order && (0..).zip(&sets).all(is_mutual);
        Self { cells: (0..order as Cell).collect(), sets, are_neighbourhoods }
    }

    /// Puts in `live` what is left of the sets that matter, smallest first. Returns every cell of those sets.
    fn live(&self, owned: Owned<W>, live: &mut Vec<Bits<W>>) -> Bits<W> {
        live.clear();
        live.extend(self.sets.iter().filter(|set| !set.meets(owned[BREAKER])));
        live.sort_by_key(|&set| (set - owned[MAKER]).len());
        let (mut kept, mut all, is_compared) = (0, Bits::NONE, live.len() <= MOST_COMPARED);
        for place in 0..live.len() {
            let set = live[place];
            if !(is_compared && live[..kept].iter().any(|other| other.is_within(set))) {
                (live[kept], kept, all) = (set - owned[MAKER], kept + 1, all | set);
            }
        }
        live.truncate(kept);
        all
    }

    fn prospect(
        live: &[Bits<W>],
        free: Bits<W>,
        threats: Vec<Threat<W>>,
        weight: impl Fn(usize) -> f32,
    ) -> Prospect<W> {
        let mut weights = [[0.0; 64]; W];
        let weights = weights.as_flattened_mut();
        live.iter().for_each(|set| set.iter().for_each(|cell| weights[usize::from(cell)] += weight(set.len())));
        let dominate =
            |cell, others| Some(Dominated { cell, by: companions(cell, live, others).first()?, side: BREAKER });
        let potential: f32 = live.iter().map(|set| 0.5f32.powi(set.len() as i32)).sum();
        Prospect::new(free, threats, dominate, |cell| weights[usize::from(cell)], potential)
    }

    /// Maker's threats to win at once, or else by making two such threats.
    fn threats(live: &[Bits<W>], maker: Bits<W>, scratch: &mut Scratch<W>) -> Vec<Threat<W>> {
        let mut threats = Vec::from_iter(
            live.iter().take_while(|set| set.len() == 1).take(2).map(|set| scratch.won(maker, set.first())),
        );
        let pairs = || live.iter().skip_while(|set| set.len() < 2).take_while(|set| set.len() == 2);
        let (_, shared) =
            pairs().fold((Bits::NONE, Bits::NONE), |(seen, twice), &set| (seen | set, twice | (seen & set)));
        for key in shared.iter().take(8) {
            let ends = pairs().filter(|set| set.has(key)).fold(Bits::NONE, |all, &set| all | set).without(key);
            if let [a, b, ..] = Vec::from_iter(ends.iter().take(2))[..] {
                let both = [a, b].map(|end| scratch.won(maker.with(key), Some(end)));
                let Threat { carrier, step, .. } = scratch.either(both);
                threats.push(Threat { carrier: carrier.with(key), key: Some(key), step });
            }
        }
        threats
    }

    /// Breaker wins going second if the potential is below a half (Erdős and Selfridge, 1973).
    fn by_potential(live: &[Bits<W>], state: State<W>, free: Bits<W>, scratch: &mut Scratch<W>) -> Option<Threat<W>> {
        let total: u128 = live.iter().map(|&set| weight(set)).sum();
        let through =
            |cell, carrier| live.iter().filter(|set| set.has(cell)).map(|&set| weight(set & carrier)).sum::<u128>();
        let key = (state.mover == BREAKER).then(|| free.iter().max_by_key(|&cell| through(cell, free))).flatten();
        let mut room = (1u128 << (DIGITS - 1)).checked_sub(total - key.map_or(0, |key| through(key, free)) + 1)?;
        // Each cell that can be spared narrows the opponent's choice further up.
        let mut carrier = free - Bits::from_iter(key);
        for cell in carrier.iter() {
            let open = live.iter().filter(|set| set.has(cell) && key.is_none_or(|key| !set.has(key)));
            if let Some(left) = room.checked_sub(open.map(|&set| weight(set & carrier)).sum()) {
                (room, carrier) = (left, carrier.without(cell));
            }
        }
        let step = scratch.add(Step::Potential(state.owned[BREAKER] | Bits::from_iter(key), carrier));
        Some(Threat { carrier: carrier | Bits::from_iter(key), key, step })
    }

    fn by_pairing(
        &self,
        live: &[Bits<W>],
        owned: Owned<W>,
        most: usize,
        scratch: &mut Scratch<W>,
    ) -> Option<Threat<W>> {
        let matched = || pairing::by_matching(&self.sets, owned, self.free(owned)).filter(|pairs| pairs.len() <= most);
        let pairs = self.are_neighbourhoods.then(matched).flatten().or_else(|| pairing::by_search(live, most))?;
        let carrier = pairs.as_flattened().iter().copied().collect();
        Some(Threat { carrier, key: None, step: scratch.add(Step::Pairing(owned[BREAKER], pairs)) })
    }

    /// Runs `work` on what is left of the sets, unless the game is over.
    fn with_live(
        &self,
        owned: Owned<W>,
        scratch: &mut Scratch<W>,
        work: impl FnOnce(&[Bits<W>], &mut Scratch<W>) -> Assessment<W>,
    ) -> Assessment<W> {
        let mut live = std::mem::take(&mut scratch.rows);
        self.live(owned, &mut live);
        scratch.begin();
        let found = match live.first() {
            None => Assessment::Decided(BREAKER, scratch.won(owned[BREAKER], None)),
            Some(set) if set.is_empty() => Assessment::Decided(MAKER, scratch.won(owned[MAKER], None)),
            _ => work(&live, scratch),
        };
        scratch.rows = live;
        found
    }
}

impl<const W: usize> Board<W> for Sets<W> {
    fn cells(&self) -> Bits<W> {
        self.cells
    }

    fn wins(&self, maker: Bits<W>) -> bool {
        self.sets.iter().any(|set| set.is_within(maker))
    }

    fn fill(&self, owned: &mut Owned<W>, Scratch { rows: live, fills, .. }: &mut Scratch<W>) {
        loop {
            // Maker's dead cells change hands too, so that equal games have equal keys.
            let dead = self.cells - self.live(*owned, live) - owned[BREAKER];
            fills.extend((!dead.is_empty()).then_some(Fill::Dead(dead)));
            *owned = [owned[MAKER] - dead, owned[BREAKER] | dead];
            let free = self.free(*owned);
            let twin = |a| Some([a, companions(a, live, free).iter().find(|&b| companions(b, live, free).has(a))?]);
            let Some([a, b]) = free.iter().find_map(twin) else { return };
            fills.push(Fill::Captured(BREAKER, [a, b]));
            owned[BREAKER] = owned[BREAKER].with(a).with(b);
        }
    }

    fn assess(&self, state @ State { owned, mover }: State<W>, scratch: &mut Scratch<W>) -> Assessment<W> {
        self.with_live(owned, scratch, |live, scratch| {
            let (threats, free) = (Self::threats(live, owned[MAKER], scratch), self.free(owned));
            if let (MAKER, Some(&threat)) = (mover, threats.first()) {
                return Assessment::Decided(MAKER, threat);
            }
            let paired = threats.is_empty().then(|| self.by_pairing(live, owned, usize::MAX, scratch)).flatten();
            match paired.or_else(|| Self::by_potential(live, state, free, scratch)) {
                Some(threat) => Assessment::Decided(BREAKER, threat),
                None => Assessment::Open(Self::prospect(live, free, threats, |size| 0.5f32.powi(size as i32))),
            }
        })
    }

    fn distance(&self, owned: Owned<W>, racer: usize, apart: &mut Vec<Bits<W>>) -> usize {
        let left = |set: &Bits<W>| *set - owned[MAKER];
        apart.clear();
        apart.extend(self.sets.iter().filter(|set| !set.meets(owned[BREAKER])));
        if racer == MAKER {
            return apart.iter().map(|set| left(set).len()).min().unwrap_or(NEVER);
        }
        apart.sort_by_key(|set| left(set).len());
        let mut used = Bits::NONE;
        apart.retain(|set| (!set.meets(used)).then(|| used |= left(set)).is_some());
        if apart.first().is_some_and(|set| left(set).is_empty()) { NEVER } else { apart.len() }
    }

    fn concede(&self, owned: &mut Owned<W>, racer: usize, scratch: &mut Scratch<W>) {
        let dead = self.cells - self.live(*owned, &mut scratch.rows) - owned[BREAKER];
        owned[MAKER] -= dead;
        owned[racer] |= dead;
    }

    fn assess_race(&self, state: State<W>, racer: usize, moves: usize, scratch: &mut Scratch<W>) -> Assessment<W> {
        self.with_live(state.owned, scratch, |live, scratch| {
            let free = self.free(state.owned);
            if racer == MAKER {
                let weight = |size| if size <= moves { 0.25f32.powi(size as i32) } else { 0.0 };
                return Assessment::Open(Self::prospect(live, free, Vec::new(), weight));
            }
            if let Some(threat) = self.by_pairing(live, state.owned, moves, scratch) {
                return Assessment::Decided(BREAKER, threat);
            }
            if state.mover == MAKER {
                return Assessment::Open(Self::prospect(live, free, Vec::new(), |size| 0.4f32.powi(size as i32)));
            }
            let threats = Self::threats(live, state.owned[MAKER], scratch);
            Assessment::Open(Self::prospect(live, free, threats, |size| 1.0 + 2.0 * 0.5f32.powi(size as i32)))
        })
    }
}
