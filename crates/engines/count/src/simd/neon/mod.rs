//! NEON: a vector is four registers.
#![allow(unsafe_code)]

mod lanes;

use std::arch::aarch64::*;
use std::array::from_fn;
use std::mem::transmute;

use super::portable::Portable;
use super::transpose::transpose_parts;
use super::{Simd, Words};

/// Proof of NEON.
#[derive(Clone, Copy)]
pub(super) struct Neon(());

impl Neon {
    /// NEON is part of every ordinary AArch64 target, so the compiler already knows.
    pub(super) fn detect() -> Option<Self> {
        cfg!(all(target_feature = "neon", target_endian = "little")).then_some(Self(()))
    }
}

impl Simd for Neon {
    type Vector = [uint64x2_t; 4];

    const DENSE_THRESHOLD: f32 = 1.4;

    #[inline(always)]
    fn splat(self, word: u64) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        unsafe { [vdupq_n_u64(word); 4] }
    }

    #[inline(always)]
    fn load(self, words: &Words) -> Self::Vector {
        // SAFETY: `self` proves NEON, and two words follow each even index.
        from_fn(|i| unsafe { vld1q_u64(words[2 * i..].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector, words: &mut Words) {
        for (quarter, pair) in vector.into_iter().zip(words.as_chunks_mut::<2>().0) {
            // SAFETY: `self` proves NEON, and `pair` is two words.
            unsafe { vst1q_u64(pair.as_mut_ptr(), quarter) }
        }
    }

    #[inline(always)]
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        from_fn(|i| unsafe { vandq_u64(a[i], b[i]) })
    }

    #[inline(always)]
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        from_fn(|i| unsafe { vorrq_u64(a[i], b[i]) })
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        from_fn(|i| unsafe { vaddq_u64(a[i], b[i]) })
    }

    #[inline(always)]
    fn zero_words(self, vector: Self::Vector) -> u8 {
        // SAFETY: `self` proves NEON.
        unsafe {
            // Narrow each word's verdict to a byte, keep a different bit of each, and add them up.
            let zeros = vector.map(|quarter| vreinterpretq_u32_u64(vceqzq_u64(quarter)));
            let low = vreinterpretq_u16_u32(vuzp1q_u32(zeros[0], zeros[1]));
            let high = vreinterpretq_u16_u32(vuzp1q_u32(zeros[2], zeros[3]));
            vaddv_u8(vand_u8(vmovn_u16(vuzp1q_u16(low, high)), vcreate_u8(0x8040_2010_0804_0201)))
        }
    }

    #[inline(always)]
    fn store_selected(self, vector: Self::Vector, selection: u8, out: &mut Words) {
        // With two words to a register, shuffling them would save no store.
        let mut words = Words::default();
        self.store(vector, &mut words);
        Portable.store_selected(words, selection, out);
    }

    #[inline(always)]
    fn count_bits_in_bytes(self, vector: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        vector.map(|quarter| unsafe { vreinterpretq_u64_u8(vcntq_u8(vreinterpretq_u8_u64(quarter))) })
    }

    #[inline(always)]
    fn add_bytes_saturating(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        from_fn(|i| unsafe {
            vreinterpretq_u64_u8(vqaddq_u8(vreinterpretq_u8_u64(a[i]), vreinterpretq_u8_u64(b[i])))
        })
    }

    #[inline(always)]
    fn transpose_bytes(self, rows: &[Words; 16]) -> [[[u8; 16]; 4]; 16] {
        // SAFETY: `self` proves NEON, and any bits are valid both as a register and as bytes.
        unsafe {
            let mut vectors = transmute::<[Words; 16], [[uint8x16_t; 4]; 16]>(*rows);
            transpose_parts(&mut vectors, |a, b| [vzip1q_u8(a, b), vzip2q_u8(a, b)]);
            transmute(vectors)
        }
    }

    #[inline(always)]
    fn transpose_cells(self, rows: [&[u16; 32]; 8]) -> [[[u16; 8]; 4]; 8] {
        // SAFETY: `self` proves NEON, and any bits are valid both as a register and as cells.
        unsafe {
            let mut vectors = rows.map(|row| transmute::<[u16; 32], [uint16x8_t; 4]>(*row));
            transpose_parts(&mut vectors, |a, b| [vzip1q_u16(a, b), vzip2q_u16(a, b)]);
            transmute(vectors)
        }
    }
}
