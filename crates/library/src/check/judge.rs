//! Judging a program's whole output: each of its boards, whether any solution is missing, and its total.

use std::io::Read;
use std::time::Duration;

use queens_board::read::{self, Origin, Purpose, Summary};

use super::judgement::Judgement;
use super::missing::{Coverage, Inquiry};
use super::tally::Tally;
use super::{Checker, total};
use crate::text::Parts;
use crate::{Board, CancelToken, Error, Puzzle, Reader, Remedy, Rules, Solution};

/// Judges what a program printed, as a whole. Each board must be a solution, and none may come twice.
///
/// ```
/// use queens::{Judge, Reader, Rules};
///
/// let output = "Solution 1: [1, 3, 0, 2]\nTotal: 1";
/// let judgement = Judge::new(Rules::default()).all().run(&Reader::new(), output.as_bytes())?;
/// assert_eq!((judgement.verdict(), judgement.missing()), ("incomplete", Some(1)));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "a judge does nothing until it is run"]
pub struct Judge {
    pub(super) rules: Rules,
    pub(super) puzzle: Option<Puzzle>,
    all: bool,
    pub(super) unique: bool,
    count: bool,
    pub(super) time_limit: Option<Duration>,
    pub(super) cancel: CancelToken,
}

/// An output that has been read, and is yet to be compared with all the solutions.
#[derive(Debug)]
pub struct Answer {
    tally: Tally,
    summary: Summary,
    is_last_only: bool,
}

impl Judge {
    /// A judge of boards of any size.
    pub fn new(rules: Rules) -> Self {
        Self { rules, ..Self::default() }
    }

    /// A judge that also holds boards to the given pieces and forbidden squares of `puzzle`.
    pub fn for_puzzle(puzzle: &Puzzle) -> Self {
        Self { puzzle: Some(puzzle.clone()), ..Self::new(puzzle.rules()) }
    }

    /// Every solution must be there, and a total that is stated must be right.
    pub fn all(self) -> Self {
        Self { all: true, ..self }
    }

    /// Takes the rotations and reflections of a solution as one.
    pub fn unique(self) -> Self {
        Self { unique: true, ..self }
    }

    /// Judges only the total that the output states.
    pub fn count(self) -> Self {
        Self { count: true, ..self }
    }

    /// Ends a count, or a search for missing solutions, with [`Error::TimedOut`] after this long.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Stops with [`Error::Cancelled`] once `token` is cancelled.
    pub fn cancel_token(self, token: &CancelToken) -> Self {
        Self { cancel: token.clone(), ..self }
    }

    /// Reads `source` with `reader`, and judges it.
    ///
    /// # Errors
    /// As for [`Reader::board`], if it cannot be read.
    pub fn run(&self, reader: &Reader, source: impl Read) -> Result<Judgement, Error> {
        Answer::of_text(self, reader, source, |_, _| ())?.judged_by(self)
    }

    /// Every solution that an output lacks, in order.
    ///
    /// # Errors
    /// If its boards differ in size, or the puzzle is too large to list.
    pub fn missing<'a>(
        &self,
        judgement: &'a Judgement,
    ) -> Result<impl Iterator<Item = Result<Solution, Error>> + use<'a>, Error> {
        let n = judgement.n.ok_or_else(one_size)?;
        let is_complete = judgement.missing() == Some(0);
        let inquiry = self.inquiry(n, &judgement.tally)?.ok_or_else(same_blocks)?;
        Ok((!is_complete).then(|| inquiry.missing()).transpose()?.into_iter().flatten())
    }

    pub(super) fn checker(&self) -> Checker {
        self.puzzle.as_ref().map_or_else(|| Checker::new(self.rules), Checker::for_puzzle)
    }

    /// `reader`, for boards that are to be judged by this.
    pub(super) fn prepare(&self, reader: &Reader) -> Reader {
        let reader = self.puzzle.iter().map(Puzzle::size).fold(reader.clone(), Reader::size);
        let mut reader = reader.cancel_token(&self.cancel).purpose(match self.puzzle {
            _ if self.count => Purpose::Total,
            Some(_) => Purpose::VerdictOnPuzzle,
            None => Purpose::Verdict,
        });
        reader.options.wants_all = self.all;
        reader
    }

    /// The same, where a text with no board is an answer too: if all are wanted, or it may be right.
    pub(super) fn prepare_for_answer(&self, reader: &Reader) -> Reader {
        let mut reader = self.prepare(reader);
        reader.options.may_be_empty = self.all || self.count || matches!(reader.options.size, Some(2 | 3));
        reader
    }

    pub(super) fn puzzle_of_size(&self, n: usize) -> Result<Puzzle, Error> {
        Ok(self.puzzle.clone().map_or_else(|| Puzzle::new(n), Ok)?.with_rules(self.rules))
    }

    /// What to ask of the solutions in `tally`, unless its boards have different blocked squares.
    fn inquiry<'a>(&self, n: usize, tally: &'a Tally) -> Result<Option<Inquiry<'a>>, Error> {
        let mut puzzle = self.puzzle_of_size(n)?;
        match &tally.first_board {
            Some(_) if tally.differ.1 => return Ok(None),
            Some(first) => {
                puzzle = puzzle.block(first.blocked().to_vec())?.exclude(first.excluded().to_vec())?
            }
            None => {}
        }
        Ok(Some(Inquiry { puzzle, seen: &tally.seen, found: tally.solutions, judge: self.clone() }))
    }
}

fn one_size() -> Error {
    Error::Invalid("to tell which solutions are missing, the boards must have one size".into())
}

fn same_blocks() -> Error {
    Error::Invalid(
        "to tell which solutions are missing, the boards must have the same blocked squares".into(),
    )
}

impl Answer {
    /// Shows `visit` each board of `source`, with whether it is a new solution.
    pub fn of_text(
        judge: &Judge,
        reader: &Reader,
        source: impl Read,
        visit: impl FnMut(&Board, bool),
    ) -> Result<Self, Error> {
        let reader = judge.prepare_for_answer(reader);
        Self::read(judge, &reader, &mut reader.of_text(source), visit)
    }

    /// The same, for a program's own data.
    pub fn of_data(
        judge: &Judge,
        reader: &Reader,
        parts: impl Parts,
        visit: impl FnMut(&Board, bool),
    ) -> Result<Self, Error> {
        let reader = judge.prepare_for_answer(reader);
        Self::read(judge, &reader, &mut reader.of_data(parts)?, visit)
    }

    pub(super) fn read(
        judge: &Judge,
        reader: &Reader,
        source: &mut read::Boards<impl Origin>,
        mut visit: impl FnMut(&Board, bool),
    ) -> Result<Self, Error> {
        if judge.unique {
            queens_plan::Question::new(&judge.puzzle_of_size(0)?, queens_plan::Only::Unique)?;
        }
        let (mut boards, mut checker, mut tally) =
            (source.by_ref().peekable(), judge.checker(), Tally::default());
        while let Some(board) = boards.next().transpose().map_err(|error| reader.convert(error))? {
            // One huge solution need not be held twice.
            let is_kept = judge.all || tally.boards > 0 || boards.peek().is_some();
            let solutions = tally.solutions;
            tally.add(&board, checker.check(&board)?, is_kept, judge.unique);
            visit(&board, tally.solutions > solutions);
        }
        if let Some(line) =
            tally.header.filter(|_| tally.attacked == 1 && tally.solutions + 1 == tally.boards)
        {
            let cause = "this may be a table's header, or else the one faulty board";
            return Err(read::doubt_at(line, cause, [Remedy::Header(true), Remedy::Header(false)]).into());
        }
        Ok(Self { tally, summary: source.summary().clone(), is_last_only: reader.options.last })
    }

    /// Whether judging it takes no count and no search.
    pub fn is_quick_for(&self, judge: &Judge) -> bool {
        self.tally.boards == 1 && !judge.all
    }

    /// Compares it with all the solutions, where that is asked for or is quick.
    pub fn judged_by(self, judge: &Judge) -> Result<Judgement, Error> {
        let Self { tally, summary, is_last_only } = self;
        let needs_all = !judge.count && (judge.all || tally.boards == 0);
        let n = if tally.boards == 0 { summary.size } else { tally.size() };
        let (coverage, total) = if judge.count {
            total::judge_alone(judge, &summary)?
        } else {
            let coverage = match n
                .filter(|_| needs_all || tally.boards > 1)
                .map(|n| judge.inquiry(n, &tally))
                .transpose()?
            {
                Some(Some(inquiry)) => inquiry.answer(needs_all)?,
                Some(None) if needs_all => return Err(same_blocks()),
                None if needs_all => return Err(one_size()),
                _ => Coverage::default(),
            };
            let total = n
                .filter(|_| !is_last_only)
                .and_then(|n| total::beside_boards(&summary, n, &tally, &coverage, judge.unique));
            (coverage, total)
        };
        let (titles, Judge { rules, unique, count: is_of_total, .. }) = (summary.titles, judge);
        Ok(Judgement {
            n,
            coverage,
            total,
            needs_all,
            is_of_total: *is_of_total,
            titles,
            rules: *rules,
            unique: *unique,
            tally,
        })
    }
}
