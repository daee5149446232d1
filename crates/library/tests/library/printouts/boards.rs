//! The boards that a program prints, and the truth about them.

use std::collections::HashSet;
use std::sync::OnceLock;

use crate::printouts::dice::Dice;

/// Each row's column.
pub type Board = Vec<Option<usize>>;

/// Of a larger size, only the first few solutions are found.
const LARGEST_LISTED: usize = 10;

#[derive(Clone, Copy, Debug)]
pub struct Truth {
    pub boards: usize,
    pub solutions: usize,
    pub is_valid: bool,
    pub is_valid_as_all: bool,
}

impl Truth {
    pub fn of(boards: &[Board], is_total_wrong: bool) -> Self {
        let is_solution = |board: &&Board| (0..board.len()).all(|row| is_safe(&board[..=row]));
        let solutions = boards.iter().filter(is_solution).collect::<HashSet<_>>().len();
        let is_valid = solutions == boards.len();
        let is_whole = total(boards[0].len()) == Some(solutions);
        Self {
            boards: boards.len(),
            solutions,
            is_valid,
            is_valid_as_all: is_valid && is_whole && !is_total_wrong,
        }
    }
}

pub fn total(n: usize) -> Option<usize> {
    (n <= LARGEST_LISTED).then(|| solutions(n).len())
}

/// The row and column of each queen.
pub fn queens(board: &Board) -> impl Iterator<Item = (usize, usize)> {
    board.iter().enumerate().filter_map(|(row, column)| Some((row, (*column)?)))
}

/// At least one board, all of one size.
pub fn choose(dice: &mut Dice) -> Vec<Board> {
    let mut boards = match dice.habit(&[(30, "one"), (3, "one large"), (17, "some"), (50, "all")]) {
        "one large" => {
            let known = solutions(dice.pick(&[11, 12, 12, 14, 15, 16, 20]));
            vec![known[dice.below(known.len())].clone()]
        }
        "all" => {
            solutions(dice.weigh(&[(26, 4), (20, 5), (24, 6), (7, 7), (20, 8), (2, 9), (1, 10)])).to_vec()
        }
        amount => {
            let known =
                solutions(dice.weigh(&[(15, 4), (10, 5), (12, 6), (6, 7), (42, 8), (5, 9), (10, 10)]));
            let count =
                if amount == "one" { 1 } else { dice.pick(&[2, 3, 3, 4, 5, 8, 10, 12]).min(known.len()) };
            let first = if dice.percent(50) { 0 } else { dice.below(known.len() - count + 1) };
            known[first..first + count].to_vec()
        }
    };
    if dice.percent(10) {
        boards.reverse();
    }
    if dice.percent(35) {
        spoil(dice, &mut boards);
    }
    boards
}

fn spoil(dice: &mut Dice, boards: &mut Vec<Board>) {
    let (n, count, which) = (boards[0].len(), boards.len(), dice.below(boards.len()));
    let row = dice.below(n);
    let other = (row + 1 + dice.below(n - 1)) % n;
    let several = if count > 1 { 3 } else { 0 };
    match dice.habit(&[
        (3, "columns swapped"),
        (2, "column repeated"),
        (2, "queen missing"),
        (several, "board missing"),
        (several, "board repeated"),
    ]) {
        "columns swapped" => boards[which].swap(row, other),
        "column repeated" => boards[which][row] = boards[which][other],
        "queen missing" => {
            // Without a queen of the edge, the rest could be a solution of another size or base. At size 4
            // all are on the edge, so there the first row loses its own.
            let board = &mut boards[which];
            let is_inner = |index: usize| index > 0 && index < n - 1;
            let inner: Vec<_> =
                queens(board).filter(|&(row, column)| is_inner(row) && is_inner(column)).collect();
            board[if inner.is_empty() { 0 } else { dice.pick(&inner).0 }] = None;
        }
        "board missing" => drop(boards.remove(which)),
        _ if dice.percent(50) => boards.insert(dice.pick(&[which, count]), boards[which].clone()),
        _ => boards[(which + 1 + dice.below(count - 1)) % count] = boards[which].clone(),
    }
}

fn solutions(n: usize) -> &'static [Board] {
    static KNOWN: [OnceLock<Vec<Board>>; 21] = [const { OnceLock::new() }; 21];
    KNOWN[n].get_or_init(|| {
        let mut found = Vec::new();
        extend(n, &mut Vec::new(), &mut found);
        found
    })
}

fn extend(n: usize, rows: &mut Board, found: &mut Vec<Board>) {
    if rows.len() == n {
        return found.push(rows.clone());
    }
    for column in 0..n {
        rows.push(Some(column));
        if (n <= LARGEST_LISTED || found.len() < 4) && is_safe(rows) {
            extend(n, rows, found);
        }
        rows.pop();
    }
}

/// Whether the last row has a queen that none above attacks.
fn is_safe(rows: &[Option<usize>]) -> bool {
    let [above @ .., Some(column)] = rows else { return false };
    (1..)
        .zip(above.iter().rev())
        .all(|(up, other)| other.is_none_or(|other| ![0, up].contains(&other.abs_diff(*column))))
}
