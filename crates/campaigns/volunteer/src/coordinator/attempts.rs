//! The leases and the results that are not accepted yet: in memory, with every change written through.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use queens_campaign::format::Origin;
use queens_protocol::Id;

use crate::{Database, Error};

/// One volunteer's go at one task. It outlives its lease, so that a late result still counts.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Attempt {
    pub issued: u64,
    pub expires: u64,
    pub opinion: Option<Opinion>,
}

/// What a volunteer says that a task comes to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Opinion {
    pub subtotals: Vec<u128>,
    pub seconds: f64,
    pub origin: Origin,
}

impl Attempt {
    pub fn is_leased(&self, now: u64) -> bool {
        self.opinion.is_none() && now < self.expires
    }
}

#[derive(Default)]
pub(super) struct Attempts {
    by_task: BTreeMap<(u64, Id), Attempt>,
    /// Each volunteer's tasks: those without an opinion, then those with one.
    by_volunteer: HashMap<Id, [BTreeSet<u64>; 2]>,
    /// The attempts without an opinion, by when their leases run out.
    by_expiry: BTreeSet<(u64, u64, Id)>,
    /// How many opinions each task has, if any.
    opinions: BTreeMap<u64, usize>,
}

impl Attempts {
    pub fn load(database: &Database) -> Result<Self, Error> {
        let mut attempts = Self::default();
        database.attempts()?.into_iter().for_each(|(task, id, attempt)| attempts.remember(task, id, attempt));
        Ok(attempts)
    }

    pub fn put(&mut self, database: &Database, task: u64, id: Id, attempt: Attempt) -> Result<(), Error> {
        database.put_attempt(task, id, &attempt)?;
        self.forget(task, id);
        self.remember(task, id, attempt);
        Ok(())
    }

    pub fn remove(&mut self, database: &Database, task: u64, id: Id) -> Result<(), Error> {
        self.forget(task, id);
        database.delete_attempt(task, id)
    }

    fn remember(&mut self, task: u64, id: Id, attempt: Attempt) {
        self.by_volunteer.entry(id).or_default()[usize::from(attempt.opinion.is_some())].insert(task);
        if attempt.opinion.is_some() {
            *self.opinions.entry(task).or_default() += 1;
        } else {
            self.by_expiry.insert((attempt.expires, task, id));
        }
        self.by_task.insert((task, id), attempt);
    }

    fn forget(&mut self, task: u64, id: Id) {
        let Some(attempt) = self.by_task.remove(&(task, id)) else { return };
        self.by_volunteer.entry(id).or_default()[usize::from(attempt.opinion.is_some())].remove(&task);
        self.by_expiry.remove(&(attempt.expires, task, id));
        if attempt.opinion.is_some()
            && let Some(others @ 1..) = self.opinions.remove(&task).map(|count| count - 1)
        {
            self.opinions.insert(task, others);
        }
    }

    pub fn get(&self, task: u64, id: Id) -> Option<&Attempt> {
        self.by_task.get(&(task, id))
    }

    pub fn all(&self) -> impl Iterator<Item = (u64, Id, &Attempt)> {
        self.by_task.iter().map(|(&(task, id), attempt)| (task, id, attempt))
    }

    /// Ends a lease no later than `time`. A result for it still counts.
    pub fn end_lease(&mut self, database: &Database, task: u64, id: Id, time: u64) -> Result<(), Error> {
        match self.get(task, id).filter(|attempt| attempt.is_leased(time)) {
            Some(attempt) => self.put(database, task, id, Attempt { expires: time, ..attempt.clone() }),
            None => Ok(()),
        }
    }

    /// When the last lease runs out, or 0.
    pub fn last_expiry(&self) -> u64 {
        self.by_expiry.last().map_or(0, |&(expires, ..)| expires)
    }

    pub fn of_task(&self, task: u64) -> impl Iterator<Item = (Id, &Attempt)> {
        self.by_task.range((task, Id(0))..=(task, Id(u32::MAX))).map(|(&(_, id), attempt)| (id, attempt))
    }

    pub fn opinions(&self, task: u64) -> impl Iterator<Item = (Id, &Opinion)> {
        self.of_task(task).filter_map(|(id, attempt)| Some((id, attempt.opinion.as_ref()?)))
    }

    /// A volunteer's tasks without an opinion, and those with one.
    pub fn of_volunteer(&self, id: Id) -> &[BTreeSet<u64>; 2] {
        static NONE: [BTreeSet<u64>; 2] = [BTreeSet::new(), BTreeSet::new()];
        self.by_volunteer.get(&id).unwrap_or(&NONE)
    }

    /// The tasks that have an attempt, from `first` on. One may come several times.
    pub fn tasks_from(&self, first: u64) -> impl Iterator<Item = u64> {
        self.by_task.range((first, Id(0))..).map(|(&(task, _), _)| task)
    }

    /// How many tasks have an opinion.
    pub fn awaiting(&self) -> u64 {
        self.opinions.len() as u64
    }

    /// The attempts whose leases run out within these times.
    pub fn expiring(&self, times: Range<u64>) -> Vec<(u64, Id)> {
        let later = self.by_expiry.range((times.start, 0, Id(0))..);
        later.take_while(|&&(expires, ..)| expires < times.end).map(|&(_, task, id)| (task, id)).collect()
    }
}
