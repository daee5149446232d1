//! Which search runs when.
//!
//! Quick arguments go first. Then the searches take turns, each twice as long as its last, and each goes on
//! where it stopped. So a board takes a small multiple of the time of whichever search suits it best.

use queens_board::{CancelToken, Cancelled, Piece, Puzzle, Square};

use super::bitmask::Bitmask;
use super::cover::{self, Cover};
use super::open::OpenBoard;
use super::repair::Repair;
use super::sat::Sat;
use super::{Halt, Outcome, Verdict, check_size, matching, torus};

/// Local search fills a loose board in a fraction of this many steps for each empty row.
const OPENING_STEPS_PER_ROW: u64 = 256;
/// The steps of each search in the first round. They share the time about 7 : 2 : 1, since the bit-mask
/// search settles hard random boards tens of times faster than the SAT solver.
const BITMASK_TURN: u64 = 16_000;
const REPAIR_TURN: u64 = 32_000;
const SAT_TURN: u64 = 16;
/// Where the board is too large for the bit-mask search.
const LONG_SAT_TURN: u64 = 64;
/// Most small boards are settled in less time than it takes to set the SAT solver up.
const FIRST_SAT_ROUND: u32 = 3;
/// A board too large to write out is given up after this many rounds, or 260 million steps.
const LARGE_BOARD_ROUNDS: u32 = 13;

/// Settles the puzzle with `queens` in place of its own.
pub fn decide(puzzle: &Puzzle, queens: &[Square], seed: u64, cancel: &CancelToken) -> Result<Outcome, Halt> {
    attempt(puzzle, queens, seed, u32::MAX, cancel)?.ok_or_else(|| {
        Halt::GaveUp(format!(
            "local search found no solution, though there may be one: an exhaustive search takes at most {} \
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

/// A verdict, the method that reached it, and the steps of all.
type Finding = (Verdict, &'static str, u64);

fn search(board: &OpenBoard, seed: u64, rounds: u32, cancel: &CancelToken) -> Result<Finding, Cancelled> {
    let mut repair = Repair::new(board, seed);
    let verdict = repair.run(opening_steps(board), cancel)?;
    if verdict != Verdict::Undecided {
        return Ok((verdict, "local-search", repair.steps));
    }
    match matching::pair_up(board, &repair.queens(), cancel)? {
        None => Ok((Verdict::Impossible, "matching", repair.steps)),
        Some(rooks) if board.geometry.rules.piece == Piece::Rook => {
            Ok((Verdict::Solved(rooks), "matching", repair.steps))
        }
        Some(_) => match Cover::new(board, seed, cancel)? {
            Some(cover) => take_turns(repair, &cover, rounds, cancel),
            None => take_turns_on_large_board(repair, board, seed, rounds, cancel),
        },
    }
}

/// Given rounds enough, this always ends with an answer.
fn take_turns(
    mut repair: Repair,
    cover: &Cover,
    rounds: u32,
    cancel: &CancelToken,
) -> Result<Finding, Cancelled> {
    let (mut bitmask, mut sat) = (Bitmask::new(cover), None);
    let (mut verdict, mut method) = (Verdict::Undecided, "");
    for round in 0..rounds {
        let scale = 1 << round.min(20);
        let sat_turn = if bitmask.is_some() { SAT_TURN } else { LONG_SAT_TURN };
        if let Some(bitmask) = &mut bitmask {
            (verdict, method) = (bitmask.run(BITMASK_TURN * scale, cancel)?, "propagation");
        }
        if verdict == Verdict::Undecided {
            (verdict, method) = (repair.run(REPAIR_TURN * scale, cancel)?, "local-search");
        }
        if verdict == Verdict::Undecided && round >= FIRST_SAT_ROUND {
            let sat = match &mut sat {
                Some(sat) => sat,
                None => sat.insert(Sat::new(cover, cancel)?),
            };
            (verdict, method) = (sat.run(sat_turn * scale)?, "sat");
        }
        if verdict != Verdict::Undecided {
            break;
        }
    }
    let steps = repair.steps + bitmask.map_or(0, |search| search.steps) + sat.map_or(0, |sat| sat.steps());
    Ok((verdict, method, steps))
}

/// The SAT solver takes only the tight lines here, so this may end with no answer.
fn take_turns_on_large_board(
    mut repair: Repair,
    board: &OpenBoard,
    seed: u64,
    rounds: u32,
    cancel: &CancelToken,
) -> Result<Finding, Cancelled> {
    let tight_lines = Cover::of_tight_lines(board, cancel)?;
    let mut sat = Sat::new(&tight_lines, cancel)?;
    let mut sat_is_done = tight_lines.required.is_empty();
    for round in 0..rounds.min(LARGE_BOARD_ROUNDS) {
        if !sat_is_done {
            let verdict = match sat.run(LONG_SAT_TURN << round)? {
                Verdict::Solved(queens) => {
                    sat_is_done = true;
                    fill_around(queens, board, seed, cancel)?
                }
                verdict => verdict,
            };
            if verdict != Verdict::Undecided {
                return Ok((verdict, "sat", repair.steps + sat.steps()));
            }
        }
        let verdict = repair.run(REPAIR_TURN << round, cancel)?;
        if verdict != Verdict::Undecided {
            return Ok((verdict, "local-search", repair.steps + sat.steps()));
        }
    }
    Ok((Verdict::Undecided, "", repair.steps + sat.steps()))
}

/// Keeps these queens and fills the rest by local search. They are only a guess, so failing proves nothing.
fn fill_around(
    queens: Vec<Square>,
    board: &OpenBoard,
    seed: u64,
    cancel: &CancelToken,
) -> Result<Verdict, Cancelled> {
    let mut rest = board.clone();
    queens.iter().for_each(|&queen| rest.give(queen));
    Ok(match Repair::new(&rest, seed).run(opening_steps(&rest), cancel)? {
        Verdict::Solved(others) => Verdict::Solved([queens, others].concat()),
        _ => Verdict::Undecided,
    })
}

fn opening_steps(board: &OpenBoard) -> u64 {
    OPENING_STEPS_PER_ROW * board.empty_rows().len() as u64
}
