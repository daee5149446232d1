//! The geometry of the split: colours, lines of one parity, and the four lattices.

use queens_board::Square;

use crate::bits::{lowest, ones};

/// A set of lines of one parity: bit i stands for line 2i if they are even, and 2i + 1 if odd.
pub type LineSet = u16;

/// The most lines of one parity that a board can have.
pub(crate) const MAX_LINES: usize = LineSet::BITS as usize;

/// The most queens on a lattice that a placement's code has room for. [`least_spread`] rules out more on any board up
/// to n = 32.
pub(crate) const MAX_QUEENS: usize = 12;

/// Of a row or a column, counting from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parity {
    Even = 0,
    Odd = 1,
}

/// A square is dark when row + column is even.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Dark = 0,
    Light = 1,
}

/// All the rows, or all the columns, of one parity.
#[derive(Clone, Copy, Debug)]
pub struct Lines {
    pub n: usize,
    pub parity: Parity,
}

/// The squares where rows of one parity cross columns of one parity: a quarter of the board.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub colour: Colour,
    pub rows: Lines,
    pub columns: Lines,
}

impl Parity {
    pub fn other(self) -> Self {
        if self == Self::Even { Self::Odd } else { Self::Even }
    }
}

impl Colour {
    pub fn other(self) -> Self {
        if self == Self::Dark { Self::Light } else { Self::Dark }
    }
}

impl Lines {
    pub fn len(self) -> usize {
        (self.n + 1 - self.parity as usize) / 2
    }

    /// The number on the board of the `index`-th of these lines.
    pub fn on_board(self, index: usize) -> usize {
        2 * index + self.parity as usize
    }

    /// These lines' part of a mask with a bit for every line of the board.
    pub fn part_of(self, mask: u32) -> LineSet {
        (0..self.len()).map(|index| ((mask >> self.on_board(index) & 1) as LineSet) << index).sum()
    }

    pub fn complement(self, set: LineSet) -> LineSet {
        set ^ lowest(self.len()) as LineSet
    }

    /// The image of `set` when the board is flipped. On an even board it has the other parity.
    #[inline(never)] // Its copies would add much to the browsers' engine.
    pub fn mirror(self, set: LineSet) -> LineSet {
        (u32::from(set.reverse_bits()) >> (MAX_LINES - self.len())) as LineSet
    }

    /// Every set of `size` of these lines, in increasing order of their masks.
    pub fn subsets(self, size: usize) -> impl Iterator<Item = LineSet> {
        (0..=self.complement(0)).filter(move |set| set.count_ones() as usize == size)
    }

    /// The lines that hold queens of `colour`, if those of `dark` hold dark ones.
    pub fn taken_by(self, colour: Colour, dark: LineSet) -> LineSet {
        if colour == Colour::Dark { dark } else { self.complement(dark) }
    }

    /// How far from the middle of the board the `index`-th of these lines lies, in half squares.
    pub fn distance(self, index: usize) -> usize {
        (2 * self.on_board(index) + 1).abs_diff(self.n)
    }

    /// A key that orders sets by spread, and then by mask.
    pub fn key(self, set: LineSet) -> u32 {
        self.spread(set) << MAX_LINES | u32::from(set)
    }

    /// A key that orders equally large sets by their most central line, then by their next, and so on. Of two lines
    /// that are equally central, the lower comes first.
    pub fn central_first(self, set: LineSet) -> u32 {
        // Lines of one parity lie on either side of the middle in turn.
        let before = |line| (self.distance(line) - usize::from(2 * self.on_board(line) + 1 < self.n)) / 2;
        ones(set).fold(u32::from(LineSet::MAX), |key, line| key ^ 1 << (MAX_LINES - 1 - before(line)))
    }

    /// How far from the middle of the board `set` lies: the sum of its squared distances, in half squares.
    pub fn spread(self, set: LineSet) -> u32 {
        ones(set).map(|index| self.distance(index).pow(2) as u32).sum()
    }
}

impl Lattice {
    pub fn new(n: usize, colour: Colour, rows: Parity) -> Self {
        let columns = if colour == Colour::Dark { rows } else { rows.other() };
        Self { colour, rows: Lines { n, parity: rows }, columns: Lines { n, parity: columns } }
    }

    pub fn has(self, square: Square) -> bool {
        [square.row % 2, square.column % 2] == [self.rows.parity as usize, self.columns.parity as usize]
    }

    /// The two diagonals through a square, as bit positions: rising ones below 32, falling ones from 32.
    /// The two lattices of a colour number them alike.
    #[inline(always)]
    pub fn diagonals(self, row: usize, column: usize) -> [usize; 2] {
        let (row, column) = (self.rows.on_board(row), self.columns.on_board(column));
        [(row + column) / 2, 32 + (row + self.rows.n - 1 - column) / 2]
    }
}

/// The least that the spreads of the rows and of the columns of `queens` queens of one colour add up to.
///
/// From the middle, (r + c)² + (r - c)² = 2r² + 2c². The queens' values of r + c are distinct and of one
/// parity, so their squares add up to at least m(m² - 1)/3 for m queens; so do those of r - c.
pub(crate) fn least_spread(queens: usize) -> u32 {
    (4 * (queens.pow(3) - queens) / 3) as u32
}
