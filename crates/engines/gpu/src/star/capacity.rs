//! How much the device holds, and does at once. No choice here changes a result.

use queens_count::colour_split::{Halt, Region, least_memory};

use crate::buffers::within_growth;
use crate::device::Device;
use crate::kernel::{BLOCK_WORDS, MAX_ROW_SETS};

/// The dot products cannot overflow with cells below this. The largest that is known has 17 bits.
const CELL_LIMIT: u32 = 1 << 24;

/// For each colour's tables. It is the largest buffer that WebGPU promises.
const TABLE_BYTES: u64 = 128 << 20;

/// The blocks in 40 MB.
const SMALL_LEVEL: u64 = 1 << 17;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacity {
    /// The most blocks in a level.
    pub blocks: u64,
    /// The most cells in one colour's tables. It is at least a tile's.
    pub cells: u64,
    /// The least and the most blocks that the passes of one submission may have together. In between,
    /// the time taken decides. A pass cannot outgrow its room, so this bounds its work.
    pub room: [u64; 2],
    /// A cell must be below this.
    pub cell_limit: u32,
}

pub(super) fn too_little_memory() -> Halt {
    Halt::Failed("one group of placements needs more memory than was allowed".into())
}

/// The cells of one table, and of one colour of a tile.
pub(super) fn cells_of(region: Region<'_>) -> [usize; 2] {
    let table = region.columns[0].len() * MAX_ROW_SETS;
    [table, table * MAX_ROW_SETS]
}

impl Capacity {
    /// The memory for one thread past which nothing is gained, in bytes.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn ample_memory(device: &Device) -> u64 {
        2 * (TABLE_BYTES + level_bytes(device))
    }

    pub fn within(memory: u64, region: Region<'_>, device: &Device) -> Self {
        let (memory, tile) = (memory.max(least_memory(region.n)), cells_of(region)[1] as u64);
        let tables = (memory / 6).min(TABLE_BYTES).max(4 * tile);
        let level = (memory / 2 - tables).min(level_bytes(device));
        Self {
            blocks: within_growth(level) / (4 * BLOCK_WORDS as u64),
            cells: (within_growth(tables) / 4).max(tile),
            room: [1 << 13, 1 << 25],
            cell_limit: CELL_LIMIT,
        }
    }

    /// The room for each pass of a submission with this budget. Each level waits for the one before, so a fast device
    /// needs large passes. A slow one has a small budget, and is spared the memory.
    pub fn usual_room(&self, budget: u64) -> u64 {
        (budget / 4).max(budget.min(SMALL_LEVEL)).min(self.blocks)
    }
}

fn level_bytes(device: &Device) -> u64 {
    ((device.fit.tuning.level() as u64) << 20).min(device.inner.limits().max_storage_buffer_binding_size)
}
