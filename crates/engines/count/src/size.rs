//! The sizes of board that can be counted.

/// The side of a board whose solutions can be counted: from 0 to [`Size::MAX`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(usize);

/// A board is too large to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board of size {0} is too large to count: the limit is {max}", max = Size::MAX)]
pub struct TooLarge(usize);

impl Size {
    /// The diagonals of one colour fill a 64-bit word at this size.
    pub const MAX: usize = 32;

    /// Checks `n` against the limit.
    pub fn new(n: usize) -> Result<Self, TooLarge> {
        if n <= Self::MAX { Ok(Self(n)) } else { Err(TooLarge(n)) }
    }

    /// The side, in squares.
    pub fn get(self) -> usize {
        self.0
    }
}
