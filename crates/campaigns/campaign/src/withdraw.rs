//! Strikes out results that cannot be trusted, so that their tasks are done again.

use queens_runtime::Error;

use crate::Ledger;
use crate::format::{Record, Target, Word};
use crate::store::{self, Writer};

/// Withdraws every result in which `host` had a part or ever will. Returns the tasks that had one.
pub fn host(ledger: &mut Ledger, host: &Word, reason: &str) -> Result<Vec<u64>, Error> {
    let tasks = ledger.tasks_of(host);
    if !ledger.withdrawn_hosts().contains(host) {
        write(ledger, Target::Host(host.clone()), reason)?;
    }
    Ok(tasks)
}

/// Withdraws the standing results of a task. Returns whether it had any.
pub fn task(ledger: &mut Ledger, task: u64, reason: &str) -> Result<bool, Error> {
    ledger.campaign().check_task(task)?;
    let ids: Vec<_> = ledger.standing(task).map(|entry| entry.id).collect();
    if ids.is_empty() {
        return Ok(false);
    }
    write(ledger, Target::Results(task, ids), reason).map(|()| true)
}

fn write(ledger: &mut Ledger, target: Target, reason: &str) -> Result<(), Error> {
    let record = Record::Withdraw { target, time: store::now(), reason: Word::new(reason) };
    Writer::new(ledger.campaign()).append(ledger, &record).map(drop)
}
