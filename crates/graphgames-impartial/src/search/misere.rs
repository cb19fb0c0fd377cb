//! Options in misère play, where values do not add and a position is searched whole.
//!
//! A component may still be replaced by a game that is equal to it in every misère sum, and most small ones equal a
//! nim heap; `heaps.rs` says which.
//!
//! Heaps 0 and 1 vanish from the position, and heaps 2 and 3 become a path that is `*2`, if the rule names one.

use super::frame::{Frame, Part};
use super::odds::Shape;
use super::worker::Worker;
use crate::Shortcut;
use crate::knowledge::{Knowledge, Shifted};
use crate::parallel::crew::Halt;
use crate::shortcuts::heaps::Class;
use crate::table::Hash;
use crate::tuned::Tuned;

const REMEMBERED: usize = 28_000;
/// The effort that a path which is `*2` adds.
const TWO_EFFORT: u16 = 44;

/// An option, as it is added up.
#[derive(Default)]
pub(crate) struct Whole {
    hashes: u64,
    pub(crate) twos: u16,
    pub(crate) shift: u16,
    effort: u16,
    order: u16,
    leaves: u16,
    /// The hash and a vertex of each part that stays as it is. Only [`Worker::reduce`] lists them.
    kept: Vec<(Hash, u16)>,
}

impl Whole {
    /// Returns whether the part stays as it is.
    fn add<R: Tuned>(&mut self, part: Part, class: Class) -> bool {
        let heap = class.heap.filter(|&size| size < 2 || R::STAR_TWO > 0);
        let (hash, effort) = match heap {
            None => {
                (self.order, self.leaves) = (self.order + part.order, self.leaves + part.shape.leaves());
                (part.hash.bits() >> 12, part.effort)
            }
            Some(size) => {
                self.shift ^= u16::from(size & 1);
                self.twos += u16::from(size / 2);
                (u64::from(size / 2), u16::from(size / 2) * TWO_EFFORT)
            }
        };
        (self.hashes, self.effort) = (self.hashes + hash, self.effort.saturating_add(effort));
        heap.is_none()
    }

    pub(crate) fn shape(&self) -> Shape {
        Shape::new(self.order + 4 * self.twos, self.leaves + 2 * self.twos)
    }

    /// `None` if no move is left.
    pub(crate) fn hash(&self) -> Option<Hash> {
        (self.effort > 0).then(|| Hash::of(self.hashes))
    }
}

impl<R: Tuned> Worker<'_, R> {
    /// Fills in the beliefs and efforts of the options from `first` on, from the table's hints.
    pub(crate) fn guess_misere(&mut self, frame: &mut Frame, first: usize) {
        let hints = self.table().hints();
        for option in first..frame.options.len() {
            let mut whole = Whole::default();
            for part in frame.parts_from(frame.options[option].head).map(|place| frame.parts[place]) {
                let remembered = part.is_slight.then(|| self.buffers.classes.get(&part.hash)).flatten();
                whole.add::<R>(part, remembered.map_or(Class::default(), |&(_, class)| class));
            }
            let choice = &mut frame.options[option];
            (choice.hash, choice.effort, choice.belief.shift) =
                (whole.hash().unwrap_or_default(), whole.effort, whole.shift);
            choice.shape = whole.shape();
            hints.prefetch(choice.hash);
        }
        for choice in &mut frame.options[first..] {
            choice.belief.part = if choice.effort == 0 { Knowledge::exactly(1) } else { hints.get(choice.hash) };
        }
    }

    pub(crate) fn ask_misere(&mut self, frame: &mut Frame, option: usize, value: u16) -> Result<Shifted, Halt> {
        let whole = self.reduce(frame, option, |_| {})?;
        let shift = whole.shift;
        let Some(hash) = whole.hash() else { return Ok(Shifted { part: Knowledge::exactly(1), shift }) };
        self.with_frame(|worker, child| {
            worker.assemble(frame, option, &whole, child);
            let known = worker.table().get(hash, &child.position.key);
            child.remoteness.inherit(&frame.remoteness, &child.position.origins);
            Ok(Shifted { part: worker.ask(child, hash, whole.shape(), known, value ^ shift)?, shift })
        })
    }

    /// Adds up an option. `on_heap` hears of each part that gives way to the heap that it equals.
    #[inline]
    pub(crate) fn reduce(
        &mut self,
        frame: &mut Frame,
        option: usize,
        mut on_heap: impl FnMut(Part),
    ) -> Result<Whole, Halt> {
        self.spend(frame)?;
        let (mut whole, mut next) = (Whole::default(), frame.options[option].head);
        while let Some(place) = { frame.parts_from(next).next() } {
            let part = frame.parts[place];
            if whole.add::<R>(part, self.classify(frame, place)?) {
                whole.kept.push((part.hash, part.root))
            } else {
                on_heap(part)
            }
            next = part.next;
        }
        whole.kept.sort_unstable();
        Ok(whole)
    }

    /// Makes `child` what an option was reduced to.
    #[inline]
    pub(crate) fn assemble(&mut self, frame: &mut Frame, option: usize, whole: &Whole, child: &mut Frame) {
        let position = &mut child.position;
        let (head, remains) = (self.key_head(), frame.remains(&mut self.buffers.splitter, self.rule, option));
        if let (&[(_, root)], 0) = (&whole.kept[..], whole.twos) {
            position.set(head, remains, root);
        } else {
            position.begin();
            whole.kept.iter().for_each(|&(_, root)| position.append(remains, root));
            (0..whole.twos).for_each(|_| position.append_path(R::STAR_TWO));
            position.finish(head);
        }
        child.places.inherit(&frame.places, &position.origins);
    }

    pub(crate) fn classify(&mut self, frame: &mut Frame, place: usize) -> Result<Class, Halt> {
        let part = frame.parts[place];
        if !part.is_slight || !self.rule.uses(Shortcut::Heaps) {
            return Ok(Class::default());
        }
        self.with_part(frame, place, |worker, _, child| {
            let key = [0, 1].map(|word| child.position.key.get(word).copied().unwrap_or(0));
            if let Some(&(_, class)) = worker.buffers.classes.get(&part.hash).filter(|&&(known, _)| known == key) {
                return Ok(class);
            }
            worker.list_moves(child)?;
            worker.expand(child)?;
            let mut options = vec![Class::heap(0); child.options.len()];
            for place in 0..child.parts.len() {
                let option = child.parts[place].option as usize;
                options[option] = options[option].plus(worker.classify(child, place)?);
            }
            let class = Class::with_options(&options);
            if worker.buffers.classes.len() >= REMEMBERED {
                worker.buffers.classes.clear();
            }
            worker.buffers.classes.insert(part.hash, (key, class));
            Ok(class)
        })
    }
}
