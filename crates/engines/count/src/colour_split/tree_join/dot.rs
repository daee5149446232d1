//! The weighted dot product of the two colours' tables, one slab at a time.

use queens_board::Cancelled;

use super::table::SATURATED;
use crate::simd::{Simd, enable};

/// The same slab of both tables. A cell's weight is the lesser of its row's and its column's, and where
/// that is 0, one of the two tables holds 0.
pub(super) struct Slabs<'a> {
    pub tables: [&'a [u16]; 2],
    pub width: usize,
    pub row_weights: &'a [u64],
    pub column_weights: &'a [u64],
}

impl Slabs<'_> {
    /// `recount(table, row, column)` gives the true value of a saturated cell.
    pub fn weighted_dot<S: Simd>(
        &self,
        simd: S,
        recount: impl FnMut(usize, usize, usize) -> Result<u64, Cancelled>,
    ) -> Result<u128, Cancelled> {
        match dot(simd, self.tables) {
            Some(unweighted) => Ok(self.weigh(unweighted).into()),
            None => {
                let mut sum = 0;
                self.each_term(recount, &mut |_, _, term| sum += term).map(|()| sum)
            }
        }
    }

    /// Nearly every cell has the greatest weight, so only the few other rows and columns are read again.
    fn weigh(&self, unweighted: u64) -> u64 {
        let (rows, columns) = (self.row_weights, self.column_weights);
        let usual = rows.iter().max().min(columns.iter().max()).copied().unwrap_or(0);
        let unusual = |&(_, &weight): &(usize, &u64)| 0 < weight && weight < usual;
        let term = |row, column| self.cells(row, column).map(u64::from).into_iter().product::<u64>();
        let mut excess = 0;
        for (row, weight) in rows.iter().enumerate().filter(unusual) {
            excess += (usual - weight) * (0..columns.len()).map(|column| term(row, column)).sum::<u64>();
        }
        for (column, &weight) in columns.iter().enumerate().filter(unusual) {
            let beyond_its_row = |row: usize| rows[row].min(usual).saturating_sub(weight) * term(row, column);
            excess += (0..rows.len()).map(beyond_its_row).sum::<u64>();
        }
        usual * unweighted - excess
    }

    /// Calls `visit` with the row, the column and the weighted product of each cell.
    pub fn each_term(
        &self,
        mut recount: impl FnMut(usize, usize, usize) -> Result<u64, Cancelled>,
        visit: &mut dyn FnMut(usize, usize, u128),
    ) -> Result<(), Cancelled> {
        for (row, &row_weight) in self.row_weights.iter().enumerate() {
            for (column, &column_weight) in self.column_weights.iter().enumerate() {
                let (cells, mut term) = (self.cells(row, column), u128::from(row_weight.min(column_weight)));
                for (table, cell) in cells.into_iter().enumerate() {
                    let matters = cell == SATURATED && !cells.contains(&0);
                    term *= u128::from(if matters { recount(table, row, column)? } else { cell.into() });
                }
                visit(row, column, term);
            }
        }
        Ok(())
    }

    fn cells(&self, row: usize, column: usize) -> [u16; 2] {
        self.tables.map(|table| table[row * self.width + column])
    }
}

/// The plain dot product, unless a cell is saturated.
fn dot<S: Simd>(simd: S, [a, b]: [&[u16]; 2]) -> Option<u64> {
    // Products are below 2^32 and weights at most 4, so 64 bits hold the weighted sum.
    assert!(a.len() <= 1 << 30);
    enable!(simd, {
        let (mut sum, mut largest) = (0u64, 0);
        for (&a, &b) in a.iter().zip(b) {
            sum = sum.wrapping_add(u32::from(a).wrapping_mul(b.into()).into());
            largest = largest.max(a).max(b);
        }
        (largest < SATURATED).then_some(sum)
    })
}
