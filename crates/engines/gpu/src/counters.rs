//! The sums that kernels add to, by number, and how the host reads them.
//!
//! They are never cleared: the host takes the difference from its last reading. So if a driver drops a submission, the
//! reply before cannot pass for its own.

/// Workgroups that came to their end. Only its low 32 bits count.
pub const WORKGROUPS: usize = 0;
/// Threads that saw a cell too large to multiply.
pub const LARGE_CELLS: usize = 1;
/// Above 0 if a thread's neighbours in its subgroup were not those in the workgroup.
pub const MISLAID: usize = 2;
/// The matches that were added to one colour's tables, then to the other's.
pub const MATCHES: usize = 3;
/// The sum of the one colour's tables, then of the other's.
pub const CELLS: usize = 5;
/// The heads whose tails were counted.
pub const HEADS: usize = 7;
/// One for each member of the even star.
pub const SUBTOTALS: usize = 16;
/// With three words each, they fill whole cache lines.
pub const LEN: usize = SUBTOTALS + crate::kernel::MAX_ROW_SETS;

/// Each counter is kept in this many parts.
pub const SLOTS: usize = 64;

/// Of all the parts.
pub const WORDS: usize = 3 * LEN * SLOTS;

/// The counters, as they were last read.
#[derive(Default)]
pub struct Reading([u128; LEN]);

impl Reading {
    /// Moves on to these words. Returns what each counter has gained, which must be less than 2^96.
    pub fn advance(&mut self, words: &[u32]) -> [u128; LEN] {
        let before = std::mem::take(&mut self.0);
        for slot in words.as_chunks::<3>().0.chunks(LEN) {
            for (sum, part) in self.0.iter_mut().zip(slot) {
                *sum += part.iter().rfold(0, |high, &low| high << 32 | u128::from(low));
            }
        }
        std::array::from_fn(|counter| self.0[counter].wrapping_sub(before[counter]) % (1 << 96))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_may_wrap_round() {
        let (mut reading, mut words) = (Reading::default(), vec![0; WORDS]);
        words[3 * (LEN + CELLS)..][..3].fill(u32::MAX);
        assert_eq!(reading.advance(&words)[CELLS], (1 << 96) - 1);
        words[3 * (LEN + CELLS)..][..3].copy_from_slice(&[4, 0, 0]);
        words[3 * CELLS + 1] = 1;
        assert_eq!(reading.advance(&words)[CELLS], 5 + (1 << 32));
    }
}
