//! Why a text cannot be read.

use std::io;

/// Why a text cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// Something is wrong at this line.
    #[error("line {0}: {1}")]
    At(usize, String),
    /// Something is wrong with the text as a whole.
    #[error("{0}")]
    Whole(String),
    /// The source failed.
    #[error("{0}")]
    Io(#[from] io::Error),
}

pub type Result<T> = std::result::Result<T, ReadError>;

pub fn fail<T>(line: usize, cause: impl Into<String>) -> Result<T> {
    Err(ReadError::At(line, cause.into()))
}

/// A piece of the input, short and safe enough for a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(30) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
