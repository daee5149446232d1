//! The join for a colour where many pairs match: count the matches without looking at them.
//!
//! Each byte of a block holds up to eight placements of one stored group, so a byte's popcount belongs
//! to one cell:
//!
//! ```text
//!           group 17   group 4          group 17
//! test      00100000 | 00000101 | ... | 00000000     one probe against a block
//! tally            9 |        2 | ... |        0     popcounts, added over the probes of one group
//! ```
//!
//! The tallies of all probe groups, transposed, are 64 rows to add to the table.

use std::ops::Range;

use queens_board::{CancelToken, Cancelled};

use super::block::{Block, NO_MATCH, PairTables};
use super::credits::Credits;
use super::layout::Probes;
use super::table::{CARRY, Table};
use crate::aligned::Aligned;
use crate::colour_split::placements::group_of;
use crate::simd::{BYTES, Simd, WORDS, Words, enable};

/// The tests of a block are done in this many steps, each after its part of the prefetching.
const STEPS: usize = 8;

#[derive(Default)]
pub(super) struct Dense {
    pub blocks: Vec<Block>,
    /// The stored group of each byte of each block.
    pub groups: Vec<[u16; BYTES]>,
}

/// The codes of four probes of one group. The last quad of a group is padded with probes that match
/// nothing, so the loop over quads has no branch to mispredict.
type Quad = [u64; 4];

/// The most quads whose matches are sure to fit in a byte, and to be added to a cell at once.
const QUADS_IN_A_BYTE: usize = u8::MAX as usize / 32;
const MOST_QUADS: usize = (CARRY as usize - 1) / 32;

/// The probes that reach one node, prepared once for all of the node's blocks.
#[derive(Default)]
pub(super) struct Quads {
    codes: Vec<u64>,
    /// For each probe group, a byte for each byte of the block.
    tallies: Aligned<u64>,
}

/// The memory for crediting probes.
#[derive(Default)]
pub(super) struct Worths {
    /// For each probe group, what a match is worth in each byte of the block.
    of_bytes: Aligned<u16>,
    /// What each probe has earned at this node.
    of_probes: Vec<u64>,
}

impl Dense {
    /// Adds the matches between `probes` and `blocks` to `table`, which has a row for each stored group.
    pub fn join<S: Simd, const PAIRS: usize>(
        &self,
        simd: S,
        blocks: Range<usize>,
        probes: Probes<'_>,
        (tables, quads): (&mut PairTables, &mut Quads),
        table: &mut Table,
        cancel: &CancelToken,
    ) -> Result<(), Cancelled> {
        quads.gather(probes.placements.codes());
        quads.tallies.reset(WORDS * table.shape.width);
        for block in blocks {
            cancel.check()?;
            tables.fill(simd, &self.blocks[block], probes.rows);
            enable!(simd, {
                quads.tally::<S, PAIRS>(simd, tables, |step| {
                    self.prefetch(simd, [block, block + 1], table, step)
                });
                if any_full(&quads.tallies) {
                    quads.redo_full_tallies::<S, PAIRS>(simd, tables, &self.groups[block], table);
                }
            });
            add_tallies(simd, &quads.tallies, &self.groups[block], table);
        }
        Ok(())
    }

    /// Credits each probe with the cells of its matches in `table`, which has a row for each stored group.
    pub fn credit<S: Simd, const PAIRS: usize>(
        &self,
        simd: S,
        blocks: Range<usize>,
        probes: Probes<'_>,
        (tables, Worths { of_bytes, of_probes }): (&mut PairTables, &mut Worths),
        (table, credits): (&Table, &mut Credits),
        cancel: &CancelToken,
    ) -> Result<(), Cancelled> {
        let codes = probes.placements.codes();
        of_probes.clear();
        of_probes.resize(codes.len(), 0);
        of_bytes.reserve(BYTES * table.shape.width);
        for block in blocks {
            cancel.check()?;
            tables.fill(simd, &self.blocks[block], probes.rows);
            gather_cells(simd, table, &self.groups[block], of_bytes);
            enable!(simd, {
                let (of_bytes, part) = (of_bytes.as_chunks().0, codes.len().div_ceil(STEPS));
                for (step, (codes, worths)) in codes.chunks(part).zip(of_probes.chunks_mut(part)).enumerate()
                {
                    if block + 1 < self.blocks.len() {
                        self.prefetch(simd, [block + 1; 2], table, step);
                    }
                    for (&code, worth) in codes.iter().zip(worths) {
                        let counts = simd.count_bits_in_bytes(tables.test::<S, PAIRS>(simd, code));
                        *worth += u64::from(weigh_bytes(simd, counts, &of_bytes[group_of(code)]));
                    }
                }
            });
        }
        codes.iter().zip(&*of_probes).for_each(|(&code, &worth)| credits.add::<PAIRS>(code, worth));
        Ok(())
    }

    /// One step's part of what follows some tests: a block's rows of the table, and the next block.
    #[inline(always)]
    fn prefetch<S: Simd>(&self, simd: S, [block, next]: [usize; 2], table: &Table, step: usize) {
        if let Some(next) = self.blocks.get(next) {
            next.prefetch(simd, step, STEPS);
        }
        let (cells, width) = (&*table.cells, table.shape.width);
        for &group in &self.groups[block][step * BYTES / STEPS..][..BYTES / STEPS] {
            for line in cells[usize::from(group) * width..][..width].as_chunks::<32>().0 {
                simd.prefetch(line);
            }
        }
    }
}

impl Quads {
    /// `codes` are in order of group.
    fn gather(&mut self, codes: &[u64]) {
        let groups = codes.last().map_or(0, |&code| group_of(code) + 1);
        self.codes.clear();
        self.codes.resize(codes.len() + 3 * groups, NO_MATCH);
        let (padded, mut len, mut group) = (&mut self.codes[..], 0, 0);
        for &code in codes {
            let padding = 3 * usize::from(group_of(code) != group);
            (len, group) = ((len + padding) & !padding, group_of(code));
            padded[len] = code;
            len += 1;
        }
        self.codes.truncate(len.next_multiple_of(4));
    }

    #[inline(always)]
    fn tally<S: Simd, const PAIRS: usize>(&mut self, simd: S, tables: &PairTables, prefetch: impl Fn(usize)) {
        let (quads, tallies): (&[Quad], &mut [Words]) =
            (self.codes.as_chunks().0, self.tallies.as_chunks_mut().0);
        let (mut tally, mut previous) = (simd.splat(0), 0);
        for step in 0..STEPS {
            prefetch(step);
            for quad in &quads[step * quads.len() / STEPS..(step + 1) * quads.len() / STEPS] {
                let group = group_of(quad[0]);
                let carried = simd.and(tally, simd.splat(u64::from(group == previous).wrapping_neg()));
                tally = simd.add_bytes_saturating(carried, count::<S, PAIRS>(simd, tables, quad));
                simd.store(tally, &mut tallies[group]);
                previous = group;
            }
        }
    }

    /// A tally that reached 255 may have lost matches. Such groups are tested again, with wider sums.
    #[inline(always)]
    fn redo_full_tallies<S: Simd, const PAIRS: usize>(
        &mut self,
        simd: S,
        tables: &PairTables,
        stored_groups: &[u16; BYTES],
        table: &mut Table,
    ) {
        for run in self.codes.as_chunks().0.chunk_by(|a: &Quad, b| group_of(a[0]) == group_of(b[0])) {
            let group = group_of(run[0][0]);
            let tally = &mut self.tallies[WORDS * group..][..WORDS];
            if !any_full(tally) {
                continue;
            }
            tally.fill(0);
            for part in run.chunks(MOST_QUADS) {
                let mut totals = [0u16; BYTES];
                for few in part.chunks(QUADS_IN_A_BYTE) {
                    let (mut sum, mut counts) = (simd.splat(0), Words::default());
                    for quad in few {
                        sum = simd.add(sum, count::<S, PAIRS>(simd, tables, quad));
                    }
                    simd.store(sum, &mut counts);
                    for (total, &count) in totals.iter_mut().zip(counts.map(u64::to_le_bytes).as_flattened())
                    {
                        *total += u16::from(count);
                    }
                }
                for (&row, total) in stored_groups.iter().zip(totals) {
                    let cell = usize::from(row) * table.shape.width + group;
                    table.cells[cell] += total;
                    table.carry(cell);
                }
            }
        }
    }
}

/// The matches of a quad in each byte of the block: at most 32.
#[inline(always)]
fn count<S: Simd, const PAIRS: usize>(simd: S, tables: &PairTables, quad: &Quad) -> S::Vector {
    let mut counts = simd.splat(0);
    for &code in simd.loop_over(quad) {
        let lanes = tables.test::<S, PAIRS>(simd, code);
        counts = simd.add(counts, simd.count_bits_in_bytes(lanes));
    }
    counts
}

/// Whether any byte is 255: only then do both its top bit and the carry from its other bits show.
#[inline(always)]
fn any_full(tallies: &[u64]) -> bool {
    const EVERY_BYTE: u64 = u64::MAX / 255;
    let tops =
        tallies.iter().fold(0, |tops, &word| tops | word & ((word & (0x7f * EVERY_BYTE)) + EVERY_BYTE));
    tops & (0x80 * EVERY_BYTE) != 0
}

/// A cell gains at most 255 for each byte of the block.
fn add_tallies<S: Simd>(simd: S, tallies: &[u64], stored_groups: &[u16; BYTES], table: &mut Table) {
    let width = table.shape.width;
    let must_carry = enable!(simd, {
        let (cells, mut bits) = (table.cells.as_chunks_mut::<32>().0, [0; 32]);
        for (step, tallies) in tallies.as_chunks().0.as_chunks().0.as_chunks().0.iter().enumerate() {
            let [low, high] = tallies;
            let (low, high) = (simd.transpose_bytes(low), simd.transpose_bytes(high));
            for i in 0..16 {
                for j in 0..4 {
                    let cells = &mut cells[usize::from(stored_groups[16 * j + i]) * (width / 32) + step];
                    let column = [low[i][j], high[i][j]];
                    *cells = std::array::from_fn(|k| cells[k] + u16::from(column[k / 16][k % 16]));
                    bits = std::array::from_fn(|k| bits[k] | cells[k]);
                }
            }
        }
        bits.iter().fold(0, |all, bits| all | bits) >= CARRY
    });
    if must_carry {
        stored_groups.iter().for_each(|&row| table.carry_row(row.into()));
    }
}

/// The way back from [`add_tallies`]: for each column of the table, its cells in these rows.
fn gather_cells<S: Simd>(simd: S, table: &Table, rows: &[u16; BYTES], out: &mut [u16]) {
    let (cells, width) = (table.cells.as_chunks::<32>().0, table.shape.width);
    enable!(simd, {
        for (step, out) in out.as_chunks_mut::<8>().0.chunks_exact_mut(32 * WORDS).enumerate() {
            for (part, rows) in rows.as_chunks::<8>().0.iter().enumerate() {
                let square = simd.transpose_cells(std::array::from_fn(|i| {
                    &cells[usize::from(rows[i]) * (width / 32) + step]
                }));
                for (i, parts) in square.iter().enumerate() {
                    for (j, &column) in parts.iter().enumerate() {
                        out[(8 * j + i) * WORDS + part] = column;
                    }
                }
            }
        }
    });
}

/// The dot product. Cells are below 2^15, and as signed numbers they let the compiler multiply and add in one instruction.
#[inline(always)]
fn weigh_bytes<S: Simd>(simd: S, counts: S::Vector, cells: &[u16; BYTES]) -> u32 {
    let (mut words, mut sum) = (Words::default(), 0i32);
    simd.store(counts, &mut words);
    for (&count, &cell) in words.map(u64::to_le_bytes).as_flattened().iter().zip(cells) {
        sum = sum.wrapping_add(i32::from(count).wrapping_mul(cell.cast_signed().into()));
    }
    sum.cast_unsigned()
}
