//! Computes a task again, and strikes out the results that disagree.

use std::time::Instant;

use queens_count::CancelToken;
use queens_count::colour_split::{Engine, self_test};

use crate::format::{Origin, Record, Word};
use crate::store::{self, Computed, Writer};
use crate::work::check_host;
use crate::{Error, Ledger};

/// Settles the tasks of one ledger.
pub struct Recounter<'a> {
    ledger: &'a mut Ledger,
    writer: Writer,
    host: Word,
    engines: [Box<dyn Engine + 'a>; 2],
}

/// What a recount found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settled {
    /// The task's value.
    pub value: u128,
    /// The value and the origins of each result that was struck out.
    pub overruled: Vec<(u128, Vec<Origin>)>,
}

impl<'a> Recounter<'a> {
    /// The second engine should be of another kind than the first. Both must pass the self-test.
    pub fn new(
        ledger: &'a mut Ledger,
        host: Word,
        mut engines: [Box<dyn Engine + 'a>; 2],
        cancel: &CancelToken,
    ) -> Result<Self, Error> {
        check_host(ledger, &host)?;
        let join = ledger.campaign().plan().join();
        engines.iter_mut().try_for_each(|engine| self_test(engine.as_mut(), join, cancel))?;
        Ok(Self { writer: Writer::new(ledger.campaign()), ledger, host, engines })
    }

    /// No result is overruled by one opinion: unless another host's result agrees with the first engine's,
    /// the second engine must.
    pub fn settle(&mut self, task: u64, cancel: &CancelToken) -> Result<Settled, Error> {
        let campaign = self.ledger.campaign().clone();
        campaign.check_task(task)?;
        let (ledger, start) = (&mut *self.ledger, Instant::now());
        let subtotals = self.engines[0].compute(&campaign.plan().task(task), cancel)?;
        let mut origins = vec![Origin::new(&self.host, self.engines[0].name())];
        let (agreeing, differing): (Vec<_>, Vec<_>) =
            ledger.standing(task).copied().partition(|entry| entry.has(&subtotals));
        let seconded =
            agreeing.iter().flat_map(|entry| ledger.origins(entry)).any(|origin| origin.host != self.host);
        if !differing.is_empty() && !seconded {
            if self.engines[1].compute(&campaign.plan().task(task), cancel)? != subtotals {
                let [first, second] = self.engines.each_ref().map(|engine| engine.name());
                return Err(Error::Machine(format!(
                    "{first} and {second} disagree about task {task} on this machine; recount it on another"
                )));
            }
            origins.push(Origin::new(&self.host, self.engines[1].name()));
        }
        let seconds = start.elapsed().as_secs_f64();
        self.writer.result(
            ledger,
            Computed { task, subtotals: &subtotals, seconds, basis: "recount", origins: &origins },
        )?;
        let value = subtotals.iter().sum();
        if !differing.is_empty() {
            let overruled = differing.iter().map(|entry| entry.id).collect();
            self.writer.append(ledger, &Record::Settle { task, value, overruled, time: store::now() })?;
        }
        self.writer.save()?;
        let overruled =
            differing.iter().map(|entry| (entry.value(), ledger.origins(entry).cloned().collect())).collect();
        Ok(Settled { value, overruled })
    }
}
