//! The voltages in a network of 1 Ω resistors, by preconditioned conjugate gradients (Hestenes and Stiefel, 1952).
//!
//! Memory is linear, and so is each round. The budget is looked at between rounds.

use super::factor::Factor;
use super::mesh::GROUND;
use graphgames_core::budget::{Meter, Stop};

/// The voltage of each node when `fed` amperes enter it, and leave by the ground. Every node must have a path there.
///
/// No resistor's current is off by much more than `tolerance`: the square of that error is a term of the power that the
/// error in the voltages would dissipate, and the rounds go on until the factor's estimate of that power is as small.
pub(super) fn voltages(resistors: &[[u32; 2]], fed: Vec<f64>, tolerance: f64, meter: &Meter) -> Result<Vec<f64>, Stop> {
    let order = fed.len();
    let factor = Factor::new(order, resistors, meter)?;
    let [mut volts, mut direction, mut scratch] = [(); 3].map(|()| vec![0.0; order]);
    let (mut residual, mut last_power) = (fed, f64::INFINITY);
    loop {
        meter.check()?;
        scratch.copy_from_slice(&residual);
        factor.solve(&mut scratch);
        let power: f64 = residual.iter().zip(&scratch).map(|(current, volts)| current * volts).sum();
        if power <= tolerance * tolerance {
            return Ok(volts);
        }
        let kept = power / std::mem::replace(&mut last_power, power);
        direction.iter_mut().zip(&scratch).for_each(|(old, new)| *old = new + kept * *old);
        let step = power / drive(resistors, &direction, &mut scratch);
        volts.iter_mut().zip(&direction).for_each(|(volts, change)| *volts += step * change);
        residual.iter_mut().zip(&scratch).for_each(|(current, drawn)| *current -= step * drawn);
    }
}

/// Sets `drawn` to the current that each node needs to stay at `volts`, and returns the power dissipated.
///
/// Working from each resistor's own difference keeps the digits that a long chain of near-equal voltages would cancel.
fn drive(resistors: &[[u32; 2]], volts: &[f64], drawn: &mut [f64]) -> f64 {
    drawn.fill(0.0);
    let mut power = 0.0;
    for &[a, b] in resistors {
        let current = volts[a as usize] - volts[b as usize];
        drawn[a as usize] += current;
        drawn[b as usize] -= current;
        power += current * current;
    }
    drawn[GROUND as usize] = 0.0;
    power
}
