//! Estimates the number of solutions by sampling.
//!
//! A *batch* fills many boards together, a row at a time, at random. Each board carries a weight: one
//! over the chance of the choices that made it. The mean weight of the finished boards is an unbiased
//! estimate, however good or bad the guidance in `guide` is, and batches are independent of each other.
//!
//! Middle rows come first, since the outer ones have the most room. Between stages, promising boards are copied and poor
//! ones dropped, with their weights corrected to match. The `endgame` searches the last rows. A batch's boards are related,
//! so the error comes from the variance between batches.

mod endgame;
mod guide;
mod lines;

use endgame::Endgame;
use guide::{Guide, Stage};
use lines::Lines;
use queens_board::{CancelToken, Cancelled};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// The largest board that can be estimated.
pub const MAX_SIZE: usize = 1000;

/// What the batches of one size share.
pub struct Sampler {
    n: usize,
    guide: Guide,
}

/// Partly filled boards, and the logarithm of each one's weight.
struct Population {
    words_per_board: usize,
    words: Vec<u64>,
    log_weights: Vec<f64>,
}

impl Sampler {
    /// # Panics
    /// If `n` is above [`MAX_SIZE`].
    pub fn new(n: usize) -> Self {
        assert!(n <= MAX_SIZE);
        Self { n, guide: Guide::new(n) }
    }

    /// Whether a board is so small that the search of the last rows covers all of it.
    pub fn is_exact(n: usize) -> bool {
        n <= endgame::ROWS
    }

    /// The natural logarithm of one unbiased estimate, from `boards` boards: minus infinity if none became
    /// a solution. It depends on the arguments alone.
    pub fn batch(
        &self,
        boards: usize,
        [seed, number]: [u64; 2],
        cancel: &CancelToken,
    ) -> Result<f64, Cancelled> {
        let random =
            &mut Pcg64Mcg::seed_from_u64(Pcg64Mcg::seed_from_u64(seed).next_u64().wrapping_add(number));
        let empty = Lines::empty_board(self.n);
        let mut population =
            Population { words_per_board: empty.len(), words: empty, log_weights: vec![0.0] };
        for stage in &self.guide.stages {
            let size = (boards as f64 * stage.share_of_boards).ceil() as usize;
            population = population.resampled(self.n, stage, size, random);
            self.fill(stage, &mut population, random, cancel)?;
        }
        let mut endgame = Endgame::new(self.n, &self.guide.last_rows);
        let boards = population.words.chunks_exact_mut(population.words_per_board);
        for (words, log_weight) in
            boards.zip(&mut population.log_weights).filter(|(_, weight)| weight.is_finite())
        {
            *log_weight += (endgame.completions(&Lines::new(self.n, words)) as f64).ln();
        }
        Ok(log_sum(&population.log_weights))
    }

    /// Puts a queen in each of the stage's rows, on every board.
    fn fill(
        &self,
        stage: &Stage,
        population: &mut Population,
        random: &mut Pcg64Mcg,
        cancel: &CancelToken,
    ) -> Result<(), Cancelled> {
        let (mut columns, mut running_totals) = (vec![0; self.n], vec![0.0; self.n]);
        let boards = population.words.chunks_exact_mut(population.words_per_board);
        for (words, log_weight) in boards.zip(&mut population.log_weights) {
            cancel.check()?;
            let (mut lines, mut totals) = (Lines::new(self.n, words), 1.0);
            for step in &self.guide.steps[stage.steps.clone()] {
                let (mut free, mut total) = (0, 0.0);
                lines.for_each_free_square(step.row, |column| {
                    total += step.odds[column];
                    (columns[free], running_totals[free]) = (column, total);
                    free += 1;
                });
                totals *= total;
                if free == 0 {
                    break;
                }
                let drawn = uniform(random) * total;
                let column =
                    columns[running_totals[..free - 1].iter().filter(|&&so_far| so_far <= drawn).count()];
                lines.take(step.row, column);
                *log_weight -= step.log_odds[column];
            }
            // The odds are scaled to make a total about 1, so the product stays in range.
            *log_weight += f64::ln(totals);
        }
        Ok(())
    }
}

impl Population {
    /// `size` boards, each drawn in proportion to its weight times its promise. A copy's weight is the
    /// original's over its expected number of copies, which keeps the estimate unbiased.
    fn resampled(mut self, n: usize, stage: &Stage, size: usize, random: &mut Pcg64Mcg) -> Self {
        let boards = self.words.chunks_exact_mut(self.words_per_board).zip(&self.log_weights);
        let promises: Vec<f64> = boards
            .map(
                |(words, &log_weight)| {
                    if log_weight.is_finite() { stage.log_promise(&Lines::new(n, words)) } else { 0.0 }
                },
            )
            .collect();
        let merits: Vec<f64> =
            self.log_weights.iter().zip(&promises).map(|(weight, promise)| weight + promise).collect();
        let log_step = log_sum(&merits) - (size as f64).ln();
        let mut next = Self {
            words: Vec::with_capacity(size * self.words_per_board),
            log_weights: Vec::with_capacity(size),
            ..self
        };
        if log_step.is_finite() {
            // Systematic resampling: one random start, then equal steps through the running total.
            let mut owed = uniform(random);
            for ((words, merit), promise) in
                self.words.chunks_exact(self.words_per_board).zip(merits).zip(promises)
            {
                owed += (merit - log_step).exp();
                while owed >= 1.0 {
                    next.words.extend_from_slice(words);
                    next.log_weights.push(log_step - promise);
                    owed -= 1.0;
                }
            }
        }
        next
    }
}

/// From 0 up to, but not including, 1.
fn uniform(random: &mut Pcg64Mcg) -> f64 {
    (random.next_u64() >> 11) as f64 / (1u64 << 53) as f64
}

/// The logarithm of the sum of the numbers with these logarithms.
pub fn log_sum(logs: &[f64]) -> f64 {
    let largest = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    if largest.is_finite() {
        largest + logs.iter().map(|log| (log - largest).exp()).sum::<f64>().ln()
    } else {
        largest
    }
}
