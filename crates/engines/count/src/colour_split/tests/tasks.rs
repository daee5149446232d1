//! What the users of tasks rely on.

use proptest::prelude::*;
use queens_board::published;
use queens_board::{CancelToken, Cancelled};

use super::{plain, size, task_values, total, worker};
use crate::colour_split::{Grain, Join, Plan, Step, Worker, least_memory};
use crate::{Kernel, seeded};

#[test]
fn every_row_set_matches_brute_force() {
    let mut worker = worker(Kernel::best());
    for n in 0..=11 {
        let expected = plain::solutions_by_dark_rows(n);
        for (rows, &join) in (0..1 << n).flat_map(|rows| Join::ALL.iter().map(move |join| (rows, join))) {
            let count = total(&Plan::of_dark_rows(size(n), join, rows).unwrap(), &mut worker);
            assert_eq!(count, expected.get(&rows).copied().unwrap_or(0), "n = {n}, rows {rows:x}");
        }
    }
}

#[test]
fn larger_counts_match_on_every_kernel() {
    for (n, kernel) in (16..=18).flat_map(|n| Kernel::available().map(move |kernel| (n, kernel))) {
        for &join in Join::ALL
            .iter()
            .filter(|&&join| join == Join::Tree || n == 16 || (n, kernel) == (17, Kernel::best()))
        {
            let count = total(&Plan::coarse(size(n), join), &mut worker(kernel));
            assert_eq!(Some(count), published::solutions(n), "{kernel}, {join}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_grain_gives_the_same_total(n in 0..=13usize, even_rows in 0..9u16, odd_rows in 0..30u16, columns in 4..40u16) {
        for &join in Join::ALL {
            let plan = Plan::new(size(n), join, Grain { even_rows, odd_rows, columns });
            prop_assert_eq!(Some(total(&plan, &mut worker(Kernel::best()))), published::solutions(n));
        }
    }
}

#[test]
fn the_finest_grain_gives_the_same_total() {
    for n in 0..=9 {
        let plan = Plan::coarse(size(n), Join::Tree).refined_to(u64::MAX);
        assert!((0..plan.len()).all(|number| plan.task(number).cells() == 1));
        assert_eq!(Some(total(&plan, &mut worker(Kernel::best()))), published::solutions(n));
    }
}

/// The examples of `docs/long-counts/tasks.md`. Their values come from a separate program written from that page.
#[test]
fn the_documented_examples() {
    let grain = Grain { even_rows: 4, odd_rows: 6, columns: 10 };
    let values = |n| task_values(&Plan::new(size(n), Join::Tree, grain), &mut worker(Kernel::best()));
    assert_eq!(values(8), [92, 0, 0]);
    assert_eq!(values(9), [0, 16, 32, 96, 208, 0, 0]);
    assert_eq!(values(10), [0, 20, 408, 296, 0, 0, 0]);

    let grain = Grain { even_rows: 2, odd_rows: 2, columns: 16 };
    let values = |n| task_values(&Plan::new(size(n), Join::Star, grain), &mut worker(Kernel::best()));
    assert_eq!(values(8), [92, 0, 0, 0, 0, 0]);
    assert_eq!(values(9), [0, 0, 0, 48, 200, 104, 0, 0, 0]);
    assert_eq!(values(10), [64, 288, 232, 140, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn a_value_does_not_depend_on_memory() {
    let plan = Plan::new(size(26), Join::Tree, Grain { even_rows: 16, odd_rows: 1, columns: 40 });
    let task = plan.task(plan.task_at(0.8).unwrap().0);
    let value = |mut worker: Worker| worker.run(&task, &CancelToken::new(), |_| ()).unwrap().value;
    let expected = value(worker(Kernel::best()));
    assert!(expected > 0);
    assert_eq!(value(Worker::new(Kernel::best(), least_memory(26)).unwrap()), expected);
}

#[test]
fn steps_of_each_kind_cover_every_cell() {
    let plan = Plan::coarse(size(15), Join::Tree);
    let mut worker = worker(Kernel::best());
    worker.tiling.stored_placements = 500;
    for task in (0..plan.len()).map(|number| plan.task(number)) {
        let mut cells = [0; 3];
        let add = |step| match step {
            Step::StoredHeavy(count) => cells[0] += count,
            Step::StoredLean(count) => cells[1] += count,
            Step::Summed(count) => cells[2] += count,
        };
        worker.run(&task, &CancelToken::new(), add).unwrap();
        assert_eq!(cells, [task.cells(); 3]);
    }
}

#[test]
fn a_task_stopped_at_any_step_has_no_value_and_spoils_no_other() {
    stop_at_any_step(&Plan::coarse(size(14), Join::Tree));
    stop_at_any_step(&Plan::coarse(size(16), Join::Star));
}

fn stop_at_any_step(plan: &Plan) {
    let mut worker = worker(Kernel::best());
    let expected = task_values(plan, &mut worker);
    let number = (0..expected.len()).max_by_key(|&number| expected[number]).unwrap();
    let task = plan.task(number as u64);
    for last_step in 1..10 {
        let (cancel, mut steps) = (CancelToken::new(), 0);
        let stop = |_| {
            steps += 1;
            if steps == last_step {
                cancel.cancel();
            }
        };
        assert_eq!(worker.run(&task, &cancel, stop), Err(Cancelled));
        assert_eq!(worker.run(&task, &CancelToken::new(), |_| ()).unwrap().value, expected[number]);
    }
}
