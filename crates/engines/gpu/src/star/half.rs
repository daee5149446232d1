//! One colour of a region: the sets of columns that it makes lists for, and the seeds that await a pass.

use std::collections::VecDeque;
use std::ops::Range;

use queens_count::colour_split::{ColumnSets, Fixed, Sides, Star};

use super::seed::{MAX_PARTS, Seed, prefixes};
use crate::buffers::Buffer;
use crate::kernel::{BLOCK_MASKS, UNWANTED};
use crate::stream::Stream;

/// Few workgroups find a seed's placements and make its first lists, so a larger seed would leave most of the device
/// idle.
const MAX_PERMUTATIONS: u64 = 1 << 19;

/// How fast a seed's lists grow with the spread of its lines, over n². It is about that of the plan's costs.
const SLOPE: f64 = 0.7;

pub(super) struct Half<'a> {
    /// 0 for dark, 1 for light.
    pub colour: usize,
    pub sides: Sides<'a>,
    /// For each level, up to that of the heads: where its sets are in the colour's [`Buffer::Sets`].
    pub levels: Vec<Range<usize>>,
    /// The greatest spread of a wanted set of columns.
    reach: u32,
    pub waiting: VecDeque<Seed<'a>>,
}

impl<'a> Half<'a> {
    /// Sends the device the sets, as `gather.wgsl` lays them out. No command may be waiting.
    pub fn new(colour: usize, sides: Sides<'a>, stream: &mut Stream) -> Self {
        let mut sets = ColumnSets::new(sides.starred.lattice.columns, sides.starred.queens());
        sets.want(sides.even_columns());
        let (mut words, mut levels) = (vec![UNWANTED; 1 << sets.lines.len()], Vec::new());
        for size in 0..=sets.queens() - 2 {
            let first = words.len();
            for (place, set) in (0..).zip(sets.of_size(size).iter().filter(|set| set.reach >= 0)) {
                words[usize::from(set.columns)] = place;
                words.push(u32::from(set.columns) | (set.reach as u32) << 16);
            }
            levels.push(first..words.len());
        }
        // In the region's order, so that both colours' cells of a term have the same place.
        (0..).zip(sides.even_columns()).for_each(|(place, columns)| words[usize::from(columns)] = place);
        stream.write(Buffer::Sets(colour), &words);
        Self { colour, sides, levels, reach: sets.reach(), waiting: VecDeque::new() }
    }

    /// The seed of a whole table, unless the spreads prove that it is all zeros.
    pub fn seed(&self, star: &'a Star, group: Fixed, first_cell: usize) -> Option<Seed<'a>> {
        let (lattice, lines) = (self.sides.fixed.lattice, self.sides.lines(group));
        let reach_needed = self.sides.spread_needed(group).saturating_sub(star.spread);
        let [prefixes, _] = prefixes(self.sides.fixed.queens());
        let spread = star.spread + lattice.rows.spread(lines[0]) + lattice.columns.spread(lines[1]);
        let bulk = (SLOPE * f64::from(spread) / lattice.rows.n.pow(2) as f64).exp() / f64::from(prefixes);
        (reach_needed <= self.reach).then_some(Seed {
            star,
            lines,
            prefixes: 0..prefixes,
            first_cell,
            reach_needed,
            bulk,
        })
    }

    pub fn head_rows(&self) -> usize {
        self.levels.len() - 1
    }

    /// The most lists that a seed has in any level.
    pub fn widest(&self) -> u64 {
        self.levels.iter().map(|sets| sets.len() as u64).fold(0, u64::max)
    }

    /// The room that a seed needs whatever its lists hold.
    pub fn least_room(&self, seed: &Seed<'_>) -> u64 {
        // Rounding up costs a part less than two blocks.
        (self.widest() + seed.permutations()) / BLOCK_MASKS as u64 + 2 * MAX_PARTS as u64
    }

    /// Takes up to `most` waiting seeds, and at least one, that should need no more than `aim` blocks of room in any
    /// level. It splits those that are too large. Returns the guessed room too.
    pub fn take(&mut self, most: usize, aim: u64, blocks_per_bulk: f64) -> (Vec<Seed<'a>>, u64) {
        let (mut seeds, mut room) = (Vec::new(), 0);
        while let Some(seed) = self.waiting.pop_front() {
            let own = self.least_room(&seed) + (blocks_per_bulk * seed.bulk()).min(u32::MAX.into()) as u64;
            if let Some(halves) =
                seed.halves().filter(|_| own > aim || seed.permutations() > MAX_PERMUTATIONS)
            {
                halves.into_iter().for_each(|half| self.waiting.push_front(half));
            } else if seeds.is_empty() || seeds.len() < most && room + own <= aim {
                seeds.push(seed);
                room += own;
            } else {
                self.waiting.push_front(seed);
                break;
            }
        }
        (seeds, room)
    }
}
