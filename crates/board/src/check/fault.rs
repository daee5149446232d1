//! One thing that is wrong with a board.

use crate::Square;

/// How one piece attacks another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Line {
    /// Along a row.
    Row,
    /// Along a column.
    Column,
    /// Along a diagonal where row + column is constant.
    Rising,
    /// Along a diagonal where row - column is constant.
    Falling,
    /// By a knight's move.
    Knight,
}

/// One thing that is wrong with a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// Two pieces attack each other. Pieces between them do not shield them.
    Attack {
        /// The upper piece, or the left one if they share a row.
        first: Square,
        /// The other.
        second: Square,
        /// How they attack.
        line: Line,
    },
    /// A piece stands on a blocked square.
    Blocked(Square),
    /// A piece stands on an excluded diagonal.
    Excluded(Square),
    /// A given piece is not on the board.
    Missing(Square),
}

impl Line {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Rising => "rising-diagonal",
            Self::Falling => "falling-diagonal",
            Self::Knight => "knight-move",
        }
    }
}

impl Fault {
    /// The fault in words, with squares named as on a board of side `n`.
    pub fn describe(&self, n: usize) -> String {
        match *self {
            Self::Attack { first, second, line } => {
                let wraps = first.row.abs_diff(second.row) != first.column.abs_diff(second.column);
                let how = match line {
                    Line::Row => "along a row",
                    Line::Column => "along a column",
                    Line::Rising | Line::Falling if wraps => "along a diagonal that wraps around",
                    Line::Rising | Line::Falling => "along a diagonal",
                    Line::Knight => "by a knight's move",
                };
                format!("{} and {} attack each other {how}", first.name(n), second.name(n))
            }
            Self::Blocked(square) => format!("{} stands on a blocked square", square.name(n)),
            Self::Excluded(square) => format!("{} stands on an excluded diagonal", square.name(n)),
            Self::Missing(square) => format!("{} is given, but missing from the board", square.name(n)),
        }
    }
}
