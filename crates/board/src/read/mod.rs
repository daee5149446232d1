//! Reads boards from text, in whatever format it is, and never guesses.
//!
//! `source` decodes the bytes into lines. `scan` says what each line, or group of bracketed lines, holds.
//! `assemble` puts those together into boards.

mod assemble;
mod brackets;
mod csplib;
mod grid;
mod list;
mod plain;
mod row;
mod scan;
mod source;
mod squares;

use std::io::{self, Read};

use assemble::Assembler;
use scan::Scanner;

use crate::{Board, Puzzle};

/// The most text that is held at once: one line, one group of brackets or one CSPLib file. Lists of columns are
/// streamed, and may be longer.
const MAX_TEXT: usize = 256 << 20;
/// How deep brackets may nest. A list of matrices in an object needs four.
const MAX_DEPTH: usize = 32;

/// The number of the first column in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    /// Columns run from 0 to n - 1.
    Zero,
    /// Columns run from 1 to n.
    One,
}

/// What the text may leave open.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The side of the board.
    pub size: Option<usize>,
    /// How lists count.
    pub base: Option<Base>,
}

/// Why a text cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// Something is wrong at this line.
    #[error("line {0}: {1}")]
    At(usize, String),
    /// Something is wrong with the text as a whole.
    #[error("{0}")]
    Whole(String),
    /// The source failed.
    #[error("{0}")]
    Io(#[from] io::Error),
}

type Result<T> = std::result::Result<T, ReadError>;

fn fail<T>(line: usize, cause: impl Into<String>) -> Result<T> {
    Err(ReadError::At(line, cause.into()))
}

/// A piece of the input, short and safe enough for a message.
fn quoted(text: &str) -> String {
    match text.char_indices().nth(30) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// The boards of a text, read as they are needed. There is at least one item, and an error is the last.
pub struct Boards<R> {
    scanner: Scanner<R>,
    assembler: Assembler,
    error: Option<ReadError>,
    ended: bool,
}

impl<R: Read> Boards<R> {
    /// Starts to read `source`, which needs no buffer.
    pub fn new(source: R, options: Options) -> Self {
        let error = options.size.and_then(|n| Puzzle::new(n).err()).map(|error| ReadError::Whole(error.0));
        Self {
            scanner: Scanner::new(source),
            assembler: Assembler::new(options),
            ended: error.is_some(),
            error,
        }
    }

    /// How many lines have been passed over as titles, and the first of them. Comments do not count.
    pub fn titles(&self) -> Option<(usize, usize)> {
        self.assembler.titles()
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
    let mut boards = Boards::new(source, options);
    let first = boards.next().expect("there is at least one item")?;
    match boards.next().transpose()? {
        Some(second) => fail(second.line, "a second board starts here, but only one is wanted"),
        None => Ok(first),
    }
}
