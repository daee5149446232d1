//! Counts the solutions that a rotation leaves unchanged, and from them the distinct solutions.
//!
//! Such a solution is fixed by half or a quarter of its queens, so a plain search finds them all in a
//! small part of the time that the full count takes.

use queens_board::{CancelToken, Cancelled};

use crate::bits::{lowest, ones};
use crate::size::Size;

/// A rotation of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// By 180 degrees.
    Half,
    /// By 90 degrees.
    Quarter,
}

impl Turn {
    /// Both turns.
    pub const ALL: &[Self] = &[Self::Half, Self::Quarter];

    /// The turn's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Half => "half-turn",
            Self::Quarter => "quarter-turn",
        }
    }
}

/// The lines that queens hold. Bit r + c of `rising` and bit c - r + n - 1 of `falling` go through (r, c).
#[derive(Clone, Copy, Default)]
struct Taken {
    rows: u32,
    columns: u32,
    rising: u64,
    falling: u64,
}

struct Search<'a> {
    n: usize,
    turn: Turn,
    cancel: &'a CancelToken,
}

/// The number of solutions that differ by more than a rotation or a reflection, by Burnside's lemma.
/// `None` if the three counts cannot belong to one board.
pub fn distinct(size: Size, total: u128, half_turn: u128, quarter_turn: u128) -> Option<u128> {
    // A reflection leaves a solution unchanged only if it has at most one queen.
    let reflections = if size.get() <= 1 { 4 } else { 0 };
    let fixed = total + half_turn + 2 * quarter_turn + reflections;
    fixed.is_multiple_of(8).then_some(fixed / 8)
}

/// How many parts [`count_part`] cuts the search into.
pub fn parts(size: Size) -> usize {
    (size.get() / 2 * size.get()).max(1)
}

/// One part of the number of solutions that `turn` leaves unchanged: those with given columns for the top
/// queen and the next that is placed, and their mirror images.
pub fn count_part(size: Size, turn: Turn, part: usize, cancel: &CancelToken) -> Result<u128, Cancelled> {
    let search = Search { n: size.get(), turn, cancel };
    if search.n <= 1 {
        return Ok(1);
    }
    // The middle row of an odd board is its own image, so its queen is in the centre.
    let centre = (search.n % 2 == 1).then(|| search.place(Taken::default(), search.n / 2, search.n / 2));
    match search.place_with_images(centre.flatten().unwrap_or_default(), 0, part / search.n) {
        Some(taken) => Ok(2 * u128::from(search.complete(taken, 1 << (part % search.n))?)),
        None => Ok(0),
    }
}

impl Search<'_> {
    /// With the next queen in one of `columns`. A finished board counts as if it had one more, in the first.
    fn complete(&self, taken: Taken, columns: u32) -> Result<u64, Cancelled> {
        let free_rows = lowest(self.n.div_ceil(2)) & !taken.rows;
        if free_rows == 0 {
            return Ok((columns & 1).into());
        }
        self.cancel.check()?;
        // Rows near the middle first: their diagonals are the longest, and prune the most.
        let row = free_rows.ilog2() as usize;
        let attacked = taken.columns | (taken.rising >> row | taken.falling >> (self.n - 1 - row)) as u32;
        let mut count = 0;
        for column in ones(columns & !attacked) {
            if let Some(taken) = self.place_with_images(taken, row, column) {
                count += self.complete(taken, lowest(self.n))?;
            }
        }
        Ok(count)
    }

    #[inline(always)]
    fn place_with_images(&self, taken: Taken, row: usize, column: usize) -> Option<Taken> {
        let (far_row, far_column) = (self.n - 1 - row, self.n - 1 - column);
        let taken = self.place(self.place(taken, row, column)?, far_row, far_column)?;
        match self.turn {
            Turn::Half => Some(taken),
            Turn::Quarter => self.place(self.place(taken, column, far_row)?, far_column, row),
        }
    }

    #[inline(always)]
    fn place(&self, taken: Taken, row: usize, column: usize) -> Option<Taken> {
        let (rows, columns) = (1 << row, 1 << column);
        let (rising, falling) = (1 << (row + column), 1 << (column + self.n - 1 - row));
        let clashes = u64::from(taken.rows & rows | taken.columns & columns)
            | taken.rising & rising
            | taken.falling & falling;
        (clashes == 0).then_some(Taken {
            rows: taken.rows | rows,
            columns: taken.columns | columns,
            rising: taken.rising | rising,
            falling: taken.falling | falling,
        })
    }
}
