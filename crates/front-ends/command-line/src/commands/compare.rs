//! `queens compare`.

use std::time::{Duration, Instant};

use queens_library::course::Tunable;
use queens_library::positions::Purpose;
use queens_library::{Comparer, Method, units};

use crate::options::board::BoardArgs;
use crate::options::tuning::TuningArgs;
use crate::options::{With, values};
use crate::terminal::{Console, Failure, Signals, Verdict};

/// Measure methods of search over many runs: how often they succeed, in how many steps, and how fast
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  queens compare 8                                          the seven methods of a first course on search
  queens compare 8 --methods hill-climbing --runs 100000    it solves 14% of its starts
  queens compare 8 --methods hill-climbing --sideways 100   and 94% with sideways moves
  queens compare 20 --methods pruned,mrv --format svg       as a chart"
)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    /// The methods, with commas between them [default: those from forward-checking on that take the board]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = values::named(Method::SOLVING, Method::name))]
    methods: Option<Vec<Method>>,
    /// How often to run each [default: 1,000]
    #[arg(long, value_name = "K", value_parser = values::whole_number::<u64>)]
    runs: Option<u64>,
    /// Which runs to make [default: a new seed, named in the summary]
    #[arg(long, value_name = "S", value_parser = values::whole_number::<u64>)]
    seed: Option<u64>,
    /// How to write the figures [default: table]
    #[arg(long, value_name = "F", ignore_case = true)]
    format: Option<Layout>,
    /// How many threads to use; it makes a difference only to the times [default: one for each core]
    #[arg(long, value_name = "T", value_parser = values::whole_number::<usize>)]
    threads: Option<usize>,
    /// Give up after this long, with exit status 3
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    tuning: TuningArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Layout {
    Table,
    Csv,
    Svg,
}

pub fn run(args: &Args, console: &Console, signals: &Signals) -> Result<Verdict, Failure> {
    let (puzzle, time_left) = args.board.puzzle(Purpose::Puzzle, args.time_limit, console)?;
    let comparer = Comparer::for_puzzle(&puzzle)
        .with(args.methods.clone(), Comparer::methods)
        .with(args.runs, Comparer::runs)
        .with(args.seed, Comparer::seed)
        .with(args.threads, Comparer::threads)
        .with(time_left, Comparer::time_limit)
        .tuning(args.tuning.tuning())
        .cancel_token(&signals.catch()?);
    let start = Instant::now();
    let comparison = comparer.run_with_progress(console.progress("Fewer --runs or --methods end sooner."))?;
    let text = match args.format {
        None | Some(Layout::Table) => comparison.table(),
        Some(Layout::Csv) => comparison.csv(),
        Some(Layout::Svg) => comparison.svg(),
    };
    console.result(text.trim_end(), &comparison)?;
    let is_left_out = |method: &&Method| comparison.methods.iter().all(|row| row.method != **method);
    let left_out: Vec<_> = Method::COURSE.iter().filter(is_left_out).map(|method| method.name()).collect();
    if args.methods.is_none() && !left_out.is_empty() {
        console.note(format_args!("left out, since they do not take this board: {}", left_out.join(", ")));
    }
    let (runs, time) =
        (units::several(comparison.methods[0].runs.into(), "run"), units::duration(start.elapsed()));
    console.note(format_args!(
        "n = {}: {runs} of each method in {time} (--seed {})",
        comparison.n, comparison.seed
    ));
    Ok(Verdict::Answer)
}
