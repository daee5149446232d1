//! The tree that lets a probe skip whole blocks.
//!
//! Every placement stored below a node uses that node's diagonals. A probe that uses one of them too
//! can match none of those placements, so it goes no further down that branch.

use std::ops::Range;

use queens_board::{CancelToken, Cancelled};

use crate::colour_split::placements::Placements;
use crate::simd::{Simd, enable};

#[derive(Default)]
pub(super) struct Node {
    pub diagonals: u64,
    /// The blocks held at this node itself.
    pub blocks: Range<usize>,
    pub children: Vec<Node>,
}

impl Node {
    /// Adds a child whose placements all use `diagonal`, unless it holds none.
    pub fn adopt(&mut self, diagonal: usize, mut child: Self) {
        if child.blocks.is_empty() && child.children.len() <= 1 {
            let Some(grandchild) = child.children.pop() else { return };
            child = grandchild;
        }
        child.diagonals |= 1 << diagonal;
        self.children.push(child);
    }

    /// Calls `visit` with the blocks of each node and the probes that reach it.
    /// `spare` lends a list for each level of the tree.
    pub fn walk<S: Simd>(
        &self,
        simd: S,
        probes: &Placements,
        spare: &mut [Placements],
        cancel: &CancelToken,
        visit: &mut impl FnMut(Range<usize>, &Placements) -> Result<(), Cancelled>,
    ) -> Result<(), Cancelled> {
        if probes.is_empty() {
            return Ok(());
        }
        cancel.check()?;
        for child in &self.children {
            let (passed, deeper) = spare.split_first_mut().expect("a level for every diagonal");
            enable!(simd, passed.keep_avoiding(simd, probes, child.diagonals));
            child.walk(simd, passed, deeper, cancel, visit)?;
        }
        // Last, so that blocks are visited in the order in which they were made.
        if self.blocks.is_empty() { Ok(()) } else { visit(self.blocks.clone(), probes) }
    }
}

/// How many placements of a sample use each diagonal.
#[derive(Clone)]
pub(super) struct Usage {
    users: [u8; 64],
    sampled: usize,
}

impl Usage {
    /// The largest sample: its counts fit in bytes.
    pub const SAMPLE: usize = 255;

    /// From the first [`SAMPLE`](Self::SAMPLE) of `sample`.
    pub fn of(sample: impl Iterator<Item = u64>) -> Self {
        let (mut counts, mut sampled) = ([0u64; 8], 0);
        for diagonals in sample.take(Self::SAMPLE) {
            for (bit, counts) in counts.iter_mut().enumerate() {
                *counts += diagonals >> bit & (u64::MAX / 255);
            }
            sampled += 1;
        }
        Self { users: std::array::from_fn(|d| (counts[d % 8] >> (d / 8 * 8)) as u8), sampled }
    }

    /// From placements at even distances through `all`.
    pub fn across(all: &[u64]) -> Self {
        Self::of(all.iter().copied().step_by(all.len().div_ceil(Self::SAMPLE).max(1)))
    }

    /// The share of the sample that uses `diagonal`.
    pub fn share(&self, diagonal: usize) -> f32 {
        f32::from(self.users[diagonal]) / self.sampled.max(1) as f32
    }
}

/// The diagonal outside `spent` that would spare the most tests: many stored placements use it, and
/// many probes.
pub(super) fn best_diagonal(stored: &Usage, probes: &Usage, spent: u64, least_share: f32) -> Option<usize> {
    let gain = |diagonal: usize| u32::from(stored.users[diagonal]) * u32::from(probes.users[diagonal]);
    (0..64)
        .filter(|&d| spent >> d & 1 == 0 && stored.share(d) >= least_share && probes.share(d) > 0.1)
        .max_by_key(|&diagonal| gain(diagonal))
}
