//! `queens check`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use queens::{Check, Checker, Error, Fault, Rules, Verdict};
use queens_library::support::{Finding, Tally};
use queens_library::units;
use serde::Serialize;

use crate::options::board::{self, Input, ReadArgs};
use crate::options::values;
use crate::terminal::{self, Console, Failure, Signals, StopAtOnce};

/// Judge a board, or a file of many
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  echo 2 4 1 3 | queens check                      a list, grid, matrix, FEN or other format
  echo b4 d5 | queens check --size 8               safe so far, but unfinished
  ./my-solver 8 | queens check                     many solutions: are all right, and all different?
  queens check answer.txt --instance puzzle.param  does it solve this puzzle?

The exit status is 0 only if every board is a whole solution, and none is repeated."
)]
pub struct Args {
    /// The file to read [default: standard input]
    file: Option<PathBuf>,
    /// The side of the board, where the file does not tell it
    #[arg(long, value_name = "N", value_parser = values::whole_number::<usize>, help_heading = "Board")]
    size: Option<usize>,
    /// A puzzle whose given queens and forbidden squares must be respected
    #[arg(long, value_name = "FILE", help_heading = "Board")]
    instance: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadArgs,
}

pub fn run(args: &Args, console: &Console, _: &Signals) -> Result<terminal::Verdict, Failure> {
    let (_stop, start, rules) = (StopAtOnce::new()?, Instant::now(), args.reading.rules()?);
    let file = args.file.as_deref().unwrap_or(Path::new("-"));
    if args.instance.as_deref().is_some_and(board::is_standard_input) && board::is_standard_input(file) {
        return Err(Error::Invalid("the board and --instance cannot both be standard input".into()).into());
    }
    let puzzle = args.reading.puzzle(args.instance.as_deref(), args.size, "--instance", None, console)?;
    let checker = puzzle.as_ref().map_or_else(|| Checker::new(rules), Checker::for_puzzle);
    Input::prompt(file, console);
    let (input, source) = Input::open(file)?;
    let size = puzzle.map(|puzzle| puzzle.size()).or(args.size);
    let mut source = args.reading.reader(size).boards(source);
    let tally = Tally::of(source.by_ref().map(|board| board.map_err(|error| input.blame(error))), checker)?;
    let seconds = start.elapsed();
    let printed =
        console.result(text(&tally, rules), &report(&tally, rules, source.titles(), seconds.as_secs_f64()));
    // Scripts ask for the status, so a closed pipe must not turn a fault into success.
    if tally.is_clean() || printed.as_ref().is_err_and(|error| error.kind() != std::io::ErrorKind::BrokenPipe)
    {
        printed?;
    }
    let titles = match source.titles() {
        0 => String::new(),
        count => format!("; passed over {} of other text", units::several(count as u128, "line")),
    };
    let boards = units::several(tally.boards as u128, "board");
    console.note(format_args!("checked {boards} in {}{titles}", units::duration(seconds)));
    Ok(if tally.is_clean() { terminal::Verdict::Answer } else { terminal::Verdict::No })
}

fn text(tally: &Tally, rules: Rules) -> String {
    if let Some(only) = tally.only() {
        let Check { faults, attacks, breaches, .. } = &only.check;
        let named = faults.iter().map(|fault| fault.describe(only.n));
        return lines(headline(only, rules), named, attacks + breaches);
    }
    let (boards, faulty) = (tally.boards, tally.attacked + tally.breaking);
    let summary = if tally.is_clean() {
        format!("valid: {boards} solutions, all different")
    } else {
        format!(
            "not all are different solutions: of {boards} boards, {} distinct, {} repeated, {} unfinished, \
                 {faulty} faulty",
            tally.solutions, tally.repeats, tally.unfinished
        )
    };
    lines(
        summary,
        tally.problems.iter().map(|finding| brief(finding, rules)),
        (boards - tally.solutions) as u64,
    )
}

fn report(tally: &Tally, rules: Rules, titles: usize, seconds: f64) -> Report {
    let worst = [
        (tally.attacked, Verdict::Attacks.name()),
        (tally.breaking, Verdict::BreaksPuzzle.name()),
        (tally.unfinished, Verdict::Unfinished.name()),
        (tally.repeats, "repeats"),
    ];
    Report {
        valid: tally.is_clean(),
        verdict: worst.iter().find(|(count, _)| *count > 0).map_or(Verdict::Solution.name(), |it| it.1),
        n: tally.size(),
        piece: rules.piece.name(),
        torus: rules.torus,
        boards: tally.boards.to_string(),
        solutions: tally.solutions.to_string(),
        repeats: tally.repeats.to_string(),
        unfinished: tally.unfinished.to_string(),
        faulty: (tally.attacked + tally.breaking).to_string(),
        problems: tally.problems.iter().map(problem).collect(),
        titles: titles.to_string(),
        method: "occupied-lines",
        seconds,
    }
}

/// A headline, and under it the `named` of `total` things.
fn lines(headline: String, named: impl ExactSizeIterator<Item = String>, total: u64) -> String {
    let more = total - named.len() as u64;
    let more = (more > 0).then(|| format!("and {} more", units::grouped(more.into())));
    named.chain(more).fold(headline, |text, line| text + "\n  " + &line)
}

fn headline(finding: &Finding, rules: Rules) -> String {
    let (n, piece, check) = (finding.n, rules.piece.name(), &finding.check);
    let shape = if rules.torus { "torus" } else { "board" };
    match check.verdict {
        Verdict::Solution => {
            format!("valid: a solution with {} on a {shape} of size {n}", units::several(n as u128, piece))
        }
        Verdict::Unfinished => format!("unfinished: safe so far, with {} of {n} {piece}s", check.pieces),
        Verdict::Attacks => format!("invalid: {}", units::several(check.attacks.into(), "attack")),
        _ => {
            format!("invalid: it breaks the puzzle in {}", units::several(check.breaches.into(), "place"))
        }
    }
}

fn brief(finding: &Finding, rules: Rules) -> String {
    let more = (finding.check.attacks + finding.check.breaches).saturating_sub(1);
    let what = match (finding.check.repeats, finding.check.faults.first()) {
        (Some(first), _) => format!("repeats line {first}"),
        (_, Some(fault)) if more == 0 => fault.describe(finding.n),
        (_, Some(fault)) => {
            format!("{}, and {}", fault.describe(finding.n), units::several(more.into(), "more fault"))
        }
        _ => headline(finding, rules),
    };
    format!("line {}: {what}", finding.line.unwrap_or_default())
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
        verdict: finding.check.verdict.name(),
        pieces: finding.check.pieces,
        attacks: finding.check.attacks.to_string(),
        breaches: finding.check.breaches.to_string(),
        faults: finding.check.faults.iter().map(fault).collect(),
        repeats_line: finding.check.repeats,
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
    titles: String,
    method: &'static str,
    seconds: f64,
}

#[derive(Serialize)]
struct Problem {
    line: Option<usize>,
    verdict: &'static str,
    pieces: usize,
    attacks: String,
    breaches: String,
    faults: Vec<NamedFault>,
    repeats_line: Option<usize>,
}

#[derive(Serialize)]
struct NamedFault {
    kind: &'static str,
    squares: Vec<String>,
    along: Option<&'static str>,
}
