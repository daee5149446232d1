//! The open squares written out, as an exact cover problem for the searches that can prove a "no".

use std::collections::HashMap;

use queens_board::Square;
use queens_count::{CancelToken, Cancelled};

use super::geometry::Direction;
use super::open::{OpenBoard, square};
use super::random::Random;

/// Listing the open squares takes time quadratic in this.
pub const MAX_ROWS: usize = 10_000;
/// The SAT solver takes about a kilobyte for each.
pub const MAX_SQUARES: usize = 250_000;

/// Squares are known by their index in `squares`.
pub struct Cover {
    pub squares: Vec<Square>,
    /// Lines that need exactly one queen. An empty one means that there is no solution.
    pub required: Vec<Vec<u32>>,
    /// Lines, and pairs a knight's move apart, that hold at most one.
    pub optional: Vec<Vec<u32>>,
}

impl Cover {
    /// `None` past the limits above. The seed decides the order of the squares.
    pub fn new(board: &OpenBoard, seed: u64, cancel: &CancelToken) -> Result<Option<Self>, Cancelled> {
        let (rows, columns) = (board.empty_rows(), board.empty_columns());
        if rows.len() > MAX_ROWS {
            return Ok(None);
        }
        let mut squares = Vec::new();
        for &row in &rows {
            cancel.check()?;
            squares.extend(columns.iter().map(|&column| square(row, column)).filter(|&at| board.is_open(at)));
            if squares.len() > MAX_SQUARES {
                return Ok(None);
            }
        }
        Random::new(seed).shuffle(&mut squares);

        let mut cover = Self { squares, required: Vec::new(), optional: Vec::new() };
        for &direction in board.geometry.directions() {
            let mut lines = cover.lines(board, direction);
            // With no more lines than queens to place, each needs one: always so for rows and columns.
            if lines.len() <= rows.len() {
                lines.resize(rows.len(), Vec::new());
                cover.required.extend(lines);
            } else {
                cover.optional.extend(lines);
            }
        }
        if board.geometry.rules.piece.attacks_as_knight() {
            cover.add_leaps(board);
        }
        Ok(Some(cover))
    }

    /// The lines in one direction that have an open square.
    fn lines(&self, board: &OpenBoard, direction: Direction) -> Vec<Vec<u32>> {
        let line = |&index: &u32| board.geometry.line(direction, self.squares[index as usize]);
        let mut indices: Vec<u32> = (0..self.squares.len() as u32).collect();
        indices.sort_by_key(line);
        indices.chunk_by(|a, b| line(a) == line(b)).map(<[u32]>::to_vec).collect()
    }

    fn add_leaps(&mut self, board: &OpenBoard) {
        let indices: HashMap<Square, u32> = self.squares.iter().copied().zip(0..).collect();
        for (&from, index) in self.squares.iter().zip(0..) {
            let others = board.geometry.leaps(from).filter_map(|to| indices.get(&to));
            self.optional.extend(others.filter(|&&other| other > index).map(|&other| vec![index, other]));
        }
    }
}
