//! Reads boards, in whatever form a program printed them. `docs/using/formats.md` gives the rules.
//!
//! A text is read as a whole, or if it is long, a page of some megabytes at a time.
//!
//! | Module | Job |
//! |---|---|
//! | `source` | bytes into a page of clean lines |
//! | `find` | a page into drafts of boards, sizes, totals, and faults for what is like a board and is none |
//! | `data` | the same for JSON, and for a program's own lists and maps |
//! | `settle` | drafts into boards, with the size, base and marks that explain them all |

mod cell;
mod data;
mod draft;
mod error;
mod find;
mod long_list;
mod options;
mod pages;
mod progress;
mod settle;
mod source;
mod summary;

use std::io::{self, Read};

pub use data::Data;
pub use draft::Total;
pub use error::{Doubt, ReadError, Remedy, doubt_at};
pub use options::{Marks, Options, Purpose};
use pages::Pages;
use progress::Progress;
pub use source::Filter;
pub use summary::{Role, Summary};

use crate::Board;
pub use crate::reading::{Base, PairOrder, Reading};

/// The boards of a text or of data, read as they are needed. An error is the last item. There is at least one, unless
/// the text [may be empty](Options::may_be_empty) or is read for [its total](Purpose::Total).
pub struct Boards<S> {
    source: S,
    progress: Progress,
    ready: std::vec::IntoIter<Board>,
    has_ended: bool,
}

/// Bytes, in any encoding.
pub struct FromText<R>(Pages<R>);

/// A program's data, whole or in parts.
pub struct FromData<I>(I);

/// Where boards come from.
pub trait Origin {
    /// The next few, and whether they are the last.
    fn advance(&mut self, progress: &mut Progress) -> Result<(Vec<Board>, bool), ReadError>;
}

impl<R: Read> Origin for FromText<R> {
    fn advance(&mut self, progress: &mut Progress) -> Result<(Vec<Board>, bool), ReadError> {
        self.0.advance(progress)
    }
}

impl<I: Iterator<Item = io::Result<Data>>> Origin for FromData<I> {
    fn advance(&mut self, progress: &mut Progress) -> Result<(Vec<Board>, bool), ReadError> {
        let Some(part) = self.0.next().transpose()? else { return Ok((Vec::new(), true)) };
        Ok((progress.read_data(part)?, false))
    }
}

impl<R: Read> Boards<FromText<R>> {
    /// Starts to read `source`, which needs no buffer. With a `filter`, only the lines that it takes are read.
    pub fn of_text(source: R, filter: Option<Filter>, options: Options) -> Self {
        Self::new(FromText(Pages::new(source, filter)), Progress::of_text(options))
    }

    /// Keeps the lines, for [`into_lines`](Self::into_lines).
    #[must_use]
    pub fn keeping_lines(mut self) -> Self {
        self.source.0.keep_lines();
        self
    }

    /// The lines that have been read, each with what it was taken for.
    pub fn into_lines(self) -> Vec<(String, Role)> {
        self.source.0.into_lines(&self.progress)
    }
}

impl<I: Iterator<Item = io::Result<Data>>> Boards<FromData<I>> {
    /// Starts to read `parts`: one value, or several that are [`Data::Boards`].
    pub fn of_data(parts: I, options: Options) -> Self {
        Self::new(FromData(parts), Progress::of_data(options))
    }
}

impl<S: Origin> Boards<S> {
    fn new(source: S, progress: Progress) -> Self {
        Self { source, progress, ready: Vec::new().into_iter(), has_ended: false }
    }

    /// What has been read so far, beside the boards.
    pub fn summary(&self) -> &Summary {
        &self.progress.summary
    }

    /// The board, if there is only one.
    pub fn only(mut self) -> Result<Board, ReadError> {
        self.progress.options = Options { may_be_empty: false, wants_one: true, ..self.progress.options };
        let first = self.next().unwrap_or_else(|| Err(Doubt::at(0, "there is no board").into()))?;
        match self.next().transpose()? {
            Some(second) => {
                Err(Doubt::at(second.line, "a second board starts here, but only one is wanted").into())
            }
            None => Ok(first),
        }
    }

    fn advance(&mut self) -> Result<(), ReadError> {
        self.progress.options.check()?;
        let (boards, is_last) = self.source.advance(&mut self.progress)?;
        self.ready =
            if is_last { self.progress.finish(boards)? } else { self.progress.pass_on(boards) }.into_iter();
        self.has_ended = is_last;
        Ok(())
    }
}

impl<S: Origin> Iterator for Boards<S> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.len() == 0 && !self.has_ended {
            if let Err(error) = self.advance() {
                self.has_ended = true;
                return Some(Err(error));
            }
        }
        self.ready.next().map(Ok)
    }
}

/// The one board of a text.
pub fn board(source: impl Read, options: Options) -> Result<Board, ReadError> {
    Boards::of_text(source, None, options).only()
}
