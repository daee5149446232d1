//! A model of what the tasks of numbering 1 cost. It weights progress, sampling and shards, and never affects a result.
//!
//! A cell's time depends on its heavy colour: on the number of queens, and on how much room their spread
//! leaves them. [`Shards`](crate::colour_split::Shards) must come out alike on every machine, so the model keeps to the
//! arithmetic that IEEE 754 defines exactly.

use std::ops::Range;

use super::Band;
use super::layer::Layer;
use crate::colour_split::Constraints;
use crate::colour_split::lattice::{Colour, Lines, Parity};
use crate::colour_split::plan::cut::Cut;
use crate::colour_split::region::RankedSet;

/// Each list's parts are priced in this many zones at most, so that a band's cost is a short sum.
const ZONES: usize = 16;

/// The model of one layer.
pub(super) struct Model {
    /// The heavy colour's spreads as running totals: of the even rows, then in the order of a band's cuts.
    totals: [Vec<u32>; 4],
    least_spread: u32,
    /// 3.5 to the power of the heavy queens, or less where squares are closed.
    growth: f64,
}

/// Some cells, or some sets of one list, and the spread at which they are priced.
#[derive(Clone, Copy)]
struct Lot {
    len: f64,
    mean_spread: f64,
    greatest_spread: u32,
}

impl Lot {
    fn by(self, other: Self) -> Self {
        Self {
            len: self.len * other.len,
            mean_spread: self.mean_spread + other.mean_spread,
            greatest_spread: self.greatest_spread + other.greatest_spread,
        }
    }
}

impl Model {
    pub fn new(n: usize, layer: &Layer, constraints: &Constraints) -> Self {
        let (queens, dark) = (layer.heavy_queens(n), layer.dark_queens());
        let colour = if queens == dark { Colour::Dark } else { Colour::Light };
        let totals = |sets: &[RankedSet], parity| {
            let (lines, mut totals) = (Lines { n, parity }, vec![0]);
            for (index, set) in sets.iter().enumerate() {
                totals.push(totals[index] + lines.spread(lines.taken_by(colour, set.lines)));
            }
            totals
        };
        let growth = |queens| std::iter::repeat_n(3.5, queens).product::<f64>();
        let ([of_dark, of_light], weights) = (constraints.crowding(n), [growth(dark), growth(n - dark)]);
        let crowding = (weights[0] * of_dark + weights[1] * of_light) / (weights[0] + weights[1]);
        Self {
            totals: [
                totals(&layer.even_rows, Parity::Even),
                totals(&layer.odd_rows, Parity::Odd),
                totals(&layer.columns[0], Parity::Even),
                totals(&layer.columns[1], Parity::Odd),
            ],
            least_spread: constraints.least_spread(queens),
            growth: growth(queens) * crowding,
        }
    }

    /// Nanoseconds for one cell of a band's task, which has these parts of the three cuts.
    pub fn cell_nanoseconds(&self, band: &Band, parts: [usize; 3]) -> f64 {
        let zones = [0, 1, 2].map(|cut| self.zone(band, cut, parts[cut]));
        self.nanoseconds_each(zones.into_iter().fold(self.lot(0, band.even_rows.clone()), Lot::by))
    }

    /// On one AVX-512 core. The numbers are a fit to tasks of n = 20, 21, 24 and 29.
    fn nanoseconds_each(&self, cells: Lot) -> f64 {
        if cells.greatest_spread < self.least_spread {
            // Skipped by proof. Not quite free, so that callers may divide by a cost.
            return 1e-4;
        }
        let room = (cells.mean_spread / f64::from(self.least_spread.max(1)) - 0.9).max(0.0);
        3.0 + 2.7e-6 * self.growth * room * room
    }

    fn lot(&self, list: usize, sets: Range<usize>) -> Lot {
        let (totals, len) = (&self.totals[list], sets.len() as f64);
        // A list's spreads rise, fall, or do each at every other entry, so the greatest is near an end.
        let (first, last) = (sets.start, sets.end - 1);
        let ends = [first, last.min(first + 1), first.max(last.saturating_sub(1)), last];
        Lot {
            len,
            mean_spread: f64::from(totals[sets.end] - totals[first]) / len,
            greatest_spread: ends.into_iter().map(|set| totals[set + 1] - totals[set]).fold(0, u32::max),
        }
    }

    /// The zone that holds a part of one of a band's cuts.
    fn zone(&self, band: &Band, cut: usize, part: usize) -> Lot {
        let Cut { len, parts } = band.cuts[cut];
        let width = parts.div_ceil(ZONES);
        let first = part - part % width;
        self.lot(cut + 1, first * len / parts..parts.min(first + width) * len / parts)
    }

    /// The seconds of those tasks of a band that have the given parts. `None` stands for any part.
    pub fn seconds(&self, band: &Band, parts: [Option<usize>; 3]) -> f64 {
        let [inner, middle, outer] = [0, 1, 2].map(|index| {
            let (cut, zone) = (band.cuts[index], |part| self.zone(band, index, part));
            match parts[index] {
                Some(part) => vec![Lot { len: cut.part(part).len() as f64, ..zone(part) }],
                None => (0..cut.parts).step_by(cut.parts.div_ceil(ZONES)).map(zone).collect(),
            }
        });
        let (even_rows, mut nanoseconds) = (self.lot(0, band.even_rows.clone()), 0.0);
        for tile in outer.iter().flat_map(|&outer| middle.iter().map(move |middle| middle.by(outer))) {
            let cells = inner.iter().map(|&odd_rows| even_rows.by(odd_rows).by(tile));
            nanoseconds += cells.map(|cells| cells.len * self.nanoseconds_each(cells)).sum::<f64>();
        }
        nanoseconds * 1e-9
    }
}
