//! Arc Kayles on the spiders with legs A, m and n, by the plain recurrence: every option of every spider is marked.
//!
//! Usage: legs A LAST. It prints the values for m from 0 to LAST with n = LAST.

fn mex(seen: &[bool; 256]) -> u8 {
    seen.iter().position(|&is_seen| !is_seen).expect("values fit a byte") as u8
}

fn main() {
    let numbers: Vec<usize> = std::env::args().skip(1).map(|word| word.parse().expect("a number")).collect();
    let (short, size) = (numbers[0], numbers[1] + 1);
    let mut path: Vec<u8> = Vec::new();
    for n in 0..size.max(short) {
        let mut seen = [false; 256];
        (0..n.saturating_sub(1)).for_each(|i| seen[usize::from(path[i] ^ path[n - 2 - i])] = true);
        path.push(mex(&seen));
    }
    let mut spider = vec![vec![0u8; size * size]; short + 1];
    // No move shortens a leg by exactly one vertex and keeps the hub.
    for a in (0..=short).filter(|a| a + 1 != short) {
        for (m, n) in (0..size).flat_map(|m| (0..size).map(move |n| (m, n))) {
            let mut seen = [false; 256];
            let mut mark = |value: u8| seen[usize::from(value)] = true;
            for [leg, second, third] in [[a, m, n], [m, a, n], [n, a, m]].into_iter().filter(|legs| legs[0] > 0) {
                mark(path[leg - 1] ^ path[second] ^ path[third]);
            }
            (0..a.saturating_sub(1)).for_each(|i| mark(spider[i][m * size + n] ^ path[a - 2 - i]));
            (0..m.saturating_sub(1)).for_each(|i| mark(spider[a][i * size + n] ^ path[m - 2 - i]));
            (0..n.saturating_sub(1)).for_each(|i| mark(spider[a][m * size + i] ^ path[n - 2 - i]));
            spider[a][m * size + n] = mex(&seen);
        }
    }
    println!("{:?}", Vec::from_iter((0..size).map(|m| spider[short][m * size + size - 1])));
}
