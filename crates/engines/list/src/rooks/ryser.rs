//! Ryser's formula for the permanent, which counts rooks on any board in 2^n steps.
//!
//! It is the alternating sum, over the sets of columns, of the ways to put a rook in each row within the
//! set. The terms are huge and the sum is not, so all arithmetic is modulo 2^128.

use queens_board::{CancelToken, Cancelled};

/// 34! is the last factorial below 2^128.
const MAX_ROWS: usize = 34;

/// A part has at most 2^this sets of columns.
const PART_BITS: usize = 20;

/// The product of nine rows' counts fits in 64 bits.
const GROUP: usize = 9;

type Counts = [u8; MAX_ROWS.next_multiple_of(GROUP)];

/// A count of rooks, as numbered parts whose values add up modulo 2^128.
pub struct Ryser {
    /// For each column, a 1 for each row in which it is free.
    columns: Vec<Counts>,
}

impl Ryser {
    pub(super) fn new(n: usize, forbidden: &[Vec<usize>]) -> Option<Self> {
        let free =
            |row: usize, column| row < n && forbidden.get(row).is_none_or(|row| !row.contains(&column));
        let counts = |column| std::array::from_fn(|row| free(row, column).into());
        (n <= MAX_ROWS).then(|| Self { columns: (0..n).map(counts).collect() })
    }

    /// How many parts there are.
    pub fn parts(&self) -> u64 {
        1 << self.columns.len().saturating_sub(PART_BITS)
    }

    /// How many terms each part has.
    pub fn terms(&self) -> u64 {
        1 << self.columns.len().min(PART_BITS)
    }

    /// A guess at the time of all the parts, in seconds on one core.
    pub fn cost(&self) -> f64 {
        1e-8 * (self.parts() * self.terms()) as f64
    }

    /// One part's value.
    ///
    /// # Errors
    /// If it is cancelled.
    pub fn count(&self, part: u64, cancel: &CancelToken) -> Result<u128, Cancelled> {
        cancel.check()?;
        let (n, first) = (self.columns.len(), part * self.terms());
        // The rows that only pad the array count 1, which leaves the product alone.
        let (mut counts, mut set, mut sum): (Counts, u64, u128) =
            (std::array::from_fn(|row| (row >= n).into()), 0, 0);
        for term in first..first + self.terms() {
            // In Gray-code order, one column comes or goes at each step but the first.
            let next = term ^ term >> 1;
            while set != next {
                let column = (set ^ next).trailing_zeros();
                set ^= 1 << column;
                let sign = if set >> column & 1 == 1 { 1 } else { u8::MAX };
                for (count, free) in counts.iter_mut().zip(self.columns[column as usize]) {
                    *count = count.wrapping_add(free.wrapping_mul(sign));
                }
            }
            let groups = counts
                .chunks(GROUP)
                .map(|group| group.iter().map(|&count| u64::from(count)).product::<u64>());
            let ways = groups.fold(1u128, |ways, group| ways.wrapping_mul(group.into()));
            sum = if (term + n as u64).is_multiple_of(2) {
                sum.wrapping_add(ways)
            } else {
                sum.wrapping_sub(ways)
            };
        }
        Ok(sum)
    }
}
