//! A random solution in linear time: place nearly all queens greedily, then make room for the rest.
//!
//! The greedy part pairs the empty rows with the unused columns in passes, and keeps the pairs that are safe.
//! Its lists are read in order, and the diagonals of a whole batch are looked up before anything depends on
//! them. That keeps the time linear when they outgrow the cache.

use queens_board::Piece;
use queens_count::{CancelToken, Cancelled};

use super::{BATCH, Dice, shuffled};
use crate::bits::ones;

/// The column of a row with no queen. It is out of a knight's reach.
const EMPTY: u32 = u32::MAX;

/// The greedy part ends after this many passes in a row that place nothing.
const IDLE_PASSES: u32 = 8;

/// The search starts afresh after this many moves in a row that fill no row.
const IDLE_MOVES: u32 = 20_000;

/// The columns of a solution, which must exist, and the number of squares tried.
pub(super) fn search(
    n: usize,
    piece: Piece,
    dice: &mut Dice,
    cancel: &CancelToken,
) -> Result<(Vec<u32>, u64), Cancelled> {
    let mut tries = 0;
    loop {
        let mut board = Board::new(n, piece, shuffled(n, dice, cancel)?);
        let mut idle = 0;
        while idle < IDLE_PASSES && !board.empty_rows.is_empty() {
            let empty = board.empty_rows.len();
            tries += empty as u64;
            board.unused_columns.rotate_left(dice.below(empty));
            board.pair_off(cancel)?;
            idle = if board.empty_rows.len() < empty { 0 } else { idle + 1 };
        }
        idle = 0;
        while idle < IDLE_MOVES && !board.empty_rows.is_empty() {
            cancel.check()?;
            tries += 1;
            idle = if board.make_room(dice) { 0 } else { idle + 1 };
        }
        if board.empty_rows.is_empty() {
            return Ok((board.columns, tries));
        }
    }
}

/// Queens that do not attack each other.
struct Board {
    piece: Piece,
    columns: Vec<u32>,
    empty_rows: Vec<u32>,
    /// As many as there are empty rows.
    unused_columns: Vec<u32>,
    /// A bit for each diagonal that is attacked.
    rising: Vec<u64>,
    falling: Vec<u64>,
}

impl Board {
    fn new(n: usize, piece: Piece, unused_columns: Vec<u32>) -> Self {
        let diagonals = || vec![0; (2 * n).div_ceil(64)];
        let (columns, empty_rows) = (vec![EMPTY; n], (0..n as u32).collect());
        Self { piece, columns, empty_rows, unused_columns, rising: diagonals(), falling: diagonals() }
    }

    /// Offers each empty row the unused column at the same place in its list.
    fn pair_off(&mut self, cancel: &CancelToken) -> Result<(), Cancelled> {
        let (mut left, all) = (0, self.empty_rows.len());
        for batch in (0..all).step_by(BATCH).map(|start| start..all.min(start + BATCH)) {
            cancel.check()?;
            let mut hopeful = 0u64;
            for index in batch.clone().rev() {
                let clear = self.diagonals_are_clear(self.empty_rows[index], self.unused_columns[index]);
                hopeful = hopeful << 1 | u64::from(clear);
            }
            let mut placed = 0u64;
            for offset in ones(hopeful) {
                let index = batch.start + offset;
                let safe = self.place_if_safe(self.empty_rows[index], self.unused_columns[index]);
                placed |= u64::from(safe) << offset;
            }
            for index in ones(!placed & u64::MAX >> (BATCH - batch.len())).map(|offset| batch.start + offset)
            {
                self.empty_rows[left] = self.empty_rows[index];
                self.unused_columns[left] = self.unused_columns[index];
                left += 1;
            }
        }
        self.empty_rows.truncate(left);
        self.unused_columns.truncate(left);
        Ok(())
    }

    /// Moves a random queen to an empty row or an unused column if that is safe, and tries a new queen on
    /// the line that she left. Returns whether there is now one more.
    fn make_room(&mut self, dice: &mut Dice) -> bool {
        let [row_at, column_at] = [(); 2].map(|()| dice.below(self.empty_rows.len()));
        let (row, column) = (self.empty_rows[row_at], self.unused_columns[column_at]);
        let other_row = dice.below(self.columns.len()) as u32;
        let other_column = std::mem::replace(&mut self.columns[other_row as usize], EMPTY);
        if other_column != EMPTY {
            self.flip_diagonals(other_row, other_column);
            if self.place_if_safe(row, other_column) {
                self.empty_rows[row_at] = other_row;
            } else if self.place_if_safe(other_row, column) {
                self.unused_columns[column_at] = other_column;
            } else {
                self.place_if_safe(other_row, other_column);
            }
        }
        let placed = self.place_if_safe(self.empty_rows[row_at], self.unused_columns[column_at]);
        if placed {
            self.empty_rows.swap_remove(row_at);
            self.unused_columns.swap_remove(column_at);
        }
        placed
    }

    /// The row must be empty and the column unused.
    #[inline(always)]
    fn place_if_safe(&mut self, row: u32, column: u32) -> bool {
        let safe = self.diagonals_are_clear(row, column)
            && !(self.piece.attacks_as_knight() && self.knight_attacks(row, column));
        if safe {
            self.flip_diagonals(row, column);
            self.columns[row as usize] = column;
        }
        safe
    }

    #[inline(always)]
    fn diagonals_are_clear(&self, row: u32, column: u32) -> bool {
        let (rising, falling) = self.diagonals(row, column);
        (self.rising[rising / 64] >> (rising % 64) | self.falling[falling / 64] >> (falling % 64)) & 1 == 0
    }

    #[inline(always)]
    fn flip_diagonals(&mut self, row: u32, column: u32) {
        let (rising, falling) = self.diagonals(row, column);
        self.rising[rising / 64] ^= 1 << (rising % 64);
        self.falling[falling / 64] ^= u64::from(self.piece.attacks_falling()) << (falling % 64);
    }

    #[inline(always)]
    fn diagonals(&self, row: u32, column: u32) -> (usize, usize) {
        let (row, column) = (row as usize, column as usize);
        (row + column, row + self.columns.len() - column)
    }

    fn knight_attacks(&self, row: u32, column: u32) -> bool {
        [(-2, 1), (-1, 2), (1, 2), (2, 1)].into_iter().any(|(down, sideways)| {
            let other = self.columns.get(row.wrapping_add_signed(down) as usize);
            other.is_some_and(|other| other.abs_diff(column) == sideways)
        })
    }
}
