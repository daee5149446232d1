//! Finishing a position, or saying why it cannot be finished.

use queens_library::{CancelToken, Error, Solver};
use serde::Serialize;

use crate::browse::{SolutionReply, reply, solve};
use crate::request::{Position, pairs, position_with};

position_with! {
    pub struct Completion {
        seed: Option<u64>,
    }
}

#[derive(Serialize)]
pub struct Explanation {
    queens: Option<Vec<[usize; 2]>>,
}

/// A solution that keeps a position's queens.
pub fn complete(mut request: Completion, cancel: &CancelToken) -> Result<SolutionReply, Error> {
    let solver = Solver::new(request.take_position().puzzle()?);
    solve(request.seed.into_iter().fold(solver, Solver::random), cancel).map(reply)
}

/// The queens that keep a position from being finished.
pub fn explain(position: Position, cancel: &CancelToken) -> Result<Explanation, Error> {
    Ok(Explanation { queens: Solver::new(position.puzzle()?).cancel_token(cancel).explain()?.map(pairs) })
}
