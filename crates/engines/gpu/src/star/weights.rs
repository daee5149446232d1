//! The weights of the terms that have one even star, as `dot.wgsl` reads them.

use queens_count::colour_split::{RankedSet, Region, Sides, Star};

/// Four bits for each member of the even star.
type Row = [u32; 2];

pub(super) struct Weights<'a> {
    region: Region<'a>,
    dark: Sides<'a>,
    even_rows: &'a [RankedSet],
    /// A row for each set of even columns.
    pub of_even_columns: Vec<Row>,
}

fn row(even_rows: &[RankedSet], weight: impl Fn(RankedSet) -> u64) -> Row {
    let bits = even_rows.iter().rfold(0, |later, &rows| later << 4 | weight(rows));
    [bits as u32, (bits >> 32) as u32]
}

impl<'a> Weights<'a> {
    pub fn new(region: Region<'a>, even_star: &Star) -> Self {
        let ([dark, _], even_rows) = (Sides::both(region), &region.even_rows[even_star.members.clone()]);
        let of_set = |&set: &RankedSet| row(even_rows, |rows| dark.starred.column_weight(set, rows));
        Self { region, dark, even_rows, of_even_columns: region.columns[0].iter().map(of_set).collect() }
    }

    /// A row for each member of a tile's odd star, and one for its odd columns.
    pub fn of_tile(&self, odd_star: &Star, odd_columns: RankedSet) -> [Row; 17] {
        let mut rows = [Row::default(); 17];
        for (own, &odd_rows) in rows.iter_mut().zip(&self.region.odd_rows[odd_star.members.clone()]) {
            *own = row(self.even_rows, |even_rows| self.region.row_weight(even_rows, odd_rows));
        }
        rows[16] = row(self.even_rows, |even_rows| self.dark.fixed.column_weight(odd_columns, even_rows));
        rows
    }
}

/// For the even members of a tile with these weights, and then the odd ones: whether any of its terms has weight.
pub(super) fn members_with_weight(rows: &[Row; 17]) -> [[bool; 16]; 2] {
    let any = rows[..16].iter().fold(Row::default(), |any, row| [any[0] | row[0], any[1] | row[1]]);
    [
        std::array::from_fn(|even| any[even / 8] >> (even % 8 * 4) & 15 != 0),
        std::array::from_fn(|odd| rows[odd] != Row::default()),
    ]
}
