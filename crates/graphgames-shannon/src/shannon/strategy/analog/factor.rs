//! An approximate Cholesky factor of a grounded Laplacian (Kyng and Sachdeva, 2016; Gao, Kyng and Spielman, 2023).
//!
//! Eliminating a node joins its neighbours in a clique. A random tree on them, weighted to equal that clique on average,
//! stands in for it, so the network stays connected and never gains a link. Up to three neighbours the clique itself is
//! no larger, and is used as it is. The choices affect only how fast the caller converges.

use super::mesh::{GROUND, Mesh};
use graphgames_core::budget::{Meter, Stop};
use graphgames_core::random::Random;

/// The most shares to keep for each resistor. What is left by then is dense, and its diagonal describes it well.
const FILL: usize = 4;

/// When `from` was eliminated, the link to `to` held this part of its conductance.
struct Share {
    from: u32,
    to: u32,
    part: f64,
}

pub(super) struct Factor {
    /// In the order of elimination.
    shares: Vec<Share>,
    /// By node: one over its conductance when it was eliminated, or 0 for the ground.
    resistance: Vec<f64>,
}

impl Factor {
    /// Every node must have a path of `resistors` to the ground.
    pub(super) fn new(order: usize, resistors: &[[u32; 2]], meter: &Meter) -> Result<Self, Stop> {
        let mut mesh = Mesh::new(order, resistors);
        let (mut shares, mut resistance) = (Vec::new(), vec![0.0; order]);
        let (mut random, mut star, mut sums) = (Random::new(0), Vec::new(), Vec::new());
        for step in 0..order - 1 {
            if step % 1024 == 0 {
                meter.check()?;
            }
            if shares.len() > FILL * resistors.len() {
                mesh.conductances().for_each(|(node, total)| resistance[node as usize] = total.recip());
                break;
            }
            let from = mesh.remove_lightest(&mut star);
            star.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
            sums.clear();
            let mut total = 0.0;
            for &(_, conductance) in &star {
                total += conductance;
                sums.push(total);
            }
            resistance[from as usize] = total.recip();
            for (place, &(to, conductance)) in star.iter().enumerate() {
                let part = conductance / total;
                if to != GROUND {
                    shares.push(Share { from, to, part });
                }
                if star.len() <= 3 {
                    star[..place].iter().for_each(|&(other, theirs)| mesh.link([to, other], part * theirs));
                } else if place > 0 {
                    // One link to a stronger neighbour, drawn by conductance, replaces the links to them all.
                    let stronger = sums[place - 1];
                    let drawn = stronger * random.below(1 << 30) as f64 / f64::from(1 << 30);
                    let (other, _) = star[sums[..place - 1].partition_point(|&sum| sum <= drawn)];
                    mesh.link([to, other], part * stronger);
                }
            }
            star.iter().for_each(|&(neighbour, _)| mesh.requeue(neighbour));
        }
        Ok(Self { shares, resistance })
    }

    /// Turns the currents fed into the nodes into roughly the voltages that they raise.
    pub(crate) fn solve(&self, values: &mut [f64]) {
        for share in &self.shares {
            values[share.to as usize] += share.part * values[share.from as usize];
        }
        values.iter_mut().zip(&self.resistance).for_each(|(value, resistance)| *value *= resistance);
        for share in self.shares.iter().rev() {
            values[share.from as usize] += share.part * values[share.to as usize];
        }
    }
}
