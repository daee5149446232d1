//! Folders to work in, and engines that are as faulty as a test wants.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use queens_board::{CancelToken, Piece, Puzzle, Rules, Square, Turn};
use queens_campaign::format::{Origin, Word};
use queens_campaign::recount::{Recounter, Settled};
use queens_campaign::store::{Computed, Writer};
use queens_campaign::{Campaign, Ledger, Proposal, State, merge, work};
use queens_plan::{
    Engine, Finished, Halt, Kernel, Numbering, Only, Plan, PlanFile, Processor, Question, Task, choose,
};
use queens_runtime::Error;
use tempfile::TempDir;

pub const NUMBERINGS: std::ops::RangeInclusive<u32> = 1..=Numbering::ALL.len() as u32;

pub fn never() -> CancelToken {
    CancelToken::default()
}

/// A campaign in a temporary folder.
pub struct Folder {
    pub campaign: Campaign,
    _dir: TempDir,
}

impl Folder {
    pub fn plan(n: usize, twice: bool) -> Self {
        let (dir, question) = (TempDir::new().unwrap(), Question::blank(n).unwrap());
        let proposal = Proposal { twice: Some(twice), ..Proposal::of(question) };
        Self { campaign: Campaign::plan_in(dir.path(), &proposal, &never()).unwrap(), _dir: dir }
    }

    /// A few tasks in one of the [`NUMBERINGS`], and their total.
    pub fn in_numbering(number: u32, twice: bool) -> (Self, u128) {
        let board = |n, piece| Puzzle::new(n).unwrap().with_rules(Rules::new(piece, false).unwrap());
        let (puzzle, only, grain, total) = match number {
            1 => return (Self::plan(4, twice), 2),
            2 => (board(5, Piece::Queen), Only::All, Some(&[1, 1, 1][..]), 10),
            3 => (board(6, Piece::Queen).block_main_diagonals(), Only::Unique, Some(&[1, 2, 3][..]), 4),
            4 => (
                board(6, Piece::Queen).place([Square::new(0, 1)]).unwrap(),
                Only::All,
                Some(&[1, 1, 1][..]),
                1,
            ),
            5 => (board(12, Piece::Queen), Only::UnchangedBy(Turn::Quarter), Some(&[1, 1][..]), 8),
            6 => (board(5, Piece::Rook).block_main_diagonals(), Only::All, Some(&[3][..]), 16),
            7 => (board(7, Piece::Semiqueen), Only::All, None, 405),
            _ => (board(10, Piece::Queen), Only::UnchangedBy(Turn::Half), None, 12),
        };
        let (question, dir) = (Question::new(&puzzle, only).unwrap(), TempDir::new().unwrap());
        let usual =
            || match choose::way(&question, choose::Wish::Fastest, Default::default(), &never()).unwrap() {
                choose::Way::Tasks(plan) => plan,
                known => panic!("{known:?}"),
            };
        let plan = grain.map_or_else(usual, |grain| {
            Plan::stored(&question, Numbering::from_number(number).unwrap(), grain).unwrap()
        });
        let file = PlanFile::new(plan.refined_to(4), twice).unwrap();
        assert!(file.numbering.number() == number && (4..40).contains(&file.plan.len()), "{}", file.text);
        fs::write(dir.path().join("plan.txt"), file.text).unwrap();
        (Self { campaign: Campaign::open(dir.path()).unwrap(), _dir: dir }, total)
    }

    /// As rsync would make it.
    pub fn copy_of(original: &Path) -> Self {
        let dir = TempDir::new().unwrap();
        for file in files(original) {
            let path = dir.path().join(file.strip_prefix(original).unwrap());
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::copy(file, path).unwrap();
        }
        Self { campaign: Campaign::open(dir.path()).unwrap(), _dir: dir }
    }

    pub fn path(&self) -> &Path {
        self.campaign.dir()
    }

    pub fn tasks(&self) -> std::ops::Range<u64> {
        0..self.campaign.plan().len()
    }

    pub fn ledger(&self) -> Ledger {
        Ledger::read(&self.campaign, &never()).unwrap()
    }

    pub fn honest(&self) -> Rigged {
        Rigged { campaign: self.campaign.clone(), wrong: Vec::new(), lifetime: usize::MAX, done: Vec::new() }
    }

    /// Works on one thread until nothing is left.
    pub fn work(&self, host: &str, engine: &mut Rigged, seed: u64) -> Result<u64, Error> {
        let options = work::Options { host: Word::new(host), max_tasks: None, seed, same_host: true };
        work::run(&mut self.ledger(), vec![Box::new(engine)], &options, &never(), |_| {})
    }

    pub fn recount(&self, host: &str, task: u64, first: &mut Rigged) -> Result<Settled, Error> {
        let (mut ledger, mut second) = (self.ledger(), self.honest());
        Recounter::new(&ledger, Word::new(host), [Box::new(first), Box::new(&mut second)], &never())?.settle(
            &mut ledger,
            &mut Writer::new(&self.campaign),
            task,
            &never(),
        )
    }

    pub fn merge(&self, other: &Self) -> Result<merge::Merged, Error> {
        merge::merge(&self.campaign, std::slice::from_ref(&other.campaign), &never())
            .map(|(_, merged)| merged)
    }

    /// Records made-up values, as one process.
    pub fn invent(&self, host: &str, values: impl IntoIterator<Item = (u64, u128)>) {
        let (mut ledger, mut writer) = (self.ledger(), Writer::new(&self.campaign));
        let origins = &[Origin::new(&Word::new(host), "made-up")];
        for (task, value) in values {
            let mut subtotals = vec![0; self.campaign.plan().task(task).pieces()];
            subtotals[0] = value;
            let computed = Computed { task, subtotals: &subtotals, seconds: 1.0, basis: "worker", origins };
            writer.result(&mut ledger, computed).unwrap();
        }
    }

    /// The spare copies of its rulings.
    pub fn spares(&self) -> Vec<PathBuf> {
        let mut paths = files(self.path());
        paths.retain(|path| path.to_string_lossy().ends_with(".ruling.txt"));
        paths
    }

    /// Leaves it as version 0.1.0 would have.
    pub fn remove_spares(&self) {
        self.spares().iter().for_each(|path| fs::remove_file(path).unwrap());
    }

    /// Its total, which `scripts/total.py` must find too.
    #[track_caller]
    pub fn agreed_total(&self) -> Option<u128> {
        let total = self.ledger().total();
        assert_eq!(script_total(self).unwrap_or(total), total, "the script differs");
        total
    }

    /// What a user would do to get a total: recount the conflicts, then work.
    pub fn finish(&self) -> Option<u128> {
        for &task in self.ledger().stretches().conflicts() {
            self.recount("mender", task, &mut self.honest()).unwrap();
        }
        self.work("mender", &mut self.honest(), 0).unwrap();
        self.ledger().total()
    }
}

pub fn states(ledger: &Ledger) -> Vec<State> {
    (0..ledger.campaign().plan().len()).map(|task| ledger.state(task)).collect()
}

/// All those under a folder, in order.
pub fn files(dir: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    let mut found: Vec<_> =
        paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect();
    found.sort();
    found
}

/// The real engine's answer.
pub fn subtotals(task: Task<'_>) -> Vec<u128> {
    let mut processor = Processor::new(Kernel::best(), task.plan.memory().ample, None).unwrap();
    processor.compute(task, &never(), &mut |_| ()).unwrap().subtotals
}

/// Passes the self-test, whatever it does to the campaign's tasks.
pub struct Rigged {
    campaign: Campaign,
    /// It adds 8 to the first subtotal of these tasks.
    pub wrong: Vec<u64>,
    /// It fails after this many tasks.
    pub lifetime: usize,
    /// What it has answered.
    pub done: Vec<(u64, Vec<u128>)>,
}

impl Rigged {
    pub fn wrong_about(self, tasks: impl IntoIterator<Item = u64>) -> Self {
        Self { wrong: tasks.into_iter().collect(), ..self }
    }
}

impl Engine for Rigged {
    fn name(&self) -> &str {
        "rigged"
    }

    fn compute(&mut self, task: Task<'_>, _: &CancelToken, _: &mut dyn FnMut(f64)) -> Result<Finished, Halt> {
        // Thousands of self-tests would take most of the time.
        static SELF_TEST: Mutex<BTreeMap<String, Vec<u128>>> = Mutex::new(BTreeMap::new());
        let (number, finished) = (task.number, |subtotals| Ok(Finished { subtotals, work: None }));
        if !std::ptr::eq(task.plan, self.campaign.plan()) {
            let mut known = SELF_TEST.lock().unwrap();
            return finished(known.entry(format!("{task:?}")).or_insert_with(|| subtotals(task)).clone());
        }
        if self.done.len() == self.lifetime {
            return Err(Halt::Failed("the machine broke down".into()));
        }
        let mut answer = subtotals(task);
        answer[0] = answer[0].wrapping_add(8 * u128::from(self.wrong.contains(&number)));
        self.done.push((number, answer.clone()));
        finished(answer)
    }
}

/// What `scripts/total.py` prints for a folder, if it succeeds. There is no outcome if it cannot be run here.
pub fn script_total(folder: &Folder) -> Option<Option<u128>> {
    // A published package has no scripts.
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../scripts/total.py").canonicalize();
    let script = script.inspect_err(|_| eprintln!("skipped: there is no script")).ok()?;
    let output = std::process::Command::new("python3").arg(script).arg(folder.path()).output();
    let output = output.inspect_err(|_| eprintln!("skipped: there is no python3")).ok()?;
    assert_eq!(output.status.success(), !output.stdout.is_empty(), "{output:?}");
    assert!(output.status.success() || output.stderr.starts_with(b"there is no total"), "{output:?}");
    Some(str::from_utf8(&output.stdout).unwrap().trim().parse().ok())
}
