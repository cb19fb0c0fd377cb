//! Shannon's guess at the best move: the cell that carries most current, with each virtual connection as a wire.

use super::Connections;

/// The conductance of a wire between two free cells, a free cell and a group, and two groups. A group's is
/// weakened by a tenth for each cell that the connection needs.
const WIRES: [f32; 3] = [1.0, 8.0, 1000.0];

/// Adds each free cell's share of the current to `flows`, and returns the conductance between the terminals.
pub(super) fn add<const W: usize>(all: &mut Connections<W>, flows: &mut [f32]) -> f32 {
    let (count, groups) = (all.ends.len(), all.groups);
    let mut wires = Vec::with_capacity(8 * count);
    for group in 0..groups {
        wires.extend((group + 1..count).filter_map(|end| {
            let least = all.pair(group, end).full.iter().map(|full| full.carrier.len()).min()?;
            Some((group, end, WIRES[1 + usize::from(end < groups)] / (1.0 + 0.1 * least as f32)))
        }));
    }
    for (end, &cell) in all.ends.iter().enumerate().skip(groups) {
        let later = all.locals[usize::from(cell)].iter().filter(|local| local.to > cell);
        wires.extend(later.map(|local| (end, all.place[usize::from(local.to)], WIRES[0])));
    }

    // The lower half of the Laplacian, from which the ends are taken away one by one, last first, until the terminals
    // are left. Free cells lie near their neighbours in that order, so most entries stay 0.
    let mut matrix = vec![0.0f32; count * count];
    wires.iter().for_each(|&(a, b, wire)| matrix[b * count + a] += wire);
    let mut totals = vec![0.0; count];
    for end in (2..count).rev() {
        let (above, row) = matrix.split_at_mut(end * count);
        let row = &row[..end];
        totals[end] = row.iter().sum::<f32>().max(1e-9);
        for (other, &wire) in row.iter().enumerate().filter(|&(_, &wire)| wire > 0.0) {
            let share = wire / totals[end];
            above[other * count..][..other].iter_mut().zip(row).for_each(|(entry, wire)| *entry += share * wire);
        }
    }
    let mut volts = vec![1.0, 0.0];
    for end in 2..count {
        volts.push(
            matrix[end * count..].iter().zip(&volts).map(|(wire, volts)| wire * volts).sum::<f32>() / totals[end],
        );
    }
    for (a, b, wire) in wires {
        let current = wire * (volts[a] - volts[b]).abs();
        [a, b].into_iter().filter(|&end| end >= groups).for_each(|end| flows[usize::from(all.ends[end])] += current);
    }
    matrix[count]
}
