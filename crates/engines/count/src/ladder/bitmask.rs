//! Rung 6: three words in place of the table.
//!
//! Only the next row of the table is ever read. Its attacked squares are three sets of bits: the taken
//! columns, and the two kinds of diagonal, which move one column sideways with each row. Attacked squares
//! are not even tried, since one instruction finds the next free one.

use super::{Flow, Observer};

/// The squares of one row that the queens above attack. Bit c is column c.
#[derive(Clone, Copy, Default)]
pub(super) struct Attacks {
    straight: u64,
    leftwards: u64,
    rightwards: u64,
}

pub(super) fn search(n: usize, observer: &mut impl Observer) -> Flow {
    fill(n, 0, Attacks::default(), 1, observer)
}

/// Each solution found stands for `copies` solutions.
fn fill(n: usize, row: usize, attacks: Attacks, copies: u64, observer: &mut impl Observer) -> Flow {
    if row == n {
        return observer.solved(copies);
    }
    let mut free = ((1 << n) - 1) & !(attacks.straight | attacks.leftwards | attacks.rightwards);
    while free != 0 {
        place(n, (row, free.trailing_zeros() as usize), attacks, copies, observer)?;
        free &= free - 1;
    }
    Flow::Continue(())
}

/// Puts a queen on a free square, and searches the rows below.
#[inline(always)]
pub(super) fn place(
    n: usize,
    (row, column): (usize, usize),
    attacks: Attacks,
    copies: u64,
    observer: &mut impl Observer,
) -> Flow {
    observer.tried(row, column)?;
    observer.placed(row, column);
    let queen = 1 << column;
    let below = Attacks {
        straight: attacks.straight | queen,
        leftwards: (attacks.leftwards | queen) >> 1,
        rightwards: (attacks.rightwards | queen) << 1,
    };
    fill(n, row + 1, below, copies, observer)?;
    observer.removed(row, column);
    Flow::Continue(())
}
