//! Arc Kayles on the spiders with legs A, B and n, by a recurrence written by hand.
//!
//! Usage: spider A B TERMS. It prints the values for n from 1 to TERMS.

fn mex(seen: &[bool; 256]) -> u8 {
    seen.iter().position(|&is_seen| !is_seen).expect("values fit a byte") as u8
}

/// Marks the moves along a leg, where `kept` has the values by how much of the leg stays on the hub.
fn along(seen: &mut [bool; 256], kept: &[u8], path: &[u8]) {
    kept.iter().zip(path[..kept.len()].iter().rev()).for_each(|(a, b)| seen[usize::from(a ^ b)] = true);
}

fn main() {
    let numbers: Vec<usize> = std::env::args().skip(1).map(|word| word.parse().expect("a number")).collect();
    let [short, long, terms] = [numbers[0].min(numbers[1]), numbers[0].max(numbers[1]), numbers[2]];
    let mut path: Vec<u8> = Vec::new();
    for n in 0..=terms.max(long) {
        let mut seen = [false; 256];
        along(&mut seen, &path[..n.saturating_sub(1)], &path);
        path.push(mex(&seen));
    }
    // The first two legs can be swapped, so only a ≤ b is kept.
    let mut spider = vec![vec![Vec::<u8>::new(); long + 1]; short + 1];
    for (a, b) in (0..=short).flat_map(|a| (a..=long).map(move |b| (a, b))) {
        for n in 0..=terms {
            let mut seen = [false; 256];
            along(&mut seen, &spider[a][b][..n.saturating_sub(1)], &path);
            for (leg, other) in [(a, b), (b, a)] {
                for kept in 0..leg.saturating_sub(1) {
                    seen[usize::from(spider[kept.min(other)][kept.max(other)][n] ^ path[leg - 2 - kept])] = true;
                }
            }
            for [leg, second, third] in [[a, b, n], [b, a, n], [n, a, b]].into_iter().filter(|legs| legs[0] > 0) {
                seen[usize::from(path[leg - 1] ^ path[second] ^ path[third])] = true;
            }
            spider[a][b].push(mex(&seen));
        }
    }
    println!("{:?}", &spider[short][long][1..]);
}
