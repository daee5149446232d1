//! Tells a board from ordinary talk.

use std::ops::RangeInclusive;

use queens_board::read::{self, Options};
use queens_board::{Diagonal, Square, check};
use queens_protocol::chat::Diagram;

/// The reader takes much short talk, such as "1" or "a1", for a smaller board.
const SIZES: RangeInclusive<usize> = 4..=32;

/// The board that `check` would read in `text`, if it is one, and has something on it.
pub fn of(text: &str) -> Option<Diagram> {
    // The reader's memory and time depend on the length of the text, and not on a size that it declares.
    let board = read::board(text.as_bytes(), Options::default()).ok()?;
    let n = Some(board.size()).filter(|n| SIZES.contains(n))?;
    let puzzle = board.puzzle();
    let queens: Vec<_> = board.queens().map(|queen| [queen.row, queen.column]).collect();
    let is_forbidden = |&[row, column]: &[usize; 2]| {
        let diagonals = [Diagonal::Rising(row + column), Diagonal::Falling(row + n - 1 - column)];
        puzzle.blocked().binary_search(&Square::new(row, column)).is_ok()
            || diagonals.iter().any(|diagonal| puzzle.excluded().contains(diagonal))
    };
    let blocked: Vec<_> = (0..n * n).map(|at| [at / n, at % n]).filter(is_forbidden).collect();
    let solution = queens.len() == n && check::faults(&puzzle, board.queens()).named.is_empty();
    // "2413" is a board, but "1000" is a number.
    let is_number = text.split_whitespace().filter(|word| is_long_number(word)).count() == 1;
    let is_blank = queens.is_empty() && blocked.is_empty();
    (solution || !(is_number || is_blank)).then_some(Diagram { n, queens, blocked, solution })
}

/// Whether `word` is like 1000 or 1,000,000.
fn is_long_number(word: &str) -> bool {
    let word = word.trim_matches(|character: char| character.is_ascii_punctuation());
    word.len() >= 4
        && word.bytes().all(|byte| byte.is_ascii_digit() || byte == b',')
        && word.split(',').skip(1).all(|group| group.len() == 3)
}
