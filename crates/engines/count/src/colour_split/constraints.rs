//! What sets a puzzle apart from the blank board, as the split sees it: closed squares, and one diagonal less.

use queens_board::{Piece, Puzzle, Square};

use super::Join;
use super::lattice::{Lattice, LineSet, Lines, MAX_QUEENS, Parity, least_spread};
use crate::Size;
use crate::sort::sorted_by_key;

/// The default is a blank board of queens, of any size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Constraints {
    /// For each row: the even and the odd columns in which no queen may stand.
    closed: [[LineSet; 2]; Size::MAX],
    are_semiqueens: bool,
}

impl Constraints {
    /// Those of a blank board of queens.
    pub const NONE: Self = Self { closed: [[0; 2]; Size::MAX], are_semiqueens: false };

    /// The largest board for semiqueens. Unlike queens, they can fill a lattice.
    pub const MOST_SEMIQUEENS: usize = 2 * MAX_QUEENS;

    /// `None` if the puzzle is too large, or an attack can pass from one colour to the other.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let (n, rules) = (puzzle.size(), puzzle.rules());
        let largest = match rules.piece {
            Piece::Queen => Size::MAX,
            Piece::Semiqueen => Self::MOST_SEMIQUEENS,
            _ => return None,
        };
        (n <= largest && !rules.torus).then_some(())?;
        let mut constraints = Self { are_semiqueens: rules.piece == Piece::Semiqueen, ..Self::NONE };
        for (row, column) in (0..n * n).map(|square| (square / n, square % n)) {
            if puzzle.forbids(Square::new(row, column)) {
                constraints.close(row, column);
            }
        }
        puzzle.queens().iter().for_each(|&queen| constraints.give(n, queen));
        Some(constraints)
    }

    /// A given queen closes every square that she attacks, which leaves her row only hers.
    fn give(&mut self, n: usize, Square { row, column }: Square) {
        for other in (0..n).filter(|&other| other != column) {
            self.close(row, other);
        }
        for other in (0..n).filter(|&other| other != row) {
            let rising = (row + column).checked_sub(other);
            let falling = (other + column).checked_sub(row).filter(|_| !self.are_semiqueens);
            for column in [Some(column), rising, falling].into_iter().flatten().filter(|&column| column < n) {
                self.close(other, column);
            }
        }
    }

    /// Whether `join` can count under them. The star join pays only on boards too large for semiqueens.
    pub fn suit(&self, join: Join) -> bool {
        join == Join::Tree || !self.are_semiqueens
    }

    fn close(&mut self, row: usize, column: usize) {
        self.closed[row][column % 2] |= 1 << (column / 2);
    }

    fn is_open(&self, row: usize, column: usize) -> bool {
        self.closed[row][column % 2] >> (column / 2) & 1 == 0
    }

    /// The columns in which no queen may stand in one row of a lattice.
    #[inline(always)]
    pub(super) fn closed_in(&self, lattice: Lattice, row: usize) -> LineSet {
        self.closed[lattice.rows.on_board(row) % Size::MAX][lattice.columns.parity as usize]
    }

    /// The bits of a placement's diagonals along which its pieces attack.
    #[inline(always)]
    pub(super) fn attacked(&self) -> u64 {
        if self.are_semiqueens { u32::MAX.into() } else { u64::MAX }
    }

    /// Half of [that bound](least_spread) comes from each direction of diagonals.
    pub(super) fn least_spread(&self, queens: usize) -> u32 {
        least_spread(queens) >> u32::from(self.are_semiqueens)
    }

    /// For the even rows, the odd rows, the even columns and the odd columns: those lines that have an open dark
    /// square, and those that have an open light one.
    fn colours(&self, n: usize) -> [(Lines, [LineSet; 2]); 4] {
        let mut colours = [Parity::Even, Parity::Odd, Parity::Even, Parity::Odd]
            .map(|parity| (Lines { n, parity }, [0; 2]));
        for (row, column) in (0..n * n).map(|square| (square / n, square % n)) {
            if self.is_open(row, column) {
                colours[row % 2].1[(row + column) % 2] |= 1 << (row / 2);
                colours[2 + column % 2].1[(row + column) % 2] |= 1 << (column / 2);
            }
        }
        colours
    }

    /// For each layer that has terms: the sets of even rows, odd rows, even columns and odd columns that give no line
    /// a colour in which it has no open square.
    pub(super) fn layers(&self, n: usize) -> impl Iterator<Item = [Vec<LineSet>; 4]> + use<> {
        let colours = self.colours(n);
        let layer = move |odd_queens| {
            colours.map(|(lines, [dark, light])| {
                let size = odd_queens + usize::from(lines.parity == Parity::Even) * (n % 2);
                let sets = lines
                    .subsets(size)
                    .filter(|&set| set & !dark == 0 && lines.complement(set) & !light == 0);
                sorted_by_key(sets, |&set| lines.key(set))
            })
        };
        (0..=n / 2).map(layer).filter(|lists| lists.iter().all(|sets| !sets.is_empty()))
    }

    /// How many terms the sum has. It is far quicker than making a plan.
    pub fn terms(&self, n: usize) -> f64 {
        let colours = self.colours(n);
        let sets = |(lines, [dark, light]): (Lines, [LineSet; 2]), odd_queens: usize| {
            let size = odd_queens + usize::from(lines.parity == Parity::Even) * (n % 2);
            let (either, forced) = ((dark & light).count_ones(), lines.complement(light).count_ones());
            let chosen = (size as u32).checked_sub(forced).filter(|&chosen| chosen <= either);
            chosen
                .map_or(0.0, |chosen| (0..chosen).map(|i| f64::from(either - i) / f64::from(i + 1)).product())
        };
        (0..=n / 2).map(|queens| colours.iter().map(|&lines| sets(lines, queens)).product::<f64>()).sum()
    }

    /// For the dark queens and the light ones: roughly how many times as many pairs of placements a cell has as on a blank
    /// board of queens. A given queen thins only her own colour, since the other's cells never have her lines.
    pub(super) fn crowding(&self, n: usize) -> [f64; 2] {
        let colours = self.colours(n);
        // Rows are from list 0, and columns from list 2.
        let has = |list: usize, line: usize, colour: usize| {
            colours[list + line % 2].1[colour] >> (line / 2) & 1 == 1
        };
        [0, 1].map(|colour| {
            let factor = |row: usize| {
                let columns = (0..n).filter(|&column| (row + column) % 2 == colour && has(2, column, colour));
                let open = columns.clone().filter(|&column| self.is_open(row, column));
                let share = open.count() as f64 / columns.count() as f64;
                // A row that can have either colour has this one in half the cells.
                if has(0, row, 1 - colour) { share.sqrt() } else { share }
            };
            (0..n).filter(|&row| has(0, row, colour)).map(factor).product()
        })
    }
}
