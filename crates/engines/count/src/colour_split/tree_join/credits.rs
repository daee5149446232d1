//! What the probes of a join have earned, by the squares of their queens.

use crate::colour_split::lattice::{MAX_LINES, MAX_QUEENS};

/// For each pair of probe rows and each pair of columns, as in a [block's tables](super::block::PairTables).
pub(crate) struct Credits([[u64; 256]; MAX_QUEENS / 2]);

impl Default for Credits {
    fn default() -> Self {
        Self([[0; 256]; MAX_QUEENS / 2])
    }
}

impl Credits {
    /// A match is worth less than 2^15, so it would take 2^49 of them in one batch of probes to overflow.
    #[inline(always)]
    pub(super) fn add<const PAIRS: usize>(&mut self, code: u64, worth: u64) {
        for (pair, credits) in self.0[..PAIRS].iter_mut().enumerate() {
            let credit = &mut credits[usize::from((code >> (8 * pair)) as u8)];
            *credit = credit.strict_add(worth);
        }
    }

    /// Those of the probes whose queen in their `depth`-th row stands in this column of the lattice.
    pub fn of(&self, depth: usize, column: usize) -> u128 {
        let byte = |other| if depth.is_multiple_of(2) { other << 4 | column } else { column << 4 | other };
        (0..MAX_LINES).map(|other| u128::from(self.0[depth / 2][byte(other)])).sum()
    }
}
