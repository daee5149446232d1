//! What `find` finds in a text, and `build` makes boards of.

use std::ops::RangeInclusive;

use super::cell::{BLANK, BLOCKED, QUEEN, unknown_mark};
use super::error::Result;
use crate::Board;
use crate::reading::PairOrder;
use crate::square::Name;

/// Takes each item, with its line.
pub type Sink<'a> = dyn FnMut(usize, Item) -> Result<()> + 'a;

pub enum Item {
    /// A blank line, a comment, a border or the letters of the files. A grid may end here.
    Gap,
    /// Words that hold no board.
    Title,
    /// A line such as `No. 1` or `0.53`. It is a title, but in a list that runs down the page it is this mistake.
    Remark(String),
    /// As in `n = 8`.
    Size(usize),
    /// As in `8 queens`, which may or may not be the size.
    Hint(usize),
    Row(Row),
    /// A number among words. It is a count, or else a list, of one of these sizes, with nothing between its columns.
    Digits(RangeInclusive<usize>),
    /// `[]`.
    Empty,
    Names(Vec<Name>),
    Pairs(Pairs),
    /// Part of a SAT solver's model.
    Literals(Vec<i64>),
    /// A board that is whole in itself.
    Board(Board),
}

/// A list of columns or a row of a grid. Often only the lines around it can tell which.
#[derive(Default)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<u32>,
    /// Whether its cells were written with nothing between them, as only a grid's are.
    pub packed: bool,
    /// Whether it has `-` or `_` for empty squares.
    pub dashed: bool,
    /// Whether it is one run of `-`, `_`, `*` or `#`, which may be mere decoration.
    pub ruler: bool,
    /// Whether bars part its cells.
    pub barred: bool,
    /// Whether brackets or words stand around it, so that it is no line of a table.
    pub enclosed: bool,
    /// Its numbers, if it is just two: they may be a square's coordinates.
    pub pair: Option<[u32; 2]>,
    /// Whether it can only be a list.
    pub listed: bool,
    /// Its value, if it is a single cell of a list: it may be part of a list that runs down the page.
    pub lone: Option<u32>,
}

impl Row {
    /// The cells that are not blank.
    pub fn filled(&self) -> impl DoubleEndedIterator<Item = u32> + Clone {
        self.cells.iter().copied().filter(|&cell| cell != BLANK)
    }

    /// Whether it can only be part of a grid.
    pub fn is_drawn(&self) -> bool {
        self.packed
            || self.cells.iter().any(|&cell| cell == QUEEN || cell == BLOCKED || unknown_mark(cell).is_some())
    }
}

/// Squares by their coordinates.
pub struct Pairs {
    pub numbers: Vec<[u32; 2]>,
    /// If the text names it.
    pub order: Option<PairOrder>,
    pub written: Written,
    /// Whether they are all of a board's. Otherwise the next line may have more.
    pub is_closed: bool,
}

/// How a pair is written, which says what else it may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Written {
    /// `0 1` or `(0, 1)`: or else a short list, or a row of a matrix.
    Plainly,
    /// `[0, 1]`: the same, and by itself it is a list.
    AsList,
    /// `the shape is (8, 8)`: by itself it is part of a title.
    InWords,
    /// `0 -> 1` or `queen(0, 1)`: nothing else.
    Clearly,
}
