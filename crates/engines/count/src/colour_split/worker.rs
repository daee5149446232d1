//! Runs tasks, one after another, on the calling thread.

use queens_board::{CancelToken, Cancelled, Square};

use super::joiner::{Halt, Joiner};
use super::plan::Task;
use super::tree_join::Parts;
use super::{Join, Region, Step, star_join, tree_join};
use crate::simd::{Kernel, UnavailableKernel};

/// A kernel, a memory budget, and the memory itself, kept from one task to the next.
pub struct Worker {
    kernel: Kernel,
    join: Option<Join>,
    name: String,
    pub(super) tiling: tree_join::Tiling,
    pub(super) budget: star_join::Budget,
    /// At most one of the two holds any memory, since each may take the whole budget.
    tree: Option<tree_join::Workspace>,
    star: Option<star_join::Workspace>,
}

/// The result of a task that ran to its end. Nothing else yields one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finished {
    /// The task's weighted sum. It depends on the plan and the task's number alone.
    pub value: u128,
    /// The value's parts, one for each of the task's [pieces](Task::pieces).
    pub subtotals: Vec<u128>,
    /// The work done: the tree join's tests of a probe against 512 placements, or the star join's heads.
    pub work: u64,
}

impl Worker {
    /// A worker that keeps within `memory` bytes, if that is at least [`least_memory`](super::least_memory). It gives
    /// each task to the [join that it is shaped for](Task::join).
    pub fn new(kernel: Kernel, memory: u64) -> Result<Self, UnavailableKernel> {
        kernel.check()?;
        let (tiling, budget) = (tree_join::Tiling::within(memory), star_join::Budget::within(memory));
        Ok(Self { kernel, join: None, name: kernel.name().into(), tiling, budget, tree: None, star: None })
    }

    /// Gives every task of queens to this join. The worker's name then says so.
    #[must_use]
    pub fn with_join(self, join: Join) -> Self {
        Self { join: Some(join), name: format!("{}-{join}", self.kernel), ..self }
    }

    /// Computes a task, and tells `on_step` how it is getting on.
    pub fn run(
        &mut self,
        task: &Task<'_>,
        cancel: &CancelToken,
        mut on_step: impl FnMut(Step),
    ) -> Result<Finished, Cancelled> {
        let (by_even_rows, work) = self.sum(task, cancel, &mut on_step)?;
        Ok(Finished { value: by_even_rows.iter().sum(), subtotals: task.subtotals(&by_even_rows), work })
    }

    /// For each of `squares`, the weighted sum of a task's solutions that have a queen there. Over a plan, these add up
    /// rightly for any set of squares that the plan's symmetries keep. All of a lattice takes about one count and a half.
    ///
    /// # Panics
    /// Unless there are some squares, all in rows of one parity and in columns of one parity.
    pub fn by_squares(
        &mut self,
        task: &Task<'_>,
        squares: &[Square],
        cancel: &CancelToken,
        on_step: &mut dyn FnMut(Step),
    ) -> Result<Vec<u128>, Cancelled> {
        let lattice = |square: &Square| (square.row % 2, square.column % 2);
        assert!(!squares.is_empty() && squares.iter().all(|square| lattice(square) == lattice(&squares[0])));
        Ok(self.by_tree(task.region(), Parts::Squares(squares), cancel, on_step)?.0)
    }

    /// It is not generic, so that the kernels are compiled once, and in this crate.
    fn sum(
        &mut self,
        task: &Task<'_>,
        cancel: &CancelToken,
        on_step: &mut dyn FnMut(Step),
    ) -> Result<(Vec<u128>, u64), Cancelled> {
        cancel.check()?;
        let region = task.region();
        if self.join.unwrap_or(task.join()) == Join::Tree || !region.constraints.suit(Join::Star) {
            return self.by_tree(region, Parts::EvenRows, cancel, on_step);
        }
        self.tree = None;
        let workspace = self.star.get_or_insert_default();
        let sum = star_join::Sum { region, budget: self.budget, workspace, cancel, on_step };
        self.kernel.run(sum).expect("`new` checked the kernel")
    }

    pub(super) fn by_tree(
        &mut self,
        region: Region<'_>,
        parts: Parts<'_>,
        cancel: &CancelToken,
        on_step: &mut dyn FnMut(Step),
    ) -> Result<(Vec<u128>, u64), Cancelled> {
        self.star = None;
        let workspace = self.tree.get_or_insert_default();
        let sum = tree_join::Sum { region, parts, tiling: self.tiling, workspace, cancel, on_step };
        self.kernel.run(sum).expect("`new` checked the kernel")
    }
}

impl Joiner for Worker {
    fn name(&self) -> &str {
        &self.name
    }

    fn compute(&mut self, task: &Task<'_>, cancel: &CancelToken) -> Result<Vec<u128>, Halt> {
        Ok(self.run(task, cancel, |_| ())?.subtotals)
    }
}
