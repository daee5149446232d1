//! `queens campaign plan`.

use std::path::PathBuf;

use queens_library::campaign::{Computations, Planner, remarks};
use queens_library::positions::Purpose;
use queens_library::{Error, Join, Rules, units};
use serde_json::json;

use crate::options::board::BoardArgs;
use crate::options::solutions::SolutionsArgs;
use crate::options::{With, values};
use crate::terminal::{Console, Failure, Verdict};

/// Start a long count in a folder
///
/// Planning the same count again changes nothing. Folders that are planned alike can be merged.
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  queens campaign plan q24 24
  queens campaign plan q29 29 --twice        against faulty memory and cores
  queens campaign plan q24 24 --tasks 20000  enough tasks for a thousand cores
  queens campaign plan q26 26 --numbering 1  tasks that suit the tree join
  queens campaign plan d24 24 --block main-diagonals
  queens campaign plan h36 36 --symmetric half-turn"
)]
pub struct Args {
    /// The folder; it is made if it is missing
    dir: PathBuf,
    #[command(flatten)]
    solutions: SolutionsArgs,
    /// Have every task computed two times, on different hosts
    #[arg(long)]
    twice: bool,
    /// Cut the count into at least this many tasks; smaller tasks cost more in all [default: chosen for N]
    #[arg(long, value_name = "K", value_parser = values::whole_number::<u64>)]
    tasks: Option<u64>,
    /// The colour split's tasks: 1 for the tree join and 2 for the star join, or 3 and 4 for those of a puzzle [default: that of the plan in DIR, or the fastest method's]
    #[arg(long, value_name = "1|2|3|4", value_parser = numbering)]
    numbering: Option<(Join, Kind)>,
    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Blank,
    Puzzle,
}

fn numbering(text: &str) -> Result<(Join, Kind), &'static str> {
    match text {
        "1" => Ok((Join::Tree, Kind::Blank)),
        "2" => Ok((Join::Star, Kind::Blank)),
        "3" => Ok((Join::Tree, Kind::Puzzle)),
        "4" => Ok((Join::Star, Kind::Puzzle)),
        _ => Err("it must be 1 or 2, or for a puzzle 3 or 4"),
    }
}

pub fn run(args: &Args, console: &Console) -> Result<Verdict, Failure> {
    let (puzzle, _) = args.board.puzzle(Purpose::Count, None, console)?;
    let kind =
        if puzzle.is_blank() && puzzle.rules() == Rules::default() { Kind::Blank } else { Kind::Puzzle };
    if args.numbering.is_some_and(|numbering| numbering.1 != kind) {
        return Err(Error::Invalid(
            "--numbering is 1 or 2 for a blank board of queens, and 3 or 4 for any other".into(),
        )
        .into());
    }
    let planner = Planner::for_puzzle(&puzzle)
        .when(args.solutions.unique, Planner::unique)
        .with(args.solutions.symmetric, Planner::symmetric)
        .computations(if args.twice { Computations::Twice } else { Computations::Once })
        .with(args.tasks, Planner::tasks)
        .with(args.numbering.map(|numbering| numbering.0), Planner::join);
    let campaign = planner.plan_in(&args.dir)?;
    let (fingerprint, seconds) = (campaign.fingerprint(), campaign.guessed_core_seconds());
    let object = json!({
        "n": campaign.size(), "tasks": campaign.tasks(), "twice": campaign.twice(), "fingerprint": fingerprint,
        "guessed_core_seconds": seconds, "numbering": campaign.numbering(), "question": campaign.question(),
        "method": campaign.method().name(),
    });
    console.result(format_args!("{}; fingerprint {fingerprint}", campaign.description()), &object)?;
    if args.tasks.is_some_and(|asked| campaign.tasks() < asked) {
        console.note("This board cannot be cut into more tasks than that.");
    }
    let (time, work) = (units::core_time(seconds), remarks::command("work", &args.dir));
    console.note(format_args!("A rough guess at the cost is {time}. {work} does the tasks."));
    Ok(Verdict::Answer)
}
