//! A task, and what it is made of, for those who record, check or compute it.

use super::cut::Cut;
use crate::colour_split::Join;
use crate::colour_split::region::{RankedSet, Region};

/// Some terms of the sum, with their weights.
#[derive(Clone, Copy, Debug)]
pub struct Task<'a> {
    pub(super) region: Region<'a>,
    pub(super) join: Join,
    pub(super) pieces: usize,
    pub(super) cost: f64,
}

impl<'a> Task<'a> {
    /// A task that is in no plan, to compare engines on chosen terms. Each even row set is a piece, and its cost
    /// means nothing.
    pub fn of_region(region: Region<'a>) -> Self {
        Self { region, join: Join::Tree, pieces: region.even_rows.len(), cost: 1.0 }
    }

    /// The same for a task that is shaped for this one's join.
    pub fn part(&self, region: Region<'a>) -> Self {
        Self { join: self.join, ..Self::of_region(region) }
    }

    /// Its terms and their weights.
    pub fn region(&self) -> Region<'a> {
        self.region
    }

    /// The join that it is shaped for. The other gives the same value, in more time.
    pub fn join(&self) -> Join {
        self.join
    }

    /// The task's parts of the even rows, the odd rows, the even columns and the odd columns.
    pub fn parts(&self) -> [&'a [RankedSet]; 4] {
        let region = self.region;
        [region.even_rows, region.odd_rows, region.columns[0], region.columns[1]]
    }

    /// How many pieces the task has. A piece is all of its terms that have one of a run of its even row sets.
    pub fn pieces(&self) -> usize {
        self.pieces
    }

    /// One piece, as a task of its own.
    ///
    /// # Panics
    /// If there is no such piece.
    pub fn piece(&self, index: usize) -> Self {
        let even_rows = &self.region.even_rows[self.cut().part(index)];
        let cost = self.cost / self.pieces as f64;
        Self { region: Region { even_rows, ..self.region }, pieces: 1, cost, ..*self }
    }

    /// The value of each piece, from that of each even row set.
    pub fn subtotals(&self, by_even_rows: &[u128]) -> Vec<u128> {
        (0..self.pieces).map(|piece| by_even_rows[self.cut().part(piece)].iter().sum()).collect()
    }

    fn cut(&self) -> Cut {
        Cut { len: self.region.even_rows.len(), parts: self.pieces }
    }

    /// How many cells the task covers: the number that its [`Step`](crate::colour_split::Step)s add up to.
    pub fn cells(&self) -> u64 {
        self.region.cells()
    }

    /// A guess at its time, in seconds on one core. It is never 0, and mostly right within a factor of two.
    pub fn cost(&self) -> f64 {
        self.cost
    }
}
