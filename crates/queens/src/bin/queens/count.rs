//! `queens count`.

use std::path::PathBuf;
use std::time::Duration;

use queens::{Count, Counter, Error, Join, Method, Puzzle, Rules};
use queens_board::{check, published};
use serde::Serialize;

use crate::args::{self, Auto};
use crate::board::BoardArgs;
use crate::campaign::work::{self, Spell};
use crate::console::Console;
use crate::deadline::within;
use crate::engines::EngineArgs;
use crate::exit::{Failure, Verdict};
use crate::signals::Signals;
use crate::units;

/// Count the solutions
///
/// A blank board may have up to 32 rows. A larger one can be counted if enough is given, or if it is for rooks.
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  queens count 20                     all solutions, on all cores
  queens count 24 --ledger q24        stop at any time, and run it again to go on
  queens count 22 --device gpu        on the GPU, if it was built with the feature gpu
  queens count 12 --unique            up to rotation and reflection
  queens count 8 --place b4,d5        those that keep these queens
  queens count 14 --piece superqueen  with another piece
  queens count 10 --method array      with textbook backtracking
  queens count 25 --dark-rows bd7894  one term of the sum, to compare with another program"
)]
pub struct Args {
    /// Count rotations and reflections of a solution as one
    #[arg(long)]
    unique: bool,
    /// Count only solutions whose dark queens (row + column even, from 0) lie in exactly these rows; bit r is row r
    #[arg(long, value_name = "HEX", value_parser = args::hex_mask)]
    dark_rows: Option<u64>,
    /// How to count a blank board of queens, from the slowest method to the fastest
    #[arg(long, value_name = "M", default_value = "auto", value_parser = args::method())]
    method: Auto<Method>,
    /// How colour-split counts each colour: tree is faster on small boards, and star on large ones
    #[arg(long, value_name = "J", default_value = "auto", value_parser = args::join())]
    join: Auto<Join>,
    #[command(flatten)]
    engines: EngineArgs,
    /// Keep the work in this folder, and go on from there if the count was stopped
    #[arg(long, value_name = "DIR")]
    ledger: Option<PathBuf>,
    /// Give up after this long, with exit status 3
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    board: BoardArgs,
}

/// What `--json` prints about a count. Counts are strings, since they pass 2^53.
#[derive(Serialize)]
pub struct Report {
    n: usize,
    count: String,
    published: Option<String>,
    matches_published: Option<bool>,
    method: &'static str,
    join: Option<&'static str>,
    kernel: Option<String>,
    threads: usize,
    work: Option<String>,
    seconds: f64,
}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    report: Report,
    unique: bool,
    dark_rows: Option<String>,
}

pub fn run(args: &Args, console: &Console, signals: &Signals) -> Result<Verdict, Failure> {
    let (puzzle, cancel) = (args.board.puzzle(console)?, signals.catch()?);
    let report = match &args.ledger {
        Some(dir) => {
            if let Some(reason) = args.no_ledger(&puzzle) {
                return Err(Error::Invalid(format!("--ledger {reason}")).into());
            }
            let counted = within(args.time_limit, &cancel, |cancel| {
                work::count(puzzle.size(), dir, args.join.0, &args.engines, console, cancel)
            });
            match counted? {
                Ok((total, spell)) => Report::of_campaign(total, &spell),
                Err(verdict) => return Ok(verdict),
            }
        }
        None => {
            let advice = match args.no_ledger(&puzzle) {
                Some(_) => "Ctrl-C stops it.",
                None => {
                    "Ctrl-C stops it and loses the work; with `--ledger DIR`, a count can be stopped and resumed."
                }
            };
            let counter = args.counter(&puzzle).cancel_token(&cancel);
            if args.engines.gpus()?.is_some() {
                args.engines.check()?;
                counter.check_for_engines()?;
                let mut engines = args.engines.start(puzzle.size(), None, 0, console, &cancel)?;
                let name = engines[0].name().to_owned();
                let engines = engines.iter_mut().map(|engine| engine.as_mut() as _).collect();
                Report::on_engine(puzzle.size(), &counter.run_on(engines, console.progress(advice))?, &name)
            } else {
                Report::new(puzzle.size(), &counter.run_with_progress(console.progress(advice))?)
            }
        }
    };
    let answer =
        Answer { report, unique: args.unique, dark_rows: args.dark_rows.map(|mask| format!("{mask:#x}")) };
    console.result(&answer.report.count, &answer)?;
    if let Some(contradiction) = check::contradiction(&puzzle) {
        console.note(format_args!("No solution: {contradiction}."));
    }
    console.note(summary(args, &answer.report));
    Ok(compare(&answer.report.count, answer.report.published.as_ref(), console))
}

/// Warns loudly if a count differs from the published one.
pub fn compare(count: impl ToString, published: Option<impl ToString>, console: &Console) -> Verdict {
    match (count.to_string(), published.map(|published| published.to_string())) {
        (count, Some(published)) if count != published => {
            console.warning(format_args!(
                "THE COUNT {count} DIFFERS FROM THE PUBLISHED {published}. Do not rely on it: the program, this machine \
                 or the publication is at fault. Please count again with another --kernel, and report it."
            ));
            Verdict::No
        }
        _ => Verdict::Answer,
    }
}

fn summary(args: &Args, report: &Report) -> String {
    let noun = if args.unique { "distinct solution" } else { "solution" };
    let solutions = match report.count.parse() {
        Ok(solutions) => units::several(solutions, noun),
        Err(_) => format!("a {}-digit number of {noun}s", units::grouped(report.count.len() as u128)),
    };
    let rows = args.dark_rows.map(|mask| format!(" with dark rows {mask:#x}")).unwrap_or_default();
    let kernel = report.kernel.as_ref().map(|kernel| format!(", {kernel}")).unwrap_or_default();
    let time = units::duration(Duration::from_secs_f64(report.seconds));
    let threads = units::several(report.threads as u128, "thread");
    let matches = if report.matches_published == Some(true) { "; matches the published value" } else { "" };
    format!("n = {}: {solutions}{rows} in {time} ({}{kernel}, {threads}){matches}", report.n, report.method)
}

impl Args {
    /// Why this count cannot keep a ledger, if it cannot.
    fn no_ledger(&self, puzzle: &Puzzle) -> Option<&'static str> {
        if !puzzle.is_blank() || puzzle.rules() != Rules::default() {
            Some("is for a blank board of ordinary queens")
        } else if self.unique || self.dark_rows.is_some() {
            Some("is for counting all solutions, not only the unique ones or those with given dark rows")
        } else if self.method.0.is_some_and(|method| method != Method::ColourSplit) {
            Some("is for the colour-split method only")
        } else {
            None
        }
    }

    fn counter(&self, puzzle: &Puzzle) -> Counter {
        fn with<T>(counter: Counter, option: Option<T>, set: impl FnOnce(Counter, T) -> Counter) -> Counter {
            match option {
                Some(value) => set(counter, value),
                None => counter,
            }
        }
        let mut counter = Counter::for_puzzle(puzzle);
        if self.unique {
            counter = counter.unique();
        }
        counter = with(counter, self.dark_rows, Counter::dark_rows);
        counter = with(counter, self.method.0, Counter::method);
        counter = with(counter, self.join.0, Counter::join);
        counter = with(counter, self.engines.kernel.0, Counter::kernel);
        counter = with(counter, self.engines.threads, Counter::threads);
        counter = with(counter, self.engines.memory, Counter::memory);
        with(counter, self.time_limit, Counter::time_limit)
    }
}

impl Report {
    pub fn new(n: usize, count: &Count) -> Self {
        Self {
            n,
            count: count.solutions.to_string(),
            published: count.published.map(|published| published.to_string()),
            matches_published: count.published.map(|published| count.solutions == published),
            method: count.method.name(),
            join: count.join.map(Join::name),
            kernel: count.kernel.map(|kernel| kernel.name().into()),
            threads: count.threads,
            work: Some(count.work.to_string()),
            seconds: count.elapsed.as_secs_f64(),
        }
    }

    /// Of a count that was given to engines, which do not tell their work.
    pub fn on_engine(n: usize, count: &Count, name: &str) -> Self {
        Self { kernel: Some(name.into()), work: None, ..Self::new(n, count) }
    }

    fn of_campaign(total: u128, spell: &Spell) -> Self {
        let n = spell.ledger.campaign().n();
        let published = published::solutions(n);
        Self {
            n,
            count: total.to_string(),
            published: published.map(|published| published.to_string()),
            matches_published: published.map(|published| total == published),
            method: Method::ColourSplit.name(),
            join: Some(spell.join.name()),
            kernel: Some(spell.kernel.clone()),
            threads: spell.threads,
            work: None,
            seconds: spell.elapsed.as_secs_f64(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_that_differs_from_the_published_one_is_a_definite_no() {
        let (mut count, console) = (Counter::new(8).run().unwrap(), Console::new(true, false));
        assert_eq!(compare(&count.solutions, count.published, &console), Verdict::Answer);
        count.solutions = 9_007_199_254_740_993.into();
        assert_eq!(compare(&count.solutions, count.published, &console), Verdict::No);
        let json = serde_json::to_value(Report::new(8, &count)).unwrap();
        assert_eq!((&json["count"], &json["matches_published"]), (&"9007199254740993".into(), &false.into()));
    }
}
