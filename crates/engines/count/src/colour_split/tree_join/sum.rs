//! Sums a region: cuts it into tiles, joins both colours on each, and takes the weighted dot products.
//!
//! The colour with more queens is *heavy* and the other *lean*. The heavy colour's stored side is the
//! slowest to build, so it sits in the outermost loop. Its table comes first, too: where that is all
//! zeros, the lean colour's is not needed.
//!
//! ```text
//! for each batch of even row sets, and tile of the column sets that they cross:    store heavy
//!     for each tile of the other column sets:                                      store lean
//!         for each odd row set:                    join heavy, join lean, add the dot products
//! ```

use queens_board::{CancelToken, Cancelled, Square};

use super::block::ProbeRows;
use super::dot::Slabs;
use super::layout::{Density, Layout, Probes};
use super::stored::{Scratch, Stored, Target};
use super::table::{Shape, Table};
use super::tiling::{Tiling, part_len};
use crate::colour_split::Step;
use crate::colour_split::lattice::{LineSet, Parity};
use crate::colour_split::placements::{Generator, Placements};
use crate::colour_split::region::Region;
use crate::colour_split::side::Side;
use crate::simd::{Job, Simd};

/// The memory that one thread reuses from task to task.
#[derive(Default)]
pub(crate) struct Workspace {
    generator: Generator,
    placements: Placements,
    pub(super) scratch: Scratch,
    /// The heavy colour's table, then the lean one's.
    pub(super) tables: [Table; 2],
}

/// Which parts of a region's sum are kept apart. Those of one even row set lie together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Parts<'a> {
    EvenRows,
    /// Each even row set with each odd one.
    Units,
    /// Each even row set with each even column set, and that with each odd one.
    Columns,
    /// The solutions with a queen on each of these squares, which are of one lattice. These parts overlap.
    Squares(&'a [Square]),
}

/// The job of summing a region.
pub(crate) struct Sum<'a> {
    pub region: Region<'a>,
    pub parts: Parts<'a>,
    pub tiling: Tiling,
    pub workspace: &'a mut Workspace,
    pub cancel: &'a CancelToken,
    pub on_step: &'a mut dyn FnMut(Step),
}

/// One colour's join on a tile.
#[derive(Clone, Copy)]
pub(super) struct Half<'a> {
    pub stored: Side<'a>,
    pub probes: Side<'a>,
    layout: Layout,
}

type JoinBatch<'a> = dyn FnMut(Probes<'_>, &mut [Table; 2], &mut Scratch) -> Result<(), Cancelled> + 'a;

impl Half<'_> {
    fn cells(&self) -> u64 {
        self.stored.groups() * self.probes.groups()
    }
}

impl Job for Sum<'_> {
    /// A subtotal for each of the parts, and the number of tests.
    type Output = Result<(Vec<u128>, u64), Cancelled>;

    fn run<S: Simd>(mut self, simd: S) -> Self::Output {
        let (each, mut sides) = (self.parts_of_a_slab(), Side::heavy(self.region));
        let mut subtotals = vec![0; self.region.even_rows.len() * each];
        if let Parts::Squares(squares) = self.parts {
            subtotals.resize(squares.len(), 0);
            // Only probes are credited, so for squares in even rows it is the odd ones that are stored.
            sides.rotate_left(1 - squares[0].row % 2);
        }
        self.workspace.generator.constraints = *self.region.constraints;
        let [stored, probes] = sides;
        if !stored.can_match(&probes) {
            self.skip(self.region.cells(), &[Step::StoredHeavy, Step::StoredLean, Step::Summed]);
            return Ok((subtotals, 0));
        }
        self.workspace.scratch.tests = 0;
        let slabs = part_len(stored.rows.len(), self.slabs_that_fit(simd, stored));
        let width = part_len(stored.columns.len(), self.tiling.stored_groups / slabs);
        let height = part_len(probes.columns.len(), self.tiling.probe_groups);
        for (batch, rows) in stored.rows.chunks(slabs).enumerate() {
            let layout = Layout { shape: Shape::padded(rows.len(), height, width), stored_in_rows: false };
            let mut rest = stored.columns;
            while !rest.is_empty() {
                let stored = Side { rows, columns: &rest[..width.min(rest.len())], ..stored };
                let mut heavy = Half { stored, probes, layout };
                self.sum_stored(simd, &mut heavy, height, &mut subtotals[batch * slabs * each..])?;
                rest = &rest[heavy.stored.columns.len()..];
            }
        }
        Ok((subtotals, self.workspace.scratch.tests))
    }
}

impl<'a> Sum<'a> {
    fn parts_of_a_slab(&self) -> usize {
        match self.parts {
            Parts::EvenRows => 1,
            Parts::Units => self.region.odd_rows.len(),
            Parts::Columns => self.region.columns[0].len() * self.region.columns[1].len(),
            Parts::Squares(_) => 0,
        }
    }

    fn skip(&mut self, cells: u64, steps: &[fn(u64) -> Step]) {
        steps.iter().for_each(|step| (self.on_step)(step(cells)));
    }

    /// As many row sets as leave room for several column sets in a stored side.
    fn slabs_that_fit<S: Simd>(&mut self, simd: S, stored: Side<'_>) -> usize {
        let Workspace { generator, placements, .. } = &mut *self.workspace;
        let (rows, columns) = stored.outermost();
        placements.clear();
        generator.generate(simd, stored.lattice, stored.lines(rows, columns), 0, placements);
        (self.tiling.stored_placements / (4 * placements.len().max(1))).clamp(1, self.tiling.slabs)
    }

    /// Sums all that one heavy stored side serves. That side may be cut short to fit in memory.
    fn sum_stored<S: Simd>(
        &mut self,
        simd: S,
        heavy: &mut Half<'a>,
        height: usize,
        subtotals: &mut [u128],
    ) -> Result<(), Cancelled> {
        if !heavy.stored.can_match(&heavy.probes) {
            self.skip(heavy.cells(), &[Step::StoredHeavy, Step::StoredLean, Step::Summed]);
            return Ok(());
        }
        let heavy_stored = self.store(simd, heavy)?;
        (self.on_step)(Step::StoredHeavy(heavy.cells()));
        let mut rest = heavy.probes.columns;
        while !rest.is_empty() {
            let mut tile = *heavy;
            tile.probes.columns = &rest[..height.min(rest.len())];
            self.sum_tile(simd, &mut tile, &heavy_stored, subtotals)?;
            rest = &rest[tile.probes.columns.len()..];
        }
        Ok(())
    }

    /// Sums one tile for every row set of the probes. Its probe columns may be cut short to fit in memory.
    fn sum_tile<S: Simd>(
        &mut self,
        simd: S,
        heavy: &mut Half<'a>,
        heavy_stored: &Stored,
        subtotals: &mut [u128],
    ) -> Result<(), Cancelled> {
        if !heavy.stored.can_match(&heavy.probes) {
            self.skip(heavy.cells(), &[Step::StoredLean, Step::Summed]);
            return Ok(());
        }
        let mut lean = Half {
            stored: heavy.stored.recoloured(heavy.probes.columns),
            probes: heavy.probes.recoloured(heavy.stored.columns),
            layout: Layout { stored_in_rows: true, ..heavy.layout },
        };
        let lean_stored = self.store(simd, &mut lean)?;
        heavy.probes.columns = lean.stored.columns;
        (self.on_step)(Step::StoredLean(lean.cells()));
        for (unit, rows) in heavy.probes.rows.chunks(1).enumerate() {
            let halves = [*heavy, lean].map(|half| Half { probes: Side { rows, ..half.probes }, ..half });
            if let Parts::Squares(squares) = self.parts {
                self.add_squares(simd, halves, [heavy_stored, &lean_stored], squares, subtotals)?;
            } else if self.join(simd, halves[0], heavy_stored, 0)?
                && self.join(simd, halves[1], &lean_stored, 1)?
            {
                let first = if self.parts == Parts::Units { unit } else { 0 };
                for slab in 0..heavy.stored.rows.len() {
                    self.add_slab(
                        simd,
                        halves[0],
                        slab,
                        &mut subtotals[slab * self.parts_of_a_slab() + first..],
                    );
                }
            }
            (self.on_step)(Step::Summed(halves[0].cells()));
        }
        Ok(())
    }

    /// Builds the stored side of `half`, and drops the column sets that did not fit.
    fn store<S: Simd>(&mut self, simd: S, half: &mut Half<'_>) -> Result<Stored, Cancelled> {
        let Workspace { generator, placements, .. } = &mut *self.workspace;
        let sample = half.probes.sample(simd, generator, placements, self.cancel)?;
        let (side, spread_needed) = (half.stored, half.stored.spread_needed(&half.probes));
        placements.clear();
        let mut largest_column = 0;
        for (index, &columns) in side.columns.iter().enumerate() {
            let before = placements.len();
            for (slab, &rows) in side.rows.iter().enumerate() {
                self.cancel.check()?;
                let has_weight =
                    side.lattice.rows.parity == Parity::Odd || side.column_weight(columns, rows) > 0;
                if has_weight && side.spread(rows, columns) >= spread_needed {
                    let group = half.layout.stored_group(slab, index);
                    generator.generate(simd, side.lattice, side.lines(rows, columns), group, placements);
                }
            }
            largest_column = largest_column.max(placements.len() - before);
            if placements.len() + largest_column > self.tiling.stored_placements {
                half.stored.columns = &side.columns[..=index];
                break;
            }
        }
        let method = self.tiling.method.unwrap_or_else(|| Density::best(simd, placements, &sample));
        Stored::build(simd, method, placements, &sample, half.layout, self.cancel)
    }

    /// Fills a table for one row set of the probes. Returns `false`, and may leave it unfilled, if it is all zeros.
    pub(super) fn join<S: Simd>(
        &mut self,
        simd: S,
        half: Half<'_>,
        stored: &Stored,
        table: usize,
    ) -> Result<bool, Cancelled> {
        if !half.probes.can_match(&half.stored) {
            return Ok(false);
        }
        let (cancel, mut any) = (self.cancel, false);
        stored.start(&mut self.workspace.tables[table], &mut self.workspace.scratch);
        self.send_probes(simd, half, None, &mut |probes, tables, scratch| {
            any |= stored.join(simd, probes, Target::Table(&mut tables[table]), scratch, cancel)?;
            Ok(())
        })?;
        stored.finish(simd, &mut self.workspace.tables[table], &self.workspace.scratch);
        Ok(any)
    }

    /// Lists the probes of one row set, in batches: all that can match, or only those with a queen in some `wanted` column.
    pub(super) fn send_probes<S: Simd>(
        &mut self,
        simd: S,
        half: Half<'_>,
        wanted: Option<LineSet>,
        join: &mut JoinBatch<'_>,
    ) -> Result<(), Cancelled> {
        let Workspace { generator, placements, scratch, tables } = &mut *self.workspace;
        let (side, spread_needed) = (half.probes, half.probes.spread_needed(&half.stored));
        let rows = ProbeRows::new(side.lattice, side.lines(side.rows[0], side.columns[0])[0]);
        placements.clear();
        for (group, &columns) in side.columns.iter().enumerate() {
            self.cancel.check()?;
            let lines = side.lines(side.rows[0], columns);
            if side.spread(side.rows[0], columns) >= spread_needed
                && wanted.is_none_or(|it| it & lines[1] != 0)
            {
                generator.generate(simd, side.lattice, lines, group, placements);
            }
            if placements.len() > self.tiling.probe_placements() || group + 1 == side.columns.len() {
                join(Probes { placements, rows: &rows }, tables, scratch)?;
                placements.clear();
            }
        }
        Ok(())
    }

    /// The weight of a slab's two row sets, and those of its rows and its columns of cells.
    pub(super) fn weights(&self, heavy: Half<'_>, slab: usize) -> (u64, [Vec<u64>; 2]) {
        let mut rows = [heavy.stored.rows[slab], heavy.probes.rows[0]];
        rows.rotate_left(heavy.stored.lattice.rows.parity as usize);
        let of_columns = [heavy.probes, heavy.stored].map(|side| side.column_weights(rows[0]).collect());
        (self.region.row_weight(rows[0], rows[1]), of_columns)
    }

    /// Adds the weighted terms of one even and one odd row set, from the filled tables. Unless they are kept apart by
    /// their columns, all go to the first of `subtotals`.
    fn add_slab<S: Simd>(&self, simd: S, heavy: Half<'_>, slab: usize, subtotals: &mut [u128]) {
        let (weight, [row_weights, column_weights]) = &self.weights(heavy, slab);
        if *weight == 0 {
            return;
        }
        let tables = self.workspace.tables.each_ref().map(|table| table.slab(slab));
        let slabs = Slabs { tables, width: heavy.layout.shape.width, row_weights, column_weights };
        let weight = u128::from(*weight);
        if self.parts != Parts::Columns {
            subtotals[0] += weight * slabs.weighted_dot(simd);
            return;
        }
        let [(top, down), (left, across)] = [heavy.probes, heavy.stored].map(|side| {
            let parity = side.lattice.columns.parity as usize;
            let first = self.region.columns[parity].iter().take_while(|&&set| set != side.columns[0]).count();
            (first, if parity == 0 { self.region.columns[1].len() } else { 1 })
        });
        slabs.each_term(|row, column, term| {
            subtotals[(top + row) * down + (left + column) * across] += weight * term;
        });
    }
}
