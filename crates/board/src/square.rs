//! Places on a board.

/// A square. Rows count from 0 at the top, and columns from 0 at the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// From 0, the top row.
    pub row: usize,
    /// From 0, the left column.
    pub column: usize,
}

/// A diagonal of a board of side n, numbered from 0 to 2n - 2. It never wraps, even on a torus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Diagonal {
    /// The squares where row + column is this number.
    Rising(usize),
    /// The squares where row - column + n - 1 is this number.
    Falling(usize),
}

impl Square {
    /// The square in this row and column.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}
