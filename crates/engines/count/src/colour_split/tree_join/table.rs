//! One colour's counts, a cell for each pair of column sets.

use crate::aligned::Aligned;
use crate::simd::{Simd, enable};

/// A cell never wraps: it stops at this value, which means "too many, count this cell again".
pub(crate) const SATURATED: u16 = u16::MAX;

/// Both sides of a slab are padded with zeros to a multiple of this, a whole vector of cells.
pub(crate) const PADDING: usize = 32;

/// The dimensions of a table: a slab of `height` x `width` cells for each stored row set.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shape {
    pub slabs: usize,
    pub height: usize,
    pub width: usize,
}

#[derive(Default)]
pub(crate) struct Table {
    pub shape: Shape,
    pub cells: Aligned<u16>,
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
    }

    pub fn slab(&self, index: usize) -> &[u16] {
        &self.cells[index * self.shape.slab_len()..][..self.shape.slab_len()]
    }

    /// Becomes `source` with every slab transposed.
    pub fn transpose_from<S: Simd>(&mut self, simd: S, source: &Self) {
        self.shape = source.shape.transposed();
        if self.cells.len() != source.cells.len() {
            self.cells.reset(source.cells.len());
        }
        let Shape { height, width, .. } = source.shape;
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
