//! Whether every row can have a column of its own, diagonals aside.
//!
//! A search takes exponential time to see that twenty rows cannot share nineteen columns. Augmenting paths
//! see it at once, and for rooks they decide the whole question.

use crate::grid::Line;
use crate::set::Set;

pub(crate) fn exists<const W: usize>(lines: &[Line<W>]) -> bool {
    let (mut owners, mut taken) = (vec![0; 64 * W], Set::EMPTY);
    (0..lines.len()).all(|line| augment(lines, line, &mut owners, &mut taken, &mut { Set::EMPTY }))
}

/// Finds `line` a column, if need be by moving other lines out of columns not yet `seen`.
fn augment<const W: usize>(
    lines: &[Line<W>],
    line: usize,
    owners: &mut [usize],
    taken: &mut Set<W>,
    seen: &mut Set<W>,
) -> bool {
    if let Some(column) = (lines[line].free & !*taken).first() {
        taken.insert(column);
        owners[column] = line;
        return true;
    }
    while let Some(column) = (lines[line].free & !*seen).first() {
        seen.insert(column);
        if augment(lines, owners[column], owners, taken, seen) {
            owners[column] = line;
            return true;
        }
    }
    false
}
