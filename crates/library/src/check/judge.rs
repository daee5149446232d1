//! Judging a whole text: each of its boards, and whether any solution is missing.

use std::io::Read;
use std::time::Duration;

use queens_board::read::Purpose;

use super::missing::{Coverage, Question};
use super::tally::Tally;
use super::{Check, Checker};
use crate::count::check_symmetric;
use crate::{Board, CancelToken, Error, Puzzle, Reader, Rules};

/// What a text is held to.
#[derive(Clone, Debug, Default)]
pub struct Judge {
    /// Those of `puzzle`, if there is one.
    pub rules: Rules,
    /// One whose given queens and forbidden squares must be respected.
    pub puzzle: Option<Puzzle>,
    /// Every solution must be there.
    pub all: bool,
    /// Rotations and reflections of a solution count as one.
    pub unique: bool,
    /// For the search for missing solutions.
    pub time_limit: Option<Duration>,
    /// Stops it with [`Error::Cancelled`].
    pub cancel: CancelToken,
}

/// What a text comes to.
#[derive(Debug)]
pub struct Judgement {
    /// Its boards.
    pub tally: Tally,
    /// The side of the boards, if all have the same.
    pub n: Option<usize>,
    /// What it lacks.
    pub coverage: Coverage,
    /// Whether it had to have every solution. A text with no board claims that there is none.
    pub needs_all: bool,
    /// How many lines were passed over as titles.
    pub titles: usize,
    /// What it was held to.
    pub rules: Rules,
    /// Likewise.
    pub unique: bool,
}

impl Judge {
    pub(super) fn checker(&self) -> Checker {
        self.puzzle.as_ref().map_or_else(|| Checker::new(self.rules), Checker::for_puzzle)
    }

    /// `reader`, for boards that are to be judged by this.
    pub(super) fn prepare(&self, reader: Reader) -> Reader {
        let reader =
            self.puzzle.iter().map(Puzzle::size).fold(reader, Reader::size).cancel_token(&self.cancel);
        reader.purpose(if self.puzzle.is_some() { Purpose::VerdictOnPuzzle } else { Purpose::Verdict })
    }

    /// Shows `visit` each board of `source`, with whether it is a new solution.
    pub fn run(
        &self,
        reader: Reader,
        source: impl Read,
        mut visit: impl FnMut(&Board, bool),
    ) -> Result<Judgement, Error> {
        if self.unique {
            check_symmetric(&self.puzzle.clone().map_or_else(|| Puzzle::new(0), Ok)?.with_rules(self.rules))?;
        }
        let mut source = self.prepare(reader).may_be_empty(self.all).boards(source);
        let (mut boards, mut checker, mut tally) =
            (source.by_ref().peekable(), self.checker(), Tally::default());
        while let Some(board) = boards.next().transpose()? {
            // One huge solution need not be held twice.
            let is_kept = self.all || tally.boards > 0 || boards.peek().is_some();
            let (check, solutions): (Check, _) = (checker.check(&board)?, tally.solutions);
            tally.add(&board, check, is_kept, self.unique);
            visit(&board, tally.solutions > solutions);
        }
        if let Some(line) =
            tally.header.filter(|_| tally.attacked == 1 && tally.solutions + 1 == tally.boards)
        {
            let cause = "this may be a table's header, or else the one faulty board: give --header yes or --header no";
            return Err(Error::Invalid(format!("line {line}: {cause}")));
        }
        let (needs_all, n) =
            (self.all || tally.boards == 0, if tally.boards == 0 { source.size() } else { tally.size() });
        let coverage = match n {
            Some(n) if needs_all || tally.boards > 1 => self.coverage(n, &tally, needs_all)?,
            None if needs_all && tally.boards == 0 => {
                return Err(Error::Invalid(
                    "there is no board, and so no size: give it (N, or --size)".into(),
                ));
            }
            None if needs_all => return Err(Error::Invalid("--all needs boards of one size".into())),
            _ => Coverage::default(),
        };
        Ok(Judgement {
            n,
            coverage,
            needs_all,
            titles: source.titles(),
            rules: self.rules,
            unique: self.unique,
            tally,
        })
    }

    fn coverage(&self, n: usize, tally: &Tally, needs_all: bool) -> Result<Coverage, Error> {
        let mut puzzle = self.puzzle.clone().map_or_else(|| Puzzle::new(n), Ok)?.with_rules(self.rules);
        match &tally.first_board {
            _ if tally.differ.1 && needs_all && tally.first_board.is_some() => {
                return Err(Error::Invalid("--all needs boards with the same blocked squares".into()));
            }
            _ if tally.differ.1 && !needs_all => return Ok(Coverage::default()),
            Some(first) => {
                puzzle = puzzle.block(first.blocked().to_vec())?.exclude(first.excluded().to_vec())?
            }
            None => {}
        }
        let Self { unique, time_limit, ref cancel, .. } = *self;
        Question { puzzle, seen: &tally.seen, found: tally.solutions, unique, time_limit, cancel }
            .answer(needs_all)
    }
}

impl Judgement {
    /// Whether the text is all that it should be.
    pub fn is_valid(&self) -> bool {
        self.tally.is_clean() && !self.is_incomplete()
    }

    /// Whether it lacks a solution that it had to have.
    pub fn is_incomplete(&self) -> bool {
        self.needs_all && self.coverage.first_missing.is_some()
    }

    /// How many solutions it lacks, if that is known.
    pub fn missing(&self) -> Option<u128> {
        Some(self.coverage.expected? - self.tally.solutions as u128)
    }
}
