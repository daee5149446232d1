//! How much of a task is held in memory at once. No choice here changes a result.

use super::layout::Density;
use super::table::PADDING;
use crate::colour_split::memory::MEGABYTE;

/// The tables, the generator and the joins' scratch memory, which do not grow with the board.
const FIXED_BYTES: u64 = 10 * MEGABYTE;

/// For each placement of [`Tiling::stored_placements`]: 16 bytes to generate it, 12 in the heavy colour's
/// blocks, 12 in the lean colour's, and 4 for the probes on their way down the tree.
const BYTES_PER_PLACEMENT: u64 = 44;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tiling {
    /// Even row sets that share one tree.
    pub slabs: usize,
    /// The heavy colour's stored groups: slabs times column sets.
    pub stored_groups: usize,
    /// The heavy colour's probe groups. With `stored_groups` this sets the size of a table.
    pub probe_groups: usize,
    /// A stored side takes no more column sets than fit in this many placements.
    pub stored_placements: usize,
    /// Forces one join, for tests.
    pub method: Option<Density>,
}

impl Tiling {
    pub fn within(memory: u64) -> Self {
        let placements = memory.saturating_sub(FIXED_BYTES) / BYTES_PER_PLACEMENT;
        let stored_placements = usize::try_from(placements).unwrap_or(usize::MAX);
        // Larger tiles would prune a little better, but their 2 MB tables already outgrow the cache.
        Self { slabs: 16, stored_groups: 4096, probe_groups: 256, stored_placements, method: None }
    }

    /// Probes go down the tree in batches of about this many.
    pub fn probe_placements(self) -> usize {
        self.stored_placements / 16
    }
}

/// The length of near-equal parts of `len` items, none longer than `most`. Tables are padded to whole
/// vectors anyway, so parts fill theirs.
pub(super) fn part_len(len: usize, most: usize) -> usize {
    len.div_ceil(len.div_ceil(most.max(1)))
        .next_multiple_of(if most > PADDING { PADDING } else { 1 })
        .min(most.max(1))
}
