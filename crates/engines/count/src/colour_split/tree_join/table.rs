//! One colour's counts, a cell for each pair of column sets.

use std::collections::BTreeMap;

use crate::aligned::Aligned;
use crate::simd::{Simd, enable};

/// A cell's top bit. A join may add less than this to a cell at a time, and must then [carry](Table::carry) that bit.
pub(crate) const CARRY: u16 = 1 << 15;

/// Both sides of a slab are padded with zeros to a multiple of this, a whole vector of cells.
pub(crate) const PADDING: usize = 32;

/// The dimensions of a table: a slab of `height` x `width` cells for each stored row set.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shape {
    pub slabs: usize,
    pub height: usize,
    pub width: usize,
}

/// A count is its cell plus what has been carried from there.
#[derive(Default)]
pub(crate) struct Table {
    pub shape: Shape,
    pub cells: Aligned<u16>,
    /// Only large groups have so many matches, and few of those are stored at once. So this stays small.
    carried: BTreeMap<usize, u64>,
}

/// One slab of a table. Its cells are numbered from 0, row by row.
#[derive(Clone, Copy)]
pub(crate) struct Slab<'a> {
    pub cells: &'a [u16],
    first: usize,
    carried: &'a BTreeMap<usize, u64>,
}

impl Slab<'_> {
    pub fn count(self, cell: usize) -> u64 {
        u64::from(self.cells[cell]) + self.carried.get(&(self.first + cell)).unwrap_or(&0)
    }

    /// The cells from which something has been carried, each with that amount.
    pub fn carried(self) -> impl Iterator<Item = (usize, u64)> {
        let carried = self.carried.range(self.first..self.first + self.cells.len());
        carried.map(move |(cell, &amount)| (cell - self.first, amount))
    }
}

impl Shape {
    pub fn padded(slabs: usize, height: usize, width: usize) -> Self {
        Self { slabs, height: height.next_multiple_of(PADDING), width: width.next_multiple_of(PADDING) }
    }

    pub fn transposed(self) -> Self {
        Self { height: self.width, width: self.height, ..self }
    }

    pub fn slab_len(self) -> usize {
        self.height * self.width
    }
}

impl Table {
    pub fn reset(&mut self, shape: Shape) {
        self.shape = shape;
        self.cells.reset(shape.slabs * shape.slab_len());
        self.carried.clear();
    }

    /// Brings a cell below [`CARRY`] again.
    #[inline(always)]
    pub fn carry(&mut self, cell: usize) {
        if self.cells[cell] >= CARRY {
            self.put(cell, self.cells[cell].into());
        }
    }

    /// The same for a whole row, in which few cells need it.
    pub fn carry_row(&mut self, row: usize) {
        for first in (row * self.shape.width..(row + 1) * self.shape.width).step_by(PADDING) {
            if self.cells[first..][..PADDING].iter().fold(0, |bits, cell| bits | cell) >= CARRY {
                (first..first + PADDING).for_each(|cell| self.carry(cell));
            }
        }
    }

    /// Multiplies each count of a slab by the lesser of its row's factor and its column's.
    pub fn multiply<S: Simd>(&mut self, simd: S, slab: usize, rows: &[u16], columns: &[u16]) {
        let (first, width) = (slab * self.shape.slab_len(), self.shape.width);
        let factor =
            |cell: usize| u64::from(rows[(cell - first) / width].min(columns[(cell - first) % width]));
        let cells = first..first + rows.len() * width;
        self.carried.range_mut(cells.clone()).for_each(|(&cell, amount)| *amount *= factor(cell));
        let mut padded = columns.to_vec();
        padded.resize(width, 0);
        enable!(simd, {
            for (start, &row) in cells.step_by(width).zip(rows) {
                let cells = &mut self.cells[start..][..width];
                if u32::from(cells.iter().fold(0, |bits, cell| bits | cell)) * u32::from(row) < CARRY.into() {
                    for (cell, &column) in cells.iter_mut().zip(&padded) {
                        *cell = cell.wrapping_mul(row.min(column));
                    }
                } else {
                    for cell in start..start + columns.len() {
                        self.put(cell, u64::from(self.cells[cell]) * factor(cell));
                    }
                }
            }
        });
    }

    /// Divides every count by [`CARRY`], rounding down. Returns `false`, and changes nothing, if none has carried.
    pub fn divide_by_carry(&mut self) -> bool {
        let carried = std::mem::take(&mut self.carried);
        if !carried.is_empty() {
            self.cells.fill(0);
        }
        carried.iter().for_each(|(&cell, amount)| self.put(cell, amount / u64::from(CARRY)));
        !carried.is_empty()
    }

    /// Sets a cell, and carries what does not fit.
    #[cold]
    fn put(&mut self, cell: usize, value: u64) {
        let rest = value % u64::from(CARRY);
        self.cells[cell] = rest as u16;
        if value > rest {
            *self.carried.entry(cell).or_default() += value - rest;
        }
    }

    pub fn slab(&self, index: usize) -> Slab<'_> {
        let first = index * self.shape.slab_len();
        Slab { cells: &self.cells[first..][..self.shape.slab_len()], first, carried: &self.carried }
    }

    /// Becomes `source` with every slab transposed.
    pub fn transpose_from<S: Simd>(&mut self, simd: S, source: &Self) {
        self.shape = source.shape.transposed();
        if self.cells.len() != source.cells.len() {
            self.cells.reset(source.cells.len());
        }
        let Shape { height, width, .. } = source.shape;
        self.carried.clear();
        for (&cell, &amount) in &source.carried {
            let (slab, row, column) = (cell / (height * width), cell / width % height, cell % width);
            self.carried.insert((slab * width + column) * height + row, amount);
        }
        enable!(simd, {
            let slabs = source.cells.chunks_exact(height * width);
            for (from, to) in slabs.zip(self.cells.chunks_exact_mut(height * width)) {
                let (from, to) = (from.as_chunks::<32>().0, to.as_chunks_mut::<8>().0);
                for (across, columns) in to.chunks_exact_mut(32 * height / 8).enumerate() {
                    for (down, rows) in from.chunks_exact(8 * width / 32).enumerate() {
                        let square = simd
                            .transpose_cells(std::array::from_fn(|row| &rows[row * (width / 32) + across]));
                        for (i, parts) in square.iter().enumerate() {
                            for (j, &column) in parts.iter().enumerate() {
                                columns[(8 * j + i) * (height / 8) + down] = column;
                            }
                        }
                    }
                }
            }
        });
    }
}
