//! Makes a board of the rows of a drawing or a matrix.

use super::marks;
use crate::read::cell::{BLANK, BLOCKED, EMPTY, QUEEN, is_number, unknown_mark};
use crate::read::error::{Result, fail};
use crate::read::item::Row;
use crate::read::options::Options;
use crate::reading::{Form, Reading};
use crate::{Board, Square};

/// Whether `numbers` count from 0 or 1, up or down.
fn is_run(numbers: impl DoubleEndedIterator<Item = u32> + Clone) -> bool {
    let counts_up = |numbers: &mut dyn Iterator<Item = u32>| {
        let Some(first @ 0..=1) = numbers.next() else { return false };
        numbers.zip(first + 1..).all(|(number, expected)| number == expected)
    };
    counts_up(&mut numbers.clone()) || counts_up(&mut numbers.rev())
}

fn is_large(cell: u32) -> bool {
    is_number(cell) && cell > 1
}

/// Whether the row may be the numbers of the columns.
fn is_header(row: &Row) -> bool {
    !row.enclosed && row.filled().next_back().is_some_and(is_large) && is_run(row.filled())
}

fn is_mostly_zeros(row: &Row) -> bool {
    2 * row.filled().filter(|&cell| cell == 0).count() > row.filled().count().max(3)
}

/// Whether the row may be part of a grid. Only there can its numbers above 1 be coordinates, or a slip.
pub fn may_hold(row: &Row) -> bool {
    let mut inner = row.filled().skip(1).peekable();
    let mut has_column = false;
    while let Some(cell) = inner.next().filter(|_| !has_column) {
        has_column = is_large(cell) && inner.peek().is_some();
    }
    !row.listed && (!has_column || is_header(row) || is_mostly_zeros(row) || row.is_drawn())
}

struct Line<'a> {
    number: usize,
    cells: &'a [u32],
}

/// The board that `rows` draw, or `None` if they are lists. Unless they have `ended`, more may follow.
pub fn read(rows: &[Row], options: Options, ended: bool) -> Result<Option<Board>> {
    let drawn = rows.iter().any(Row::is_drawn);
    if !drawn && rows.iter().filter(|row| row.filled().next().is_some()).count() == 1 {
        return Ok(None);
    }
    // Above `|_|Q|_|`, `_ _ _` is a border.
    let barred = rows.iter().any(|row| row.barred && row.is_drawn());
    let is_border = |row: &Row| barred && !row.barred && row.filled().all(|cell| cell == EMPTY);
    let lines = rows.iter().filter(|row| !is_header(row) && !is_border(row));
    let mut lines: Vec<_> = lines.map(|row| Line { number: row.line, cells: &row.cells }).collect();
    if lines.is_empty() {
        return Ok(None);
    }
    drop_ranks(&mut lines, drawn);
    for line in &lines {
        match line
            .cells
            .iter()
            .find(|&&cell| is_large(cell) || (drawn && cell == 1 && line.cells.contains(&QUEEN)))
        {
            Some(_) if !drawn && !is_mostly_zeros(&rows[0]) => return Ok(None),
            Some(number) => {
                return fail(line.number, format!("the number {number} has no meaning in a grid"));
            }
            None => {}
        }
    }
    let first_line = lines[0].number;
    let cells: Vec<_> = lines.iter().map(|line| line.cells).collect();
    let queen =
        marks::queen_mark(&cells, options.purpose).or_else(|(row, cause)| fail(lines[row].number, cause))?;
    let is_ground =
        |&cell: &u32| cell == EMPTY || cell == 0 || unknown_mark(cell).is_some() && Some(cell) != queen;
    // Where all rows are as long as there are rows, a blank cell is a square too.
    let is_full = cells.iter().all(|row| row.len() == cells.len() && !is_blank(row));
    let has_ground = cells.iter().copied().flatten().any(is_ground);
    let marks_empty = has_ground && !is_full;
    let n = match has_ground {
        true if is_full => cells.len(),
        true => marked_side(&mut lines)?,
        false => spreadsheet_side(&mut lines, options.size, ended)?,
    };
    let reading =
        Reading { is_guess: queen.is_some(), ..Reading::sized(Form::Grid(queen.and_then(unknown_mark))) };
    let mut board = Board { n, line: first_line, reading, ..Board::default() };
    for (row, line) in lines.iter().enumerate() {
        for (column, &cell) in line.cells.iter().filter(|&&cell| !(marks_empty && cell == BLANK)).enumerate()
        {
            match cell {
                QUEEN | 1 => board.squares.push(Square::new(row, column)),
                _ if Some(cell) == queen => board.squares.push(Square::new(row, column)),
                BLOCKED => board.blocked.push(Square::new(row, column)),
                _ => {}
            }
        }
    }
    Ok(Some(board))
}

/// The side of the grid that `row` is, if it has a whole one on its line, and how many queens that has.
pub fn flat_side(row: &Row, size: Option<usize>) -> Option<(usize, usize)> {
    let n = row.cells.len().isqrt();
    (n * n == row.cells.len() && size.map_or(n > 3, |size| size == n && n > 2) && !row.listed)
        .then_some(())?;
    let queens = row.cells.iter().filter(|&&cell| cell == QUEEN || cell == 1).count();
    (queens > 1 && row.cells.iter().all(|&cell| !is_large(cell))).then_some((n, queens))
}

pub fn flat(row: &Row, n: usize, options: Options) -> Result<Option<Board>> {
    let rows: Vec<_> = row
        .cells
        .chunks(n)
        .map(|cells| Row { line: row.line, cells: cells.into(), packed: true, ..Row::default() })
        .collect();
    Ok(read(&rows, options, true)?.map(|board| Board { reading: Reading::sized(Form::FlatGrid), ..board }))
}

fn is_blank(cells: &[u32]) -> bool {
    cells.iter().all(|&cell| cell == BLANK)
}

/// Takes the numbers of the rows from either side. With them, blank lines are known to be no rows.
fn drop_ranks(lines: &mut Vec<Line<'_>>, drawn: bool) {
    for left in [true, false] {
        let edge = |cells: &[u32]| {
            let is_filled = |&cell: &u32| cell != BLANK;
            if left { cells.iter().position(is_filled) } else { cells.iter().rposition(is_filled) }
        };
        let ranks: Vec<_> = lines.iter().filter_map(|line| Some(line.cells[edge(line.cells)?])).collect();
        // The first columns of a few short lists may count up by chance.
        let has_room = drawn || (ranks.len() > 2 && lines.iter().any(|line| line.cells.len() > ranks.len()));
        if has_room && is_run(ranks.iter().copied()) && (ranks.iter().any(|&rank| rank > 1) || ranks == [1]) {
            lines.retain_mut(|line| {
                let Some(at) = edge(line.cells) else { return false };
                line.cells = if left { &line.cells[at + 1..] } else { &line.cells[..at] };
                true
            });
        }
    }
}

/// The width of `lines`, each of which must have the commonest.
fn common_width(lines: &[Line<'_>], width: impl Fn(&Line<'_>) -> usize) -> Result<usize> {
    let mut widths: Vec<_> = lines.iter().map(&width).collect();
    widths.sort_unstable();
    let commonest = widths.chunk_by(usize::eq).max_by_key(|run| (run.len(), run[0] == lines.len()));
    let usual = commonest.map_or(0, |run| run[0]);
    match lines.iter().find(|line| width(line) != usual) {
        Some(line) => fail(
            line.number,
            format!("the rows are ragged: this one has {} squares, and others have {usual}", width(line)),
        ),
        None => Ok(usual),
    }
}

fn not_square<T>(lines: &[Line<'_>], width: usize) -> Result<T> {
    let (line, height) = (lines[0].number, lines.len());
    let rows = if height == 1 { "row" } else { "rows" };
    fail(line, format!("the board that starts here is not square: it has {height} {rows} of {width} squares"))
}

/// The side of a grid that marks its empty squares, so that blank cells are only padding.
fn marked_side(lines: &mut Vec<Line<'_>>) -> Result<usize> {
    lines.retain(|line| !is_blank(line.cells));
    let width = common_width(lines, |line| line.cells.iter().filter(|&&cell| cell != BLANK).count())?;
    if width == lines.len() { Ok(width) } else { not_square(lines, width) }
}

/// The side of a grid whose empty squares are blank cells, which look just like a margin.
fn spreadsheet_side(lines: &mut Vec<Line<'_>>, size: Option<usize>, ended: bool) -> Result<usize> {
    // Some programs leave out the empty cells at the end of a row.
    let widest = lines.iter().map(|line| line.cells.len()).max();
    if widest == Some(lines.len())
        && lines.iter().all(|line| !is_blank(line.cells))
        && (ended || lines.len() > 3)
    {
        return Ok(lines.len());
    }
    let (width, height) = (common_width(lines, |line| line.cells.len())?, lines.len());
    let is_used = |column: usize| lines.iter().any(|line| line.cells[column] != BLANK);
    let used_columns: Vec<_> = (0..width).filter(|&column| is_used(column)).collect();
    let has_trailing_comma = ended && width == height + 1 && !is_used(height);
    if (width == height || has_trailing_comma) && size.is_none_or(|n| n == height) {
        return Ok(height);
    }
    // Margins can be told from the board only if it has something in every row and column.
    let used_rows = lines.iter().filter(|line| !is_blank(line.cells)).count();
    let (left, n) = (used_columns.first().copied().unwrap_or_default(), used_columns.len());
    let is_full = used_rows == n && used_columns.last().is_some_and(|&right| right + 1 - left == n);
    if is_full && (ended || n == width) && n > 3 && size.is_none_or(|size| size == n) {
        lines.retain(|line| !is_blank(line.cells));
        lines.iter_mut().for_each(|line| line.cells = &line.cells[left..left + n]);
        return Ok(n);
    }
    if width == height { Ok(width) } else { not_square(lines, width) }
}
