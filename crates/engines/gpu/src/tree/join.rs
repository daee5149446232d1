//! One colour's join: stores its even-row lattice, and adds the matches of its odd-row one to a table.

use queens_board::CancelToken;
use queens_count::colour_split::{Halt, Side};

use super::keys::{Index, Keys, MAX_KEYS, first_diagonals};
use super::limits::{Limits, Method};
use super::placements::{self, Generator};
use crate::kernel::{Kernel, counter};
use crate::stream::{Buffer, Stream, too_little_memory};

/// One colour's part of a tile.
#[derive(Clone, Copy)]
pub(crate) struct Half<'a> {
    /// 0 for heavy, 1 for lean.
    pub colour: usize,
    pub stored: Side<'a>,
    pub probes: Side<'a>,
    /// How far a cell's index moves with a step along the rows, and along the columns, of each side.
    pub stored_strides: [usize; 2],
    pub probe_strides: [usize; 2],
}

/// A stored side that is on the device.
pub(crate) struct Stored {
    method: Method,
    keys: Keys,
    /// For each block, the key bits that rule out a probe.
    block_keys: Vec<u32>,
}

impl Stored {
    pub fn is_empty(&self) -> bool {
        self.block_keys.is_empty()
    }
}

/// What each step of a task needs.
pub(crate) struct Run<'a> {
    pub stream: &'a mut Stream,
    pub limits: Limits,
    pub cancel: &'a CancelToken,
}

impl Run<'_> {
    /// How many of a side's groups should fit at once, going by the guess at their size.
    pub fn groups_that_fit(&self, side: &Side<'_>) -> usize {
        (self.limits.aim / placements::guess_per_group(side).max(32)).clamp(1, MAX_KEYS)
    }

    /// Builds the stored side, unless it turns out not to fit.
    pub async fn store(&mut self, half: &Half<'_>) -> Result<Option<Stored>, Halt> {
        let Half { colour, stored, probes, .. } = half;
        let method = self.limits.method(stored.lattice.rows.n, stored.queens() + probes.queens());
        let (groups, lanes) =
            (placements::groups(stored, probes, half.stored_strides, true), self.stream.device.lanes());
        let blocks = groups.len() * placements::guess_per_group(stored) / lanes;
        let (keys, alignment) = match method {
            Method::Dense => (Keys::Groups, 32),
            Method::Sparse => (Keys::of_diagonals([stored, probes], blocks), 1),
        };
        let mut block_keys = Vec::new();
        if !groups.is_empty() {
            self.cancel.check()?;
            let generator = Generator::new(stored, &groups, &keys);
            let Some(index) = generator.census(self.stream, alignment, self.limits.placements).await? else {
                return Ok(None);
            };
            if index.len() > 0 {
                generator.store(self.stream, &index, *colour)?;
                self.stream.finish(0).await?;
            }
            block_keys = index.block_keys(lanes);
        }
        Ok(Some(Stored { method, keys, block_keys }))
    }

    /// Fills the colour's table of `cells` cells. Returns what they should add up to.
    pub async fn join(&mut self, half: &Half<'_>, stored: &Stored, cells: usize) -> Result<u128, Halt> {
        self.stream.clear(Buffer::Table(half.colour), cells);
        let groups = placements::groups(&half.probes, &half.stored, half.probe_strides, false);
        let parts = groups.len().div_ceil(self.groups_that_fit(&half.probes));
        let part_len = groups.len().div_ceil(parts.max(1)).max(1);
        let (mut waiting, mut matches) = (groups.chunks(part_len).collect::<Vec<_>>(), 0);
        while let Some(groups) = waiting.pop() {
            self.cancel.check()?;
            let generator = Generator::new(&half.probes, groups, &stored.keys);
            match generator.census(self.stream, 1, self.limits.placements).await? {
                Some(index) if index.len() == 0 => {}
                Some(index) => {
                    generator.list(self.stream, &index)?;
                    matches += self.test(half, stored, &index).await?;
                }
                None if groups.len() == 1 => return Err(too_little_memory()),
                None => waiting.extend(groups.chunks(groups.len().div_ceil(2))),
            }
        }
        Ok(matches)
    }

    /// Tests the listed probes against every block, a few blocks in each submission.
    async fn test(&mut self, half: &Half<'_>, stored: &Stored, probes: &Index) -> Result<u128, Halt> {
        let (queens, lattice, matches) =
            (half.probes.queens(), half.probes.lattice, counter::MATCHES + half.colour);
        let (kernel, slice_len, tests) = match stored.method {
            Method::Dense => {
                (Kernel::Dense(queens), self.limits.slice, vec![probes.len() as u32; stored.block_keys.len()])
            }
            Method::Sparse => {
                (Kernel::Sparse(queens), 4 * self.limits.slice, probes.avoiding(&stored.block_keys))
            }
        };
        let (slices, [rising, falling]) = (probes.slices(slice_len), first_diagonals(&half.probes));
        let (starts, lanes) = (4 * slices.len(), self.stream.device.lanes() as u128);
        let (mut first, mut found) = (0, 0);
        while first < tests.len() {
            self.cancel.check()?;
            let budget = self.stream.tree.budget(self.limits.tests);
            let (blocks, spent) = within_budget(&tests[first..], budget);
            let numbers = [
                lattice.rows.len(),
                lattice.columns.len(),
                matches,
                first,
                starts,
                starts + probes.starts.len(),
            ];
            let head = [&[rising, falling][..], &numbers.map(|number| number as u32)].concat();
            let job = [&head, slices.as_flattened(), &probes.starts, &stored.block_keys].concat();
            let buffers = [Buffer::Blocks(half.colour), Buffer::Probes, Buffer::Table(half.colour)];
            self.stream.dispatch(kernel, &job, &buffers, [blocks, slices.len(), 1])?;
            let reply = self.stream.finish(0).await?;
            self.stream.tree.learn(spent, reply.elapsed);

            let traffic = &mut self.stream.traffic;
            traffic.pairs[stored.method as usize] += u128::from(spent) * lanes;
            traffic.bytes_tested += u128::from(spent) * lanes / 8 * queens as u128;
            traffic.matches[stored.method as usize] += reply.counters[matches];
            (first, found) = (first + blocks, found + reply.counters[matches]);
        }
        Ok(found)
    }
}

/// How many of the first blocks fit the budget, which is at least one, and their tests.
fn within_budget(tests: &[u32], budget: u64) -> (usize, u64) {
    let totals = tests.iter().scan(0, |total, &tests| {
        *total += u64::from(tests);
        Some(*total)
    });
    (1..).zip(totals).take_while(|&(blocks, total)| blocks == 1 || total <= budget).last().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn submissions_keep_to_their_budget() {
        assert_eq!(
            [5, 12, 13, 99].map(|budget| within_budget(&[7, 0, 6, 1], budget)),
            [(1, 7), (2, 7), (3, 13), (4, 14)]
        );
    }
}
