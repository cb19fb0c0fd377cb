//! Files that give each edge from both ends.
//!
//! Folding changes games: a 4-cycle is a win for Cut, and doubled it is a win for Short. So an edge
//! list is never folded silently, and one that is mirrored but for a few lines is refused.

use super::{Fault, Notice, Setting};
use graphgames_core::VertexId;
use graphgames_core::graph::{Buckets, Builder, TooLarge, check_room};
use graphgames_core::random::mix;
use graphgames_core::text::{counted, quoted};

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
    /// Matrix entries, likewise. Folding a symmetric matrix needs no notice.
    Entries,
    /// Lines in a named format, which makes each an edge unless all are mirrored.
    Edges,
    /// Entries in a named format, which makes each an arc unless the matrix is symmetric.
    Arcs,
    /// Each vertex's neighbours: an edge named from both ends is one edge.
    Neighbours,
    /// The same in a text that may also be a directed graph, so folding only some edges gets a notice.
    Lists,
}

/// Drops the later of each mirrored pair, and gives the notice if one is due. A loop is its own image and stays.
pub(super) fn fold(builder: &mut Builder, listing: Listing, mode: Mirrored) -> Result<Option<Notice>, Fault> {
    let always = mode == Mirrored::Fold || matches!(listing, Listing::Neighbours | Listing::Lists);
    let is_matrix = matches!(listing, Listing::Entries | Listing::Arcs);
    let ends = &builder.ends;
    if mode == Mirrored::Keep || (!always && (listing == Listing::Declared || (!is_matrix && has_few_images(ends)))) {
        return Ok(None);
    }
    let (lines, images) = (ends.len(), later_images(ends)?);
    let pairs = images.iter().filter(|&&image| image).count();
    let lone = ends.iter().filter(|[a, b]| a != b).count() - 2 * pairs;
    let [keep, fold] = ["keep", "fold"].map(|mode| Setting::Mirrored.to(mode));
    if pairs == 0 {
        return Ok(None);
    }
    if !always && lone > 0 {
        let some = format!("{} given from both ends", counted(pairs, "link") + if pairs == 1 { " is" } else { " are" });
        if pairs <= lone || matches!(listing, Listing::Edges | Listing::Arcs) {
            let notice = Notice::new(format!("{some}, and each of those was read as two parallel edges"));
            return Ok(Some(notice.or(fold, "reads each as one")));
        }
        let [a, b] = first_lone(ends)?.map(|end| quoted(builder.id(end)));
        let fault = Fault::whole(format!("{some}, and {lone} from one end only, such as that from {a} to {b}"));
        let kept = format!("reads {}, with two parallel ones for each mirrored pair", counted(lines, "edge"));
        return Err(fault.or(fold, format!("reads {}", counted(lines - pairs, "edge"))).or(keep, kept));
    }
    let mut images = images.into_iter();
    builder.ends.retain(|_| images.next() == Some(false));
    Ok(match listing {
        _ if mode == Mirrored::Fold => None,
        Listing::Lists if lone > 0 => {
            let notice = Notice::new("only some edges are listed from both ends, and each of those was read as one");
            Some(notice.or(keep, "keeps both, as opposite arcs"))
        }
        Listing::Lines | Listing::Edges => {
            let (lines, edges) = (counted(lines, "line"), counted(lines - pairs, "edge"));
            let notice = Notice::new(format!("every line has its mirror image, so {lines} were folded into {edges}"));
            Some(notice.or(keep, "keeps them all"))
        }
        _ => None,
    })
}

/// Spares a long list the exact count. It samples unordered pairs, so an edge and its image are both in or both out.
fn has_few_images(ends: &[[VertexId; 2]]) -> bool {
    let share = u64::MAX / (ends.len() as u64 / 2048).max(1);
    let pair = |&[a, b]: &[VertexId; 2]| u64::from(a.0.min(b.0)) << 32 | u64::from(a.0.max(b.0));
    let is_sampled = |edge: &&[VertexId; 2]| pair(edge).wrapping_mul(0x9e37_79b9_7f4a_7c15) <= share;
    let mut sample: Vec<_> = ends.iter().filter(is_sampled).filter(|[a, b]| a != b).take(1 << 16).collect();
    sample.sort_unstable_by_key(|edge| pair(edge));
    let images = |copies: &[&[VertexId; 2]]| {
        let upwards = copies.iter().filter(|[a, b]| a < b).count();
        upwards.min(copies.len() - upwards)
    };
    let pairs: usize = sample.chunk_by(|one, other| pair(one) == pair(other)).map(images).sum();
    (1024..1 << 16).contains(&sample.len()) && 5 * pairs < sample.len()
}

/// The first edge that has more copies than its mirror image.
fn first_lone(ends: &[[VertexId; 2]]) -> Result<[VertexId; 2], TooLarge> {
    let mut sorted = Vec::new();
    sorted.try_reserve_exact(ends.len())?;
    sorted.extend_from_slice(ends);
    sorted.sort_unstable();
    let copies = |edge| sorted.partition_point(|&other| other <= edge) - sorted.partition_point(|&other| other < edge);
    Ok(ends.iter().copied().find(|&[a, b]| copies([a, b]) > copies([b, a])).unwrap_or(ends[0]))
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

/// A checksum in which mirror images cancel.
pub(super) fn may_be_symmetric(ends: impl Iterator<Item = [VertexId; 2]>) -> bool {
    ends.fold(0u64, |sum, [a, b]| sum.wrapping_add(imbalance(a, b))) == 0
}

/// What one arc adds to that checksum.
#[inline]
pub(super) fn imbalance(a: VertexId, b: VertexId) -> u64 {
    let hash = |a: VertexId, b: VertexId| mix(u64::from(a.0) << 32 | u64::from(b.0));
    hash(a, b).wrapping_sub(hash(b, a))
}
