//! `queens count`.

use std::time::Duration;

use queens::{Count, Counter, Kernel, Method, Puzzle};
use queens_board::check;
use serde::Serialize;

use crate::args::{self, Auto};
use crate::board::BoardArgs;
use crate::console::Console;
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
    /// The instruction set for colour-split
    #[arg(long, value_name = "K", default_value = "auto", value_parser = args::kernel())]
    kernel: Auto<Kernel>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "T", value_parser = args::whole_number::<usize>)]
    threads: Option<usize>,
    /// The most memory for colour-split to use, such as 500M or 4G [default: what helps, if the machine has it]
    #[arg(long, value_name = "SIZE", value_parser = args::bytes)]
    memory: Option<u64>,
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
    kernel: Option<&'static str>,
    threads: usize,
    work: String,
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
    let puzzle = args.board.puzzle(console)?;
    let count =
        args.counter(&puzzle).cancel_token(&signals.catch()?).run_with_progress(console.progress())?;
    let (report, dark_rows) =
        (Report::new(puzzle.size(), &count), args.dark_rows.map(|mask| format!("{mask:#x}")));
    let answer = Answer { report, unique: args.unique, dark_rows };
    console.result(&answer.report.count, &answer)?;
    if let Some(contradiction) = check::contradiction(&puzzle) {
        console.note(format_args!("No solution: {contradiction}."));
    }
    console.note(summary(args, &answer.report, &count));
    Ok(verdict(&count, console))
}

/// Warns loudly if a count differs from the published one.
pub fn verdict(count: &Count, console: &Console) -> Verdict {
    match count.published {
        Some(published) if count.solutions != published => {
            console.warning(format_args!(
                "THE COUNT {} DIFFERS FROM THE PUBLISHED {published}. Do not rely on it: the program, this machine \
                 or the publication is at fault. Please count again with another --kernel, and report it.",
                count.solutions
            ));
            Verdict::No
        }
        _ => Verdict::Answer,
    }
}

fn summary(args: &Args, report: &Report, count: &Count) -> String {
    let noun = if args.unique { "distinct solution" } else { "solution" };
    let solutions = match count.solutions.to_u128() {
        Some(solutions) => units::several(solutions, noun),
        None => format!("a {}-digit number of {noun}s", units::grouped(report.count.len() as u128)),
    };
    let rows = args.dark_rows.map(|mask| format!(" with dark rows {mask:#x}")).unwrap_or_default();
    let kernel = count.kernel.map(|kernel| format!(", {kernel}")).unwrap_or_default();
    let (time, threads) = (units::duration(count.elapsed), units::several(count.threads as u128, "thread"));
    let matches = if report.matches_published == Some(true) { "; matches the published value" } else { "" };
    format!("n = {}: {solutions}{rows} in {time} ({}{kernel}, {threads}){matches}", report.n, count.method)
}

impl Args {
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
        counter = with(counter, self.kernel.0, Counter::kernel);
        counter = with(counter, self.threads, Counter::threads);
        counter = with(counter, self.memory, Counter::memory);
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
            kernel: count.kernel.map(Kernel::name),
            threads: count.threads,
            work: count.work.to_string(),
            seconds: count.elapsed.as_secs_f64(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_that_differs_from_the_published_one_is_a_definite_no() {
        let (mut count, console) = (Counter::new(8).run().unwrap(), Console::new(true, false));
        assert_eq!(verdict(&count, &console), Verdict::Answer);
        count.solutions = 9_007_199_254_740_993.into();
        assert_eq!(verdict(&count, &console), Verdict::No);
        let json = serde_json::to_value(Report::new(8, &count)).unwrap();
        assert_eq!((&json["count"], &json["matches_published"]), (&"9007199254740993".into(), &false.into()));
    }
}
