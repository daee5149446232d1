//! Plain Rust for any processor: a vector is eight words, and the compiler vectorises what it can.

mod lanes;

use std::array::from_fn;

use super::transpose::transpose_parts;
use super::{Simd, WORDS, Words};

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Simd for Portable {
    type Vector = Words;

    const DENSE_THRESHOLD: f32 = 12.0;

    #[inline(always)]
    fn splat(self, word: u64) -> Words {
        [word; WORDS]
    }

    #[inline(always)]
    fn load(self, words: &Words) -> Words {
        *words
    }

    #[inline(always)]
    fn store(self, vector: Words, words: &mut Words) {
        *words = vector;
    }

    #[inline(always)]
    fn and(self, a: Words, b: Words) -> Words {
        from_fn(|i| a[i] & b[i])
    }

    #[inline(always)]
    fn or(self, a: Words, b: Words) -> Words {
        from_fn(|i| a[i] | b[i])
    }

    #[inline(always)]
    fn add(self, a: Words, b: Words) -> Words {
        from_fn(|i| a[i].wrapping_add(b[i]))
    }

    #[inline(always)]
    fn zero_words(self, vector: Words) -> u8 {
        (0..WORDS).fold(0, |zeros, i| zeros | u8::from(vector[i] == 0) << i)
    }

    #[inline(always)]
    fn store_selected(self, vector: Words, selection: u8, out: &mut Words) {
        let mut packed = 0;
        for (i, word) in vector.into_iter().enumerate() {
            out[packed % WORDS] = word;
            packed += usize::from(selection >> i & 1);
        }
    }

    #[inline(always)]
    fn count_bits_in_bytes(self, vector: Words) -> Words {
        const EVERY_BYTE: u64 = u64::MAX / 255;
        from_fn(|i| {
            let pairs = vector[i] - (vector[i] >> 1 & (0x55 * EVERY_BYTE));
            let nibbles = (pairs & (0x33 * EVERY_BYTE)) + (pairs >> 2 & (0x33 * EVERY_BYTE));
            (nibbles + (nibbles >> 4)) & (0x0f * EVERY_BYTE)
        })
    }

    #[inline(always)]
    fn add_bytes_saturating(self, a: Words, b: Words) -> Words {
        let (mut a, b) = (a.map(u64::to_le_bytes), b.map(u64::to_le_bytes));
        for (a, &b) in a.as_flattened_mut().iter_mut().zip(b.as_flattened()) {
            *a = a.saturating_add(b);
        }
        a.map(u64::from_le_bytes)
    }

    #[inline(always)]
    fn transpose_bytes(self, rows: &[Words; 16]) -> [[[u8; 16]; 4]; 16] {
        let mut vectors =
            rows.map(|row| from_fn(|part| from_fn(|i| row[2 * part + i / 8].to_le_bytes()[i % 8])));
        transpose_parts(&mut vectors, interleave);
        vectors
    }

    #[inline(always)]
    fn transpose_cells(self, rows: [&[u16; 32]; 8]) -> [[[u16; 8]; 4]; 8] {
        let mut vectors = rows.map(|row| from_fn(|part| from_fn(|i| row[8 * part + i])));
        transpose_parts(&mut vectors, interleave);
        vectors
    }
}

#[inline(always)]
fn interleave<T: Copy, const N: usize>(a: [T; N], b: [T; N]) -> [[T; N]; 2] {
    from_fn(|half| from_fn(|i| [a, b][i % 2][(half * N + i) / 2]))
}
