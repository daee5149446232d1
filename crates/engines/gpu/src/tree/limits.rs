//! How much the device does at once. No choice here changes a result, and all are within the limits that
//! WebGPU promises of every adapter.

use queens_count::colour_split::least_memory;

use crate::kernel::MAX_ROW_SETS;
use crate::stream::CELL_LIMIT;

/// For each placement of [`Limits::placements`]: 13 bytes in each colour's blocks, 16 as a probe and 4 in
/// each table, and half as much again for buffers that are growing.
const BYTES_PER_PLACEMENT: u64 = 75;

/// The two ways to join. They give the same table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Dense,
    Sparse,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// The most placements in a stored side, and in a list of probes: 64 MiB of those.
    pub placements: usize,
    /// How many placements to aim for, going by a guess at the size of a group.
    pub aim: usize,
    /// The most cells in a table. Both should stay in the device's last cache.
    pub cells: usize,
    /// The most even row sets in a tile.
    pub slabs: usize,
    /// The most column sets in a tile: of the heavy colour's stored side, then of the lean colour's.
    pub columns: [usize; 2],
    /// The most probes for one workgroup of the dense join. The sparse one skips most, and takes four times as many.
    pub slice: usize,
    /// The least and the most tests in one submission. In between, the time taken decides.
    pub tests: [u64; 2],
    /// A cell must be below this.
    pub cell_limit: u32,
    /// Forces one join, for tests.
    pub method: Option<Method>,
}

impl Limits {
    /// The memory for one thread past which nothing is gained, in bytes.
    pub const AMPLE_MEMORY: u64 = BYTES_PER_PLACEMENT << 22;

    pub fn within(memory: u64, n: usize) -> Self {
        let placements = (memory.clamp(least_memory(n), Self::AMPLE_MEMORY) / BYTES_PER_PLACEMENT) as usize;
        Self {
            placements,
            aim: placements * 3 / 4,
            cells: placements,
            slabs: MAX_ROW_SETS,
            columns: [512, 256],
            slice: 8192,
            tests: [1 << 18, 1 << 27],
            cell_limit: CELL_LIMIT,
            method: None,
        }
    }

    /// The join for a colour with this many queens. Up to about half a board, and no more than 13, a match
    /// is too common to add on its own.
    pub fn method(&self, n: usize, queens: usize) -> Method {
        self.method.unwrap_or(if 2 * queens <= n && queens <= 13 { Method::Dense } else { Method::Sparse })
    }
}
