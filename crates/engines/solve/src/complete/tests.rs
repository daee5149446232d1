//! Each search on its own, and all of them together, against brute force.

use std::io;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use queens_board::{Diagonal, Piece, Rules};

use super::bitmask::Bitmask;
use super::cover::Cover;
use super::open::OpenBoard;
use super::repair::Repair;
use super::sat::Sat;
use super::*;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() }
}

fn all_rules() -> Vec<Rules> {
    Piece::ALL
        .iter()
        .flat_map(|&piece| [false, true].map(|torus| Rules::new(piece, torus)))
        .flatten()
        .collect()
}

/// Whether a queen may stand in the row below these, by plain coordinates.
fn fits(puzzle: &Puzzle, above: &[u32], column: usize) -> bool {
    let (n, row, Rules { piece, torus, .. }) = (puzzle.size(), above.len(), puzzle.rules());
    let is_zero = |difference: i64| if torus { difference % n as i64 == 0 } else { difference == 0 };
    let attacks = |(other_row, &other_column): (usize, &u32)| {
        let (down, right) = ((row - other_row) as i64, column as i64 - i64::from(other_column));
        right == 0
            || (piece != Piece::Rook && is_zero(down + right))
            || (matches!(piece, Piece::Queen | Piece::Superqueen) && is_zero(down - right))
            || (piece == Piece::Superqueen && down * right.abs() == 2)
    };
    !above.iter().enumerate().any(attacks)
        && puzzle.queens().iter().all(|queen| (queen.row == row) == (queen.column == column))
        && !puzzle.blocked().contains(&Square::new(row, column))
        && !puzzle.excluded().contains(&Diagonal::Rising(row + column))
        && !puzzle.excluded().contains(&Diagonal::Falling(row + n - 1 - column))
}

fn brute_force(puzzle: &Puzzle) -> Option<Solution> {
    fn extend(puzzle: &Puzzle, columns: &mut Vec<u32>) -> bool {
        for column in 0..puzzle.size() {
            if columns.len() < puzzle.size() && fits(puzzle, columns, column) {
                columns.push(column as u32);
                if extend(puzzle, columns) {
                    return true;
                }
                columns.pop();
            }
        }
        columns.len() == puzzle.size()
    }
    let mut columns = Vec::new();
    extend(puzzle, &mut columns).then(|| columns.into())
}

fn is_solution(puzzle: &Puzzle, solution: &Solution) -> bool {
    let (n, columns) = (puzzle.size(), solution.columns());
    columns.len() == n
        && solution.queens().all(|at| at.column < n && fits(puzzle, &columns[..at.row], at.column))
}

/// Boards with every mix of constraints. Most have given queens that do not clash, so that a search decides.
fn puzzles() -> impl Strategy<Value = Puzzle> {
    (proptest::sample::select(all_rules()), 1..=11_usize, any::<u64>()).prop_map(|(rules, n, seed)| {
        let n = if rules.piece == Piece::Rook { n.min(7) } else { n };
        let mut random = crate::random::Dice::new(seed);
        let [queens, blocked, excluded] =
            [n, n * n, n].map(|most| if random.one_in(2) { 0 } else { random.below(most + 1) });
        let allows_clashes = random.one_in(8);
        let kinds = [Diagonal::Rising, Diagonal::Falling];
        let diagonals: Vec<_> =
            (0..excluded).map(|_| kinds[random.below(2)](random.below(2 * n - 1))).collect();
        let mut square = || Square::new(random.below(n), random.below(n));
        let blank = Puzzle::new(n).unwrap().with_rules(rules);
        let mut puzzle = blank.block((0..blocked).map(|_| square())).unwrap().exclude(diagonals).unwrap();
        for _ in 0..queens {
            let more = puzzle.clone().place([square()]).unwrap();
            if allows_clashes || OpenBoard::new(&more, more.queens()).is_ok() {
                puzzle = more;
            }
        }
        puzzle
    })
}

/// Takes short turns, so that stopping and going on is tested too.
fn finish(mut turn: impl FnMut() -> Result<Verdict, Cancelled>) -> Verdict {
    std::iter::repeat_with(|| turn().unwrap()).find(|verdict| *verdict != Verdict::Undecided).unwrap()
}

/// Solves DIMACS text, checking its header on the way.
fn solve_dimacs(text: &str, n: usize) -> Option<Solution> {
    use batsat::{BasicSolver, Lit, SolverInterface, lbool};
    let mut lines = text.lines().skip_while(|line| line.starts_with("c "));
    let numbers = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<i32>>();
    let header = numbers(lines.next().unwrap().strip_prefix("p cnf ").unwrap());
    assert_eq!(lines.clone().count(), header[1] as usize);
    let mut solver = BasicSolver::default();
    let variables: Vec<_> = (0..header[0]).map(|_| solver.new_var_default()).collect();
    for mut clause in lines.map(numbers) {
        assert_eq!(clause.pop(), Some(0));
        let literal = |&number: &i32| Lit::new(variables[number.unsigned_abs() as usize - 1], number > 0);
        solver.add_clause_reuse(&mut clause.iter().map(literal).collect());
    }
    (solver.solve_limited(&[]) == lbool::TRUE).then(|| {
        let queens = (0..n * n).filter(|&index| solver.value_var(variables[index]) == lbool::TRUE);
        queens.map(|index| (index % n) as u32).collect::<Vec<_>>().into()
    })
}

fn dimacs(puzzle: &Puzzle) -> String {
    let mut text = Vec::new();
    write_dimacs(puzzle, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[track_caller]
fn assert_right(puzzle: &Puzzle, solvable: bool, answer: Option<Solution>) {
    assert_eq!(answer.is_some(), solvable);
    assert!(answer.is_none_or(|solution| is_solution(puzzle, &solution)));
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn each_search_alone_agrees_with_brute_force(puzzle in puzzles(), seed: u64) {
        let (cancel, solvable) = (CancelToken::new(), brute_force(&puzzle).is_some());
        let Ok(board) = OpenBoard::new(&puzzle, puzzle.queens()) else {
            prop_assert!(!solvable);
            return Ok(());
        };
        let answer = |verdict| match verdict {
            Verdict::Solved(queens) => Some(board.solution(&queens)),
            _ => None,
        };
        let cover = Cover::new(&board, seed, &cancel).unwrap().unwrap();
        let mut bitmask = Bitmask::new(&cover).unwrap();
        assert_right(&puzzle, solvable, answer(finish(|| bitmask.run(3, &cancel))));
        let mut sat = Sat::new(&cover, &cancel).unwrap();
        assert_right(&puzzle, solvable, answer(finish(|| sat.run(50))));
        // On boards this small every line is tight, so nothing is left out.
        let tight_lines = Cover::of_tight_lines(&board, &cancel).unwrap();
        assert_right(&puzzle, solvable, answer(Sat::new(&tight_lines, &cancel).unwrap().run(u64::MAX).unwrap()));
        let mut repair = Repair::new(&board, seed);
        let budget = if solvable { 100_000_000 } else { 2000 };
        assert_right(&puzzle, solvable, answer(repair.run(budget, &cancel).unwrap()));

        let rooks = matching::pair_up(&board, &[], &cancel).unwrap();
        if puzzle.rules().piece == Piece::Rook {
            assert_right(&puzzle, solvable, rooks.map(|rooks| board.solution(&rooks)));
        } else {
            prop_assert!(rooks.is_some() || !solvable);
        }
        if puzzle.rules().torus && let Some(line) = torus::find_line(&board, puzzle.queens(), seed, &cancel).unwrap() {
            prop_assert!(is_solution(&puzzle, &board.solution(&line)));
        }
    }

    #[test]
    fn complete_first_and_dimacs_agree_with_brute_force(puzzle in puzzles(), seed: Option<u64>) {
        let (cancel, expected) = (CancelToken::new(), brute_force(&puzzle));
        assert_right(&puzzle, expected.is_some(), complete(&puzzle, seed, &cancel).unwrap().solution);
        assert_right(&puzzle, expected.is_some(), solve_dimacs(&dimacs(&puzzle), puzzle.size()));
        prop_assert_eq!(first(&puzzle, &cancel).unwrap().solution, expected);
    }

    #[test]
    fn an_explanation_is_enough_and_has_nothing_to_spare(puzzle in puzzles()) {
        let explanation = explain(&puzzle, &CancelToken::new()).unwrap();
        prop_assert_eq!(explanation.is_none(), brute_force(&puzzle).is_some());
        let Some(queens) = explanation else { return Ok(()) };
        let solvable_without = |spared: Option<&Square>| {
            let rest = queens.iter().filter(|&queen| Some(queen) != spared).copied();
            brute_force(&puzzle.without_queens().place(rest).unwrap()).is_some()
        };
        prop_assert!(queens.iter().all(|queen| puzzle.queens().contains(queen)));
        prop_assert!(!solvable_without(None));
        prop_assert!(queens.iter().all(|queen| solvable_without(Some(queen))));
    }
}

#[test]
fn long_lines_are_encoded_with_auxiliary_variables() {
    let (puzzle, cancel) = (Puzzle::new(30).unwrap(), CancelToken::new());
    assert_right(&puzzle, true, solve_dimacs(&dimacs(&puzzle), 30));
    for column in 1..30 {
        let crowded = puzzle.clone().place([Square::new(0, 0), Square::new(column, column)]).unwrap();
        assert_eq!(solve_dimacs(&dimacs(&crowded), 30), None);
    }
    let board = OpenBoard::without_queens(&puzzle);
    let cover = Cover::new(&board, 0, &cancel).unwrap().unwrap();
    let Verdict::Solved(queens) = Sat::new(&cover, &cancel).unwrap().run(u64::MAX).unwrap() else { panic!() };
    assert!(is_solution(&puzzle, &board.solution(&queens)));
}

#[test]
fn each_search_stops_at_its_budget_and_when_cancelled() {
    // No search could finish this: it has no solution, for a reason that only arithmetic sees.
    let puzzle = Puzzle::new(40).unwrap().with_rules(Rules::new(Piece::Queen, true).unwrap());
    let (board, cancel) = (OpenBoard::without_queens(&puzzle), CancelToken::new());
    let cover = Cover::new(&board, 0, &cancel).unwrap().unwrap();
    let (mut repair, mut bitmask) = (Repair::new(&board, 0), Bitmask::new(&cover).unwrap());
    let mut sat = Sat::new(&cover, &cancel).unwrap();
    assert_eq!(repair.run(100, &cancel), Ok(Verdict::Undecided));
    assert_eq!(bitmask.run(100, &cancel), Ok(Verdict::Undecided));
    assert_eq!(sat.run(100), Ok(Verdict::Undecided));
    assert!((100..200).contains(&sat.steps()));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(std::time::Duration::from_millis(50));
            cancel.cancel();
        });
        assert_eq!(sat.run(u64::MAX), Err(Cancelled));
    });
    assert_eq!(repair.run(u64::MAX, &cancel), Err(Cancelled));
    assert_eq!(bitmask.run(u64::MAX, &cancel), Err(Cancelled));
}

#[test]
fn a_failing_sink_is_reported() {
    let result = write_dimacs(&Puzzle::new(8).unwrap(), &mut &mut [0; 100][..]);
    assert!(matches!(result, Err(Halt::Output(error)) if error.kind() == io::ErrorKind::WriteZero));
}
