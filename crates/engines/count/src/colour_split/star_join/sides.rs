//! What a region asks of one colour, as the star join sees it.

use super::star::{Star, gather};
use crate::colour_split::lattice::{Colour, LineSet, Parity, least_spread};
use crate::colour_split::region::{RankedSet, Region};
use crate::colour_split::side::Side;

/// The two lattices of one colour.
#[derive(Clone, Copy)]
pub struct Sides<'a> {
    /// The side with the even columns, whose rows make the stars.
    pub starred: Side<'a>,
    /// The side with the odd columns, whose rows are members of the other colour's stars.
    pub fixed: Side<'a>,
}

/// A group of the fixed side.
#[derive(Clone, Copy)]
pub struct Fixed {
    /// A place in the list of that side's rows.
    pub rows: usize,
    /// One of the region's sets.
    pub odd_columns: RankedSet,
}

impl<'a> Sides<'a> {
    /// Those of the dark colour, whose stars are of even rows, and then those of the light one.
    pub fn both(region: Region<'a>) -> [Self; 2] {
        [Colour::Dark, Colour::Light].map(|colour| Self::of(region, colour))
    }

    pub(super) fn of(region: Region<'a>, colour: Colour) -> Self {
        let rows = if colour == Colour::Dark { Parity::Even } else { Parity::Odd };
        let [starred, fixed] = [rows, rows.other()].map(|rows| Side::of(region, colour, rows));
        Self { starred, fixed }
    }

    /// The stars of at most `most` members, in order of their heads.
    pub fn stars(&self, most: usize) -> Vec<Star> {
        let rows: Vec<_> = (0..self.starred.rows.len()).map(|member| self.rows(member)).collect();
        gather(self.starred.lattice.rows, &rows, most)
    }

    /// The rows on which a member's queens stand.
    pub(super) fn rows(&self, member: usize) -> LineSet {
        self.starred.lines(self.starred.rows[member], self.starred.columns[0])[0]
    }

    /// The columns on which this colour's queens stand, for each of the region's sets of even columns.
    pub fn even_columns(&self) -> impl Iterator<Item = LineSet> {
        self.starred.columns.iter().map(|&columns| self.starred.lines(self.starred.rows[0], columns)[1])
    }

    /// The rows and the columns on which the queens of a fixed group stand.
    pub fn lines(&self, group: Fixed) -> [LineSet; 2] {
        self.fixed.lines(self.fixed.rows[group.rows], group.odd_columns)
    }

    /// Starred rows and columns with less spread than this provably have no placement beside `group`.
    pub fn spread_needed(&self, group: Fixed) -> u32 {
        let spread = self.fixed.spread(self.fixed.rows[group.rows], group.odd_columns);
        least_spread(self.starred.queens() + self.fixed.queens()).saturating_sub(spread)
    }
}
