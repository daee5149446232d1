//! Judging a text of many boards.

use super::{Check, Checker, Verdict};
use crate::{Board, Error};

/// So many faulty or repeated boards are kept. The rest are only counted.
const NAMED_BOARDS: usize = 100;

/// One board, judged.
#[derive(Debug)]
pub struct Finding {
    /// Its side.
    pub n: usize,
    /// Where it starts in the text.
    pub line: Option<usize>,
    /// What it is.
    pub check: Check,
}

/// How many boards there were of each kind.
#[derive(Debug, Default)]
pub struct Tally {
    /// All of them.
    pub boards: usize,
    /// Different solutions.
    pub solutions: usize,
    /// Solutions that had come before.
    pub repeats: usize,
    /// Those with no fault, but too few pieces.
    pub unfinished: usize,
    /// Those with an attack.
    pub attacked: usize,
    /// Those that only break the puzzle.
    pub breaking: usize,
    /// The first few that are not different solutions.
    pub problems: Vec<Finding>,
    first: Option<Finding>,
    mixed_sizes: bool,
}

impl Tally {
    /// Judges all of `boards`. The first error ends that.
    pub fn of(
        boards: impl Iterator<Item = Result<Board, Error>>,
        mut checker: Checker,
    ) -> Result<Self, Error> {
        let (mut boards, mut tally) = (boards.peekable(), Self::default());
        while let Some(board) = boards.next().transpose()? {
            // One huge solution need not be held twice.
            if tally.boards == 0 && boards.peek().is_some() {
                checker = checker.with_repeats();
            }
            tally.add(&board, checker.check(&board)?);
        }
        Ok(tally)
    }

    fn add(&mut self, board: &Board, check: Check) {
        self.boards += 1;
        *match check.verdict {
            Verdict::Solution if check.repeats.is_some() => &mut self.repeats,
            Verdict::Solution => &mut self.solutions,
            Verdict::Unfinished => &mut self.unfinished,
            Verdict::Attacks => &mut self.attacked,
            Verdict::BreaksPuzzle => &mut self.breaking,
        } += 1;
        let finding = || Finding { n: board.size(), line: board.line(), check: check.clone() };
        self.mixed_sizes |= self.first.get_or_insert_with(finding).n != board.size();
        if (check.verdict != Verdict::Solution || check.repeats.is_some())
            && self.problems.len() < NAMED_BOARDS
        {
            self.problems.push(finding());
        }
    }

    /// Whether every board is a solution, and none is repeated.
    pub fn is_clean(&self) -> bool {
        self.solutions == self.boards
    }

    /// The board, if there was just one.
    pub fn only(&self) -> Option<&Finding> {
        self.first.as_ref().filter(|_| self.boards == 1)
    }

    /// The side of the boards, if all have the same.
    pub fn size(&self) -> Option<usize> {
        self.first.as_ref().filter(|_| !self.mixed_sizes).map(|first| first.n)
    }
}
