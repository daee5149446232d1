//! The join: for each group of probes and each stored group, how many pairs share no diagonal.
//!
//! The even-row lattice of a colour is *stored*: laid out once, for several row sets, in blocks under a
//! tree. The placements of the odd-row lattice are *probes*, sent down that tree one row set at a time.

mod block;
mod dense;
mod packing;
mod sparse;
mod tree;

use block::PairTables;
pub(crate) use block::ProbeRows;
use dense::{Dense, Quads};
use sparse::{Hits, Sparse};
use tree::{Node, Usage};

use super::placements::Placements;
use super::table::{Shape, Table};
use crate::cancel::{CancelToken, Cancelled};
use crate::simd::{BITS, Simd};
use crate::{knob, stat};

/// The two ways to join. They give the same table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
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

/// The stored side of a join.
pub(crate) struct Stored {
    tree: Node,
    blocks: Blocks,
    layout: Layout,
}

enum Blocks {
    Dense(Dense),
    Sparse(Sparse),
}

/// Memory that joins reuse.
#[derive(Default)]
pub(crate) struct Scratch {
    tables: Box<PairTables>,
    levels: Vec<Placements>,
    hits: Box<Hits>,
    quads: Quads,
    untransposed: Table,
}

impl Layout {
    /// The number of the stored group for the `index`-th column set of a slab.
    pub fn stored_group(self, slab: usize, index: usize) -> usize {
        slab * if self.stored_in_rows { self.shape.height } else { self.shape.width } + index
    }

    fn stored_cell(self, group: usize) -> u32 {
        let width = self.shape.width;
        (if self.stored_in_rows { group * width } else { group / width * self.shape.slab_len() + group % width }) as u32
    }

    fn probe_stride(self) -> usize {
        if self.stored_in_rows { 1 } else { self.shape.width }
    }

    fn with_stored_in_rows(self) -> Self {
        Self { shape: if self.stored_in_rows { self.shape } else { self.shape.transposed() }, stored_in_rows: true }
    }
}

impl Method {
    /// The faster method, judged by how many pairs match in a sample of each side.
    pub fn best<S: Simd>(simd: S, stored: &[u64], probes: &[u64]) -> Self {
        let stored: Vec<u64> = stored.iter().copied().step_by(stored.len().div_ceil(BITS).max(1)).collect();
        let matches: usize = simd.enable(
            #[inline(always)]
            || probes.iter().map(|&probe| stored.iter().filter(|&&other| probe & other == 0).count()).sum(),
        );
        let matches_per_test = (BITS * matches) as f32 / (stored.len() * probes.len()).max(1) as f32;
        if matches_per_test > S::DENSE_TEST_COST * knob(3) as f32 / 100.0 { Self::Dense } else { Self::Sparse }
    }
}

impl Stored {
    /// Lays out `placements`, which are in order of group, and leaves them shuffled.
    /// `probe_sample` holds the diagonals of some typical probes.
    pub fn build<S: Simd>(
        simd: S,
        method: Method,
        placements: &mut Placements,
        probe_sample: &[u64],
        layout: Layout,
        cancel: &CancelToken,
    ) -> Result<Self, Cancelled> {
        let probes = Usage::across(probe_sample);
        let n = placements.len();
        let (tree, blocks) = match method {
            Method::Dense => {
                stat(7, n as u64);
                let (tree, dense) = packing::pack(simd, placements, &probes, cancel)?;
                (tree, Blocks::Dense(dense))
            }
            Method::Sparse => {
                stat(9, n as u64);
                let (tree, sparse) = Sparse::build(simd, placements, &probes, layout, cancel)?;
                (tree, Blocks::Sparse(sparse))
            }
        };
        Ok(Self { tree, blocks, layout })
    }

    /// Fills `table` with the join of this side and `probes`, which stand on `rows` and are in order of
    /// group. Returns `false` only if every cell is zero.
    pub fn join<S: Simd>(
        &self,
        simd: S,
        probes: (&Placements, &ProbeRows),
        table: &mut Table,
        scratch: &mut Scratch,
        cancel: &CancelToken,
    ) -> Result<bool, Cancelled> {
        let join = [
            Self::join_with::<S, 1>,
            Self::join_with::<S, 2>,
            Self::join_with::<S, 3>,
            Self::join_with::<S, 4>,
            Self::join_with::<S, 5>,
            Self::join_with::<S, 6>,
        ][probes.1.pairs() - 1];
        join(self, simd, probes, table, scratch, cancel)
    }

    fn join_with<S: Simd, const PAIRS: usize>(
        &self,
        simd: S,
        (probes, rows): (&Placements, &ProbeRows),
        table: &mut Table,
        Scratch { tables, levels, hits, quads, untransposed }: &mut Scratch,
        cancel: &CancelToken,
    ) -> Result<bool, Cancelled> {
        levels.resize_with(u64::BITS as usize, Placements::default);
        match &self.blocks {
            Blocks::Sparse(sparse) => {
                table.reset(self.layout.shape);
                let mut any = false;
                self.tree.walk(simd, probes, levels, cancel, &mut |blocks, probes| {
                    any |= sparse.join::<S, PAIRS>(simd, blocks, (probes, rows), (tables, hits), &mut table.cells);
                    Ok(())
                })?;
                Ok(any)
            }
            Blocks::Dense(dense) => {
                let rows_table = if self.layout.stored_in_rows { &mut *table } else { &mut *untransposed };
                rows_table.reset(self.layout.with_stored_in_rows().shape);
                self.tree.walk(simd, probes, levels, cancel, &mut |blocks, probes| {
                    dense.join::<S, PAIRS>(simd, blocks, (probes, rows), (tables, quads), rows_table, cancel)
                })?;
                if !self.layout.stored_in_rows {
                    table.transpose_from(simd, untransposed);
                }
                Ok(true)
            }
        }
    }
}
