//! `queens puzzle`.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use queens_library::support::{Sheet, short_seed, unfinished};
use queens_library::units;
use queens_library::{Error, Format, Puzzle, PuzzleMaker, Solver};
use serde_json::json;

use crate::options::format::LARGEST_DEFAULT_DRAWING;
use crate::options::{With, values};
use crate::terminal::{Console, Failure, Signals, Verdict};

const MAX_PUZZLES: u64 = 1000;

/// Make a puzzle: given queens that have exactly one completion, and of which none can be spared
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  queens puzzle 8                                                   a new one
  queens puzzle 8 --seed 7 | queens solve --from -                  the answer to one
  queens puzzle 8 --limit 6 | queens draw --format svg > sheet.svg  a sheet to print"
)]
pub struct Args {
    /// The side of the board, up to 1,000
    #[arg(value_parser = values::whole_number::<usize>)]
    n: usize,
    /// The same seed gives the same puzzle [default: a new one, which is reported]
    #[arg(long, value_name = "S", value_parser = values::whole_number::<u64>)]
    seed: Option<u64>,
    /// Make this many, with the seeds from S up
    #[arg(long, value_name = "K", default_value = "1", value_parser = values::whole_number::<u64>)]
    limit: u64,
    /// How to write it [default: list, or board for a small one on a terminal]
    #[arg(long, value_name = "F", value_parser = values::named(Format::ALL, Format::name), ignore_case = true)]
    format: Option<Format>,
    /// Give up after this long, with exit status 3
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time_limit: Option<Duration>,
}

pub fn run(args: &Args, console: &Console, signals: &Signals) -> Result<Verdict, Failure> {
    signals.exit_at_once()?;
    let (n, limit, first, start) = (args.n, args.limit, args.seed.unwrap_or_else(short_seed), Instant::now());
    if !(1..=MAX_PUZZLES).contains(&limit) {
        return Err(Error::Invalid(format!("--limit must be from 1 to {MAX_PUZZLES}, not {limit}")).into());
    }
    let draws = n <= LARGEST_DEFAULT_DRAWING && io::stdout().is_terminal();
    let (format, mut sheet) =
        (args.format.unwrap_or(if draws { Format::Board } else { Format::List }), Vec::new());
    for seed in (0..limit).map(|place| first.wrapping_add(place)) {
        let time_left = args.time_limit.map(|limit| limit.saturating_sub(start.elapsed()));
        let puzzle = PuzzleMaker::new(n).seed(seed).with(time_left, PuzzleMaker::time_limit).run()?;
        if console.json {
            print_json(n, seed, puzzle.as_ref(), console)?;
        }
        match puzzle {
            None => {
                console.note(format_args!("n = {n}: no puzzle, since this board has no solution"));
                return Ok(Verdict::No);
            }
            Some(_) if console.json => {}
            Some(puzzle) if format == Format::Svg => sheet.push(puzzle),
            Some(puzzle) => print(&puzzle, format, seed != first, console)?,
        }
    }
    if !sheet.is_empty() {
        Sheet::of_puzzles(sheet).write(&mut io::stdout().lock(), format)?;
    }
    match format {
        Format::Array if !console.json => console.note("To read it back, give --base 0."),
        Format::Algebraic if !console.json => console.note("To read it back, give the size."),
        _ => {}
    }
    let what = if limit == 1 {
        "a puzzle with seed".into()
    } else {
        format!("{limit} puzzles, with the seeds from")
    };
    console.note(format_args!("n = {n}: {what} {first} ({})", units::duration(start.elapsed())));
    Ok(Verdict::Answer)
}

fn print(puzzle: &Puzzle, format: Format, follows_another: bool, console: &Console) -> io::Result<()> {
    // Only the boards of size 0 and 1 have no given queen, and the other formats need one.
    let text =
        unfinished::write(puzzle, format).map_or_else(|_| ".".repeat(puzzle.size()), |written| written.text);
    let gap = if follows_another && format == Format::Board { "\n" } else { "" };
    console.write(format!("{gap}{text}\n").as_bytes())
}

fn print_json(n: usize, seed: u64, puzzle: Option<&Puzzle>, console: &Console) -> Result<(), Failure> {
    let given = puzzle.map(|puzzle| {
        let mut columns = vec![None; n];
        puzzle.queens().iter().for_each(|queen| columns[queen.row] = Some(queen.column));
        columns
    });
    let solved = puzzle.map(|puzzle| Solver::for_puzzle(puzzle).run()).transpose()?;
    let solution = solved.and_then(|solved| solved.solution).map(|found| found.columns().collect::<Vec<_>>());
    Ok(console
        .result("", &json!({ "n": n, "seed": seed.to_string(), "given": given, "solution": solution }))?)
}
