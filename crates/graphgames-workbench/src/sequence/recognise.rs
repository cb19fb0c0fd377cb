//! Seeing that a family is two ends with equal links between them.
//!
//! The link and the ends are read off one member that is long beside every number in the family's name. They are then
//! compared, edge for edge, with every shorter member.

use graphgames_boards::LENGTH;
use graphgames_boards::expression::{Stretched, greatest_constant, stretch};
use graphgames_impartial::thin::{Block, Strip, Unfit};

/// The greatest step, leg or vertex that a family may name beside its length.
const GREATEST: u64 = 250;

/// A member's vertices from left to right.
struct Row {
    graph: Block,
    /// Where each column starts, and where the last ends.
    bounds: Vec<usize>,
}

/// A vertex in no column goes to the left of them all, unless its part of the graph hangs on the right half.
/// `sides` remembers that for a member too short to tell.
fn row(Stretched { graph, columns }: &Stretched, sides: &mut Option<Vec<bool>>) -> Option<Row> {
    let whole = Block::new(graph.vertex_count(), graph.edges().map(|edge| graph.ends(edge).map(|end| end.0)));
    let columns = if columns.is_empty() { &vec![None; whole.order] } else { columns };
    let count = columns.iter().flatten().max().map_or(0, |last| last + 1);
    let (placed, fixed): (Vec<_>, Vec<_>) = (0..whole.order as u32).partition(|&v| columns[v as usize].is_some());
    let sides = sides.get_or_insert_with(|| {
        let (_, homes) = whole.pieces(&placed);
        let both_ways = whole.edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
        let far = both_ways.filter(|&[_, b]| columns[b as usize] > Some(count / 2));
        let right: Vec<_> = far.filter_map(|[a, _]| homes[a as usize]).collect();
        fixed.iter().map(|&v| homes[v as usize].is_some_and(|home| right.contains(&home))).collect()
    });
    (sides.len() == fixed.len()).then_some(())?;
    let mut keys: Vec<_> = columns.iter().map(|column| column.map_or(0, |column| column + 1)).collect();
    fixed.iter().zip(sides).filter(|(_, is_right)| **is_right).for_each(|(&v, _)| keys[v as usize] = u32::MAX);
    let (mut order, mut places) = (Vec::from_iter(0..whole.order), vec![0; whole.order]);
    order.sort_by_key(|&vertex| keys[vertex]);
    (0..).zip(&order).for_each(|(place, &vertex)| places[vertex] = place);
    let bounds = (0..=count).map(|column| order.partition_point(|&vertex| keys[vertex] <= column)).collect();
    Some(Row {
        graph: Block::new(whole.order, whole.edges.iter().map(|edge| edge.map(|v| places[v as usize]))),
        bounds,
    })
}

/// The link is the middle column, and the ends are as small as they can be.
fn strip(Row { graph, bounds }: &Row, length: u64) -> Option<Strip> {
    let (count, middle) = (bounds.len() - 1, (bounds.len() - 1) / 2);
    let (from, width) = (bounds[middle] as u32, bounds.get(middle + 1)? - bounds[middle]);
    let own = graph.edges.iter().filter(|&&[a, _]| (from..from + width as u32).contains(&a));
    let link = Block::new(width, own.map(|edge| edge.map(|end| end - from)));
    (width > 0 && 4 * link.span() < count).then_some(())?;
    if link.between(&None, count) == *graph {
        return Some(Strip { link, ends: None, offset: length.checked_sub(count as u64)?, first: length });
    }
    let fits = |columns: std::ops::Range<usize>| {
        let run = bounds[columns.start] as u32..bounds[columns.end] as u32;
        let (left, right) = (Vec::from_iter(0..run.start), Vec::from_iter((run.end..graph.order as u32).rev()));
        let ends = [
            graph.end(&left, |vertex| run.contains(&vertex).then(|| vertex - run.start)),
            graph.end(&right, |vertex| run.contains(&vertex).then(|| run.end - 1 - vertex)),
        ];
        let is_near = |end: &Block| end.edges.iter().all(|&[_, b]| (b as usize) < end.order + link.span() * width);
        Some(Some(ends))
            .filter(|ends| ends.iter().flatten().all(is_near) && link.between(ends, columns.len()) == *graph)
    };
    let start = (0..=count / 3).find(|&start| fits(start..count - count / 3).is_some())?;
    let (end, ends) = (count - count / 3..=count).rev().find_map(|end| Some((end, fits(start..end)?)))?;
    Some(Strip { link, ends, offset: length.checked_sub((end - start) as u64)?, first: length })
}

/// `pattern` has [`LENGTH`] for its parameter.
pub(super) fn recognise(pattern: &str) -> Result<Strip, Unfit> {
    let constant = greatest_constant(pattern).filter(|_| pattern.matches(LENGTH).count() == 1);
    let constant = constant.ok_or(Unfit::Shapeless)?;
    if constant > GREATEST {
        return Err(Unfit::Wide);
    }
    let (length, mut sides) = (4 * constant + 24, None);
    let mut member = |length| stretch(pattern, length).map(|member| row(&member, &mut sides));
    let mut strip = member(length).flatten().and_then(|row| strip(&row, length)).ok_or(Unfit::Shapeless)?;
    // A family with no member 0, such as the paths, is given one, as the literature does.
    let mut is_same = |n: u64| match member(n) {
        Some(row) => row.is_some_and(|row| row.graph == strip.link.between(&strip.ends, (n - strip.offset) as usize)),
        None => n == 0,
    };
    let first = (strip.offset..length).rev().take_while(|&n| is_same(n)).last();
    strip.first = first.filter(|&first| 4 * first <= 3 * length).ok_or(Unfit::Shapeless)?;
    Ok(strip)
}
