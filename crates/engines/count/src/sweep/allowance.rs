//! The memory that a worker may use. It holds by construction: a batch that needs more is cut up.

use super::batch::Batch;
use super::links::Links;
use super::wings::Wings;

/// The bytes that it takes to remember a block, in a list and in a map, with room for both to grow.
const BLOCK_BYTES: u64 = 112;

#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    /// For tables. At grain 1 this is still enough for any one term.
    pub cell_bytes: u64,
}

impl Allowance {
    pub fn new(n: usize, grain: u32) -> Self {
        Self { cell_bytes: u64::from(grain) << (n.max(14) + 4) }
    }

    pub fn admit<C>(self, batch: &Batch) -> bool {
        batch.peak * size_of::<C>() as u64 <= self.cell_bytes && batch.blocks() <= self.blocks()
    }

    fn blocks(self) -> u64 {
        self.cell_bytes / 2048 + (1 << 16)
    }

    /// All that a worker holds, with wings of this width.
    pub fn bytes(self, width: usize) -> u64 {
        // The task's terms and their copies, the strips, and the samples that judge a cut.
        let rest = self.cell_bytes / 32 + (8 << 20);
        let lists = Wings::bytes(width) + Links::bytes(width);
        self.cell_bytes + self.blocks() * BLOCK_BYTES + lists as u64 + rest
    }
}
