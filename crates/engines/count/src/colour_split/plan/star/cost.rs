//! A model of what the tasks of numbering 2 cost. It weights progress and sampling, and is no part of the numbering.
//!
//! A task fills a table for each star of one colour, member of the other's and set of odd columns. A table takes a
//! fixed time for its lists, and a time for their masks that grows exponentially with the spread of the lines that
//! hold queens. So each is a product of three factors, and any run of tasks is priced from running totals.

use std::ops::Range;

use super::layer::{Layer, Stars};
use crate::colour_split::lattice::{Colour, LineSet, Lines, Parity, least_spread};
use crate::colour_split::plan::running_totals;
use crate::colour_split::region::RankedSet;

/// Seconds for a table that the spreads rule out. Not quite free, so that callers may divide by a cost.
const SKIPPED: f64 = 1e-12;

/// The model of one layer.
pub(super) struct Model {
    /// Running totals of each factor of each product: over the even stars, the odd stars and the odd column sets.
    products: Vec<[Vec<f64>; 3]>,
}

/// What one colour's table takes on one AVX-512 core. The numbers are a fit to timed tables of n = 21 to 32.
struct Fit {
    /// Seconds for each set of even columns, whatever the lists hold.
    fixed: f64,
    /// And for their masks, if every line were as far from the middle as the average one.
    typical: f64,
    /// How that grows with the spread.
    slope: f64,
}

impl Fit {
    fn new(n: usize, queens: usize) -> Self {
        let (size, excess) = (n as f64 - 28.0, queens as f64 - n as f64 / 2.0);
        Self {
            fixed: 53e-9,
            typical: 420e-9 * (0.44 * (size + excess) - 0.01 * excess * excess).exp(),
            slope: (0.62 + 0.027 * excess) / (n * n).max(1) as f64,
        }
    }
}

impl Model {
    /// Each colour's lists are `crowding` times as long as on a blank board.
    pub fn new(n: usize, layer: &Layer, crowding: [f64; 2]) -> Self {
        let colours = [(Colour::Dark, layer.dark_queens()), (Colour::Light, n - layer.dark_queens())];
        if colours.iter().any(|&(_, queens)| greatest_spread(n, queens) < least_spread(queens)) {
            return Self { products: vec![product(n, layer, Colour::Dark, SKIPPED, 0.0)] };
        }
        let queens = layer.even_columns[0].lines.count_ones() as usize;
        let table_len = Lines { n, parity: Parity::Even }.subsets(queens).count() as f64;
        let of_colour = |(colour, queens)| {
            let Fit { fixed, typical, slope } = Fit::new(n, queens);
            [(fixed, 0.0), (typical * crowding[colour as usize], slope)]
                .map(|(seconds, slope)| product(n, layer, colour, seconds * table_len, slope))
        };
        Self { products: colours.into_iter().flat_map(of_colour).collect() }
    }

    /// For some even stars, odd stars and odd column sets.
    pub fn seconds(&self, ranges: [Range<usize>; 3]) -> f64 {
        let sum = |(totals, range): (&Vec<f64>, &Range<usize>)| totals[range.end] - totals[range.start];
        self.products.iter().map(|factors| factors.iter().zip(&ranges).map(sum).product::<f64>()).sum()
    }
}

/// For a colour whose tables take `seconds` each, times e to the `slope` for each unit of spread above the average.
fn product(n: usize, layer: &Layer, colour: Colour, seconds: f64, slope: f64) -> [Vec<f64>; 3] {
    let [even, odd] = [Parity::Even, Parity::Odd].map(|parity| Lines { n, parity });
    let factor = |lines: Lines, set: LineSet| {
        let average = f64::from(set.count_ones()) * (n * n) as f64 / 3.0;
        (slope * (f64::from(lines.spread(set)) - average)).exp()
    };
    let fixed = |lines: Lines, dark: &RankedSet| factor(lines, lines.taken_by(colour, dark.lines));
    let by_heads = |lines, stars: &Stars| running_totals(stars.heads.iter().map(|&head| factor(lines, head)));
    let by_members = |lines, stars: &Stars| {
        let members = (0..stars.heads.len()).map(|star| &stars.sets[stars.members(star..star + 1)]);
        running_totals(members.map(|sets| sets.iter().map(|set| fixed(lines, set)).sum()))
    };
    let ([dark_stars, light_stars], columns) = (&layer.rows, layer.pivots.sets.iter());
    let columns = running_totals(columns.map(|set| seconds * fixed(odd, set)));
    match colour {
        Colour::Dark => [by_heads(even, dark_stars), by_members(odd, light_stars), columns],
        Colour::Light => [by_members(even, dark_stars), by_heads(odd, light_stars), columns],
    }
}

/// Of any so many rows and as many columns.
fn greatest_spread(n: usize, queens: usize) -> u32 {
    (0..queens).map(|line| 2 * (n - 1 - line / 2 * 2).pow(2) as u32).sum()
}
