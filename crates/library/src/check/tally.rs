//! What the boards of a text add up to.

use queens_board::read::Reading;

use super::seen::{Seen, images};
use super::{Check, Fault, Line, Verdict};
use crate::Board;

/// So many faulty or repeated boards are kept. The rest are only counted.
const NAMED_BOARDS: usize = 100;

/// A larger board is not kept to compare others with.
const LARGEST_KEPT: usize = 10_000;

/// One board, judged.
#[derive(Debug)]
pub struct Finding {
    /// Its side.
    pub n: usize,
    /// Where it starts in the text.
    pub line: Option<usize>,
    /// Its place among the boards, from 1.
    pub number: usize,
    /// What it is. A repeat is told by the earlier board's line.
    pub check: Check,
    /// The earlier board's number.
    pub repeats_number: Option<usize>,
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
    /// Each way in which some board was read, in words.
    pub readings: Vec<String>,
    /// Whether lines are not enough to tell the boards apart.
    pub shares_lines: bool,
    /// The line of a board that may rather be a table's header.
    pub(super) header: Option<usize>,
    pub(super) first_board: Option<Board>,
    /// Whether some board has other queens than the first, and whether other forbidden squares.
    pub(super) differ: (bool, bool),
    /// How many attacks there are, and the directions of those that are named.
    pub(super) attacks: (u64, Vec<Line>),
    pub(super) seen: Seen,
    /// The number and the line of each solution in `seen`.
    places: Vec<(usize, usize)>,
    last_line: Option<usize>,
    last_reading: Option<Reading>,
    first: Option<Finding>,
    mixed_sizes: bool,
}

impl Tally {
    /// Only if it `is_kept` can a later board be found to repeat it. With `unique`, so does a rotation or a reflection.
    pub(super) fn add(&mut self, board: &Board, mut check: Check, is_kept: bool, unique: bool) {
        self.boards += 1;
        let (n, number, columns) =
            (board.size(), self.boards, board.queens().map(|queen| queen.column as u32));
        let (place, is_kept) = (self.places.len(), is_kept && check.verdict == Verdict::Solution);
        let earlier = match is_kept {
            false => None,
            true if unique => {
                self.seen.meet(n, images(&columns.collect::<Vec<_>>()).min().into_iter().flatten(), place)
            }
            true => self.seen.meet(n, columns, place),
        };
        self.places
            .extend((is_kept && earlier.is_none()).then(|| (number, board.line().unwrap_or_default())));
        let (repeats_number, repeats_line) = earlier.map(|place| self.places[place]).unzip();
        check.repeats = repeats_line;
        self.note_place(board);
        self.note_likeness(board, &check);
        *match check.verdict {
            Verdict::Solution if check.repeats.is_some() => &mut self.repeats,
            Verdict::Solution => &mut self.solutions,
            Verdict::Unfinished => &mut self.unfinished,
            Verdict::Attacks => &mut self.attacked,
            Verdict::BreaksPuzzle => &mut self.breaking,
        } += 1;
        let finding = || Finding { n, line: board.line(), number, check: check.clone(), repeats_number };
        self.mixed_sizes |= self.first.get_or_insert_with(finding).n != n;
        if (check.verdict != Verdict::Solution || check.repeats.is_some())
            && self.problems.len() < NAMED_BOARDS
        {
            self.problems.push(finding());
        }
    }

    fn note_place(&mut self, board: &Board) {
        let (line, reading) = (board.line().unwrap_or_default(), Reading::of(board));
        self.shares_lines |= self.last_line.replace(line) == Some(line);
        self.header = self.header.or(reading.may_be_header.then_some(line));
        if self.last_reading.replace(reading) != Some(reading)
            && !self.readings.contains(&reading.to_string())
        {
            self.readings.push(reading.to_string());
        }
    }

    fn note_likeness(&mut self, board: &Board, check: &Check) {
        match &self.first_board {
            Some(first) => {
                self.differ.0 =
                    self.differ.0 || first.size() != board.size() || !first.queens().eq(board.queens());
                self.differ.1 |= (first.blocked(), first.excluded()) != (board.blocked(), board.excluded());
            }
            None if self.boards == 1 && board.size() <= LARGEST_KEPT => {
                self.first_board = Some(board.clone())
            }
            None => self.differ = (true, true),
        }
        let (count, directions) = &mut self.attacks;
        *count += check.attacks;
        let named = check
            .faults
            .iter()
            .filter_map(|fault| if let Fault::Attack { line, .. } = *fault { Some(line) } else { None });
        // Those that are not named may be along any line.
        let unnamed = (check.attacks > check.faults.len() as u64).then_some([Line::Row, Line::Column]);
        for line in named.chain(unnamed.into_iter().flatten()) {
            if !directions.contains(&line) {
                directions.push(line);
            }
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
