//! The star join on AVX2. A lane is a byte in each half of a register, and each byte holds four masks, so that
//! one shuffle counts its bits.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::Avx2;
use crate::simd::transpose::transpose_square;
use crate::simd::{Cells, LANES, Lanes, Sideways, Window, Words};

impl Lanes for Avx2 {
    type Free = __m256i;
    type Sums = __m256i;
    type Picks = __m256i;
    type Kept = __m256i;

    const STEP: usize = 8;
    const STEPS: usize = 16;

    #[inline(always)]
    fn picks(self, places: [u8; LANES]) -> __m256i {
        // SAFETY: any bits are valid as a register.
        unsafe { transmute([places; 2]) }
    }

    #[inline(always)]
    fn kept(self, lanes: [bool; LANES]) -> __m256i {
        // SAFETY: any bits are valid as a register.
        unsafe { transmute(lanes.map(|kept| [u8::from(kept); 2])) }
    }

    /// Each step gets a byte for each diagonal.
    #[inline(always)]
    fn turn(self, masks: &[Words; 4], out: &mut Sideways) {
        // SAFETY: `self` proves AVX2, and each load and store is of 16 bytes within `masks` or `out`.
        unsafe {
            // Row r gets the r-th mask of each step.
            let mut rows = [_mm256_setzero_si256(); 8];
            for (pair, rows) in rows.as_chunks_mut().0.iter_mut().enumerate() {
                let at = |step: usize| masks[step][2 * pair..].as_ptr().cast();
                let (even, odd) = (_mm256_loadu2_m128i(at(2), at(0)), _mm256_loadu2_m128i(at(3), at(1)));
                *rows = [_mm256_unpacklo_epi64(even, odd), _mm256_unpackhi_epi64(even, odd)];
            }
            self.swap_bits::<4>(&mut rows, 0x0f);
            self.swap_bits::<2>(&mut rows, 0x33);
            self.swap_bits::<1>(&mut rows, 0x55);
            let rows =
                transpose_square(rows, |a, b| [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)]);
            for (i, row) in rows.into_iter().enumerate() {
                let [low, high] = [0, 2].map(|step| out.0[step + i / 4][16 * (i % 4)..].as_mut_ptr().cast());
                _mm256_storeu2_m128i(high, low, row);
            }
        }
    }

    #[inline(always)]
    fn free(self, block: &Sideways, step: usize, windows: [Window; 2], picks: &[__m256i; 2]) -> [__m256i; 2] {
        // SAFETY: `self` proves AVX2, and a window's 16 bytes lie within the 64 of a step.
        unsafe {
            let bytes = block.0[step].as_ptr();
            let rising = _mm256_broadcastsi128_si256(_mm_loadu_si128(bytes.add(windows[0].first()).cast()));
            let falling = _mm256_broadcastsi128_si256(_mm_loadu_si128(bytes.add(windows[1].first()).cast()));
            let attacked = _mm256_srlv_epi32(
                _mm256_or_si256(rising, falling),
                _mm256_setr_epi32(0, 0, 0, 0, 4, 4, 4, 4),
            );
            let free = _mm256_andnot_si256(attacked, _mm256_set1_epi8(15));
            [_mm256_shuffle_epi8(free, picks[0]), _mm256_shuffle_epi8(free, picks[1])]
        }
    }

    #[inline(always)]
    fn both(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_and_si256(a, b) }
    }

    #[inline(always)]
    fn no_sums(self) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_setzero_si256() }
    }

    #[inline(always)]
    fn count(self, sums: __m256i, a: &[__m256i; 2], b: &[__m256i; 2]) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let counts =
                _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let one_way = _mm256_shuffle_epi8(counts, _mm256_and_si256(a[0], b[1]));
            let other_way = _mm256_shuffle_epi8(counts, _mm256_and_si256(a[1], b[0]));
            _mm256_add_epi8(sums, _mm256_add_epi8(one_way, other_way))
        }
    }

    #[inline(always)]
    fn add_to_cells(self, sums: __m256i, kept: &__m256i, cells: &mut Cells) {
        // SAFETY: `self` proves AVX2, and `cells` is 32 bytes.
        unsafe {
            let zip = _mm256_broadcastsi128_si256(_mm_setr_epi8(
                0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15,
            ));
            let by_lane = _mm256_shuffle_epi8(_mm256_permute4x64_epi64(sums, 0b11_01_10_00), zip);
            let cells = cells.as_mut_ptr().cast();
            _mm256_storeu_si256(
                cells,
                _mm256_adds_epu16(_mm256_loadu_si256(cells), _mm256_maddubs_epi16(by_lane, *kept)),
            );
        }
    }
}

impl Avx2 {
    /// Exchanges one bit of a row's number with one bit of a bit's place in its byte.
    #[inline(always)]
    fn swap_bits<const BIT: i32>(self, rows: &mut [__m256i; 8], low: i8) {
        for row in 0..8 {
            if row & BIT as usize == 0 {
                let (a, b) = (rows[row], rows[row | BIT as usize]);
                // SAFETY: `self` proves AVX2.
                unsafe {
                    let differ = _mm256_and_si256(
                        _mm256_xor_si256(_mm256_srli_epi64(a, BIT), b),
                        _mm256_set1_epi8(low),
                    );
                    rows[row] = _mm256_xor_si256(a, _mm256_slli_epi64(differ, BIT));
                    rows[row | BIT as usize] = _mm256_xor_si256(b, differ);
                }
            }
        }
    }
}
