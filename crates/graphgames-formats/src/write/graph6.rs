//! graph6 and sparse6, byte for byte as nauty writes them.

use std::io::{self, Write};

use super::Writer;
use graphgames_core::text::counted;

/// The most vertices in graph6, whose line then takes 0.8 GB.
pub(super) const MOST: usize = 100_000;

/// Packs bits six to a byte.
struct Bits<W> {
    out: W,
    held: u64,
    count: u32,
}

impl<W: Write> Bits<W> {
    /// Starts with the number of vertices.
    fn new(mut out: W, order: u32) -> io::Result<Self> {
        let (mark, width) = match order {
            0..=62 => ("", 6),
            63..=258_047 => ("~", 18),
            _ => ("~~", 36),
        };
        out.write_all(mark.as_bytes())?;
        let mut bits = Self { out, held: 0, count: 0 };
        bits.push(order.into(), width)?;
        Ok(bits)
    }

    fn push(&mut self, value: u64, width: u32) -> io::Result<()> {
        self.held = self.held << width | value;
        self.count += width;
        while self.count >= 6 {
            self.count -= 6;
            self.out.write_all(&[63 + (self.held >> self.count & 63) as u8])?;
        }
        Ok(())
    }

    fn zeros(&mut self, count: u64) -> io::Result<()> {
        (0..count / 48).try_for_each(|_| self.push(0, 48))?;
        self.push(0, (count % 48) as u32)
    }
}

impl Writer<'_> {
    /// The edges in the order that both formats impose. Vertices named 0 to n - 1 keep their numbers.
    fn sorted_pairs(&mut self) -> Vec<[u32; 2]> {
        let graph = self.graph;
        let number = |vertex| {
            let name = graph.name(vertex);
            let fits = |&number: &u32| (number as usize) < graph.vertex_count() && number.to_string() == name;
            name.parse().ok().filter(fits).filter(|_| name == graph.id(vertex))
        };
        let mut pairs = self.pairs();
        match graph.vertices().map(number).collect::<Option<Vec<u32>>>() {
            Some(numbers) => pairs.iter_mut().for_each(|pair| {
                let [a, b] = pair.map(|end| numbers[end as usize]);
                *pair = [a.max(b), a.min(b)];
            }),
            None => self.cannot_hold("names", "the vertices were numbered from 0 in their order"),
        }
        self.drop_points();
        if !pairs.is_sorted() {
            self.cannot_hold("the order of edges", "their numbers change");
            pairs.sort_unstable();
        }
        pairs
    }

    pub(super) fn graph6(&mut self) -> io::Result<()> {
        let mut pairs = self.sorted_pairs();
        let all = pairs.len();
        pairs.retain(|[b, a]| a != b);
        let proper = pairs.len();
        pairs.dedup();
        for (what, lost) in [("loops", all - proper), ("parallel edges", proper - pairs.len())] {
            if lost > 0 {
                let lost = counted(lost, "edge");
                self.cannot_hold(
                    what,
                    format!("it leaves out {lost}, which can change the winner; sparse6 keeps them"),
                );
            }
        }
        let order = self.graph.vertex_count() as u32;
        let before = |column: u32| u64::from(column) * u64::from(column.saturating_sub(1)) / 2;
        let mut bits = Bits::new(&mut self.out, order)?;
        let mut written = 0;
        for [b, a] in pairs {
            let place = before(b) + u64::from(a);
            bits.zeros(place - written)?;
            bits.push(1, 1)?;
            written = place + 1;
        }
        bits.zeros(before(order).next_multiple_of(6) - written)?;
        writeln!(self.out)
    }

    pub(super) fn sparse6(&mut self) -> io::Result<()> {
        let pairs = self.sorted_pairs();
        let order = self.graph.vertex_count() as u32;
        let width = u32::BITS - order.saturating_sub(1).leading_zeros();
        self.out.write_all(b":")?;
        let mut bits = Bits::new(&mut self.out, order)?;
        let mut current = 0;
        for [b, a] in pairs {
            if b > current + 1 {
                bits.push(1 << width | u64::from(b), width + 1)?;
            }
            bits.push(u64::from(b == current + 1) << width | u64::from(a), width + 1)?;
            current = b;
        }
        let padding = (6 - bits.count) % 6;
        // Ones alone would spell a loop at the last vertex in this case, so the padding starts with a zero.
        let ones = padding - u32::from(padding > width && order == 1 << width && current + 2 == order);
        bits.push((1 << ones) - 1, padding)?;
        writeln!(self.out)
    }
}
