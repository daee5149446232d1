//! The star join's vector operations: 16 lanes, each with a bit for every one of some masks.
//!
//! ```text
//! masks ──turn──▶ Sideways ──free──▶ Free ──count──▶ Sums ──add_to_cells──▶ Cells
//!                 by diagonal        by lane         by lane                by lane
//! ```
//!
//! How many masks a lane holds, and where their bits lie, is each instruction set's own affair: a processor
//! with no vector popcount does best with four to a byte, and one with a wide permutation with 32 to a lane.

use super::Words;

/// Lanes in a vector of the star join.
pub(crate) const LANES: usize = 16;

/// Masks that are turned sideways at once.
pub(crate) const BLOCK: usize = 32;

/// A number for each lane.
pub(crate) type Cells = [u16; LANES];

/// [`BLOCK`] masks, with the bits of each diagonal together.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Sideways(pub(super) [[u8; 64]; 4]);

impl Sideways {
    pub const EMPTY: Self = Self([[0; 64]; 4]);
}

/// The first of 16 consecutive diagonals, which all exist.
#[derive(Clone, Copy, Default)]
pub(crate) struct Window(u8);

impl Window {
    pub fn new(first: usize) -> Self {
        assert!(first + LANES <= 64, "there are only 64 diagonals");
        Self(first as u8)
    }

    /// At most 48, which the kernels' loads rely on.
    #[inline(always)]
    pub(super) fn first(self) -> usize {
        self.0.into()
    }
}

pub(crate) trait Lanes: Copy {
    /// For each lane, a bit for each of [`STEP`](Self::STEP) masks.
    type Free: Copy;
    /// For each lane, a count.
    type Sums: Copy;
    /// For each lane, a place in a [`Window`].
    type Picks: Copy;
    /// Some of the lanes.
    type Kept: Copy;

    /// Masks in a [`Free`](Self::Free): a divisor of [`BLOCK`].
    const STEP: usize;
    /// How many steps a [`Sums`](Self::Sums) takes: at most 16, and whole blocks.
    const STEPS: usize;

    /// Each place must be below 16.
    fn picks(self, places: [u8; LANES]) -> Self::Picks;

    fn kept(self, lanes: [bool; LANES]) -> Self::Kept;

    /// Step s of the block is then masks `s * STEP` and those that follow.
    fn turn(self, masks: &[Words; BLOCK / 8], out: &mut Sideways);

    /// For each of `picks`, and in each lane: those masks of a block's step that have neither window's diagonal
    /// at the lane's place.
    fn free(
        self,
        block: &Sideways,
        step: usize,
        windows: [Window; 2],
        picks: &[Self::Picks; 2],
    ) -> [Self::Free; 2];

    /// In each lane, the masks that are in both.
    fn both(self, a: Self::Free, b: Self::Free) -> Self::Free;

    fn no_sums(self) -> Self::Sums;

    /// Adds the number of masks in both `a[0]` and `b[1]`, and of those in both `a[1]` and `b[0]`.
    fn count(self, sums: Self::Sums, a: &[Self::Free; 2], b: &[Self::Free; 2]) -> Self::Sums;

    /// The same as two calls of [`count`](Self::count), for the instruction sets that can do it for less.
    #[inline(always)]
    fn count_two(self, sums: Self::Sums, a: &[[Self::Free; 2]; 2], b: &[[Self::Free; 2]; 2]) -> Self::Sums {
        self.count(self.count(sums, &a[0], &b[0]), &a[1], &b[1])
    }

    /// Adds the kept lanes, stopping at `u16::MAX`.
    fn add_to_cells(self, sums: Self::Sums, kept: &Self::Kept, cells: &mut Cells);
}
