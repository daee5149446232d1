//! Makes boards of lists of columns, which must settle their size and where they count from.

use super::output::Output;
use crate::Board;
use crate::read::cell::{BLANK, EMPTY, is_number};
use crate::read::error::{Result, fail};
use crate::read::item::Row;
use crate::read::options::{Options, Purpose};
use crate::reading::{Base, Form, Reading};

/// The lists of one text, or of one size in it. One that holds neither 0 nor n counts as those around it do.
#[derive(Default)]
pub struct Lists {
    options: Options,
    /// The length and line of the first.
    first: Option<(usize, usize)>,
    /// The first line of what may be a table, until the second tells.
    held: Option<Row>,
    /// The number that the next line must start with, if they are numbered.
    next_number: Option<u32>,
    pub taken: usize,
    base: Option<Base>,
    waiting: Vec<Board>,
}

impl Lists {
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// The length of the first list.
    pub fn length(&self) -> Option<usize> {
        self.first.map(|(length, _)| length).or(self.held.as_ref().map(|row| row.cells.len()))
    }

    /// Reads `row`, and passes on the boards that are settled now.
    pub fn take(&mut self, mut row: Row, out: &mut Output) -> Result<()> {
        row.cells = without_padding(row.cells, self.options.size);
        if let Some(first) = self.held.take() {
            return self.start_table(first, row, out);
        }
        let is_first = self.taken == 0 && !row.enclosed;
        if is_first
            && (self.options.header == Some(true) || is_header(&row.cells) || self.is_numbered(&row.cells))
        {
            self.held = Some(row);
            return Ok(());
        }
        self.add(row, false, out)
    }

    /// Whether a first line may be a whole list, after its own number.
    fn is_numbered(&self, cells: &[u32]) -> bool {
        let [0 | 1, rest @ ..] = cells else { return false };
        self.options.size.map_or_else(|| rest.len() > 3 && is_permutation(rest), |n| n == rest.len())
    }

    fn start_table(&mut self, first: Row, second: Row, out: &mut Output) -> Result<()> {
        let has_index = is_header(&first.cells) && second.cells.len() == first.cells.len() + 1;
        if self.options.header.unwrap_or(has_index) {
            let is_numbered = has_index || self.is_numbered(&second.cells) && self.options.size.is_some();
            self.next_number = second.cells.first().copied().filter(|_| is_numbered);
            return self.add(second, false, out);
        }
        let counts_on =
            second.cells.first() == first.cells.first().map(|first| first.wrapping_add(1)).as_ref();
        if counts_on
            && self.is_numbered(&first.cells)
            && (self.options.size.is_some() || is_permutation(&second.cells[1..]))
        {
            self.next_number = Some(first.cells[0]);
        }
        let may_be_header =
            self.options.header.is_none() && is_header(&first.cells) && self.next_number.is_none();
        self.add(first, may_be_header, out)?;
        self.add(second, false, out)
    }

    /// No second line follows the first.
    pub fn release(&mut self, out: &mut Output) -> Result<()> {
        let held = self.held.take().filter(|_| self.options.header != Some(true));
        held.map_or(Ok(()), |row| self.add(row, false, out))
    }

    fn add(
        &mut self,
        Row { line, cells: mut columns, .. }: Row,
        may_be_header: bool,
        out: &mut Output,
    ) -> Result<()> {
        self.taken += 1;
        if let Some(number) = self.next_number {
            if columns.first() != Some(&number) {
                return fail(
                    line,
                    format!("the lists before this one are numbered, so it should start with {number}"),
                );
            }
            self.next_number = Some(number.wrapping_add(1));
            columns.remove(0);
        } else if let [first, rest @ ..] = &columns[..]
            && *first as usize == rest.len()
            && self.options.size.is_none_or(|n| n == rest.len())
            && self.options.purpose.is_puzzle()
            && zeros(rest) > 1
        {
            // Some online judges put the size first.
            if self.options.size.is_none() {
                return fail(
                    line,
                    format!(
                        "{first} may be the size, or the first row's column: give the size (N, or --size)"
                    ),
                );
            }
            columns.remove(0);
        }
        let length = columns.len();
        if out.hint() == Some(length) {
            self.first = None;
        }
        let (usual, first_line) = *self.first.get_or_insert((length, line));
        let n = self.options.size.unwrap_or(usual);
        if self.options.size.is_none() && length != usual {
            let cause = format!(
                "the lists are ragged: this one has {length} rows, but line {first_line} has {usual}; if the short one is \
                 unfinished give the size (N, or --size), or else state each size, as in n = {length}"
            );
            return fail(line, cause);
        }
        if length > n {
            return fail(line, format!("the list has {length} rows, too many for a board of size {n}"));
        }
        let board = Board {
            n,
            columns,
            line,
            reading: Reading { may_be_header, ..Reading::default() },
            ..Board::default()
        };
        match self.base_of(&board)? {
            Some(base) => self.settle(Some(board), base, false, out),
            None => {
                self.waiting.push(board);
                Ok(())
            }
        }
    }

    fn settle(&mut self, last: Option<Board>, base: Base, is_guess: bool, out: &mut Output) -> Result<()> {
        for mut board in self.waiting.drain(..).chain(last) {
            let has_zeros = zeros(&board.columns) > usize::from(base == Base::Zero);
            if base == Base::One {
                // 0 wraps round to an empty row.
                board
                    .columns
                    .iter_mut()
                    .for_each(|column| *column = column.wrapping_sub(u32::from(*column != EMPTY)));
            }
            board.reading.form = Form::List { base, is_numbered: self.next_number.is_some(), has_zeros };
            board.reading.is_guess =
                is_guess || has_zeros && base == Base::Zero && self.options.base.is_none();
            out.push(board)?;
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
            Some(base) => base,
            None if least == 0
                && most == n
                && (zeros(&board.columns) == 1 || self.base == Some(Base::Zero)) =>
            {
                let cause = format!("the list holds both 0 and {n}, so one is off a board of size {n}");
                return fail(line, format!("{cause}; if 0 is an empty row, give --base 1"));
            }
            None if most == n => Base::One,
            None if least == 0 && self.options.purpose.is_puzzle() && zeros(&board.columns) > 1 => {
                let cause = "it is ambiguous whether each 0 is a queen in the first column, or an empty row";
                return fail(line, format!("{cause}: give --base 0 or --base 1"));
            }
            None if least == 0 => Base::Zero,
            None => return Ok(self.base),
        };
        self.base = Some(base);
        Ok(self.base)
    }

    /// Fails if no list has told the base, and that matters.
    pub fn finish(&mut self, out: &mut Output) -> Result<()> {
        self.release(out)?;
        match self.waiting.first() {
            Some(&Board { n, line, .. }) if self.options.purpose != Purpose::Verdict => {
                let cause = format!(
                    "the list holds neither 0 nor {n}, so it is ambiguous whether columns count from 0 or from 1: \
                     give --base 0 or --base 1"
                );
                fail(line, cause)
            }
            _ => self.settle(None, Base::One, true, out),
        }
    }
}

fn zeros(cells: &[u32]) -> usize {
    cells.iter().filter(|&&cell| cell == 0).count()
}

fn is_header(cells: &[u32]) -> bool {
    cells.len() > 3 && cells[0] <= 1 && cells.iter().copied().eq((cells[0]..).take(cells.len()))
}

/// Tables are of small boards, and a huge list should not be copied.
fn is_permutation(cells: &[u32]) -> bool {
    cells.len() < 10_000 && {
        let mut sorted = cells.to_vec();
        sorted.sort_unstable();
        is_header(&sorted)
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
