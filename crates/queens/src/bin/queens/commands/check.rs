//! `queens check`.

use std::time::{Duration, Instant};

use queens::{Fault, Verdict};
use queens_library::support::{Finding, Judge, Judgement};
use queens_library::units;
use serde::Serialize;

use crate::options::answer::AnswerArgs;
use crate::options::values;
use crate::terminal::{self, Console, Failure, StopAtOnce};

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

pub fn run(args: &Args, console: &Console) -> Result<terminal::Verdict, Failure> {
    let (_stop, start, &Args { all, unique, time_limit, .. }) = (StopAtOnce::new()?, Instant::now(), args);
    let judgement = args.answer.read(console, |judge, reader, source| {
        Judge { all, unique, time_limit, ..judge }.run(reader, source, |_, _| ())
    })?;
    let (seconds, is_valid) = (start.elapsed(), judgement.is_valid());
    let printed = console.result(judgement.text(), &report(&judgement, seconds.as_secs_f64()));
    // Scripts ask for the status, so a closed pipe must not turn a fault into success.
    if is_valid || printed.as_ref().is_err_and(|error| error.kind() != std::io::ErrorKind::BrokenPipe) {
        printed?;
    }
    judgement.remarks().into_iter().for_each(|remark| console.note(remark));
    let boards = units::several(judgement.tally.boards as u128, "board");
    console.note(format_args!("checked {boards} in {}; {}", units::duration(seconds), judgement.reading()));
    Ok(if is_valid { terminal::Verdict::Answer } else { terminal::Verdict::No })
}

fn report(judgement: &Judgement, seconds: f64) -> Report {
    let Judgement { tally, rules, titles, coverage, .. } = judgement;
    let worst = [
        (tally.attacked, Verdict::Attacks.name()),
        (tally.breaking, Verdict::BreaksPuzzle.name()),
        (tally.unfinished, Verdict::Unfinished.name()),
        (tally.repeats, "repeats"),
        (judgement.is_incomplete().into(), "incomplete"),
    ];
    Report {
        valid: judgement.is_valid(),
        verdict: worst.iter().find(|(count, _)| *count > 0).map_or(Verdict::Solution.name(), |it| it.1),
        n: judgement.n,
        piece: rules.piece.name(),
        torus: rules.torus,
        boards: tally.boards.to_string(),
        solutions: tally.solutions.to_string(),
        repeats: tally.repeats.to_string(),
        unfinished: tally.unfinished.to_string(),
        faulty: (tally.attacked + tally.breaking).to_string(),
        problems: tally.problems.iter().map(problem).collect(),
        expected: coverage.expected.map(|expected| expected.to_string()),
        missing: judgement.missing().map(|missing| missing.to_string()),
        first_missing: coverage.first_missing.as_ref().map(|solution| solution.columns().into()),
        patterns: judgement.patterns(),
        read_as: tally.readings.clone(),
        titles: titles.to_string(),
        method: "occupied-lines",
        seconds,
    }
}

fn problem(finding: &Finding) -> Problem {
    let fault = |fault: &Fault| {
        let (kind, squares, along) = match *fault {
            Fault::Attack { first, second, line } => ("attack", vec![first, second], Some(line.name())),
            Fault::Blocked(square) => ("blocked", vec![square], None),
            Fault::Excluded(square) => ("excluded", vec![square], None),
            Fault::Missing(square) => ("missing", vec![square], None),
            _ => ("other", Vec::new(), None),
        };
        NamedFault { kind, squares: squares.iter().map(|square| square.name(finding.n)).collect(), along }
    };
    Problem {
        line: finding.line,
        board: finding.number,
        verdict: finding.check.verdict.name(),
        pieces: finding.check.pieces,
        attacks: finding.check.attacks.to_string(),
        breaches: finding.check.breaches.to_string(),
        faults: finding.check.faults.iter().map(fault).collect(),
        repeats_line: finding.check.repeats,
        repeats_board: finding.repeats_number,
    }
}

/// What `--json` prints, for one board as for many.
#[derive(Serialize)]
struct Report {
    valid: bool,
    verdict: &'static str,
    n: Option<usize>,
    piece: &'static str,
    torus: bool,
    boards: String,
    solutions: String,
    repeats: String,
    unfinished: String,
    faulty: String,
    problems: Vec<Problem>,
    expected: Option<String>,
    missing: Option<String>,
    first_missing: Option<Vec<u32>>,
    patterns: Vec<String>,
    read_as: Vec<String>,
    titles: String,
    method: &'static str,
    seconds: f64,
}

#[derive(Serialize)]
struct Problem {
    line: Option<usize>,
    board: usize,
    verdict: &'static str,
    pieces: usize,
    attacks: String,
    breaches: String,
    faults: Vec<NamedFault>,
    repeats_line: Option<usize>,
    repeats_board: Option<usize>,
}

#[derive(Serialize)]
struct NamedFault {
    kind: &'static str,
    squares: Vec<String>,
    along: Option<&'static str>,
}
