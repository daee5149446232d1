//! Stars: row sets that have all but two rows in common.

use std::ops::Range;

use crate::bits::ones;
use crate::colour_split::lattice::{LineSet, Lines};
use crate::simd::LANES;
use crate::sort::sorted_by_key;

/// Up to 16 consecutive row sets of a list. Each is the head with two more rows, its tail.
#[derive(Clone, Debug)]
pub struct Star {
    /// Their places in the list.
    pub members: Range<usize>,
    /// The head's rows, from the middle of the board outwards: central queens are the hardest to place, so the
    /// early lists stay short.
    pub head: Vec<usize>,
    /// Each member's two other rows, in order. Sets of fewer than two rows have none.
    pub tails: Vec<[u8; 2]>,
    /// The greatest spread of a member.
    pub spread: u32,
}

/// Cuts a list of equally large row sets into as few stars of at most `most` members as its order allows. The
/// stars whose heads start with the same rows come together.
pub(super) fn gather(lines: Lines, sets: &[LineSet], most: usize) -> Vec<Star> {
    let (mut stars, mut first) = (Vec::new(), 0);
    while let Some(&set) = sets.get(first) {
        let (head_len, mut common, mut len) = (set.count_ones().saturating_sub(2), set, 0);
        for &member in sets[first..].iter().take(most.min(LANES)) {
            if (common & member).count_ones() < head_len {
                break;
            }
            (common, len) = (common & member, len + 1);
        }
        let mut head = sorted_by_key(ones(common), |&row| lines.distance(row) as u32);
        head.truncate(head_len as usize);
        let (members, head_set): (_, LineSet) =
            (&sets[first..][..len], head.iter().map(|row| 1 << row).sum());
        let tail = |&member: &LineSet| {
            let mut rows = ones(member ^ head_set).map(|row| row as u8);
            Some([rows.next()?, rows.next()?])
        };
        stars.push((
            head_set,
            Star {
                members: first..first + len,
                head,
                tails: members.iter().filter_map(tail).collect(),
                spread: members.iter().map(|&member| lines.spread(member)).fold(0, u32::max),
            },
        ));
        first += len;
    }
    sorted_by_key(stars, |&(head, _)| lines.central_first(head)).into_iter().map(|(_, star)| star).collect()
}
