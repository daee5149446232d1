//! Counts the ways to add a star's last two queens to a list of heads, with a lane for each member.
//!
//! The heads are turned sideways, so that each diagonal has a bit for each. The squares of a column lie on
//! consecutive diagonals, so two loads and two shuffles say which heads leave free each member's *upper* and
//! *lower* tail square in that column. Then, for each two unused columns c < d:
//!
//! ```text
//! cells[C with c and d] += popcount(upper[c] & lower[d]) + popcount(upper[d] & lower[c])
//! ```

use std::array::from_fn;

use super::column_sets::ColumnSets;
use super::star::Star;
use crate::bits::ones;
use crate::colour_split::Constraints;
use crate::colour_split::lattice::{Lattice, LineSet, MAX_LINES};
use crate::simd::{BLOCK, Cells, LANES, Sideways, Simd, WORDS, Window, enable};

pub(super) struct Tails<S: Simd> {
    simd: S,
    /// For each column: the rising and the falling diagonals of its squares.
    windows: [[Window; 2]; MAX_LINES],
    /// Each member's upper tail row, and its lower one.
    rows: [S::Picks; 2],
    /// For each distance between two columns: the members whose two queens would not share a diagonal.
    peaceful: [S::Kept; MAX_LINES],
    /// For each column: a block of masks that attack just its closed squares. There are none on a blank board.
    closed: Vec<Sideways>,
    /// For each column: the members whose upper and whose lower tail square is open.
    open: Vec<[S::Free; 2]>,
    blocks: Vec<Sideways>,
    /// The steps of each unused column in turn.
    free: Vec<[S::Free; 2]>,
    /// How many heads there have been.
    pub heads: u64,
}

impl<S: Simd> Tails<S> {
    pub fn new(simd: S, lattice: Lattice, constraints: &Constraints) -> Self {
        let last = lattice.columns.len().saturating_sub(1);
        let windows = from_fn(|column| match lattice.rows.len() {
            0 => Default::default(),
            _ => lattice.diagonals(0, column.min(last)).map(Window::new),
        });
        let rows = [simd.picks([0; LANES]); 2];
        let nothing = simd.free(&Sideways::EMPTY, 0, windows[0], &rows);
        let closed_squares = |column: usize| {
            let rows =
                (0..lattice.rows.len()).filter(|&row| constraints.closed_in(lattice, row) >> column & 1 == 1);
            let (mask, mut block) =
                (rows.map(|row| 1 << lattice.diagonals(row, column)[0]).sum(), Sideways::EMPTY);
            simd.turn(&[[mask; WORDS]; BLOCK / WORDS], &mut block);
            block
        };
        let columns = if *constraints == Constraints::NONE { 0 } else { lattice.columns.len() };
        Self {
            closed: (0..columns).map(closed_squares).collect(),
            open: vec![nothing; columns],
            simd,
            windows,
            rows,
            peaceful: [simd.kept([false; LANES]); MAX_LINES],
            blocks: vec![Sideways::EMPTY; S::STEPS * S::STEP / BLOCK],
            free: vec![nothing; S::STEPS * MAX_LINES],
            heads: 0,
        }
    }

    /// Makes the lanes those of this star's members.
    pub fn aim(&mut self, star: &Star) {
        let (simd, mut rows, mut gaps) = (self.simd, [[0; LANES]; 2], [0; LANES]);
        for (lane, &[upper, lower]) in star.tails.iter().enumerate() {
            (rows[0][lane], rows[1][lane], gaps[lane]) = (upper, lower, lower - upper);
        }
        self.rows = rows.map(|rows| simd.picks(rows));
        self.peaceful = from_fn(|distance| simd.kept(gaps.map(|gap| gap != 0 && gap != distance as u8)));
        for ((open, closed), windows) in self.open.iter_mut().zip(&self.closed).zip(self.windows) {
            *open = simd.free(closed, 0, windows, &self.rows);
        }
    }

    /// Adds to `table` the tails of the first `len` of `heads`, which stand on `columns`. The masks after them, up
    /// to a whole block, must leave no square free.
    #[inline(always)]
    pub fn add(
        &mut self,
        sets: &ColumnSets,
        columns: LineSet,
        (heads, len): (&[u64], usize),
        table: &mut [Cells],
    ) {
        self.heads += len as u64;
        enable!(self.simd, {
            let (mut unused, mut width) = ([0; MAX_LINES], 0);
            for column in ones(sets.lines.complement(columns)) {
                unused[width % MAX_LINES] = column as u8;
                width += 1;
            }
            let list = List { sets, columns, unused: &unused[..width] };
            for first in (0..len).step_by(S::STEPS * S::STEP) {
                let blocks = heads[first..len.next_multiple_of(BLOCK)].as_chunks().0.as_chunks().0;
                for (block, masks) in self.blocks.iter_mut().zip(blocks) {
                    self.simd.turn(masks, block);
                }
                // With their number known, the steps are unrolled, and one column's stay in registers.
                macro_rules! by_steps {
                    ($($steps:literal)*) => {
                        match (len - first).div_ceil(S::STEP).min(S::STEPS) {
                            $($steps if $steps <= S::STEPS => self.count::<$steps>(list, table),)*
                            _ => unreachable!("no kernel takes more steps"),
                        }
                    };
                }
                by_steps!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);
            }
        });
    }

    #[inline(always)]
    fn count<const STEPS: usize>(&mut self, list: List<'_>, table: &mut [Cells]) {
        let (simd, places) = (self.simd, list.sets.places());
        self.find_free::<STEPS>(list.unused);
        let mut rest = list.unused.iter().zip(self.free.as_chunks::<STEPS>().0);
        while let Some((&left, &own)) = rest.next() {
            for (&right, other) in rest.clone() {
                let mut sums = simd.no_sums();
                for (own, other) in own.as_chunks().0.iter().zip(other.as_chunks().0) {
                    sums = simd.count_two(sums, own, other);
                }
                if STEPS % 2 == 1 {
                    sums = simd.count(sums, &own[STEPS - 1], &other[STEPS - 1]);
                }
                let place = places[usize::from(list.columns | 1 << left | 1 << right)];
                simd.add_to_cells(
                    sums,
                    &self.peaceful[usize::from(right - left) % MAX_LINES],
                    &mut table[usize::from(place)],
                );
            }
        }
    }

    #[inline(always)]
    fn find_free<const STEPS: usize>(&mut self, unused: &[u8]) {
        let (simd, rows, per_block) = (self.simd, self.rows, BLOCK / S::STEP);
        let blocks = &self.blocks[..STEPS.div_ceil(per_block)];
        for (&column, free) in unused.iter().zip(self.free.as_chunks_mut::<STEPS>().0) {
            let windows = self.windows[usize::from(column) % MAX_LINES];
            for (step, free) in free.iter_mut().enumerate() {
                *free = simd.free(&blocks[step / per_block], step % per_block, windows, &rows);
            }
            if let Some(&[upper, lower]) = self.open.get(usize::from(column)) {
                free.iter_mut()
                    .for_each(|free| *free = [simd.both(free[0], upper), simd.both(free[1], lower)]);
            }
        }
    }
}

/// The columns of a list of heads.
#[derive(Clone, Copy)]
struct List<'a> {
    sets: &'a ColumnSets,
    columns: LineSet,
    unused: &'a [u8],
}
