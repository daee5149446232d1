//! The engines for blank boards, against the checker and plain backtracking.

use std::collections::{HashMap, HashSet};

use queens_board::{CancelToken, Cancelled, Piece, Puzzle, Rules, Solution, check};
use queens_solve::construct::construct;
use queens_solve::first::{Search, Workspace};
use queens_solve::random::{random, uniform};

fn all_rules() -> impl Iterator<Item = Rules> {
    Piece::ALL.iter().flat_map(|&piece| [false, true].map(|torus| Rules::new(piece, torus))).flatten()
}

fn solves(n: usize, rules: Rules, solution: &Solution) -> bool {
    check::solves(&Puzzle::new(n).unwrap().with_rules(rules), solution)
}

fn first(n: usize, cancel: &CancelToken) -> Result<Option<Solution>, Cancelled> {
    let (mut search, mut workspace) = (Search::new(n), Workspace::default());
    while let Some(pieces) = search.next_round() {
        pieces.iter_mut().try_for_each(|piece| workspace.run(piece, cancel).map(drop))?;
    }
    Ok(search.outcome().solution)
}

/// Extends `columns` to the first solution, row by row.
fn backtrack(n: usize, rules: Rules, columns: &mut Vec<u32>) -> bool {
    let attack = |up: i64, right: i64| {
        let is_zero = |offset: i64| offset == 0 || rules.torus && offset % n as i64 == 0;
        right == 0
            || rules.piece != Piece::Rook && is_zero(right - up)
            || matches!(rules.piece, Piece::Queen | Piece::Superqueen) && is_zero(right + up)
            || rules.piece == Piece::Superqueen && up * right.abs() == 2
    };
    columns.len() == n
        || (0..n as u32).any(|column| {
            let mut above = (1..).zip(columns.iter().rev());
            if above.any(|(up, &other)| attack(up, i64::from(other) - i64::from(column))) {
                return false;
            }
            columns.push(column);
            backtrack(n, rules, columns) || {
                columns.pop();
                false
            }
        })
}

#[test]
fn a_small_board_has_a_construction_exactly_if_it_has_a_solution() {
    for (rules, n) in all_rules().flat_map(|rules| (0..=11).map(move |n| (rules, n))) {
        assert_eq!(construct(n, rules).is_some(), backtrack(n, rules, &mut Vec::new()), "{rules:?}, n = {n}");
    }
}

#[test]
fn every_construction_is_a_solution() {
    for rules in all_rules() {
        for n in (0..=400).chain(30_000..30_024) {
            let Some(construction) = construct(n, rules) else {
                let by_theorem = n % 2 == 0 || n % 3 == 0 && rules.piece == Piece::Queen;
                assert!(n < 10 || rules.torus && by_theorem, "{rules:?}, n = {n}");
                continue;
            };
            assert_eq!(construction.len(), n);
            assert!(solves(n, rules, &construction.collect::<Vec<_>>().into()), "{rules:?}, n = {n}");
        }
    }
}

#[test]
fn the_largest_boards_are_constructed() {
    for rules in all_rules().filter(|rules| !rules.torus) {
        for n in Puzzle::MAX_SIZE - 12..=Puzzle::MAX_SIZE {
            assert_eq!(construct(n, rules).unwrap().len(), n);
        }
    }
}

#[test]
fn the_first_solution_is_that_of_backtracking() {
    for n in (0..=21).chain([23, 25]) {
        let mut columns = Vec::new();
        let expected = backtrack(n, Rules::default(), &mut columns).then(|| columns.into());
        assert_eq!(first(n, &CancelToken::new()).unwrap(), expected, "n = {n}");
    }
}

#[test]
fn random_boards_are_solutions_and_vary() {
    for rules in all_rules() {
        for n in (0..=40).chain([63, 64, 65, 127, 1001, 20_003]) {
            let draw = |seed| random(n, rules, seed, &CancelToken::new()).unwrap().solution;
            let drawn: HashSet<_> = (0..3).filter_map(draw).collect();
            assert_eq!(drawn.is_empty(), construct(n, rules).is_none(), "{rules:?}, n = {n}");
            assert!(drawn.iter().all(|solution| solves(n, rules, solution)), "{rules:?}, n = {n}");
            assert!(n < 60 || [0, 3].contains(&drawn.len()), "{rules:?}, n = {n}");
        }
    }
}

#[test]
fn shuffling_draws_every_solution_about_as_often() {
    for (piece, n, solutions) in [(Piece::Queen, 7, 40), (Piece::Semiqueen, 5, 23)] {
        let mut drawn = HashMap::new();
        for seed in 0..400 * solutions {
            let solution = uniform(n, piece, seed, &CancelToken::new()).unwrap().solution.unwrap();
            assert!(solves(n, Rules::new(piece, false).unwrap(), &solution));
            *drawn.entry(solution).or_insert(0) += 1;
        }
        assert_eq!(drawn.len() as u64, solutions);
        assert!(drawn.values().all(|times| (320..480).contains(times)), "{drawn:?}");
    }
}

#[test]
fn searches_can_be_cancelled() {
    let token = CancelToken::new();
    token.cancel();
    assert!(first(128, &token).is_err());
    assert!(uniform(13, Piece::Queen, 0, &token).is_err());
    assert!(random(1000, Rules::default(), 0, &token).is_err());
}
