//! Numbering 7: a task is a band of areas and a band of leans.

use std::ops::RangeInclusive;

use queens_board::{Piece, Puzzle};

use super::allowance::Allowance;
use super::board::Board;
use super::cost::costs;
use super::terms::{PIECES, Task};
use super::wings::WIDEST;

/// The largest board for which the bounds on memory and on cells have been checked.
const LARGEST: usize = 26;
const GRAINS: RangeInclusive<u32> = 1..=16;

/// A count of semiqueens, cut into tasks. The grain is the number of areas in a task.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) board: Board,
    pub(super) tasks: Vec<Task>,
    grain: u32,
    costs: Vec<f64>,
}

impl Plan {
    /// Whether this method can count the puzzle.
    pub fn takes(puzzle: &Puzzle) -> bool {
        puzzle.rules().piece == Piece::Semiqueen && !puzzle.rules().torus && puzzle.size() <= LARGEST
    }

    /// `None` unless the method takes the puzzle and the grain is from 1 to 16.
    pub fn new(puzzle: &Puzzle, grain: u32) -> Option<Self> {
        (Self::takes(puzzle) && GRAINS.contains(&grain)).then(|| Self::of(Board::new(puzzle), grain))
    }

    /// The plan for plain counts and campaigns.
    pub fn usual(puzzle: &Puzzle) -> Option<Self> {
        let grain = match puzzle.size() {
            ..=19 => 16,
            20 => 8,
            21 => 6,
            22 => 4,
            23 => 3,
            24 => 2,
            _ => 1,
        };
        Self::new(puzzle, grain)
    }

    fn of(board: Board, grain: u32) -> Self {
        let (n, width) = (board.n as i32, grain as i32);
        let (least, most) = (n / 2 * (n / 2 + 1) / 2, n * n / 4);
        let leans_evenly = board.leans_evenly();
        let mut tasks = Vec::new();
        for area in (least..=most).step_by(grain as usize) {
            let reach = most - area;
            let first = if leans_evenly { 0 } else { (-reach).div_euclid(2 * width) * 2 * width };
            for lean in (first..=reach).step_by(2 * grain as usize) {
                tasks.push(Task { areas: area..=area + width - 1, leans: lean..=lean + 2 * width - 1 });
            }
        }
        let costs = costs(&board, &tasks, Allowance::new(board.n, grain).cell_bytes);
        Self { board, tasks, grain, costs }
    }

    /// The same count in more and smaller tasks, with less memory, unless this is the finest.
    pub fn finer(&self) -> Option<Self> {
        let mut plans = (1..=self.grain * 3 / 4).rev().map(|grain| Self::of(self.board.clone(), grain));
        plans.find(|plan| plan.len() > self.len())
    }

    /// The number that, with the puzzle, fixes the tasks.
    pub fn grain(&self) -> u32 {
        self.grain
    }

    /// The number of tasks, which is at least 1.
    #[allow(clippy::len_without_is_empty)]
    pub fn len(&self) -> u64 {
        self.tasks.len() as u64
    }

    /// The number of subtotals that a task has.
    pub fn pieces_of(&self, _task: u64) -> usize {
        PIECES
    }

    /// A guess at a task's seconds on one fast core.
    pub fn cost_of(&self, task: u64) -> f64 {
        self.costs[task as usize]
    }

    /// A guess at the seconds of all tasks.
    pub fn cost(&self) -> f64 {
        self.costs.iter().sum()
    }

    /// A task's least and greatest area, and then its least and greatest lean, each plus 256 to be positive.
    pub fn outline(&self, task: u64) -> Vec<u64> {
        let Task { areas, leans } = &self.tasks[task as usize];
        [*areas.start(), *areas.end(), leans.start() + 256, leans.end() + 256].map(|end| end as u64).to_vec()
    }

    /// The most bytes that one worker needs.
    pub fn memory(&self) -> u64 {
        Allowance::new(self.board.n, self.grain).bytes(self.wing_width())
    }

    /// Wide wings make few and large blocks, which is quickest as long as one term's blocks fit in memory.
    pub(super) fn wing_width(&self) -> usize {
        let cramped = self.grain == 1 && self.board.n < 24;
        (self.board.n / 2).min(WIDEST - usize::from(cramped))
    }
}
