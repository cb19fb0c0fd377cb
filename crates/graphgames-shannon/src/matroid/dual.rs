//! The dual matroid, whose bases are the complements of bases.

use super::{Matroid, Supports, complement, membership};

/// The dual of a matroid. In a graph's dual, the circuits are the graph's minimal cuts.
#[derive(Clone, Debug)]
pub struct Dual<M>(M);

impl<M: Matroid> Dual<M> {
    /// The dual of `matroid`, on the same elements.
    pub fn new(matroid: M) -> Self {
        Self(matroid)
    }
}

impl<M: Matroid> Matroid for Dual<M> {
    fn size(&self) -> usize {
        self.0.size()
    }

    fn rank(&self, set: &[usize]) -> usize {
        self.base_of(set).len()
    }

    /// The greedy base of the dual is the complement of the greedy base for the opposite order.
    fn base_of(&self, set: &[usize]) -> Vec<usize> {
        let mut order = complement(self.size(), set);
        order.extend(set.iter().rev());
        let needed = membership(self.size(), &self.0.base_of(&order));
        set.iter().copied().filter(|&element| !needed[element]).collect()
    }

    /// The circuits of the dual are the fundamental cuts of a base that avoids `independent`.
    fn supports<'a>(&'a self, independent: &[usize]) -> Supports<'a> {
        let size = self.size();
        let base = self.0.base_of(&complement(size, independent));
        let (given, support) = (membership(size, independent), self.0.supports(&base));
        let mut cuts = vec![None; size];
        base.iter().for_each(|&member| cuts[member] = Some(Vec::new()));
        for outsider in complement(size, &base) {
            for member in support(outsider).into_iter().flatten() {
                match &mut cuts[member] {
                    Some(cut) if given[outsider] => cut.push(outsider),
                    cut => *cut = None,
                }
            }
        }
        Box::new(move |element| if given[element] { Some(vec![element]) } else { cuts[element].clone() })
    }
}
