//! One side of a join: some groups of one lattice.

use queens_board::{CancelToken, Cancelled};

use super::constraints::Constraints;
use super::lattice::{Colour, Lattice, LineSet, Parity};
use super::placements::{Generator, Placements};
use super::region::{RankedSet, Region, Weights};
use crate::simd::Simd;

/// Each of `rows` by each of `columns`. The sets name the lines of the dark queens, so a light lattice
/// uses their complements.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    /// Where its queens stand.
    pub lattice: Lattice,
    /// Sets of the lattice's rows.
    pub rows: &'a [RankedSet],
    /// Sets of the lattice's columns.
    pub columns: &'a [RankedSet],
    pub(super) weights: Weights,
    pub(super) constraints: &'a Constraints,
}

impl<'a> Side<'a> {
    /// The even-row and the odd-row side of the colour that has more queens.
    pub fn heavy(region: Region<'a>) -> [Self; 2] {
        let sides = |colour| [Parity::Even, Parity::Odd].map(|rows| Self::of(region, colour, rows));
        let dark_queens: usize = sides(Colour::Dark).iter().map(Self::queens).sum();
        sides(if 2 * dark_queens >= region.n { Colour::Dark } else { Colour::Light })
    }

    pub(super) fn of(region: Region<'a>, colour: Colour, rows: Parity) -> Self {
        let lattice = Lattice::new(region.n, colour, rows);
        let rows = if rows == Parity::Even { region.even_rows } else { region.odd_rows };
        Self {
            lattice,
            rows,
            columns: region.columns[lattice.columns.parity as usize],
            weights: region.weights,
            constraints: region.constraints,
        }
    }

    /// The same rows in the other colour, which crosses them with the other `columns`.
    pub fn recoloured(self, columns: &'a [RankedSet]) -> Self {
        let Lattice { colour, rows, .. } = self.lattice;
        Self { lattice: Lattice::new(rows.n, colour.other(), rows.parity), columns, ..self }
    }

    /// How many groups it has.
    pub fn groups(&self) -> u64 {
        (self.rows.len() * self.columns.len()) as u64
    }

    /// The rows and the columns on which the queens of a group stand.
    pub fn lines(&self, rows: RankedSet, columns: RankedSet) -> [LineSet; 2] {
        let Lattice { colour, rows: all_rows, columns: all_columns } = self.lattice;
        [all_rows.taken_by(colour, rows.lines), all_columns.taken_by(colour, columns.lines)]
    }

    /// The same, with the lattice.
    pub(super) fn group(&self, rows: RankedSet, columns: RankedSet) -> (Lattice, [LineSet; 2]) {
        (self.lattice, self.lines(rows, columns))
    }

    /// A term's weight is that of its rows times the lesser of this for its two column sets.
    pub fn column_weight(&self, columns: RankedSet, even_rows: RankedSet) -> u64 {
        self.weights.of_columns(self.lattice.columns, columns, even_rows)
    }

    /// That weight for each of its column sets.
    pub fn column_weights(self, even_rows: RankedSet) -> impl Iterator<Item = u64> {
        self.columns.iter().map(move |&columns| self.column_weight(columns, even_rows))
    }

    /// How many queens each placement has.
    pub fn queens(&self) -> usize {
        self.lines(self.rows[0], self.columns[0])[0].count_ones() as usize
    }

    pub(super) fn spread(&self, rows: RankedSet, columns: RankedSet) -> u32 {
        let [rows, columns] = self.lines(rows, columns);
        self.lattice.rows.spread(rows) + self.lattice.columns.spread(columns)
    }

    /// The group that lies furthest from the middle of the board. It tends to have the most placements.
    pub(super) fn outermost(&self) -> (RankedSet, RankedSet) {
        let (rows, columns) = (self.rows[0], self.columns[0]);
        (
            self.rows.iter().copied().max_by_key(|&rows| self.spread(rows, columns)).unwrap_or(rows),
            self.columns.iter().copied().max_by_key(|&columns| self.spread(rows, columns)).unwrap_or(columns),
        )
    }

    fn greatest_spread(&self) -> u32 {
        let (rows, columns) = self.outermost();
        self.spread(rows, columns)
    }

    /// A group of `self` with less spread than this provably matches nothing in `other`.
    pub fn spread_needed(&self, other: &Self) -> u32 {
        self.constraints.least_spread(self.queens() + other.queens()).saturating_sub(other.greatest_spread())
    }

    /// Whether the spreads leave room for any match with `other`.
    pub fn can_match(&self, other: &Self) -> bool {
        self.greatest_spread() >= self.spread_needed(other)
    }

    /// The diagonals of a few hundred placements from all over this side. `scratch` is overwritten.
    pub(super) fn sample<S: Simd>(
        &self,
        simd: S,
        generator: &mut Generator,
        scratch: &mut Placements,
        cancel: &CancelToken,
    ) -> Result<Vec<u64>, Cancelled> {
        const GROUPS: usize = 16;
        const FROM_EACH: usize = 16;
        let mut sample = Vec::new();
        for turn in 0..GROUPS.min(self.groups() as usize) {
            cancel.check()?;
            let rows = self.rows[turn * self.rows.len() / GROUPS];
            let columns = self.columns[turn * 7 % GROUPS * self.columns.len() / GROUPS];
            scratch.clear();
            generator.generate(simd, self.lattice, self.lines(rows, columns), 0, scratch);
            sample.extend(scratch.diagonals().iter().step_by(scratch.len().div_ceil(FROM_EACH).max(1)));
        }
        Ok(sample)
    }
}
