//! What a text may leave open.

use crate::reading::{Base, PairOrder};

/// What a text may leave open.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The side of the board.
    pub size: Option<usize>,
    /// How lists and pairs count.
    pub base: Option<Base>,
    /// That the numbers are pairs of coordinates, and in which order.
    pub pairs: Option<PairOrder>,
    /// What a grid's characters mean, beside the usual ones.
    pub marks: Marks,
    /// Whether the first list is a table's header.
    pub header: Option<bool>,
    /// Which doubts matter.
    pub purpose: Purpose,
    /// Whether a text with no board, or with `[]`, is an answer: that there is no solution.
    pub may_be_empty: bool,
}

/// The user's own marks in a grid.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marks {
    /// For a queen.
    pub queen: Option<char>,
    /// For a blocked square.
    pub block: Option<char>,
}

/// What the boards are read for. A text with two readings is refused unless both give the same answer to that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// Not known. A reading that makes no sense for a finished board is not considered.
    #[default]
    Any,
    /// To be completed, so every square matters.
    Puzzle,
    /// To count the completions, which exchanging rows and columns does not change.
    Count,
    /// To be judged, which moving every queen by one does not change either.
    Verdict,
    /// To be judged against a puzzle that stays where it is.
    VerdictOnPuzzle,
}

impl Purpose {
    /// Whether the board is meant to be unfinished.
    pub(super) fn is_puzzle(self) -> bool {
        matches!(self, Self::Puzzle | Self::Count)
    }

    /// Whether it is meant to be finished.
    pub(super) fn is_verdict(self) -> bool {
        matches!(self, Self::Verdict | Self::VerdictOnPuzzle)
    }
}
