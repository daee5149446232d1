//! The star join on NEON. A lane is a byte of a register, with eight masks.

use std::arch::aarch64::*;
use std::array::from_fn;
use std::mem::transmute;

use super::Neon;
use crate::simd::transpose::{transpose_bits, transpose_square};
use crate::simd::{Cells, LANES, Lanes, Sideways, Window, Words};

impl Lanes for Neon {
    type Free = uint8x16_t;
    type Sums = uint8x16_t;
    type Picks = uint8x16_t;
    type Kept = uint8x16_t;

    const STEP: usize = 8;
    const STEPS: usize = 12;

    #[inline(always)]
    fn picks(self, places: [u8; LANES]) -> uint8x16_t {
        // SAFETY: `self` proves NEON, and `places` is 16 bytes.
        unsafe { vld1q_u8(places.as_ptr()) }
    }

    #[inline(always)]
    fn kept(self, lanes: [bool; LANES]) -> uint8x16_t {
        self.picks(lanes.map(|kept| if kept { u8::MAX } else { 0 }))
    }

    /// Each step gets a byte for each diagonal.
    #[inline(always)]
    fn turn(self, masks: &[Words; 4], out: &mut Sideways) {
        for (masks, steps) in masks.as_flattened().as_chunks::<16>().0.iter().zip(out.0.as_chunks_mut().0) {
            let rows = transpose_bits(from_fn(|row| [masks[row], masks[8 + row]]));
            // SAFETY: `self` proves NEON, and any bits are valid both as a register and as bytes.
            *steps = unsafe {
                let rows = transmute::<[[u64; 2]; 8], [uint8x16_t; 8]>(rows);
                transmute::<[uint8x16_t; 8], [[u8; 64]; 2]>(transpose_square(rows, |a, b| {
                    [vzip1q_u8(a, b), vzip2q_u8(a, b)]
                }))
            };
        }
    }

    #[inline(always)]
    fn free(
        self,
        block: &Sideways,
        step: usize,
        windows: [Window; 2],
        picks: &[uint8x16_t; 2],
    ) -> [uint8x16_t; 2] {
        // SAFETY: `self` proves NEON, and a window's 16 bytes lie within the 64 of a step.
        unsafe {
            let [rising, falling] =
                windows.map(|window| vld1q_u8(block.0[step].as_ptr().add(window.first())));
            let free = vmvnq_u8(vorrq_u8(rising, falling));
            [vqtbl1q_u8(free, picks[0]), vqtbl1q_u8(free, picks[1])]
        }
    }

    #[inline(always)]
    fn both(self, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves NEON.
        unsafe { vandq_u8(a, b) }
    }

    #[inline(always)]
    fn no_sums(self) -> uint8x16_t {
        self.picks([0; LANES])
    }

    #[inline(always)]
    fn count(self, sums: uint8x16_t, a: &[uint8x16_t; 2], b: &[uint8x16_t; 2]) -> uint8x16_t {
        // SAFETY: `self` proves NEON.
        unsafe { vaddq_u8(sums, vaddq_u8(vcntq_u8(vandq_u8(a[0], b[1])), vcntq_u8(vandq_u8(a[1], b[0])))) }
    }

    #[inline(always)]
    fn add_to_cells(self, sums: uint8x16_t, kept: &uint8x16_t, cells: &mut Cells) {
        // SAFETY: `self` proves NEON, and each half of `cells` is 16 bytes.
        unsafe {
            let sums = vandq_u8(sums, *kept);
            let halves = [vmovl_u8(vget_low_u8(sums)), vmovl_high_u8(sums)];
            for (half, cells) in halves.into_iter().zip(cells.as_chunks_mut::<8>().0) {
                vst1q_u16(cells.as_mut_ptr(), vqaddq_u16(vld1q_u16(cells.as_ptr()), half));
            }
        }
    }
}
