//! `queens check`.

use std::time::{Duration, Instant};

use queens_library::report::CheckReport;
use queens_library::support::Judge;
use queens_library::units;

use crate::options::answer::AnswerArgs;
use crate::options::values;
use crate::terminal::{Console, Failure, StopAtOnce, Verdict};

/// Judge a board, or a file of many
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  echo 2 4 1 3 | queens check                      a list, grid, matrix, FEN or other format
  echo b4 d5 | queens check --size 8               safe so far, but unfinished
  ./my-solver 8 | queens check                     many solutions: are all right, and all different?
  ./my-solver 8 | queens check --all               and is none missing?
  queens check answer.txt --instance puzzle.param  does it solve this puzzle?

The exit status is 0 only if every board is a whole solution, and none is repeated."
)]
pub struct Args {
    /// Every solution must be there, exactly once
    #[arg(long)]
    all: bool,
    /// Count rotations and reflections of a solution as one
    #[arg(long)]
    unique: bool,
    /// Give up the search for a missing solution after this long, with exit status 3
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, requires = "all")]
    time_limit: Option<Duration>,
    #[command(flatten)]
    answer: AnswerArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<Verdict, Failure> {
    let (_stop, start, &Args { all, unique, time_limit, .. }) = (StopAtOnce::new()?, Instant::now(), args);
    let judgement = args.answer.read(console, |judge, reader, source| {
        Judge { all, unique, time_limit, ..judge }.run(reader, source, |_, _| ())
    })?;
    let (seconds, is_valid) = (start.elapsed(), judgement.is_valid());
    let printed = console.result(judgement.text(), &CheckReport::new(&judgement, seconds.as_secs_f64()));
    // Scripts ask for the status, so a closed pipe must not turn a fault into success.
    if is_valid || printed.as_ref().is_err_and(|error| error.kind() != std::io::ErrorKind::BrokenPipe) {
        printed?;
    }
    judgement.remarks().into_iter().for_each(|remark| console.note(remark));
    let boards = units::several(judgement.tally.boards as u128, "board");
    console.note(format_args!("checked {boards} in {}; {}", units::duration(seconds), judgement.reading()));
    Ok(if is_valid { Verdict::Answer } else { Verdict::No })
}
