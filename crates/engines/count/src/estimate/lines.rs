//! The free lines of one partly filled board, as bit sets of any length.

use crate::bits::ones;

/// Columns, rising diagonals and falling diagonals.
pub(super) const KINDS: usize = 3;

/// The number of each kind of line through a square.
pub(super) fn through(n: usize, row: usize, column: usize) -> [usize; KINDS] {
    [column, row + column, column + n - 1 - row]
}

/// A set bit is a free line. Each kind has room for 2n lines and a spare word.
pub(super) struct Lines<'a> {
    n: usize,
    words_per_kind: usize,
    words: &'a mut [u64],
}

impl<'a> Lines<'a> {
    pub fn empty_board(n: usize) -> Vec<u64> {
        let words_per_kind = (2 * n).div_ceil(64) + 1;
        let mut words = vec![0; KINDS * words_per_kind];
        for (kind, words) in words.chunks_mut(words_per_kind).enumerate() {
            let lines = if kind == 0 { n } else { (2 * n).saturating_sub(1) };
            (0..lines).for_each(|line| words[line / 64] |= 1 << (line % 64));
        }
        words
    }

    pub fn new(n: usize, words: &'a mut [u64]) -> Self {
        Self { n, words_per_kind: words.len() / KINDS, words }
    }

    pub fn take(&mut self, row: usize, column: usize) {
        for (kind, line) in through(self.n, row, column).into_iter().enumerate() {
            self.words[kind * self.words_per_kind + line / 64] &= !(1 << (line % 64));
        }
    }

    #[inline]
    pub fn for_each_free_square(&self, row: usize, mut visit: impl FnMut(usize)) {
        for first_column in (0..self.n).step_by(64) {
            let mut free = u64::MAX;
            for (kind, line) in through(self.n, row, first_column).into_iter().enumerate() {
                let pair = &self.words[kind * self.words_per_kind + line / 64..][..2];
                free &= ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (line % 64)) as u64;
            }
            ones(free).for_each(|offset| visit(first_column + offset));
        }
    }

    /// The free lines of one kind.
    pub fn free(&self, kind: usize) -> impl Iterator<Item = usize> {
        let words = self.words[kind * self.words_per_kind..][..self.words_per_kind].iter().enumerate();
        words.flat_map(|(index, &word)| ones(word).map(move |bit| 64 * index + bit))
    }
}
