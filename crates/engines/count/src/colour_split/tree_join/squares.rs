//! Counts the solutions through every square of one lattice at once.
//!
//! That lattice supplies the probes. Only the other colour's table is filled, and its weighted cells say how many solutions
//! each match of this colour stands for. So the second join reads that table where it would have written its own, and
//! credits each probe's squares with what its matches are worth.

use queens_board::{Cancelled, Square};

use super::credits::Credits;
use super::stored::{Stored, Target};
use super::sum::{Half, Sum};
use super::table::CARRY;
use crate::colour_split::lattice::LineSet;
use crate::simd::Simd;

impl Sum<'_> {
    /// Adds to the count of each of `squares`, for one row set of the probes. Each pair is of the heavy colour, then the
    /// lean one.
    pub(super) fn add_squares<S: Simd>(
        &mut self,
        simd: S,
        halves: [Half<'_>; 2],
        stored: [&Stored; 2],
        squares: &[Square],
        counts: &mut [u128],
    ) -> Result<(), Cancelled> {
        let own = usize::from(halves[1].probes.lattice.has(squares[0]));
        let (other, side) = (1 - own, halves[own].probes);
        let [rows, _] = side.lines(side.rows[0], side.columns[0]);
        let depth = |square: &Square| {
            let row: LineSet = 1 << (square.row / 2);
            (rows & row != 0).then(|| (rows & (row - 1)).count_ones() as usize)
        };
        let within_reach = squares.iter().filter(|square| depth(square).is_some());
        let columns: LineSet = within_reach.fold(0, |columns, square| columns | 1 << (square.column / 2));
        if columns == 0
            || !side.can_match(&halves[own].stored)
            || !self.join(simd, halves[other], stored[other], other)?
        {
            return Ok(());
        }
        self.weigh(simd, halves[0], other);

        // A join reads only the cells, so what they have carried takes further rounds.
        for scale in (0..).map(|round| u128::from(CARRY).pow(round)) {
            stored[own].start_reading(simd, &self.workspace.tables[other], &mut self.workspace.scratch);
            let cancel = self.cancel;
            self.send_probes(simd, halves[own], Some(columns), &mut |probes, tables, scratch| {
                let mut credits = Credits::default();
                stored[own].join(
                    simd,
                    probes,
                    Target::Credits(&tables[other], &mut credits),
                    scratch,
                    cancel,
                )?;
                for (square, count) in squares.iter().zip(&mut *counts) {
                    *count += depth(square).map_or(0, |depth| scale * credits.of(depth, square.column / 2));
                }
                Ok(())
            })?;
            if !self.workspace.tables[other].divide_by_carry() {
                break;
            }
        }
        Ok(())
    }

    /// Multiplies each cell of a table by the weight of its term.
    fn weigh<S: Simd>(&mut self, simd: S, heavy: Half<'_>, table: usize) {
        for slab in 0..heavy.stored.rows.len() {
            let (weight, sides) = self.weights(heavy, slab);
            let [rows, columns] =
                sides.map(|side| Vec::from_iter(side.iter().map(|&own| (weight * own) as u16)));
            self.workspace.tables[table].multiply(simd, slab, &rows, &columns);
        }
    }
}
