//! Searching a piece, a turn at a time. Each board meets the tests from the cheapest to the dearest.
//!
//! Work is counted in steps of the endgame, of some nanoseconds each. The constants were fitted by timing, and none
//! of them changes an answer.

use queens_board::{CancelToken, Cancelled};
use queens_count::Kernel;

use super::board::{Board, Family, Numbers, Square, Survey};
use super::budget::{Budget, Budgets};
use super::endgame::Endgame;
use super::piece::{Fork, Piece, Stage};
use super::scaling::Scaling;
use super::{branching, relaxation, scale_budget};

const TURN: u64 = 1 << 21;
/// An easy question is answered within this part of a turn, and sooner without the relaxation and the endgame.
const EASY: u64 = 256;
/// After the relaxation has failed, this many times its work goes on other things.
const PATIENCE: u64 = 10;
/// A board's size is its open squares, times its bits of room above this many.
const TIGHT: f32 = 5.0;
/// The endgame is given boards of a size that takes about this many steps, next to which its tables cost little.
const USUAL_ENDGAME: f32 = 5_000.0;
const LONGEST_ENDGAME: u64 = 500_000;
const ENDGAME_TABLES: u64 = 1_000;

/// One thread's memory, kept between turns.
#[derive(Default)]
pub struct Workspace {
    survey: Survey,
    budgets: Budgets,
    scaling: Scaling,
    scale_budget: Budget,
    endgame: Endgame,
    /// 1 for each open line.
    ones: Numbers,
    /// How many open squares each open line has.
    widths: Numbers,
    weights: Numbers,
    /// So far in this turn.
    work: u64,
}

impl Workspace {
    /// Gives the piece its turn, of some tens of milliseconds at most. Returns whether it found a solution.
    ///
    /// # Errors
    /// If it is cancelled.
    pub fn run(&mut self, piece: &mut Piece, cancel: &CancelToken) -> Result<bool, Cancelled> {
        self.take_turn(piece, TURN, Kernel::best(), cancel)
    }

    pub(super) fn take_turn(
        &mut self,
        piece: &mut Piece,
        turn: u64,
        kernel: Kernel,
        cancel: &CancelToken,
    ) -> Result<bool, Cancelled> {
        let found = kernel.vectorise(
            #[inline(always)]
            || self.search(piece, turn, cancel),
        );
        found.expect("the kernel is available")
    }

    #[inline(always)]
    fn search(&mut self, piece: &mut Piece, turn: u64, cancel: &CancelToken) -> Result<bool, Cancelled> {
        let mut relax_at = turn / EASY;
        self.work = 0;
        while self.work < turn {
            cancel.check()?;
            if self.work >= relax_at {
                relax_at = self.relax(&mut piece.path);
            }
            let Some(fork) = piece.path.last_mut() else { break };
            let square = fork.squares.pop().expect("a fork has a square");
            let (mut board, stage) = (fork.board.with_queen(square), fork.stage);
            if fork.squares.is_empty() {
                piece.path.pop();
            }
            piece.steps += 1;
            if !self.propagate(&mut board) {
                continue;
            }
            if self.survey.open(Family::Rows).is_empty() {
                piece.solution = Some(board.queens);
                return Ok(true);
            }
            if let Some(squares) = self.branch(&mut board, stage, piece, turn) {
                piece.path.push(Fork { board, squares, stage: Stage::Scaled });
            }
        }
        Ok(false)
    }

    /// Tries the relaxation on the highest fork that has not met it. Returns the work at which to do so again.
    fn relax(&mut self, path: &mut Vec<Fork>) -> u64 {
        let Some(depth) = path.iter().position(|fork| fork.stage == Stage::Scaled) else { return self.work };
        path[depth].stage = Stage::Relaxed;
        let (refuted, visits) = relaxation::refutes(&path[depth].board);
        let work = visits / 4;
        self.work += work;
        if refuted {
            path.truncate(depth);
        }
        self.work + if refuted { 0 } else { PATIENCE * work }
    }

    /// Closes the diagonals that are of no use, and fills the lines that have one square for the queen they need.
    /// False if there is proved to be no solution. Otherwise the survey, budgets and widths are the board's.
    #[inline(always)]
    fn propagate(&mut self, board: &mut Board) -> bool {
        let Self { survey, budgets, ones, widths, weights, work, .. } = self;
        for numbers in [&mut *ones, widths, weights] {
            numbers.resize(board.scales.len(), 0.0);
        }
        loop {
            survey.look_at(board);
            if survey.open(Family::Rows).is_empty() {
                return true;
            }
            *work += 2 * sweep_work(survey);
            for (one, &scale) in ones.iter_mut().zip(&board.scales) {
                *one = if scale > 0.0 { 1.0 } else { 0.0 };
            }
            survey.sum(Family::Rows, ones, widths);
            survey.sum(Family::Columns, ones, widths);
            let is_blocked = |family| survey.open(family).iter().any(|&line| widths[line] == 0.0);
            if is_blocked(Family::Rows) || is_blocked(Family::Columns) {
                return false;
            }
            survey.sum(Family::Rising, ones, widths);
            survey.sum(Family::Falling, ones, widths);
            for family in Family::DIAGONALS {
                for &line in survey.open(family) {
                    board.scales[line] *= widths[line].min(1.0);
                }
            }
            survey.look_at(board);
            if !budgets.draw_up(survey) {
                return false;
            }

            let mut changed = false;
            for family in Family::DIAGONALS {
                for &line in survey.open(family).iter().filter(|&&line| budgets.forbid(line)) {
                    (board.scales[line], changed) = (0.0, true);
                }
            }
            for family in Family::ALL {
                for &line in survey.open(family) {
                    // A line that needs a queen is closed only by getting one.
                    if widths[line] == 1.0 && budgets.need_queen(family, line) && board.scales[line] > 0.0 {
                        let Some(square) = board.squares(family, line).next() else { return false };
                        board.place(square);
                        changed = true;
                    }
                }
            }
            if !changed {
                return true;
            }
        }
    }

    /// The squares to try on a board that has been propagated, or `None` if it is refuted.
    #[inline(always)]
    fn branch(
        &mut self,
        board: &mut Board,
        parent: Stage,
        piece: &mut Piece,
        turn: u64,
    ) -> Option<Vec<Square>> {
        let Self { survey, budgets, scaling, scale_budget, endgame, widths, weights, work, .. } = self;
        let least = if parent == Stage::Given { survey.open(Family::Rows).len() } else { 0 };
        let (room, sweeps) = scaling.fit(board, survey, budgets, least);
        *work += sweeps as u64 * sweep_work(survey);
        let room = room? as f32;
        let squares = branching::choose(board, (survey, budgets), widths, weights);
        let size = (room - TIGHT) * survey.open(Family::Rows).iter().map(|&row| widths[row]).sum::<f32>();
        if size > piece.endgame_size || *work < turn / EASY {
            return Some(squares);
        }
        scale_budget::draw_up(scale_budget, board, (survey, budgets));
        let chosen = [&budgets.quadratic, scale_budget];
        let (refuted, steps) = endgame.refutes(board, (survey, chosen), (widths, weights), LONGEST_ENDGAME);
        *work += ENDGAME_TABLES + steps;
        piece.steps += steps;
        piece.endgame_size =
            (piece.endgame_size + 20.0 * (1.0 - steps as f32 / USUAL_ENDGAME)).clamp(1000.0, 8000.0);
        (!refuted).then_some(squares)
    }
}

/// The work of a sum along every line.
fn sweep_work(survey: &Survey) -> u64 {
    (survey.open(Family::Rows).len() * survey.layout.n / 16) as u64 + 20
}
