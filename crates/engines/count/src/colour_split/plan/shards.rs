//! Deals a plan's tasks into shards of near-equal cost. The deal is frozen: see `docs/long-counts/tasks.md`.
//!
//! A *round* is as many consecutive tasks as there are shards, and gives each shard one. So every shard is
//! a fair sample of the plan.

use super::Plan;
use crate::colour_split::Join;

/// Plans with more tasks than this are dealt without a table. Their shards are long enough to even out.
const MOST_LISTED: u64 = 1 << 18;

/// Which of some shards each task of a plan belongs to. It is the same on every machine.
#[derive(Clone, Debug)]
pub struct Shards {
    count: u32,
    /// Each task's shard, if they are dealt by cost.
    listed: Vec<u32>,
}

impl Shards {
    /// Deals a blank board's `plan` into `count` shards. Some are empty if there are more shards than tasks.
    ///
    /// # Panics
    /// If `count` is 0.
    pub fn new(plan: &Plan, count: u32) -> Self {
        assert!(count > 0, "there must be at least one shard");
        // Only numbering 1 has a model of costs that is frozen, and alike on every machine.
        let by_cost = plan.join() == Join::Tree && count > 1 && plan.len() <= MOST_LISTED;
        let listed = if by_cost { plan.len() } else { 0 };
        let costs: Vec<f64> = (0..listed).map(|number| plan.task(number).cost()).collect();
        Self { count, listed: deal_by_cost(&costs, count as usize) }
    }

    /// For a plan whose costs have no say.
    pub fn in_turn(count: u32) -> Self {
        assert!(count > 0, "there must be at least one shard");
        Self { count, listed: Vec::new() }
    }

    /// The shard of the plan's task with this number, counting from 0.
    pub fn of(&self, task: u64) -> u32 {
        if task < self.listed.len() as u64 {
            return self.listed[task as usize];
        }
        // Each round starts at a random shard, so that none falls into step with the numbering's loops.
        let count = u64::from(self.count);
        ((task + (scramble(task / count) >> 32)) % count) as u32
    }
}

/// In each round, the more a task costs, the less its shard has so far.
fn deal_by_cost(costs: &[f64], count: usize) -> Vec<u32> {
    let mut rounds: Vec<Vec<usize>> =
        (0..costs.len()).step_by(count).map(|first| (first..costs.len()).take(count).collect()).collect();
    rounds.iter_mut().for_each(|round| round.sort_by(|&a, &b| costs[b].total_cmp(&costs[a])));
    // The most uneven rounds go first, and leave the others to make up for them.
    let range = |round: &[usize]| costs[round[0]] - round.get(count - 1).map_or(0.0, |&last| costs[last]);
    rounds.sort_by(|a, b| range(b).total_cmp(&range(a)));
    let mut loads: Vec<(f64, u32)> = (0..count.min(costs.len())).map(|shard| (0.0, shard as u32)).collect();
    let mut shards = vec![0; costs.len()];
    for round in rounds {
        loads.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for (task, (load, shard)) in round.into_iter().zip(&mut loads) {
            *load += costs[task];
            shards[task] = *shard;
        }
    }
    shards
}

/// The first output of SplitMix64 from this seed. Shards and audits are defined by it.
pub fn scramble(seed: u64) -> u64 {
    let bits = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
