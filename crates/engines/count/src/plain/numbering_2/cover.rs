//! The section "The cover" of numbering 2.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::plain::sets::{Set, complement, key, lines, packed, sets_by_key, spread, table_length};

const MOST_MEMBERS: usize = 16;

#[derive(Clone, Debug)]
pub struct Star {
    pub head: Set,
    pub members: Vec<Set>,
}

/// The cover of a family of sets of equally many lines of one parity.
pub fn cover(n: usize, parity: Set, family: &[Set], twin: impl Fn(Set) -> Set) -> Vec<Star> {
    let mut open = Open { n, parity, sets: vec![false; table_length(n)] };
    family.iter().for_each(|&set| open.sets[packed(set)] = true);
    let k = family.first().map_or(0, |set| set.count_ones() as usize);
    if k < 2 {
        let members = open.take(family.to_vec(), usize::MAX, twin);
        return members.into_iter().map(|set| Star { head: set, members: vec![set] }).collect();
    }
    // Prices never fall, so the head with the least noted price is the cheapest if that price still holds.
    let mut noted: BinaryHeap<_> =
        sets_by_key(n, parity, k - 2).into_iter().map(|head| Reverse((0, head))).collect();
    let mut stars = Vec::new();
    while let Some(Reverse((noted_price, head))) = noted.pop() {
        let Some(price) = open.price(head) else { continue };
        if price == noted_price {
            stars.push(Star { head, members: open.take(open.containing(head), MOST_MEMBERS, &twin) });
        }
        noted.push(Reverse((price, head)));
    }
    stars
}

/// The sets of a family that are still open.
struct Open {
    n: usize,
    parity: Set,
    sets: Vec<bool>,
}

impl Open {
    /// The open sets that are `head` and two more lines.
    fn containing(&self, head: Set) -> Vec<Set> {
        let others = complement(self.n, self.parity, head);
        let pairs = lines(others)
            .flat_map(|high| lines(others & ((1 << high) - 1)).map(move |low| 1 << high | 1 << low));
        pairs.map(|pair: Set| head | pair).filter(|&set| self.sets[packed(set)]).collect()
    }

    fn price(&self, head: Set) -> Option<u64> {
        let m = self.containing(head).len().min(MOST_MEMBERS);
        ((4 * self.n * self.n + spread(self.n, head)) as u64).pow(4).checked_div(m as u64)
    }

    /// Takes up to `most` of `sets`, greatest key first, passing over those that are not open when reached.
    fn take(&mut self, mut sets: Vec<Set>, most: usize, twin: impl Fn(Set) -> Set) -> Vec<Set> {
        sets.sort_by_cached_key(|&set| Reverse(key(self.n, set)));
        let mut taken = Vec::new();
        for set in sets {
            if taken.len() < most && self.sets[packed(set)] {
                taken.push(set);
                self.sets[packed(set)] = false;
                self.sets[packed(twin(set))] = false;
            }
        }
        taken
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plain::sets::{EVEN, ODD, mirror};

    /// The definition's steps, pricing every head anew for each star.
    fn step_by_step(n: usize, parity: Set, k: usize, twin: impl Fn(Set) -> Set) -> Vec<(Set, Vec<Set>)> {
        let (heads, mut open) = (sets_by_key(n, parity, k - 2), sets_by_key(n, parity, k));
        let mut stars = Vec::new();
        while !open.is_empty() {
            let priced = heads.iter().filter_map(|&head| {
                let m = open.iter().filter(|&set| set & head == head).count().min(16) as u64;
                (m > 0).then(|| (((4 * n * n + spread(n, head)) as u64).pow(4) / m, head))
            });
            let ((_, head), mut members) = (priced.min().unwrap(), Vec::new());
            while let Some(&set) = open.iter().rfind(|&set| set & head == head && members.len() < 16) {
                members.push(set);
                open.retain(|&other| other != set && other != twin(set));
            }
            stars.push((head, members));
        }
        stars
    }

    // Any cover gives the right totals, so those cannot show that this is the right one.
    #[test]
    fn noted_prices_choose_the_defined_stars() {
        for (n, parity, twins) in [(20, EVEN, false), (22, ODD, false), (21, EVEN, false), (23, ODD, true)] {
            let twin = |set| if twins { mirror(n, set) } else { set };
            for k in 2..=n / 2 {
                let stars = cover(n, parity, &sets_by_key(n, parity, k), twin);
                let stars: Vec<_> = stars.into_iter().map(|star| (star.head, star.members)).collect();
                assert_eq!(stars, step_by_step(n, parity, k, twin), "n = {n}, k = {k}");
            }
        }
    }
}
