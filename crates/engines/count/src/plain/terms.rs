//! A task's terms and pieces.

use queens_board::{CancelToken, Cancelled};

use super::lists::{Terms, Version, cut_into};
use super::{numbering_1, numbering_2};

/// The terms of a task that have some of its even row sets.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a>(Terms<'a>);

impl<'a> Terms<'a> {
    /// The terms split by their even rows, in order.
    pub fn pieces(self) -> impl Iterator<Item = Piece<'a>> {
        let [even_rows, odd_rows, even_columns, odd_columns] = self.lists;
        let pieces = match self.version {
            Version::One | Version::Three => even_rows.len(),
            Version::Two => even_rows.len().min(16),
        };
        cut_into(even_rows.len(), pieces).map(move |part| {
            Piece(Self { lists: [&even_rows[part], odd_rows, even_columns, odd_columns], ..self })
        })
    }

    pub(super) fn weight(&self) -> u128 {
        match self.version {
            Version::One | Version::Three => numbering_1::weight(*self),
            Version::Two => numbering_2::weight(*self),
        }
    }
}

impl Piece<'_> {
    /// The sum of weight · T over its terms. It counts solutions, of which there are under 32! < 2^118.
    pub fn value(&self, cancel: &CancelToken) -> Result<u128, Cancelled> {
        match self.0.version {
            Version::One | Version::Three => numbering_1::value(self.0, cancel),
            Version::Two => numbering_2::value(self.0, cancel),
        }
    }

    /// Its value if every term were 1.
    pub fn weight(&self) -> u128 {
        self.0.weight()
    }
}
