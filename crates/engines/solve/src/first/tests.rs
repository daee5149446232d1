//! Each proof on its own, and the whole search, against backtracking on boards with some queens given.

use queens_board::CancelToken;
use queens_count::Kernel;

use super::board::{Board, Family, Square, Survey};
use super::budget::{Budget, Budgets};
use super::endgame::Endgame;
use super::scaling::Scaling;
use super::{Piece, Search, Workspace, relaxation, scale_budget};
use crate::construct::construct;
use crate::random::{Dice, random};

fn attack(a: Square, b: Square) -> bool {
    a.0 == b.0 || a.1 == b.1 || a.0.abs_diff(b.0) == a.1.abs_diff(b.1)
}

/// Whether the `free` squares can hold this many more queens, one in each of their rows.
fn backtrack(free: &[Square], queens: usize) -> bool {
    let rows: Vec<_> = free.chunk_by(|a, b| a.0 == b.0).collect();
    let Some(shortest) = rows.iter().min_by_key(|row| row.len()).filter(|_| rows.len() == queens) else {
        return queens == 0;
    };
    shortest.iter().any(|&queen| {
        backtrack(
            &free.iter().copied().filter(|&square| !attack(queen, square)).collect::<Vec<_>>(),
            queens - 1,
        )
    })
}

/// Some queens, and whether they can be completed.
struct Case {
    n: usize,
    queens: Vec<Square>,
    completes: bool,
}

impl Case {
    fn new(n: usize, queens: Vec<Square>) -> Self {
        let squares = (0..n * n).map(|i| (i / n, i % n));
        let free: Vec<_> =
            squares.filter(|&square| !queens.iter().any(|&queen| attack(queen, square))).collect();
        Self { n, completes: backtrack(&free, n - queens.len()), queens }
    }

    fn board(&self, queens: usize) -> Board {
        self.queens[..queens].iter().fold(Board::new(self.n), |board, &queen| board.with_queen(queen))
    }
}

/// Queens near the left of the top rows, as in a first solution; queens anywhere; and parts of large solutions.
fn cases() -> Vec<Case> {
    let (dice, mut cases) = (&mut Dice::new(8), Vec::new());
    for i in 0..1200 {
        let n = 8 + dice.below(17);
        let (given, mut queens) = ((n / 3).max(n.saturating_sub(15)) + dice.below(2), Vec::new());
        for top in 0..given {
            let row = if i % 3 == 0 { dice.below(n) } else { top };
            let free = (0..n).map(|column| (row, column));
            let free: Vec<_> =
                free.filter(|&square| !queens.iter().any(|&queen| attack(queen, square))).collect();
            let choices = if i % 3 == 0 { free.len() } else { free.len().min(2) };
            queens.extend(free.get(dice.below(choices.max(1))));
        }
        cases.push(Case::new(n, queens));
    }
    for n in 100..=128 {
        let columns = construct(n, Default::default()).unwrap();
        let mut queens: Vec<_> = columns.enumerate().map(|(row, column)| (row, column as usize)).collect();
        for _ in 0..n / 5 {
            queens.swap_remove(dice.below(queens.len()));
        }
        cases.push(Case { n, queens, completes: true });
    }
    cases
}

#[test]
fn no_proof_refutes_a_board_that_can_be_completed() {
    let (mut survey, mut budgets) = (Survey::default(), Budgets::default());
    let (mut scaling, mut endgame, mut refuted) = (Scaling::default(), Endgame::default(), [0; 4]);
    for case in cases() {
        let mut board = case.board(case.queens.len());
        let mut widths = board.layout.zeros();
        survey.look_at(&board);
        for family in Family::ALL {
            survey.sum(family, &board.scales, &mut widths);
            for &line in survey.open(family) {
                assert_eq!(widths[line], board.squares(family, line).count() as f32);
            }
        }
        let is_blocked = |family| survey.open(family).iter().any(|&line| widths[line] == 0.0);
        if is_blocked(Family::Rows) || is_blocked(Family::Columns) {
            continue;
        }
        board.scales.iter_mut().zip(&widths).for_each(|(scale, width)| *scale *= width.min(1.0));
        survey.look_at(&board);
        let mut verdicts = [relaxation::refutes(&board).0, !budgets.draw_up(&survey), false, false];
        if !verdicts[1] {
            verdicts[2] = endgame.refutes(&board, (&survey, budgets.both()), (&widths, &widths), 1 << 20).0;
            verdicts[3] = scaling.fit(&mut board, &mut survey, &budgets, 100).0.is_none();
            assert!(verdicts[2] || case.completes, "n = {}, {:?}", case.n, case.queens);
        }
        assert!(!case.completes || verdicts == [false; 4], "n = {}, {:?}: {verdicts:?}", case.n, case.queens);
        refuted.iter_mut().zip(verdicts).for_each(|(count, verdict)| *count += u32::from(verdict));
    }
    assert!(refuted.iter().all(|&count| count >= 20), "{refuted:?}");
}

fn first(n: usize) -> Vec<u32> {
    let (mut search, mut workspace) = (Search::new(n), Workspace::default());
    while let Some(pieces) = search.next_round() {
        _ = pieces.iter_mut().any(|piece| workspace.run(piece, &CancelToken::new()).unwrap());
    }
    search.outcome().solution.unwrap().columns().to_vec()
}

/// What the queens spend of a budget.
fn spent(budget: &Budget, survey: &Survey, queens: &[Square]) -> i32 {
    let used: Vec<_> = queens.iter().flat_map(|&queen| survey.layout.through(queen)).collect();
    let lines = Family::ALL.iter().flat_map(|&family| survey.open(family));
    lines.map(|&line| if used.contains(&line) { budget.if_used[line] } else { budget.if_empty[line] }).sum()
}

/// These boards are too large for backtracking, and as tight as those of a real search.
#[test]
fn the_rest_of_a_solution_spends_each_budget_exactly_and_is_never_refuted() {
    let (mut survey, mut budgets, mut of_scales) = (Survey::default(), Budgets::default(), Budget::default());
    let (mut scaling, mut endgame, dice) = (Scaling::default(), Endgame::default(), &mut Dice::new(9));
    let any = |n| random(n, Default::default(), 1, &CancelToken::new()).unwrap().solution.unwrap();
    let solutions = (20..=41).map(first).chain([60, 127, 128].map(|n| any(n).columns().to_vec()));
    for (columns, trial) in solutions.flat_map(|columns| (0..40).map(move |trial| (columns.clone(), trial))) {
        let (n, odds) = (columns.len(), 2 + dice.below(12));
        let (top, queens) =
            (n / 4 + dice.below(n / 3), columns.iter().map(|&column| column as usize).enumerate());
        let (given, rest): (Vec<_>, Vec<_>) =
            queens.partition(|&(row, _)| row < top || dice.below(odds) == 0);
        let mut board = given.iter().fold(Board::new(n), |board, &queen| board.with_queen(queen));
        board.above =
            (trial % 4 > 0).then(|| rest.iter().filter(|(row, column)| column > row).count() as isize);
        let mut widths = board.layout.zeros();
        survey.look_at(&board);
        Family::ALL.into_iter().for_each(|family| survey.sum(family, &board.scales, &mut widths));
        board.scales.iter_mut().zip(&widths).for_each(|(scale, width)| *scale *= width.min(1.0));
        survey.look_at(&board);

        assert!(budgets.draw_up(&survey), "n = {n}, {given:?}");
        assert!(scaling.fit(&mut board, &mut survey, &budgets, 5 * trial).0.is_some(), "n = {n}, {given:?}");
        scale_budget::draw_up(&mut of_scales, &board, (&survey, &budgets));
        for budget in budgets.both().into_iter().chain([&of_scales]) {
            assert_eq!(spent(budget, &survey, &rest), budget.slack, "n = {n}, {given:?}");
        }
        let chosen = [&budgets.quadratic, &of_scales];
        assert!(
            !endgame.refutes(&board, (&survey, chosen), (&widths, &widths), 1 << 16).0,
            "n = {n}, {given:?}"
        );
    }
}

/// It was found without the sides and the budget of scales too, in 4 billion steps.
#[test]
fn the_first_solution_of_a_hard_size() {
    let expected = "1 3 5 2 4 9 11 13 15 6 8 19 7 22 24 26 34 37 39 41 36 44 46 35 43 38 40 42 45 23 21 16 14 10 27 18 \
                    12 25 17 20 30 33 29 32 28 31";
    assert_eq!(
        first(46),
        Vec::from_iter(expected.split(' ').map(|column| column.parse::<u32>().unwrap() - 1))
    );
}

#[test]
fn a_piece_agrees_with_backtracking_however_it_is_split() {
    let (mut workspace, cancel, mut completed) = (Workspace::default(), CancelToken::new(), [0; 2]);
    for (case, turn) in cases().into_iter().zip([1, 1 << 20].into_iter().cycle()) {
        let last = case.queens.len() - 1;
        let (mut pieces, mut solution) = (vec![Piece::new(case.board(last), case.queens[last])], None);
        while solution.is_none()
            && let Some(mut piece) = pieces.pop()
        {
            workspace.take_turn(&mut piece, turn, Kernel::best(), &cancel).unwrap();
            solution = piece.solution.take();
            pieces.extend(piece.split());
            pieces.extend((!piece.path.is_empty()).then_some(piece));
        }
        assert_eq!(solution.is_some(), case.completes, "n = {}, {:?}", case.n, case.queens);
        let queens: Vec<_> = solution.into_iter().flatten().map(usize::from).enumerate().collect();
        assert!(queens.iter().all(|&a| queens.iter().all(|&b| a == b || !attack(a, b))));
        assert!(!case.completes || case.queens.iter().all(|queen| queens.contains(queen)));
        completed[usize::from(case.completes)] += 1;
    }
    assert!(completed.iter().all(|&count| count >= 200), "{completed:?}");
}

#[test]
fn neither_the_order_of_a_round_nor_the_kernel_changes_anything() {
    let outcome = |backwards: bool, kernel| {
        let (mut search, mut workspace, mut widest) = (Search::new(36), Workspace::default(), 0);
        while let Some(pieces) = search.next_round() {
            widest = widest.max(pieces.len());
            let mut run =
                |piece: &mut Piece| workspace.take_turn(piece, 1 << 14, kernel, &CancelToken::new()).unwrap();
            if backwards {
                pieces.iter_mut().rev().for_each(|piece| _ = run(piece));
            } else {
                _ = pieces.iter_mut().any(run);
            }
        }
        assert!(widest > 4);
        let outcome = search.outcome();
        (outcome.solution, outcome.steps)
    };
    let expected = outcome(true, Kernel::best());
    Kernel::available().for_each(|kernel| assert_eq!(outcome(false, kernel), expected, "{kernel}"));
}

#[test]
fn backing_up_gives_every_solution_in_order() {
    for (n, total) in
        [1, 0, 0, 2, 10, 4, 40, 92, 352].into_iter().enumerate().map(|(i, total)| (i + 1, total))
    {
        let (mut search, mut workspace, mut found) = (Search::new(n), Workspace::default(), Vec::new());
        loop {
            while let Some(pieces) = search.next_round() {
                pieces.iter_mut().for_each(|piece| _ = workspace.run(piece, &CancelToken::new()).unwrap());
            }
            let Some(solution) = search.outcome().solution else { break };
            let queens: Vec<_> =
                solution.columns().iter().map(|&column| column as usize).enumerate().collect();
            assert!(queens.iter().all(|&a| queens.iter().all(|&b| a == b || !attack(a, b))));
            found.push(queens);
            search.back_up().unwrap();
        }
        assert!(found.len() == total && found.is_sorted_by(|a, b| a < b), "n = {n}");
    }
}
