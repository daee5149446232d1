//! Reads boards from text, in whatever format it is. `docs/using/formats.md` gives the rules.
//!
//! | Module | Job |
//! |---|---|
//! | `source` | bytes into lines |
//! | `find` | what each line, or group of bracketed lines, holds: an `item` |
//! | `build` | items into boards |

mod build;
mod cell;
mod error;
mod find;
mod item;
mod options;
mod source;

use std::io::Read;

use build::Assembler;
pub use error::ReadError;
use error::{Result, fail};
use find::Scanner;
pub use options::{Marks, Options, Purpose};

pub use crate::reading::{Base, PairOrder, Reading};
use crate::{Board, Puzzle};

/// The boards of a text, read as they are needed. An error is the last item. There is at least one, unless
/// the text [may be empty](Options::may_be_empty).
pub struct Boards<R> {
    scanner: Scanner<R>,
    assembler: Assembler,
    error: Option<ReadError>,
    ended: bool,
}

impl<R: Read> Boards<R> {
    /// Starts to read `source`, which needs no buffer.
    pub fn new(source: R, options: Options) -> Self {
        let Marks { queen, block } = options.marks;
        let same_marks =
            (queen.is_some() && queen == block).then(|| "a queen and a block need different marks".into());
        let too_large = options.size.and_then(|n| Puzzle::new(n).err()).map(|error| error.0);
        let error = too_large.or(same_marks).map(ReadError::Whole);
        Self {
            scanner: Scanner::new(source, options.marks),
            assembler: Assembler::new(options),
            ended: error.is_some(),
            error,
        }
    }

    /// How many lines have been passed over as titles, and the first of them. Comments do not count.
    pub fn titles(&self) -> Option<(usize, usize)> {
        self.assembler.titles()
    }

    /// The size that was given, or that the text has stated last.
    pub fn size(&self) -> Option<usize> {
        self.assembler.size()
    }

    fn advance(&mut self) -> Result<()> {
        self.ended = !self.scanner.scan(&mut |line, item| self.assembler.take(line, item))?;
        if self.ended { self.assembler.finish() } else { Ok(()) }
    }
}

impl<R: Read> Iterator for Boards<R> {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(board) = self.assembler.pop() {
                return Some(Ok(board));
            }
            if self.ended {
                return self.error.take().map(Err);
            }
            if let Err(error) = self.advance() {
                (self.error, self.ended) = (Some(error), true);
            }
        }
    }
}

/// The one board of a text.
pub fn board(source: impl Read, options: Options) -> Result<Board> {
    let mut boards = Boards::new(source, Options { may_be_empty: false, ..options });
    let first = boards.next().expect("there is at least one item")?;
    match boards.next().transpose()? {
        Some(second) => fail(second.line, "a second board starts here, but only one is wanted"),
        None => Ok(first),
    }
}
