//! Anything that computes tasks, and the test that it must pass before its results are kept.

use super::{Grain, Join, Plan, Task};
use crate::{CancelToken, Cancelled, Size};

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

/// A size, a task and its value: a balanced and a lopsided task of an odd board and of an even one.
type KnownAnswers = [(usize, u64, u128); 4];

fn known_answers(join: Join) -> (Grain, KnownAnswers) {
    match join {
        Join::Tree => (
            Grain { even_rows: 3, odd_rows: 2, columns: 24 },
            [(19, 4791, 11_664), (19, 23_956, 82_792), (22, 762_159, 1_242_052), (22, 3_810_798, 23_216)],
        ),
        Join::Star => (
            Grain { even_rows: 2, odd_rows: 1, columns: 1 },
            [(19, 5052, 1_619_476), (19, 633, 5152), (20, 10_721, 2_096_232), (22, 197_797, 5_419_784)],
        ),
    }
}

/// Has the engine compute a few tasks in the numbering of `join`, whose values are known. It takes some milliseconds.
pub fn self_test(engine: &mut dyn Engine, join: Join, cancel: &CancelToken) -> Result<(), Halt> {
    let (grain, answers) = known_answers(join);
    for (n, number, known) in answers {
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
