//! Reading and writing boards.

use std::io::{self, Read};

pub use queens_board::Board;
use queens_board::read::{self, Options, Purpose, ReadError};
pub use queens_board::read::{Base, PairOrder};
pub use queens_board::write::{Format, Writer};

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
    options: Options,
    cancel: CancelToken,
    io_errors: bool,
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

    /// Says whether the first of several lists is a table's header, and no board.
    pub fn header(mut self, has_one: bool) -> Self {
        self.options.header = Some(has_one);
        self
    }

    /// For the front ends, which know what they will ask of the boards.
    #[doc(hidden)]
    pub fn purpose(mut self, purpose: Purpose) -> Self {
        self.options.purpose = purpose;
        self
    }

    /// Takes a text with no board for the answer that there is none, if that is `expected` or may be right.
    pub(crate) fn may_be_empty(mut self, expected: bool) -> Self {
        self.options.may_be_empty = expected || matches!(self.options.size, Some(2 | 3));
        self
    }

    /// Stops reading with [`Error::Cancelled`] once `token` is cancelled.
    pub fn cancel_token(mut self, token: &CancelToken) -> Self {
        self.cancel = token.clone();
        self
    }

    /// Reports a source that fails as [`Error::Io`]. Otherwise that is [`Error::Invalid`], as bad text is.
    pub fn with_io_errors(self) -> Self {
        Self { io_errors: true, ..self }
    }

    /// The one board in `source`, which needs no buffer.
    ///
    /// # Errors
    /// [`Error::Invalid`], with the line and the cause, unless it holds exactly one, with only one meaning.
    pub fn board(&self, source: impl Read) -> Result<Board, Error> {
        read::board(self.watch(source), self.options).map_err(|error| self.convert(error))
    }

    /// The boards in `source`, read as they are needed.
    pub fn boards<R: Read>(&self, source: R) -> Boards<R> {
        Boards { boards: read::Boards::new(self.watch(source), self.options), reader: self.clone() }
    }

    fn watch<R>(&self, source: R) -> Watched<R> {
        Watched { source, cancel: self.cancel.clone() }
    }

    fn convert(&self, error: ReadError) -> Error {
        match &error {
            ReadError::Io(_) if self.cancel.is_cancelled() => Error::Cancelled,
            ReadError::Io(cause) if self.io_errors => Error::Io(cause.kind(), error.to_string()),
            _ => Error::Invalid(error.to_string()),
        }
    }
}

/// The boards of a text, from [`Reader::boards`]. A text with none gives an error, and an error is the last item.
pub struct Boards<R> {
    boards: read::Boards<Watched<R>>,
    reader: Reader,
}

impl<R: Read> Boards<R> {
    /// How many lines have been passed over so far as titles, and not as comments or blank lines.
    pub fn titles(&self) -> usize {
        self.boards.titles().map_or(0, |(count, _)| count)
    }

    /// The size that was given, or that the text has stated last.
    pub(crate) fn size(&self) -> Option<usize> {
        self.boards.size()
    }
}

impl<R: Read> Iterator for Boards<R> {
    type Item = Result<Board, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.boards.next()?.map_err(|error| self.reader.convert(error)))
    }
}

impl<R> std::fmt::Debug for Boards<R> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Boards").finish_non_exhaustive()
    }
}

/// A source that fails once it is cancelled.
struct Watched<R> {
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
