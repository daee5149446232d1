//! The plain recount, against `docs/long-counts/tasks.md`, the published counts and the colour split.

use std::thread;
use std::time::Duration;

use queens_board::published;
use queens_board::{CancelToken, Cancelled};
use queens_count::colour_split::{Grain, Join, Plan, Worker};
use queens_count::plain::Numbering;
use queens_count::{Kernel, Size};

fn numbering(n: usize, version: u32, grain: [usize; 3]) -> Numbering {
    Numbering::new(Size::new(n).unwrap(), version, grain)
}

fn value(numbering: &Numbering, task: u64) -> Option<u128> {
    Some(numbering.task(task)?.pieces().map(|piece| piece.value(&CancelToken::new()).unwrap()).sum())
}

fn values(n: usize, version: u32, grain: [usize; 3]) -> Vec<u128> {
    let numbering = numbering(n, version, grain);
    (0..).map_while(|task| value(&numbering, task)).collect()
}

#[test]
fn the_documented_values() {
    assert_eq!(values(8, 1, [4, 6, 10]), [92, 0, 0]);
    assert_eq!(values(9, 1, [4, 6, 10]), [0, 16, 32, 96, 208, 0, 0]);
    assert_eq!(values(10, 1, [4, 6, 10]), [0, 20, 408, 296, 0, 0, 0]);
    assert_eq!(values(8, 2, [2, 2, 16]), [92, 0, 0, 0, 0, 0]);
    assert_eq!(values(9, 2, [2, 2, 16]), [0, 0, 0, 48, 200, 104, 0, 0, 0]);
    assert_eq!(values(10, 2, [2, 2, 16]), [64, 288, 232, 140, 0, 0, 0, 0, 0, 0]);
    assert_eq!(values(8, 2, [1, 1, 4]), [26, 26, 26, 14, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(values(9, 2, [1, 1, 4]), [0, 0, 0, 0, 0, 48, 200, 66, 38, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(values(10, 2, [1, 1, 4]), [&[34, 30, 208, 80, 232, 140][..], &[0; 15]].concat());
}

#[test]
fn tasks_add_up_to_the_published_counts() {
    for (version, last, grain) in [(1, 13, [3, 7, 9]), (2, 14, [1, 1, 4]), (2, 14, [3, 2, 16])] {
        for n in 0..=last {
            let sum = values(n, version, grain).iter().sum();
            assert_eq!(Some(sum), published::solutions(n), "n = {n}, numbering {version}, {grain:?}");
        }
    }
}

#[test]
fn weights_add_up_to_the_number_of_terms() {
    assert_eq!(numbering(8, 1, [1; 3]).terms_before_symmetry(), 1 + 256 + 1296 + 256 + 1);
    let first = (0..=26).chain([29]).map(|n| (n, 1, [16, 32, 256]));
    for (n, version, grain) in first.chain((0..=32).map(|n| (n, 2, [16, 1, 16]))) {
        let numbering = numbering(n, version, grain);
        let weight: u128 = numbering.bands().map(|band| band.weight()).sum();
        assert_eq!(weight, numbering.terms_before_symmetry(), "n = {n}, numbering {version}");
    }
}

#[test]
fn a_task_of_numbering_2_has_at_most_16_pieces_which_share_its_terms() {
    let numbering = numbering(18, 2, [3, 2, 5]);
    let (mut weight, mut most_even_rows) = (0, 0);
    for terms in (0..).map_while(|task| numbering.task(task)) {
        assert_eq!(terms.pieces().count(), terms.lists[0].len().min(16));
        weight += terms.pieces().map(|piece| piece.weight()).sum::<u128>();
        most_even_rows = most_even_rows.max(terms.lists[0].len());
    }
    assert_eq!(weight, numbering.terms_before_symmetry());
    assert!(most_even_rows > 16);
}

#[test]
fn small_tasks_of_large_boards_match_the_colour_split() {
    let mut worker = Worker::new(Kernel::best(), 1 << 28).unwrap();
    for n in [19, 22, 24, 27, 29, 30] {
        let plan =
            Plan::new(Size::new(n).unwrap(), Join::Tree, Grain { even_rows: 2, odd_rows: 2, columns: 4 });
        let (numbering, mut sum) = (numbering(n, 1, [2, 2, 4]), 0);
        for task in (1..6).map(|sixth| plan.len() / 6 * sixth) {
            let expected = worker.run(&plan.task(task), &CancelToken::new(), |_| ()).unwrap().value;
            assert_eq!(value(&numbering, task), Some(expected), "n = {n}, task {task}");
            sum += expected;
        }
        assert!(sum > 0, "n = {n}");
    }
}

#[test]
fn tasks_of_numbering_2_match_the_star_join() {
    let (mut worker, cancel) = (Worker::new(Kernel::best(), 1 << 28).unwrap(), CancelToken::new());
    for (n, even_rows) in [(16, 3), (19, 3), (20, 2), (22, 2), (25, 1), (28, 1), (29, 1)] {
        let plan = Plan::new(Size::new(n).unwrap(), Join::Star, Grain { even_rows, odd_rows: 1, columns: 1 });
        let (numbering, mut sum) = (numbering(n, 2, [even_rows.into(), 1, 1]), 0);
        let shares: &[f64] = if n < 25 { &[0.02, 0.3, 0.6, 0.97] } else { &[0.4] };
        for (number, _) in shares.iter().map(|&share| plan.task_at(share).unwrap()) {
            let (task, terms) = (plan.task(number), numbering.task(number).unwrap());
            assert_eq!(terms.pieces().count(), task.pieces());
            for (index, piece) in terms.pieces().enumerate().take(if n < 25 { 16 } else { 1 }) {
                let expected = worker.run(&task.piece(index), &cancel, |_| ()).unwrap().value;
                assert_eq!(piece.value(&cancel), Ok(expected), "n = {n}, task {number}, piece {index}");
                sum += expected;
            }
        }
        assert!(sum > 0, "n = {n}");
    }
}

#[test]
fn a_cancelled_piece_has_no_value() {
    for version in [1, 2] {
        let (numbering, cancel) = (numbering(8, version, [4, 6, 10]), CancelToken::new());
        cancel.cancel();
        assert_eq!(numbering.task(0).unwrap().pieces().last().unwrap().value(&cancel), Err(Cancelled));
    }
}

#[test]
fn a_piece_of_numbering_2_stops_within_a_term() {
    // The first term has 30 light queens, which take far too long to finish.
    let (numbering, cancel) = (numbering(31, 2, [1; 3]), CancelToken::new());
    let piece = numbering.task(0).unwrap().pieces().next().unwrap();
    thread::scope(|scope| {
        let running = scope.spawn(|| piece.value(&cancel));
        thread::sleep(Duration::from_millis(50));
        cancel.cancel();
        assert_eq!(running.join().unwrap(), Err(Cancelled));
    });
}
