//! The methods of a first course: their options, their steps, and how they compare.

use std::sync::{Mutex, TryLockError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use queens_library::course::{Tunable, Tuning, success_interval};
use queens_library::machine::short_seed;
use queens_library::with::With;
use queens_library::{CancelToken, Comparer, Error, Frames, Method, Solver};
use serde_json::json;

use crate::arguments::{Parts, limit};
use crate::errors::raise;
use crate::work::{self, OnProgress};

/// The keywords that tune a method, in the order of `_methods.tuning`.
#[derive(FromPyObject)]
pub struct Options(
    Option<u64>,
    Option<u64>,
    Option<u64>,
    Option<f64>,
    Option<f64>,
    Option<usize>,
    Option<f64>,
);

impl Options {
    pub fn tuning(self) -> Tuning {
        let Self(sideways, restarts, max_steps, temperature, cooling, population, mutation) = self;
        Tuning { sideways, restarts, max_steps, temperature, cooling, population, mutation }
    }
}

/// `solver` with a method. One that makes random choices gets a new seed, unless it is given one.
pub fn with_method(solver: Solver, method: Method, seed: Option<u64>) -> Solver {
    solver.method(method).with(seed.or_else(|| method.is_local().then(short_seed)), Solver::seed)
}

/// The steps of a run, each as JSON.
#[pyclass(frozen, module = "queens._native")]
pub struct Steps {
    frames: Mutex<Frames>,
    cancel: CancelToken,
}

#[pymethods]
impl Steps {
    #[new]
    fn new(
        parts: Parts,
        method: &str,
        seed: Option<u64>,
        start: Option<Vec<u32>>,
        options: Options,
    ) -> PyResult<Self> {
        let cancel = CancelToken::new();
        let frames = || {
            let solver = with_method(Solver::for_puzzle(&parts.puzzle()?), method.parse()?, seed);
            solver.with(start, Solver::start).tuning(options.tuning()).cancel_token(&cancel).frames()
        };
        Ok(Self { frames: frames().map_err(|error: Error| raise(error))?.into(), cancel })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, python: Python<'_>) -> PyResult<Option<String>> {
        let mut frames = match self.frames.try_lock() {
            Ok(frames) => frames,
            Err(TryLockError::WouldBlock | TryLockError::Poisoned(_)) => {
                return Err(PyValueError::new_err("another thread is taking a step of this trace"));
            }
        };
        let frames = &mut *frames;
        let frame = work::run_beside(python, &self.cancel, None, |_| frames.next().transpose(), || Ok(()))?;
        Ok(frame.map(|frame| json!(frame).to_string()))
    }
}

/// As JSON: the `comparison`, and its `table`, `csv` and `svg`.
#[pyfunction]
pub fn compare(
    python: Python<'_>,
    parts: Parts,
    methods: Option<Vec<String>>,
    numbers: (Option<u64>, Option<u64>, Option<usize>),
    options: Options,
    time_limit: Option<f64>,
    on_progress: OnProgress<'_, '_>,
) -> PyResult<String> {
    let ((runs, seed, threads), time_limit) = (numbers, limit(time_limit)?);
    work::run(python, on_progress, |cancel, hear| {
        let methods =
            methods.map(|names| names.iter().map(|name| name.parse()).collect::<Result<Vec<Method>, _>>());
        let comparer = Comparer::for_puzzle(&parts.puzzle()?).with(methods.transpose()?, Comparer::methods);
        let comparer =
            comparer.with(runs, Comparer::runs).with(seed, Comparer::seed).with(threads, Comparer::threads);
        let comparer = comparer.tuning(options.tuning()).with(time_limit, Comparer::time_limit);
        let comparison = comparer.cancel_token(cancel).run_with_progress(hear)?;
        let (table, csv, svg) = (comparison.table(), comparison.csv(), comparison.svg());
        Ok(json!({ "comparison": comparison, "table": table, "csv": csv, "svg": svg }).to_string())
    })
}

#[pyfunction]
pub fn interval(solved: u64, runs: u64) -> PyResult<(f64, f64)> {
    if runs == 0 || solved > runs {
        return Err(PyValueError::new_err(format!("{solved} of {runs} runs cannot have been solved")));
    }
    Ok(success_interval(solved, runs))
}
