//! Every set of even columns up to some size, numbered among those of its own size.

use crate::bits::ones;
use crate::colour_split::lattice::{LineSet, Lines, MAX_LINES};

/// A set, and the greatest spread that it can have once it is filled up with more columns.
#[derive(Clone, Copy)]
pub(super) struct ColumnSet {
    pub columns: LineSet,
    pub reach: u16,
}

pub(super) struct ColumnSets {
    pub lines: Lines,
    /// In increasing order of their masks. Neighbours then have most of their subsets in common.
    by_size: Vec<Vec<ColumnSet>>,
    places: Box<[u16; 1 << MAX_LINES]>,
}

impl ColumnSets {
    pub fn new(lines: Lines, queens: usize) -> Self {
        let (mut by_size, mut places) = (vec![Vec::new(); queens + 1], vec![0; 1 << MAX_LINES]);
        let mut outermost: Vec<usize> = (0..lines.len()).collect();
        outermost.sort_by_key(|&column| std::cmp::Reverse(lines.distance(column)));
        for columns in 0..=lines.complement(0) {
            let size = ones(columns).count();
            let Some(sets) = by_size.get_mut(size) else { continue };
            let unused = outermost.iter().map(|column| 1 << column).filter(|column| columns & column == 0);
            let filled = columns | unused.take(queens - size).sum::<LineSet>();
            places[usize::from(columns)] = sets.len() as u16;
            sets.push(ColumnSet { columns, reach: lines.spread(filled) as u16 });
        }
        Self { lines, by_size, places: places.try_into().expect("it has that length") }
    }

    /// The size of the largest sets.
    pub fn queens(&self) -> usize {
        self.by_size.len() - 1
    }

    #[inline(always)]
    pub fn of_size(&self, size: usize) -> &[ColumnSet] {
        &self.by_size[size]
    }

    /// How many of the largest sets there are: a table has [`Cells`](crate::simd::Cells) for each.
    pub fn table_len(&self) -> usize {
        self.of_size(self.queens()).len()
    }

    /// The greatest spread of any set.
    pub fn reach(&self) -> u32 {
        self.by_size[0][0].reach.into()
    }

    /// The [`place`](Self::place) of every set.
    #[inline(always)]
    pub fn places(&self) -> &[u16; 1 << MAX_LINES] {
        &self.places
    }

    #[inline(always)]
    pub fn place(&self, columns: LineSet) -> usize {
        self.places[usize::from(columns)].into()
    }
}
