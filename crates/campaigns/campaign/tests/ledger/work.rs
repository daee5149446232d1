//! What a worker may and may not record.

use queens_board::CancelToken;
use queens_campaign::format::{Origin, Outcome, Record, Word};
use queens_campaign::recount::Recounter;
use queens_campaign::store::{Computed, Writer};
use queens_campaign::{Campaign, Proposal, work};
use queens_plan::{Engine, Finished, Halt, Question, Task};
use queens_runtime::Error;

use crate::support::{Folder, files, never, subtotals};

struct OffByOne;

impl Engine for OffByOne {
    fn name(&self) -> &str {
        "off-by-one"
    }

    fn compute(&mut self, task: Task<'_>, _: &CancelToken, _: &mut dyn FnMut(f64)) -> Result<Finished, Halt> {
        Ok(Finished {
            subtotals: subtotals(task).into_iter().map(|subtotal| subtotal + 1).collect(),
            work: None,
        })
    }
}

#[test]
fn an_engine_that_fails_the_self_test_records_nothing() {
    let folder = Folder::plan(8, false);
    let (mut ledger, mut honest, host) = (folder.ledger(), folder.honest(), Word::new("node-a"));
    let options = work::Options { host: host.clone(), max_tasks: None, seed: 1, same_host: false };
    let worked =
        work::run(&mut ledger, vec![Box::new(OffByOne), Box::new(OffByOne)], &options, &never(), |_| {});
    let recounter = Recounter::new(&ledger, host, [Box::new(&mut honest), Box::new(OffByOne)], &never());
    for error in [worked.err(), recounter.err()] {
        assert!(matches!(&error, Some(Error::Machine(text)) if text.contains("self-test")), "{error:?}");
    }
    assert_eq!(folder.ledger().recorded_tasks().count(), 0);
}

/// It puts empty files over the records, as rsync might.
struct Meddler<'a>(&'a Folder);

impl Engine for Meddler<'_> {
    fn name(&self) -> &str {
        "meddler"
    }

    fn compute(&mut self, task: Task<'_>, _: &CancelToken, _: &mut dyn FnMut(f64)) -> Result<Finished, Halt> {
        for path in files(self.0.path()).iter().filter(|path| !path.ends_with("plan.txt")) {
            std::fs::remove_file(path).and_then(|()| std::fs::write(path, "")).unwrap();
        }
        Ok(Finished { subtotals: subtotals(task), work: None })
    }
}

#[test]
fn a_worker_whose_file_is_replaced_says_so() {
    let folder = Folder::plan(8, false);
    let options = work::Options { host: Word::new("node-a"), max_tasks: None, seed: 1, same_host: false };
    let worked =
        work::run(&mut folder.ledger(), vec![Box::new(Meddler(&folder))], &options, &never(), |_| {});
    assert!(matches!(&worked, Err(Error::Machine(text)) if text.contains("replaced")), "{worked:?}");
    assert_eq!(folder.finish(), Some(92));
}

#[cfg(unix)]
#[test]
fn a_writer_misses_its_file_even_if_a_longer_one_has_its_name() {
    let folder = Folder::plan(8, false);
    let mut writer = Writer::new(&folder.campaign);
    writer.open().unwrap();
    let (path, other) = (files(&folder.path().join("records")).remove(0), folder.path().join("other"));
    std::fs::write(&other, "\n".repeat(1000)).and_then(|()| std::fs::rename(&other, &path)).unwrap();
    assert_eq!(writer.lost_file(), Some(&*path));
}

/// It waits, as a thread does while others have the processor, or for a GPU.
struct Idler(&'static str);

impl Engine for Idler {
    fn name(&self) -> &str {
        self.0
    }

    fn compute(&mut self, _: Task<'_>, _: &CancelToken, _: &mut dyn FnMut(f64)) -> Result<Finished, Halt> {
        std::thread::sleep(std::time::Duration::from_millis(200));
        Ok(Finished { subtotals: Vec::new(), work: None })
    }
}

#[test]
fn waiting_is_no_core_time_except_for_a_gpu() {
    let folder = Folder::plan(4, false);
    let seconds = |name| {
        queens_runtime::tasks::timed(&mut Idler(name), folder.campaign.plan().task(0), &never()).unwrap().1
    };
    assert!(seconds("avx2") < 0.2 && seconds("gpu-card") >= 0.2);
}

#[test]
fn the_rate_counts_a_workers_waits_but_not_the_time_between_workers() {
    let folder = Folder::plan(8, false);
    let (mut ledger, mut writer) = (folder.ledger(), Writer::new(&folder.campaign));
    for (task, (run, time)) in (0..).zip([(1, 10), (1, 19), (2, 500), (2, 509)]) {
        let subtotals = &Record::list(&vec![0; folder.campaign.plan().task(task).pieces()]);
        let (time, basis, origins) = (5_000_000 + 1000 * time, "worker", "a/0/test");
        let outcome = Outcome { task, value: 0, subtotals, seconds: 1.0, time, run, basis, origins };
        writer.append(&mut ledger, &Record::Result(outcome)).unwrap();
    }
    assert!((ledger.pace().tasks_per_second - 4.0 / 20.0).abs() < 0.001);
}

#[test]
fn a_task_is_self_signed_until_anyone_else_vouches_for_it() {
    let folder = Folder::plan(8, false);
    let (mut ledger, mut writer) = (folder.ledger(), Writer::new(&folder.campaign));
    let origins = &["a@1", "b@2"].map(|host| Origin::new(&Word::new(host), "test"));
    for (task, basis) in
        [(0, "agreed"), (1, "agreed"), (1, "recount"), (2, "invited"), (3, "trusted"), (4, "checked")]
    {
        let subtotals = &subtotals(folder.campaign.plan().task(task));
        writer.result(&mut ledger, Computed { task, subtotals, seconds: 1.0, basis, origins }).unwrap();
    }
    assert_eq!(folder.ledger().support().self_signed, 1);
}

#[test]
fn both_hosts_of_an_agreed_result_are_workers() {
    let folder = Folder::plan(4, false);
    let (mut ledger, origins) =
        (folder.ledger(), &["a", "b"].map(|host| Origin::new(&Word::new(host), "test")));
    let subtotals = &subtotals(folder.campaign.plan().task(0));
    let computed = Computed { task: 0, subtotals, seconds: 3.0, basis: "agreed", origins };
    Writer::new(&folder.campaign).result(&mut ledger, computed).unwrap();
    let workers: Vec<_> =
        ledger.pace().workers.into_iter().map(|worker| (worker.origin, worker.seconds)).collect();
    assert_eq!(workers, origins.clone().map(|origin| (origin, 1.5)));
}

#[test]
fn records_that_have_lost_their_plan_take_no_other() {
    let folder = Folder::plan(8, false);
    assert_eq!(folder.finish(), Some(92));
    std::fs::remove_file(folder.path().join("plan.txt")).unwrap();
    let plan = |n| Campaign::plan_in(folder.path(), &Proposal::of(Question::blank(n).unwrap()), &never());
    assert!(matches!(plan(9), Err(Error::Invalid(text)) if text.contains("another campaign")));
    assert_eq!((plan(8).unwrap().n(), folder.ledger().total()), (8, Some(92)));
}

#[test]
fn computing_twice_catches_a_faulty_host() {
    let folder = Folder::plan(10, true);
    let mut faulty = folder.honest().wrong_about([3, 40]);
    faulty.lifetime = folder.tasks().count();
    folder.work("node-a", &mut faulty, 1).unwrap_err();
    folder.work("node-b", &mut folder.honest(), 2).unwrap();
    assert_eq!((folder.ledger().total(), folder.ledger().stretches().conflicts()), (None, &[3, 40].into()));
    assert_eq!(folder.finish(), Some(724));
}
