//! Finishing a position, or saying why it cannot be finished.

use queens_library::{CancelToken, Error, Solver};
use serde::{Deserialize, Serialize};

use crate::browse::{SolutionReply, reply, solve};
use crate::request::{Position, pairs};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Completion {
    #[serde(flatten)]
    position: Position,
    seed: Option<u64>,
}

#[derive(Serialize)]
pub struct Explanation {
    queens: Option<Vec<[usize; 2]>>,
}

/// A solution that keeps a position's queens.
pub fn complete(
    Completion { position, seed }: Completion,
    cancel: &CancelToken,
) -> Result<SolutionReply, Error> {
    solve(seed.into_iter().fold(Solver::new(position.puzzle()?), Solver::random), cancel).map(reply)
}

/// The queens that keep a position from being finished.
pub fn explain(position: Position, cancel: &CancelToken) -> Result<Explanation, Error> {
    Ok(Explanation { queens: Solver::new(position.puzzle()?).cancel_token(cancel).explain()?.map(pairs) })
}
