//! The ladder: seven ways to search for solutions, each a step up from the one before.
//!
//! They are for learning, and they are the oracles of the tests, so they share no code with the colour
//! split. Read them in the order of [`Rung::ALL`].

mod array;
mod bitmask;
mod brute_force;
mod mask;
mod pruned;
mod quick_check;
mod symmetry;

use std::ops::ControlFlow;

use crate::size::Size;

/// Whether a search goes on.
pub type Flow = ControlFlow<()>;

/// Watches a search. Rows and columns count from 0, and rows are filled from the top.
pub trait Observer {
    /// A square is about to be tested.
    fn tried(&mut self, row: usize, column: usize) -> Flow;

    /// A queen was put on a square.
    fn placed(&mut self, _row: usize, _column: usize) {}

    /// That queen was taken back.
    fn removed(&mut self, _row: usize, _column: usize) {}

    /// The queens on the board are a solution, which stands for `copies` solutions.
    fn solved(&mut self, copies: u64) -> Flow;
}

/// One of the ways to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rung {
    /// Builds every board with one queen a row, then tests each.
    BruteForce,
    /// The same, with a cheaper test.
    QuickCheck,
    /// Drops a conflict as soon as it is made.
    Pruned,
    /// Keeps one column a row instead of a whole board.
    Array,
    /// Keeps a table of the squares still free.
    Mask,
    /// Keeps a row of that table in one word.
    Bitmask,
    /// Searches half the board, and mirrors it.
    Symmetry,
}

impl Rung {
    /// From the slowest to the fastest.
    pub const ALL: [Self; 7] = [
        Self::BruteForce,
        Self::QuickCheck,
        Self::Pruned,
        Self::Array,
        Self::Mask,
        Self::Bitmask,
        Self::Symmetry,
    ];

    /// Searches a board until the end, or until `observer` breaks off.
    pub fn search(self, size: Size, observer: &mut impl Observer) -> Flow {
        let n = size.get();
        match self {
            Self::BruteForce => brute_force::search(n, observer),
            Self::QuickCheck => quick_check::search(n, observer),
            Self::Pruned => pruned::search(n, observer),
            Self::Array => array::search(n, observer),
            Self::Mask => mask::search(n, observer),
            Self::Bitmask => bitmask::search(n, observer),
            Self::Symmetry => symmetry::search(n, observer),
        }
    }

    /// A rough guess at the time of a whole search, in seconds.
    pub fn cost(self, size: Size) -> f64 {
        let n = size.get() as f64;
        let boards = n.powf(n);
        // Backtracking places about this many queens: a fit to its counts from n = 8 to 16.
        let placements = 12.0 * n * (1..=size.get()).map(|k| 0.39 * k as f64).product::<f64>();
        let nanoseconds = match self {
            Self::BruteForce => boards * 2.0 * n * n,
            Self::QuickCheck => boards * 2.0 * n,
            Self::Pruned => placements * n * n,
            Self::Array => placements * 0.7 * n * n,
            Self::Mask => placements * 5.0 * n,
            Self::Bitmask => placements * 8.0,
            Self::Symmetry => placements * 4.0,
        };
        nanoseconds * 1e-9
    }
}

/// A board of squares, by row and then column: `true` where a queen stands.
type Grid = Vec<Vec<bool>>;
