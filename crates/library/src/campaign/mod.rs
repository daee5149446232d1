//! Long counts that survive crashes, spread over many machines and can be audited: a handle for the folder, and a
//! module for each thing that can be done with it.

mod audit;
mod merge;
mod planner;
mod recount;
pub mod remarks;
pub mod slurm;
mod status;
mod summary;
mod withdraw;
mod worker;

use std::path::Path;

pub use audit::{Audit, Auditor};
pub use merge::Merged;
pub use planner::{Computations, Planner};
pub use queens_campaign::Shard;
use queens_campaign::format::Word;
use queens_campaign::ledger::Support;
use queens_campaign::{Ledger, Proposal};
use queens_plan::{Means, Only, Question};
use queens_runtime::{Listener, machine};
pub use recount::{Recount, Recounted, Recounter, recounting_engines};
pub use status::Status;
pub use summary::Summary;
pub use withdraw::Withdrawn;
pub use worker::{Worked, Worker};

use crate::count::unique;
pub use crate::count::why_no_ledger;
use crate::{CancelToken, Error, Hardware, Join, Method, Natural, Puzzle, Turn, units};

/// A campaign's folder. Each method that needs the ledger reads it afresh.
#[derive(Clone, Debug)]
pub struct Campaign {
    folder: queens_campaign::Campaign,
    cancel: CancelToken,
    warnings: Listener,
}

/// A finished campaign's count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Total {
    /// The sum of all tasks, or the number of their classes under symmetry.
    pub solutions: u128,
    /// What has been published for the board, if anything. It had no part in the result.
    pub published: Option<u128>,
    /// How many tasks had both their computations on one host, if the plan wants two.
    pub on_one_host: u64,
    /// How many rest only on volunteers who signed themselves up.
    pub self_signed: u64,
}

impl Campaign {
    /// Opens the campaign in `dir`. A [`Planner`] makes one.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there is none, or its plan is damaged or from a newer version.
    pub fn open(dir: impl AsRef<Path>) -> Result<Self, Error> {
        queens_campaign::Campaign::open(dir.as_ref()).map(Self::of)
    }

    pub(crate) fn plan_in(dir: &Path, proposal: &Proposal, cancel: &CancelToken) -> Result<Self, Error> {
        queens_campaign::Campaign::plan_in(dir, proposal, cancel).map(Self::of)
    }

    fn of(folder: queens_campaign::Campaign) -> Self {
        Self { folder, cancel: CancelToken::new(), warnings: Listener::default() }
    }

    /// Ends all work through this handle with [`Error::Cancelled`] once `token` is cancelled. What is recorded is kept.
    #[must_use]
    pub fn cancel_token(self, token: &CancelToken) -> Self {
        Self { cancel: token.clone(), ..self }
    }

    /// Calls `hear`, on any thread, with each problem that does not stop the work, such as a damaged line.
    #[must_use]
    pub fn on_warning(self, hear: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.with_warnings(&Listener::new(hear))
    }

    pub(crate) fn with_warnings(self, warnings: &Listener) -> Self {
        Self { warnings: warnings.clone(), ..self }
    }

    /// The folder, as it was given.
    pub fn dir(&self) -> &Path {
        self.folder.dir()
    }

    /// The side of the board.
    pub fn size(&self) -> usize {
        self.folder.n()
    }

    /// The board, with its rules and constraints.
    pub fn puzzle(&self) -> &Puzzle {
        self.asked().puzzle()
    }

    /// Whether its [total](Self::total) is of the solutions up to rotation and reflection.
    pub fn is_unique(&self) -> bool {
        self.asked().only() == Only::Unique
    }

    /// The turn that must leave its solutions unchanged, if any.
    pub fn symmetric(&self) -> Option<Turn> {
        self.asked().turn()
    }

    /// What it counts, such as "n = 20" or "n = 20 (superqueens, b4 given)".
    pub fn question(&self) -> String {
        self.asked().to_string()
    }

    fn asked(&self) -> &Question {
        self.folder.plan().question()
    }

    /// How it is counted.
    pub fn method(&self) -> Method {
        Method::of(self.means())
    }

    pub(crate) fn means(&self) -> Means {
        self.folder.plan().means()
    }

    /// How many tasks there are. Their numbers start at 0.
    pub fn tasks(&self) -> u64 {
        self.folder.plan().len()
    }

    /// Whether a task is done only once it has been computed two times.
    pub fn twice(&self) -> bool {
        self.folder.twice()
    }

    /// The join that the tasks are made for. It means nothing unless their [numbering](Self::numbering) is from 1 to 4.
    pub fn join(&self) -> Join {
        self.means().join().unwrap_or(Join::Tree)
    }

    /// The version of the task numbering.
    pub fn numbering(&self) -> u32 {
        self.folder.file().numbering.number()
    }

    /// Folders with the same fingerprint can be merged.
    pub fn fingerprint(&self) -> String {
        self.folder.fingerprint().to_string()
    }

    /// Such as "n = 20 in 69 tasks".
    pub fn description(&self) -> String {
        self.folder.description()
    }

    /// A rough guess at the whole cost, in seconds on one core. A [`Projector`](crate::Projector) measures it.
    pub fn guessed_core_seconds(&self) -> f64 {
        self.folder.cost()
    }

    /// The count that was planned.
    ///
    /// # Errors
    /// [`Error::Unfinished`] while tasks are missing, and [`Error::Conflict`] while records conflict.
    pub fn total(&self) -> Result<Total, Error> {
        if self.is_unique() { self.unique_total() } else { self.total_of(&self.ledger()?) }
    }

    /// The count of solutions that differ by more than a rotation or a reflection. Beside the ledger's total it needs
    /// the symmetric solutions, which are counted here on all cores: for n = 29, that takes seconds.
    ///
    /// # Errors
    /// As for [`total`](Self::total); [`Error::Invalid`] unless the plan is of all solutions of a puzzle with all eight
    /// symmetries; and [`Error::Machine`] if the total does not make whole classes.
    pub fn unique_total(&self) -> Result<Total, Error> {
        let question = Question::new(self.puzzle(), Only::of(true, self.symmetric(), None)?)?;
        let all = self.total_of(&self.ledger()?)?;
        Ok(Total { solutions: self.classes(all.solutions)?, published: question.published(), ..all })
    }

    fn classes(&self, all: u128) -> Result<u128, Error> {
        Natural(unique::classes(self.asked(), all.into(), &Hardware::cpu(), &self.cancel)?).try_into()
    }

    /// Whoever hears of a conflict may delete one side of it, so even a reader guards those.
    fn ledger(&self) -> Result<Ledger, Error> {
        self.guarded(Ledger::read(&self.folder, &self.cancel)?, Ledger::safeguard_conflicts)
    }

    fn ledger_to_change(&self) -> Result<Ledger, Error> {
        self.guarded(Ledger::read(&self.folder, &self.cancel)?, Ledger::safeguard)
    }

    fn guarded(
        &self,
        mut ledger: Ledger,
        guard: fn(&mut Ledger, &CancelToken) -> Result<(), Error>,
    ) -> Result<Ledger, Error> {
        guard(&mut ledger, &self.cancel)?;
        remarks::warn_of_damage(ledger.damage(), &self.warnings);
        Ok(ledger)
    }

    fn total_of(&self, ledger: &Ledger) -> Result<Total, Error> {
        let summary = Summary::of(ledger);
        if let Some(obstacle) = &summary.obstacle {
            return Err(Error::Conflict(format!("there is no total: {obstacle}")));
        }
        let solutions = ledger.total().ok_or_else(|| {
            let once = match summary.computed_once {
                0 => String::new(),
                once => format!(
                    ", and {} more computed once; run {} on another host, or with --same-host",
                    units::grouped(once.into()),
                    remarks::command("work", self.dir())
                ),
            };
            Error::Unfinished(format!("the campaign is incomplete: {summary}{once}"))
        })?;
        let support @ Support { on_one_host, self_signed } = ledger.support();
        remarks::weaknesses(support).for_each(|weakness| self.warnings.tell(weakness));
        Ok(Total { solutions, published: self.asked().summed().published(), on_one_host, self_signed })
    }
}

/// This machine's name in the records: the one `given`, or `$QUEENS_HOST`, or its host name.
pub fn host(given: Option<&str>) -> Word {
    let inherited = || std::env::var("QUEENS_HOST").ok().filter(|name| !name.is_empty());
    Word::new(&given.map(String::from).or_else(inherited).unwrap_or_else(machine::host_name))
}
