//! Playing an impartial game from its proof.
//!
//! The position is kept as a sum of listed graphs, each with the place of its vertices. A move in one of them is looked up
//! in the step that gave its value, which says what sum the move leaves.

use std::collections::HashMap;
use std::ops::Range;

use serde_json::json;

use super::claims::Claims;
use super::games::Moves;
use super::listed::{Drawing, Sort};
use super::records::{Bits, KIND_BITS, Memory};
use super::steps::Checker;
use super::sums::Known;
use crate::Failure;
use crate::opponent::{Duel, Move, Strategy, astray, written};

/// A listed graph, and where its vertices lie.
type Term = (usize, Vec<u32>);

/// A move that the proof follows, in the numbering of its graph.
struct Lead {
    /// It is empty for a move that cuts a heap of 2 to `heap`.
    made: Vec<u32>,
    heap: u16,
    value: Option<u16>,
    terms: Vec<Term>,
}

enum Due {
    /// To make the whole position worth 0.
    Whole,
    /// To give these summands the value that they had together before the last move.
    Restore(Range<usize>, u16),
    Image(Vec<u32>),
}

struct Follower {
    claims: Claims,
    checker: Checker,
    /// The steps about each graph.
    steps: HashMap<usize, Vec<Vec<u8>>>,
    summands: Vec<Term>,
    /// In misère play, the main term.
    whole: Option<Term>,
    /// The partners in the parts that are mirrored.
    partners: HashMap<u32, u32>,
    due: Due,
}

/// A step's kind, and its fields after the subject.
fn opened(record: &[u8]) -> Result<(u32, u32, Bits<'_>), Failure> {
    let mut bits = Bits::new(record);
    Ok((bits.take(KIND_BITS)?, bits.number()?, bits))
}

impl Follower {
    fn value(&self, &(graph, _): &Term) -> Option<u16> {
        self.checker.sums.listed.get(graph, &mut { Drawing::EMPTY }).ok()?.value
    }

    /// Each vertex's lower twin, and every move of a graph that a step follows.
    fn leads(&mut self, graph: usize) -> Result<(Vec<u32>, Vec<Lead>), Failure> {
        let (Self { checker, steps, .. }, mut twins, mut leads) = (self, Vec::new(), Vec::new());
        checker.sums.listed.get(graph, &mut checker.drawing)?;
        checker.graph.set(checker.drawing.order, &checker.drawing.edges);
        let mut follow = |checker: &mut Checker, made: &[u32], heap: u16, bits: &mut Bits| -> Result<(), Failure> {
            checker.sums.terms = Some(Vec::new());
            let known: Known = match made {
                [] => checker.after_heap_move(heap, bits)?,
                _ => checker.sums.read(&checker.graph, made, checker.drawing.sort, bits)?,
            };
            leads.push(Lead {
                made: made.into(),
                heap,
                value: known.value(),
                terms: checker.sums.terms.take().unwrap_or_default(),
            });
            Ok(())
        };
        for record in steps.get(&graph).into_iter().flatten() {
            let (kind, _, ref mut bits) = opened(record)?;
            if kind == 1 {
                let made =
                    (0..bits.number()?).map(|_| bits.below(checker.graph.order())).collect::<Result<Vec<_>, _>>()?;
                let heap = made.is_empty() && bits.flag()?;
                follow(checker, &made, heap.into(), bits)?;
            } else if kind == 2 {
                let (_, mut moves) = (bits.number()?, Moves::default());
                twins = checker.twins(bits)?;
                checker.sums.game.list(&checker.graph, &mut moves, &mut checker.memory.share(1))?;
                let is_followed =
                    |made: &&[u32]| made.iter().all(|&v| twins.get(v as usize).is_none_or(|twin| made.contains(twin)));
                moves.iter().filter(is_followed).try_for_each(|made| follow(checker, made, 0, bits))?;
                let heaps = if matches!(checker.drawing.sort, Sort::Whole(1..)) { 0..2 } else { 0..0 };
                heaps.into_iter().try_for_each(|heap| follow(checker, &[], heap, bits))?;
            }
        }
        Ok((twins, leads))
    }

    /// Adds the terms of a sum that lies at `place`. Returns where its summands have gone.
    fn adopt(&mut self, place: &[u32], terms: Vec<Term>, is_whole: bool) -> Result<Range<usize>, Failure> {
        let placed = |(graph, images): Term| (graph, Vec::from_iter(images.iter().map(|&image| place[image as usize])));
        let (mut terms, first, mut waiting) =
            (Vec::from_iter(terms.into_iter().map(placed)), self.summands.len(), None);
        self.whole = if is_whole { terms.pop() } else { self.whole.take() };
        let last = terms.len().wrapping_sub(1);
        for (at, term) in terms.into_iter().enumerate() {
            let pairing = self
                .steps
                .get(&term.0)
                .into_iter()
                .flatten()
                .filter_map(|record| opened(record).ok())
                .find(|step| step.0 == 3);
            if let Some((_, _, mut bits)) = pairing {
                for &vertex in &term.1 {
                    self.partners.insert(vertex, term.1[bits.below(term.1.len())? as usize]);
                }
            } else if self.value(&term).is_some() || at == last {
                self.summands.push(term);
            } else if let Some(copy) = waiting.take() {
                self.partners.extend(term.1.into_iter().zip(copy).flat_map(|(a, b)| [(a, b), (b, a)]));
            } else {
                waiting = Some(term.1);
            }
        }
        Ok(first..self.summands.len())
    }

    /// Makes a move to this value in one summand, if the proof has one.
    fn move_to(&mut self, at: usize, value: u16) -> Result<Option<Vec<u32>>, Failure> {
        let Some(lead) = self.leads(self.summands[at].0)?.1.into_iter().find(|lead| lead.value == Some(value)) else {
            return Ok(None);
        };
        let (_, place) = self.summands.remove(at);
        self.adopt(&place, lead.terms, false)?;
        Ok(Some(lead.made.iter().map(|&vertex| place[vertex as usize]).collect()))
    }

    fn total(&self, group: Range<usize>) -> u16 {
        self.summands[group].iter().filter_map(|term| self.value(term)).fold(0, |total, value| total ^ value)
    }

    /// Plays as in Nim, to give some summands this value together. At most one has no known value.
    fn steer(&mut self, group: Range<usize>, target: u16) -> Result<Option<Vec<u32>>, Failure> {
        let (change, value) = (self.total(group.clone()) ^ target, |at: usize| self.value(&self.summands[at]));
        let open = group.clone().find(|&at| value(at).is_none()).map(|at| (at, change));
        let lower = group.filter_map(|at| Some((at, value(at).filter(|&own| own ^ change < own)? ^ change))).next();
        open.or(lower).map_or(Ok(None), |(at, value)| self.move_to(at, value))
    }

    /// The summands are heaps, and the main term's facts count those of 2 and 3. Their last bits flip its value.
    fn misere_move(&mut self, (graph, place): Term) -> Result<Option<Vec<u32>>, Failure> {
        let values = Vec::from_iter(self.summands.iter().map(|term| self.value(term).unwrap_or_default()));
        let parity = self.total(0..values.len()) & 1;
        let Some(lead) = self.leads(graph)?.1.into_iter().find(|lead| lead.value == Some(parity)) else {
            // An odd heap can always lose 1, and a heap of 0 that has a move can gain it.
            let mut order = Vec::from_iter(0..values.len());
            order.sort_by_key(|&at| values[at].is_multiple_of(2));
            return order.into_iter().find_map(|at| self.move_to(at, values[at] ^ 1).transpose()).transpose();
        };
        let made = match values.iter().position(|&value| value >= 2).filter(|_| lead.made.is_empty()) {
            Some(at) => self.move_to(at, lead.heap ^ values[at] & 1)?,
            None => Some(lead.made.iter().map(|&vertex| place[vertex as usize]).collect()),
        };
        self.adopt(&place, lead.terms, true)?;
        Ok(made)
    }

    /// In Arc Kayles, a vertex that a sum leaves out stands for a leaf of its neighbour.
    fn within_sum(&self, made: Vec<u32>) -> Option<Vec<u32>> {
        let terms = || self.summands.iter().chain(&self.whole);
        let is_kept =
            |vertex: &u32| self.partners.contains_key(vertex) || terms().any(|(_, place)| place.contains(vertex));
        let Some(&carrier) = made.iter().find(|vertex| is_kept(vertex)).filter(|_| !made.iter().all(is_kept)) else {
            return Some(made);
        };
        let around = |vertex: u32| self.claims.rest.neighbours(vertex).iter().copied().filter(is_kept);
        Some(vec![carrier, around(carrier).find(|&leaf| around(leaf).count() == 1)?])
    }
}

impl Strategy for Follower {
    fn suffer(&mut self, made: &[usize]) -> Result<(), Failure> {
        let made = made
            .iter()
            .map(|vertex| Some(self.claims.alive.binary_search(vertex).ok()? as u32))
            .collect::<Option<Vec<_>>>();
        let made = made.filter(|made| !made.is_empty()).and_then(|made| self.within_sum(made)).ok_or_else(astray)?;
        if let Some(image) = made.iter().map(|vertex| self.partners.remove(vertex)).collect::<Option<Vec<_>>>() {
            image.iter().for_each(|vertex| _ = self.partners.remove(vertex));
            self.due = Due::Image(image);
            return Ok(());
        }
        let at = self.summands.iter().position(|(_, place)| place.contains(&made[0]));
        let mut term = at.map(|at| self.summands.remove(at)).or_else(|| self.whole.take()).ok_or_else(astray)?;
        let (before, (twins, leads)) = (self.value(&term).unwrap_or_default(), self.leads(term.0)?);
        let own = loop {
            let own =
                Vec::from_iter((0..term.1.len() as u32).filter(|&vertex| made.contains(&term.1[vertex as usize])));
            match own
                .iter()
                .find_map(|&vertex| Some((vertex, *twins.get(vertex as usize).filter(|twin| !own.contains(twin))?)))
            {
                Some((vertex, twin)) => term.1.swap(vertex as usize, twin as usize),
                None => break own,
            }
        };
        let lead = leads.into_iter().find(|lead| lead.made == own).ok_or_else(astray)?;
        let (after, group) = (lead.value, self.adopt(&term.1, lead.terms, at.is_none())?);
        self.due = if at.is_some() && after.is_none_or(|after| after > before) {
            Due::Restore(group, before)
        } else {
            Due::Whole
        };
        if let Some((graph, place)) =
            self.whole.clone().filter(|_| at.is_some() && before >= 2 && after.is_some_and(|after| after < 2))
        {
            let cut = self
                .leads(graph)?
                .1
                .into_iter()
                .find(|lead| lead.made.is_empty() && lead.heap == 0)
                .ok_or_else(astray)?;
            self.adopt(&place, cut.terms, true)?;
        }
        Ok(())
    }

    fn reply(&mut self) -> Result<Option<(Move, String)>, Failure> {
        let (made, reason) = match (std::mem::replace(&mut self.due, Due::Whole), self.whole.clone()) {
            (Due::Image(image), _) => {
                (Some(image), "it is the image of that move, under a pairing in the proof".into())
            }
            (Due::Restore(group, value), _) => (
                self.steer(group, value)?,
                format!("it gives that part its value {value} again, so the whole is worth 0"),
            ),
            (Due::Whole, Some(whole)) => {
                (self.misere_move(whole)?, "the proof gives what it leaves the misère value 0".into())
            }
            (Due::Whole, None) => {
                let made = self.steer(0..self.summands.len(), 0)?;
                let values = self.summands.iter().filter_map(|term| self.value(term)).filter(|&value| value > 0);
                match Vec::from_iter(values.map(|value| value.to_string())).join(" ⊕ ") {
                    none if none.is_empty() => (made, "the proof gives what it leaves the value 0".into()),
                    sum => (made, format!("the proof gives what it leaves the value {sum} = 0")),
                }
            }
        };
        Ok(made.map(|made| {
            let mut made = Vec::from_iter(made.iter().map(|&vertex| self.claims.alive[vertex as usize]));
            made.sort_unstable();
            (made, reason)
        }))
    }
}

pub(super) fn duel(header: Vec<u8>, records: Vec<Vec<u8>>, mut memory: Memory) -> Result<Duel<'static>, Failure> {
    let mut claims = Claims::read(header, false, &mut memory, &mut || true)?;
    let (mut checker, mut steps, mut start) =
        (Checker::new(claims.game.clone(), claims.misere(), memory), HashMap::<_, Vec<_>>::new(), None);
    for record in records {
        super::step(&mut checker, &mut claims, &record)?;
        match Bits::new(&record).take(KIND_BITS)? {
            0 => {}
            4 => _ = start.get_or_insert(record),
            _ => steps.entry(checker.sums.listed.count() - 1 - opened(&record)?.1 as usize).or_default().push(record),
        }
    }
    let (start, misere) = (start.ok_or_else(astray)?, claims.misere());
    let bits = &mut Bits::new(&start);
    checker.sums.terms = bits.take(KIND_BITS).map(|_| Some(Vec::new()))?;
    checker.sums.read(&claims.rest, &[], if misere { Sort::Whole(0) } else { Sort::Summand }, bits)?;
    let (terms, place) = (checker.sums.terms.take().unwrap_or_default(), Vec::from_iter(claims.rest.vertices()));
    let position =
        json!({"game": claims.name, "misere": misere, "graph": written(&claims.graph), "removed": claims.removed});
    let winner = usize::from(claims.claims[0].1 == Some(0));
    let mut follower = Follower {
        claims,
        checker,
        steps,
        summands: Vec::new(),
        whole: None,
        partners: HashMap::new(),
        due: Due::Whole,
    };
    follower.adopt(&place, terms, misere)?;
    Ok(Duel { position, starter: 0, winner, strategy: Box::new(follower) })
}
