//! Reading and writing boards.

use std::fmt;
use std::io::{self, Read};
use std::sync::Arc;

pub use queens_board::Board;
use queens_board::read::{self, Data, FromData, FromText, Options, Purpose, ReadError};
pub use queens_board::read::{Base, Doubt, PairOrder, Remedy};
pub use queens_board::write::{Format, Writer};
use regex_lite::Regex;

use crate::{CancelToken, Error, Puzzle, Solution};

/// Reads boards, and tells their format by itself: any [`Format`] but SVG, and what programs and solvers print.
///
/// ```
/// use queens::{Reader, Square};
///
/// let board = Reader::new().size(8).board("b4, d5".as_bytes())?;
/// assert_eq!(board.puzzle().queens(), [Square::new(3, 3), Square::new(4, 1)]);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    pub(crate) options: Options,
    pattern: Option<Regex>,
    cancel: CancelToken,
}

impl Reader {
    /// A reader that takes the size and the base from the text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the side of the board. A shorter list is an unfinished board, and a grid of another size an error.
    pub fn size(mut self, n: usize) -> Self {
        self.options.size = Some(n);
        self
    }

    /// Sets how lists count. Otherwise one that holds 0 counts from 0, and one that holds n counts from 1.
    pub fn base(mut self, base: Base) -> Self {
        self.options.base = Some(base);
        self
    }

    /// Says that the numbers are pairs of coordinates, and which of the two comes first.
    pub fn pairs(mut self, order: PairOrder) -> Self {
        self.options.pairs = Some(order);
        self
    }

    /// Sets a character that stands for a queen in a grid, as `Q` does.
    pub fn queen_mark(mut self, mark: char) -> Self {
        self.options.marks.queen = Some(mark);
        self
    }

    /// Sets a character that stands for a blocked square in a grid, as `#` does.
    pub fn block_mark(mut self, mark: char) -> Self {
        self.options.marks.block = Some(mark);
        self
    }

    /// Sets a character that stands for an empty square in a grid, as `.` does.
    pub fn empty_mark(mut self, mark: char) -> Self {
        self.options.marks.empty = Some(mark);
        self
    }

    /// Gives only the last board, as for a log that ends in its result.
    pub fn last(mut self) -> Self {
        self.options.last = true;
        self
    }

    /// Reads only the lines in which a regular expression is found.
    ///
    /// # Errors
    /// If `pattern` is none.
    pub fn matching(self, pattern: &str) -> Result<Self, Error> {
        let refuse = |error| Error::Invalid(format!("{pattern:?} is no regular expression: {error}"));
        Ok(Self { pattern: Some(Regex::new(pattern).map_err(refuse)?), ..self })
    }

    /// Says whether the first of several lists is a table's header, and no board.
    pub fn header(mut self, has_one: bool) -> Self {
        self.options.header = Some(has_one);
        self
    }

    pub(crate) fn purpose(mut self, purpose: Purpose) -> Self {
        self.options.purpose = purpose;
        self
    }

    /// Stops reading with [`Error::Cancelled`] once `token` is cancelled.
    pub fn cancel_token(mut self, token: &CancelToken) -> Self {
        self.cancel = token.clone();
        self
    }

    /// The one board in `source`, which needs no buffer.
    ///
    /// # Errors
    /// Unless it holds exactly one, with only one meaning: [`Error::Doubt`] if a setting would help, and otherwise
    /// [`Error::Invalid`]. Both have the line and the cause. [`Error::Io`] if the source fails.
    pub fn board(&self, source: impl Read) -> Result<Board, Error> {
        self.of_text(source).only().map_err(|error| self.convert(error))
    }

    /// The boards in `source`, read some megabytes at a time as they are needed.
    pub fn boards<R: Read>(&self, source: R) -> Boards<R> {
        Boards { boards: self.of_text(source), reader: self.clone() }
    }

    pub(crate) fn of_text<R: Read>(&self, source: R) -> read::Boards<FromText<Watched<R>>> {
        let filter =
            self.pattern.clone().map(|pattern| Arc::new(move |line: &str| pattern.is_match(line)) as _);
        read::Boards::of_text(Watched { source, cancel: self.cancel.clone() }, filter, self.options)
    }

    pub(crate) fn of_data<I: Parts>(&self, parts: I) -> Result<read::Boards<FromData<I>>, Error> {
        match self.pattern {
            Some(_) => Err(Error::Invalid("only a text has lines to match".into())),
            None => Ok(read::Boards::of_data(parts, self.options)),
        }
    }

    pub(crate) fn convert(&self, error: ReadError) -> Error {
        match error {
            ReadError::Io(_) if self.cancel.is_cancelled() => Error::Cancelled,
            ReadError::Io(cause) => Error::Io(cause.kind(), cause.to_string()),
            ReadError::Refused(doubt) => doubt.into(),
        }
    }
}

/// The same reader, for a front end that knows what it will ask of the boards.
pub fn for_purpose(reader: Reader, purpose: Purpose) -> Reader {
    reader.purpose(purpose)
}

/// A program's own data: one value, or several that are [`Data::Boards`].
pub trait Parts: Iterator<Item = io::Result<Data>> {}

impl<I: Iterator<Item = io::Result<Data>>> Parts for I {}

/// The one board in `parts`.
pub fn board_in_data(reader: &Reader, parts: impl Parts) -> Result<Board, Error> {
    reader.of_data(parts)?.only().map_err(|error| reader.convert(error))
}

/// All the boards in `parts`.
pub fn boards_in_data(
    reader: &Reader,
    parts: impl Parts,
) -> Result<impl Iterator<Item = Result<Board, Error>>, Error> {
    Ok(reader.of_data(parts)?.map(|board| board.map_err(|error| reader.convert(error))))
}

/// The boards of a text, from [`Reader::boards`]. A text with none gives an error, and an error is the last item.
pub struct Boards<R> {
    boards: read::Boards<FromText<Watched<R>>>,
    reader: Reader,
}

impl<R: Read> Boards<R> {
    /// How many lines have been passed over so far as titles, and not as comments or blank lines.
    pub fn titles(&self) -> usize {
        self.boards.summary().titles
    }
}

impl<R: Read> Iterator for Boards<R> {
    type Item = Result<Board, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.boards.next()?.map_err(|error| self.reader.convert(error)))
    }
}

impl<R> fmt::Debug for Boards<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Boards").finish_non_exhaustive()
    }
}

/// A source that fails once it is cancelled.
pub(crate) struct Watched<R> {
    source: R,
    cancel: CancelToken,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.cancel.is_cancelled() {
            Err(io::Error::other(Error::Cancelled))
        } else {
            self.source.read(buffer)
        }
    }
}

/// `solution` as text, with no final line end. A [`Writer`] streams large boards, or many.
///
/// ```
/// use queens::{Format, Solution};
///
/// assert_eq!(queens::to_text(&Solution::from(vec![1, 3, 0, 2]), Format::Algebraic)?, "b4 d3 a2 c1");
/// # Ok::<(), queens::Error>(())
/// ```
///
/// # Errors
/// If the board is above the format's [`max_size`](Format::max_size).
pub fn to_text(solution: &Solution, format: Format) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(&mut bytes, format, &Puzzle::new(solution.columns().len())?)?;
    writer.write(solution.columns().iter().copied()).expect("memory takes all that is written");
    drop(writer);
    bytes.pop();
    Ok(String::from_utf8(bytes).expect("every format is ASCII"))
}
