use proptest::prelude::*;
use queens_board::{CancelToken, Cancelled, Diagonal, Piece, Puzzle, Rules, Square, published};

use super::allowance::Allowance;
use super::batch::Batch;
use super::block::Layout;
use super::terms::terms;
use super::wings::Wings;
use super::{Plan, Workspace};
use crate::Kernel;
use crate::plain::sweep::Numbering;

fn blank(n: usize) -> Puzzle {
    Puzzle::new(n).unwrap().with_rules(Rules::new(Piece::Semiqueen, false).unwrap())
}

fn run(workspace: &mut Workspace, plan: &Plan, task: u64, kernel: Kernel) -> Vec<u128> {
    let mut done = 0.0;
    let (subtotals, _) =
        workspace.run(plan, task, kernel, &CancelToken::new(), &mut |share| done += share).unwrap();
    assert!((done - 1.0).abs() < 1e-9, "the shares add up to {done}");
    assert_eq!(subtotals.len(), plan.pieces_of(task));
    subtotals
}

fn subtotals(plan: &Plan, kernel: Kernel) -> Vec<Vec<u128>> {
    let mut workspace = Workspace::default();
    (0..plan.len()).map(|task| run(&mut workspace, plan, task, kernel)).collect()
}

fn values(plan: &Plan) -> Vec<u128> {
    subtotals(plan, Kernel::best()).iter().map(|pieces| pieces.iter().sum()).collect()
}

fn plain_subtotals(puzzle: &Puzzle, grain: u32) -> Vec<Vec<u128>> {
    let (plain, cancel) = (Numbering::new(puzzle, grain).unwrap(), CancelToken::new());
    (0..plain.len())
        .map(|task| (0..16).map(|piece| plain.piece(task, piece, &cancel).unwrap()).collect())
        .collect()
}

fn brute_force(puzzle: &Puzzle, placed: &mut Vec<Square>) -> u128 {
    let (n, row) = (puzzle.size(), placed.len());
    if row == n {
        return puzzle.queens().iter().all(|given| placed.contains(given)).into();
    }
    let mut count = 0;
    for column in 0..n {
        let (square, diagonals) = (
            Square::new(row, column),
            [Diagonal::Rising(row + column), Diagonal::Falling(row + n - 1 - column)],
        );
        if placed.iter().all(|other| other.column != column && other.row + other.column != row + column)
            && !puzzle.blocked().contains(&square)
            && !diagonals.iter().any(|diagonal| puzzle.excluded().contains(diagonal))
        {
            placed.push(square);
            count += brute_force(puzzle, placed);
            placed.pop();
        }
    }
    count
}

/// Puzzles with each of the symmetries that the sweep uses, and with none.
fn puzzles() -> impl Strategy<Value = Puzzle> {
    let squares = |n, most| prop::collection::vec((0..n, 0..n), 0..most);
    let parts = (1..=9usize).prop_flat_map(move |n| {
        (
            Just(n),
            squares(n, 3),
            squares(n, n),
            prop::collection::vec((0..2 * n - 1, any::<bool>()), 0..3),
            0..5,
        )
    });
    parts.prop_map(|(n, given, blocked, excluded, symmetry)| {
        let blocked = blocked.into_iter().flat_map(|(r, c)| {
            [
                (r, c),
                [(c, r), (n - 1 - r, n - 1 - c), (n - 1 - c, n - 1 - r), (r, c), (r, c)][symmetry as usize],
            ]
        });
        let square = |(row, column)| Square::new(row, column);
        let puzzle = blank(n).block(blocked.map(square)).unwrap();
        let diagonal =
            |(number, rising)| if rising { Diagonal::Rising(number) } else { Diagonal::Falling(number) };
        match symmetry {
            3 => puzzle.place(given.into_iter().map(square)).unwrap(),
            4 => puzzle.exclude(excluded.into_iter().map(diagonal)).unwrap(),
            _ => puzzle,
        }
    })
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn puzzles_agree_with_brute_force_and_the_plain_recount(puzzle in puzzles(), grain in 1..5u32) {
        let subtotals = subtotals(&Plan::new(&puzzle, grain).unwrap(), Kernel::best());
        prop_assert_eq!(subtotals.iter().flatten().sum::<u128>(), brute_force(&puzzle, &mut Vec::new()));
        prop_assert_eq!(subtotals, plain_subtotals(&puzzle, grain));
    }

    /// Large boards have narrower wings than they might, and cut their tasks into batches.
    #[test]
    fn wings_and_limits_change_no_value(puzzle in puzzles(), width in 2..5usize, cell_bytes in 0..1u64 << 14) {
        let (plan, mut workspace) = (Plan::new(&puzzle, 3).unwrap(), Workspace::default());
        let within = (Allowance { cell_bytes }, width.min(plan.wing_width()));
        for (task, expected) in (0..).zip(subtotals(&plan, Kernel::best())) {
            let result = workspace.run_within(within, &plan, task, Kernel::best(), &CancelToken::new(), &mut |_| {});
            prop_assert_eq!(result.unwrap().0, expected);
        }
    }
}

#[test]
fn blank_boards_have_the_published_counts() {
    for n in 0..=18 {
        let count: u128 = values(&Plan::usual(&blank(n)).unwrap()).iter().sum();
        assert_eq!(Some(count), published::solutions_under(n, blank(n).rules(), false), "n = {n}");
    }
}

#[test]
fn every_kernel_agrees_with_the_plain_recount() {
    for (n, grain) in [(0, 1), (12, 1), (13, 3), (14, 5)] {
        let (plan, expected) = (Plan::new(&blank(n), grain).unwrap(), plain_subtotals(&blank(n), grain));
        for kernel in Kernel::available() {
            assert_eq!(subtotals(&plan, kernel), expected, "n = {n} on {kernel}");
        }
    }
}

#[test]
fn plans_get_finer_and_agree_with_the_plain_numbering() {
    for puzzle in (0..=26).map(blank).chain([blank(26).block([Square::new(0, 1)]).unwrap()]) {
        let mut next = Plan::new(&puzzle, 16);
        while let Some(plan) = next {
            let plain = Numbering::new(&puzzle, plan.grain()).unwrap();
            assert_eq!(plan.len(), plain.len());
            assert!(
                (0..plan.len())
                    .all(|task| plan.outline(task) == plain.outline(task) && plan.cost_of(task) > 0.0)
            );
            next = plan.finer();
            assert!(next.iter().all(|finer| finer.len() > plan.len() && finer.memory() < plan.memory()));
        }
    }
}

#[test]
fn other_puzzles_and_grains_are_refused() {
    let torus = blank(5).with_rules(Rules::new(Piece::Semiqueen, true).unwrap());
    let refused = [(blank(8), 0), (blank(8), 17), (blank(8), u32::MAX), (blank(27), 1), (torus, 1)];
    for (puzzle, grain) in refused.into_iter().chain([(Puzzle::new(8).unwrap(), 1)]) {
        assert!(Plan::new(&puzzle, grain).is_none() && Numbering::new(&puzzle, grain).is_none());
    }
}

#[test]
fn a_cancelled_task_stops_and_spoils_no_later_one() {
    let (plan, cancel) = (Plan::new(&blank(20), 8).unwrap(), CancelToken::new());
    let mut workspace = Workspace::default();
    assert_eq!(workspace.run(&plan, 0, Kernel::best(), &cancel, &mut |_| cancel.cancel()), Err(Cancelled));
    assert_eq!(Numbering::new(&blank(20), 8).unwrap().piece(0, 0, &cancel), Err(Cancelled));
    let last = plan.len() - 2;
    assert_eq!(
        run(&mut workspace, &plan, last, Kernel::best()),
        run(&mut Workspace::default(), &plan, last, Kernel::best())
    );
}

#[test]
fn task_values_are_frozen() {
    let of = |puzzle: &Puzzle, grain| values(&Plan::new(puzzle, grain).unwrap());
    assert_eq!(of(&blank(8), 2), [658, 32, 880, 0, 494, 49]);
    assert_eq!(of(&blank(9), 2), [420, 40, 0, 1468, 190, 0, 3940, 304, 4068, 98, 1856, 273]);
    assert_eq!(of(&blank(10), 4), [32454, 0, 43722, 6121]);
    assert_eq!(of(&blank(6).block([Square::new(0, 1)]).unwrap(), 1), [0, 12, 16, 2, 5, 9, 0, 0, 13, 6]);
    let pieces = [2660, 2128, 3278, 6064, 3082, 3170, 4916, 3972, 0, 190, 1158, 1836, 0, 0, 0, 0];
    assert_eq!(subtotals(&Plan::new(&blank(10), 4).unwrap(), Kernel::best())[0], pieces);

    let usual = (19..=26).map(|n| Plan::usual(&blank(n)).unwrap()).map(|plan| (plan.grain(), plan.len()));
    let expected = [(16, 4), (8, 12), (6, 30), (4, 56), (3, 144), (2, 306), (1, 1600), (1, 1600)];
    assert_eq!(usual.collect::<Vec<_>>(), expected);
}

/// Fourteen pieces in a corner have too many placements for narrow cells.
#[test]
fn wide_cells_agree_with_the_plain_recount() {
    let (puzzle, task, piece) = (blank(26), 1598, 4);
    let subtotals = run(&mut Workspace::default(), &Plan::new(&puzzle, 1).unwrap(), task, Kernel::best());
    assert_eq!(subtotals[piece], 6_204_035_609_332_152);
    assert_eq!(
        Numbering::new(&puzzle, 1).unwrap().piece(task, piece, &CancelToken::new()),
        Ok(subtotals[piece])
    );
}

/// A term cannot be cut, so the bound on memory rests on this. Tables are largest at the least areas and leans, and
/// where each triangle has its own.
#[test]
fn the_largest_terms_fit_at_the_finest_grain() {
    let mut wings = Wings::default();
    for n in 14..=26 {
        let plan = Plan::new(&blank(n).block([Square::new(0, 1)]).unwrap(), 1).unwrap();
        if !wings.is_built_for(plan.wing_width()) {
            wings = Wings::new(plan.wing_width());
        }
        let layout = Layout::new(&plan.board, &wings);
        for task in plan.tasks.iter().filter(|task| task.leans.contains(&0)).take(2) {
            let mut terms = terms(&plan.board, &layout, task);
            terms.sort_by_key(|term| term.cells(&layout));
            for &term in terms.iter().rev().take(4) {
                let admit = |batch: &Batch| Allowance::new(n, 1).admit::<u32>(batch);
                let batch = Batch::new(&layout, &[term], usize::MAX, admit, &CancelToken::new());
                assert!(batch.unwrap().is_some(), "n = {n}: {term:?}");
            }
        }
    }
}
