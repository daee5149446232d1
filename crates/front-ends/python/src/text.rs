//! Reading, writing and checking boards.

use pyo3::prelude::*;
use queens_library::report::CheckReport;
use queens_library::support::{Judge, Sheet, With, unfinished};
use queens_library::{Base, Error, Format, PairOrder, Reader, Solution};
use serde_json::json;

use crate::arguments::{Parts, limit, named, rules};
use crate::errors::raise;
use crate::work;

/// A failed check draws this many of its faulty boards, if they are no larger than that.
const MOST_DRAWN: usize = 4;
const LARGEST_DRAWN: usize = 100;

/// The keywords of `queens.read`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Reading {
    n: Option<usize>,
    base: Option<String>,
    pairs: Option<String>,
    queen_mark: Option<char>,
    block_mark: Option<char>,
    header: Option<bool>,
}

impl Reading {
    fn reader(self) -> Result<Reader, Error> {
        let bases = [("0", Base::Zero), ("1", Base::One)];
        let base = self.base.map(|name| named("base", &name, &bases, |(name, _)| name)).transpose()?;
        let orders = [PairOrder::RowColumn, PairOrder::ColumnRow];
        Ok(Reader::new()
            .with(self.n, Reader::size)
            .with(base.map(|(_, base)| base), Reader::base)
            .with(
                self.pairs.map(|name| named("pairs", &name, &orders, PairOrder::name)).transpose()?,
                Reader::pairs,
            )
            .with(self.queen_mark, Reader::queen_mark)
            .with(self.block_mark, Reader::block_mark)
            .with(self.header, Reader::header))
    }
}

/// Every board of a text, or else its only one.
#[pyfunction]
pub fn read(python: Python<'_>, text: &[u8], reading: Reading, is_many: bool) -> PyResult<Vec<Parts>> {
    work::run(python, None, |cancel, _| {
        let reader = reading.reader()?.cancel_token(cancel);
        if is_many {
            reader.boards(text).map(|board| Ok(Parts::of(&board?.puzzle()))).collect()
        } else {
            Ok(vec![Parts::of(&reader.board(text)?.puzzle())])
        }
    })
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

/// The keywords of `queens.check` that say what the boards are held to.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Standard {
    puzzle: Option<Parts>,
    piece: String,
    torus: bool,
    all: bool,
    unique: bool,
    time_limit: Option<f64>,
}

/// As JSON: the `report` of `check --json`, its `text` and `remarks`, and the faulty boards as `svg`.
#[pyfunction]
pub fn check(python: Python<'_>, text: &[u8], reading: Reading, standard: Standard) -> PyResult<String> {
    let Standard { puzzle, piece, torus, all, unique, time_limit } = standard;
    let (time_limit, rules) = (limit(time_limit)?, rules(&piece, torus).map_err(raise)?);
    work::run(python, None, |cancel, _| {
        let puzzle = puzzle.map(Parts::puzzle).transpose()?;
        let (judge, mut faulty) =
            (Judge { rules, puzzle, all, unique, time_limit, cancel: cancel.clone() }, Vec::new());
        let judgement = judge.run(reading.reader()?, text, |board, is_new_solution| {
            if !is_new_solution && faulty.len() < MOST_DRAWN && board.size() <= LARGEST_DRAWN {
                faulty.push(Ok(board.clone()));
            }
        })?;
        let mut remarks = judgement.remarks();
        remarks.extend((judgement.titles > 0).then(|| format!("It was {}.", judgement.reading())));
        let sheet = Sheet::of_boards(&judge, faulty.into_iter())?;
        let (report, svg) = (CheckReport::new(&judgement, 0.0), (sheet.boards() > 0).then(|| sheet.to_svg()));
        Ok(json!({ "report": report, "text": judgement.text(), "remarks": remarks, "svg": svg }).to_string())
    })
}
