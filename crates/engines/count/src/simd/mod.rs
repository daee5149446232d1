//! The few vector operations that the engine needs, once per instruction set.
//!
//! A vector is 512 bits on every processor: one AVX-512 register, two of AVX2 or four of NEON or simd128.
//! So the algorithm, its data layout and its results are the same everywhere; only [`Lanes`] leaves the layout
//! to each instruction set. All of the engines' `unsafe` is in this folder.
//!
//! The `fearless_simd` crate is slower on AVX2, and has no AVX-512 level for processors before Ice Lake.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod enable;
mod kernel;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(not(target_arch = "wasm32"))]
mod portable;
#[cfg(target_arch = "wasm32")]
mod simd128;
#[cfg(test)]
mod tests;
mod transpose;

use std::array::from_fn;

pub(crate) use enable::{Extensions, enable};
pub(crate) use kernel::Job;
pub use kernel::{Kernel, UnavailableKernel};
pub(crate) use lanes::{BLOCK, Cells, LANES, Lanes, Sideways, Window};

/// Bits in a vector.
pub(crate) const BITS: usize = 512;
/// Bytes in a vector.
pub(crate) const BYTES: usize = 64;
/// 64-bit words in a vector.
pub(crate) const WORDS: usize = 8;

/// A vector in memory.
pub(crate) type Words = [u64; WORDS];

/// An instruction set. Holding a value proves that the processor has it.
pub(crate) trait Simd: Lanes {
    /// 512 bits in registers.
    type Vector: Copy;

    /// Where the dense join starts to beat the sparse one, in matches per test times the square root of a
    /// group's size. It never changes a result.
    const DENSE_THRESHOLD: f32;

    /// What [`enable!`] compiles for. A value of this type must prove that the processor has them.
    const EXTENSIONS: Extensions = Extensions::None;

    /// Whether a register holds four words or more.
    const IS_WIDE: bool = false;

    /// Hints that the cache line of `item` will be needed soon.
    #[inline(always)]
    fn prefetch<T>(self, _item: &T) {}

    /// The same items, for a loop that has too many vectors to be unrolled on every instruction set.
    #[inline(always)]
    fn loop_over<T, const N: usize>(self, items: &[T; N]) -> &[T] {
        items
    }

    fn splat(self, word: u64) -> Self::Vector;
    fn load(self, words: &Words) -> Self::Vector;
    fn store(self, vector: Self::Vector, words: &mut Words);
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Adds word by word, wrapping.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Subtracts word by word, wrapping.
    #[inline(always)]
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        by_words(self, [a, b], |[a, b]| a.wrapping_sub(b))
    }

    /// The bits of `a` that `b` lacks.
    #[inline(always)]
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        by_words(self, [a, b], |[a, b]| a & !b)
    }

    /// The words of `then` where those of `test` are zero, and elsewhere those of `otherwise`.
    #[inline(always)]
    fn if_zero(self, test: Self::Vector, then: Self::Vector, otherwise: Self::Vector) -> Self::Vector {
        by_words(
            self,
            [test, then, otherwise],
            |[test, then, otherwise]| if test == 0 { then } else { otherwise },
        )
    }

    /// Bit i says that word i is zero.
    fn zero_words(self, vector: Self::Vector) -> u8;

    /// Packs the words whose bit is set in `selection` at the start of `out`. The rest of `out` is garbage.
    fn store_selected(self, vector: Self::Vector, selection: u8, out: &mut Words);

    /// Writes to `out` the masks that share no bit with `square`, with its bits added, and returns how many. It
    /// needs room for all of them, and leaves garbage after those that it keeps.
    #[inline(always)]
    fn keep_free(self, masks: &[Words], square: u64, out: &mut [u64]) -> usize {
        // With two words to a register or fewer, shuffling them would save no store.
        let mut len = 0;
        for masks in masks {
            let (room, mut kept) = (&mut out[len..len + WORDS], 0);
            for &mask in masks {
                room[kept] = mask | square;
                kept += usize::from(mask & square == 0);
            }
            len += kept;
        }
        len
    }

    /// The bits of `word` that `mask` has, packed at the low end.
    #[inline(always)]
    fn extract_bits(self, word: u64, mut mask: u64) -> u64 {
        let (mut packed, mut place) = (0, 0);
        while mask != 0 {
            packed |= u64::from(word & mask & mask.wrapping_neg() != 0) << place;
            (mask, place) = (mask & (mask - 1), place + 1);
        }
        packed
    }

    /// The number of set bits in each byte.
    fn count_bits_in_bytes(self, vector: Self::Vector) -> Self::Vector;

    /// Adds byte by byte, stopping at 255.
    fn add_bytes_saturating(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Transposes 16 rows of 64 bytes, numbered from the low end of word 0. Column `16 * j + i` ends
    /// up at `[i][j]`, because processors shuffle fastest within 128 bits.
    fn transpose_bytes(self, rows: &[Words; 16]) -> [[[u8; 16]; 4]; 16];

    /// Transposes 8 rows of 32 cells. Column `8 * j + i` ends up at `[i][j]`.
    fn transpose_cells(self, rows: [&[u16; 32]; 8]) -> [[[u16; 8]; 4]; 8];
}

/// An operation that an instruction set leaves to the compiler.
#[inline(always)]
fn by_words<S: Simd, const N: usize>(
    simd: S,
    vectors: [S::Vector; N],
    each: impl Fn([u64; N]) -> u64,
) -> S::Vector {
    let mut words = [Words::default(); N];
    for (vector, words) in vectors.into_iter().zip(&mut words) {
        simd.store(vector, words);
    }
    simd.load(&from_fn(|i| each(from_fn(|vector| words[vector][i]))))
}
