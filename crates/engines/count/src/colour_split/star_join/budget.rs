//! How much of a task is held in memory at once. No choice here changes a result.

use crate::colour_split::memory::MEGABYTE;
use crate::simd::Cells;

/// The column sets of both colours, the generator and the tails' scratch memory.
const FIXED_BYTES: u64 = 3 * MEGABYTE;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// The most [`Cells`] in the tables of both colours. One table for each is held regardless.
    pub cells: usize,
    /// The most masks in all lists together.
    pub masks: usize,
}

impl Budget {
    pub fn within(memory: u64) -> Self {
        // A quarter is left for the fixed group. More than 64 MB would help neither the tables nor the lists.
        let share = (memory.saturating_sub(FIXED_BYTES) / 8 * 3).min(64 * MEGABYTE) as usize;
        Self { cells: share / size_of::<Cells>(), masks: share / size_of::<u64>() }
    }
}
