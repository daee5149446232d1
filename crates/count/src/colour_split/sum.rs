//! Sums a region: cuts it into tiles, joins both colours on each, and takes the weighted dot products.
//!
//! The colour with more queens is *heavy* and the other *lean*. The heavy colour's stored side is the
//! dearest to build, so it sits in the outermost loop. Its table comes first, too: where that is all
//! zeros, the lean colour is never looked at.
//!
//! ```text
//! for each batch of even row sets and tile of "across" column sets:    store heavy
//!     for each tile of "down" column sets:                             store lean
//!         for each odd row set:    join heavy, join lean, dot product of table[batch][down][across]
//! ```

use super::join::{Layout, Method, ProbeRows, Scratch, Stored};
use super::lattice::{Colour, Lattice, Parity, least_spread};
use super::placements::{Generator, Placements};
use super::region::{RankedSet, Region};
use super::table::{SATURATED, Shape, Table, dot};
use crate::cancel::{CancelToken, Cancelled};
use crate::knob;
use crate::simd::Simd;

/// The memory that one thread reuses from task to task.
#[derive(Default)]
pub(crate) struct Workspace {
    generator: Generator,
    placements: Placements,
    scratch: Scratch,
    /// The heavy colour's table, then the lean one's.
    tables: [Table; 2],
}

/// Some groups of one lattice: each of `rows` by each of `columns`.
#[derive(Clone, Copy)]
struct Side<'a> {
    lattice: Lattice,
    rows: &'a [RankedSet],
    columns: &'a [RankedSet],
}

/// One colour's join on a tile.
#[derive(Clone, Copy)]
struct Half<'a> {
    stored: Side<'a>,
    probes: Side<'a>,
    layout: Layout,
}

struct Summer<'a, S> {
    simd: S,
    region: Region<'a>,
    workspace: &'a mut Workspace,
    cancel: &'a CancelToken,
}

pub(crate) fn sum<S: Simd>(
    simd: S,
    region: Region<'_>,
    workspace: &mut Workspace,
    cancel: &CancelToken,
) -> Result<u128, Cancelled> {
    let n = region.n;
    let dark_queens = (region.even_rows[0].lines.count_ones() + region.odd_rows[0].lines.count_ones()) as usize;
    let heavy = if 2 * dark_queens >= n { Colour::Dark } else { Colour::Light };
    let side = |parity, rows| {
        let lattice = Lattice::new(n, heavy, parity);
        Side { lattice, rows, columns: region.columns(lattice.columns.parity) }
    };
    let (stored, probes) = (side(Parity::Even, region.even_rows), side(Parity::Odd, region.odd_rows));
    let mut summer = Summer { simd, region, workspace, cancel };
    let mut total = 0;
    for rows in even_chunks(stored.rows, knob(4)) {
        for columns in even_chunks(stored.columns, knob(5)) {
            total += summer.sum_stored(Side { rows, columns, ..stored }, probes, knob(6))?;
        }
    }
    Ok(total)
}

fn even_chunks<T>(items: &[T], most: usize) -> std::slice::Chunks<'_, T> {
    let size = items.len().div_ceil(items.len().div_ceil(most).max(1)).max(1);
    items.chunks(if most >= 32 { size.next_multiple_of(32).min(most) } else { size })
}

impl Side<'_> {
    /// The lines on which this lattice's queens stand.
    fn lines(&self, rows: RankedSet, columns: RankedSet) -> [u16; 2] {
        let Lattice { colour, rows: all_rows, columns: all_columns } = self.lattice;
        [all_rows.taken_by(colour, rows.lines), all_columns.taken_by(colour, columns.lines)]
    }

    fn queens(&self) -> usize {
        self.lines(self.rows[0], self.columns[0])[0].count_ones() as usize
    }

    fn spread(&self, rows: RankedSet, columns: RankedSet) -> u32 {
        let [rows, columns] = self.lines(rows, columns);
        self.lattice.rows.spread(rows) + self.lattice.columns.spread(columns)
    }

    fn greatest_spread(&self) -> u32 {
        let (rows, columns) = (self.rows[0], self.columns[0]);
        let by_rows = self.rows.iter().map(|&rows| self.spread(rows, columns)).max();
        let by_columns = self.columns.iter().map(|&columns| self.spread(rows, columns)).max();
        by_rows.unwrap_or(0) + by_columns.unwrap_or(0) - self.spread(rows, columns)
    }

    /// The least spread that a group of `self` needs to match any placement of `other`.
    fn spread_needed(&self, other: &Self) -> u32 {
        least_spread(self.queens() + other.queens()).saturating_sub(other.greatest_spread())
    }
}

impl<'a, S: Simd> Summer<'a, S> {
    fn sum_stored(&mut self, stored: Side<'a>, probes: Side<'a>, down: usize) -> Result<u128, Cancelled> {
        if stored.greatest_spread() < stored.spread_needed(&probes) {
            return Ok(0);
        }
        let tiles = even_chunks(probes.columns, down);
        let height = tiles.clone().next().map_or(0, <[_]>::len);
        let shape = Shape::padded(stored.rows.len(), height, stored.columns.len());
        let heavy = Half { stored, probes, layout: Layout { shape, stored_in_rows: false } };
        let heavy_stored = self.store(heavy)?;
        let mut total = 0;
        for columns in tiles {
            total += self.sum_tile(Half { probes: Side { columns, ..probes }, ..heavy }, &heavy_stored)?;
        }
        Ok(total)
    }

    fn sum_tile(&mut self, heavy: Half<'a>, heavy_stored: &Stored) -> Result<u128, Cancelled> {
        let (n, colour) = (self.region.n, heavy.stored.lattice.colour.other());
        let lean = Half {
            stored: Side { lattice: Lattice::new(n, colour, Parity::Even), columns: heavy.probes.columns, ..heavy.stored },
            probes: Side { lattice: Lattice::new(n, colour, Parity::Odd), columns: heavy.stored.columns, ..heavy.probes },
            layout: Layout { stored_in_rows: true, ..heavy.layout },
        };
        let (mut lean_stored, mut total) = (None, 0);
        for &odd_rows in heavy.probes.rows {
            if !self.join(heavy, heavy_stored, odd_rows, 0)? {
                continue;
            }
            let lean_stored = match &lean_stored {
                Some(stored) => stored,
                None => lean_stored.insert(self.store(lean)?),
            };
            self.join(lean, lean_stored, odd_rows, 1)?;
            for slab in 0..heavy.stored.rows.len() {
                let weight = self.region.row_weight(heavy.stored.rows[slab], odd_rows);
                if weight > 0 {
                    total += u128::from(weight) * self.weighted_dot([heavy, lean], slab, odd_rows)?;
                }
            }
        }
        Ok(total)
    }

    fn store(&mut self, half: Half<'_>) -> Result<Stored, Cancelled> {
        let sample = self.sample(half.probes)?;
        let Workspace { generator, placements, .. } = &mut *self.workspace;
        let (side, spread_needed) = (half.stored, half.stored.spread_needed(&half.probes));
        placements.clear();
        for (slab, &rows) in side.rows.iter().enumerate() {
            for (index, &columns) in side.columns.iter().enumerate() {
                self.cancel.check()?;
                if columns.column_weight(rows) > 0 && side.spread(rows, columns) >= spread_needed {
                    let group = half.layout.stored_group(slab, index);
                    generator.generate(self.simd, side.lattice, side.lines(rows, columns), group, placements);
                }
            }
        }
        let method = Method::best(self.simd, placements.diagonals(), &sample);
        Stored::build(self.simd, method, placements, &sample, half.layout, self.cancel)
    }

    /// The diagonals of some placements from groups all over `side`.
    fn sample(&mut self, side: Side<'_>) -> Result<Vec<u64>, Cancelled> {
        const GROUPS: usize = 16;
        let Workspace { generator, placements, .. } = &mut *self.workspace;
        let mut sample = Vec::new();
        for turn in 0..GROUPS.min(side.rows.len() * side.columns.len()) {
            self.cancel.check()?;
            let rows = side.rows[turn * side.rows.len() / GROUPS];
            let columns = side.columns[turn * 7 % GROUPS * side.columns.len() / GROUPS];
            placements.clear();
            generator.generate(self.simd, side.lattice, side.lines(rows, columns), 0, placements);
            sample.extend(placements.diagonals().iter().step_by(placements.len().div_ceil(16).max(1)));
        }
        Ok(sample)
    }

    fn join(&mut self, half: Half<'_>, stored: &Stored, rows: RankedSet, table: usize) -> Result<bool, Cancelled> {
        let Workspace { generator, placements, scratch, tables } = &mut *self.workspace;
        let (side, spread_needed) = (half.probes, half.probes.spread_needed(&half.stored));
        placements.clear();
        for (group, &columns) in side.columns.iter().enumerate() {
            self.cancel.check()?;
            if side.spread(rows, columns) >= spread_needed {
                generator.generate(self.simd, side.lattice, side.lines(rows, columns), group, placements);
            }
        }
        if placements.is_empty() && table == 0 {
            return Ok(false);
        }
        let probe_rows = ProbeRows::new(side.lattice, side.lines(rows, side.columns[0])[0]);
        stored.join(self.simd, (placements, &probe_rows), &mut tables[table], scratch, self.cancel)
    }

    /// The sum over one slab of heavy cell x lean cell x column weight.
    fn weighted_dot(&mut self, halves: [Half<'_>; 2], slab: usize, odd_rows: RankedSet) -> Result<u128, Cancelled> {
        let even_rows = halves[0].stored.rows[slab];
        let weights = |sets: &[RankedSet]| sets.iter().map(|set| set.column_weight(even_rows)).collect::<Vec<_>>();
        let (down, across) = (weights(halves[0].probes.columns), weights(halves[0].stored.columns));
        let [heavy, lean] = self.workspace.tables.each_ref().map(|table| table.slab(slab));
        let width = halves[0].layout.shape.width;
        let Some(unweighted) = dot(self.simd, heavy, lean) else {
            let _ = (SATURATED, odd_rows);
            todo!()
        };
        // Nearly every cell has the same weight. Those of weight 0 were never counted, and the few rows
        // and columns in between are corrected one cell at a time.
        let usual = down.iter().max().min(across.iter().max()).copied().unwrap_or(0);
        let unusual = |weight: u64| 0 < weight && weight < usual;
        let term = |row: usize, column: usize| u64::from(heavy[row * width + column]) * u64::from(lean[row * width + column]);
        let mut excess = 0;
        for (row, &weight) in down.iter().enumerate().filter(|&(_, &weight)| unusual(weight)) {
            excess += (usual - weight) * (0..across.len()).map(|column| term(row, column)).sum::<u64>();
        }
        for (column, &weight) in across.iter().enumerate().filter(|&(_, &weight)| unusual(weight)) {
            let further = |row: usize| down[row].min(usual).saturating_sub(weight) * term(row, column);
            excess += (0..down.len()).map(further).sum::<u64>();
        }
        Ok(u128::from(usual * unweighted - excess))
    }
}
