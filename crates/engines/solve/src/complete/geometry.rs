//! The lines and knight's moves along which pieces attack.

use queens_board::{Puzzle, Rules, Square};

/// A set of parallel lines, each of which holds at most one queen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Row,
    Column,
    Rising,
    Falling,
}

#[derive(Clone, Copy)]
pub struct Geometry {
    pub n: usize,
    pub rules: Rules,
}

const KNIGHT_MOVES: [(isize, isize); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

impl Geometry {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self { n: puzzle.size(), rules: puzzle.rules() }
    }

    /// The directions in which the piece attacks, rows first.
    pub fn directions(self) -> &'static [Direction] {
        use Direction::{Column, Falling, Rising, Row};
        match (self.rules.piece.attacks_rising(), self.rules.piece.attacks_falling()) {
            (true, true) => &[Row, Column, Rising, Falling],
            (true, false) => &[Row, Column, Rising],
            (false, true) => &[Row, Column, Falling],
            (false, false) => &[Row, Column],
        }
    }

    /// How many lines run in a direction.
    pub fn lines(self, direction: Direction) -> usize {
        match direction {
            Direction::Rising | Direction::Falling if !self.rules.torus => (2 * self.n).saturating_sub(1),
            _ => self.n,
        }
    }

    /// The number of the line through a square.
    #[inline]
    pub fn line(self, direction: Direction, Square { row, column }: Square) -> usize {
        let number = match direction {
            Direction::Row => return row,
            Direction::Column => return column,
            Direction::Rising => row + column,
            Direction::Falling => row + self.n - 1 - column,
        };
        if self.rules.torus && number >= self.n { number - self.n } else { number }
    }

    /// The squares that the piece attacks as a knight: none, for most pieces.
    #[inline]
    pub fn leaps(self, from: Square) -> impl Iterator<Item = Square> {
        let moves = if self.rules.piece.attacks_as_knight() { &KNIGHT_MOVES[..] } else { &[] };
        moves.iter().filter_map(move |&(down, right)| {
            let to = Square::new(from.row.wrapping_add_signed(down), from.column.wrapping_add_signed(right));
            (to.row < self.n && to.column < self.n).then_some(to)
        })
    }

    pub fn attacks(self, from: Square, to: Square) -> bool {
        self.directions().iter().any(|&direction| self.line(direction, from) == self.line(direction, to))
            || self.leaps(from).any(|square| square == to)
    }
}

/// The greatest common divisor.
pub fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
