//! Which subtotals to recount, and how likely that is to catch a fault.
//!
//! The subtotals fall into groups, and each group gives a uniform sample of a size fixed beforehand. A host's
//! group holds its non-zero subtotals, or its zeros if it has nothing else. The other zeros form a last group.

use std::collections::BinaryHeap;

use queens_plan::{Join, Plan, scramble};

use super::AuditMethod;

/// Most zeros are right for a simple reason, but a host may also skip its work, so they are not left out.
const ZEROS_ARE_SAMPLED_LESS_BY: u128 = 4;

/// How many subtotals a host vouches for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Subtotals {
    /// Those that are not 0.
    pub non_zero: u64,
    /// Those that are.
    pub zero: u64,
}

/// A host's word that a piece has a certain value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim {
    /// The task's number.
    pub task: u64,
    /// Which of its pieces, from 0.
    pub piece: usize,
    /// The host's place in the report's list.
    pub host: usize,
    /// The subtotal on record.
    pub value: u128,
}

impl Claim {
    pub(super) fn has_piece_of(&self, other: &Self) -> bool {
        (self.task, self.piece) == (other.task, other.piece)
    }
}

/// Lower bounds on the chance that the sample holds a wrong subtotal, wherever the wrong ones lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    /// If one non-zero subtotal is wrong, or 1% of them, or 10%. `None` if there is none.
    pub non_zero: Option<[f64; 3]>,
    /// The same for subtotals of 0.
    pub zero: Option<[f64; 3]>,
    /// If all that one host recorded is wrong.
    pub host: f64,
}

/// A sample, to which every claim must be offered once.
pub(super) struct Draw {
    seed: u64,
    hosts: Vec<Subtotals>,
    groups: Vec<Group>,
    host_chance: f64,
}

struct Group {
    size: u64,
    quota: u64,
    /// The claims with the lowest tickets so far. So the order of records and files makes no difference.
    drawn: BinaryHeap<(u64, Claim)>,
}

impl Draw {
    /// A sample of `size` claims, or of all. Every host must have a subtotal.
    pub fn new(hosts: Vec<Subtotals>, size: u64, seed: u64) -> Self {
        let own = hosts.iter().map(|host| if host.non_zero > 0 { host.non_zero } else { host.zero });
        let zeros = hosts.iter().filter(|host| host.non_zero > 0).map(|host| host.zero).sum();
        let mut groups: Vec<_> =
            own.chain([zeros]).map(|size| Group { size, quota: 0, drawn: BinaryHeap::new() }).collect();

        // First one for each host, in random order in case they do not go round.
        let mut order: Vec<usize> = (0..hosts.len()).collect();
        order.sort_by_key(|&host| scramble(scramble(!seed) ^ host as u64));
        order.truncate(size as usize);
        order.iter().for_each(|&host| groups[host].quota = 1);

        // Then each to the group that is sampled most thinly, since that one sets the odds.
        let need = |index: usize, group: &Group| {
            let divisor = if index == hosts.len() { ZEROS_ARE_SAMPLED_LESS_BY } else { 1 };
            let per_sample = (u128::from(group.size) << 32).checked_div(u128::from(group.quota) * divisor);
            (group.quota < group.size).then_some((per_sample.unwrap_or(u128::MAX), index))
        };
        let mut needs: BinaryHeap<_> =
            groups.iter().enumerate().filter_map(|(i, group)| need(i, group)).collect();
        for _ in order.len() as u64..size {
            let Some((_, index)) = needs.pop() else { break };
            groups[index].quota += 1;
            needs.extend(need(index, &groups[index]));
        }
        let host_chance = order.len() as f64 / hosts.len().max(1) as f64;
        Self { seed, hosts, groups, host_chance }
    }

    /// Considers a claim from the record with this id.
    pub fn offer(&mut self, record: u64, claim: Claim) {
        let pooled = claim.value == 0 && self.hosts[claim.host].non_zero > 0;
        let group = &mut self.groups[if pooled { self.hosts.len() } else { claim.host }];
        let ticket = [record, claim.host as u64, claim.piece as u64]
            .iter()
            .fold(scramble(self.seed), |t, n| scramble(t ^ n));
        if (group.drawn.len() as u64) < group.quota {
            group.drawn.push((ticket, claim));
        } else if let Some(mut highest) = group.drawn.peek_mut().filter(|highest| ticket < highest.0) {
            *highest = (ticket, claim);
        }
    }

    /// If each of w wrong subtotals is drawn with a chance of at least r, and without replacement, then all
    /// of them are missed with a chance of at most (1 − r)^w.
    pub fn odds(&self) -> Odds {
        let rate = |(index, group): (usize, &Group)| {
            let by_lot = index < self.hosts.len() && self.host_chance < 1.0;
            (if by_lot { self.host_chance } else { group.quota as f64 }) / group.size as f64
        };
        let chances = |of_zeros: bool| {
            let holds_zeros = |index: usize| self.hosts.get(index).is_none_or(|host| host.non_zero == 0);
            let groups = || {
                self.groups
                    .iter()
                    .enumerate()
                    .filter(|&(i, group)| holds_zeros(i) == of_zeros && group.size > 0)
            };
            let least = groups().map(rate).reduce(f64::min)?;
            let size: u64 = groups().map(|(_, group)| group.size).sum();
            // Rounding must not turn a chance into a certainty.
            let chance =
                |wrong: u64| (-(wrong as f64 * (-least).ln_1p()).exp_m1()).min(least.max(1.0 - 1e-9));
            Some([1, size.div_ceil(100), size.div_ceil(10)].map(chance))
        };
        Odds { non_zero: chances(false), zero: chances(true), host: self.host_chance }
    }

    /// The sample, in order of task and piece.
    pub fn finish(self) -> Vec<Claim> {
        let mut claims: Vec<_> =
            self.groups.into_iter().flat_map(|group| group.drawn).map(|(_, claim)| claim).collect();
        claims.sort();
        claims
    }
}

/// Enough for each of the hosts, up to a point, and for the zeros; more where recounts are quick. It depends
/// on no machine, so that all shards draw the same.
pub(super) fn default_size(plan: &Plan, method: AuditMethod, hosts: usize) -> u64 {
    const SECONDS: f64 = 3.0;
    let (slower_by, least) = match (method, plan.means().join()) {
        (AuditMethod::Plain, Some(Join::Tree)) => (300.0, 8),
        (AuditMethod::Plain, _) => (100.0, 8),
        (AuditMethod::OtherJoin, _) => (20.0, 64),
    };
    let most_pieces = match plan.means().join() {
        Some(Join::Tree) => plan.grain()[0],
        Some(_) => 16,
        None => plan.task(plan.len() / 2).pieces() as u32,
    };
    let quick = (SECONDS * (plan.len() as f64 * f64::from(most_pieces)) / (slower_by * plan.cost())) as u64;
    quick.clamp(least, 10_000).max(hosts.min(256) as u64 + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A busy host, a small one, and one that recorded nothing but zeros.
    const HOSTS: [Subtotals; 3] = [
        Subtotals { non_zero: 180, zero: 150 },
        Subtotals { non_zero: 20, zero: 10 },
        Subtotals { non_zero: 0, zero: 40 },
    ];

    fn claims() -> Vec<Claim> {
        let of_host = |(host, subtotals): (usize, Subtotals)| {
            (0..subtotals.non_zero + subtotals.zero).map(move |i| Claim {
                task: 1000 * host as u64 + i / 8,
                piece: i as usize % 8,
                host,
                value: (i < subtotals.non_zero).into(),
            })
        };
        HOSTS.into_iter().enumerate().flat_map(of_host).collect()
    }

    fn sample(claims: &[Claim], size: u64, seed: u64) -> Vec<Claim> {
        let mut draw = Draw::new(HOSTS.into(), size, seed);
        claims.iter().for_each(|&claim| draw.offer(claim.task, claim));
        draw.finish()
    }

    #[test]
    fn every_host_comes_first_and_a_large_sample_takes_all() {
        for seed in 0..20 {
            let hosts: Vec<_> =
                sample(&claims(), 3, seed).iter().map(|claim| (claim.host, claim.value)).collect();
            assert_eq!(hosts, [(0, 1), (1, 1), (2, 0)]);
        }
        assert_eq!(sample(&claims(), 1000, 1), claims());
        assert_eq!(
            Draw::new(HOSTS.into(), 400, 1).odds(),
            Odds { non_zero: Some([1.0; 3]), zero: Some([1.0; 3]), host: 1.0 }
        );
    }

    #[test]
    fn the_sample_depends_on_the_seed_and_not_on_the_order() {
        let backwards: Vec<_> = claims().into_iter().rev().collect();
        assert_eq!(sample(&backwards, 30, 5), sample(&claims(), 30, 5));
        assert_ne!(sample(&claims(), 30, 6), sample(&claims(), 30, 5));
    }

    /// The faults lie where they are hardest to find, so the bounds should be met but not by much.
    #[test]
    fn the_stated_odds_are_true() {
        let claims = claims();
        for size in [2, 5, 30] {
            let odds = Draw::new(HOSTS.into(), size, 0).odds();
            let samples: Vec<_> = (0..4000).map(|seed| sample(&claims, size, seed)).collect();
            let check = |wrong: &[Claim], stated: f64| {
                let caught =
                    samples.iter().filter(|sample| sample.iter().any(|claim| wrong.contains(claim))).count();
                let (seen, noise) = (caught as f64 / 4000.0, 4.0 * (stated / 4000.0).sqrt());
                assert!(
                    (stated - noise..=1.1 * stated + noise).contains(&seen),
                    "{size}: {seen}, not {stated}"
                );
            };
            for (index, wrong) in [1, 2, 20].into_iter().enumerate() {
                check(&claims[..wrong], odds.non_zero.unwrap()[index]);
                if size > 2 {
                    check(&claims[180..180 + wrong], odds.zero.unwrap()[index]);
                }
            }
            check(&claims[330..360], odds.host);
        }
    }
}
