//! The star join in plain Rust. A lane is a `u32`, with a bit for each mask of a block.

use std::array::from_fn;

use super::Portable;
use crate::simd::transpose::transpose_bits;
use crate::simd::{Cells, LANES, Lanes, Sideways, Window, Words};

const EVERY_BYTE: u32 = u32::MAX / 255;

impl Lanes for Portable {
    type Free = [u32; LANES];
    /// A count in each byte.
    type Sums = [u32; LANES];
    type Picks = [u8; LANES];
    type Kept = Cells;

    const STEP: usize = 32;
    const STEPS: usize = 6;

    #[inline(always)]
    fn picks(self, places: [u8; LANES]) -> [u8; LANES] {
        places
    }

    #[inline(always)]
    fn kept(self, lanes: [bool; LANES]) -> Cells {
        lanes.map(|kept| if kept { u16::MAX } else { 0 })
    }

    /// Each diagonal gets four bytes.
    #[inline(always)]
    fn turn(self, masks: &[Words; 4], out: &mut Sideways) {
        let masks = masks.as_flattened();
        let rows: [[u64; 4]; 8] = transpose_bits(from_fn(|row| from_fn(|word| masks[4 * row + word])));
        for (diagonal, bytes) in out.0.as_flattened_mut().as_chunks_mut().0.iter_mut().enumerate() {
            *bytes = rows[diagonal % 8].map(|word| word.to_le_bytes()[diagonal / 8]);
        }
    }

    #[inline(always)]
    fn free(
        self,
        block: &Sideways,
        _: usize,
        windows: [Window; 2],
        picks: &[Self::Picks; 2],
    ) -> [Self::Free; 2] {
        let diagonals = block.0.as_flattened().as_chunks().0;
        let [rising, falling] = windows.map(|window| &diagonals[window.first()..][..LANES]);
        let free: Self::Free = from_fn(|i| !(u32::from_le_bytes(rising[i]) | u32::from_le_bytes(falling[i])));
        from_fn(|which| from_fn(|lane| free[usize::from(picks[which][lane]) % LANES]))
    }

    #[inline(always)]
    fn both(self, a: Self::Free, b: Self::Free) -> Self::Free {
        from_fn(|lane| a[lane] & b[lane])
    }

    #[inline(always)]
    fn no_sums(self) -> Self::Sums {
        [0; LANES]
    }

    #[inline(always)]
    fn count(self, mut sums: Self::Sums, a: &[Self::Free; 2], b: &[Self::Free; 2]) -> Self::Sums {
        for (lane, sum) in sums.iter_mut().enumerate() {
            let nibbles = bits_in_nibbles(a[0][lane] & b[1][lane])
                .wrapping_add(bits_in_nibbles(a[1][lane] & b[0][lane]));
            *sum = sum.wrapping_add((nibbles & (0x0f * EVERY_BYTE)) + (nibbles >> 4 & (0x0f * EVERY_BYTE)));
        }
        sums
    }

    #[inline(always)]
    fn add_to_cells(self, sums: Self::Sums, kept: &Cells, cells: &mut Cells) {
        for (lane, cell) in cells.iter_mut().enumerate() {
            let halves = (sums[lane] & 0x00ff_00ff) + (sums[lane] >> 8 & 0x00ff_00ff);
            *cell = cell.saturating_add((halves as u16).wrapping_add((halves >> 16) as u16) & kept[lane]);
        }
    }
}

#[inline(always)]
fn bits_in_nibbles(bits: u32) -> u32 {
    let pairs = bits.wrapping_sub(bits >> 1 & (0x55 * EVERY_BYTE));
    (pairs & (0x33 * EVERY_BYTE)) + (pairs >> 2 & (0x33 * EVERY_BYTE))
}
