//! For each square, the solutions that have a piece there.

use std::time::Duration;

use queens_board::write::heat_map;
use queens_count::Size;
use queens_count::colour_split::{Constraints, Plan};
use queens_list::rooks::BigUint;
use queens_runtime::{Limits, Stopwatch};

use super::sum::Watch;
use super::{Counter, Natural, puzzle, split};
use crate::{CancelToken, Diagonal, Error, Join, Piece, Progress, Puzzle, Square};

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
        let (passes, singles) = self.passes(&puzzle, &leaders, wanted.clone())?;
        let whole = passes.iter().map(Pass::share).sum::<f64>() + singles.len() as f64;
        let (mut counts, mut done, mut last_report) = (vec![BigUint::ZERO; n * n], 0.0, Duration::ZERO);
        let mut report = |done: f64| {
            let elapsed = stopwatch.elapsed();
            if elapsed > last_report + Duration::from_millis(40) {
                last_report = elapsed;
                on_progress(Progress::at(done / whole, elapsed));
            }
        };
        for pass in passes {
            let (share, resources, kernel) =
                (pass.share(), self.resources(&pass.plan)?, self.hardware.chosen_kernel());
            let watch = &mut Watch { cancel, on_progress: &mut |own| report(done + share * own.fraction) };
            let found = split::by_squares(pass.plan, &pass.squares, kernel, resources, watch)?;
            pass.leaders
                .iter()
                .zip(found)
                .for_each(|(&leader, count)| counts[place(n, leader)] = count.into());
            done += share;
        }
        for square in singles {
            counts[place(n, square)] =
                count(puzzle.clone().place([square])?, &mut |own| report(done + own.fraction))?;
            done += 1.0;
            report(done);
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

    /// Shares out the `wanted` leaders: those that passes of the tree join can count, and those that are left.
    fn passes(
        &self,
        puzzle: &Puzzle,
        leaders: &[Square],
        mut wanted: Vec<Square>,
    ) -> Result<(Vec<Pass>, Vec<Square>), Error> {
        let (n, mut passes) = (self.n, Vec::new());
        let is_by_tree = puzzle::plan_for(self, puzzle)?.is_some_and(|plan| plan.join() == Join::Tree);
        let Some(constraints) = Constraints::of(puzzle).filter(|_| is_by_tree) else {
            return Ok((passes, wanted));
        };
        // A pass reaches the odd rows. A half turn brings the others there or, on an odd board, a transposition half of them.
        for symmetry in [0, if n % 2 == 0 { 3 } else { 4 }] {
            let in_an_odd_row = |leader: Square| {
                let alike = squares(n).filter(|&square| leaders[place(n, square)] == leader);
                // Where there is a choice, they keep to one colour, and so need only the other one's table whole.
                (alike.map(|square| image(n, symmetry, square)).filter(|square| square.row % 2 == 1))
                    .min_by_key(|square| square.column % 2 == 0)
            };
            let (leaders, squares): (Vec<_>, Vec<_>) =
                wanted.iter().filter_map(|&leader| Some((leader, in_an_odd_row(leader)?))).unzip();
            if !leaders.is_empty() {
                wanted.retain(|leader| !leaders.contains(leader));
                let constraints = constraints.moved(n, |square| image(n, symmetry, square));
                passes.push(Pass {
                    plan: Plan::under(Size::new(n)?, Join::Tree, constraints),
                    squares,
                    leaders,
                });
            }
        }
        Ok((passes, wanted))
    }
}

/// One run through the sum of the puzzle or of an image of it, which counts many squares.
struct Pass {
    plan: Plan,
    squares: Vec<Square>,
    /// The square of the puzzle that each stands for.
    leaders: Vec<Square>,
}

impl Pass {
    /// It takes about as long as so many counts of one square.
    fn share(&self) -> f64 {
        5.0 + self.squares.len() as f64 / 3.0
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

/// The bits of `symmetry` flip the rows, flip the columns, and then transpose.
fn image(n: usize, symmetry: u8, Square { row, column }: Square) -> Square {
    let flip = |bit: u8, line: usize| if symmetry & bit == 0 { line } else { n - 1 - line };
    let (row, column) = (flip(1, row), flip(2, column));
    if symmetry & 4 == 0 { Square::new(row, column) } else { Square::new(column, row) }
}

/// For each square, the first of those to which the puzzle's symmetries take it. They all have the same count.
fn leaders(puzzle: &Puzzle) -> Vec<Square> {
    let n = puzzle.size();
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
        |&symmetry: &u8| squares(n).all(|square| state(square) == state(image(n, symmetry, square)));
    let symmetries: Vec<u8> = (0..8).filter(keeps_rules).filter(keeps_squares).collect();
    squares(n)
        .map(|square| symmetries.iter().map(|&symmetry| image(n, symmetry, square)).fold(square, Square::min))
        .collect()
}
