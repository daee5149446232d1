//! Draws solutions out of the sum: first a term, in proportion to its value, and then a placement of each colour.

use queens_board::{CancelToken, Cancelled};

use super::lattice::{Colour, Lattice, LineSet, Parity};
use super::placements::{Generator, Placements, column_of};
use super::side::Side;
use super::tree_join::Parts;
use super::{Region, Task, Worker};
use crate::bits::ones;
use crate::simd::{Job, Kernel, Simd};

/// A region with one set in each list.
#[derive(Clone, Copy, Debug)]
pub struct Term<'a>(Region<'a>);

impl Worker {
    /// Lays a task's weighted terms end to end, and finds the one at each of `places`, which must rise. The order of
    /// the terms depends on the task alone. A place past the task's value has none.
    pub fn terms_at<'a>(
        &mut self,
        task: &Task<'a>,
        places: &[u128],
        cancel: &CancelToken,
    ) -> Result<Vec<Term<'a>>, Cancelled> {
        let (region, mut terms) = (task.region(), Vec::with_capacity(places.len()));
        let one = |sets: &'a [_], index: usize| &sets[index..=index];
        let (units, _) = self.by_tree(region, Parts::Units, cancel, &mut |_| ())?;
        for (unit, places) in share_out(&units, places) {
            let odd = region.odd_rows.len();
            let unit = Region {
                even_rows: one(region.even_rows, unit / odd),
                odd_rows: one(region.odd_rows, unit % odd),
                ..region
            };
            let (cells, _) = self.by_tree(unit, Parts::Columns, cancel, &mut |_| ())?;
            for (cell, places) in share_out(&cells, &places) {
                let [even, odd] = region.columns;
                let columns = [one(even, cell / odd.len()), one(odd, cell % odd.len())];
                terms.extend(places.iter().map(|_| Term(Region { columns, ..unit })));
            }
        }
        Ok(terms)
    }
}

/// Lays `values` end to end. For each that has some of `places`, which must rise: its index, and those places from
/// its start.
pub fn share_out(values: &[u128], mut places: &[u128]) -> Vec<(usize, Vec<u128>)> {
    let (mut shares, mut start) = (Vec::new(), 0);
    for (index, &value) in values.iter().enumerate() {
        let Some(&next) = places.first() else { break };
        if next < start + value {
            let own;
            (own, places) = places.split_at(places.partition_point(|&place| place < start + value));
            shares.push((index, own.iter().map(|place| place - start).collect()));
        }
        start += value;
    }
    shares
}

impl Term<'_> {
    /// Each row's column in one of the term's solutions, if it has any. `below(k)` picks one of k placements.
    pub fn solution(&self, below: &mut dyn FnMut(usize) -> usize) -> Option<Vec<u32>> {
        let (region, mut generator, mut columns) = (self.0, Generator::default(), vec![0; self.0.n]);
        generator.constraints = *region.constraints;
        for colour in [Colour::Dark, Colour::Light] {
            let sides = [Parity::Even, Parity::Odd].map(|rows| Side::of(region, colour, rows));
            let groups = sides.map(|side| side.group(side.rows[0], side.columns[0]));
            let [even, odd] = groups.map(|group| {
                Kernel::best()
                    .run(Generate(&mut generator, group))
                    .expect("the processor has its best kernel")
            });
            let pairs = || {
                even.diagonals().iter().zip(even.codes()).flat_map(|(&own, &code)| {
                    let others = odd.diagonals().iter().zip(odd.codes());
                    others.filter(move |&(&other, _)| own & other == 0).map(move |(_, &other)| [code, other])
                })
            };
            let count = Some(pairs().count()).filter(|&count| count > 0)?;
            for ((lattice, [rows, _]), code) in groups.into_iter().zip(pairs().nth(below(count))?) {
                for (depth, row) in ones(rows).enumerate() {
                    columns[lattice.rows.on_board(row)] =
                        lattice.columns.on_board(column_of(code, depth)) as u32;
                }
            }
        }
        Some(columns)
    }
}

/// The job of listing a group. Every kernel gives the same order.
struct Generate<'a>(&'a mut Generator, (Lattice, [LineSet; 2]));

impl Job for Generate<'_> {
    type Output = Placements;

    fn run<S: Simd>(self, simd: S) -> Placements {
        let (Self(generator, (lattice, lines)), mut placements) = (self, Placements::default());
        generator.generate(simd, lattice, lines, 0, &mut placements);
        placements
    }
}
