//! The quick way through a line that is a plain list, such as `2 4 1 3` or `[1, 3, ., 2]`, fed in pieces.
//!
//! It accepts only lines that [`bare`](super::bare) would read in the same way.

use crate::Puzzle;
use crate::read::cell::EMPTY;
use crate::read::item::Row;

#[derive(Clone, Copy, Default, PartialEq)]
enum After {
    #[default]
    Start,
    Digit,
    Dot,
    Space,
    Separator,
    Close,
}

#[derive(Default)]
pub struct PlainList {
    cells: Vec<u32>,
    number: u64,
    after: After,
    bracketed: bool,
    /// How many of the separators are semicolons. Beside any others, they part rows.
    semicolons: usize,
}

impl PlainList {
    pub fn with_capacity(cells: usize) -> Self {
        Self { cells: Vec::with_capacity(cells), ..Self::default() }
    }

    /// Takes more of the line. Fails with the rest of `piece` from where the line stops being plain.
    pub fn feed<'a>(&mut self, piece: &'a [u8]) -> Result<(), &'a [u8]> {
        let (mut number, mut after) = (self.number, self.after);
        for (at, &byte) in piece.iter().enumerate() {
            if after == After::Digit {
                if byte.is_ascii_digit() {
                    // A leading zero may start a packed row of a matrix.
                    let grown = 10 * number + u64::from(byte - b'0');
                    if number == 0 || grown > Puzzle::MAX_SIZE as u64 {
                        return Err(&piece[at..]);
                    }
                    number = grown;
                    continue;
                }
                self.cells.push(number as u32);
            }
            after = match (after, byte) {
                (After::Start | After::Space | After::Separator, b'0'..=b'9') => {
                    number = u64::from(byte - b'0');
                    After::Digit
                }
                (After::Digit | After::Dot, b' ') => After::Space,
                (_, b' ') => after,
                (After::Digit | After::Dot | After::Space, b',' | b';' | b'\t') => {
                    self.semicolons += usize::from(byte == b';');
                    After::Separator
                }
                (After::Start | After::Space | After::Separator, b'.' | b'_') => {
                    self.cells.push(EMPTY);
                    After::Dot
                }
                (After::Start, b'[') if !self.bracketed => {
                    self.bracketed = true;
                    After::Start
                }
                (_, b']') if after != After::Close && self.bracketed => After::Close,
                _ => return Err(&piece[at..]),
            };
        }
        (self.number, self.after) = (number, after);
        Ok(())
    }

    /// Makes room for as many cells as `bytes` of text can hold. Tells whether there was the memory.
    pub fn reserve(&mut self, bytes: usize) -> bool {
        self.cells.try_reserve(bytes / 2 + 2).is_ok()
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Whether a comma, or the like, follows the last cell.
    pub fn ends_with_separator(&self) -> bool {
        self.after == After::Separator
    }

    /// The row, unless it is so short that it may be something else, or is several, or its bracket is still open.
    pub fn finish(mut self) -> Option<Row> {
        if self.after == After::Digit {
            self.cells.push(self.number as u32);
        }
        let is_one_row = self.semicolons == 0 || self.semicolons + 1 >= self.cells.len();
        (self.cells.len() > 3 && is_one_row && self.bracketed == (self.after == After::Close)).then(|| Row {
            cells: self.cells,
            enclosed: self.bracketed,
            ..Row::default()
        })
    }
}
