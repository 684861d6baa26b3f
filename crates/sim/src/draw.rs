//! Random draws as pure functions, so that an edit or a reordering leaves every other draw alone.

use headroom_flow::Spread;

/// The finaliser of SplitMix64.
#[inline]
pub(crate) fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// For the middle of each 128th of the way from 1 to 2: its reciprocal and its logarithm.
static LOGARITHMS: [(f64, f64); 128] = {
    let mut table = [(0.0, 0.0); 128];
    let mut at = 0;
    while at < table.len() {
        let middle = 1.0 + (at as f64 + 0.5) / 128.0;
        // The series of 2 atanh.
        let ratio = (middle - 1.0) / (middle + 1.0);
        let (mut sum, mut power, mut odd) = (0.0, 2.0 * ratio, 1.0);
        while odd < 40.0 {
            (sum, power, odd) = (sum + power / odd, power * ratio * ratio, odd + 2.0);
        }
        table[at] = (1.0 / middle, sum);
        at += 1;
    }
    table
};

/// The natural logarithm of a number between 0 and 1, within 2e-13. It is much faster than libm's.
#[inline(always)]
fn log(number: f64) -> f64 {
    let bits = number.to_bits();
    let (reciprocal, logarithm) = LOGARITHMS[(bits >> 45) as usize % 128];
    let rest = f64::from_bits(bits & ((1 << 52) - 1) | 1f64.to_bits()) * reciprocal - 1.0;
    let square = rest * rest;
    let whole = f64::from((bits >> 52) as i32 - 1_023) * std::f64::consts::LN_2 + logarithm;
    (whole + rest) + square * ((rest * (1.0 / 3.0) - 0.5) - square * 0.25)
}

#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Key,
    Arrival,
    Size,
    Group,
    Priority,
    Service,
    Route,
    Failure,
    Parts,
    Tie,
    Race,
    Gap,
}

/// The draws of one component or connection under one seed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Draws(u64);

impl Draws {
    pub fn new(seed: u32, id: &str) -> Self {
        Self(id.bytes().fold(mix(u64::from(seed) + 1), |sum, byte| {
            mix(sum ^ u64::from(byte))
        }))
    }

    #[inline]
    pub fn bits(self, purpose: Purpose, index: u64) -> u64 {
        let stream = self
            .0
            .wrapping_add((purpose as u64).wrapping_mul(0xd134_2543_de82_ef95));
        mix(index.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ stream)
    }

    /// Between 0 and 1, and never either.
    #[inline]
    pub fn uniform(self, purpose: Purpose, index: u64) -> f64 {
        // From 1 to 2, less 1 and plus half a step. Nothing is rounded.
        let above_one = f64::from_bits(self.bits(purpose, index) >> 12 | 1f64.to_bits());
        above_one - (1.0 - f64::EPSILON / 2.0)
    }

    /// The start of a range of lineage keys, with room after it for any count.
    pub fn key(self, index: u64) -> u64 {
        self.bits(Purpose::Key, index) >> 2
    }

    /// A factor whose mean is 1.
    #[inline(always)]
    pub fn spread(self, spread: Spread, purpose: Purpose, index: u64) -> f64 {
        match spread {
            Spread::Fixed => 1.0,
            Spread::Uniform => 0.5 + self.uniform(purpose, index),
            Spread::Exponential => -log(self.uniform(purpose, index)),
            Spread::HeavyTail => self.log_normal(purpose, index),
        }
    }

    #[inline(never)]
    fn log_normal(self, purpose: Purpose, index: u64) -> f64 {
        const SIGMA: f64 = 1.5;
        let radius = libm::sqrt(-2.0 * libm::log(self.uniform(purpose, index)));
        let normal = radius * libm::cos(std::f64::consts::TAU * self.uniform(purpose, !index));
        libm::exp(SIGMA * normal - SIGMA * SIGMA / 2.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_logarithm_is_libms() {
        let draws = (0..100_000).map(|index| Draws::new(1, "").uniform(Purpose::Size, index));
        for number in draws.chain([f64::EPSILON / 2.0, 0.5, 1.0 - f64::EPSILON / 2.0]) {
            assert!(
                (log(number) - libm::log(number)).abs() < 2e-13 && log(number) < 0.0,
                "{number}"
            );
        }
    }
}
