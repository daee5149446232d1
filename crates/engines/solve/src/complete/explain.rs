//! Why given queens cannot be completed.
//!
//! Queens are dropped in batches, while the rest still cannot be completed.

use queens_board::{CancelToken, Puzzle, Square};

use super::open::{Clash, OpenBoard};
use super::schedule::{attempt, decide};
use super::{Halt, complete};

/// The rounds of search that a question gets in the first pass.
const QUICK_ROUNDS: u32 = 2;

/// Some of the given queens that already cannot be completed, though they can without any one of them.
/// That is an empty list if the board has no solution even without queens, and `None` if the puzzle has one.
///
/// # Errors
/// As for [`complete`].
pub fn explain(puzzle: &Puzzle, cancel: &CancelToken) -> Result<Option<Vec<Square>>, Halt> {
    if complete(puzzle, None, cancel)?.solution.is_some() {
        return Ok(None);
    }
    let mut doubtful = match OpenBoard::new(puzzle, puzzle.queens()) {
        Err(Clash(queens)) => queens,
        Ok(_) => puzzle.queens().to_vec(),
    };
    // Together, these two lists can never be completed. A queen that is needed for that stays so as others go.
    let mut needed = Vec::new();
    // The first pass skips hard questions: most are easy once the queens that plainly do not matter are gone.
    for is_quick in [true, false] {
        let mut skipped = Vec::new();
        // The sizes of the batches to drop, from the end of `doubtful`. One that cannot go is halved.
        let mut batches = vec![doubtful.len()];
        while let Some(batch) = batches.pop().filter(|&batch| batch > 0) {
            let kept = doubtful.len() - batch;
            let rest = [&needed, &skipped, &doubtful[..kept]].concat();
            let outcome = if is_quick {
                attempt(puzzle, &rest, 0, QUICK_ROUNDS, cancel)?
            } else {
                Some(decide(puzzle, &rest, 0, cancel)?)
            };
            match outcome.map(|outcome| outcome.solution.is_some()) {
                Some(false) => doubtful.truncate(kept),
                _ if batch > 1 => batches.extend([batch / 2, batch - batch / 2]),
                Some(true) => needed.extend(doubtful.pop()),
                None => skipped.extend(doubtful.pop()),
            }
        }
        doubtful = skipped;
    }
    needed.sort_unstable();
    Ok(Some(needed))
}
