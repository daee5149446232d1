//! A random order of the tasks that takes no memory.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// Every number below a length, once each, in an order that the seed decides.
///
/// Processes with different seeds seldom want the same task at once, and the tasks done so far are a fair
/// sample of the rest.
#[derive(Clone, Debug)]
pub struct Shuffle {
    len: u64,
    bits: u32,
    keys: [[u64; 2]; 4],
    turn: u64,
}

impl Shuffle {
    /// An order of `0..len`.
    pub fn new(len: u64, seed: u64) -> Self {
        let mut random = Pcg64::seed_from_u64(seed);
        let keys = [(); 4].map(|()| [random.next_u64() | 1, random.next_u64()]);
        Self { len, bits: len.next_power_of_two().ilog2(), keys, turn: 0 }
    }

    /// Every step can be undone, so no two numbers of `bits` bits give the same result.
    fn scramble(&self, number: u64) -> u64 {
        self.keys.iter().fold(number, |number, &[factor, offset]| {
            let mixed = number.wrapping_mul(factor).wrapping_add(offset) & ((1 << self.bits) - 1);
            mixed ^ mixed >> (self.bits / 2 + 1)
        })
    }
}

impl Iterator for Shuffle {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        while self.turn < 1 << self.bits {
            let number = self.scramble(self.turn);
            self.turn += 1;
            if number < self.len {
                return Some(number);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_comes_once() {
        for len in 0..300 {
            let mut numbers: Vec<u64> = Shuffle::new(len, len).collect();
            numbers.sort_unstable();
            assert!(numbers.into_iter().eq(0..len));
        }
    }

    #[test]
    fn two_seeds_share_no_more_than_chance() {
        let start = |seed| Shuffle::new(10_000, seed).take(1000).collect::<Vec<_>>();
        let (one, other) = (start(1), start(2));
        assert!((60..140).contains(&one.iter().filter(|number| other.contains(number)).count()));
    }
}
