//! The two notations of chess: FEN, and the names of squares.

use super::row::{BLOCKED, QUEEN, symbol};
use super::{Result, fail, quoted};
use crate::square::Name;
use crate::{Board, Puzzle, Square};

/// Whether `word` is meant as a FEN, as a date or a path is not.
pub fn is_fen(word: &str) -> bool {
    let is_piece = |letter| symbol(letter).is_some() || "kKrRbBnNpP".contains(letter);
    let is_blank_board = || word.split('/').all(|rank| rank.parse() == Ok(word.matches('/').count() + 1));
    word.contains('/')
        && word.chars().all(|letter| letter.is_ascii_digit() || letter == '/' || is_piece(letter))
        && (word.contains(is_piece) || word.matches('/').count() > 2 || is_blank_board())
}

/// Reads a FEN. Its further `fields` say whose move it is and the like, which is of no account here.
pub fn fen<'a>(ranks: &str, mut fields: impl Iterator<Item = &'a str>) -> std::result::Result<Board, String> {
    if fields.any(is_fen) {
        return Err("there is a second FEN on the line; give each a line of its own".into());
    }
    let ranks = ranks.strip_suffix('/').unwrap_or(ranks).split('/');
    let mut board = Board { n: ranks.clone().count(), ..Board::default() };
    for (row, rank) in ranks.enumerate() {
        let (mut column, mut gap) = (0_usize, 0_usize);
        for letter in rank.chars() {
            if let Some(digit) = letter.to_digit(10) {
                gap = gap.saturating_mul(10).saturating_add(digit as usize);
                continue;
            }
            column = column.saturating_add(std::mem::take(&mut gap));
            match symbol(letter) {
                Some(QUEEN) => board.squares.push(Square::new(row, column)),
                Some(BLOCKED) => board.blocked.push(Square::new(row, column)),
                Some(_) => {}
                None => return Err(format!("the FEN has the piece {letter}, but only Q can be placed")),
            }
            column = column.saturating_add(1);
        }
        let (width, n) = (column.saturating_add(gap), board.n);
        if width != n {
            let (rank, row) = (quoted(rank), row + 1);
            return Err(format!("the FEN has {n} rows, but row {row}, {rank}, has {width} squares"));
        }
    }
    Ok(board)
}

/// The board with queens on `names`. They tell its size only if there are enough of them to fill it.
pub fn named(line: usize, names: Vec<Name>, size: Option<usize>) -> Result<Board> {
    let reach = names.iter().map(|name| name.rank.max(name.column + 1)).max().unwrap_or_default();
    let n = match size {
        Some(n) => n,
        None if reach <= names.len().min(Puzzle::MAX_SIZE) => reach,
        None => return fail(line, "these squares do not tell the size of the board: give it (N, or --size)"),
    };
    let squares = names.into_iter().map(|name| name.on_board(n).or_else(|cause| fail(line, cause)));
    let mut squares = squares.collect::<Result<Vec<_>>>()?;
    squares.sort_unstable();
    squares.dedup();
    Ok(Board { n, squares, line, ..Board::default() })
}
