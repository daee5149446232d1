//! Puts the items of a text together into boards.
//!
//! `0 1 0 0` may be a list or a row of a matrix, `0 1` a square, and `2` a title or the start of a list that runs down
//! the page. Such lines are held back until those after them tell. Each module makes the boards of one form.

mod grid;
mod list;
mod marks;
mod model;
mod names;
mod output;
mod pairs;

use std::mem::{replace, take};

use list::Lists;
use model::Model;
use output::Output;
use pairs::Meaning;

use super::cell::{BLOCKED, EMPTY, is_number, unknown_mark};
use super::error::{ReadError, Result, fail};
use super::item::{Item, Pairs, Row, Written};
use super::options::Options;
use crate::Board;
use crate::square::Name;
use crate::write::Format;

/// How many rows or columns of coordinates and padding a grid may have.
const MARGIN: usize = 8;

/// Only up to this many lines of pairs or columns are tried for a whole board at each gap, which keeps the time linear.
const MOST_TRIED: usize = 1000;

#[derive(Default)]
pub struct Assembler {
    /// With the size that the text has stated, if the user gave none.
    options: Options,
    lists: Lists,
    /// Rows that may be a grid.
    rows: Vec<Row>,
    /// What tells `rows` apart as they last were at a gap, so that a run of gaps costs one try.
    last_tried: (usize, usize, usize),
    /// A list with one column a line.
    downward: Row,
    /// Squares with one name a line, and the first of those lines.
    names: (usize, Vec<Name>),
    /// Squares with one pair a line, likewise.
    pairs: Option<(usize, Pairs)>,
    model: Model,
    /// A number above the first board, with its line.
    preamble: Option<(usize, usize)>,
    titles: Option<(usize, usize)>,
    /// How many lists are empty, and the line of the first. They mean "no solution" only if there is no board.
    empty_lists: Option<(usize, usize)>,
    out: Output,
}

impl Assembler {
    pub fn new(options: Options) -> Self {
        Self { options, lists: Lists::new(options), out: Output::new(options.size), ..Self::default() }
    }

    pub fn titles(&self) -> Option<(usize, usize)> {
        let beside_boards = self.empty_lists.filter(|_| self.out.made > 0);
        self.titles
            .into_iter()
            .chain(beside_boards)
            .reduce(|(a, a_line), (b, b_line)| (a + b, a_line.min(b_line)))
    }

    pub fn size(&self) -> Option<usize> {
        self.options.size
    }

    pub fn pop(&mut self) -> Option<Board> {
        self.out.pop()
    }

    pub fn take(&mut self, line: usize, item: Item) -> Result<()> {
        match item {
            Item::Gap => self.gap(),
            Item::Title => self.title(line),
            Item::Remark(cause) if self.downward.cells.len() > 1 => fail(line, cause),
            Item::Remark(_) => self.end_preamble().and_then(|()| self.title(line)),
            Item::Size(n) if self.options.size == Some(n) => Ok(()),
            Item::Size(n) => {
                self.flush()?;
                self.lists.finish(&mut self.out)?;
                self.options.size = Some(n);
                self.lists = Lists::new(self.options);
                self.out.state_size(line, n)
            }
            Item::Hint(n) => self.gap().map(|()| self.out.hint_at_size(line, n)),
            Item::Digits(sizes) => {
                sizes.for_each(|n| self.out.note_digits(line, n));
                Ok(())
            }
            Item::Row(row) => self.line_of_cells(Row { line, ..row }),
            Item::Empty if self.options.may_be_empty => {
                self.empty_lists.get_or_insert((0, line)).0 += 1;
                Ok(())
            }
            Item::Empty if self.options.size.is_some() => {
                self.row(Row { line, listed: true, ..Row::default() })
            }
            Item::Empty => {
                fail(line, "the list is empty, which tells nothing without the size: give it (N, or --size)")
            }
            Item::Names(names) => self.names(line, names),
            Item::Pairs(pairs) => self.pairs(line, pairs),
            Item::Literals(literals) => literals.into_iter().try_for_each(|literal| {
                let board = self.model.take(line, literal, self.options.size)?;
                board.map_or(Ok(()), |board| self.flush().and_then(|()| self.emit(board)))
            }),
            Item::Board(board) => self.flush().and_then(|()| self.emit(Board { line, ..board })),
        }
    }

    pub fn finish(&mut self) -> Result<()> {
        self.end_pairs()?;
        self.end_downward()?;
        self.flush()?;
        self.model.finish()?;
        self.lists.finish(&mut self.out)?;
        // Far more than the size, it is rather the number of boards that there should be.
        let (made, n) = (self.out.made, self.out.inferred.unwrap_or_default());
        if let Some((line, number)) =
            self.preamble.filter(|&(_, number)| number != made && (made == 1 || number <= 4 * n))
        {
            self.out.hint_at_size(line, number);
        }
        self.out.finish()?;
        match (made, self.options.size, self.titles) {
            (1.., ..) => Ok(()),
            _ if self.options.may_be_empty => Ok(()),
            (_, _, Some((_, line))) => fail(line, "this is no board in a known format, and none follows"),
            (_, Some(0), _) => self.emit(Board { line: 1, ..Board::default() }),
            _ => Err(ReadError::Whole("there is no board: the input is empty".into())),
        }
    }

    fn gap(&mut self) -> Result<()> {
        let is_whole = |(_, pairs): &(usize, Pairs)| {
            let may_be_matrix = pairs.written != Written::Clearly && self.options.size.is_none_or(|n| n == 2);
            let fewest = if may_be_matrix { 2 } else { 4 };
            (fewest..=MOST_TRIED).contains(&pairs.numbers.len())
                && pairs::are_whole(&pairs.numbers, self.options)
        };
        if self.pairs.as_ref().is_some_and(is_whole) {
            self.end_pairs()?;
        }
        self.end_grid_if_whole()
    }

    fn title(&mut self, line: usize) -> Result<()> {
        self.count_title(line);
        let column = &self.downward.cells;
        if (4..=MOST_TRIED).contains(&column.len())
            && column.iter().all(|&cell| cell as usize <= column.len())
        {
            self.end_downward()?;
        }
        self.gap()
    }

    fn count_title(&mut self, line: usize) {
        self.titles.get_or_insert((0, line)).0 += 1;
    }

    fn names(&mut self, line: usize, names: Vec<Name>) -> Result<()> {
        if self.are_words(&names) {
            return self.title(line);
        } else if names.len() > 1 {
            self.flush()?;
            return self.emit(names::board(line, names, self.options.size)?);
        } else if self.names.1.is_empty() {
            self.flush()?;
            self.names.0 = line;
        }
        if let Some(n) = self.options.size {
            names[0].on_board(n).or_else(|cause| fail(line, cause))?;
        }
        self.names.1.extend(names);
        Ok(())
    }

    fn line_of_cells(&mut self, row: Row) -> Result<()> {
        // A spreadsheet's empty rows may stand around a table of pairs.
        let is_blank = |row: &Row| row.filled().next().is_none();
        if self.pairs.is_some() && row.cells.len() == 2 && is_blank(&row) {
            return self.gap();
        } else if row.pair.is_some()
            && !row.packed
            && self.rows.len() <= MARGIN
            && self.rows.iter().all(is_blank)
        {
            self.rows.clear();
        }
        if row.pair.is_some() || row.lone.is_some() && !row.packed {
            self.end_grid_if_whole()?;
        }
        let pairs = |numbers, is_closed| Pairs { numbers, order: None, written: Written::Plainly, is_closed };
        let is_told = self.options.pairs.is_some() && !row.is_drawn() && row.filled().all(is_number);
        match row.pair {
            Some(pair) if (self.pairs.is_some() || is_told || !row.packed && self.rows.is_empty()) => {
                self.pairs(row.line, pairs(vec![pair], false))
            }
            None if is_told && row.filled().count() > 2 => {
                let numbers: Vec<u32> = row.filled().collect();
                let (numbers, []) = numbers.as_chunks() else {
                    return fail(row.line, format!("{} numbers do not make pairs", numbers.len()));
                };
                self.pairs(row.line, pairs(numbers.into(), true))
            }
            _ => self.end_pairs().and_then(|()| self.row(row)),
        }
    }

    fn pairs(&mut self, line: usize, new: Pairs) -> Result<()> {
        let is_closed = new.is_closed;
        match &mut self.pairs {
            Some((_, held)) if !is_closed && held.order == new.order => held.numbers.extend(new.numbers),
            _ => {
                self.end_pairs()?;
                self.pairs = Some((line, new));
            }
        }
        if is_closed { self.end_pairs() } else { Ok(()) }
    }

    fn end_pairs(&mut self) -> Result<()> {
        let Some((line, pairs)) = self.pairs.take() else { return Ok(()) };
        match pairs::meaning(line, &pairs, self.options)? {
            Meaning::Title => self.title(line),
            Meaning::Squares => {
                self.flush()?;
                pairs::boards(line, &pairs, self.options)?.into_iter().try_for_each(|board| self.emit(board))
            }
            Meaning::Rows => {
                let listed = pairs.written == Written::AsList && !pairs.is_closed;
                for (pair, place) in pairs.numbers.into_iter().zip(0..) {
                    let line = if pairs.is_closed { line } else { line + place };
                    self.row(Row { line, cells: pair.into(), listed, ..Row::default() })?;
                }
                if pairs.is_closed { self.end_grid_if_whole() } else { Ok(()) }
            }
        }
    }

    /// Whether `names` are like `Sheet1` or `col1, col2`, in files that only a large board has.
    fn are_words(&self, names: &[Name]) -> bool {
        let first_far_file = self.options.size.unwrap_or_default().max(26 * 27);
        self.names.1.is_empty() && names.iter().all(|name| name.column >= first_far_file)
    }

    fn row(&mut self, row: Row) -> Result<()> {
        if let Some(cell) = row.lone.filter(|_| self.options.size != Some(1)) {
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
        let flat = grid::flat_side(&row, self.options.size)
            .filter(|&(n, queens)| n == queens && self.rows.is_empty());
        if let Some(board) = flat.map_or(Ok(None), |(n, _)| grid::flat(&row, n, self.options))? {
            return self.flush().and_then(|()| self.emit(board));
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
        self.lists.take(row, &mut self.out)
    }

    fn emit(&mut self, board: Board) -> Result<()> {
        self.lists.release(&mut self.out)?;
        self.out.push(board)
    }

    fn boards_so_far(&self) -> usize {
        self.out.made.max(self.lists.taken).max(self.lists.length().is_some().into())
    }

    /// Ends all that is held back, since another board starts.
    fn flush(&mut self) -> Result<()> {
        self.end_pairs()?;
        if !self.names.1.is_empty() {
            let (line, names) = take(&mut self.names);
            self.emit(names::board(line, names, self.options.size)?)?;
        }
        self.end_preamble()?;
        self.end_rows()
    }

    /// One number above the first board is its size, or the number of boards.
    fn end_preamble(&mut self) -> Result<()> {
        if let [number] = self.downward.cells[..]
            && self.boards_so_far() == 0
        {
            let line = take(&mut self.downward).line;
            self.preamble = is_number(number).then_some((line, number as usize));
            self.count_title(line);
        }
        self.end_downward()
    }

    fn end_downward(&mut self) -> Result<()> {
        if self.downward.cells.is_empty() {
            return Ok(());
        }
        let is_preamble = self.boards_so_far() == 0 && self.downward.cells.len() == 1;
        if is_preamble && self.rows.iter().any(|row| !row.ruler && row.filled().next().is_some()) {
            return self.end_preamble();
        }
        let row = take(&mut self.downward);
        if let Some(lists) = unpack(&row.cells, self.options.size) {
            let mut lists = (row.line..).zip(lists);
            return lists.try_for_each(|(line, cells)| {
                self.list(Row { line, cells, enclosed: true, ..Row::default() })
            });
        } else if matches!(row.cells[..], [cell] if self.is_afterword(cell)) {
            self.count_title(row.line);
            return Ok(());
        }
        self.list(Row { enclosed: true, ..row })
    }

    /// Whether a number on a line of its own is a total, a score or the next board's number. After lists, it may be the
    /// start of one that was cut short.
    fn is_afterword(&self, cell: u32) -> bool {
        let (number, boards) = (cell as usize, self.boards_so_far());
        let fits = |n: usize| {
            let is_packed = cell != EMPTY && cell.checked_ilog10().is_some_and(|log| log as usize + 1 == n);
            n > 1 && !is_packed && (number == 0 || number > n || number == boards || number == boards + 1)
        };
        boards > 0 && self.options.size != Some(1) && self.lists.length().is_none_or(fits)
    }

    /// Gaps may also come between the rows of a grid, so it ends at one only if it is square.
    fn end_grid_if_whole(&mut self) -> Result<()> {
        let Some(last) = self.rows.last() else { return Ok(()) };
        let state = (last.line, self.rows.len(), self.out.made);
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
                && let Ok(Some(board)) = grid::read(&self.rows, self.options, false)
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
        let grid = grid::read(&rows, self.options, true);
        let sides: Option<Vec<_>> = rows.iter().map(|row| grid::flat_side(row, self.options.size)).collect();
        if let Some(sides) = sides.filter(|_| !matches!(grid, Ok(Some(_)))) {
            for (row, (n, _)) in rows.iter().zip(sides) {
                grid::flat(row, n, self.options)?.map_or(Ok(()), |board| self.emit(board))?;
            }
            return Ok(());
        }
        // A solver that stores its one list many times prints as many copies of what is left in it.
        let are_copies = rows.iter().all(|row| row.enclosed && !row.is_drawn() && row.cells == rows[0].cells);
        match grid.or_else(|error| if are_copies { Ok(None) } else { Err(error) })? {
            Some(board) => self.emit(board),
            None => rows.into_iter().filter(|row| !is_blank(row)).try_for_each(|row| self.list(row)),
        }
    }
}

/// Whether `ruler` can be a row of the same grid as `row`.
fn is_like(ruler: &Row, row: &Row) -> bool {
    ruler.cells.len() == row.cells.len()
        && row.packed
        && match ruler.cells.iter().find(|&&cell| unknown_mark(cell).is_some()) {
            Some(star) => row.cells.contains(star) || row.dashed,
            None => row.dashed || ruler.cells[0] == BLOCKED || row.cells.iter().all(|&cell| cell != EMPTY),
        }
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
