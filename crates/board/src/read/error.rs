//! Why a text cannot be read, and what would let it be.

use std::{fmt, io};

use super::options::Options;
use crate::reading::{Base, PairOrder};

/// Why a text cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// It has no reading, or more than one.
    #[error("{0}")]
    Refused(#[from] Doubt),
    /// The source failed.
    #[error("{0}")]
    Io(#[from] io::Error),
}

/// What stands in the way of reading a text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Doubt {
    /// Where it arises, from 1, unless it is about the whole text.
    pub line: Option<usize>,
    /// What is unclear, in words.
    pub cause: String,
    /// The settings of which any one would settle it.
    pub remedies: Vec<Remedy>,
}

/// A setting of the reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// This size.
    Size(usize),
    /// The size, which only the user knows. It is no less than this.
    SizeFrom(usize),
    /// This base.
    Base(Base),
    /// This order of pairs.
    Pairs(PairOrder),
    /// This mark as a queen.
    QueenMark(char),
    /// This mark as a blocked square.
    BlockMark(char),
    /// This mark as an empty square.
    EmptyMark(char),
    /// Whether the first list is a table's header.
    Header(bool),
    /// Only the last board.
    Last,
}

impl Remedy {
    pub(super) const BASES: [Self; 2] = [Self::Base(Base::Zero), Self::Base(Base::One)];
    pub(super) const ORDERS: [Self; 2] =
        [Self::Pairs(PairOrder::RowColumn), Self::Pairs(PairOrder::ColumnRow)];

    /// `options` with this, unless the user has made that choice already.
    pub(super) fn added_to(self, mut options: Options) -> Option<Options> {
        let was_open = match self {
            Self::Size(n) | Self::SizeFrom(n) => options.size.replace(n).is_none(),
            Self::Base(base) => options.base.replace(base).is_none(),
            Self::Pairs(order) => options.pairs.replace(order).is_none(),
            Self::QueenMark(mark) => options.marks.queen.replace(mark).is_none(),
            Self::BlockMark(mark) => options.marks.block.replace(mark).is_none(),
            Self::EmptyMark(mark) => options.marks.empty.replace(mark).is_none(),
            Self::Header(has_one) => options.header.replace(has_one).is_none(),
            Self::Last => !std::mem::replace(&mut options.last, true) && options.purpose.is_verdict(),
        };
        was_open.then_some(options)
    }
}

impl Doubt {
    /// One that arises on `line`, or nowhere in particular if that is 0.
    pub(super) fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line: (line > 0).then_some(line), cause: cause.into(), remedies: Vec::new() }
    }

    /// The same, with what may settle it.
    #[must_use]
    pub(super) fn settled_by(self, remedies: impl IntoIterator<Item = Remedy>) -> Self {
        Self { remedies: remedies.into_iter().collect(), ..self }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "line {line}: {}", self.cause),
            None => formatter.write_str(&self.cause),
        }
    }
}

pub type Result<T> = std::result::Result<T, Doubt>;

pub fn fail<T>(line: usize, cause: impl Into<String>) -> Result<T> {
    Err(Doubt::at(line, cause))
}

pub fn doubt<T>(
    line: usize,
    cause: impl Into<String>,
    remedies: impl IntoIterator<Item = Remedy>,
) -> Result<T> {
    Err(doubt_at(line, cause, remedies))
}

/// One that arises on `line`, unless that is 0, with the settings that may settle it.
pub fn doubt_at(line: usize, cause: impl Into<String>, remedies: impl IntoIterator<Item = Remedy>) -> Doubt {
    Doubt::at(line, cause).settled_by(remedies)
}

/// A piece of the input, short and safe enough for a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(30) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
