//! Which search runs when.
//!
//! Quick arguments go first. Then the searches take turns, each twice as long as its last, and each goes on
//! where it stopped. So a board takes a small multiple of the time of whichever search suits it best.

use queens_board::{Piece, Puzzle, Square};
use queens_count::{CancelToken, Cancelled};

use super::bitmask::Bitmask;
use super::cover::{self, Cover};
use super::open::OpenBoard;
use super::repair::Repair;
use super::sat::Sat;
use super::{Halt, Outcome, Verdict, check_size, matching, torus};

/// Local search fills a loose board in a fraction of this many steps for each empty row.
const OPENING_STEPS_PER_ROW: u64 = 256;
/// The steps of each search in the first round.
const BITMASK_TURN: u64 = 16_000;
const REPAIR_TURN: u64 = 40_000;
const SAT_TURN: u64 = 50;
/// Most small boards are settled in less time than it takes to set the SAT solver up.
const FIRST_SAT_ROUND: u32 = 3;
/// When local search gives up, where it is the only search.
const LAST_STEP: u64 = 1 << 30;

/// Settles the puzzle with `queens` in place of its own.
pub fn decide(puzzle: &Puzzle, queens: &[Square], seed: u64, cancel: &CancelToken) -> Result<Outcome, Halt> {
    attempt(puzzle, queens, seed, u32::MAX, cancel)?.ok_or_else(|| {
        Halt::GaveUp(format!(
            "local search found no solution, and a search that could prove there is none takes at most {} \
             empty rows and {} open squares",
            cover::MAX_ROWS,
            cover::MAX_SQUARES
        ))
    })
}

/// The same, but `None` if `rounds` rounds were not enough or the search gave up.
pub fn attempt(
    puzzle: &Puzzle,
    queens: &[Square],
    seed: u64,
    rounds: u32,
    cancel: &CancelToken,
) -> Result<Option<Outcome>, Halt> {
    check_size(puzzle)?;
    cancel.check()?;
    let Ok(board) = OpenBoard::new(puzzle, queens) else {
        return Ok(Some(Outcome { solution: None, method: "givens", steps: 0 }));
    };
    let (verdict, method, steps) = match use_arithmetic(&board, queens, seed, cancel)? {
        Verdict::Undecided => search(&board, seed, rounds, cancel)?,
        verdict => (verdict, "arithmetic", 0),
    };
    Ok(match verdict {
        Verdict::Solved(queens) => Some(Outcome { solution: Some(board.solution(&queens)), method, steps }),
        Verdict::Impossible => Some(Outcome { solution: None, method, steps }),
        Verdict::Undecided => None,
    })
}

fn use_arithmetic(
    board: &OpenBoard,
    queens: &[Square],
    seed: u64,
    cancel: &CancelToken,
) -> Result<Verdict, Cancelled> {
    if torus::is_impossible(board.geometry) {
        return Ok(Verdict::Impossible);
    }
    // Lines are few and regular, so they are kept for boards too large to search.
    if board.geometry.rules.torus && board.geometry.n > torus::SEARCHABLE {
        return Ok(torus::find_line(board, queens, seed, cancel)?.map_or(Verdict::Undecided, Verdict::Solved));
    }
    Ok(Verdict::Undecided)
}

/// The verdict, the method that reached it, and the steps of all.
fn search(
    board: &OpenBoard,
    seed: u64,
    rounds: u32,
    cancel: &CancelToken,
) -> Result<(Verdict, &'static str, u64), Cancelled> {
    let opening = OPENING_STEPS_PER_ROW * board.empty_rows().len() as u64;
    let mut repair = Repair::new(board, seed);
    let verdict = repair.run(opening, cancel)?;
    if verdict != Verdict::Undecided {
        return Ok((verdict, "local-search", repair.steps));
    }
    match matching::pair_up(board, &repair.queens(), cancel)? {
        None => return Ok((Verdict::Impossible, "matching", repair.steps)),
        Some(rooks) if board.geometry.rules.piece == Piece::Rook => {
            return Ok((Verdict::Solved(rooks), "matching", repair.steps));
        }
        Some(_) => {}
    }

    let cover = Cover::new(board, seed, cancel)?;
    let mut bitmask = cover.as_ref().and_then(Bitmask::new);
    let mut sat = None;
    let (mut verdict, mut method) = (Verdict::Undecided, "");
    for round in 0..rounds {
        let scale = 1 << round.min(20);
        if let Some(bitmask) = &mut bitmask {
            (verdict, method) = (bitmask.run(BITMASK_TURN * scale, cancel)?, "propagation");
        }
        if verdict == Verdict::Undecided {
            (verdict, method) = (repair.run(REPAIR_TURN * scale, cancel)?, "local-search");
        }
        if let (Verdict::Undecided, Some(cover), FIRST_SAT_ROUND..) = (&verdict, &cover, round) {
            let sat = match &mut sat {
                Some(sat) => sat,
                None => sat.insert(Sat::new(cover, cancel)?),
            };
            (verdict, method) = (sat.run(SAT_TURN * scale)?, "sat");
        }
        if verdict != Verdict::Undecided || (cover.is_none() && repair.steps > opening + LAST_STEP) {
            break;
        }
    }
    let steps = repair.steps + bitmask.map_or(0, |search| search.steps) + sat.map_or(0, |sat| sat.steps());
    Ok((verdict, method, steps))
}
