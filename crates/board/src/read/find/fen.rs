//! FEN, the notation of chess for a position.

use crate::read::cell::{BLOCKED, QUEEN};
use crate::read::error::quoted;
use crate::read::options::Marks;
use crate::reading::{Form, Reading};
use crate::{Board, Square};

/// Whether `word` is meant as a FEN, as a date or a path is not.
pub fn is_fen(word: &str) -> bool {
    let is_piece = |letter| Marks::default().symbol(letter).is_some() || "kKrRbBnNpP".contains(letter);
    let is_blank_board = || word.split('/').all(|rank| rank.parse() == Ok(word.matches('/').count() + 1));
    word.contains('/')
        && word.chars().all(|letter| letter.is_ascii_digit() || letter == '/' || is_piece(letter))
        && (word.contains(is_piece) || word.matches('/').count() > 2 || is_blank_board())
}

/// Whether `word` is like those in `w KQkq - 0 1`.
pub fn is_further_field(word: &str) -> bool {
    word.len() <= 4 && word.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-')
}

/// Reads a FEN's first field. The others say whose move it is and the like, which is of no account here.
pub fn read(ranks: &str) -> Result<Board, String> {
    let ranks = ranks.strip_suffix('/').unwrap_or(ranks).split('/');
    let mut board =
        Board { n: ranks.clone().count(), reading: Reading::sized(Form::Fen), ..Board::default() };
    for (row, rank) in ranks.enumerate() {
        let (mut column, mut gap) = (0_usize, 0_usize);
        for letter in rank.chars() {
            if let Some(digit) = letter.to_digit(10) {
                gap = gap.saturating_mul(10).saturating_add(digit as usize);
                continue;
            }
            column = column.saturating_add(std::mem::take(&mut gap));
            match Marks::default().symbol(letter) {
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
