//! What the library has beyond `released_api.rs`, as a user's program sees it.

use std::io;
use std::sync::mpsc;

use queens::campaign::{Auditor, Campaign, Planner, Recounter, Worker};
use queens::{
    Counter, Error, Estimator, Hardware, Join, Kernel, Lister, Method, Projector, Puzzle, Reader, Solver,
};
use tempfile::tempdir;

fn refusal<T: std::fmt::Debug>(outcome: Result<T, Error>) -> String {
    match outcome {
        Err(Error::Invalid(cause)) => cause,
        other => panic!("{other:?}"),
    }
}

#[test]
fn every_builder_takes_a_puzzle_alike() -> Result<(), Error> {
    let puzzle = Puzzle::new(6)?;
    let first = Solver::for_puzzle(&puzzle).first().run()?.solution.map(Into::into);
    assert_eq!(first, Lister::for_puzzle(&puzzle).run()?.next().transpose()?);
    Ok(())
}

#[test]
fn a_method_is_read_from_its_name() {
    assert!(Method::ALL.iter().all(|method| method.name().parse() == Ok(*method)));
    assert_eq!("color-split".parse(), Ok(Method::ColourSplit));
    assert!(refusal("search".parse::<Method>()).contains("one of brute-force, "));
}

#[test]
fn an_estimate_is_the_same_on_any_threads_and_reports_as_a_count_does() -> Result<(), Error> {
    let (estimator, mut last) = (Estimator::new(20).samples(8192).seed(1), None);
    let on_five = estimator.clone().threads(5).run_with_progress(|progress| last = Some(progress))?;
    assert_eq!(estimator.threads(1).run()?.log10, on_five.log10);
    assert!(last.is_some_and(|last| last.fraction == 1.0 && last.time_left.is_zero()));
    Ok(())
}

#[test]
fn a_failed_read_can_be_told_from_bad_text() {
    struct Broken;
    impl io::Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::ConnectionReset.into())
        }
    }
    let reader = Reader::new();
    assert!(matches!(reader.board(Broken), Err(Error::Io(io::ErrorKind::ConnectionReset, _))));
    assert!(matches!(reader.boards(Broken).next(), Some(Err(Error::Io(..)))));
    assert!(refusal(reader.board("1 2.5 3 4".as_bytes())).contains("line 1"));
}

#[test]
fn hardware_keeps_what_it_leaves_open_and_refuses_what_does_not_go_together() {
    let count = |hardware| Counter::new(16).threads(1).hardware(&hardware).run();
    let counted = count(Hardware::cpu().kernel(Kernel::Portable)).unwrap();
    assert_eq!((counted.threads, counted.engine.as_deref()), (1, Some("portable")));
    assert!(refusal(count(Hardware::cpu().adapters([0]))).contains("for GPUs"));
    assert!(refusal(count(Hardware::gpu().kernel(Kernel::Portable))).contains("for the processor"));
    assert!(refusal(count(Hardware::gpu().adapters([]))).contains("empty"));
}

#[test]
fn a_projection_names_what_it_timed() {
    let projection = Projector::new(14).join(Join::Star).samples(3).seed(5).run().unwrap();
    assert_eq!((projection.join, projection.samples, projection.on_gpu), (Join::Star, 3, false));
    assert!(refusal(Projector::new(14).samples(1).run()).contains("from 2"));
    assert!(refusal(Projector::new(33).run()).contains("32"));
}

#[test]
fn a_count_goes_on_from_its_ledger_and_warns_of_damage() -> Result<(), Box<dyn std::error::Error>> {
    let dir = tempdir()?;
    let campaign = Planner::new(12).plan_in(&dir)?;
    assert_eq!(Worker::new(&campaign).max_tasks(2).run()?.recorded, 2);
    assert!(matches!(campaign.total(), Err(Error::Unfinished(cause)) if cause.contains("2 of")));

    std::fs::write(dir.path().join("records/stray.txt"), "nonsense\n")?;
    let (hear, heard) = mpsc::channel();
    let counter = Counter::new(12).ledger(&dir).on_warning(move |text| hear.send(text.to_owned()).unwrap());
    assert_eq!(counter.run()?.solutions, 14_200);
    assert!(heard.try_recv()?.contains("stray.txt"));
    assert!(refusal(counter.dark_rows(3).run()).starts_with("a ledger is not for"));
    assert!(refusal(Counter::new(13).ledger(&dir).run()).contains("another campaign"));
    Ok(())
}

#[test]
fn shards_are_merged_withdrawn_recounted_and_audited() -> Result<(), Error> {
    let dirs = [tempdir().unwrap(), tempdir().unwrap()];
    let [ours, theirs] = dirs.each_ref().map(|dir| Planner::new(11).plan_in(dir).unwrap());
    let shard = Worker::new(&theirs).shard(1, 2).host("node-b").run()?;
    assert_eq!((shard.summary.tasks, shard.summary.fraction), (shard.recorded, 1.0));
    Worker::new(&ours).shard(0, 2).host("node-a").run()?;
    assert_eq!(ours.merge(&[theirs])?.new, shard.recorded);
    assert_eq!(ours.total().map(|total| (total.solutions, total.published))?, (2680, Some(2680)));

    let withdrawn = ours.withdraw_host("node-b", "a test")?;
    assert_eq!(ours.status()?.summary(), &withdrawn.summary);
    assert!(!Auditor::new(&ours).sample(0).run()?.is_complete());
    let recount = Recounter::new(&ours).tasks(withdrawn.tasks).host("node-a").run()?;
    assert_eq!((recount.tasks.len() as u64, recount.summary.done), (shard.recorded, ours.tasks()));
    let audit = Auditor::new(&Campaign::open(ours.dir())?).sample(5).seed(1).run()?;
    assert!(audit.is_complete() && audit.to_string().ends_with("no fault found in Q(11) = 2680."));

    assert!(refusal(Worker::new(&ours).shard(0, 0).run()).contains("from 1"));
    assert!(refusal(Auditor::new(&ours).shard(2, 2).run()).contains("from 0"));
    Ok(())
}
