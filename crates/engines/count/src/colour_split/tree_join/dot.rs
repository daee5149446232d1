//! The weighted dot product of the two colours' tables, one slab at a time.

use super::table::Slab;
use crate::simd::{Simd, enable};

/// The same slab of both tables. A cell's weight is the lesser of its row's and its column's, and where
/// that is 0, one of the two tables holds 0.
pub(crate) struct Slabs<'a> {
    pub tables: [Slab<'a>; 2],
    pub width: usize,
    pub row_weights: &'a [u64],
    pub column_weights: &'a [u64],
}

impl Slabs<'_> {
    pub fn weighted_dot<S: Simd>(&self, simd: S) -> u128 {
        let carried = self.carried().map(|(_, _, term)| term).sum::<u128>();
        u128::from(self.weigh(dot(simd, self.tables[0].cells, self.tables[1].cells))) + carried
    }

    /// Calls `visit` with a row, a column and a weighted product. Those of each cell add up to its term.
    pub fn each_term(&self, mut visit: impl FnMut(usize, usize, u128)) {
        for row in 0..self.row_weights.len() {
            for column in 0..self.column_weights.len() {
                visit(row, column, (self.weight(row, column) * self.product(row, column)).into());
            }
        }
        self.carried().for_each(|(row, column, term)| visit(row, column, term));
    }

    /// (a + carried a)(b + carried b) is ab, and then these two kinds of product.
    fn carried(&self) -> impl Iterator<Item = (usize, usize, u128)> {
        let [a, b] = self.tables;
        let first = a.carried().map(move |(cell, amount)| (cell, amount, b.count(cell)));
        let second = b.carried().map(move |(cell, amount)| (cell, amount, a.cells[cell].into()));
        first.chain(second).map(|(cell, amount, other)| {
            let (row, column) = (cell / self.width, cell % self.width);
            (row, column, u128::from(self.weight(row, column) * amount) * u128::from(other))
        })
    }

    fn weight(&self, row: usize, column: usize) -> u64 {
        self.row_weights[row].min(self.column_weights[column])
    }

    fn product(&self, row: usize, column: usize) -> u64 {
        self.tables.iter().map(|table| u64::from(table.cells[row * self.width + column])).product()
    }

    /// Nearly every cell has the greatest weight, so only the few other rows and columns are read again.
    fn weigh(&self, unweighted: u64) -> u64 {
        let (rows, columns) = (self.row_weights, self.column_weights);
        let usual = rows.iter().max().min(columns.iter().max()).copied().unwrap_or(0);
        let unusual = |&(_, &weight): &(usize, &u64)| 0 < weight && weight < usual;
        let mut excess = 0;
        for (row, weight) in rows.iter().enumerate().filter(unusual) {
            excess +=
                (usual - weight) * (0..columns.len()).map(|column| self.product(row, column)).sum::<u64>();
        }
        for (column, &weight) in columns.iter().enumerate().filter(unusual) {
            let beyond_its_row =
                |row: usize| rows[row].min(usual).saturating_sub(weight) * self.product(row, column);
            excess += (0..rows.len()).map(beyond_its_row).sum::<u64>();
        }
        usual * unweighted - excess
    }
}

fn dot<S: Simd>(simd: S, a: &[u16], b: &[u16]) -> u64 {
    // Products are below 2^30 and weights at most 4, so 64 bits hold the weighted sum.
    assert!(a.len() <= 1 << 30);
    enable!(simd, {
        let mut sum = 0u64;
        for (&a, &b) in a.iter().zip(b) {
            sum = sum.wrapping_add(u32::from(a).wrapping_mul(b.into()).into());
        }
        sum
    })
}
