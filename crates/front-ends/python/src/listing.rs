//! The solutions of a puzzle in order, a batch at a time.

use std::mem::take;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};
use queens_library::support::With;
use queens_library::{CancelToken, Error, Lister, Solutions};

use crate::arguments::{Parts, limit};
use crate::errors::raise;
use crate::work;

/// Long enough to be worth a thread.
const BATCH_TIME: Duration = Duration::from_millis(4);

/// After a batch of this many, the next is sure to come soon.
const FLOWING: usize = 1000;

#[pyclass(frozen, module = "queens._native")]
pub struct Listing {
    solutions: Mutex<Solutions>,
    /// Found, and yet to be handed over.
    ahead: Mutex<Batch>,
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
        let solutions =
            work::run_beside(python, &cancel, None, |_| lister.cancel_token(&cancel).run(), || Ok(()))?;
        Ok(Self { solutions: solutions.into(), ahead: Mutex::default(), cancel })
    }

    /// The next solutions, each as a `kind`, or none at the end. Making them takes about as long as finding them, so
    /// where they flow, more are found meanwhile.
    fn batch<'py>(&self, kind: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (python, ahead) = (kind.py(), || self.ahead.lock().expect("a move cannot panic"));
        // `list(solutions(n))` runs no Python code that would.
        python.check_signals()?;
        let mut batch = take(&mut *ahead());
        if batch.len == 0 {
            batch = work::run_beside(python, &self.cancel, None, |_| self.find(), || Ok(()))?;
        }
        if batch.len < FLOWING {
            return batch.objects(kind);
        }
        let mut objects = Vec::new();
        let make = || batch.objects(kind).map(|made| objects = made);
        let next = work::run_beside(python, &self.cancel, None, |_| self.find(), make)?;
        *ahead() = next;
        Ok(objects)
    }
}

impl Listing {
    fn find(&self) -> Result<Batch, Error> {
        let mut solutions = self.solutions.lock().expect("a crash ends the list");
        let (mut batch, start) = (Batch::default(), Instant::now());
        while let Some(solution) = solutions.next() {
            batch.columns.extend(solution?.columns());
            batch.len += 1;
            if solutions.size_hint().0 == 0 && start.elapsed() > BATCH_TIME {
                break;
            }
        }
        Ok(batch)
    }
}

/// Solutions end to end.
#[derive(Default)]
struct Batch {
    columns: Vec<u32>,
    len: usize,
}

impl Batch {
    fn objects<'py>(&self, kind: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (python, n) = (kind.py(), self.columns.len() / self.len.max(1));
        // Bytes are much the quickest sequence to make, where the columns fit in them.
        let bytes: Option<Vec<_>> =
            (n <= 256).then(|| self.columns.iter().map(|&column| column as u8).collect());
        let object = |index: usize| match &bytes {
            Some(bytes) => kind.call1((PyBytes::new(python, &bytes[index * n..][..n]),)),
            None => kind.call1((PyTuple::new(python, &self.columns[index * n..][..n])?,)),
        };
        (0..self.len).map(object).collect()
    }
}
