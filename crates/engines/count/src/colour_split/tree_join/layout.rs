//! What the two ways to join have in common.

use super::block::ProbeRows;
use super::table::Shape;
use crate::colour_split::placements::Placements;

/// The two ways to join. They give the same table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Density {
    Dense,
    Sparse,
}

/// Where a join's counts go. Stored groups are numbered slab by slab, each slab from a multiple of the
/// padded length of its side.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub shape: Shape,
    /// Whether a stored group is a row of its slab and a probe group a column, or the other way round.
    pub stored_in_rows: bool,
}

/// Placements on one set of rows, in order of group.
#[derive(Clone, Copy)]
pub(crate) struct Probes<'a> {
    pub placements: &'a Placements,
    pub rows: &'a ProbeRows,
}
