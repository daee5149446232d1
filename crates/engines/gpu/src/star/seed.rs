//! A *seed* is some of the placements of a fixed group, with a star and a table for what grows from them.
//!
//! Placements are told apart by their *prefix*: a number whose digits choose the columns of all but the last few
//! queens. Counts add up, so a seed may be split between any two prefixes.

use std::ops::Range;

use queens_count::colour_split::Star;

use crate::kernel::{BLOCK_MASKS, THREADS};

/// The most lists that one seed's placements come in.
pub(super) const MAX_PARTS: usize = 16;

/// The most queens that a prefix leaves open. The usual group of seven then has a prefix for most of its 256 threads.
pub(super) const OPEN_QUEENS: usize = 4;

/// Of one seed, on the device.
pub(super) const WORDS: usize = 12;

#[derive(Clone)]
pub(super) struct Seed<'a> {
    pub star: &'a Star,
    /// The rows and the columns of the fixed group.
    pub lines: [u16; 2],
    pub prefixes: Range<u32>,
    pub first_cell: usize,
    /// A set of columns whose reach is less leads to no placement.
    pub reach_needed: u32,
    /// For each prefix: a guess at its blocks, up to a factor that all of a layer's seeds share.
    pub bulk: f64,
}

/// How many prefixes so many queens have, and how many permutations each of those.
pub(super) fn prefixes(queens: usize) -> [u32; 2] {
    let open = queens.min(OPEN_QUEENS) as u32;
    [(open + 1..=queens as u32).product(), (1..=open).product()]
}

impl Seed<'_> {
    pub fn bulk(&self) -> f64 {
        self.bulk * self.prefixes.len() as f64
    }

    /// The most placements that it can have.
    pub fn permutations(&self) -> u64 {
        self.prefixes.len() as u64 * u64::from(prefixes(self.lines[0].count_ones() as usize)[1])
    }

    /// How many lists its placements come in: enough for a thread to each prefix, as far as a list can have sources.
    pub fn parts(&self) -> usize {
        self.prefixes.len().div_ceil(THREADS).min(MAX_PARTS)
    }

    /// The blocks for its placements, in so many parts.
    pub fn room(&self, parts: usize) -> usize {
        let [_, permutations] = prefixes(self.lines[0].count_ones() as usize);
        parts * (self.prefixes.len().div_ceil(parts) * permutations as usize).div_ceil(BLOCK_MASKS)
    }

    pub fn halves(&self) -> Option<[Self; 2]> {
        let Range { start, end } = self.prefixes;
        let halves = [start..start.midpoint(end), start.midpoint(end)..end];
        (end - start > 1).then(|| halves.map(|prefixes| Self { prefixes, ..*self }))
    }

    /// As `lists.wgsl` lays it out.
    pub fn words(&self, first_block: u32) -> [u32; WORDS] {
        let head = self.star.head.iter().rfold(0, |later, &row| later << 4 | row as u64);
        let tails = self
            .star
            .tails
            .iter()
            .rfold(0, |later, &[upper, lower]| later << 8 | u128::from(upper | lower << 4));
        [
            u32::from(self.lines[0]) | u32::from(self.lines[1]) << 16,
            self.prefixes.start,
            self.prefixes.end,
            first_block,
            self.first_cell as u32,
            self.reach_needed,
            head as u32,
            (head >> 32) as u32,
            tails as u32,
            (tails >> 32) as u32,
            (tails >> 64) as u32,
            (tails >> 96) as u32,
        ]
    }
}
