//! Solutions, and where each was first met. They are kept whole, so that a repeat is certain.

use std::collections::HashMap;

#[derive(Clone, Debug, Default)]
pub(super) struct Seen {
    /// Five bits a row. Long listings are of such boards.
    small: HashMap<[u64; 2], usize>,
    large: HashMap<Box<[u32]>, usize>,
}

const LARGEST_SMALL: usize = 25;

fn small_key(columns: impl Iterator<Item = u32>) -> [u64; 2] {
    let key = columns.fold(1, |key, column| (key << 5) | u128::from(column));
    [key as u64, (key >> 64) as u64]
}

impl Seen {
    /// Returns the place where this solution of side `n` was first met, unless that is here.
    pub fn meet(&mut self, n: usize, columns: impl Iterator<Item = u32>, place: usize) -> Option<usize> {
        let known = self.len();
        let first = if n <= LARGEST_SMALL {
            *self.small.entry(small_key(columns)).or_insert(place)
        } else {
            let mut key = Vec::with_capacity(n);
            key.extend(columns);
            *self.large.entry(key.into()).or_insert(place)
        };
        (self.len() == known).then_some(first)
    }

    pub fn has(&self, columns: &[u32]) -> bool {
        match columns.len() {
            ..=LARGEST_SMALL => self.small.contains_key(&small_key(columns.iter().copied())),
            _ => self.large.contains_key(columns),
        }
    }

    fn len(&self) -> usize {
        self.small.len() + self.large.len()
    }
}

/// A solution's eight rotations and reflections. The first is itself, and the second its mirror image from left to right.
pub(crate) fn images(columns: &[u32]) -> impl Iterator<Item = Vec<u32>> {
    let last = (columns.len() as u32).saturating_sub(1);
    let mut transposed = vec![0; columns.len()];
    (0..).zip(columns).for_each(|(row, &column)| transposed[column as usize] = row);
    [columns.to_vec(), transposed].into_iter().flat_map(move |board| {
        let mirrored: Vec<_> = board.iter().map(|column| last - column).collect();
        let upside_down = [&board, &mirrored].map(|board| board.iter().rev().copied().collect());
        [board, mirrored].into_iter().chain(upside_down)
    })
}
