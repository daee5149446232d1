//! What arithmetic says about the torus, where every diagonal needs a queen and searching is hard.

use queens_board::{CancelToken, Cancelled, Square};

use super::geometry::{Geometry, gcd};
use super::open::OpenBoard;
use crate::random::Dice;

/// Up to this side, searching fills a torus with little given in a moment.
pub const SEARCHABLE: usize = 31;
/// How many lines `column = slope * row + offset` are tried, at most.
const ATTEMPTS: usize = 4096;
/// Fewer are tried on a large board, so that they have no more squares than this.
const SQUARES: usize = 1 << 27;

/// Whether even the blank board has no solution.
///
/// Rows, columns and diagonals each take every value modulo n once. Summing row + column over the queens
/// shows that n is odd. With both diagonals, summing their squares shows that 3 does not divide n (Pólya).
pub fn is_impossible(Geometry { n, rules }: Geometry) -> bool {
    rules.torus && n > 0 && (n % 2 == 0 || (rules.piece.attacks_falling() && n % 3 == 0))
}

/// Looks for a solution whose queens lie on a line modulo n. One usually fits if little is given.
pub fn find_line(
    board: &OpenBoard,
    given: &[Square],
    seed: u64,
    cancel: &CancelToken,
) -> Result<Option<Vec<Square>>, Cancelled> {
    let Geometry { n, rules } = board.geometry;
    let times = |a: usize, b: usize| (a as u64 * b as u64 % n as u64) as usize;
    let mut random = Dice::new(seed);
    let first_slope = random.below(n);
    let slopes = (first_slope..).map(|slope| slope % n);
    let mut attempts = 0;
    for slope in slopes.take(n.max(ATTEMPTS)) {
        cancel.check()?;
        let through = given.first().copied().unwrap_or_else(|| Square::new(0, random.below(n)));
        let at = |row| Square::new(row, (times(slope, row + n - through.row) + through.column) % n);
        let is_safe = || {
            gcd(slope, n) == 1
                && gcd(slope + 1, n) == 1
                && (!rules.piece.attacks_falling() || gcd(slope + n - 1, n) == 1)
        };
        if !given.iter().all(|&queen| at(queen.row) == queen) || !is_safe() {
            continue;
        }
        if (0..n).map(at).all(|square| board.is_given(square) || board.is_open(square)) {
            return Ok(Some((0..n).map(at).collect()));
        }
        attempts += 1;
        if attempts == ATTEMPTS.min(SQUARES / n) {
            break;
        }
    }
    Ok(None)
}
