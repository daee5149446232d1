//! Puzzles with exactly one completion.
//!
//! It takes a random solution, and tries to take away each queen, in random order. She goes if a search proves that no
//! completion of the others avoids her square.

use std::collections::HashSet;
use std::time::Duration;

use queens_runtime::Limits;
use queens_solve::random::Dice;

use super::census;
use crate::{CancelToken, Error, Puzzle, Solver, Square};

/// Each queen takes a search of her own.
const MAX_SIZE: usize = 1000;

/// A board too large for a census has more puzzles than this.
const MAX_PUZZLES: usize = 1000;

/// Makes a puzzle: given queens that have exactly one completion, and of which none can be spared.
///
/// ```
/// let puzzle = queens::PuzzleMaker::new(12).seed(7).run()?.expect("only sizes 2 and 3 have none");
/// assert_eq!(queens::Counter::for_puzzle(&puzzle).run()?.solutions, 1);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a puzzle maker does nothing until it is run"]
pub struct PuzzleMaker {
    n: usize,
    seed: u64,
    limits: Limits,
}

impl PuzzleMaker {
    /// For a board of up to 1,000 rows.
    pub fn new(n: usize) -> Self {
        Self { n, seed: 0, limits: Limits::default() }
    }

    /// The default is 0. The same seed gives the same puzzle on any machine.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives up with [`Error::TimedOut`] after this long.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { limits: Limits { time: Some(limit), ..self.limits }, ..self }
    }

    /// Gives up with [`Error::Cancelled`] once `token` is cancelled.
    pub fn cancel_token(self, token: &CancelToken) -> Self {
        Self { limits: Limits { cancel: token.clone(), ..self.limits }, ..self }
    }

    /// The puzzle, or `None` if the board has no solution.
    ///
    /// # Errors
    /// If the board is too large, or a limit is reached.
    pub fn run(&self) -> Result<Option<Puzzle>, Error> {
        Ok(self.different(1)?.pop().map(|(_, puzzle)| puzzle))
    }

    /// `count` different puzzles, each with its seed: those from the maker's own up, but for repeats. There are fewer
    /// only if the size has no more.
    ///
    /// # Errors
    /// If the board is too large, `count` is not from 1 to 1,000, or a limit is reached.
    pub fn different(&self, count: usize) -> Result<Vec<(u64, Puzzle)>, Error> {
        let n = self.n;
        if n > MAX_SIZE {
            return Err(Error::Invalid(format!("a puzzle may have up to {MAX_SIZE} rows, not {n}")));
        } else if !(1..=MAX_PUZZLES).contains(&count) {
            return Err(Error::Invalid(format!(
                "the number of puzzles must be from 1 to {MAX_PUZZLES}, not {count}"
            )));
        }
        let blank = Puzzle::new(n)?;
        self.limits.apply(|cancel| {
            let wanted =
                if count > 1 { census::puzzles(&blank)?.map_or(count, |all| all.min(count)) } else { count };
            let (mut puzzles, mut seen, mut seed) = (Vec::new(), HashSet::new(), self.seed);
            while puzzles.len() < wanted
                && let Some(puzzle) = make(&blank, seed, cancel)?
            {
                puzzles.extend(seen.insert(puzzle.queens().to_vec()).then_some((seed, puzzle)));
                seed = seed.wrapping_add(1);
            }
            Ok(puzzles)
        })
    }
}

fn make(blank: &Puzzle, seed: u64, cancel: &CancelToken) -> Result<Option<Puzzle>, Error> {
    let mut dice = Dice::new(seed);
    let solver = Solver::for_puzzle(blank).random(dice.seed()).cancel_token(cancel);
    let Some(solution) = solver.run()?.solution else { return Ok(None) };
    let mut queens: Vec<_> =
        solution.columns().enumerate().map(|(row, column)| Square::new(row, column as usize)).collect();
    (1..blank.size()).rev().for_each(|place| queens.swap(place, dice.below(place + 1)));
    Ok(Some(blank.clone().place(thin_out(blank, queens, cancel)?)?))
}

/// Takes away, in order, each queen of a solution whom the others force. One that is needed stays so as more go.
fn thin_out(blank: &Puzzle, mut given: Vec<Square>, cancel: &CancelToken) -> Result<Vec<Square>, Error> {
    for queen in given.clone() {
        let others: Vec<_> = given.iter().copied().filter(|&other| other != queen).collect();
        let elsewhere = blank.clone().place(others.iter().copied())?.block([queen])?;
        if Solver::for_puzzle(&elsewhere).cancel_token(cancel).run()?.solution.is_none() {
            given = others;
        }
    }
    Ok(given)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Lister;

    /// By the lister, which shares no search with the solver.
    fn completions(n: usize, given: impl IntoIterator<Item = Square>) -> usize {
        Lister::for_puzzle(&Puzzle::new(n).unwrap().place(given).unwrap()).run().unwrap().take(2).count()
    }

    #[test]
    fn a_small_board_gives_each_of_its_puzzles_once() {
        // Any one queen of a solution of size 4 or 6, and any two of one of size 5.
        for (n, all) in [(1, 1), (3, 0), (4, 2 * 4), (5, 10 * 10), (6, 4 * 6)] {
            let puzzles = PuzzleMaker::new(n).different(500).unwrap();
            let different: HashSet<_> = puzzles.iter().map(|(_, puzzle)| puzzle.queens()).collect();
            assert_eq!((puzzles.len(), different.len()), (all, all), "n = {n}");
        }
    }

    #[test]
    fn no_column_always_has_a_queen() {
        let puzzles = PuzzleMaker::new(8).different(60).unwrap();
        for column in 0..8 {
            let with_it =
                puzzles.iter().filter(|(_, it)| it.queens().iter().any(|queen| queen.column == column));
            assert!((1..40).contains(&with_it.count()), "column {column}");
        }
    }

    #[test]
    fn a_puzzle_has_one_completion_and_needs_every_queen() {
        for (n, seed) in [0, 1].into_iter().chain(4..=30).flat_map(|n| (0..3).map(move |seed| (n, seed))) {
            let puzzle = PuzzleMaker::new(n).seed(seed).run().unwrap().unwrap();
            let given = puzzle.queens().iter().copied();
            assert_eq!(completions(n, given.clone()), 1, "{puzzle:?}");
            for spared in given.clone() {
                assert_eq!(completions(n, given.clone().filter(|&queen| queen != spared)), 2, "{puzzle:?}");
            }
        }
    }
}
