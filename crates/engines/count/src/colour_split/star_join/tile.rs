//! The weighted sum of a tile whose tables are filled.

use queens_board::Cancelled;

use super::dot::{Tables, UNKNOWN, dot};
use super::half::{Half, Scratch};
use super::sides::Fixed;
use super::star::Star;
use crate::colour_split::lattice::Colour;
use crate::colour_split::region::{RankedSet, Region};
use crate::simd::Simd;
use crate::sort::sorted_by_key;

/// Each pair is of the heavy colour, then the lean one.
pub(super) struct Tile<'a, S: Simd> {
    pub region: Region<'a>,
    pub halves: [&'a Half<'a, S>; 2],
    pub stars: [&'a Star; 2],
    pub tables: [&'a Tables<'a>; 2],
    pub odd_columns: RankedSet,
}

/// Some of a region's even column sets, which no term's weight tells apart.
pub(super) struct Run {
    example: RankedSet,
    /// In the heavy colour's tables.
    places: Vec<usize>,
}

impl Run {
    /// All that have any weight.
    pub fn all<S: Simd>(region: Region<'_>, heavy: &Half<'_, S>) -> Vec<Self> {
        let (side, rows) = (heavy.sides.starred, region.even_rows);
        let weights = |set| rows.iter().map(move |&rows| side.column_weight(set, rows));
        let weigh_alike = |&a: &RankedSet, &b: &RankedSet| {
            (a.rank, a.copies) == (b.rank, b.copies) || weights(a).eq(weights(b))
        };
        let run = |sets: &[RankedSet]| {
            let places = sets.iter().map(|&set| heavy.sets.place(side.lines(side.rows[0], set)[1]));
            Self { example: sets[0], places: sorted_by_key(places, |&place| place as u32) }
        };
        side.columns
            .chunk_by(weigh_alike)
            .filter(|sets| weights(sets[0]).any(|weight| weight > 0))
            .map(run)
            .collect()
    }
}

/// The places in the even and the odd rows of a member of a heavy star and one of a lean star.
pub(super) fn by_parity<S: Simd>(heavy: &Half<'_, S>, [heavy_member, lean_member]: [usize; 2]) -> [usize; 2] {
    match heavy.sides.starred.lattice.colour {
        Colour::Dark => [heavy_member, lean_member],
        Colour::Light => [lean_member, heavy_member],
    }
}

impl<S: Simd> Tile<'_, S> {
    /// Adds the terms that have their even columns in `run` to the subtotals of their even rows.
    pub fn add(&self, run: &Run, subtotals: &mut [u128], scratch: &mut Scratch) -> Result<(), Cancelled> {
        let (region, [heavy, _]) = (self.region, self.halves);
        let (products, left_out) = dot(heavy.simd, self.tables, &run.places);
        for (lean_lane, lean_member) in self.stars[1].members.clone().enumerate() {
            for (heavy_lane, heavy_member) in self.stars[0].members.clone().enumerate() {
                let [even, odd] = by_parity(heavy, [heavy_member, lean_member]);
                let weight = region.row_weight(region.even_rows[even], region.odd_rows[odd])
                    * region.column_weight(region.even_rows[even], [run.example, self.odd_columns]);
                if weight > 0 {
                    let mut sum = u128::from(products[lean_lane][heavy_lane]);
                    for &place in &left_out {
                        sum += self.term([heavy_lane, lean_lane], place, scratch)?;
                    }
                    subtotals[even] += u128::from(weight) * sum;
                }
            }
        }
        Ok(())
    }

    /// One term, with its unknown cells counted again.
    fn term(&self, lanes: [usize; 2], place: usize, scratch: &mut Scratch) -> Result<u128, Cancelled> {
        let places = [place, self.halves[0].sets.table_len() - 1 - place];
        let cells = [0, 1].map(|own| self.tables[own][lanes[1 - own]][places[own]][lanes[own]]);
        let members = [0, 1].map(|own| self.stars[own].members.start + lanes[own]);
        let exact = |own: usize| match cells[own] {
            UNKNOWN if !cells.contains(&0) => {
                let group = Fixed { rows: members[1 - own], odd_columns: self.odd_columns };
                self.halves[own].recount(members[own], places[own], group, scratch).map(u128::from)
            }
            cell => Ok(cell.into()),
        };
        (0..2).map(exact).product()
    }
}
