//! Rung 7: search half the board.
//!
//! A solution's mirror image is another solution, with its top queen on the other side. So only the left
//! half of the top row is tried, and each solution counts twice. The middle column of an odd board is
//! its own mirror image: both solutions of a pair are found there, so each counts once.

use super::bitmask::{Attacks, place};
use super::{Flow, Observer};

pub(super) fn search(n: usize, observer: &mut impl Observer) -> Flow {
    if n == 0 {
        return observer.solved(1);
    }
    for column in 0..n.div_ceil(2) {
        let copies = if 2 * column + 1 == n { 1 } else { 2 };
        place(n, (0, column), Attacks::default(), copies, observer)?;
    }
    Flow::Continue(())
}
