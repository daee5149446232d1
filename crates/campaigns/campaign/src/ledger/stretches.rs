//! Running counts and sums over the tasks, a stretch at a time.

use std::collections::BTreeSet;

use super::State;

const MAX_STRETCHES: u64 = 1024;

/// The counts and sums over a run of consecutive tasks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stretch {
    /// How many tasks it has.
    pub tasks: u64,
    /// How many are done.
    pub done: u64,
    /// How many await a second computation.
    pub once: u64,
    /// The cost of those that are done, and half that of those that await a second computation.
    pub cost_done: f64,
    /// The sum of the values of both kinds, modulo 2^128.
    pub sum: u128,
    /// The sum of those values' squares.
    pub squares: f64,
}

impl std::ops::Add for Stretch {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            tasks: self.tasks + other.tasks,
            done: self.done + other.done,
            once: self.once + other.once,
            cost_done: self.cost_done + other.cost_done,
            sum: self.sum.wrapping_add(other.sum),
            squares: self.squares + other.squares,
        }
    }
}

/// A campaign's tasks, in stretches of near-equal length.
#[derive(Clone, Debug)]
pub struct Stretches {
    tasks: u64,
    stretches: Vec<Stretch>,
    conflicts: BTreeSet<u64>,
}

impl Stretches {
    pub(super) fn new(tasks: u64) -> Self {
        let count = tasks.min(MAX_STRETCHES);
        let start = |stretch: u64| (stretch * tasks).div_ceil(count);
        let stretches =
            (0..count).map(|i| Stretch { tasks: start(i + 1) - start(i), ..Stretch::default() }).collect();
        Self { tasks, stretches, conflicts: BTreeSet::new() }
    }

    /// A task of this cost has gone from one state to another.
    pub(super) fn replace(&mut self, task: u64, cost: f64, [before, after]: [State; 2]) {
        let index = task * self.stretches.len() as u64 / self.tasks;
        let stretch = &mut self.stretches[index as usize];
        for (state, sign) in [(before, -1i8), (after, 1)] {
            let (count, value, share) = match state {
                State::Done(value) => (&mut stretch.done, value, 1.0),
                State::Once(value) => (&mut stretch.once, value, 0.5),
                State::Missing | State::Conflict => continue,
            };
            *count = count.strict_add_signed(sign.into());
            stretch.sum =
                if sign > 0 { stretch.sum.wrapping_add(value) } else { stretch.sum.wrapping_sub(value) };
            stretch.cost_done += f64::from(sign) * share * cost;
            stretch.squares += f64::from(sign) * (value as f64).powi(2);
        }
        // Sums of floats that go up and down again do not come back to exactly 0.
        if stretch.done + stretch.once == 0 {
            (stretch.cost_done, stretch.squares) = (0.0, 0.0);
        }
        if after == State::Conflict {
            self.conflicts.insert(task);
        } else if before == State::Conflict {
            self.conflicts.remove(&task);
        }
    }

    /// At most 1,024 of them, in the order of the tasks.
    pub fn stretches(&self) -> &[Stretch] {
        &self.stretches
    }

    /// All the stretches as one.
    pub fn whole(&self) -> Stretch {
        self.stretches.iter().fold(Stretch::default(), |whole, &stretch| whole + stretch)
    }

    /// The tasks that are in conflict.
    pub fn conflicts(&self) -> &BTreeSet<u64> {
        &self.conflicts
    }
}
