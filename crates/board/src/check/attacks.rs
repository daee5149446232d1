//! Finds the pieces that attack each other, with one pass for each direction.

use std::collections::{BTreeMap, HashSet};

use super::{Fault, Faults, Line, MAX_NAMED, membership};
use crate::{Rules, Square};

pub fn find(n: usize, rules: Rules, queens: impl Iterator<Item = Square> + Clone) -> Faults {
    let mut search = Search { n, queens, faults: Faults::default() };
    let wrap = |number: usize| if rules.torus && number >= n { number - n } else { number };
    search.along(Line::Row, |queen| queen.row);
    search.along(Line::Column, |queen| queen.column);
    if rules.piece.attacks_rising() {
        search.along(Line::Rising, |queen| wrap(queen.row + queen.column));
    }
    if rules.piece.attacks_falling() {
        search.along(Line::Falling, |queen| wrap(queen.row + n - queen.column));
    }
    if rules.piece.attacks_as_knight() {
        for (down, across) in [(1, -2), (1, 2), (2, -1), (2, 1)] {
            search.leap(down, across);
        }
    }
    search.faults.named.sort_unstable();
    search.faults.named.truncate(MAX_NAMED);
    search.faults
}

struct Search<Q> {
    n: usize,
    queens: Q,
    faults: Faults,
}

impl<Q: Iterator<Item = Square> + Clone> Search<Q> {
    /// Records the pairs whose lines have the same `number`, which is below 2n.
    fn along(&mut self, line: Line, number: impl Fn(Square) -> usize) {
        let mut repeats = repeats(2 * self.n, self.queens.clone().map(&number));
        if repeats.is_empty() {
            return;
        }
        repeats.sort_unstable();
        let mut crowded = BTreeMap::new();
        for run in repeats.chunk_by(u32::eq) {
            let others = run.len() as u64;
            self.faults.attacks += others * (others + 1) / 2;
            if crowded.len() < MAX_NAMED {
                crowded.insert(run[0] as usize, Vec::new());
            }
        }
        let enough = self.faults.named.len() + MAX_NAMED;
        for second in self.queens.clone() {
            let Some(earlier) = crowded.get_mut(&number(second)) else { continue };
            self.faults.named.extend(earlier.iter().map(|&first| Fault::Attack { first, second, line }));
            earlier.push(second);
            if self.faults.named.len() >= enough {
                break;
            }
        }
    }

    fn leap(&mut self, down: usize, across: isize) {
        let (mut is_taken, enough) = (membership(self.queens.clone()), self.faults.named.len() + MAX_NAMED);
        for first in self.queens.clone() {
            let Some(column) = first.column.checked_add_signed(across) else { continue };
            let second = Square::new(first.row + down, column);
            if is_taken(second) {
                self.faults.attacks += 1;
                if self.faults.named.len() < enough {
                    self.faults.named.push(Fault::Attack { first, second, line: Line::Knight });
                }
            }
        }
    }
}

/// Those `numbers`, all below `bound`, that have come before.
fn repeats(bound: usize, numbers: impl Iterator<Item = usize>) -> Vec<u32> {
    let (words, mut repeats) = (bound.div_ceil(64), Vec::new());
    // A few pieces on a huge board should not cost a bit for every line.
    if numbers.size_hint().1.is_some_and(|count| count < words / 16) {
        let mut seen = HashSet::new();
        return numbers.filter(|&number| !seen.insert(number)).map(|number| number as u32).collect();
    }
    let (mut small, mut large) = ([0_u64; 4], Vec::new());
    let seen = if words <= small.len() {
        &mut small[..]
    } else {
        large.resize(words, 0);
        &mut large[..]
    };
    numbers.for_each(|number| {
        let (word, bit) = (&mut seen[number / 64], 1 << (number % 64));
        if *word & bit != 0 {
            repeats.push(number as u32);
        }
        *word |= bit;
    });
    repeats
}
