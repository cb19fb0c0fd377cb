//! Speed baseline for octal games in normal play: mex over each component, with a memo table over vertex sets.
//!
//! rustc -O octal.rs && ./octal FILE 0.137     (FILE: one edge a line, vertices 0 to 63)

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

#[derive(Default)]
struct Multiply(u64);

impl Hasher for Multiply {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("keys are u64")
    }

    fn write_u64(&mut self, key: u64) {
        let product = u128::from(key) * 0x9E37_79B9_7F4A_7C15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

struct Solver {
    neighbours: [u64; 64],
    digits: Vec<u8>,
    memo: HashMap<u64, u8, BuildHasherDefault<Multiply>>,
}

impl Solver {
    fn around(&self, set: u64) -> u64 {
        members(set).fold(0, |all, v| all | self.neighbours[v])
    }

    /// The component of the lowest vertex.
    fn component(&self, alive: u64) -> u64 {
        let mut component = alive & alive.wrapping_neg();
        let mut frontier = component;
        while frontier != 0 {
            frontier = self.around(frontier) & alive & !component;
            component |= frontier;
        }
        component
    }

    fn sum(&mut self, mut alive: u64) -> u8 {
        let mut sum = 0;
        while alive != 0 {
            let component = self.component(alive);
            alive &= !component;
            sum ^= self.value(component);
        }
        sum
    }

    fn value(&mut self, alive: u64) -> u8 {
        if let Some(&value) = self.memo.get(&alive) {
            return value;
        }
        let options = members(alive).fold(0, |all, v| all | self.options(alive, 1 << v, (1 << v) - 1));
        self.memo.insert(alive, options.trailing_ones() as u8);
        options.trailing_ones() as u8
    }

    /// The values after deleting `set`, or any larger connected set that avoids `barred`.
    fn options(&mut self, alive: u64, set: u64, mut barred: u64) -> u64 {
        let (size, rest, mut options) = (set.count_ones() as usize, alive & !set, 0);
        let digit = self.digits[size - 1];
        if digit != 0 {
            let first = self.component(rest);
            let bit = 1 << (u8::from(rest != 0) + u8::from(first != rest));
            if digit & bit != 0 {
                options = 1 << (self.value(first) ^ self.sum(rest & !first));
            }
        }
        if size < self.digits.len() {
            for next in members(self.around(set) & rest & !barred) {
                options |= self.options(alive, set | 1 << next, barred);
                barred |= 1 << next;
            }
        }
        options
    }
}

fn main() {
    let words: Vec<String> = std::env::args().collect();
    let text = std::fs::read_to_string(&words[1]).expect("a readable file");
    let ends: Vec<usize> = text.split_ascii_whitespace().map(|word| word.parse().expect("a vertex number")).collect();
    let digits = words[2].bytes().skip(2).map(|digit| digit - b'0').collect();
    let mut solver = Solver { neighbours: [0; 64], digits, memo: HashMap::default() };
    for edge in ends.chunks(2) {
        solver.neighbours[edge[0]] |= 1 << edge[1];
        solver.neighbours[edge[1]] |= 1 << edge[0];
    }
    println!("{}", solver.sum(ends.iter().fold(0, |set, v| set | 1 << v)));
}
