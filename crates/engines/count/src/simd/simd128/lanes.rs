//! The star join in WebAssembly. A lane is a byte of a register, with eight masks.

use std::arch::wasm32::*;
use std::array::from_fn;
use std::mem::transmute;

use super::Simd128;
use crate::simd::transpose::{transpose_bits, transpose_square};
use crate::simd::{Cells, LANES, Lanes, Sideways, Window, Words};

impl Lanes for Simd128 {
    type Free = v128;
    type Sums = v128;
    type Picks = v128;
    type Kept = v128;

    const STEP: usize = 8;
    const STEPS: usize = 12;

    #[inline(always)]
    fn picks(self, places: [u8; LANES]) -> v128 {
        // SAFETY: any bits are valid as a register.
        unsafe { transmute(places) }
    }

    #[inline(always)]
    fn kept(self, lanes: [bool; LANES]) -> v128 {
        self.picks(lanes.map(|kept| if kept { u8::MAX } else { 0 }))
    }

    /// Each step gets a byte for each diagonal.
    #[inline(always)]
    fn turn(self, masks: &[Words; 4], out: &mut Sideways) {
        for (masks, steps) in masks.as_flattened().as_chunks::<16>().0.iter().zip(out.0.as_chunks_mut().0) {
            let rows = transpose_bits(from_fn(|row| [masks[row], masks[8 + row]]));
            let rows = transpose_square(rows.map(|[low, high]| u64x2(low, high)), super::interleave_bytes);
            // SAFETY: any bits are valid as bytes.
            *steps = unsafe { transmute::<[v128; 8], [[u8; 64]; 2]>(rows) };
        }
    }

    #[inline(always)]
    fn free(self, block: &Sideways, step: usize, windows: [Window; 2], picks: &[v128; 2]) -> [v128; 2] {
        // SAFETY: a window's 16 bytes lie within the 64 of a step, and the load needs no alignment.
        let [rising, falling] =
            windows.map(|window| unsafe { v128_load(block.0[step].as_ptr().add(window.first()).cast()) });
        let free = v128_not(v128_or(rising, falling));
        [u8x16_swizzle(free, picks[0]), u8x16_swizzle(free, picks[1])]
    }

    #[inline(always)]
    fn both(self, a: v128, b: v128) -> v128 {
        v128_and(a, b)
    }

    #[inline(always)]
    fn no_sums(self) -> v128 {
        u8x16_splat(0)
    }

    #[inline(always)]
    fn count(self, sums: v128, a: &[v128; 2], b: &[v128; 2]) -> v128 {
        u8x16_add(sums, u8x16_add(u8x16_popcnt(v128_and(a[0], b[1])), u8x16_popcnt(v128_and(a[1], b[0]))))
    }

    #[inline(always)]
    fn add_to_cells(self, sums: v128, kept: &v128, cells: &mut Cells) {
        let sums = v128_and(sums, *kept);
        let halves = [u16x8_extend_low_u8x16(sums), u16x8_extend_high_u8x16(sums)];
        for (half, cells) in halves.into_iter().zip(cells.as_chunks_mut::<8>().0) {
            // SAFETY: `cells` is 16 bytes, and neither access needs alignment.
            unsafe {
                v128_store(cells.as_mut_ptr().cast(), u16x8_add_sat(v128_load(cells.as_ptr().cast()), half))
            }
        }
    }
}
