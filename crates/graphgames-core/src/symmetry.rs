//! Isomorphisms of coloured graphs, by colour refinement and trial (McKay, 1981).
//!
//! Whatever is found has been compared edge for edge. The effort is bounded, so a symmetry may be missed.

use std::collections::BTreeMap;

use crate::random::mix;
use crate::union_find::UnionFind;

/// The most steps through a graph for one call. It takes about a second.
const EFFORT: usize = 100_000_000;

/// A simple graph, whose lists of neighbours ascend.
#[derive(Clone, Debug, Default)]
pub struct Coloured {
    pub lists: Vec<Vec<u32>>,
    pub colours: Vec<u64>,
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items
}

impl Coloured {
    /// Drops loops and repeated edges.
    pub fn new(colours: Vec<u64>, edges: impl IntoIterator<Item = [u32; 2]>) -> Self {
        let mut lists = vec![Vec::new(); colours.len()];
        for [a, b] in edges.into_iter().filter(|[a, b]| a != b) {
            lists[a as usize].push(b);
            lists[b as usize].push(a);
        }
        for list in &mut lists {
            list.sort_unstable();
            list.dedup();
        }
        Self { lists, colours }
    }

    fn refine(&self, mut colours: Vec<u64>, effort: &mut usize) -> Option<Vec<u64>> {
        let (weight, mut kinds) = (self.lists.iter().map(|list| 16 + list.len()).sum(), 0);
        loop {
            *effort = effort.checked_sub(weight)?;
            // The mix of 0 is 0, so the colour 0 would not count its neighbours.
            let around =
                |list: &[u32]| list.iter().fold(0u64, |sum, &other| sum.wrapping_add(mix(!colours[other as usize])));
            colours = self
                .lists
                .iter()
                .zip(&colours)
                .map(|(list, &own)| mix(own ^ mix(around(list)).rotate_left(1)))
                .collect();
            if std::mem::replace(&mut kinds, sorted(&colours).chunk_by(|a, b| a == b).count()) == kinds {
                return Some(colours);
            }
        }
    }

    /// Colours that every symmetry keeps.
    pub fn refined(&self) -> Vec<u64> {
        self.refine(self.colours.clone(), &mut { EFFORT }).unwrap_or_else(|| self.colours.clone())
    }

    /// Whether this image of each vertex is an isomorphism onto the other graph.
    pub fn maps_to(&self, other: &Self, images: &[u32]) -> bool {
        let keeps = |(vertex, &image): (usize, &u32)| {
            self.colours[vertex] == other.colours[image as usize]
                && sorted(self.lists[vertex].iter().map(|&next| images[next as usize])) == other.lists[image as usize]
        };
        sorted(images.iter().copied()).into_iter().eq(0..other.lists.len() as u32)
            && images.iter().enumerate().all(keeps)
    }

    /// Each vertex's image in the other graph.
    pub fn isomorphism(&self, other: &Self) -> Option<Vec<u32>> {
        self.extend(other, [self.colours.clone(), other.colours.clone()], &mut { EFFORT })
    }

    fn extend(&self, other: &Self, [ours, theirs]: [Vec<u64>; 2], effort: &mut usize) -> Option<Vec<u32>> {
        let (ours, theirs) = (self.refine(ours, effort)?, other.refine(theirs, effort)?);
        let [from, to] = [&ours, &theirs].map(|colours| sorted(colours.iter().copied().zip(0u32..)));
        from.iter().map(|pair| pair.0).eq(to.iter().map(|pair| pair.0)).then_some(())?;
        // Where the vertices of a colour are twins, any order of them will do.
        let mut images = vec![0; from.len()];
        from.iter().zip(&to).for_each(|(from, to)| images[from.1 as usize] = to.1);
        if self.maps_to(other, &images) {
            return Some(images);
        }
        let (colour, vertex) =
            from.chunk_by(|a, b| a.0 == b.0).filter(|cell| cell.len() > 1).max_by_key(|cell| cell.len())?[0];
        to.iter().filter(|image| image.0 == colour).find_map(|&(_, image)| {
            let [mut ours, mut theirs] = [ours.clone(), theirs.clone()];
            (ours[vertex as usize], theirs[image as usize]) = (!colour, !colour);
            self.extend(other, [ours, theirs], effort)
        })
    }

    /// The places of these sets of vertices, in classes that symmetries carry to each other, in order of their first.
    pub fn classes(&self, sets: &[Vec<u32>]) -> Vec<Vec<usize>> {
        let (colours, mut classes, effort) = (self.refined(), UnionFind::new(sets.len()), &mut { EFFORT });
        let mut places = BTreeMap::new();
        for (place, set) in (0..).zip(sets) {
            classes.union(place, *places.entry(sorted(set.iter().copied())).or_insert(place));
        }
        let marked = |set: &[u32]| {
            let mut colours = colours.clone();
            set.iter().for_each(|&vertex| colours[vertex as usize] ^= 1);
            colours
        };
        let mut leaders = BTreeMap::<_, Vec<u32>>::new();
        for (place, set) in (0..).zip(sets) {
            let alike = leaders.entry(sorted(set.iter().map(|&vertex| colours[vertex as usize]))).or_default();
            if alike.iter().any(|&leader| classes.same(leader, place)) {
                continue;
            }
            let found = |&leader: &u32| self.extend(self, [marked(&sets[leader as usize]), marked(set)], effort);
            let Some(images) = alike.iter().find_map(found) else {
                alike.push(place);
                continue;
            };
            for (place, set) in (0..).zip(sets) {
                let image = places.get(&sorted(set.iter().map(|&vertex| images[vertex as usize])));
                image.inspect(|&&image| _ = classes.union(place, image));
            }
        }
        let (numbers, count) = classes.into_classes();
        let mut classes = vec![Vec::new(); count];
        numbers.into_iter().enumerate().for_each(|(place, number)| classes[number as usize].push(place));
        classes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rings(lengths: &[u32]) -> Coloured {
        let starts = lengths.iter().scan(0, |next, length| Some((std::mem::replace(next, *next + length), length)));
        let edges =
            starts.flat_map(|(start, &length)| (0..length).map(move |at| [start + at, start + (at + 1) % length]));
        Coloured::new(vec![0; lengths.iter().sum::<u32>() as usize], edges)
    }

    /// Refinement alone tells none of these vertices or graphs apart.
    #[test]
    fn regular_graphs_are_told_apart() {
        assert!(rings(&[3, 3]).isomorphism(&rings(&[6])).is_none());
        assert!(rings(&[3, 4]).isomorphism(&rings(&[4, 3])).is_some());
        let vertices = Vec::from_iter((0..10).map(|vertex| vec![vertex]));
        assert_eq!(rings(&[3, 4, 3]).classes(&vertices), [vec![0, 1, 2, 7, 8, 9], vec![3, 4, 5, 6]]);
    }
}

#[test]
fn plain_vertices_are_told_apart_by_their_degrees() {
    let colours = Coloured::new(vec![0; 3], [[0, 1], [1, 2]]).refined();
    assert!(colours[0] == colours[2] && colours[0] != colours[1]);
}
