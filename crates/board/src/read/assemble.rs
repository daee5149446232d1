//! Puts the lines of a text together into boards.
//!
//! `0 1 0 0` may be a list or a row of a matrix, and `2` a title or the start of a list that runs down the page.
//! Such lines are held back until those after them tell.

use std::collections::VecDeque;
use std::mem::{replace, take};

use super::list::Lists;
use super::row::{BLOCKED, EMPTY, Item, Row};
use super::{Options, ReadError, Result, fail, grid, squares};
use crate::Board;
use crate::square::Name;
use crate::write::Format;

/// How many rows or columns of coordinates and padding a grid may have.
const MARGIN: usize = 8;

#[derive(Default)]
pub struct Assembler {
    size: Option<usize>,
    lists: Lists,
    /// Rows that may be a grid.
    rows: Vec<Row>,
    /// What tells `rows` apart as they last were at a gap, so that a run of gaps costs one try.
    last_tried: (usize, usize, usize),
    /// A list with one column a line.
    downward: Row,
    /// Squares with one name a line, and the first of those lines.
    names: (usize, Vec<Name>),
    titles: Option<(usize, usize)>,
    ready: VecDeque<Board>,
    made: usize,
}

impl Assembler {
    pub fn new(options: Options) -> Self {
        Self { size: options.size, lists: Lists::new(options), ..Self::default() }
    }

    pub fn titles(&self) -> Option<(usize, usize)> {
        self.titles
    }

    pub fn pop(&mut self) -> Option<Board> {
        self.ready.pop_front()
    }

    pub fn take(&mut self, line: usize, item: Item) -> Result<()> {
        match item {
            Item::Gap => self.end_grid_if_whole(),
            Item::Title => self.title(line),
            Item::Row(row) => self.row(Row { line, ..row }),
            Item::Names(names) if self.are_words(&names) => self.title(line),
            Item::Names(names) if names.len() == 1 => {
                if self.names.1.is_empty() {
                    self.flush()?;
                    self.names.0 = line;
                }
                if let Some(n) = self.size {
                    names[0].on_board(n).or_else(|cause| fail(line, cause))?;
                }
                self.names.1.extend(names);
                Ok(())
            }
            Item::Names(names) => {
                self.flush()?;
                self.emit(squares::named(line, names, self.size)?)
            }
            Item::Board(board) => {
                self.flush()?;
                self.emit(Board { line, ..board })
            }
        }
    }

    pub fn finish(&mut self) -> Result<()> {
        // Programs like to print how many solutions they found.
        if self.made > 0 && self.downward.cells == [self.made as u32] && self.lists.length() != Some(1) {
            let line = take(&mut self.downward).line;
            self.title(line)?;
        }
        self.end_downward()?;
        self.flush()?;
        self.lists.finish()?;
        match (self.made, self.size, self.titles) {
            (1.., ..) => Ok(()),
            (_, _, Some((_, line))) => fail(line, "this is no board in a known format, and none follows"),
            (_, Some(0), _) => self.emit(Board { line: 1, ..Board::default() }),
            _ => Err(ReadError::Whole("there is no board: the input is empty".into())),
        }
    }

    fn title(&mut self, line: usize) -> Result<()> {
        self.titles.get_or_insert((0, line)).0 += 1;
        self.end_grid_if_whole()
    }

    /// Whether `names` are like `Sheet1` or `col1, col2`, in files that only a large board has.
    fn are_words(&self, names: &[Name]) -> bool {
        let first_far_file = self.size.unwrap_or_default().max(26 * 27);
        self.names.1.is_empty() && names.iter().all(|name| name.column >= first_far_file)
    }

    fn row(&mut self, row: Row) -> Result<()> {
        if let Some(cell) = row.lone.filter(|_| self.size != Some(1)) {
            // `10` may yet be a row of a matrix, and `.` of anything, unless the list is under way.
            let all_lone = || self.rows.iter().all(|row| row.lone.is_some() || row.filled().next().is_none());
            let starts = !row.packed && (row.listed || all_lone());
            if starts || (self.downward.cells.len() > 1 && self.rows.is_empty()) {
                if self.downward.cells.is_empty() {
                    self.downward.line = self.rows.first().unwrap_or(&row).line;
                }
                if !all_lone() {
                    self.end_rows()?;
                }
                self.downward.cells.extend(self.rows.drain(..).filter_map(|row| row.lone).chain([cell]));
                return Ok(());
            }
        }
        let follows_list = self.rows.is_empty() && self.lists.length() == Some(row.cells.len());
        let is_list = if follows_list {
            !row.is_drawn() && row.filled().next().is_some()
        } else {
            !grid::may_hold(&row)
        };
        if is_list {
            self.flush()?;
            return self.list(row);
        }
        if row.ruler && self.rows.last().is_some_and(|last| !last.ruler && !is_like(&row, last)) {
            return self.end_grid_if_whole();
        }
        let limit = Format::Matrix.max_size();
        if row.cells.len().max(self.rows.len()) > limit + MARGIN && (!self.rows.is_empty() || row.is_drawn())
        {
            return fail(row.line, format!("the grid is larger than the limit of {limit} squares a side"));
        }
        self.rows.push(row);
        Ok(())
    }

    fn list(&mut self, row: Row) -> Result<()> {
        self.lists.take(row, |board| {
            self.made += 1;
            self.ready.push_back(board);
        })
    }

    fn emit(&mut self, board: Board) -> Result<()> {
        if let Some(n) = self.size.filter(|&n| n != board.n) {
            return fail(board.line, format!("the board has size {}, but {n} is wanted", board.n));
        }
        self.made += 1;
        self.ready.push_back(board);
        Ok(())
    }

    /// Ends all that is held back, since another board starts.
    fn flush(&mut self) -> Result<()> {
        if !self.names.1.is_empty() {
            let (line, names) = take(&mut self.names);
            self.emit(squares::named(line, names, self.size)?)?;
        }
        self.end_preamble()?;
        self.end_rows()
    }

    /// One number above the first board is its size, or the number of boards.
    fn end_preamble(&mut self) -> Result<()> {
        if self.made == 0 && self.downward.cells.len() == 1 {
            self.titles.get_or_insert((0, take(&mut self.downward).line)).0 += 1;
        }
        self.end_downward()
    }

    fn end_downward(&mut self) -> Result<()> {
        if self.downward.cells.is_empty() {
            return Ok(());
        }
        let is_preamble = self.made == 0 && self.downward.cells.len() == 1;
        if is_preamble && self.rows.iter().any(|row| !row.ruler && row.filled().next().is_some()) {
            return self.end_preamble();
        }
        let row = take(&mut self.downward);
        if let Some(lists) = unpack(&row.cells, self.size) {
            let mut lists = (row.line..).zip(lists);
            return lists.try_for_each(|(line, cells)| self.list(Row { line, cells, ..Row::default() }));
        }
        self.list(row)
    }

    /// Gaps may also come between the rows of a grid, so it ends at one only if it is square.
    fn end_grid_if_whole(&mut self) -> Result<()> {
        let Some(last) = self.rows.last() else { return Ok(()) };
        let state = (last.line, self.rows.len(), self.made);
        if replace(&mut self.last_tried, state) == state {
            return Ok(());
        }
        // Trying only when it is nearly square keeps the time linear.
        let is_near = |row: &Row| {
            [row.cells.len(), row.filled().count()]
                .iter()
                .any(|width| width.abs_diff(self.rows.len()) <= MARGIN)
        };
        if is_near(last)
            && self.rows.len() <= self.rows[0].cells.len() + MARGIN
            && self.downward.cells.len() < 2
        {
            drop_rulers(&mut self.rows, false);
            if self.rows.iter().any(|row| row.filled().next().is_some())
                && let Ok(Some(board)) = grid::read(&self.rows, self.size, false)
            {
                self.rows.clear();
                self.flush()?;
                return self.emit(board);
            }
        }
        Ok(())
    }

    fn end_rows(&mut self) -> Result<()> {
        if self.rows.is_empty() {
            return Ok(());
        }
        let mut rows = take(&mut self.rows);
        drop_rulers(&mut rows, true);
        // Only a whole square of blank cells is a board.
        let is_blank = |row: &Row| row.filled().next().is_none();
        if rows.iter().all(is_blank) && rows.iter().any(|row| row.cells.len() != rows.len()) {
            return Ok(());
        }
        match grid::read(&rows, self.size, true)? {
            Some(board) => self.emit(board),
            None => rows.into_iter().filter(|row| !is_blank(row)).try_for_each(|row| self.list(row)),
        }
    }
}

/// Whether `ruler` can be a row of the same grid as `row`.
fn is_like(ruler: &Row, row: &Row) -> bool {
    ruler.cells.len() == row.cells.len()
        && row.packed
        && (row.dashed || ruler.cells[0] == BLOCKED || row.cells.iter().all(|&cell| cell != EMPTY))
}

/// Removes the rulers that are decoration. If there is nothing else they may be a board, `at_end` a square one.
fn drop_rulers(rows: &mut Vec<Row>, at_end: bool) {
    match rows.iter().position(|row| !row.ruler) {
        Some(first) => {
            let row = rows.remove(first);
            let before = rows.drain(..first).filter(|ruler| is_like(ruler, &row)).collect::<Vec<_>>();
            rows.splice(..0, before.into_iter().chain([row]));
        }
        None if at_end && rows.iter().any(|row| row.cells.len() != rows.len()) => rows.clear(),
        None => {}
    }
}

/// The lists that `numbers` are, if each has a digit for every row, as in `15863724`.
fn unpack(numbers: &[u32], size: Option<usize>) -> Option<impl Iterator<Item = Vec<u32>>> {
    let n = numbers.iter().max()?.checked_ilog10()? + 1;
    let digits = move |number: u32| (0..n).rev().map(move |place| number / 10_u32.pow(place) % 10);
    // A list that runs down the page has small numbers too.
    let is_packed = |&number: &u32| number >= 10_u32.pow(n - 2) && digits(number).all(|digit| digit <= n);
    ((4..10).contains(&n) && size.is_none_or(|size| size == n as usize) && numbers.iter().all(is_packed))
        .then(|| numbers.iter().map(move |&number| digits(number).collect()))
}
