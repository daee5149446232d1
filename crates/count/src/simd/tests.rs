//! Each operation of each kernel, against its definition.

use std::array::from_fn;

use proptest::prelude::*;

use super::{Job, Kernel, Simd, Words};
use crate::seeded;

struct Operations([Words; 16], u8);

fn bytes(words: &Words) -> [u8; 64] {
    from_fn(|i| (words[i / 8] >> (i % 8 * 8)) as u8)
}

impl Job for Operations {
    type Output = ();

    fn run<S: Simd>(self, simd: S) {
        let Self(rows, selection) = self;
        let [a, b, ..] = rows;
        let (x, y) = (simd.load(&a), simd.load(&b));
        let words = |vector| {
            let mut words = Words::default();
            simd.store(vector, &mut words);
            words
        };
        assert_eq!(words(simd.splat(a[0])), [a[0]; 8]);
        assert_eq!(words(simd.and(x, y)), from_fn(|i| a[i] & b[i]));
        assert_eq!(words(simd.or(x, y)), from_fn(|i| a[i] | b[i]));
        assert_eq!(words(simd.add(x, y)), from_fn(|i| a[i].wrapping_add(b[i])));
        assert_eq!(simd.zero_words(x), (0..8).map(|i| u8::from(a[i] == 0) << i).sum());
        assert_eq!(bytes(&words(simd.count_bits_in_bytes(x))), bytes(&a).map(|byte| byte.count_ones() as u8));
        let sums = from_fn(|i| bytes(&a)[i].saturating_add(bytes(&b)[i]));
        assert_eq!(bytes(&words(simd.add_bytes_saturating(x, y))), sums);

        let selected: Vec<u64> = (0..8).filter(|i| selection >> i & 1 == 1).map(|i| a[i]).collect();
        let mut packed = Words::default();
        simd.store_selected(x, selection, &mut packed);
        assert_eq!(packed[..selected.len()], selected);

        let columns = from_fn(|i| from_fn(|j| from_fn(|row| bytes(&rows[row])[16 * j + i])));
        assert_eq!(simd.transpose_bytes(&rows), columns);
        let cells: [[u16; 32]; 8] = from_fn(|row| from_fn(|i| (rows[row][i / 4] >> (i % 4 * 16)) as u16));
        assert_eq!(
            simd.transpose_cells(cells.each_ref()),
            from_fn(|i| from_fn(|j| from_fn(|row| cells[row][8 * j + i])))
        );
    }
}

fn rows() -> impl Strategy<Value = [Words; 16]> {
    let word = prop_oneof![any::<u64>(), Just(0), Just(u64::MAX), (0..64).prop_map(|bit| 1u64 << bit)];
    prop::array::uniform(prop::array::uniform(word))
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn operations_follow_their_definitions(rows in rows(), selection: u8) {
        for kernel in Kernel::available() {
            kernel.run(Operations(rows, selection)).unwrap();
        }
        // A newer processor would otherwise never run the path for older ones.
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = super::avx512::Avx512::<false>::detect() {
            Operations(rows, selection).run(simd);
        }
    }
}

/// Emulators set the variable, so that a run cannot pass by quietly falling back to another kernel.
#[test]
fn the_best_kernel_is_the_expected_one() {
    assert_eq!(Kernel::available().last(), Some(Kernel::Portable));
    if let Ok(expected) = std::env::var("QUEENS_EXPECT_KERNEL") {
        assert_eq!(Kernel::best().name(), expected);
    }
}

#[test]
fn a_kernel_for_another_processor_is_refused() {
    let foreign = if cfg!(target_arch = "aarch64") { Kernel::Avx2 } else { Kernel::Neon };
    assert!(foreign.check().unwrap_err().to_string().contains(foreign.name()));
}
