//! The stored side of a join, laid out for the method that suits it.

use queens_board::{CancelToken, Cancelled};

use super::block::PairTables;
use super::credits::Credits;
use super::dense::{Dense, Quads, Worths};
use super::layout::{Density, Layout, Probes};
use super::packing;
use super::sparse::{Hits, Sparse};
use super::table::Table;
use super::tree::{Node, Usage};
use crate::colour_split::placements::{Placements, group_of, matches};
use crate::simd::{BITS, Simd};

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

/// What a join does with each match.
pub(crate) enum Target<'a> {
    /// Adds 1 to its cell.
    Table(&'a mut Table),
    /// Credits its probe with its cell.
    Credits(&'a Table, &'a mut Credits),
}

/// Memory that joins reuse.
#[derive(Default)]
pub(crate) struct Scratch {
    tables: Box<PairTables>,
    levels: Vec<Placements>,
    hits: Box<Hits>,
    quads: Quads,
    worths: Worths,
    untransposed: Table,
    /// How many times a probe has been tested against a block.
    pub tests: u64,
}

impl Layout {
    /// The number of the stored group for the `index`-th column set of a slab.
    pub fn stored_group(self, slab: usize, index: usize) -> usize {
        slab * if self.stored_in_rows { self.shape.height } else { self.shape.width } + index
    }

    pub fn stored_cell(self, group: usize) -> u32 {
        let width = self.shape.width;
        (if self.stored_in_rows {
            group * width
        } else {
            group / width * self.shape.slab_len() + group % width
        }) as u32
    }

    pub fn probe_stride(self) -> usize {
        if self.stored_in_rows { 1 } else { self.shape.width }
    }
}

impl Density {
    /// The faster method, judged by how many pairs match in a sample of each side.
    pub fn best<S: Simd>(simd: S, stored: &Placements, probes: &[u64]) -> Self {
        let step = stored.len().div_ceil(BITS).max(1);
        let sample: Vec<u64> = stored.diagonals().iter().copied().step_by(step).collect();
        let matches: u64 = probes.iter().map(|&probe| matches(simd, &sample, probe)).sum();
        let matches_per_test = BITS as f32 * matches as f32 / (sample.len() * probes.len()).max(1) as f32;
        // The larger the groups, the more tests the dense join's tree spares: about by their square root.
        let groups = stored.codes().chunk_by(|&a, &b| group_of(a) == group_of(b)).count();
        let pruning = (stored.len() as f32 / groups.max(1) as f32).sqrt();
        if matches_per_test * pruning > S::DENSE_THRESHOLD { Self::Dense } else { Self::Sparse }
    }
}

impl Stored {
    /// Lays out `placements`, which are in order of group, and leaves them shuffled.
    /// `probe_sample` holds the diagonals of some typical probes.
    pub fn build<S: Simd>(
        simd: S,
        method: Density,
        placements: &mut Placements,
        probe_sample: &[u64],
        layout: Layout,
        cancel: &CancelToken,
    ) -> Result<Self, Cancelled> {
        let probes = Usage::across(probe_sample);
        let (tree, blocks) = match method {
            Density::Dense => {
                let (tree, dense) = packing::pack(simd, placements, &probes, cancel)?;
                (tree, Blocks::Dense(dense))
            }
            Density::Sparse => {
                let (tree, sparse) = Sparse::build(simd, placements, &probes, layout, cancel)?;
                (tree, Blocks::Sparse(sparse))
            }
        };
        Ok(Self { tree, blocks, layout })
    }

    /// Empties `table`, for one or more calls of [`join`](Self::join) and then [`finish`](Self::finish).
    pub fn start(&self, table: &mut Table, scratch: &mut Scratch) {
        if self.needs_transposing() {
            scratch.untransposed.reset(self.layout.shape.transposed());
        } else {
            table.reset(self.layout.shape);
        }
    }

    /// Prepares for joins that take their credits from `table`.
    pub fn start_reading<S: Simd>(&self, simd: S, table: &Table, scratch: &mut Scratch) {
        if self.needs_transposing() {
            scratch.untransposed.transpose_from(simd, table);
        }
    }

    /// Finds the matches between this side and `probes`. Returns `false` only if there are none.
    pub fn join<S: Simd>(
        &self,
        simd: S,
        probes: Probes<'_>,
        target: Target<'_>,
        scratch: &mut Scratch,
        cancel: &CancelToken,
    ) -> Result<bool, Cancelled> {
        let by_pairs = [
            Self::join_with::<S, 1>,
            Self::join_with::<S, 2>,
            Self::join_with::<S, 3>,
            Self::join_with::<S, 4>,
            Self::join_with::<S, 5>,
            Self::join_with::<S, 6>,
        ];
        by_pairs[probes.rows.pairs() - 1](self, simd, probes, target, scratch, cancel)
    }

    pub fn finish<S: Simd>(&self, simd: S, table: &mut Table, scratch: &Scratch) {
        if self.needs_transposing() {
            table.transpose_from(simd, &scratch.untransposed);
        }
    }

    /// The dense join can only work with a row for each stored group.
    fn needs_transposing(&self) -> bool {
        matches!(self.blocks, Blocks::Dense(_)) && !self.layout.stored_in_rows
    }

    fn join_with<S: Simd, const PAIRS: usize>(
        &self,
        simd: S,
        probes: Probes<'_>,
        target: Target<'_>,
        Scratch { tables, levels, hits, quads, worths, untransposed, tests }: &mut Scratch,
        cancel: &CancelToken,
    ) -> Result<bool, Cancelled> {
        let mut target = match target {
            Target::Table(_) if self.needs_transposing() => Target::Table(untransposed),
            Target::Credits(_, credits) if self.needs_transposing() => Target::Credits(untransposed, credits),
            target => target,
        };
        let mut any = false;
        levels.resize_with(u64::BITS as usize, Placements::default);
        self.tree.walk(simd, probes.placements, levels, cancel, &mut |blocks, placements| {
            *tests += (blocks.len() * placements.len()) as u64;
            let probes = Probes { placements, ..probes };
            match (&self.blocks, &mut target) {
                (Blocks::Sparse(sparse), Target::Table(table)) => {
                    any |= sparse.join::<S, PAIRS>(simd, blocks, probes, (tables, hits), table);
                    return Ok(());
                }
                (Blocks::Sparse(sparse), Target::Credits(table, credits)) => {
                    sparse.credit::<S, PAIRS>(simd, blocks, probes, (tables, hits), (table, credits));
                }
                (Blocks::Dense(dense), Target::Table(table)) => {
                    dense.join::<S, PAIRS>(simd, blocks, probes, (tables, quads), table, cancel)?;
                }
                (Blocks::Dense(dense), Target::Credits(table, credits)) => {
                    dense.credit::<S, PAIRS>(
                        simd,
                        blocks,
                        probes,
                        (tables, worths),
                        (table, credits),
                        cancel,
                    )?;
                }
            }
            any = true;
            Ok(())
        })?;
        Ok(any)
    }
}
