//! One solution, random ones, and puzzles.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use queens_library::course::Tunable;
use queens_library::machine::short_seed;
use queens_library::with::With;
use queens_library::{Method, PuzzleMaker, Sampler, Solver, Worksheet};

use crate::arguments::{Parts, limit};
use crate::errors::raise;
use crate::methods::{Options, with_method};
use crate::work::{self, OnProgress};

/// Each column takes 40 bytes in Python.
const MAX_SIZE: usize = 100_000_000;

/// `how` is whether it is the `first`, whether `random`, the seed, the method and its start.
#[pyfunction]
pub fn solve(
    python: Python<'_>,
    parts: Parts,
    how: (bool, bool, Option<u64>, Option<String>, Option<Vec<u32>>),
    options: Options,
    threads: Option<usize>,
    time_limit: Option<f64>,
) -> PyResult<Option<Vec<u32>>> {
    let (puzzle, (first, random, seed, method, start)) = (parts.puzzle().map_err(raise)?, how);
    let method =
        method.filter(|name| name != "auto").map(|name| name.parse::<Method>()).transpose().map_err(raise)?;
    let is_random = random || seed.is_some();
    if puzzle.size() > MAX_SIZE {
        return Err(PyValueError::new_err(format!("a solution here may have up to {MAX_SIZE} rows")));
    } else if is_random && (first || method.is_some_and(|method| !method.is_local())) {
        return Err(PyValueError::new_err(
            "a random solution cannot be the first, or be found by a method without a seed",
        ));
    }
    let solver = Solver::for_puzzle(&puzzle)
        .when(first, Solver::first)
        .with(start, Solver::start)
        .tuning(options.tuning());
    let solver = match method {
        Some(method) => with_method(solver, method, seed),
        None => solver.with(is_random.then(|| seed.unwrap_or_else(short_seed)), Solver::random),
    };
    let solver = solver.with(threads, Solver::threads).with(limit(time_limit)?, Solver::time_limit);
    work::run(python, None, |cancel, _| {
        Ok(solver.cancel_token(cancel).run()?.solution.map(|found| found.columns().collect()))
    })
}

#[pyfunction]
pub fn explain(python: Python<'_>, parts: Parts, time_limit: Option<f64>) -> PyResult<Option<Vec<String>>> {
    let solver =
        Solver::for_puzzle(&parts.puzzle().map_err(raise)?).with(limit(time_limit)?, Solver::time_limit);
    let n = solver.puzzle().size();
    let blamed = work::run(python, None, |cancel, _| solver.cancel_token(cancel).explain())?;
    Ok(blamed.map(|queens| queens.iter().map(|queen| queen.name(n)).collect()))
}

#[pyfunction]
pub fn sample(
    python: Python<'_>,
    parts: Parts,
    samples: usize,
    seed: Option<u64>,
    time_limit: Option<f64>,
    on_progress: OnProgress<'_, '_>,
) -> PyResult<Vec<Vec<u32>>> {
    let sampler = Sampler::for_puzzle(&parts.puzzle().map_err(raise)?).seed(seed.unwrap_or_else(short_seed));
    let sampler = sampler.with(limit(time_limit)?, Sampler::time_limit);
    let drawn = work::run(python, on_progress, |cancel, hear| {
        sampler.cancel_token(cancel).run_with_progress(samples, hear)
    })?;
    Ok(drawn.iter().map(|solution| solution.columns().into()).collect())
}

#[pyfunction]
pub fn make_puzzles(
    python: Python<'_>,
    n: usize,
    count: usize,
    seed: Option<u64>,
    time_limit: Option<f64>,
) -> PyResult<Vec<Parts>> {
    let maker = PuzzleMaker::new(n).seed(seed.unwrap_or_else(short_seed));
    let maker = maker.with(limit(time_limit)?, PuzzleMaker::time_limit);
    let puzzles = work::run(python, None, |cancel, _| maker.cancel_token(cancel).different(count))?;
    Ok(puzzles.iter().map(|(_, puzzle)| Parts::of(puzzle)).collect())
}

#[pyfunction]
pub fn sheet(
    python: Python<'_>,
    puzzles: Vec<Parts>,
    title: Option<String>,
    instructions: Option<String>,
    answers: bool,
) -> PyResult<String> {
    work::run(python, None, |cancel, _| {
        let sheet = Worksheet::new(puzzles.into_iter().map(Parts::puzzle).collect::<Result<Vec<_>, _>>()?);
        let sheet = sheet.with(title, Worksheet::title).with(instructions, Worksheet::instructions);
        sheet.when(answers, Worksheet::answers).cancel_token(cancel).to_html()
    })
}
