//! Sums a region: cuts it into tiles that fit, and each tile's odd row sets into batches.
//!
//! ```text
//! for each tile:                     store heavy, store lean
//!     for each batch of odd rows:    join heavy, join lean, add the weighted dot product
//! ```

use queens_count::colour_split::{Halt, RankedSet, Region, Side};

use super::join::{Half, Run, Stored};
use crate::kernel::{Kernel, THREADS};
use crate::stream::{Buffer, too_little_memory};

/// The most odd row sets in a batch.
const MAX_BATCH: usize = 256;

/// A tile's heavy half, then its lean one. A table is indexed by odd row set, even row set, the heavy
/// colour's stored column set and the lean colour's, so that neighbours in a lean block add to neighbouring cells.
fn halves(tile: Region<'_>) -> [Half<'_>; 2] {
    let [stored, probes] = Side::heavy(tile);
    let (width, slab) = (probes.columns.len(), probes.columns.len() * stored.columns.len());
    let unit = slab * stored.rows.len();
    [
        Half { colour: 0, stored, probes, stored_strides: [slab, width], probe_strides: [unit, 1] },
        Half {
            colour: 1,
            stored: stored.recoloured(probes.columns),
            probes: probes.recoloured(stored.columns),
            stored_strides: [slab, 1],
            probe_strides: [unit, width],
        },
    ]
}

impl Run<'_> {
    /// Adds the region's terms to a subtotal for each of its even row sets.
    pub async fn sum(&mut self, region: Region<'_>, subtotals: &mut [u128]) -> Result<(), Halt> {
        let halves = halves(region);
        if halves.iter().any(|half| !half.stored.can_match(&half.probes)) {
            return Ok(());
        }
        if region.even_rows.len() > self.limits.slabs {
            return self.halve_rows(region, subtotals).await;
        }
        let unit_cells = halves[0].probe_strides[0];
        for Half { colour, stored, .. } in &halves {
            if stored.columns.len() > self.limits.columns[*colour] {
                return self.halve_columns(region, stored, subtotals).await;
            }
            let too_many = stored.groups() as usize > self.groups_that_fit(stored);
            if too_many
                || unit_cells > self.limits.cells && stored.groups() >= halves[1 - colour].stored.groups()
            {
                return self.halve(region, stored, subtotals).await;
            }
        }
        let mut sides = Vec::new();
        for half in &halves {
            match self.store(half).await? {
                None => return self.halve(region, &half.stored, subtotals).await,
                Some(stored) if stored.is_empty() => return Ok(()),
                Some(stored) => sides.push(stored),
            }
        }
        let batches = region.odd_rows.len().div_ceil((self.limits.cells / unit_cells).clamp(1, MAX_BATCH));
        for odd_rows in region.odd_rows.chunks(region.odd_rows.len().div_ceil(batches)) {
            self.sum_batch(Region { odd_rows, ..region }, &sides, subtotals).await?;
        }
        Ok(())
    }

    /// Sums a region in two parts, each with half of a stored side.
    async fn halve(
        &mut self,
        region: Region<'_>,
        stored: &Side<'_>,
        subtotals: &mut [u128],
    ) -> Result<(), Halt> {
        match (stored.rows.len(), stored.columns.len()) {
            (1, 1) => Err(too_little_memory()),
            // Halving the columns leaves the other colour's stored side as it is, and it would be built twice.
            (2.., _) => self.halve_rows(region, subtotals).await,
            _ => self.halve_columns(region, stored, subtotals).await,
        }
    }

    async fn halve_rows(&mut self, region: Region<'_>, subtotals: &mut [u128]) -> Result<(), Halt> {
        let len = region.even_rows.len().div_ceil(2);
        for (even_rows, subtotals) in region.even_rows.chunks(len).zip(subtotals.chunks_mut(len)) {
            Box::pin(self.sum(Region { even_rows, ..region }, subtotals)).await?;
        }
        Ok(())
    }

    async fn halve_columns(
        &mut self,
        region: Region<'_>,
        side: &Side<'_>,
        subtotals: &mut [u128],
    ) -> Result<(), Halt> {
        let (parity, mut part) = (side.lattice.columns.parity as usize, region);
        for columns in region.columns[parity].chunks(side.columns.len().div_ceil(2)) {
            part.columns[parity] = columns;
            Box::pin(self.sum(part, subtotals)).await?;
        }
        Ok(())
    }

    async fn sum_batch(
        &mut self,
        batch: Region<'_>,
        sides: &[Stored],
        subtotals: &mut [u128],
    ) -> Result<(), Halt> {
        let (halves, mut matches) = (halves(batch), [0; 2]);
        for (half, stored) in halves.iter().zip(sides) {
            matches[half.colour] = self.join(half, stored, batch.cells() as usize).await?;
            if matches[half.colour] == 0 {
                return Ok(());
            }
        }
        let ([ys, xs], slabs) = (halves.map(|half| half.stored.columns), batch.even_rows.len());
        let weights = |&even_rows: &RankedSet| {
            let columns = [halves[1], halves[0]]
                .into_iter()
                .flat_map(move |half| half.stored.column_weights(even_rows));
            columns.chain(batch.odd_rows.iter().map(move |&odd_rows| batch.row_weight(even_rows, odd_rows)))
        };
        let per_slab = xs.len() + ys.len() + batch.odd_rows.len();
        let mut job = [slabs, ys.len(), xs.len(), self.limits.cell_limit as usize, per_slab]
            .map(|word| word as u32)
            .to_vec();
        job.extend(batch.even_rows.iter().flat_map(weights).map(|weight| weight as u32));
        let grid = [xs.len().div_ceil(THREADS), slabs, batch.odd_rows.len()];
        self.stream.dispatch(Kernel::TreeDot, &job, &[Buffer::Table(0), Buffer::Table(1)], grid)?;
        let reply = self.stream.finish(0).await?;
        self.stream.traffic.cells += batch.cells();
        let sums = self.stream.subtotals(&reply, matches)?;
        subtotals.iter_mut().zip(sums).for_each(|(subtotal, more)| *subtotal += more);
        Ok(())
    }
}
