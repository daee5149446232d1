//! How many tasks a volunteer may hold, and for how long.

use queens_protocol::{Id, Lease, LeaseRequest, Leases, MAX_LEASES, Shortage};

use super::{Attempt, Coordinator};
use crate::Error;

/// A newcomer may hold this many tasks, and two more for each result that they deliver.
pub const FIRST_LEASES: usize = 16;

/// Renewals cannot keep a task from others for longer than this many leases, plus this many times its cost.
const PATIENCE: (u64, f64) = (5, 100.0);

impl Coordinator {
    /// Renews a volunteer's leases, and gives them more.
    pub fn lease(&mut self, token: &str, request: &LeaseRequest, now: u64) -> Result<Leases, Error> {
        let &LeaseRequest { count, ref holding, max_cost, release } = request;
        self.step(now, |this| {
            let (id, now) = (this.admit(token)?, this.clock.now);
            if holding.len() > MAX_LEASES {
                return Err(Error::Invalid(format!("one can hold at most {MAX_LEASES} tasks")));
            }
            let (wanted, drop): (Vec<u64>, _) = holding.iter().partition(|&&task| this.is_wanted(task, id));
            for task in this.held_by(id) {
                if drop.contains(&task) || release && !holding.contains(&task) {
                    this.attempts.end_lease(&this.database, task, id, now)?;
                    this.note_lapse(task, id)?;
                }
            }
            let mut room = this.allowance(id).saturating_sub(this.held_by(id).len());
            wanted.into_iter().try_for_each(|task| this.renew(task, id, &mut room))?;
            let room = this.make_room(id, room.min(count as usize), holding)?;

            let plan = this.ledger.campaign().plan();
            let max_cost = max_cost.unwrap_or(f64::INFINITY).max(plan.cost() / plan.len() as f64);
            let mut leases = Vec::new();
            for task in this.draw(id, room, max_cost, holding) {
                let attempt = Attempt { issued: now, expires: now + this.settings.lease, opinion: None };
                this.attempts.put(&this.database, task, id, attempt)?;
                this.offer(task);
                leases.push(Lease { task, cost: this.cost(task) });
            }
            let shortage = match leases.len() {
                given if given == count as usize => None,
                given if given == room => Some(Shortage::Limit),
                _ => Some(this.shortage(id, max_cost)),
            };
            let lease_seconds = this.settings.lease as f64 / 1e3;
            Ok(Leases { leases, drop, shortage, lease_seconds, me: this.me(id) })
        })
    }

    /// Someone who delivers nothing can tie up only a few tasks.
    fn allowance(&self, id: Id) -> usize {
        let me = self.me(id);
        let earned =
            if me.trusted { u64::MAX } else { FIRST_LEASES as u64 + 2 * (me.accepted + me.awaiting) };
        earned.min(MAX_LEASES as u64) as usize
    }

    fn held_by(&self, id: Id) -> Vec<u64> {
        let unreported = self.attempts.of_volunteer(id)[0].iter().copied();
        unreported.filter(|&task| self.is_leased_to(task, id)).collect()
    }

    fn is_leased_to(&self, task: u64, id: Id) -> bool {
        self.attempts.get(task, id).is_some_and(|attempt| attempt.is_leased(self.clock.now))
    }

    /// Whether the volunteer still owes a result that the ledger wants.
    fn is_wanted(&self, task: u64, id: Id) -> bool {
        self.attempts.get(task, id).is_some_and(|attempt| attempt.opinion.is_none()) && self.is_open(task)
    }

    /// A lapsed lease takes up `room` again. Without any it stays lapsed, and its result still counts.
    fn renew(&mut self, task: u64, id: Id, room: &mut usize) -> Result<(), Error> {
        let Some(&Attempt { issued, .. }) = self.attempts.get(task, id) else { return Ok(()) };
        let longest = PATIENCE.0 * self.settings.lease + (PATIENCE.1 * 1e3 * self.cost(task)) as u64;
        let expires = (self.clock.now + self.settings.lease).min(issued + longest);
        let needed = usize::from(!self.is_leased_to(task, id));
        if expires > self.clock.now && needed <= *room {
            *room -= needed;
            self.attempts.put(&self.database, task, id, Attempt { issued, expires, opinion: None })?;
            self.offer(task);
        }
        Ok(())
    }

    /// A lease has just ended without a result.
    pub(super) fn note_lapse(&mut self, task: u64, id: Id) -> Result<(), Error> {
        self.offer(task);
        if self.is_open(task) { self.change_figures(id, |volunteer| volunteer.lapsed += 1) } else { Ok(()) }
    }

    /// How many of `count` more attempts can be kept for the volunteer, after forgetting lapsed ones if need be.
    fn make_room(&mut self, id: Id, count: usize, holding: &[u64]) -> Result<usize, Error> {
        let unreported = &self.attempts.of_volunteer(id)[0];
        let lapsed = |task: &u64| !holding.contains(task) && !self.is_leased_to(*task, id);
        let excess = (unreported.len() + count).saturating_sub(MAX_LEASES);
        for task in unreported.iter().copied().filter(lapsed).take(excess).collect::<Vec<_>>() {
            self.attempts.remove(&self.database, task, id)?;
        }
        Ok(count.min(MAX_LEASES.saturating_sub(self.attempts.of_volunteer(id)[0].len())))
    }
}
