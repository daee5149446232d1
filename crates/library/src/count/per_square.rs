//! For each square, the solutions that have a piece there.

use std::time::Duration;

use queens_board::write::heat_map;
use queens_list::rooks::BigUint;
use queens_runtime::{Limits, Stopwatch};

use super::{Counter, Natural};
use crate::{CancelToken, Diagonal, Error, Piece, Progress, Puzzle, Square};

/// A table has the square of this many counts.
const MAX_SIZE: usize = 128;

/// How many solutions have a piece on each square.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SquareCounts {
    /// From the top, each with a count for every column.
    pub rows: Vec<Vec<Natural>>,
    /// All the solutions. Each row and each column was found to add up to it.
    pub solutions: Natural,
    /// What has been published for `solutions`, if anything. It had no part in the result.
    pub published: Option<u128>,
    /// The time taken.
    pub elapsed: Duration,
}

impl Counter {
    /// Counts, for each square, the solutions with a piece there. The board may have up to 128 rows.
    ///
    /// ```
    /// let table = queens::Counter::new(8).per_square()?;
    /// assert!(table.rows[0][0] == 4 && table.rows[0][3] == 18 && table.solutions == 92);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`run`](Self::run). It does not go with `unique`, `symmetric`, `dark_rows`, a ledger or GPUs.
    pub fn per_square(&self) -> Result<SquareCounts, Error> {
        self.per_square_with_progress(|_| ())
    }

    /// Like [`per_square`](Self::per_square), and calls `on_progress` on this thread as it goes.
    ///
    /// # Errors
    /// As for [`per_square`](Self::per_square).
    pub fn per_square_with_progress(
        &self,
        mut on_progress: impl FnMut(Progress),
    ) -> Result<SquareCounts, Error> {
        self.validate_for_squares()?;
        self.limits.apply(|cancel| self.count_squares(cancel, &mut on_progress))
    }

    fn validate_for_squares(&self) -> Result<(), Error> {
        let cause = if self.unique || self.turn.is_some() || self.dark_rows.is_some() {
            "is of all solutions, not of unique or symmetric ones, or those with given dark rows".into()
        } else if self.ledger.is_some() || self.hardware.is_gpu() {
            "is counted on the processor, with no ledger".into()
        } else if self.n > MAX_SIZE {
            format!("may have up to {MAX_SIZE} rows, not {}", self.n)
        } else {
            return self.validate();
        };
        Err(Error::Invalid(format!("a per-square table {cause}")))
    }

    fn count_squares(
        &self,
        cancel: &CancelToken,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<SquareCounts, Error> {
        let (n, stopwatch) = (self.n, Stopwatch::start());
        let puzzle = self.special.clone().map_or_else(|| Puzzle::new(n), Ok)?;
        let count = |puzzle: Puzzle, on_progress: &mut dyn FnMut(Progress)| {
            let limits = Limits { cancel: cancel.clone(), ..Limits::default() };
            let counter = Self { special: Counter::for_puzzle(&puzzle).special, limits, ..self.clone() };
            Ok::<_, Error>(counter.run_anywhere(on_progress)?.solutions.0)
        };
        let leaders = leaders(&puzzle);
        let is_taken = |square: &Square| {
            puzzle.queens().iter().any(|queen| queen.row == square.row || queen.column == square.column)
        };
        let wanted: Vec<_> =
            squares(n).filter(|square| leaders[place(n, *square)] == *square && !is_taken(square)).collect();
        let (mut counts, mut last_report) = (vec![BigUint::ZERO; n * n], Duration::ZERO);
        for (done, &square) in wanted.iter().enumerate() {
            let mut report = |own: f64| {
                let elapsed = stopwatch.elapsed();
                if elapsed > last_report + Duration::from_millis(40) {
                    last_report = elapsed;
                    on_progress(Progress::at((done as f64 + own) / wanted.len() as f64, elapsed));
                }
            };
            counts[place(n, square)] =
                count(puzzle.clone().place([square])?, &mut |own| report(own.fraction))?;
            report(1.0);
        }
        let mut counts: Vec<_> = leaders.iter().map(|&leader| counts[place(n, leader)].clone()).collect();
        let solutions = match wanted.first() {
            Some(square) => counts[square.row * n..][..n].iter().sum(),
            None => count(puzzle.clone(), on_progress)?,
        };
        puzzle.queens().iter().for_each(|&queen| counts[place(n, queen)] = solutions.clone());
        let adds_up =
            |first, step| counts.iter().skip(first).step_by(step).take(n).sum::<BigUint>() == solutions;
        if !(0..n).all(|line| adds_up(line * n, 1) && adds_up(line, n)) {
            return Err(Error::Machine(
                "a count is wrong: the table's rows and columns do not add up alike".into(),
            ));
        }
        Ok(SquareCounts {
            rows: counts.chunks(n.max(1)).map(|row| row.iter().cloned().map(Natural).collect()).collect(),
            solutions: Natural(solutions),
            published: self.published(),
            elapsed: stopwatch.elapsed(),
        })
    }
}

impl SquareCounts {
    /// The table as a heat map.
    pub fn to_svg(&self) -> String {
        const SCALE: u32 = 1_000_000;
        let share = |count: &Natural| match &self.solutions.0 {
            all if *all == BigUint::ZERO => 0.0,
            all => f64::from(u32::try_from(&count.0 * SCALE / all).unwrap_or(SCALE)) / f64::from(SCALE),
        };
        let squares: Vec<_> =
            self.rows.iter().flatten().map(|count| (share(count), count.to_string())).collect();
        heat_map(self.rows.len(), &squares)
    }
}

fn squares(n: usize) -> impl Iterator<Item = Square> {
    (0..n * n).map(move |place| Square::new(place / n, place % n))
}

fn place(n: usize, square: Square) -> usize {
    square.row * n + square.column
}

/// For each square, the first of those to which the puzzle's symmetries take it. They all have the same count.
fn leaders(puzzle: &Puzzle) -> Vec<Square> {
    let n = puzzle.size();
    let image = |symmetry: u8, Square { row, column }: Square| {
        let flip = |bit: u8, line: usize| if symmetry & bit == 0 { line } else { n - 1 - line };
        let (row, column) = (flip(1, row), flip(2, column));
        if symmetry & 4 == 0 { Square::new(row, column) } else { Square::new(column, row) }
    };
    let state = |square @ Square { row, column }: Square| {
        let diagonals = [Diagonal::Rising(row + column), Diagonal::Falling(row + n - 1 - column)];
        let is_excluded = diagonals.iter().any(|diagonal| puzzle.excluded().binary_search(diagonal).is_ok());
        (
            puzzle.queens().binary_search(&square).is_ok(),
            is_excluded || puzzle.blocked().binary_search(&square).is_ok(),
        )
    };
    // A single flip exchanges the two directions of diagonals.
    let keeps_rules =
        |symmetry: &u8| puzzle.rules().piece != Piece::Semiqueen || matches!(symmetry & 3, 0 | 3);
    let keeps_squares =
        |&symmetry: &u8| squares(n).all(|square| state(square) == state(image(symmetry, square)));
    let symmetries: Vec<u8> = (0..8).filter(keeps_rules).filter(keeps_squares).collect();
    squares(n)
        .map(|square| symmetries.iter().map(|&symmetry| image(symmetry, square)).fold(square, Square::min))
        .collect()
}
