//! Boards and options, between Python's form and the library's.

use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use queens_library::{Diagonal, Error, Piece, Puzzle, Rules, Square};

use crate::errors::raise;

type Squares = Vec<(usize, usize)>;

/// A puzzle's size, queens, blocked squares, excluded diagonals and piece, and whether it is a torus.
#[derive(FromPyObject, IntoPyObject)]
pub struct Parts(usize, Squares, Squares, Vec<(String, usize)>, String, bool);

impl Parts {
    pub fn of(puzzle: &Puzzle) -> Self {
        let pairs = |squares: &[Square]| squares.iter().map(|square| (square.row, square.column)).collect();
        let excluded = puzzle.excluded().iter().map(|&diagonal| match diagonal {
            Diagonal::Rising(number) => ("rising".into(), number),
            Diagonal::Falling(number) => ("falling".into(), number),
        });
        let Rules { piece, torus, .. } = puzzle.rules();
        let (queens, blocked) = (pairs(puzzle.queens()), pairs(puzzle.blocked()));
        Self(puzzle.size(), queens, blocked, excluded.collect(), piece.name().into(), torus)
    }

    pub fn puzzle(self) -> Result<Puzzle, Error> {
        let Self(n, queens, blocked, excluded, piece, torus) = self;
        let squares = |pairs: Squares| pairs.into_iter().map(|(row, column)| Square::new(row, column));
        let diagonal = |(direction, number): (String, usize)| {
            let choices = [("rising", Diagonal::Rising(number)), ("falling", Diagonal::Falling(number))];
            Ok(named("a diagonal's direction", &direction, &choices, |(name, _)| name)?.1)
        };
        let excluded = excluded.into_iter().map(diagonal).collect::<Result<Vec<_>, Error>>()?;
        let blank = Puzzle::new(n)?.with_rules(rules(&piece, torus)?);
        Ok(blank.place(squares(queens))?.block(squares(blocked))?.exclude(excluded)?)
    }
}

pub fn rules(piece: &str, torus: bool) -> Result<Rules, Error> {
    Ok(Rules::new(named("piece", piece, Piece::ALL, Piece::name)?, torus)?)
}

/// The one of `choices` that has this `name`.
pub fn named<T: Copy>(
    what: &str,
    name: &str,
    choices: &[T],
    name_of: fn(T) -> &'static str,
) -> Result<T, Error> {
    choices.iter().copied().find(|&choice| name_of(choice) == name).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&choice| format!("'{}'", name_of(choice))).collect();
        Error::Invalid(format!("{what} must be one of {}, not '{name}'", names.join(", ")))
    })
}

/// A `time_limit`, from its seconds.
pub fn limit(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    let duration = |seconds: f64| {
        Duration::try_from_secs_f64(seconds)
            .map_err(|_| PyValueError::new_err(format!("{seconds} s is no time limit")))
    };
    seconds.filter(|&seconds| seconds != f64::INFINITY).map(duration).transpose()
}

/// Checks a puzzle, and puts its squares in order.
#[pyfunction]
pub fn normalise(parts: Parts) -> PyResult<Parts> {
    parts.puzzle().map(|puzzle| Parts::of(&puzzle)).map_err(raise)
}

#[pyfunction]
pub fn square_named(name: &str, n: usize) -> PyResult<(usize, usize)> {
    Square::from_name(name, n).map(|square| (square.row, square.column)).map_err(raise)
}

#[pyfunction]
pub fn square_name(row: usize, column: usize, n: usize) -> PyResult<String> {
    let square = Square::new(row, column);
    Puzzle::new(n).and_then(|blank| blank.place([square])).map(|_| square.name(n)).map_err(raise)
}
