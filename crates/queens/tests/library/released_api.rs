//! A program that uses the library as its manual shows. It must compile and pass in every later release, unless the
//! changelog has an upgrade step.

use std::time::Duration;

use queens::campaign::{Auditor, Campaign, Planner, Recounter, Worker};
use queens::{
    Board, CancelToken, Checker, Comparer, Counter, Error, Estimator, Format, Hardware, Judge, Kernel,
    Lister, Method, Natural, Piece, Progress, Projector, Puzzle, PuzzleMaker, Reader, Rules, Sampler,
    Solution, Solver, Square, Turn, Verdict, Writer,
};

fn nauck() -> Result<Puzzle, Error> {
    Ok(Puzzle::new(8)?.place([Square::from_name("b4", 8)?, Square::new(3, 3)])?)
}

#[test]
fn counting() -> Result<(), Error> {
    assert_eq!(queens::count(8)?, 92u128);
    let hardware = Hardware::cpu().kernel(Kernel::best()).threads(1).memory(1 << 30);
    let counter = Counter::new(8).hardware(&hardware).time_limit(Duration::from_secs(3600));
    let count = counter.clone().method(Method::ColourSplit).run()?;
    assert_eq!((u128::try_from(&count.solutions)?, count.published, count.threads), (92, Some(92), 1));
    assert_eq!(counter.clone().unique().run()?.solutions, Natural::from(12u128));
    assert_eq!(counter.clone().symmetric(Turn::Half).run()?.solutions, 4);
    assert_eq!(counter.clone().row(0).per_square()?.rows[0][3], 18);
    assert_eq!(counter.per_square()?.rows[7][0], 4);
    assert_eq!(Counter::for_puzzle(&nauck()?).run()?.method, Method::Search);
    let rooks = Puzzle::new(4)?.with_rules(Rules::new(Piece::Rook, false)?).block_main_diagonals();
    assert_eq!(Counter::for_puzzle(&rooks).run()?.solutions.to_u128(), Some(4));
    Ok(())
}

#[test]
fn progress_and_errors() {
    let (stop, mut seen) = (CancelToken::new(), None);
    let stopped = Counter::new(24).cancel_token(&stop).run_with_progress(|progress: Progress| {
        seen = Some(progress.fraction);
        stop.cancel();
    });
    assert_eq!((stopped, seen.is_some_and(|fraction| fraction < 1.0)), (Err(Error::Cancelled), true));
    assert_eq!(Counter::new(8).time_limit(Duration::ZERO).run(), Err(Error::TimedOut));
    assert!(matches!(queens::count(33), Err(Error::Invalid(_))));
    assert!(matches!(Projector::new(33).run(), Err(Error::Invalid(_))));
}

#[test]
fn finding() -> Result<(), Error> {
    let found = Solver::for_puzzle(&nauck()?).first().run()?.solution.expect("it has two");
    assert!(found.columns().eq([4u32, 0, 7, 3, 1, 6, 2, 5]));
    assert!(Solver::for_puzzle(&nauck()?).random(7).run()?.uniform);
    assert_eq!(Sampler::for_puzzle(&nauck()?).seed(1).run(5)?.len(), 5);
    assert_eq!(
        Counter::for_puzzle(&PuzzleMaker::new(8).seed(1).run()?.expect("it has one")).run()?.solutions,
        1
    );
    assert!(Comparer::for_puzzle(&Puzzle::new(6)?).runs(2).run().is_ok());

    let lister = Lister::for_puzzle(&Puzzle::new(6)?);
    let all: Vec<Solution> = lister.run()?.collect::<Result<_, _>>()?;
    assert_eq!(all[0].columns(), [1, 3, 5, 0, 2, 4]);
    let others = [
        lister.clone().after(&all[0]),
        lister.clone().before(&all[1]),
        lister.clone().skip(2),
        lister.unique(),
    ];
    assert_eq!(others.map(|lister| lister.run().map(Iterator::count)), [Ok(3), Ok(1), Ok(2), Ok(1)]);
    Ok(())
}

#[test]
fn estimating() -> Result<(), Error> {
    let mut last = 0.0;
    let estimate =
        Estimator::new(12).samples(8192).seed(3).run_with_progress(|progress| last = progress.fraction)?;
    assert!((4.0..4.3).contains(&estimate.log10) && estimate.relative_error < 0.1 && last == 1.0);
    Ok(())
}

#[test]
fn reading_checking_and_writing() -> Result<(), Box<dyn std::error::Error>> {
    let board: Board = Reader::new().board("2 4 1 3".as_bytes())?;
    assert_eq!(Checker::for_puzzle(&Puzzle::new(4)?).check(&board)?.verdict, Verdict::Solution);
    let judgement = Judge::new(Rules::default()).all().run(&Reader::new(), "2 4 1 3".as_bytes())?;
    assert_eq!((judgement.verdict(), judgement.missing()), ("incomplete", Some(1)));

    let mut text = Vec::new();
    let mut writer = Writer::new(&mut text, Format::Array, &Puzzle::new(4)?)?;
    writer.write([1, 3, 0, 2])?;
    writer.flush()?;
    drop(writer);
    assert_eq!(text, b"[1,3,0,2]\n");
    assert_eq!(queens::to_text(&vec![1, 3, 0, 2].into(), Format::Fen)?, "1Q2/3Q/Q3/2Q1");
    Ok(())
}

#[test]
fn campaigns() -> Result<(), Box<dyn std::error::Error>> {
    let (dir, puzzle) = (tempfile::tempdir()?, Puzzle::new(12)?.block_main_diagonals());
    let campaign = Planner::for_puzzle(&puzzle).unique().plan_in(&dir)?;
    assert!(matches!(campaign.total(), Err(Error::Unfinished(_))));
    Worker::new(&campaign).run()?;
    assert_eq!(Campaign::open(&dir)?.total()?.solutions, 107);
    assert_eq!(Counter::for_puzzle(&puzzle).ledger(&dir).run()?.solutions, 760);
    assert_eq!(Recounter::new(&campaign).tasks([0]).run()?.tasks.len(), 1);
    assert!(!Auditor::new(&campaign).sample(4).run()?.has_fault());
    Ok(())
}
