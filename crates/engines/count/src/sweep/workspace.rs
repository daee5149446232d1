//! Running a task.

use queens_board::{CancelToken, Cancelled};

use super::allowance::Allowance;
use super::batch::Batch;
use super::block::Layout;
use super::fill::{Cell, Strips};
use super::halve::halve;
use super::links::Links;
use super::pass::{Pass, Stop};
use super::plan::Plan;
use super::terms::{PIECES, Term, terms};
use super::wings::Wings;
use crate::Kernel;
use crate::aligned::Aligned;
use crate::simd::{Job, Simd};

/// Progress is told after about this many cells.
const CELLS_PER_REPORT: u64 = 1 << 24;

/// One thread's memory, kept between tasks.
#[derive(Default)]
pub struct Workspace {
    wings: Wings,
    links: Links,
    cells: Aligned<u32>,
    /// The limit under which `cells` grew.
    cell_bytes: u64,
}

impl Workspace {
    /// The subtotal of each piece of a task, and the number of cells that were filled. `on_share` is told each further
    /// share of the task as it is done.
    ///
    /// # Errors
    /// If the token is cancelled.
    ///
    /// # Panics
    /// If the plan has no such task, or the processor cannot run the kernel.
    pub fn run(
        &mut self,
        plan: &Plan,
        task: u64,
        kernel: Kernel,
        cancel: &CancelToken,
        on_share: &mut dyn FnMut(f64),
    ) -> Result<(Vec<u128>, u64), Cancelled> {
        let allowance = Allowance::new(plan.board.n, plan.grain());
        self.run_within((allowance, plan.wing_width()), plan, task, kernel, cancel, on_share)
    }

    /// The same, with any allowance and width of wings.
    pub(super) fn run_within(
        &mut self,
        (allowance, width): (Allowance, usize),
        plan: &Plan,
        task: u64,
        kernel: Kernel,
        cancel: &CancelToken,
        on_share: &mut dyn FnMut(f64),
    ) -> Result<(Vec<u128>, u64), Cancelled> {
        cancel.check()?;
        if !self.wings.is_built_for(width) {
            *self = Self::default();
            self.wings = Wings::new(width);
        }
        if std::mem::replace(&mut self.cell_bytes, allowance.cell_bytes) > allowance.cell_bytes {
            self.cells = Aligned::default();
        }
        let layout = &Layout::new(&plan.board, &self.wings);
        let terms = terms(&plan.board, layout, &plan.tasks[task as usize]);
        if terms.is_empty() {
            on_share(1.0);
            return Ok((vec![0; PIECES], 0));
        }
        let size = size(layout, &terms);
        let mut run = Run {
            layout,
            links: &mut self.links,
            allowance,
            kernel,
            cancel,
            on_share,
            size,
            subtotals: vec![0; PIECES],
            work: 0,
        };
        let overflowed = run.add(terms, &mut self.cells)?;
        if !overflowed.is_empty() {
            self.cells = Aligned::default();
            let mut cells = Aligned::<u64>::default();
            for terms in overflowed {
                // A triangle holds under 2n/3 pieces, and 19! is below the limit of these cells.
                assert!(run.add(terms, &mut cells)?.is_empty(), "64 bits hold every cell");
            }
        }
        Ok((run.subtotals, run.work))
    }
}

fn size(layout: &Layout, terms: &[Term]) -> f64 {
    terms.iter().map(|term| term.cells(layout)).sum::<u64>() as f64
}

/// A task that is under way.
struct Run<'a> {
    layout: &'a Layout<'a>,
    links: &'a mut Links,
    allowance: Allowance,
    kernel: Kernel,
    cancel: &'a CancelToken,
    on_share: &'a mut dyn FnMut(f64),
    /// Of all its terms, or infinite once all shares are told.
    size: f64,
    subtotals: Vec<u128>,
    work: u64,
}

impl Run<'_> {
    /// Adds the terms, in batches that fit. Returns those batches for which the cells were too narrow.
    fn add<C: Cell>(
        &mut self,
        terms: Vec<Term>,
        cells: &mut Aligned<C>,
    ) -> Result<Vec<Vec<Term>>, Cancelled> {
        let (mut waiting, mut overflowed) = (vec![terms], Vec::new());
        while let Some(terms) = waiting.pop() {
            let admit = |batch: &Batch| terms.len() == 1 || self.allowance.admit::<C>(batch);
            let Some(batch) = Batch::new(self.layout, &terms, usize::MAX, admit, self.cancel)? else {
                waiting.extend(halve(self.layout, &terms, self.cancel)?);
                continue;
            };
            cells.reserve(batch.peak as usize);
            let kernel = self.kernel;
            match kernel
                .run(Sweep { run: self, batch: &batch, terms: &terms, cells })
                .expect("the kernel is available")
            {
                Ok(subtotals) => {
                    self.subtotals.iter_mut().zip(subtotals).for_each(|(sum, more)| *sum += more)
                }
                Err(Stop::Overflow) => overflowed.push(terms),
                Err(Stop::Cancelled) => return Err(Cancelled),
            }
        }
        self.size = f64::INFINITY;
        Ok(overflowed)
    }
}

struct Sweep<'a, 'b, C> {
    run: &'a mut Run<'b>,
    batch: &'a Batch,
    terms: &'a [Term],
    cells: &'a mut [C],
}

impl<C: Cell> Job for Sweep<'_, '_, C> {
    type Output = Result<[u128; PIECES], Stop>;

    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Run { layout, links, cancel, on_share, size: whole, work, .. } = self.run;
        let share_of_cell = size(layout, self.terms) / *whole / self.batch.work as f64;
        let (mut filled, mut told) = (0, 0);
        let on_cells = &mut |cells| {
            filled += cells;
            if filled - told >= CELLS_PER_REPORT {
                on_share((filled - told) as f64 * share_of_cell);
                told = filled;
            }
        };
        let mut pass = Pass { simd, layout, links, strips: Strips::default(), cancel, on_cells };
        let result = pass.run(self.batch, self.terms, self.cells);
        if !matches!(result, Err(Stop::Cancelled)) {
            on_share((self.batch.work - told) as f64 * share_of_cell);
        }
        *work += filled;
        result
    }
}
