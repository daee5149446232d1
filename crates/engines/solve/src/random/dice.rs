//! Random numbers that depend on the seed alone, and not on the platform's word size.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// A seeded source of random numbers.
pub struct Dice(Pcg64Mcg);

impl Dice {
    /// The same seed gives the same numbers.
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// The seed of further dice.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Whether something that has this `probability` happens.
    pub fn chance(&mut self, probability: f64) -> bool {
        ((self.0.next_u64() >> 11) as f64) < probability * (1_u64 << 53) as f64
    }

    /// Whether something happens that does once in so many times.
    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    /// Each order is as likely.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Like [`below`](Self::below), for any `bound`: it draws as many bits, until they are below it.
    pub fn below_wide(&mut self, bound: u128) -> u128 {
        loop {
            let bits = u128::from(self.0.next_u64()) << 64 | u128::from(self.0.next_u64());
            if bits >> bound.leading_zeros() < bound {
                return bits >> bound.leading_zeros();
            }
        }
    }

    /// A number below `bound`, which is above 0. Each is exactly as likely, by Lemire's method.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(bound);
            let fraction = product as u64;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }
}
