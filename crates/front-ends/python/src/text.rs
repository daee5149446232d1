//! Reading and writing boards.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use queens_library::grading::Sheet;
use queens_library::positions::{Purpose, board_in_data, boards_in_data, for_purpose, unfinished};
use queens_library::with::With;
use queens_library::{Base, Board, Error, Format, PairOrder, Reader, Solution};

use crate::arguments::{Parts, named};
use crate::errors::{message, raise};
use crate::source::{self, Source};
use crate::work;

/// The keywords of `queens.read`, in the order of `_boards.reading`.
#[derive(FromPyObject)]
pub struct Reading(
    Option<usize>,
    Option<usize>,
    Option<String>,
    (Option<char>, Option<char>, Option<char>),
    Option<bool>,
    bool,
    Option<String>,
);

impl Reading {
    pub fn reader(self) -> Result<Reader, Error> {
        let Self(n, base, pairs, (queen, block, empty), header, last, pattern) = self;
        let bases = [("0", Base::Zero), ("1", Base::One)];
        let base =
            base.map(|first| named("base", &first.to_string(), &bases, |(name, _)| name)).transpose()?;
        let orders = [PairOrder::RowColumn, PairOrder::ColumnRow];
        let reader = Reader::new()
            .with(n, Reader::size)
            .with(base.map(|(_, base)| base), Reader::base)
            .with(
                pairs.map(|name| named("pairs", &name, &orders, PairOrder::name)).transpose()?,
                Reader::pairs,
            )
            .with(queen, Reader::queen_mark)
            .with(block, Reader::block_mark)
            .with(empty, Reader::empty_mark)
            .with(header, Reader::header)
            .when(last, Reader::last);
        pattern.iter().try_fold(reader, |reader, pattern| reader.matching(pattern))
    }
}

/// The one board of `source`. Without a `reading` it is a puzzle for another function, which has no such keywords.
#[pyfunction]
pub fn read(source: &Bound<'_, PyAny>, reading: Option<Reading>) -> PyResult<Parts> {
    let place = if reading.is_some() { "" } else { ", to queens.read" };
    let reader =
        reading.map_or(Ok(for_purpose(Reader::new(), Purpose::Puzzle)), Reading::reader).map_err(raise)?;
    let board = source::read(source, |source| match source {
        Source::Text(text) => reader.board(text),
        Source::Data(parts) => board_in_data(&reader, parts),
    })?;
    match board {
        Ok(board) => Ok(Parts::of(&board.puzzle())),
        Err(error @ Error::Doubt(_)) => Err(PyValueError::new_err(message(&error, place))),
        Err(error) => Err(raise(error)),
    }
}

#[pyfunction]
pub fn read_all(source: &Bound<'_, PyAny>, reading: Reading) -> PyResult<Vec<Parts>> {
    let reader = reading.reader().map_err(raise)?;
    let parts = |board: Result<Board, Error>| Ok(Parts::of(&board?.puzzle()));
    let boards = source::read(source, |source| match source {
        Source::Text(text) => reader.boards(text).map(parts).collect(),
        Source::Data(data) => boards_in_data(&reader, data)?.map(parts).collect(),
    });
    boards?.map_err(raise)
}

#[pyfunction]
pub fn write(python: Python<'_>, parts: Parts, format: &str) -> PyResult<String> {
    work::run(python, None, |_, _| {
        let (puzzle, format) = (parts.puzzle()?, named("format", format, Format::ALL, Format::name)?);
        let (n, queens, most) = (puzzle.size(), puzzle.queens(), format.max_size());
        let is_whole = queens.iter().map(|queen| queen.row).eq(0..n) && puzzle.without_queens().is_blank();
        if n > most {
            Err(Error::Invalid(format!("the format {} takes sizes up to {most}, not {n}", format.name())))
        } else if is_whole && puzzle.rules() == Default::default() {
            let columns: Vec<_> = queens.iter().map(|queen| queen.column as u32).collect();
            queens_library::to_text(&Solution::from(columns), format)
        } else if format == Format::Svg {
            Ok(Sheet::of_puzzles(vec![puzzle]).to_svg())
        } else {
            let cannot_hold =
                |what| Error::Invalid(format!("the format {} cannot hold {what}", format.name()));
            unfinished::write(&puzzle, format).map(|written| written.text).map_err(cannot_hold)
        }
    })
}
