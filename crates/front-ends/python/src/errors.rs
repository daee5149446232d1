//! The library's errors as Python's.

use pyo3::PyErr;
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyTimeoutError, PyValueError};
use queens_library::Error;

/// The library's advice names options of the command line, which are keywords here.
const KEYWORDS: [(&str, &str); 11] = [
    ("(N, or --size)", "as n="),
    ("--base ", "base="),
    ("--pairs row,column", "pairs='row,column'"),
    ("--pairs column,row", "pairs='column,row'"),
    ("--queen-mark ", "queen_mark="),
    ("--block-mark ", "block_mark="),
    ("--header yes", "header=True"),
    ("--header no", "header=False"),
    ("--block", "block="),
    ("--all", "all=True"),
    ("--memory", "memory="),
];

pub fn raise(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let message = KEYWORDS
        .iter()
        .fold(error.to_string(), |message, (option, keyword)| message.replace(option, keyword));
    match error {
        Error::Invalid(_) => PyValueError::new_err(message),
        Error::TimedOut | Error::GaveUp(_) => PyTimeoutError::new_err(message),
        Error::Machine(_) | Error::Io(..) => PyOSError::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}
