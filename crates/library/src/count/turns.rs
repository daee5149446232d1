//! Which of a plan's tasks to do, and in which order.

use queens_count::colour_split::sample::golden_stride;
use queens_plan::Plan;

/// One of several that take a plan's tasks in turn.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    /// From 0.
    pub index: u8,
    /// How many there are.
    pub of: u8,
}

impl Share {
    pub(super) const WHOLE: Self = Self { index: 0, of: 1 };
}

pub(super) struct Turns {
    pub len: u64,
    /// Of them all.
    pub cost: f64,
    share: Share,
    order: Order,
}

enum Order {
    Listed(Vec<u64>),
    /// In strides through so many tasks.
    Strided {
        stride: u64,
        tasks: u64,
    },
}

impl Turns {
    /// In strides through the plan, so that those done so far are a fair sample for the time left. If each thread has
    /// only a few, the largest come first, so that the threads end together.
    pub fn new(plan: &Plan, share: Share, threads: usize) -> Self {
        let (tasks, stride) = (plan.len(), golden_stride(plan.len()));
        let mut order = Order::Strided { stride, tasks };
        if tasks <= 64 * threads as u64 * u64::from(share.of) {
            let mut numbers: Vec<_> = (1..=tasks).map(|turn| turn * stride % tasks).collect();
            numbers.sort_by(|&a, &b| plan.task(b).cost().total_cmp(&plan.task(a).cost()));
            order = Order::Listed(numbers);
        }
        let len = tasks.saturating_sub(share.index.into()).div_ceil(share.of.into());
        Self { len, cost: plan.cost() / f64::from(share.of), share, order }
    }

    pub fn listed(plan: &Plan, numbers: Vec<u64>) -> Self {
        let cost = numbers.iter().map(|&number| plan.task(number).cost()).sum();
        Self { len: numbers.len() as u64, cost, share: Share::WHOLE, order: Order::Listed(numbers) }
    }

    /// The number of the task that has this turn.
    pub fn task(&self, turn: u64) -> u64 {
        let turn = turn * u64::from(self.share.of) + u64::from(self.share.index);
        match self.order {
            Order::Listed(ref numbers) => numbers[turn as usize],
            Order::Strided { stride, tasks } => {
                (u128::from(turn + 1) * u128::from(stride) % u128::from(tasks)) as u64
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use queens_plan::{Join, Numbering, Question};

    use super::*;

    #[test]
    fn the_shares_visit_every_task_once() {
        for (tasks, of) in [(1, 1), (20, 3), (500, 1), (900, 2), (5000, 7)] {
            let plan =
                Plan::stored(&Question::blank(15).unwrap(), Numbering::Blank(Join::Tree), &[8, 256, 256]);
            let plan = plan.unwrap().refined_to(tasks);
            let shares = (0..of).map(|index| Turns::new(&plan, Share { index, of }, 2));
            let mut visited: Vec<_> =
                shares.flat_map(|turns| (0..turns.len).map(move |turn| turns.task(turn))).collect();
            visited.sort_unstable();
            assert!(visited.into_iter().eq(0..plan.len()));
        }
    }
}
