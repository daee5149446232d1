//! The open rows as sets of free columns, and what placing a piece does to them.

use queens_board::Puzzle;

use crate::remainder::Remainder;
use crate::set::Set;

/// A row that has no piece yet.
#[derive(Clone, Copy)]
pub(crate) struct Line<const W: usize> {
    pub free: Set<W>,
    pub row: u16,
    /// The distance from the middle row. Nearer rows attack more squares, so they win ties.
    pub rank: u16,
}

/// The row or column with the fewest free squares. Every solution uses exactly one of them.
#[derive(Clone, Copy)]
pub(crate) enum Choice {
    /// The line at this index.
    Line(usize),
    Column(usize),
}

pub(crate) struct Grid<const W: usize> {
    pub remainder: Remainder,
    /// By a piece's row and column and then another row: the columns that it spares there. Wider grids
    /// have no such table, which would outgrow the cache.
    spared: Vec<Set<W>>,
}

/// Counts the free squares of every row and column in one pass.
struct Survey<const W: usize> {
    /// The least of (free squares, rank, index), packed.
    tightest: u64,
    /// Entry k holds the columns with more than k free squares.
    more_than: [Set<W>; 4],
}

impl<const W: usize> Line<W> {
    pub const BLANK: Self = Self { free: Set::EMPTY, row: 0, rank: 0 };
}

impl<const W: usize> Grid<W> {
    pub fn new(remainder: Remainder) -> Self {
        let (mut grid, mut spared) = (Self { remainder, spared: Vec::new() }, Vec::new());
        if W == 1 {
            let open = grid.remainder.len();
            for (row, column) in (0..open * open).map(|square| (square / open, square % open)) {
                spared.extend((0..open).map(|other| grid.strike(!Set::EMPTY, (row, column), other)));
            }
        }
        grid.spared = spared;
        grid
    }

    /// The open rows before any search, with the top one last.
    pub fn lines(&self, puzzle: &Puzzle) -> Vec<Line<W>> {
        let open = self.remainder.len() as u16;
        let mut lines: Vec<_> =
            (0..open).map(|row| Line { free: Set::EMPTY, row, rank: row.abs_diff(open / 2) }).collect();
        self.remainder.free_squares(puzzle, |row, column| lines[row].free.insert(column));
        lines.reverse();
        lines
    }

    /// Copies `lines` to `narrowed`, less what a piece on `square` attacks. `None` is a dead end.
    #[inline]
    pub fn narrow(
        &self,
        square: (usize, usize),
        lines: &[Line<W>],
        narrowed: &mut [Line<W>],
    ) -> Option<Choice> {
        let mut survey = Survey::new();
        for (index, (line, narrowed)) in lines.iter().zip(narrowed).enumerate() {
            *narrowed = Line { free: self.spare(square, line), ..*line };
            survey.add(index, narrowed);
        }
        survey.choice(lines.len())
    }

    /// The columns of `line` that stay free beside a piece on `square`.
    #[inline]
    pub fn spare(&self, (row, column): (usize, usize), line: &Line<W>) -> Set<W> {
        if W == 1 {
            let open = self.remainder.len();
            line.free & self.spared[(row * open + column) * open + usize::from(line.row)]
        } else {
            self.strike(line.free, (row, column), line.row.into())
        }
    }

    #[inline]
    fn strike(&self, mut free: Set<W>, (row, column): (usize, usize), other: usize) -> Set<W> {
        let Remainder { rows, columns, .. } = &self.remainder;
        let down = i64::from(rows[other]) - i64::from(rows[row]);
        self.remainder.attacks(columns[column], down, |attacked| free.remove(attacked));
        free
    }
}

/// Where to branch. `None` is a dead end.
pub(crate) fn choose<const W: usize>(lines: &[Line<W>]) -> Option<Choice> {
    let mut survey = Survey::new();
    lines.iter().enumerate().for_each(|(index, line)| survey.add(index, line));
    survey.choice(lines.len())
}

impl<const W: usize> Survey<W> {
    #[inline]
    fn new() -> Self {
        Self { tightest: u64::MAX, more_than: [Set::EMPTY; 4] }
    }

    #[inline]
    fn add(&mut self, index: usize, &Line { free, rank, .. }: &Line<W>) {
        self.tightest = self.tightest.min((free.len() as u64) << 32 | u64::from(rank) << 16 | index as u64);
        let [none, one, two, three] = self.more_than;
        self.more_than = [none | free, one | none & free, two | one & free, three | two & free];
    }

    #[inline]
    fn choice(&self, lines: usize) -> Option<Choice> {
        let (fewest, columns) = ((self.tightest >> 32) as usize, self.more_than[0]);
        if fewest == 0 || columns.len() < lines {
            return None;
        }
        let tighter = (1..fewest.min(4)).find_map(|squares| (columns & !self.more_than[squares]).first());
        Some(tighter.map_or(Choice::Line(self.tightest as u16 as usize), Choice::Column))
    }
}
