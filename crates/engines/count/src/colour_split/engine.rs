//! Anything that computes tasks, and the test that it must pass before its results are kept.

use queens_board::{CancelToken, Cancelled};

use super::{Grain, Join, Plan, Task};
use crate::Size;

/// Computes tasks, one at a time.
pub trait Engine: Send {
    /// What a record says that it was computed with.
    fn name(&self) -> &str;

    /// The subtotal of each of the task's [pieces](Task::pieces).
    fn compute(&mut self, task: &Task<'_>, cancel: &CancelToken) -> Result<Vec<u128>, Halt>;
}

/// Why an engine has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    /// It was asked to stop.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// The machine failed. The text says how.
    #[error("{0}")]
    Failed(String),
}

/// A size, a task and its value. They take in balanced and lopsided layers, and odd and even boards.
type KnownAnswers = &'static [(usize, u64, u128)];

fn known_answers(join: Join) -> (Grain, KnownAnswers) {
    match join {
        Join::Tree => (
            Grain { even_rows: 3, odd_rows: 2, columns: 24 },
            &[(19, 4791, 11_664), (19, 23_956, 82_792), (22, 762_159, 1_242_052), (22, 3_810_798, 23_216)],
        ),
        Join::Star => (
            Grain { even_rows: 2, odd_rows: 1, columns: 1 },
            // Full stars with short lists, and then thin ones with long lists.
            &[(16, 98, 6498), (19, 633, 5152), (25, 172_341, 4_931_856)],
        ),
    }
}

/// Has the engine compute a few tasks in the numbering of `join`, whose values are known. It takes some milliseconds.
pub fn self_test(engine: &mut dyn Engine, join: Join, cancel: &CancelToken) -> Result<(), Halt> {
    let (grain, answers) = known_answers(join);
    for &(n, number, known) in answers {
        let plan = Plan::new(Size::new(n).expect("a small board"), join, grain);
        let subtotals = engine.compute(&plan.task(number), cancel)?;
        let value = subtotals.into_iter().fold(0, u128::saturating_add);
        if value != known {
            return Err(Halt::Failed(format!(
                "the self-test failed: {} gave {value} for a task of n = {n} whose value is {known}",
                engine.name()
            )));
        }
    }
    Ok(())
}
