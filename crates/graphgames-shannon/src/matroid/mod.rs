//! Matroids, and the switching game on them (Lehman, 1964). `docs/theory.md` explains the ideas.
//!
//! Elements are numbered from 0. A set is a slice of different elements, and sets come back ascending.
//!
//! ```
//! use graphgames::matroid::{self, Dual, Graphic, Matroid, Union};
//! use graphgames::{budget::Budget, shannon::Outcome};
//!
//! let lesson = Graphic::new(&graphgames::boards::build("lesson")?);
//! let (first, second) = ([0, 1, 2], [3, 4, 5]);
//! assert_eq!(lesson.fundamental_cut(&first, 1), Some(vec![1, 4, 5]));
//! assert_eq!(lesson.exchange(&first, &second, 1), Some(4));
//! assert_eq!(Union::new(&lesson).rank(&[0, 1, 2, 3, 4, 5]), 6);
//!
//! let three_parallel = matroid::Uniform::new(1, 3);
//! assert_eq!(matroid::solve(&three_parallel, 0, &Budget::default())?.outcome(), Outcome::Short);
//! assert_eq!(matroid::solve(&Dual::new(three_parallel), 0, &Budget::default())?.outcome(), Outcome::Cut);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod binary;
mod dual;
mod game;
mod instances;
#[cfg(test)]
mod tests;
mod union;

pub use binary::Binary;
pub use dual::Dual;
pub use game::{Solution, solve};
pub use instances::{Graphic, Uniform};
pub use union::Union;

/// For each element, the members of an independent set that it depends on, or `None` if the set does not span it.
pub type Supports<'a> = Box<dyn Fn(usize) -> Option<Vec<usize>> + 'a>;

/// A finite matroid. Everything follows from the rank; [`base_of`](Self::base_of) and [`supports`](Self::supports) are
/// worth overriding for speed.
///
/// Methods may panic on an element that is not below [`size`](Self::size).
pub trait Matroid {
    /// The number of elements.
    fn size(&self) -> usize;

    /// The size of the largest independent subset of `set`.
    fn rank(&self, set: &[usize]) -> usize;

    /// Whether `set` holds no circuit.
    fn is_independent(&self, set: &[usize]) -> bool {
        self.rank(set) == set.len()
    }

    /// The rank of `set` in the dual: |X| - r(E) + r(E - X).
    fn dual_rank(&self, set: &[usize]) -> usize {
        set.len() + self.rank(&complement(self.size(), set)) - self.rank(&complement(self.size(), &[]))
    }

    /// The largest independent subset of `set` that the greedy algorithm picks, in the order given.
    fn base_of(&self, set: &[usize]) -> Vec<usize> {
        let mut base = Vec::new();
        for &element in set {
            base.push(element);
            if !self.is_independent(&base) {
                base.pop();
            }
        }
        base
    }

    /// Prepares to express many elements by one independent set. A member depends on itself, and a loop on nothing.
    fn supports<'a>(&'a self, independent: &[usize]) -> Supports<'a> {
        let independent = sorted(independent.to_vec());
        Box::new(move |element| {
            if independent.contains(&element) {
                return Some(vec![element]);
            }
            let with = [&independent[..], &[element]].concat();
            let frees = |&place: &usize| self.is_independent(&[&with[..place], &with[place + 1..]].concat());
            (!self.is_independent(&with)).then(|| (0..independent.len()).filter(frees).map(|at| with[at]).collect())
        })
    }

    /// The elements that `set` spans: those that would not raise its rank.
    fn closure(&self, set: &[usize]) -> Vec<usize> {
        let support = self.supports(&self.base_of(set));
        (0..self.size()).filter(|&element| support(element).is_some()).collect()
    }

    /// The one circuit that `element` closes with an independent set, or `None` if it closes none.
    fn fundamental_circuit(&self, independent: &[usize], element: usize) -> Option<Vec<usize>> {
        let support = self.supports(independent)(element).filter(|_| !independent.contains(&element))?;
        Some(sorted([support, vec![element]].concat()))
    }

    /// The one cocircuit that meets `base` in `element` alone: all that could take its place.
    /// `None` if it is not in the base.
    fn fundamental_cut(&self, base: &[usize], element: usize) -> Option<Vec<usize>> {
        let support = self.supports(base);
        let replaces = |&other: &usize| support(other).is_some_and(|support| support.contains(&element));
        base.contains(&element).then(|| (0..self.size()).filter(replaces).collect())
    }

    /// Base exchange: the least element of the base `other` that makes `base` whole again when it loses `element`.
    /// `None` if it is not in `base`.
    fn exchange(&self, base: &[usize], other: &[usize], element: usize) -> Option<usize> {
        self.fundamental_cut(base, element)?.into_iter().find(|replacement| other.contains(replacement))
    }
}

impl<M: Matroid + ?Sized> Matroid for &M {
    fn size(&self) -> usize {
        (**self).size()
    }

    fn rank(&self, set: &[usize]) -> usize {
        (**self).rank(set)
    }

    fn base_of(&self, set: &[usize]) -> Vec<usize> {
        (**self).base_of(set)
    }

    fn supports<'a>(&'a self, independent: &[usize]) -> Supports<'a> {
        (**self).supports(independent)
    }
}

fn sorted(mut set: Vec<usize>) -> Vec<usize> {
    set.sort_unstable();
    set
}

fn membership(size: usize, set: &[usize]) -> Vec<bool> {
    let mut inside = vec![false; size];
    set.iter().for_each(|&element| inside[element] = true);
    inside
}

fn members(flags: &[bool]) -> impl Iterator<Item = usize> {
    (0..flags.len()).filter(|&element| flags[element])
}

fn complement(size: usize, set: &[usize]) -> Vec<usize> {
    let inside = membership(size, set);
    (0..size).filter(|&element| !inside[element]).collect()
}
