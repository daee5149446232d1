//! The two joins against each other.

use queens_board::{CancelToken, Cancelled};

use super::{size, subtotals, worker};
use crate::Kernel;
use crate::colour_split::lattice::{Lines, Parity};
use crate::colour_split::region::{RankedSet, Region, Weights};
use crate::colour_split::star_join::Budget;
use crate::colour_split::{Grain, Join, Plan, Step, Task, Worker, least_memory};

const TILES: Grain = Grain { even_rows: 1, odd_rows: 1, columns: 1 };

fn both(kernel: Kernel) -> [Worker; 2] {
    [Join::Tree, Join::Star].map(|join| worker(kernel).with_join(join))
}

#[test]
fn they_agree_term_by_term_on_small_boards() {
    let mut workers = both(Kernel::best());
    for n in 0..=12 {
        let mut solutions = 0;
        for queens in 0..=n / 2 {
            let [even, odd] = [(Parity::Even, queens + n % 2), (Parity::Odd, queens)].map(|(parity, len)| {
                Lines { n, parity }.subsets(len).map(RankedSet::unweighted).collect::<Vec<_>>()
            });
            for (odd_rows, odd_columns) in
                odd.chunks(1).flat_map(|rows| odd.chunks(1).map(move |columns| (rows, columns)))
            {
                for columns in even.chunks(1).map(|even_columns| [even_columns, odd_columns]) {
                    // Each even row set is a piece, so each subtotal is one term.
                    let region = Region {
                        n,
                        even_rows: &even,
                        odd_rows,
                        columns,
                        weights: Weights::ByEvenRows,
                        constraints: &crate::colour_split::Constraints::NONE,
                    };
                    let [tree, star] =
                        workers.each_mut().map(|worker| subtotals(&Task::of_region(region), worker));
                    assert_eq!(star, tree, "{region:?}");
                    solutions += star.iter().sum::<u128>();
                }
            }
        }
        assert_eq!(Some(solutions), queens_board::published::solutions(n));
    }
}

/// For each layer in which the spreads leave room: a tile that is as far out as any, and so is the likeliest to have
/// solutions, and one from the middle of the layer.
fn tiles_of_every_layer(plan: &Plan) -> Vec<Task<'_>> {
    let layer_of = |number| plan.task(number).parts()[3][0].lines.count_ones();
    let (mut tiles, mut first) = (Vec::new(), 0);
    while first < plan.len() {
        let (mut end, mut beyond) = (first, plan.len());
        while end < beyond {
            let middle = end.midpoint(beyond);
            (end, beyond) =
                if layer_of(middle) == layer_of(first) { (middle + 1, beyond) } else { (end, middle) };
        }
        let some = (0..500).map(|turn| plan.task(first + (end - first) * turn / 500));
        tiles.extend(
            some.max_by(|a, b| (a.cost() / a.cells() as f64).total_cmp(&(b.cost() / b.cells() as f64))),
        );
        tiles.push(plan.task(first.midpoint(end)));
        first = end;
    }
    tiles
}

/// Of each tile, at most so many even row sets, odd row sets and even column sets. The columns are evenly spaced.
fn compare_tiles(
    sizes: std::ops::RangeInclusive<usize>,
    [even_rows, odd_rows, even_columns]: [usize; 3],
    kernel: Kernel,
) {
    let mut workers = both(kernel);
    for n in sizes {
        let (plan, mut non_zero) = (Plan::new(size(n), Join::Star, TILES), 0);
        for tile in tiles_of_every_layer(&plan) {
            let whole = tile.region();
            let few: Vec<_> = whole.columns[0]
                .iter()
                .copied()
                .step_by(whole.columns[0].len().div_ceil(even_columns))
                .collect();
            let even_rows = &whole.even_rows[..whole.even_rows.len().min(even_rows)];
            let odd_rows = &whole.odd_rows[..whole.odd_rows.len().min(odd_rows)];
            let task =
                Task::of_region(Region { even_rows, odd_rows, columns: [&few, whole.columns[1]], ..whole });
            let [tree, star] = workers.each_mut().map(|worker| subtotals(&task, worker));
            assert_eq!(star, tree, "n = {n}, {kernel}, rows {:?}", whole.even_rows);
            non_zero += u32::from(star.iter().any(|&subtotal| subtotal > 0));
        }
        assert!(non_zero >= 3, "n = {n}");
    }
}

#[test]
fn they_agree_on_parts_of_tiles_of_every_layer_up_to_24() {
    compare_tiles(20..=24, [16, 4, usize::MAX], Kernel::best());
}

#[test]
fn they_agree_on_small_parts_of_tiles_of_every_layer_up_to_32() {
    compare_tiles(25..=32, [2, 1, 3], Kernel::best());
}

#[test]
#[ignore = "takes minutes"]
fn they_agree_on_larger_parts_of_tiles() {
    compare_tiles(20..=27, [16, 16, usize::MAX], Kernel::best());
    compare_tiles(28..=32, [16, 2, 40], Kernel::best());
    Kernel::available().for_each(|kernel| compare_tiles(25..=32, [2, 1, 3], kernel));
}

#[test]
fn pieces_are_runs_of_even_rows() {
    let plan = Plan::new(size(19), Join::Star, Grain { even_rows: 5, ..TILES });
    let (number, mut workers) = (plan.task_at(0.5).unwrap().0, both(Kernel::best()));
    let task = plan.task(number);
    assert!(task.parts()[0].len() > 16 && (task.pieces(), plan.pieces_of(number)) == (16, 16));
    let expected = subtotals(&task, &mut workers[1]);
    assert!(expected.iter().all(|&subtotal| subtotal > 0));
    for worker in &mut workers {
        assert_eq!(
            (0..16).flat_map(|piece| subtotals(&task.piece(piece), worker)).collect::<Vec<_>>(),
            expected
        );
    }
}

/// With the least masks, every level is cut into many parts, and single lists too.
#[test]
fn the_star_join_gives_the_same_value_in_any_memory() {
    let plan = Plan::new(size(23), Join::Star, Grain { even_rows: 3, ..TILES });
    for task in [0.05, 0.5, 0.97].map(|share| plan.task(plan.task_at(share).unwrap().0)) {
        let expected = subtotals(&task, &mut worker(Kernel::best()));
        assert!(expected.iter().any(|&subtotal| subtotal > 0));
        let mut worker = Worker::new(Kernel::best(), least_memory(23)).unwrap();
        for budget in
            [worker.budget, Budget { cells: 1 << 13, masks: 0 }, Budget { cells: 1 << 15, masks: 9000 }]
        {
            worker.budget = budget;
            assert_eq!(subtotals(&task, &mut worker), expected, "{budget:?}");
        }
    }
}

#[test]
fn the_star_join_reports_every_cell_once() {
    let (plan, mut worker) = (Plan::coarse(size(16), Join::Star), worker(Kernel::best()));
    worker.budget.cells = 3000;
    for task in (0..plan.len()).map(|number| plan.task(number)) {
        let mut summed = 0;
        let add = |step| match step {
            Step::Summed(cells) => summed += cells,
            _ => panic!("nothing is stored"),
        };
        worker.run(&task, &CancelToken::new(), add).unwrap();
        assert_eq!(summed, task.cells());
    }
}

/// The task would take seconds to reach its first step.
#[test]
fn the_star_join_can_be_cancelled_within_a_tile() {
    let (plan, cancel) = (Plan::coarse(size(32), Join::Star), CancelToken::new());
    let task = plan.task(plan.task_at(0.99).unwrap().0);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(std::time::Duration::from_millis(50));
            cancel.cancel();
        });
        assert_eq!(
            worker(Kernel::best()).run(&task, &cancel, |_| panic!("it went on to a step")),
            Err(Cancelled)
        );
    });
}
