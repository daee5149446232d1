//! Solutions: one, all in order, or at random; and puzzles.

use std::sync::Mutex;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};
use queens_library::support::{With, short_seed};
use queens_library::{CancelToken, Error, Lister, PuzzleMaker, Sampler, Solution, Solutions, Solver};

use crate::arguments::{Parts, limit};
use crate::errors::raise;
use crate::work::{self, OnProgress};

/// Each column takes 40 bytes in Python.
const MAX_SIZE: usize = 100_000_000;

#[pyfunction]
pub fn solve(
    python: Python<'_>,
    parts: Parts,
    first: bool,
    random: bool,
    seed: Option<u64>,
    method: Option<&str>,
    time_limit: Option<f64>,
) -> PyResult<Option<Vec<u32>>> {
    let (puzzle, seed) = (parts.puzzle().map_err(raise)?, seed.or_else(|| random.then(short_seed)));
    let method = method
        .filter(|&name| name != "auto")
        .map(str::parse)
        .transpose()
        .map_err(|error: Error| raise(error))?;
    if puzzle.size() > MAX_SIZE {
        return Err(PyValueError::new_err(format!("a solution here may have up to {MAX_SIZE} rows")));
    } else if seed.is_some() && (first || method.is_some()) {
        return Err(PyValueError::new_err("a random solution cannot be the first, or be found by a method"));
    }
    let solver = Solver::new(puzzle)
        .when(first, Solver::first)
        .with(seed, Solver::random)
        .with(method, Solver::method);
    let solver = solver.with(limit(time_limit)?, Solver::time_limit);
    work::run(python, None, |cancel, _| {
        Ok(solver.cancel_token(cancel).run()?.solution.map(|found| found.columns().collect()))
    })
}

#[pyfunction]
pub fn explain(python: Python<'_>, parts: Parts, time_limit: Option<f64>) -> PyResult<Option<Vec<String>>> {
    let solver = Solver::new(parts.puzzle().map_err(raise)?).with(limit(time_limit)?, Solver::time_limit);
    let n = solver.puzzle().size();
    let blamed = work::run(python, None, |cancel, _| solver.cancel_token(cancel).explain())?;
    Ok(blamed.map(|queens| queens.iter().map(|queen| queen.name(n)).collect()))
}

#[pyfunction]
pub fn sample<'py>(
    python: Python<'py>,
    parts: Parts,
    samples: usize,
    seed: Option<u64>,
    time_limit: Option<f64>,
    on_progress: OnProgress<'_, '_>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let sampler = Sampler::for_puzzle(&parts.puzzle().map_err(raise)?).seed(seed.unwrap_or_else(short_seed));
    let sampler = sampler.with(limit(time_limit)?, Sampler::time_limit);
    let drawn = work::run(python, on_progress, |cancel, hear| {
        sampler.cancel_token(cancel).run_with_progress(samples, hear)
    })?;
    sequences(python, &drawn)
}

#[pyfunction]
pub fn make_puzzle(
    python: Python<'_>,
    n: usize,
    seed: Option<u64>,
    time_limit: Option<f64>,
) -> PyResult<Option<Parts>> {
    let maker = PuzzleMaker::new(n).seed(seed.unwrap_or_else(short_seed));
    let maker = maker.with(limit(time_limit)?, PuzzleMaker::time_limit);
    Ok(work::run(python, None, |cancel, _| maker.cancel_token(cancel).run())?.as_ref().map(Parts::of))
}

/// The solutions of a puzzle, in order.
#[pyclass(frozen, module = "queens._native")]
pub struct Listing {
    solutions: Mutex<Solutions>,
    cancel: CancelToken,
}

#[pymethods]
impl Listing {
    #[new]
    fn new(
        python: Python<'_>,
        parts: Parts,
        unique: bool,
        skip: u64,
        time_limit: Option<f64>,
    ) -> PyResult<Self> {
        let (lister, cancel) = (Lister::new(&parts.puzzle().map_err(raise)?), CancelToken::new());
        let lister =
            lister.when(unique, Lister::unique).skip(skip).with(limit(time_limit)?, Lister::time_limit);
        let solutions = work::run_until(python, &cancel, None, |_| lister.cancel_token(&cancel).run())?;
        Ok(Self { solutions: solutions.into(), cancel })
    }

    /// The next solution, and all that follow it without a wait.
    fn batch<'py>(&self, python: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let batch = work::run_until(python, &self.cancel, None, |_| {
            let mut solutions = self.solutions.lock().expect("a crash ends the list");
            let first = solutions.next();
            let ready = solutions.size_hint().0;
            first.into_iter().chain(solutions.by_ref().take(ready)).collect::<Result<Vec<_>, _>>()
        })?;
        sequences(python, &batch)
    }
}

/// Bytes are much the quickest sequence to make, where the columns fit in them.
fn sequences<'py>(python: Python<'py>, solutions: &[Solution]) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let mut bytes = Vec::new();
    let sequence = |solution: &Solution| {
        if solution.columns().len() > 256 {
            return Ok(PyTuple::new(python, solution.columns())?.into_any());
        }
        bytes.clear();
        bytes.extend(solution.columns().iter().map(|&column| column as u8));
        Ok(PyBytes::new(python, &bytes).into_any())
    };
    solutions.iter().map(sequence).collect()
}
