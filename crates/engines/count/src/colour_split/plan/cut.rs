//! Cutting a list into runs of near-equal length.

use std::ops::Range;

/// The first `len` entries of a list, in `parts` runs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub len: usize,
    pub parts: usize,
}

impl Cut {
    /// As few runs as leave none longer than `most`.
    pub fn new(len: usize, most: u16) -> Self {
        Self { len, parts: len.div_ceil(usize::from(most.max(1))) }
    }

    pub fn part(self, part: usize) -> Range<usize> {
        part * self.len / self.parts..(part + 1) * self.len / self.parts
    }
}

/// How many ways there are to take one part of each cut.
pub(super) fn choices(cuts: [Cut; 3]) -> u64 {
    cuts.iter().map(|cut| cut.parts as u64).product()
}

/// The way with this number. The first cut's part changes fastest.
pub(super) fn choice(cuts: [Cut; 3], mut number: u64) -> [usize; 3] {
    cuts.map(|cut| {
        let part = number % cut.parts as u64;
        number /= cut.parts as u64;
        part as usize
    })
}
