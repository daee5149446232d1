//! A campaign's folder, and the plan at its head.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use queens_count::Size;
use queens_count::colour_split::{Join, Plan, fastest_join};
use queens_runtime::{Error, file_error};

use crate::format::{Checksum, Flaw, PlanFile, Record, Target};
use crate::store::{self, NewFile};

const PLAN_FILE: &str = "plan.txt";

/// Far above the size of any plan file.
const MAX_PLAN_BYTES: u64 = 1 << 16;

/// A folder with a sound plan. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Campaign {
    dir: PathBuf,
    file: Arc<PlanFile>,
}

/// The campaign that someone asks for. What is left open suits any plan that a folder already has.
#[derive(Clone, Copy, Debug)]
pub struct Proposal {
    /// The board's.
    pub size: Size,
    /// Whether every task is to be computed two times.
    pub twice: Option<bool>,
    /// The fewest tasks to cut the count into, if it can be cut so finely.
    pub tasks: Option<u64>,
    /// The join whose numbering it must have.
    pub numbering: Option<Join>,
    /// The join whose numbering a new plan gets, if that is left open.
    pub default_numbering: Join,
}

impl Proposal {
    /// The most tasks that can be asked for.
    pub const MAX_TASKS: u64 = 100_000_000;

    /// Any campaign of this board.
    pub fn of(size: Size) -> Self {
        Self {
            size,
            twice: None,
            tasks: None,
            numbering: None,
            default_numbering: fastest_join(size.get(), None),
        }
    }

    /// The plan, with the numbering of `join` if that is left open.
    fn file(self, join: Join) -> PlanFile {
        let plan = Plan::for_campaign(self.size, self.numbering.unwrap_or(join));
        PlanFile::new(self.size, plan.refined_to(self.tasks.unwrap_or(0)), self.twice.unwrap_or(false))
    }

    /// The plan for a folder that has none. If it has lost its plan, the records tell which numbering that had.
    fn file_for(self, dir: &Path) -> Result<PlanFile, Error> {
        let Some(recorded) = store::campaign_of_records(dir)? else {
            return Ok(self.file(self.default_numbering));
        };
        Join::ALL.iter().map(|&join| self.file(join)).find(|file| file.fingerprint == recorded).ok_or_else(
            || {
                let dir = dir.display();
                Error::Invalid(format!(
                    "{dir} has no {PLAN_FILE}, but holds records of another campaign, {recorded}"
                ))
            },
        )
    }
}

impl Campaign {
    /// Plans a campaign in `dir`, or opens it if it is there already. Any other is refused, untouched.
    pub fn plan_in(dir: &Path, proposal: Proposal) -> Result<Self, Error> {
        if proposal.tasks.is_some_and(|tasks| tasks > Proposal::MAX_TASKS) {
            return Err(Error::Invalid(format!("at most {} tasks can be asked for", Proposal::MAX_TASKS)));
        }
        let path = dir.join(PLAN_FILE);
        if !path.exists() {
            let file = proposal.file_for(dir)?;
            let mut new = NewFile::beside(&path)?;
            new.write_line(file.text.trim_end().as_bytes())?;
            // Of two processes that plan at once, one wins, and the other finds its plan below.
            new.publish_unless_present()?;
        }
        let found = Self::open(dir)?;
        let asked = || proposal.file(found.plan().join());
        let suits = found.file.size == proposal.size
            && proposal.numbering.is_none_or(|join| join == found.plan().join())
            && proposal.twice.is_none_or(|twice| twice == found.twice())
            && proposal.tasks.is_none_or(|_| asked().plan.grain() == found.plan().grain());
        if !suits {
            let (dir, files) = (dir.display(), [&*found.file, &asked()]);
            let [found, asked] = files.map(|file| match files[0].plan.join() == files[1].plan.join() {
                true => describe(file),
                false => format!("{} of numbering {}", describe(file), file.plan.numbering()),
            });
            return Err(Error::Invalid(format!("{dir} holds another campaign: {found}, not {asked}")));
        }
        Ok(found)
    }

    /// The campaign in `dir`.
    pub fn open(dir: &Path) -> Result<Self, Error> {
        let (path, mut bytes) = (dir.join(PLAN_FILE), Vec::new());
        let read = File::open(&path).and_then(|file| file.take(MAX_PLAN_BYTES).read_to_end(&mut bytes));
        read.map_err(|error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => {
                let cause = match fs::metadata(dir) {
                    Ok(found) if found.is_dir() => format!("it has no {PLAN_FILE}"),
                    Ok(_) => "it is not a folder".into(),
                    Err(_) => "there is no such folder".into(),
                };
                Error::Invalid(format!(
                    "{} is no campaign: {cause}; `queens campaign plan` starts one",
                    dir.display()
                ))
            }
            _ => file_error("read", &path)(error),
        })?;
        let file = PlanFile::parse(&String::from_utf8_lossy(&bytes))
            .map_err(|reason| Error::Invalid(format!("the plan {} {reason}", path.display())))?;
        Ok(Self { dir: dir.into(), file: Arc::new(file) })
    }

    /// The folder.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// The board's side.
    pub fn n(&self) -> usize {
        self.file.size.get()
    }

    /// The tasks.
    pub fn plan(&self) -> &Plan {
        &self.file.plan
    }

    /// Whether a task is done only when it has been computed two times.
    pub fn twice(&self) -> bool {
        self.file.twice
    }

    /// The plan's checksum, which is part of every record's. Folders with the same one can be merged.
    pub fn fingerprint(&self) -> Checksum {
        self.file.fingerprint
    }

    /// Such as "n = 20 in 69 tasks".
    pub fn description(&self) -> String {
        describe(&self.file)
    }

    /// A guess at the time of all its computations, in seconds on one core.
    pub fn cost(&self) -> f64 {
        self.plan().cost() * if self.twice() { 2.0 } else { 1.0 }
    }

    /// The join that engines must be told to use, if the one `asked` for is not the one that the tasks are made for.
    pub fn forced_join(&self, asked: Option<Join>) -> Option<Join> {
        asked.filter(|&join| join != self.plan().join())
    }

    /// Refuses a number that is no task's.
    pub fn check_task(&self, task: u64) -> Result<(), Error> {
        let last = self.plan().len() - 1;
        if task > last {
            return Err(Error::Invalid(format!("there is no task {task}: they run from 0 to {last}")));
        }
        Ok(())
    }

    /// The record on a line, and its id, if it is sound and fits the plan.
    pub fn parse<'a>(&self, line: &'a [u8]) -> Result<(Checksum, Record<'a>), Flaw> {
        let (id, record) = Record::parse(line, self.fingerprint())?;
        let plan = self.plan();
        let fits = match &record {
            Record::Result(outcome) => {
                let pieces = 1 + outcome.subtotals.bytes().filter(|&byte| byte == b',').count();
                outcome.task < plan.len() && plan.pieces_of(outcome.task) == pieces
            }
            Record::Settle { task, .. } | Record::Withdraw { target: Target::Results(task, _), .. } => {
                *task < plan.len()
            }
            Record::Withdraw { .. } => true,
        };
        if fits { Ok((id, record)) } else { Err(Flaw::Nonsense) }
    }
}

fn describe(file: &PlanFile) -> String {
    let (tasks, twice) = (file.plan.len(), if file.twice { ", each computed twice" } else { "" });
    format!("n = {} in {tasks} task{}{twice}", file.size.get(), if tasks == 1 { "" } else { "s" })
}
