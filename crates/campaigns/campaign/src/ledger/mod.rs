//! What a set of records means. Neither their order nor their repeats make any difference.

mod entries;
mod estimate;
mod origins;
mod pace;
mod stretches;
mod support;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use entries::Entries;
pub use entries::Entry;
pub use estimate::Estimate;
use origins::Origins;
pub use pace::{Pace, Worker};
use queens_board::CancelToken;
use queens_runtime::Error;
pub use stretches::{Stretch, Stretches};
pub use support::Support;

use crate::format::{Checksum, Origin, Record, Target, Word};
use crate::store::{Reader, Report};
use crate::{Campaign, Scope, Shard};

/// Where a task stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// It has no standing result.
    Missing,
    /// The plan wants two computations, and there has been one, with this value.
    Once(u128),
    /// It has this value.
    Done(u128),
    /// Its standing results differ, in the value or in a subtotal.
    Conflict,
}

/// The records of a campaign, or of one shard of it, in memory.
pub struct Ledger {
    campaign: Campaign,
    scope: Scope,
    reader: Option<Reader>,
    entries: Entries,
    origins: Origins,
    /// The ids of the settlements and withdrawals.
    rulings: HashSet<Checksum>,
    /// Results that no longer count, by task. They may not have arrived yet.
    struck: HashMap<u64, HashSet<Checksum>>,
    /// How often it has had to read the results anew.
    restarts: usize,
    stretches: Stretches,
}

impl Ledger {
    /// All the records in a campaign's folder. It fails if a file cannot be read.
    pub fn read(campaign: &Campaign, cancel: &CancelToken) -> Result<Self, Error> {
        let ledger = Self::read_shard(campaign, Shard::WHOLE, cancel)?;
        ledger.damage().failure.clone().map_or(Ok(ledger), Err)
    }

    /// Only the results of one shard, to save memory. Every other task is [`State::Missing`]. A file that cannot be
    /// read is only [damage](Self::damage), so that it stops no work.
    pub fn read_shard(campaign: &Campaign, shard: Shard, cancel: &CancelToken) -> Result<Self, Error> {
        let mut ledger = Self {
            campaign: campaign.clone(),
            scope: Scope::new(campaign.plan(), shard),
            reader: Some(Reader::new(campaign)),
            entries: Entries::new(campaign.plan().len()),
            origins: Origins::default(),
            rulings: HashSet::new(),
            struck: HashMap::new(),
            restarts: 0,
            stretches: Stretches::new(campaign.plan().len()),
        };
        ledger.refresh(cancel)?;
        Ok(ledger)
    }

    /// About how many bytes it takes to hold the results of this many tasks of a campaign.
    pub fn memory_for(campaign: &Campaign, tasks: u64) -> u64 {
        Entries::memory_for(campaign.plan().len(), tasks.saturating_mul(1 + u64::from(campaign.twice())))
    }

    /// Enters what other processes have recorded since, and forgets the results that the folder has lost. Returns
    /// whether anything changed.
    pub fn refresh(&mut self, cancel: &CancelToken) -> Result<bool, Error> {
        let (mut reader, mut any) = (self.reader.take().expect("only this function takes it"), false);
        let is_whole = reader.read(cancel, |found| {
            any |= self.enter(found.id, &found.record);
            Ok(())
        });
        self.reader = Some(reader);
        if is_whole? { Ok(any) } else { self.reread(cancel).map(|()| true) }
    }

    /// Writes the spare copies that the folder lacks, of rulings and of results that conflict, so that no loss of a
    /// file can make a wrong total. A failure is only [damage](Self::damage), since the folder may be read-only.
    pub fn safeguard(&mut self, cancel: &CancelToken) -> Result<(), Error> {
        if let Err(error) = self.reader().restore_rulings() {
            self.reader().note_unspared(error);
        }
        self.safeguard_conflicts(cancel)
    }

    /// The same for conflicts alone, which leaves a sound folder untouched.
    pub fn safeguard_conflicts(&mut self, cancel: &CancelToken) -> Result<(), Error> {
        let ids = |&task: &u64| self.standing(task).map(|entry| entry.id).collect();
        let conflicts: Vec<_> = self.stretches.conflicts().iter().map(ids).collect();
        if let Err(error) = self.reader().keep_together(conflicts, cancel) {
            cancel.check()?;
            self.reader().note_unspared(error);
        }
        Ok(())
    }

    pub(crate) fn reader(&mut self) -> &mut Reader {
        self.reader.as_mut().expect("`refresh` puts it back")
    }

    /// For a writer whose file is gone: what it entered since the last refresh is in no file.
    pub fn reread_after_loss_of(&mut self, file: &Path) -> Result<(), Error> {
        self.reader().note_loss(file);
        self.reread(&CancelToken::new())
    }

    /// Forgets every result, and reads them anew. Rulings stay in force.
    fn reread(&mut self, cancel: &CancelToken) -> Result<(), Error> {
        let tasks = self.campaign.plan().len();
        (self.entries, self.stretches) = (Entries::new(tasks), Stretches::new(tasks));
        self.restarts += 1;
        self.reader().rewind();
        self.refresh(cancel).map(drop)
    }

    /// Enters a record that fits the plan. Returns whether it is new, and concerns this ledger's shard.
    pub(crate) fn enter(&mut self, id: Checksum, record: &Record<'_>) -> bool {
        match record {
            Record::Result(outcome) => {
                let (task, origins) = (outcome.task, self.origins.number(outcome.origins));
                if !self.scope.covers(task) || self.entries.of(task).any(|entry| entry.id == id) {
                    return false;
                }
                let before = self.state(task);
                self.entries.push(id, outcome, origins);
                self.retally(task, before);
            }
            _ if !self.rulings.insert(id) => return false,
            Record::Settle { task, overruled: ids, .. }
            | Record::Withdraw { target: Target::Results(task, ids), .. } => {
                self.change(&[*task], |ledger| ledger.struck.entry(*task).or_default().extend(ids));
            }
            Record::Withdraw { target: Target::Host(host), .. } => {
                self.change(&self.tasks_of(host), |ledger| ledger.origins.withdraw(host));
            }
        }
        true
    }

    /// Keeps the stretches true across a change to these tasks alone.
    fn change(&mut self, tasks: &[u64], change: impl FnOnce(&mut Self)) {
        let before: Vec<State> = tasks.iter().map(|&task| self.state(task)).collect();
        change(self);
        tasks.iter().zip(before).for_each(|(&task, before)| self.retally(task, before));
    }

    fn retally(&mut self, task: u64, before: State) {
        let (after, cost) = (self.state(task), self.campaign.plan().task(task).cost());
        self.stretches.replace(task, cost, [before, after]);
    }

    /// The campaign that it belongs to.
    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    /// The tasks that it looks after.
    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    /// What could not be read.
    pub fn damage(&self) -> &Report {
        self.reader.as_ref().expect("`refresh` puts it back").report()
    }

    /// The files of settlements and withdrawals that cannot be read, and of which no other copy was found.
    pub fn lost_rulings(&self) -> impl Iterator<Item = &PathBuf> {
        let Report { lost_rulings, removed_rulings, .. } = self.damage();
        removed_rulings.iter().chain(lost_rulings.iter().filter(|path| !self.has_ruling_in(path)))
    }

    /// Whether the ruling that this file is named after has been entered.
    pub(crate) fn has_ruling_in(&self, path: &Path) -> bool {
        let stem = path.file_name().and_then(|name| name.to_str()?.trim_start_matches('.').split('.').next());
        stem.and_then(Checksum::parse).is_some_and(|id| self.rulings.contains(&id))
    }

    /// Whether a settlement or a withdrawal has named this very task.
    pub fn has_ruling_on(&self, task: u64) -> bool {
        self.struck.contains_key(&task)
    }

    /// The results of a task that no settlement or withdrawal has struck out, the last entered first.
    pub fn standing(&self, task: u64) -> impl Iterator<Item = &Entry> {
        self.entries.of(task).filter(move |entry| {
            !entry.origins().any(|origin| self.origins.is_withdrawn(origin))
                && !self.struck.get(&task).is_some_and(|ids| ids.contains(&entry.id))
        })
    }

    /// Where a task stands.
    pub fn state(&self, task: u64) -> State {
        let mut standing = self.standing(task);
        let Some(first) = standing.next() else { return State::Missing };
        let mut computations = first.origins().count();
        for other in standing {
            if !other.agrees_with(first) {
                return State::Conflict;
            }
            computations += 1;
        }
        if self.campaign.twice() && computations < 2 {
            State::Once(first.value())
        } else {
            State::Done(first.value())
        }
    }

    /// Who computed a result: one, or two that agreed.
    pub fn origins(&self, entry: &Entry) -> impl Iterator<Item = &Origin> {
        entry.origins().map(|origin| self.origins.get(origin))
    }

    /// Every host that has a part in some result of any shard, and is not withdrawn. One may come twice.
    pub fn hosts(&self) -> impl Iterator<Item = &Word> {
        self.origins.hosts()
    }

    /// How many rulings and losses of records there have been. Only these can undo a task.
    pub fn setbacks(&self) -> usize {
        self.rulings.len() + self.restarts
    }

    /// The hosts whose results do not count.
    pub fn withdrawn_hosts(&self) -> &HashSet<Word> {
        self.origins.withdrawn_hosts()
    }

    /// The tasks that have some result, standing or not, in order.
    pub fn recorded_tasks(&self) -> impl Iterator<Item = u64> {
        self.entries.tasks()
    }

    /// The tasks that have a standing result in which `host` had a part.
    pub fn tasks_of(&self, host: &Word) -> Vec<u64> {
        if !self.hosts().any(|known| known == host) {
            return Vec::new();
        }
        let by_host = |entry| self.origins(entry).any(|origin| origin.host == *host);
        self.recorded_tasks().filter(|&task| self.standing(task).any(by_host)).collect()
    }

    /// The counts and sums over all tasks. They are kept up to date, so asking is quick.
    pub fn stretches(&self) -> &Stretches {
        &self.stretches
    }

    /// The share of the campaign's cost that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let (whole, plan) = (self.stretches.whole(), self.campaign.plan());
        // Rounding must not show an unfinished campaign as complete.
        if whole.done == plan.len() {
            1.0
        } else {
            (whole.cost_done / plan.cost()).clamp(0.0, 1.0).min(1.0 - 1e-9)
        }
    }

    /// The sum of the tasks, if every task is done and every ruling could be read.
    pub fn total(&self) -> Option<u128> {
        if self.stretches.whole().done < self.campaign.plan().len() || self.lost_rulings().next().is_some() {
            return None;
        }
        // The result does not rest on the stretches' bookkeeping.
        // A permanent's values add up only modulo 2^128, and no others come near that.
        (0..self.campaign.plan().len()).try_fold(0u128, |sum, task| match self.state(task) {
            State::Done(value) => Some(sum.wrapping_add(value)),
            _ => None,
        })
    }

    /// The total as the tasks so far suggest it, if they suggest anything.
    pub fn estimate(&self) -> Option<Estimate> {
        self.stretches.estimate().filter(|_| self.campaign.plan().means() != queens_plan::Means::Permanent)
    }
}
