//! Completion on boards too large for brute force.

use std::collections::BTreeSet;

use queens_board::check::solves;
use queens_board::{CancelToken, Diagonal, Piece, Puzzle, Rules, Solution, Square};
use queens_solve::complete::{Halt, MAX_SIZE, complete, explain, first, write_dimacs};

fn board(n: usize, piece: Piece, torus: bool) -> Puzzle {
    Puzzle::new(n).unwrap().with_rules(Rules::new(piece, torus).unwrap())
}

fn solution(puzzle: &Puzzle, seed: u64) -> Solution {
    let solution = complete(puzzle, Some(seed), &CancelToken::new()).unwrap().solution.unwrap();
    assert!(solves(puzzle, &solution));
    solution
}

/// The method that proves there is no solution.
fn refutation(puzzle: &Puzzle) -> &'static str {
    let outcome = complete(puzzle, None, &CancelToken::new()).unwrap();
    assert_eq!(outcome.solution, None);
    outcome.method
}

/// Leaves the first `rows` rows only their first `columns` columns.
fn confine(puzzle: Puzzle, rows: usize, columns: usize) -> Puzzle {
    let n = puzzle.size();
    puzzle.block((0..rows).flat_map(|row| (columns..n).map(move |column| Square::new(row, column)))).unwrap()
}

#[test]
fn half_of_a_solution_is_completed_in_steps_linear_in_the_size() {
    for &piece in Piece::ALL {
        for n in [1000, 100_000] {
            let blank = board(n, piece, false);
            let puzzle = blank.clone().place(solution(&blank, 1).queens().step_by(2)).unwrap();
            let outcome = complete(&puzzle, None, &CancelToken::new()).unwrap();
            assert!(solves(&puzzle, &outcome.solution.unwrap()));
            assert!(outcome.steps < 10 * n as u64, "{piece} {n}: {}", outcome.steps);
        }
    }
}

#[test]
fn a_solution_is_completed_however_few_rows_are_emptied() {
    let blank = board(300, Piece::Queen, false);
    let whole = solution(&blank, 2);
    for emptied in 0..100 {
        solution(&blank.clone().place(whole.queens().skip(emptied)).unwrap(), 0);
    }
}

#[test]
fn a_large_board_takes_every_kind_of_constraint_at_once() {
    let puzzle = confine(board(2000, Piece::Superqueen, false), 3, 9)
        .place([Square::new(1000, 17)])
        .and_then(|puzzle| {
            puzzle.exclude((1900..2000).flat_map(|d| [Diagonal::Rising(d), Diagonal::Falling(d - 50)]))
        })
        .unwrap();
    solution(&puzzle, 0);
}

#[test]
fn a_small_obstacle_on_a_large_board_is_proved() {
    let queens = |n| board(n, Piece::Queen, false);
    assert_eq!(refutation(&confine(queens(20_000), 1, 0)), "local-search");
    assert_eq!(refutation(&confine(queens(2000), 30, 29)), "matching");
    assert_eq!(refutation(&confine(board(2000, Piece::Rook, false), 30, 29)), "matching");
    // Three queens do not fit a board of size 3, and four do fit one of size 4.
    assert_eq!(refutation(&confine(queens(60), 3, 3)), "propagation");
    for n in [120, 2000, 12_000] {
        assert_eq!(refutation(&confine(queens(n), 3, 3)), "sat");
        solution(&confine(queens(n), 4, 4), 0);
    }
}

#[test]
fn a_tight_corner_of_a_large_board_is_filled_first() {
    let (n, corner) = (1500, 40);
    let planted = solution(&board(corner, Piece::Queen, false), 4);
    let is_decoy =
        |at: Square| at.column < corner && (at.row * at.row + 3 * at.column * at.column + at.column) % 11 < 2;
    let squares = (0..corner).flat_map(|row| (0..n).map(move |column| Square::new(row, column)));
    let blocked = squares.filter(|&at| !is_decoy(at) && planted.columns()[at.row] as usize != at.column);
    let puzzle = board(n, Piece::Queen, false).block(blocked).unwrap();
    let outcome = complete(&puzzle, None, &CancelToken::new()).unwrap();
    assert!(solves(&puzzle, &outcome.solution.unwrap()));
    assert_eq!(outcome.method, "sat");
}

#[test]
fn a_torus_has_a_solution_at_exactly_the_known_sizes() {
    for n in (1..60).chain(1000..1010) {
        for (piece, solvable) in [(Piece::Queen, n % 2 != 0 && n % 3 != 0), (Piece::Semiqueen, n % 2 != 0)] {
            let puzzle = board(n, piece, true).place([Square::new(n / 2, n / 3)]).unwrap();
            if solvable {
                solution(&puzzle, 0);
            } else {
                assert_eq!(refutation(&puzzle), "arithmetic");
            }
        }
    }
}

#[test]
fn a_search_that_gives_up_does_not_say_no() {
    // A torus that is too large to search, with three queens on no common line.
    let queens = [Square::new(0, 0), Square::new(1, 2), Square::new(2, 7)];
    let puzzle = board(1001, Piece::Queen, true).place(queens).unwrap();
    assert!(matches!(complete(&puzzle, None, &CancelToken::new()), Err(Halt::GaveUp(_))));
}

#[test]
fn seeds_give_varied_solutions_that_repeat() {
    let puzzle = board(8, Piece::Queen, false).place([Square::new(0, 3)]).unwrap();
    let found: BTreeSet<_> = (0..500).map(|seed| solution(&puzzle, seed)).collect();
    assert_eq!(found.len(), 18);
    // Pinned, so that a platform that differs is noticed.
    assert_eq!(
        solution(&board(12, Piece::Queen, false), 7).columns(),
        [7, 1, 3, 5, 10, 8, 0, 11, 4, 2, 9, 6]
    );
}

#[test]
fn the_first_solution_is_found_on_large_boards_where_that_is_easy() {
    let rooks = board(100_000, Piece::Rook, false).block([Square::new(99_999, 99_999)]).unwrap();
    let expected: Vec<u32> = (0..99_998).chain([99_999, 99_998]).collect();
    assert_eq!(first(&rooks, &CancelToken::new()).unwrap().solution, Some(expected.into()));
}

#[test]
fn an_explanation_picks_the_culprits_out_of_many() {
    let blank = board(500, Piece::Queen, false);
    let whole = solution(&blank, 3);
    let culprit = whole.queens().nth(250).unwrap();
    let rest_of_top_row =
        (0..500).filter(|&column| column != culprit.column).map(|column| Square::new(0, column));
    let puzzle = blank.place(whole.queens().skip(200)).unwrap().block(rest_of_top_row).unwrap();
    assert_eq!(explain(&puzzle, &CancelToken::new()).unwrap(), Some(vec![culprit]));
}

#[test]
fn the_empty_board_has_its_one_solution() {
    for torus in [false, true] {
        let (puzzle, cancel) = (board(0, Piece::Queen, torus), CancelToken::new());
        assert_eq!(first(&puzzle, &cancel).unwrap().solution, Some(Vec::new().into()));
        assert_eq!(explain(&puzzle, &cancel).unwrap(), None);
        let mut text = Vec::new();
        write_dimacs(&puzzle, &mut text).unwrap();
        assert!(text.ends_with(b"p cnf 0 0\n"));
    }
}

#[test]
fn limits_and_cancellation_are_errors() {
    let (huge, cancel) = (Puzzle::new(MAX_SIZE + 1).unwrap(), CancelToken::new());
    assert!(matches!(complete(&huge, None, &cancel), Err(Halt::TooLarge(_))));
    assert!(matches!(write_dimacs(&Puzzle::new(1001).unwrap(), &mut Vec::new()), Err(Halt::TooLarge(_))));
    cancel.cancel();
    let puzzle = Puzzle::new(3).unwrap();
    assert!(matches!(complete(&puzzle, None, &cancel), Err(Halt::Cancelled)));
    assert!(matches!(first(&puzzle, &cancel), Err(Halt::Cancelled)));
    assert!(matches!(explain(&puzzle, &cancel), Err(Halt::Cancelled)));
}
