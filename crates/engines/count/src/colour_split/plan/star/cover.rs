//! The cover: splits a family of sets into stars. Numbering 2 rests on every detail of it, ties included.
//!
//! A star takes time in proportion to the placements on its head, which are fewer the more central the head is.
//! So the head with the least cost for each member comes first, and takes its outermost sets.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::bits::ones;
use crate::colour_split::lattice::{LineSet, Lines};
use crate::sort::sorted_by_key;

const MAX_MEMBERS: usize = 16;

pub(super) struct Star {
    pub head: LineSet,
    pub members: Vec<LineSet>,
}

/// The stars of a family of equally large sets, in the order of their making. A member also stands for its
/// `twin`, which must be in the family.
pub(super) fn cover(lines: Lines, family: &[LineSet], twin: &dyn Fn(LineSet) -> LineSet) -> Vec<Star> {
    let mut open = Open::new(lines, family);
    let outermost_first = |sets: Vec<LineSet>| sorted_by_key(sets, |&set| !lines.key(set));
    let star = |open: &mut Open, head, candidates: Vec<LineSet>| {
        let taken =
            outermost_first(candidates).into_iter().filter(|&set| open.take(set) | open.take(twin(set)));
        Star { head, members: taken.take(MAX_MEMBERS).collect() }
    };
    if family.first().is_none_or(|set| set.count_ones() < 2) {
        let stars = outermost_first(family.to_vec()).into_iter().map(|set| star(&mut open, set, vec![set]));
        return stars.filter(|star| !star.members.is_empty()).collect();
    }
    let price = |open: &Open, head: LineSet| {
        let members = u64::from(open.around[usize::from(head)]).min(MAX_MEMBERS as u64);
        (members > 0).then(|| {
            Reverse(((4 * lines.n.pow(2) as u64 + u64::from(lines.spread(head))).pow(4) / members, head))
        })
    };
    let mut queue: BinaryHeap<_> = (0..=lines.complement(0)).filter_map(|head| price(&open, head)).collect();
    let mut stars = Vec::new();
    // Prices only rise, so the first in the queue that is still right is the least.
    while let Some(queued @ Reverse((_, head))) = queue.pop() {
        if price(&open, head) == Some(queued) {
            let candidates = pairs(lines.complement(head)).map(|tail| head | tail);
            let candidates = candidates.filter(|&set| open.sets[usize::from(set)]).collect();
            stars.push(star(&mut open, head, candidates));
        }
        queue.extend(price(&open, head));
    }
    stars
}

/// The sets that are in no star yet.
struct Open {
    sets: Vec<bool>,
    /// For each head, how many of them contain it.
    around: Vec<u8>,
}

impl Open {
    fn new(lines: Lines, family: &[LineSet]) -> Self {
        let mut open = Self { sets: vec![false; 1 << lines.len()], around: vec![0; 1 << lines.len()] };
        for &set in family {
            open.sets[usize::from(set)] = true;
            pairs(set).for_each(|tail| open.around[usize::from(set ^ tail)] += 1);
        }
        open
    }

    /// Returns whether the set was open.
    fn take(&mut self, set: LineSet) -> bool {
        let was_open = std::mem::take(&mut self.sets[usize::from(set)]);
        if was_open {
            pairs(set).for_each(|tail| self.around[usize::from(set ^ tail)] -= 1);
        }
        was_open
    }
}

/// Every two lines of a set.
fn pairs(set: LineSet) -> impl Iterator<Item = LineSet> {
    ones(set).flat_map(move |high| ones(set & ((1 << high) - 1)).map(move |low| 1 << high | 1 << low))
}
