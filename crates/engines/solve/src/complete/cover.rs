//! The open squares written out, as an exact cover problem for the searches that can prove a "no".

use std::collections::HashMap;

use queens_board::{CancelToken, Cancelled, Square};

use super::geometry::Direction;
use super::open::{OpenBoard, square};
use crate::random::Dice;

/// Listing the open squares takes time quadratic in this.
pub const MAX_ROWS: usize = 10_000;
/// The SAT solver takes about a kilobyte for each.
pub const MAX_SQUARES: usize = 250_000;
/// A line with no more open squares than this is tight.
const TIGHT: usize = 32;
/// How many squares the search for tight lines may look at.
const LOOKS: usize = 1 << 28;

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
        Dice::new(seed).shuffle(&mut squares);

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
        cover.add_leaps(board);
        Ok(Some(cover))
    }

    /// Asks for queens in the tight rows and columns only, for a board too large to write out. If this has
    /// no solution then nor has the board, but a solution of this is none of the board.
    pub fn of_tight_lines(board: &OpenBoard, cancel: &CancelToken) -> Result<Self, Cancelled> {
        let (rows, columns) = (board.empty_rows(), board.empty_columns());
        let mut cover = Self { squares: Vec::new(), required: Vec::new(), optional: Vec::new() };
        let mut indices = HashMap::new();
        let mut looks = 0;
        for (line, is_row) in
            rows.iter().zip(&columns).flat_map(|(&row, &column)| [(row, true), (column, false)])
        {
            cancel.check()?;
            let across = if is_row { &columns } else { &rows }.iter().inspect(|_| looks += 1);
            let squares = across.map(|&other| if is_row { square(line, other) } else { square(other, line) });
            let open: Vec<_> = squares.filter(|&at| board.is_open(at)).take(TIGHT + 1).collect();
            if open.len() <= TIGHT {
                let index = |at| {
                    *indices.entry(at).or_insert_with(|| {
                        cover.squares.push(at);
                        cover.squares.len() as u32 - 1
                    })
                };
                cover.required.push(open.into_iter().map(index).collect());
            }
            if looks > LOOKS || cover.squares.len() > MAX_SQUARES {
                break;
            }
        }
        for &direction in board.geometry.directions() {
            cover.optional.extend(cover.lines(board, direction));
        }
        cover.add_leaps(board);
        Ok(cover)
    }

    /// The lines in one direction that have an open square.
    fn lines(&self, board: &OpenBoard, direction: Direction) -> Vec<Vec<u32>> {
        let line = |&index: &u32| board.geometry.line(direction, self.squares[index as usize]);
        let mut indices: Vec<u32> = (0..self.squares.len() as u32).collect();
        indices.sort_by_key(line);
        indices.chunk_by(|a, b| line(a) == line(b)).map(<[u32]>::to_vec).collect()
    }

    fn add_leaps(&mut self, board: &OpenBoard) {
        if !board.geometry.rules.piece.attacks_as_knight() {
            return;
        }
        let indices: HashMap<Square, u32> = self.squares.iter().copied().zip(0..).collect();
        for (&from, index) in self.squares.iter().zip(0..) {
            let others = board.geometry.leaps(from).filter_map(|to| indices.get(&to));
            self.optional.extend(others.filter(|&&other| other > index).map(|&other| vec![index, other]));
        }
    }
}
