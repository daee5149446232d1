//! One colour of a region, and the filling of its tables.

use super::column_sets::ColumnSets;
use super::dot::UNKNOWN;
use super::lists::{Lists, Stacks};
use super::star::{Star, gather};
use super::tails::Tails;
use crate::aligned::Aligned;
use crate::cancel::{CancelToken, Cancelled};
use crate::colour_split::lattice::{Colour, LineSet, Parity, least_spread};
use crate::colour_split::placements::{Generator, Placements};
use crate::colour_split::region::{RankedSet, Region};
use crate::colour_split::side::Side;
use crate::simd::{Cells, LANES, Simd};

/// What a colour keeps from one region to the next.
#[derive(Default)]
pub(super) struct Kept {
    sets: Option<ColumnSets>,
    tables: Aligned<u16>,
}

/// Memory that both colours use in turn.
#[derive(Default)]
pub(super) struct Scratch {
    pub generator: Generator,
    pub placements: Placements,
    pub masks: Aligned<u64>,
    pub bounds: Vec<u32>,
}

pub(super) struct Half<'a, S: Simd> {
    pub simd: S,
    /// The side with the even columns, whose rows make the stars.
    pub starred: Side<'a>,
    /// The side with the odd columns, whose rows are members of the other colour's stars.
    fixed: Side<'a>,
    pub sets: &'a ColumnSets,
    pub tails: Tails<S>,
    tables: &'a mut Aligned<u16>,
    cancel: &'a CancelToken,
}

/// A group of the fixed side.
#[derive(Clone, Copy)]
pub(super) struct Fixed {
    /// A place in the list of that side's rows.
    pub rows: usize,
    pub odd_columns: RankedSet,
}

impl<'a, S: Simd> Half<'a, S> {
    pub fn new(
        simd: S,
        region: Region<'a>,
        colour: Colour,
        kept: &'a mut Kept,
        cancel: &'a CancelToken,
    ) -> Self {
        let rows = if colour == Colour::Dark { Parity::Even } else { Parity::Odd };
        let [starred, fixed] = [rows, rows.other()].map(|rows| Side::of(region, colour, rows));
        let (lines, queens) = (starred.lattice.columns, starred.queens());
        kept.sets.take_if(|sets| (sets.lines.n, sets.queens()) != (lines.n, queens));
        let sets = kept.sets.get_or_insert_with(|| ColumnSets::new(lines, queens));
        sets.want(starred.columns.iter().map(|&columns| starred.lines(starred.rows[0], columns)[1]));
        Self {
            simd,
            starred,
            fixed,
            sets,
            tails: Tails::new(simd, starred.lattice),
            tables: &mut kept.tables,
            cancel,
        }
    }

    /// Its stars of at most `most` members, in order of their heads.
    pub fn stars(&self, most: usize) -> Vec<Star> {
        let rows: Vec<_> = (0..self.starred.rows.len()).map(|member| self.rows(member)).collect();
        gather(self.starred.lattice.rows, &rows, most)
    }

    fn rows(&self, member: usize) -> LineSet {
        self.starred.lines(self.starred.rows[member], self.starred.columns[0])[0]
    }

    pub fn make_room(&mut self, tables: usize) {
        self.tables.reserve(tables * self.sets.table_len() * LANES);
    }

    pub fn tables(&self) -> impl Iterator<Item = &[Cells]> {
        self.tables.as_chunks().0.chunks_exact(self.sets.table_len())
    }

    /// Fills the `slot`-th run of as many tables as there are `stars`, or clears it if there is no group.
    pub fn fill(
        &mut self,
        slot: usize,
        stars: &[Star],
        group: Option<Fixed>,
        scratch: &mut Scratch,
    ) -> Result<(), Cancelled> {
        self.cancel.check()?;
        let Self { simd, starred, fixed, sets, cancel, .. } = *self;
        let len = stars.len() * sets.table_len();
        let tables = &mut self.tables.as_chunks_mut().0[slot * len..][..len];
        // With fewer than two queens there is no tail to cut off. Only the smallest boards get that far.
        tables.fill([if sets.queens() < 2 { UNKNOWN } else { 0 }; LANES]);
        let Some(Fixed { rows, odd_columns }) = group.filter(|_| sets.queens() >= 2) else { return Ok(()) };
        let (rows, queens) = (fixed.rows[rows], starred.queens() + fixed.queens());
        let spread_needed = least_spread(queens).saturating_sub(fixed.spread(rows, odd_columns));
        if stars.iter().all(|star| star.spread + sets.reach() < spread_needed) {
            return Ok(());
        }
        let Scratch { generator, placements, masks, bounds } = scratch;
        placements.clear();
        generator.generate(simd, fixed.lattice, fixed.lines(rows, odd_columns), 0, placements);
        let (lattice, tails) = (starred.lattice, &mut self.tails);
        Lists { simd, lattice, sets, stars, tables, tails, spread_needed, cancel }
            .add(placements.diagonals(), Stacks { masks, bounds })
    }

    /// The exact value of the cell of one member, at one place of the table that has this fixed group.
    pub fn recount(
        &self,
        member: usize,
        place: usize,
        group: Fixed,
        scratch: &mut Scratch,
    ) -> Result<u64, Cancelled> {
        let columns = self.sets.of_size(self.sets.queens())[place].columns;
        let groups = [
            (self.starred.lattice, [self.rows(member), columns]),
            self.fixed.group(self.fixed.rows[group.rows], group.odd_columns),
        ];
        scratch.generator.cell(self.simd, groups, &mut scratch.placements, self.cancel)
    }
}
