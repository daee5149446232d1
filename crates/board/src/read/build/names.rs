//! Makes a board of the names of squares.

use crate::read::error::{Result, fail};
use crate::square::Name;
use crate::{Board, Puzzle};

/// The board with queens on `names`. They tell its size only if there are enough of them to fill it.
pub fn board(line: usize, names: Vec<Name>, size: Option<usize>) -> Result<Board> {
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
