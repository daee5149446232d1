//! Transposing a square of lanes with nothing but interleaving, which every instruction set has.

/// Transposes `N` rows of `N` lanes, for `N` = 8 or 16. `interleave(a, b)` gives a0 b0 a1 b1 ..., in two
/// registers.
#[inline(always)]
pub(super) fn transpose_square<R: Copy, const N: usize>(
    mut rows: [R; N],
    interleave: impl Fn(R, R) -> [R; 2],
) -> [R; N] {
    // Each round exchanges one bit of a lane's row number with one bit of its column number.
    round::<R, N, 8>(&mut rows, &interleave);
    round::<R, N, 4>(&mut rows, &interleave);
    round::<R, N, 2>(&mut rows, &interleave);
    round::<R, N, 1>(&mut rows, &interleave);
    rows
}

#[inline(always)]
fn round<R: Copy, const N: usize, const BIT: usize>(rows: &mut [R; N], interleave: impl Fn(R, R) -> [R; 2]) {
    for row in 0..N {
        if BIT < N && row & BIT == 0 {
            [rows[row], rows[row | BIT]] = interleave(rows[row], rows[row | BIT]);
        }
    }
}

/// For vectors of several registers: transposes the first registers, then the second ones, and so on.
#[inline(always)]
pub(super) fn transpose_parts<R: Copy, const N: usize, const PARTS: usize>(
    vectors: &mut [[R; PARTS]; N],
    interleave: impl Fn(R, R) -> [R; 2],
) {
    for part in 0..PARTS {
        let square = transpose_square::<R, N>(std::array::from_fn(|row| vectors[row][part]), &interleave);
        for (vector, register) in vectors.iter_mut().zip(square) {
            vector[part] = register;
        }
    }
}

/// Transposes each square of bits that the same byte of the eight rows makes. Compilers vectorise it.
#[inline(always)]
pub(super) fn transpose_bits<const WORDS: usize>(mut rows: [[u64; WORDS]; 8]) -> [[u64; WORDS]; 8] {
    swap_bits::<WORDS, 4>(&mut rows, 0x0f0f_0f0f_0f0f_0f0f);
    swap_bits::<WORDS, 2>(&mut rows, 0x3333_3333_3333_3333);
    swap_bits::<WORDS, 1>(&mut rows, 0x5555_5555_5555_5555);
    rows
}

#[inline(always)]
fn swap_bits<const WORDS: usize, const BIT: usize>(rows: &mut [[u64; WORDS]; 8], low: u64) {
    for row in 0..8 {
        if row & BIT == 0 {
            let (a, b) = (rows[row], rows[row | BIT]);
            let differ: [u64; WORDS] = std::array::from_fn(|word| (a[word] >> BIT ^ b[word]) & low);
            rows[row] = std::array::from_fn(|word| a[word] ^ differ[word] << BIT);
            rows[row | BIT] = std::array::from_fn(|word| b[word] ^ differ[word]);
        }
    }
}
