//! Starting a campaign.

use std::path::Path;

use queens_campaign::Proposal;
use queens_plan::{Only, Question};

use super::Campaign;
use crate::count::blank;
use crate::count::wish::wish_for;
use crate::{CancelToken, Error, Join, Puzzle, Turn};

/// How often each task of a campaign is computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Computations {
    /// One result is enough.
    Once,
    /// Two hosts must agree.
    Twice,
}

/// The plan of a campaign, and its options. What is left open suits any plan that a folder already has.
#[derive(Clone, Debug)]
#[must_use = "a planner does nothing until it is given a folder"]
pub struct Planner {
    puzzle: Result<Puzzle, Error>,
    unique: bool,
    turn: Option<Turn>,
    twice: Option<bool>,
    tasks: Option<u64>,
    join: Option<Join>,
}

impl Planner {
    /// Plans the count of a blank board of side `n`, from 0 to 32.
    pub fn new(n: usize) -> Self {
        Self::of(blank(n))
    }

    /// Plans the count of any puzzle that a [`Counter`](crate::Counter) takes, unless a formula gives it at once and
    /// tasks would take long.
    pub fn for_puzzle(puzzle: &Puzzle) -> Self {
        Self::of(Ok(puzzle.clone()))
    }

    fn of(puzzle: Result<Puzzle, Error>) -> Self {
        Self { puzzle, unique: false, turn: None, twice: None, tasks: None, join: None }
    }

    /// As for a [count](crate::Counter::unique).
    pub fn unique(self) -> Self {
        Self { unique: true, ..self }
    }

    /// As for a [count](crate::Counter::symmetric).
    pub fn symmetric(self, turn: Turn) -> Self {
        Self { turn: Some(turn), ..self }
    }

    /// The default is [`Computations::Once`].
    pub fn computations(self, computations: Computations) -> Self {
        Self { twice: Some(computations == Computations::Twice), ..self }
    }

    /// Cuts the count into at least this many tasks, if it can be cut so finely. The limit is 10^8.
    pub fn tasks(self, tasks: u64) -> Self {
        Self { tasks: Some(tasks), ..self }
    }

    /// Makes the tasks for the colour split with this join, which decides their numbering. The default is the fastest method.
    pub fn join(self, join: Join) -> Self {
        Self { join: Some(join), ..self }
    }

    /// Writes the plan to `dir`, which is made if it is missing. If that plan is there already, it opens the campaign.
    ///
    /// # Errors
    /// [`Error::Invalid`] past a limit, or if the folder holds another campaign, which is left untouched.
    pub fn plan_in(&self, dir: impl AsRef<Path>) -> Result<Campaign, Error> {
        let only = Only::of(self.unique, self.turn, None)?;
        let question = Question::new(self.puzzle.as_ref().map_err(Clone::clone)?, only)?;
        let wish = wish_for(&question, None, self.join)?;
        let proposal = Proposal { twice: self.twice, tasks: self.tasks, wish, ..Proposal::of(question) };
        Campaign::plan_in(dir.as_ref(), &proposal, &CancelToken::new())
    }
}
