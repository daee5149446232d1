//! The results that have been accepted. The ledger can lose one through no fault of its volunteer's: their partner is
//! dropped, or a file is deleted. So each is kept, to be judged again.

use queens_board::CancelToken;
use queens_campaign::format::{Origin, Record};
use queens_campaign::store::{Found, Reader};
use queens_protocol::Id;

use super::{Attempt, Coordinator, Opinion};
use crate::Error;

impl Coordinator {
    /// The ledger has this opinion, so it awaits nothing more.
    pub(super) fn credit(&mut self, task: u64, id: Id, opinion: &Opinion) -> Result<(), Error> {
        self.attempts.remove(&self.database, task, id)?;
        if self.database.keep_accepted(task, id, opinion)? {
            self.change_figures(id, |volunteer| volunteer.accepted += 1)?;
        }
        Ok(())
    }

    /// Those whose tasks are open again go back to awaiting, unless they were cancelled themselves.
    pub(super) fn take_back_accepted(&mut self) -> Result<(), Error> {
        let tasks = self.ledger.campaign().plan().len();
        for task in self.database.accepted_tasks(|task| task < tasks && self.is_open(task))? {
            for (id, opinion) in self.database.accepted(task)? {
                self.change_figures(id, |volunteer| {
                    volunteer.accepted = volunteer.accepted.saturating_sub(1)
                })?;
                if self.members.get(&id).is_some_and(|member| !member.is_banned())
                    && !self.ledger.has_ruling_on(task)
                {
                    let attempt =
                        Attempt { issued: self.clock.now, expires: self.clock.now, opinion: Some(opinion) };
                    self.attempts.put(&self.database, task, id, attempt)?;
                }
            }
            self.database.delete_accepted(task)?;
        }
        Ok(())
    }

    /// Versions 1 and 2 of the database did not keep them, but the ledger has those that it names.
    pub(super) fn copy_accepted_from_ledger(&self) -> Result<(), Error> {
        if self.members.values().all(|member| member.volunteer.accepted == 0) {
            return Ok(());
        }
        Reader::new(self.ledger.campaign()).read(&CancelToken::new(), |Found { id, record, .. }| {
            let Record::Result(outcome) = record else { return Ok(()) };
            let in_force = self.ledger.standing(outcome.task).filter(|entry| entry.id == id);
            let origins: Vec<&Origin> = in_force.flat_map(|entry| self.ledger.origins(entry)).collect();
            let seconds = outcome.seconds / origins.len() as f64;
            for origin in origins {
                if let Some(volunteer) = self.volunteer_behind(origin) {
                    let opinion =
                        Opinion { subtotals: outcome.pieces().collect(), seconds, origin: origin.clone() };
                    self.database.keep_accepted(outcome.task, volunteer.id, &opinion)?;
                }
            }
            Ok(())
        })?;
        Ok(())
    }
}
