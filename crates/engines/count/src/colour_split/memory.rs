//! How much memory one thread needs, and how much it can use. No budget changes a result.

pub(super) const MEGABYTE: u64 = 1 << 20;

/// The least memory in which one thread can count a board of side `n`, in bytes.
pub fn least_memory(n: usize) -> u64 {
    // A tile is at least one group, and the groups of twelve queens are huge.
    if n <= 28 { 16 * MEGABYTE } else { 96 * MEGABYTE }
}

/// The memory for one thread past which a count of a board of side `n` gains little, in bytes.
pub fn ample_memory(n: usize) -> u64 {
    if n <= 24 { 112 * MEGABYTE } else { 896 * MEGABYTE }
}
