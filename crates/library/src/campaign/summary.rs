//! How far a campaign has got, in brief.

use std::fmt;

use queens_campaign::Ledger;

use super::remarks;
use crate::units;

/// How far a campaign has got. It is displayed as "12 of 69 tasks done (15.2% of the cost)".
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// How many tasks there are.
    pub tasks: u64,
    /// How many are done.
    pub done: u64,
    /// How many have had the first of their two computations, if the plan wants two.
    pub computed_once: u64,
    /// The share of the cost that is done, from 0 to 1.
    pub fraction: f64,
    /// The tasks whose results differ.
    pub conflicts: Vec<u64>,
    /// What would keep it from having a total however much work were done, and how to put that right.
    pub obstacle: Option<String>,
}

impl Summary {
    pub(super) fn of(ledger: &Ledger) -> Self {
        let whole = ledger.stretches().whole();
        Self {
            tasks: whole.tasks,
            done: whole.done,
            computed_once: whole.once,
            fraction: ledger.progress(),
            conflicts: ledger.stretches().conflicts().iter().copied().collect(),
            obstacle: remarks::obstacle(ledger),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (done, tasks) = (units::grouped(self.done.into()), units::several(self.tasks.into(), "task"));
        write!(formatter, "{done} of {tasks} done ({} of the cost)", units::percent(self.fraction))
    }
}
