//! The server's own recounts. They take long, so they run apart from the coordinator.

use std::time::Instant;

use queens_campaign::format::{Origin, Word};
use queens_campaign::{Campaign, Error};
use queens_count::CancelToken;
use queens_count::colour_split::{Engine, self_test};

/// A task to recount.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    /// Its number.
    pub task: u64,
    /// What all who have an opinion say, if they agree.
    pub(super) undisputed: Option<Vec<u128>>,
}

/// The server's own result.
#[derive(Clone, Debug, PartialEq)]
pub struct Checked {
    pub(super) task: u64,
    pub(super) subtotals: Vec<u128>,
    pub(super) seconds: f64,
    pub(super) origins: Vec<Origin>,
}

/// Recounts on the calling thread.
pub struct Checker {
    campaign: Campaign,
    host: Word,
    engines: [Box<dyn Engine>; 2],
}

impl Checker {
    /// The second engine should be of another kind than the first. Both must pass the self-test.
    pub fn new(
        campaign: &Campaign,
        host: Word,
        mut engines: [Box<dyn Engine>; 2],
        cancel: &CancelToken,
    ) -> Result<Self, Error> {
        engines
            .iter_mut()
            .try_for_each(|engine| self_test(engine.as_mut(), campaign.plan().join(), cancel))?;
        Ok(Self { campaign: campaign.clone(), host, engines })
    }

    /// A result that would convict someone must come from both engines.
    pub fn run(&mut self, check: &Check, cancel: &CancelToken) -> Result<Checked, Error> {
        let (task, start, [first, second]) =
            (self.campaign.plan().task(check.task), Instant::now(), &mut self.engines);
        let (subtotals, mut origins) =
            (first.compute(&task, cancel)?, vec![Origin::new(&self.host, first.name())]);
        if check.undisputed.as_ref() != Some(&subtotals) {
            if second.compute(&task, cancel)? != subtotals {
                let (first, second, task) = (first.name(), second.name(), check.task);
                return Err(Error::Machine(format!(
                    "{first} and {second} disagree about task {task} on this machine"
                )));
            }
            origins.push(Origin::new(&self.host, second.name()));
        }
        Ok(Checked { task: check.task, subtotals, seconds: start.elapsed().as_secs_f64(), origins })
    }
}
