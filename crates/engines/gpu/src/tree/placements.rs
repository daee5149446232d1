//! Has the device generate the placements of some groups: once to count them by key, and once to keep them.

use queens_count::colour_split::{Halt, Side};

use super::keys::{Index, Keys, first_diagonals};
use crate::kernel::{Kernel, THREADS};
use crate::stream::{Buffer, Stream};

/// The most queens that a probe has room for. The spread bound rules out more on any board up to n = 32.
const MAX_QUEENS: usize = 12;

/// A group's rows and columns, and its part of the index of a cell.
pub(crate) type Group = [u32; 2];

/// The groups of `side` that may match something in `other`. One step along its rows, and one along its
/// columns, moves a cell's index by `strides`.
pub(crate) fn groups(side: &Side<'_>, other: &Side<'_>, strides: [usize; 2], is_stored: bool) -> Vec<Group> {
    let (needed, lattice, mut groups) = (side.spread_needed(other), side.lattice, Vec::new());
    let columns = side.columns.iter().map(|&set| (set, side.lines(side.rows[0], set)[1]));
    let columns: Vec<_> = columns.map(|(set, lines)| (set, lines, lattice.columns.spread(lines))).collect();
    for (row, &rows) in side.rows.iter().enumerate() {
        let row_lines = side.lines(rows, side.columns[0])[0];
        let row_spread = lattice.rows.spread(row_lines);
        for (column, &(set, lines, spread)) in columns.iter().enumerate() {
            // Weights depend on the even rows, which are the stored ones.
            if row_spread + spread >= needed && (!is_stored || side.column_weight(set, rows) > 0) {
                let cell = row * strides[0] + column * strides[1];
                groups.push([u32::from(row_lines) | u32::from(lines) << 16, cell as u32]);
            }
        }
    }
    groups
}

/// A guess at the placements in one of a side's groups, within about a third. It keeps the generator's
/// dispatches short, and spares most counts of more than would fit.
pub(crate) fn guess_per_group(side: &Side<'_>) -> usize {
    let growth = 3.0 * (side.lattice.rows.n as f64 / 24.0).sqrt();
    (growth.powi(side.queens() as i32) / 8.0).ceil() as usize
}

/// Some groups of one side, at least one, and how to sort their placements.
pub(crate) struct Generator {
    job: Vec<u32>,
    grid: [usize; 3],
    keys: usize,
}

impl Generator {
    pub fn new(side: &Side<'_>, groups: &[Group], keys: &Keys) -> Self {
        let queens = side.queens();
        assert!(queens <= MAX_QUEENS);
        let fixed_queens = if queens >= 8 { 2 } else { 1 };
        let threads = queens.max(1).pow(fixed_queens);
        let counts = [queens as u32, fixed_queens, threads as u32, groups.len() as u32];
        Self {
            job: [&first_diagonals(side)[..], &counts, &keys.words(), groups.as_flattened()].concat(),
            grid: [(groups.len() * threads).div_ceil(THREADS), 1, 1],
            keys: keys.len(groups.len()),
        }
    }

    /// Counts the placements. Returns where they would go, unless they take more than `most` places.
    pub async fn census(
        &self,
        stream: &mut Stream,
        alignment: u32,
        most: usize,
    ) -> Result<Option<Index>, Halt> {
        stream.clear(Buffer::Cursors, self.keys);
        stream.dispatch(Kernel::Census, &self.job, &[Buffer::Cursors], self.grid)?;
        Ok(Index::new(&stream.finish(self.keys).await?.cursors, alignment, most))
    }

    /// Has the next submission put the placements into a colour's blocks. No other command may be waiting.
    pub fn store(&self, stream: &mut Stream, index: &Index, colour: usize) -> Result<(), Halt> {
        let blocks = index.len().div_ceil(stream.device.lanes());
        stream.clear(Buffer::Blocks(colour), blocks * stream.device.block_len());
        self.keep(stream, index, Kernel::Store, Buffer::Blocks(colour))
    }

    /// Has the next submission list the placements as probes. No other command may be waiting.
    pub fn list(&self, stream: &mut Stream, index: &Index) -> Result<(), Halt> {
        stream.reserve(Buffer::Probes, 4 * index.len());
        self.keep(stream, index, Kernel::List, Buffer::Probes)
    }

    fn keep(&self, stream: &mut Stream, index: &Index, kernel: Kernel, buffer: Buffer) -> Result<(), Halt> {
        stream.traffic.placements += index.len() as u64;
        stream.write(Buffer::Cursors, &index.starts[..self.keys]);
        stream.dispatch(kernel, &self.job, &[Buffer::Cursors, buffer], self.grid)
    }
}
