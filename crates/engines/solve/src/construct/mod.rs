//! Solutions of blank boards by formula, in constant time and memory.
//!
//! Each is a few straight runs of queens, listed from the top row down.

mod superqueens;

use queens_board::{Piece, Rules};

/// Queens in consecutive rows, each `step` columns to the right of the one above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Run {
    column: u32,
    step: u32,
    length: u32,
}

/// A solution that yields each row's column, from the top down, without ever being stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Construction {
    current: Run,
    /// The next run is the last.
    later: Vec<Run>,
}

/// The theorem that rules out every solution on a board of side `n`, if there is one.
pub fn obstruction(n: usize, rules: Rules) -> Option<&'static str> {
    // On a torus the columns, and each kind of diagonal, take every value mod n once. Summing those
    // values rules out an even n, and summing their squares a multiple of 3.
    match rules.piece {
        _ if !rules.torus || n == 0 => None,
        Piece::Queen if n.is_multiple_of(2) || n.is_multiple_of(3) => {
            Some("by Pólya's theorem, queens fit a torus only if neither 2 nor 3 divides its size")
        }
        Piece::Semiqueen if n.is_multiple_of(2) => {
            Some("by Euler's theorem, semiqueens fit a torus only if its size is odd")
        }
        _ => None,
    }
}

/// Whether the main diagonal is a solution, unless there is an [`obstruction`]. It is then the first one.
pub fn is_diagonal(rules: Rules) -> bool {
    !rules.piece.attacks_falling()
}

/// A solution of the blank board of side `n`, which is at most `Puzzle::MAX_SIZE`, if it has any.
pub fn construct(n: usize, rules: Rules) -> Option<Construction> {
    if obstruction(n, rules).is_some() {
        return None;
    }
    let n = n as u32;
    let mut runs = if n <= 1 || is_diagonal(rules) {
        vec![Run { column: 0, step: 1, length: n }]
    } else if rules.piece.attacks_as_knight() {
        superqueens::runs(n)?
    } else {
        queens(n)?
    };
    runs.retain(|run| run.length > 0);
    runs.reverse();
    Some(Construction { current: Run::default(), later: runs })
}

/// Two staircases of knight's moves: the odd columns (from 0), then the even ones. If n mod 6 is 2 or 3 they
/// share diagonals, and moving a few queens shifts them apart.
///
/// For an odd n the plain form is column = 2 row + 1 mod n, so it also solves every torus that can be solved.
fn queens(n: u32) -> Option<Vec<Run>> {
    let from = |column| Run { column, step: 2, length: n.saturating_sub(column).div_ceil(2) };
    Some(match n % 6 {
        _ if n < 4 => return None,
        2 => vec![from(1), Run::single(2), Run::single(0), from(6), Run::single(4)],
        3 => vec![from(3), Run::single(1), from(4), Run::single(0), Run::single(2)],
        _ => vec![from(1), from(0)],
    })
}

impl Run {
    fn single(column: u32) -> Self {
        Self { column, step: 1, length: 1 }
    }
}

impl Iterator for Construction {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        if self.current.length == 0 {
            self.current = self.later.pop()?;
        }
        let column = self.current.column;
        self.current.column += self.current.step;
        self.current.length -= 1;
        Some(column)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let rows = self.later.iter().chain([&self.current]).map(|run| run.length as usize).sum();
        (rows, Some(rows))
    }
}

impl ExactSizeIterator for Construction {}
