//! How a running task reports its progress.

/// What a running task has just done, and for how many of its cells. By its end, the steps of each kind
/// that its join reports cover every cell once. The star join stores nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The heavy colour's stored side is ready.
    StoredHeavy(u64),
    /// The lean colour's stored side is ready.
    StoredLean(u64),
    /// These cells are in the sum.
    Summed(u64),
}
