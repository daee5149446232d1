//! Makes boards of lists of columns, which must settle their size and where they count from.

use super::row::{BLANK, EMPTY, Row, is_number};
use super::{Base, Options, ReadError, Result, fail};
use crate::Board;

/// The lists of one text. One that holds neither 0 nor n counts as those around it do.
#[derive(Default)]
pub struct Lists {
    options: Options,
    /// The length and line of the first.
    first: Option<(usize, usize)>,
    base: Option<Base>,
    waiting: Vec<Board>,
}

impl Lists {
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// The length of the first list.
    pub fn length(&self) -> Option<usize> {
        self.first.map(|(length, _)| length)
    }

    /// Reads `row`, and passes on the boards that are settled now.
    pub fn take(&mut self, row: Row, mut settled: impl FnMut(Board)) -> Result<()> {
        let (line, columns) = (row.line, without_padding(row.cells, self.options.size));
        let length = columns.len();
        let (usual, first_line) = *self.first.get_or_insert((length, line));
        let n = self.options.size.unwrap_or(usual);
        if self.options.size.is_none() && length != usual {
            let cause = format!(
                "the lists are ragged: this one has {length} rows, but line {first_line} has {usual}"
            );
            return fail(line, cause);
        }
        if length > n {
            return fail(line, format!("the list has {length} rows, too many for a board of size {n}"));
        }
        let board = Board { n, columns, line, ..Board::default() };
        let Some(base) = self.base_of(&board)? else {
            self.waiting.push(board);
            return Ok(());
        };
        for mut board in self.waiting.drain(..).chain([board]) {
            if base == Base::One {
                board.columns.iter_mut().for_each(|column| *column -= u32::from(*column != EMPTY));
            }
            settled(board);
        }
        Ok(())
    }

    fn base_of(&mut self, board: &Board) -> Result<Option<Base>> {
        let (n, line) = (board.n, board.line);
        let numbers = board.columns.iter().map(|&column| column as usize).filter(|&it| it != EMPTY as usize);
        let (least, most) = numbers.fold((usize::MAX, 0), |(least, most), it| (least.min(it), most.max(it)));
        let off = |column, why: &str| fail(line, format!("column {column} is off a board of size {n}{why}"));
        let base = match self.options.base {
            // With no queen, any base will do.
            _ if least > most && self.waiting.is_empty() => return Ok(Some(Base::Zero)),
            _ if most > n && self.options.size.is_none() => {
                return off(most, "; if rows are missing, give the size (N, or --size)");
            }
            _ if most > n => return off(most, ""),
            Some(Base::Zero) if most == n => return off(n, " whose columns count from 0"),
            Some(Base::One) if least == 0 => return off(0, " whose columns count from 1"),
            Some(base) => base,
            None if least == 0 && most == n => {
                return fail(
                    line,
                    format!("the list holds both 0 and {n}, so one is off a board of size {n}"),
                );
            }
            None if least == 0 => Base::Zero,
            None if most == n => Base::One,
            None => return Ok(self.base),
        };
        self.base = Some(base);
        Ok(self.base)
    }

    /// Fails if no list has told the base.
    pub fn finish(&self) -> Result<()> {
        self.waiting.first().map_or(Ok(()), |&Board { n, line, .. }| {
            let cause = format!(
                "the list holds neither 0 nor {n}, so it is ambiguous whether columns count from 0 or from 1: \
                 give --base 0 or --base 1"
            );
            Err(ReadError::At(line, cause))
        })
    }
}

/// A blank cell is an empty row, unless it is a trailing comma or the margin of a spreadsheet.
fn without_padding(mut cells: Vec<u32>, size: Option<usize>) -> Vec<u32> {
    if !cells.contains(&BLANK) {
        return cells;
    }
    let start = cells.iter().take_while(|&&cell| cell == BLANK).count();
    let end = cells.iter().rposition(|&cell| cell != BLANK).map_or(start, |last| last + 1);
    let (inner, most) = (&cells[start..end], cells.iter().copied().filter(|&cell| is_number(cell)).max());
    let fits = !inner.contains(&BLANK) && most.is_some_and(|most| most as usize <= inner.len());
    let is_whole =
        size.map_or(inner.len() > 3 || (start == 0 && end + 1 == cells.len()), |n| n == inner.len());
    if inner.contains(&EMPTY) || (fits && is_whole) {
        cells.truncate(end);
        cells.drain(..start);
    }
    cells.truncate(size.map_or(cells.len(), |n| n.max(end)));
    cells.into_iter().map(|cell| if cell == BLANK { EMPTY } else { cell }).collect()
}
