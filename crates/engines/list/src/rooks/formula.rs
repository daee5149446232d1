//! Closed forms.

use std::ops::Range;

use num_bigint::{BigInt, BigUint};
use queens_board::{CancelToken, Cancelled};

/// The placements of `n` rooks, with those related by a rotation or a reflection counted as one.
///
/// # Errors
/// If it is cancelled.
pub fn classes(n: usize, cancel: &CancelToken) -> Result<BigUint, Cancelled> {
    if n <= 1 {
        return Ok(1u8.into());
    }
    // Burnside's lemma: the mean number of placements that a symmetry leaves unchanged. A reflection in
    // the middle row or column leaves none.
    let half_turn = product(1..n / 2 + 1, cancel)? << (n / 2);
    let quarter_turn = if n % 4 < 2 { product(n / 4 + 1..n / 4 * 2 + 1, cancel)? } else { BigUint::ZERO };
    Ok((product(1..n + 1, cancel)? + half_turn + (quarter_turn + involutions(n, cancel)?) * 2u8) / 8u8)
}

/// The placements of `n` rooks that avoid some squares, on which k rooks can stand in `ways[k]` ways.
/// It is the alternating sum of `ways[k] (n - k)!`, taken by Horner's rule.
pub(super) fn avoiding(n: usize, ways: &[BigUint], cancel: &CancelToken) -> Result<BigUint, Cancelled> {
    let mut sum = BigInt::ZERO;
    for (k, ways) in ways.iter().enumerate() {
        sum = BigInt::from(ways.clone()) - sum * (n + 1 - k);
    }
    Ok(sum.magnitude() * product(1..n + 2 - ways.len(), cancel)?)
}

/// Halving keeps the factors of like size, where fast multiplication pays.
fn product(factors: Range<usize>, cancel: &CancelToken) -> Result<BigUint, Cancelled> {
    if factors.len() <= 32 {
        return Ok(factors.product());
    }
    cancel.check()?;
    let middle = factors.start.midpoint(factors.end);
    Ok(product(factors.start..middle, cancel)? * product(middle..factors.end, cancel)?)
}

/// The placements that the reflection in a diagonal leaves unchanged.
fn involutions(n: usize, cancel: &CancelToken) -> Result<BigUint, Cancelled> {
    let (mut before, mut last) = (BigUint::from(1u8), BigUint::from(1u8));
    for others in 1..n {
        cancel.check()?;
        before *= others;
        before += &last;
        std::mem::swap(&mut before, &mut last);
    }
    Ok(last)
}
