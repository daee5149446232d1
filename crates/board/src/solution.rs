//! An answer: a queen in every row.

use crate::Square;

/// The column of each row's queen. Solutions are ordered lexicographically.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(Vec<u32>);

impl Solution {
    /// Each row's column, from 0, starting with the top row.
    pub fn columns(&self) -> &[u32] {
        &self.0
    }

    pub(crate) fn into_columns(self) -> Vec<u32> {
        self.0
    }

    /// The queens, from the top row down.
    pub fn queens(&self) -> impl ExactSizeIterator<Item = Square> + Clone {
        self.0.iter().enumerate().map(|(row, &column)| Square::new(row, column as usize))
    }
}

/// Takes each row's column, from 0. Nothing is checked.
impl From<Vec<u32>> for Solution {
    fn from(columns: Vec<u32>) -> Self {
        Self(columns)
    }
}
