//! How much the device holds, and does at once. No choice here changes a result.

use queens_count::colour_split::{Halt, Region, least_memory};

use crate::buffers::within_growth;
use crate::device::Device;
use crate::kernel::MAX_ROW_SETS;

/// The dot products cannot overflow with cells below this. The largest that is known has 17 bits.
const CELL_LIMIT: u32 = 1 << 24;

/// For each colour's tables. It is the largest buffer that WebGPU promises.
const TABLE_BYTES: u64 = 128 << 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacity {
    /// The most masks in a level.
    pub masks: u64,
    /// The most cells in one colour's tables. It is at least a tile's.
    pub cells: u64,
    /// The least and the most room for masks that the passes of one submission may have together. In between,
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
            masks: within_growth(level) / 8,
            cells: (within_growth(tables) / 4).max(tile),
            room: [1 << 18, 1 << 30],
            cell_limit: CELL_LIMIT,
        }
    }
}

fn level_bytes(device: &Device) -> u64 {
    ((device.fit.tuning.level() as u64) << 20).min(device.inner.limits().max_storage_buffer_binding_size)
}
