//! Anything that computes the colour split's tasks, and the test that it must pass before its results are kept.

use queens_board::{CancelToken, Cancelled};

use super::{Grain, Join, Task};
use crate::Size;

/// The processor or a GPU. It computes tasks one at a time.
pub trait Joiner: Send {
    /// What a record says that it was computed with.
    fn name(&self) -> &str;

    /// The subtotal of each of the task's [pieces](Task::pieces).
    fn compute(&mut self, task: &Task<'_>, cancel: &CancelToken) -> Result<Vec<u128>, Halt>;
}

impl<J: Joiner> Joiner for &mut J {
    fn name(&self) -> &str {
        (**self).name()
    }

    fn compute(&mut self, task: &Task<'_>, cancel: &CancelToken) -> Result<Vec<u128>, Halt> {
        (**self).compute(task, cancel)
    }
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

impl Halt {
    /// A self-test's verdict on what `engine` gave for a task on a board of side `n`.
    pub fn unless_known(engine: &str, n: usize, subtotals: &[u128], known: u128) -> Result<(), Self> {
        match subtotals.iter().copied().fold(0, u128::saturating_add) {
            value if value == known => Ok(()),
            value => Err(Self::Failed(format!(
                "the self-test failed: {engine} gave {value} for a task of n = {n} whose value is {known}"
            ))),
        }
    }
}

/// A size, a task and its value. They take in balanced and lopsided layers, and odd and even boards.
type KnownAnswers = &'static [(usize, u64, u128)];

/// Plans of blank boards for `join`, each with one of its tasks and that task's value. They take some milliseconds.
pub fn known_answers(join: Join) -> impl Iterator<Item = (Size, Grain, u64, u128)> {
    let (grain, answers): (_, KnownAnswers) = match join {
        Join::Tree => (
            Grain { even_rows: 3, odd_rows: 2, columns: 24 },
            &[(19, 4791, 11_664), (19, 23_956, 82_792), (22, 762_159, 1_242_052), (22, 3_810_798, 23_216)],
        ),
        Join::Star => (
            Grain { even_rows: 2, odd_rows: 1, columns: 1 },
            // Full stars with short lists, and then thin ones with long lists.
            &[(16, 98, 6498), (19, 633, 5152), (25, 172_341, 4_931_856)],
        ),
    };
    answers.iter().map(move |&(n, task, value)| (Size::new(n).expect("a small board"), grain, task, value))
}
