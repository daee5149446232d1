//! Which task a volunteer gets. It is never theirs to choose.

use std::ops::Range;

use queens_campaign::State;
use queens_protocol::{Id, Lease, LeaseRequest, Leases, MAX_LEASES, Shortage};
use rand_pcg::rand_core::Rng;

use super::{Attempt, Coordinator};
use crate::Error;

/// A volunteer with this many results that await a second opinion gets only others' tasks to confirm.
pub const MAX_WAITING: usize = 10_000;

/// Renewals cannot keep a task from others for longer than this many leases, plus this many times its cost.
const PATIENCE: (u64, f64) = (5, 100.0);

/// While there are new tasks, a request passes over at most this many begun ones that do not suit.
const NEAR: usize = 256;

impl Coordinator {
    /// Renews a volunteer's leases, and gives them more.
    pub fn lease(&mut self, token: &str, request: &LeaseRequest, now: u64) -> Result<Leases, Error> {
        self.step(now, |this| {
            let id = this.admit(token)?;
            if request.holding.len() > MAX_LEASES {
                return Err(Error::Invalid(format!("one can hold at most {MAX_LEASES} tasks")));
            }
            let mut drop = Vec::new();
            for &task in &request.holding {
                drop.extend((!this.renew(task, id)?).then_some(task));
            }
            let plan = this.ledger.campaign().plan();
            let max_cost = request.max_cost.unwrap_or(f64::INFINITY).max(plan.cost() / plan.len() as f64);
            let room = this.make_room(id, request.count as usize, &request.holding)?;
            let tasks = this.draw(id, room, max_cost, &request.holding);
            let mut leases = Vec::new();
            for task in tasks {
                let attempt =
                    Attempt { issued: this.now, expires: this.now + this.settings.lease, opinion: None };
                this.attempts.put(&this.database, task, id, attempt)?;
                this.offer(task);
                leases.push(Lease { task, cost: this.cost(task) });
            }
            let shortage = match leases.len() {
                given if given == request.count as usize => None,
                given if given == room => Some(Shortage::Limit),
                _ => Some(this.shortage(id, max_cost)),
            };
            Ok(Leases {
                leases,
                drop,
                shortage,
                lease_seconds: this.settings.lease as f64 / 1e3,
                me: this.me(id),
            })
        })
    }

    /// Returns whether the volunteer's result is still wanted.
    fn renew(&mut self, task: u64, id: Id) -> Result<bool, Error> {
        let unreported = self.attempts.get(task, id).filter(|attempt| attempt.opinion.is_none());
        let Some(&Attempt { issued, .. }) = unreported.filter(|_| self.is_open(task)) else {
            return Ok(false);
        };
        let longest = PATIENCE.0 * self.settings.lease + (PATIENCE.1 * 1e3 * self.cost(task)) as u64;
        let expires = (self.now + self.settings.lease).min(issued + longest);
        self.attempts.put(&self.database, task, id, Attempt { issued, expires, opinion: None })?;
        self.offer(task);
        Ok(true)
    }

    /// How many of `count` more tasks the volunteer may have, after giving up lapsed ones if need be.
    fn make_room(&mut self, id: Id, count: usize, holding: &[u64]) -> Result<usize, Error> {
        let unreported = &self.attempts.of_volunteer(id)[0];
        let lapsed = |task: &u64| !holding.contains(task) && !self.is_leased_to(*task, id);
        let excess = (unreported.len() + count.min(MAX_LEASES)).saturating_sub(MAX_LEASES);
        for task in unreported.iter().copied().filter(lapsed).take(excess).collect::<Vec<_>>() {
            self.attempts.remove(&self.database, task, id)?;
        }
        Ok(count.min(MAX_LEASES.saturating_sub(self.attempts.of_volunteer(id)[0].len())))
    }

    /// Up to `count` tasks: first those that others have begun, from a random place, then new ones.
    fn draw(&mut self, id: Id, count: usize, max_cost: f64, holding: &[u64]) -> Vec<u64> {
        let all = self.needy.len();
        let start = self.random.next_u64() as usize % all.max(1);
        let suits = |this: &Self, task: u64| this.may_have(id, task) && !holding.contains(&task);
        let begun = |this: &Self, places: Range<usize>, count: usize| -> Vec<u64> {
            let tasks = places.map(|place| this.needy[(start + place) % all]);
            tasks.filter(|&task| suits(this, task) && this.cost(task) <= max_cost).take(count).collect()
        };
        let near = all.min(count + NEAR);
        let mut tasks = begun(self, 0..near, count);
        while tasks.len() < count && self.attempts.of_volunteer(id)[1].len() < MAX_WAITING {
            let costliest = self.set_aside.range(..=(max_cost.to_bits(), u64::MAX)).next_back().copied();
            let Some(task) = costliest
                .and_then(|key| self.set_aside.take(&key))
                .map(|(_, task)| task)
                .or_else(|| self.fresh.next())
            else {
                break;
            };
            if !self.lacks_a_volunteer(task) || self.needy.contains(&task) || tasks.contains(&task) {
                continue;
            } else if self.cost(task) > max_cost {
                self.set_aside.insert((self.cost(task).to_bits(), task));
            } else if suits(self, task) {
                tasks.push(task);
            } else {
                self.offer(task);
            }
        }
        tasks.extend(begun(self, near..all, count - tasks.len()));
        tasks
    }

    fn shortage(&self, id: Id, max_cost: f64) -> Shortage {
        let too_costly =
            |task| self.lacks_a_volunteer(task) && self.may_have(id, task) && self.cost(task) > max_cost;
        let mut left = self.needy.iter().copied().chain(self.set_aside.iter().map(|&(_, task)| task));
        let mut begun = self.needy.iter().copied().chain(self.attempts.tasks_from(0));
        if left.any(too_costly) {
            Shortage::TooDear
        } else if !self.checks.is_empty() || begun.any(|task| self.scope.covers(task) && self.is_open(task)) {
            Shortage::Waiting
        } else {
            Shortage::Finished
        }
    }

    /// Puts a task on offer, or takes it off, as its state now requires.
    pub(super) fn offer(&mut self, task: u64) {
        if self.lacks_a_volunteer(task) {
            self.needy.insert(task);
        } else {
            self.needy.swap_remove(&task);
        }
    }

    /// A task takes two volunteers or one whose word suffices, and one more whenever opinions differ.
    fn lacks_a_volunteer(&self, task: u64) -> bool {
        if !self.scope.covers(task) || !self.is_open(task) || self.checks.contains(&task) {
            return false;
        }
        let at_work = || self.attempts.of_task(task).filter(|(_, attempt)| attempt.is_leased(self.now));
        let wanted = if self.attempts.opinions(task).next().is_some() { 1 } else { 2 };
        at_work().count() < wanted && !at_work().any(|(id, _)| self.suffices(id))
    }

    /// Nobody gives two opinions on one task, but a lapsed lease can be taken up again.
    fn may_have(&self, id: Id, task: u64) -> bool {
        self.attempts
            .get(task, id)
            .is_none_or(|attempt| attempt.opinion.is_none() && !attempt.is_leased(self.now))
            && self.is_open(task)
    }

    fn is_leased_to(&self, task: u64, id: Id) -> bool {
        self.attempts.get(task, id).is_some_and(|attempt| attempt.is_leased(self.now))
    }

    /// Whether the ledger wants a result for the task.
    pub(super) fn is_open(&self, task: u64) -> bool {
        matches!(self.ledger.state(task), State::Missing | State::Once(_))
    }

    fn cost(&self, task: u64) -> f64 {
        self.ledger.campaign().plan().task(task).cost()
    }
}
