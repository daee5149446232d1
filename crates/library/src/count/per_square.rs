//! For each square, the solutions that have a piece there.
//!
//! One square of each set that the puzzle's symmetries exchange is counted, its *leader*. One pass of the tree join serves all the
//! squares of a lattice, and uses the symmetries that keep that lattice. Other methods count each leader by itself.

use std::sync::Mutex;
use std::time::Duration;

use queens_board::Symmetries;
use queens_board::write::heat_map;
use queens_list::rooks::BigUint;
use queens_plan::choose::{self, Way, Wish};
use queens_plan::{Only, Plan, Question};
use queens_runtime::{Stopwatch, machine};

use super::job::Job;
use super::sum::Watch;
use super::terms::{self, Assignment};
use super::turns::{Share, Turns};
use super::{Counter, Natural};
use crate::{CancelToken, Error, Join, Progress, Puzzle, Square};

/// A table has the square of this many counts.
const MAX_SIZE: usize = 128;

/// How many solutions have a piece on each square.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SquareCounts {
    /// From the top, each with a count for every column. With [`Counter::row`], it is the only one.
    pub rows: Vec<Vec<Natural>>,
    /// The first of those, from 0 at the top.
    pub first_row: usize,
    /// All the solutions. Each row and each column of a whole table was found to add up to it.
    pub solutions: Natural,
    /// What has been published for `solutions`, if anything. It had no part in the result.
    pub published: Option<u128>,
    /// The time taken.
    pub elapsed: Duration,
}

impl Counter {
    /// Makes a [per-square table](Self::per_square) of this row alone, counted from 0 at the top.
    pub fn row(self, row: usize) -> Self {
        Self { row: Some(row), ..self }
    }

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
        let job = self.job()?;
        let n = job.question.n();
        let cause = if job.question.only() != Only::All {
            "is of all solutions, not of unique or symmetric ones, or those with given dark rows".into()
        } else if self.ledger.is_some() || self.hardware.is_gpu() {
            "is counted on the processor, with no ledger".into()
        } else if n > MAX_SIZE {
            format!("may have up to {MAX_SIZE} rows, not {n}")
        } else if self.row.is_some_and(|row| row >= n) {
            format!("of size {n} has no such row")
        } else {
            return self.limits.apply(|cancel| count_squares(&job, self.row, cancel, &mut on_progress));
        };
        Err(Error::Invalid(format!("a per-square table {cause}")))
    }
}

fn count_squares(
    job: &Job<'_>,
    row: Option<usize>,
    cancel: &CancelToken,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<SquareCounts, Error> {
    let (puzzle, n, stopwatch) = (job.question.puzzle(), job.question.n(), Stopwatch::start());
    let rows = row.map_or(0..n, |row| row..row + 1);
    let (mut counts, leaders) = (vec![BigUint::ZERO; n * n], leaders(puzzle));
    let is_open = |square: &Square| {
        let is_in_line = |queen: &Square| queen.row == square.row || queen.column == square.column;
        !puzzle.forbids(*square) && !puzzle.queens().iter().any(is_in_line)
    };
    let mut wanted: Vec<_> = leaders[rows.start * n..rows.end * n].iter().copied().filter(is_open).collect();
    wanted.sort_unstable();
    wanted.dedup();
    let whole = |on_progress: &mut dyn FnMut(Progress)| {
        job.add_up(Share::WHOLE, Vec::new(), &mut Watch { cancel, on_progress })
            .map(|summed| summed.solutions)
    };
    // A solution of a blank torus can slide to any square.
    let found = match puzzle.rules().torus && puzzle.is_blank() && n > 0 {
        true => vec![whole(on_progress)? / n; wanted.len()],
        false => count_leaders(job, &leaders, &wanted, cancel, on_progress)?,
    };
    wanted.iter().zip(found).for_each(|(&leader, count)| counts[place(n, leader)] = count);
    let mut counts: Vec<_> = leaders.iter().map(|&leader| counts[place(n, leader)].clone()).collect();
    let solutions = match rows.clone().find(|&row| puzzle.queens().iter().all(|queen| queen.row != row)) {
        Some(row) => counts[row * n..][..n].iter().sum(),
        None => whole(on_progress)?,
    };
    puzzle.queens().iter().for_each(|&queen| counts[place(n, queen)] = solutions.clone());
    let adds_up = |first, step| counts.iter().skip(first).step_by(step).take(n).sum::<BigUint>() == solutions;
    if row.is_none() && !(0..n).all(|line| adds_up(line * n, 1) && adds_up(line, n)) {
        return Err(Error::Machine(
            "a count is wrong: the table's rows and columns do not add up alike".into(),
        ));
    }
    Ok(SquareCounts {
        first_row: rows.start,
        rows: rows.map(|row| counts[row * n..][..n].iter().cloned().map(Natural).collect()).collect(),
        solutions: Natural(solutions),
        published: job.question.published(),
        elapsed: stopwatch.elapsed(),
    })
}

/// The count of each of the `wanted` leaders, which are in order.
fn count_leaders(
    job: &Job<'_>,
    leaders: &[Square],
    wanted: &[Square],
    cancel: &CancelToken,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Vec<BigUint>, Error> {
    let (passes, singles) = share_out(job, leaders, wanted.to_vec(), cancel)?;
    let (whole, stopwatch) =
        (passes.iter().map(|pass| pass.share).sum::<f64>() + singles.len() as f64, Stopwatch::start());
    let (mut counts, mut done, mut last_report) = (Vec::new(), 0.0, Duration::ZERO);
    let mut report = |done: f64| {
        let elapsed = stopwatch.elapsed();
        if elapsed > last_report + Duration::from_millis(40) {
            last_report = elapsed;
            on_progress(Progress::at(done / whole, elapsed));
        }
    };
    for pass in passes {
        let share = pass.share;
        let watch = &mut Watch { cancel, on_progress: &mut |own| report(done + share * own.fraction) };
        counts.extend(pass.run(job, watch)?);
        done += share;
    }
    for square in singles {
        let watch = &mut Watch { cancel, on_progress: &mut |own| report(done + own.fraction) };
        counts.push((square, with_piece(job, square)?.add_up(Share::WHOLE, Vec::new(), watch)?.solutions));
        done += 1.0;
        report(done);
    }
    counts.sort_unstable();
    Ok(counts.into_iter().map(|(_, count)| count).collect())
}

fn with_piece<'a>(job: &Job<'a>, square: Square) -> Result<Job<'a>, Error> {
    Ok(Job { question: Question::new(&job.question.puzzle().clone().place([square])?, Only::All)?, ..*job })
}

/// The `wanted` leaders that passes of the tree join should count, and those that are left.
fn share_out(
    job: &Job<'_>,
    leaders: &[Square],
    mut wanted: Vec<Square>,
    cancel: &CancelToken,
) -> Result<(Vec<Pass>, Vec<Square>), Error> {
    let (n, mut passes) = (job.question.n(), Vec::new());
    if !matches!(job.wish, Wish::Fastest | Wish::Split(None | Some(Join::Tree))) {
        return Ok((passes, wanted));
    }
    // The tree join is shaped for probes in odd rows, so those lattices take all that they can.
    for lattice in [(1, 1), (1, 0), (0, 1), (0, 0)] {
        let is_within = |square: Square| (square.row % 2, square.column % 2) == lattice;
        let leader = |&square: &Square| leaders[place(n, square)];
        let mut squares: Vec<_> =
            squares(n).filter(|it| is_within(*it) && wanted.binary_search(&leader(it)).is_ok()).collect();
        squares.sort_unstable_by_key(leader);
        let sets: Vec<_> =
            squares.chunk_by(|a, b| leader(a) == leader(b)).map(|set| (leader(&set[0]), set.len())).collect();
        // A corner or a central square has symmetries, so it is quicker to count than the others.
        let Some(&(example, _)) = sets.get(sets.len() / 2) else { continue };
        let Way::Tasks(single) = with_piece(job, example)?.way(cancel)? else { continue };
        let group = Symmetries::of(job.question.puzzle()).those(|it| is_within(it.image(n, squares[0])));
        let one_by_one = single.cost() * sets.len() as f64;
        let Some(plan) = choose::terms_under(&job.question, group, one_by_one) else { continue };
        wanted.retain(|leader| sets.binary_search_by_key(leader, |set| set.0).is_err());
        passes.push(Pass { share: plan.cost() / single.cost(), plan, squares, sets });
    }
    Ok((passes, wanted))
}

/// One run through the sum, which counts many squares of a lattice.
struct Pass {
    plan: Plan,
    /// It takes about as long as so many counts of one square.
    share: f64,
    /// Those with the same leader lie together.
    squares: Vec<Square>,
    /// Each leader, and how many of the squares have it.
    sets: Vec<(Square, usize)>,
}

impl Pass {
    /// The count of each leader. The plan's symmetries mix up those of its squares, but keep their sum.
    fn run(self, job: &Job<'_>, watch: &mut Watch<'_>) -> Result<Vec<(Square, BigUint)>, Error> {
        let threads = machine::threads(job.hardware.threads)? as u64;
        let (plan, counts) = (
            self.plan.refined_to(if threads > 1 { 6 * threads } else { 0 }),
            Mutex::new(vec![0; self.squares.len()]),
        );
        let turns = |threads| Turns::new(&plan, Share::WHOLE, threads);
        terms::visit(
            &plan,
            turns,
            job.hardware,
            watch,
            &|Assignment { task, worker, cancel, on_step, .. }| {
                let own = worker.by_squares(&task, &self.squares, cancel, on_step)?;
                counts
                    .lock()
                    .expect("adding cannot panic")
                    .iter_mut()
                    .zip(own)
                    .for_each(|(all, own)| *all += own);
                Ok(())
            },
        )?;
        let mut counts = counts.into_inner().expect("adding cannot panic").into_iter();
        let mean = |(leader, len): (Square, usize)| match counts.by_ref().take(len).sum::<u128>() {
            sum if sum.is_multiple_of(len as u128) => Ok((leader, (sum / len as u128).into())),
            _ => Err(Error::Machine("a count is wrong: it differs between squares that are alike".into())),
        };
        self.sets.into_iter().map(mean).collect()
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
        heat_map(self.rows.first().map_or(0, Vec::len), self.first_row, &squares)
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
    let (n, group) = (puzzle.size(), Symmetries::of(puzzle));
    squares(n)
        .map(|square| group.iter().map(|symmetry| symmetry.image(n, square)).fold(square, Square::min))
        .collect()
}
