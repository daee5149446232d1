//! The keys by which placements are sorted, and what the host works out from how many have each.
//!
//! For the sparse join, a key has a bit for each of a few much-used diagonals. Sorting by it is the GPU's form
//! of the tree: neighbouring lanes then share diagonals, and the probes that avoid those lie in a few runs.

use queens_count::colour_split::Side;

/// The most keys, and so the most groups that the dense join takes at once.
pub(crate) const MAX_KEYS: usize = 1 << 14;

#[derive(Clone, Debug)]
pub(crate) enum Keys {
    /// A placement's key is its group's number.
    Groups,
    /// These diagonals give a key's bits, from the lowest.
    Diagonals(Vec<usize>),
}

impl Keys {
    /// The diagonals that both sides should use most: enough to give each of about `blocks` blocks a few keys.
    pub fn of_diagonals(sides: [&Side<'_>; 2], blocks: usize) -> Self {
        let [stored, probes] = sides.map(usage);
        let mut diagonals: Vec<usize> = (0..64).collect();
        diagonals.sort_by_key(|&diagonal| u128::from(stored[diagonal]) * u128::from(probes[diagonal]));
        let bits = (blocks.max(1).ilog2() + 4).min(MAX_KEYS.ilog2());
        Self::Diagonals(diagonals.split_off(64 - bits as usize))
    }

    /// How many keys these groups can have.
    pub fn len(&self, groups: usize) -> usize {
        match self {
            Self::Groups => groups,
            Self::Diagonals(diagonals) => 1 << diagonals.len(),
        }
    }

    /// What a group's number adds to the key, and then what each diagonal adds.
    pub fn words(&self) -> [u32; 65] {
        let mut words = [0; 65];
        match self {
            Self::Groups => words[0] = 1,
            Self::Diagonals(diagonals) => {
                (0..).zip(diagonals).for_each(|(bit, diagonal)| words[1 + diagonal] = 1 << bit)
            }
        }
        words
    }
}

/// The first rising and the first falling diagonal of a side's lattice, as `generate.wgsl` numbers them.
pub(crate) fn first_diagonals(side: &Side<'_>) -> [u32; 2] {
    let (row, column) = (side.lattice.rows.on_board(0), side.lattice.columns.on_board(0));
    [(row + column) / 2, (column + side.lattice.rows.n).saturating_sub(row + 1) / 2]
        .map(|diagonal| diagonal as u32)
}

/// For each diagonal, how many squares of a side's groups lie on it.
fn usage(side: &Side<'_>) -> [u64; 64] {
    let ([rising, falling], mut usage) = (first_diagonals(side).map(|first| first as usize), [0; 64]);
    let rows: Vec<_> = side.rows.iter().map(|&rows| side.lines(rows, side.columns[0])[0]).collect();
    let columns: Vec<_> = side.columns.iter().map(|&columns| side.lines(side.rows[0], columns)[1]).collect();
    let users = |sets: &[u16], lines| -> Vec<u64> {
        (0..lines).map(|line| sets.iter().map(|set| u64::from(set >> line & 1)).sum()).collect()
    };
    let columns = users(&columns, side.lattice.columns.len());
    for (row, row_users) in users(&rows, side.lattice.rows.len()).into_iter().enumerate() {
        for (column, column_users) in columns.iter().enumerate() {
            usage[rising + row + column] += row_users * column_users;
            usage[32 + falling - row + column] += row_users * column_users;
        }
    }
    usage
}

/// Where the placements of each key start once they are sorted, and where the last ones end.
#[derive(Debug)]
pub(crate) struct Index {
    pub starts: Vec<u32>,
}

impl Index {
    /// Each key starts at a multiple of `alignment`. There is none if they would then pass `most`.
    pub fn new(counts: &[u32], alignment: u32, most: usize) -> Option<Self> {
        let mut starts = vec![0u32];
        for (key, count) in counts.iter().enumerate() {
            let end = starts[key].checked_add(count.checked_next_multiple_of(alignment)?)?;
            starts.push(Some(end).filter(|&end| end as usize <= most)?);
        }
        Some(Self { starts })
    }

    pub fn len(&self) -> usize {
        self.starts[self.starts.len() - 1] as usize
    }

    /// For each block, the bits that the keys of all its lanes have.
    pub fn block_keys(&self, lanes: usize) -> Vec<u32> {
        let mut block_keys = vec![u32::MAX; self.len().div_ceil(lanes)];
        for (key, ends) in (0..).zip(self.starts.windows(2)).filter(|(_, ends)| ends[0] < ends[1]) {
            let blocks = ends[0] as usize / lanes..(ends[1] as usize).div_ceil(lanes);
            block_keys[blocks].iter_mut().for_each(|bits| *bits &= key);
        }
        block_keys
    }

    /// For each of `block_keys`, how many placements have none of its bits. The number of keys must be a
    /// power of two.
    pub fn avoiding(&self, block_keys: &[u32]) -> Vec<u32> {
        let mut within: Vec<u32> = self.starts.windows(2).map(|ends| ends[1] - ends[0]).collect();
        for bit in 0..within.len().ilog2() {
            for (without, with) in within.chunks_exact_mut(2 << bit).map(|both| both.split_at_mut(1 << bit)) {
                with.iter_mut().zip(without).for_each(|(with, without)| *with += *without);
            }
        }
        block_keys.iter().map(|&bits| within[!bits as usize % within.len()]).collect()
    }

    /// Near-equal slices of at most `most` placements, as `join.wgsl` reads them.
    pub fn slices(&self, most: usize) -> Vec<[u32; 4]> {
        let (len, count) = (self.len() as u64, self.len().div_ceil(most) as u64);
        let key_at = |position: u32| self.starts.partition_point(|&start| start <= position) as u32 - 1;
        let slice = |slice: u64| {
            let [start, end] = [slice, slice + 1].map(|slice| (slice * len / count) as u32);
            [start, end, key_at(start), key_at(end - 1) + 1]
        };
        (0..count).map(slice).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_index_tells_blocks_slices_and_tests() {
        // Sorted, the keys are 1 1 1 3 3 3 3 6 7.
        let index = Index::new(&[0, 3, 0, 4, 0, 0, 1, 1], 1, 9).unwrap();
        assert_eq!(index.block_keys(2), [1, 1, 3, 2, 7]);
        assert_eq!(index.avoiding(&[0, 1, 2, 4, 7]), [9, 1, 3, 7, 0]);
        assert_eq!(index.slices(4), [[0, 3, 1, 2], [3, 6, 3, 4], [6, 9, 3, 8]]);
        assert_eq!(Index::new(&[1, 0, 33], 32, 96).unwrap().starts, [0, 32, 32, 96]);
        assert!(
            Index::new(&[1, 0, 33], 32, 95).is_none() && Index::new(&[u32::MAX, 2], 1, usize::MAX).is_none()
        );
    }
}
