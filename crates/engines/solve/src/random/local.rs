//! A random solution in linear time: place nearly all queens greedily, then make room for the rest.
//!
//! The greedy part keeps a small pool of empty rows and unused columns, pairs them off again and again, and tops
//! it up as queens are placed. The rows arrive a band at a time, shuffled, each band with its own random share
//! of the columns in ascending order. So the diagonals in use at any moment are few and close together, and
//! the time stays linear on boards that outgrow the cache.

use queens_board::{CancelToken, Cancelled, Piece};

use super::{Dice, shuffled};

/// The column of a row with no queen. It is out of a knight's reach.
const EMPTY: u32 = u32::MAX;

/// A band has about this many rows.
const BAND: usize = 1 << 17;

/// The pool is topped up with this many rows and columns at a time.
const BATCH: usize = 64;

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
        let (mut board, mut top) = (Board::new(n, piece), 0);
        for columns in deal_columns(n, dice, cancel)? {
            let rows = shuffled(columns.len(), dice, cancel)?;
            let bottom = top + rows.len() as u32;
            for (rows, columns) in rows.chunks(BATCH).zip(columns.chunks(BATCH)) {
                board.fetch_diagonals(top, bottom - 1, columns[0], columns[columns.len() - 1]);
                board.empty_rows.extend(rows.iter().map(|row| top + row));
                board.unused_columns.extend(columns);
                board.pair_off(dice);
            }
            top = bottom;
        }
        board.repeat(Board::pair_off, IDLE_PASSES, dice, cancel)?;
        board.repeat(Board::make_room, IDLE_MOVES, dice, cancel)?;
        tries += board.tries;
        if board.empty_rows.is_empty() {
            return Ok((board.columns, tries));
        }
    }
}

/// Gives each column to a random band.
fn deal_columns(n: usize, dice: &mut Dice, cancel: &CancelToken) -> Result<Vec<Vec<u32>>, Cancelled> {
    let room = n.min(BAND + BAND / 32);
    let mut bands: Vec<_> = (0..n.div_ceil(BAND)).map(|_| Vec::with_capacity(room)).collect();
    for column in 0..n {
        if column % BAND == 0 {
            cancel.check()?;
        }
        let band = dice.below(bands.len());
        bands[band].push(column as u32);
    }
    Ok(bands)
}

/// Queens that do not attack each other.
struct Board {
    piece: Piece,
    columns: Vec<u32>,
    /// The pool.
    empty_rows: Vec<u32>,
    /// As many as there are empty rows.
    unused_columns: Vec<u32>,
    /// A bit for each diagonal that is attacked.
    rising: Vec<u64>,
    falling: Vec<u64>,
    tries: u64,
}

impl Board {
    fn new(n: usize, piece: Piece) -> Self {
        let diagonals = || vec![0; (2 * n).div_ceil(64)];
        Self {
            piece,
            columns: vec![EMPTY; n],
            empty_rows: Vec::new(),
            unused_columns: Vec::new(),
            rising: diagonals(),
            falling: diagonals(),
            tries: 0,
        }
    }

    /// Repeats `step` until the pool is empty, or it has placed nothing `patience` times in a row.
    fn repeat(
        &mut self,
        step: fn(&mut Self, &mut Dice),
        patience: u32,
        dice: &mut Dice,
        cancel: &CancelToken,
    ) -> Result<(), Cancelled> {
        let mut idle = 0;
        while idle < patience && !self.empty_rows.is_empty() {
            cancel.check()?;
            let before = self.empty_rows.len();
            step(self, dice);
            idle = if self.empty_rows.len() < before { 0 } else { idle + 1 };
        }
        Ok(())
    }

    /// Brings into the cache, all at once, the diagonals that a band first meets in these columns.
    fn fetch_diagonals(&self, top: u32, bottom: u32, left: u32, right: u32) {
        let word = |row, column| <[usize; 2]>::from(self.diagonals(row, column)).map(|bit| bit / 64);
        let rising = &self.rising[word(bottom, left)[0]..=word(bottom, right)[0]];
        let falling = &self.falling[word(top, right)[1]..=word(top, left)[1]];
        std::hint::black_box(rising.iter().chain(falling).fold(0, |all, word| all ^ word));
    }

    /// Offers each row of the pool one of its columns.
    fn pair_off(&mut self, dice: &mut Dice) {
        let (mut left, all) = (0, self.empty_rows.len());
        self.unused_columns.rotate_left(dice.below(all));
        for index in 0..all {
            let (row, column) = (self.empty_rows[index], self.unused_columns[index]);
            if !self.place_if_safe(row, column) {
                (self.empty_rows[left], self.unused_columns[left]) = (row, column);
                left += 1;
            }
        }
        self.empty_rows.truncate(left);
        self.unused_columns.truncate(left);
    }

    /// Moves a random queen to an empty row or an unused column if that is safe, and tries a new queen on
    /// the line that she left.
    fn make_room(&mut self, dice: &mut Dice) {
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
        if self.place_if_safe(self.empty_rows[row_at], self.unused_columns[column_at]) {
            self.empty_rows.swap_remove(row_at);
            self.unused_columns.swap_remove(column_at);
        }
    }

    /// The row must be empty and the column unused.
    #[inline(always)]
    fn place_if_safe(&mut self, row: u32, column: u32) -> bool {
        self.tries += 1;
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
