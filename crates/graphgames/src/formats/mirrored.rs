//! Files that give each edge from both ends.
//!
//! Folding changes games: a 4-cycle is a win for Cut, and doubled it is a win for Short. So an edge
//! list is never folded silently.

use crate::VertexId;
use crate::graph::{Buckets, TooLarge, check_room};
use crate::random::mix;
use crate::text::counted;

/// What to do when a file has both `a b` and `b a`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mirrored {
    /// Fold an edge list or a matrix only if everything in it has its mirror image, and an adjacency map always.
    #[default]
    Auto,
    /// Keep each line as an edge.
    Keep,
    /// Fold every mirrored pair into one edge.
    Fold,
}

/// How a format lists its edges, which decides what [`Mirrored::Auto`] does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Listing {
    /// Each edge once, so nothing is folded unasked.
    Declared,
    /// Lines, which may or may not give each edge from both ends.
    Lines,
    /// Matrix entries: symmetric, or else arcs.
    Entries,
    /// Each vertex's neighbours: an edge named from both ends is one edge.
    Neighbours,
    /// The same in a text that may also be a directed graph, so folding only some edges gets a notice.
    Lists,
}

/// Drops the later of each mirrored pair, and gives the notice if one is due. A loop is its own image and stays.
pub(super) fn fold(
    ends: &mut Vec<[VertexId; 2]>,
    listing: Listing,
    mode: Mirrored,
) -> Result<Option<String>, TooLarge> {
    let always = mode == Mirrored::Fold || matches!(listing, Listing::Neighbours | Listing::Lists);
    if mode == Mirrored::Keep || (!always && listing == Listing::Declared) {
        return Ok(None);
    }
    let lines = ends.len();
    let mut images = Vec::new();
    if always || listing == Listing::Entries || may_be_symmetric(ends.iter().copied()) {
        images = later_images(ends)?;
    }
    let pairs = images.iter().filter(|&&image| image).count();
    if pairs == 0 {
        return Ok(None);
    }
    if !always && 2 * pairs < ends.iter().filter(|[a, b]| a != b).count() {
        let notice = "the matrix is not symmetric, so each entry is an arc and was read as one undirected edge; \
                      --mirrored fold joins opposite arcs";
        return Ok((listing == Listing::Entries).then(|| notice.into()));
    }
    let mut images = images.into_iter();
    ends.retain(|_| images.next() == Some(false));
    if listing == Listing::Lists && mode == Mirrored::Auto && pairs < ends.iter().filter(|[a, b]| a != b).count() {
        let notice = "only some edges are listed from both ends, and each of those was read as one; if they are \
                      opposite arcs, --mirrored keep keeps both";
        return Ok(Some(notice.into()));
    }
    Ok((!always && listing == Listing::Lines).then(|| {
        format!(
            "every line has its mirror image, so {} were folded into {}; --mirrored keep keeps them all",
            counted(lines, "line"),
            counted(ends.len(), "edge"),
        )
    }))
}

/// Marks each edge that mirrors an earlier unmatched one. Linear: edges are grouped by their smaller end.
fn later_images(ends: &[[VertexId; 2]]) -> Result<Vec<bool>, TooLarge> {
    let vertices = ends.as_flattened().iter().max().map_or(0, |last| last.index() + 1);
    check_room(5 * ends.len() + 8 * vertices)?;
    let groups = Buckets::new(vertices, ends.iter().zip(0u32..).map(|(&[a, b], edge)| (a.0.min(b.0), edge)));
    let mut images = vec![false; ends.len()];
    // For each larger end, the unmatched edges towards it less those from it.
    let mut surplus = vec![0i32; vertices];
    for smaller in 0..vertices as u32 {
        for &edge in groups.of(smaller) {
            let [a, b] = ends[edge as usize];
            let (step, count) = (b.cmp(&a) as i32, &mut surplus[a.max(b).index()]);
            images[edge as usize] = step * *count < 0;
            *count += step;
        }
        groups.of(smaller).iter().flat_map(|&edge| ends[edge as usize]).for_each(|end| surplus[end.index()] = 0);
    }
    Ok(images)
}

/// A checksum in which mirror images cancel. It rules most files out without a table.
pub(super) fn may_be_symmetric(ends: impl Iterator<Item = [VertexId; 2]>) -> bool {
    ends.fold(0u64, |sum, [a, b]| sum.wrapping_add(imbalance(a, b))) == 0
}

/// What one arc adds to that checksum.
#[inline]
pub(super) fn imbalance(a: VertexId, b: VertexId) -> u64 {
    let hash = |a: VertexId, b: VertexId| mix(u64::from(a.0) << 32 | u64::from(b.0));
    hash(a, b).wrapping_sub(hash(b, a))
}
