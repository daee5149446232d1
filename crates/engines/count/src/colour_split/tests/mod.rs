//! The colour split against plain searches that share no code with it.

mod constrained;
mod joins;
mod kernels;
mod large_boards;
mod large_cells;
mod plain;
mod tasks;

use queens_board::{CancelToken, Square};

use super::lattice::{Lines, Parity};
use super::region::{RankedSet, Region, Weights};
use super::tree_join::Density;
use super::{Constraints, Join, Plan, Task, Worker, ample_memory};
use crate::{Kernel, Size};

fn size(n: usize) -> Size {
    Size::new(n).unwrap()
}

fn worker(kernel: Kernel) -> Worker {
    Worker::new(kernel, ample_memory(32)).unwrap()
}

/// A kernel, and one of the tree join's methods or else the star join.
type Choice = (Kernel, Option<Density>);

/// Every kernel of this processor, with each way to join.
/// An emulator has time only for the kernel that it is there for, which is its best.
fn every_kernel_and_join() -> impl Iterator<Item = Choice> {
    let is_emulated = std::env::var_os("QUEENS_EXPECT_KERNEL").is_some();
    Kernel::available()
        .take(if is_emulated { 1 } else { usize::MAX })
        .flat_map(|kernel| [Some(Density::Dense), Some(Density::Sparse), None].map(|method| (kernel, method)))
}

fn join_of((_, method): Choice) -> Join {
    if method.is_some() { Join::Tree } else { Join::Star }
}

fn forced(choice @ (kernel, method): Choice) -> Worker {
    let mut worker = worker(kernel).with_join(join_of(choice));
    worker.tiling.method = method;
    worker
}

fn subtotals(task: &Task<'_>, worker: &mut Worker) -> Vec<u128> {
    worker.run(task, &CancelToken::new(), |_| ()).unwrap().subtotals
}

fn task_values(plan: &Plan, worker: &mut Worker) -> Vec<u128> {
    (0..plan.len())
        .map(|number| worker.run(&plan.task(number), &CancelToken::new(), |_| ()).unwrap().value)
        .collect()
}

fn total(plan: &Plan, worker: &mut Worker) -> u128 {
    task_values(plan, worker).iter().sum()
}

/// The squares of each of the four lattices, but for those that have none.
fn lattices(n: usize) -> impl Iterator<Item = Vec<Square>> {
    let lines = move |parity| (parity..n).step_by(2);
    let squares = move |i: usize| {
        lines(i / 2).flat_map(move |row| lines(i % 2).map(move |column| Square::new(row, column)))
    };
    (0..4).map(move |i| Vec::from_iter(squares(i))).filter(|squares| !squares.is_empty())
}

fn by_squares(plan: &Plan, squares: &[Square], worker: &mut Worker) -> Vec<u128> {
    (0..plan.len()).fold(vec![0; squares.len()], |counts, number| {
        let own = worker.by_squares(&plan.task(number), squares, &CancelToken::new(), &mut |_| ()).unwrap();
        counts.iter().zip(own).map(|(count, own)| count + own).collect()
    })
}

/// One term of the sum, through the engine. Bit i of a mask is row or column i.
fn term(n: usize, [rows, columns]: [u32; 2], choice: Choice) -> u128 {
    let part = |mask, parity| [RankedSet::unweighted(Lines { n, parity }.part_of(mask))];
    let region = Region {
        n,
        even_rows: &part(rows, Parity::Even),
        odd_rows: &part(rows, Parity::Odd),
        columns: [&part(columns, Parity::Even), &part(columns, Parity::Odd)],
        weights: Weights::ByEvenRows,
        constraints: &Constraints::NONE,
    };
    subtotals(&Task::of_region(region), &mut forced(choice))[0]
}
