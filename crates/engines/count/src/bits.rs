//! Small tricks on bit sets.

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        position
    })
}

/// A mask of the lowest `count` bits, for `count` up to 32.
pub(crate) fn lowest(count: usize) -> u32 {
    ((1u64 << count) - 1) as u32
}
