//! A *pass* adds some seeds of one colour to their tables: one dispatch for each level of lists, and one for the tails.
//!
//! Levels take turns in two buffers. If one outgrows the pass's room, the device notes it and adds nothing.

use queens_count::colour_split::{Halt, Side};

use super::capacity::too_little_memory;
use super::half::Half;
use super::seed::{OPEN_QUEENS, Seed, prefixes};
use crate::buffers::{Buffer, FIRST_NOTE};
use crate::counters::MATCHES;
use crate::kernel::{BLOCK_MASKS, BLOCK_WORDS, Kernel};
use crate::stream::{Attached, Dispatch, Stream};

/// The most passes in one submission.
pub(super) const MAX_PASSES: usize = 64;

/// A word for whether a pass ran out of room, and one for each stored level but the first.
const NOTES_PER_PASS: usize = 16;

/// Each level waits for the one before, so each must fill the device by itself. With fewer workgroups than this, they
/// make fewer lists each. An H100 holds about half as many at once.
const ENOUGH_WORKGROUPS: usize = 8192;

/// A workgroup makes no more lists than should have this many blocks, or a level would wait for its slowest.
const BLOCKS_PER_WORKGROUP: u64 = 16;

/// A large level is cut into this many *shelves*, which give out their room apart. All workgroups at one
/// counter would be a bottleneck. It is a power of two.
pub(crate) const SHELVES: usize = 8;

/// With this many lists for each, shelves fill about evenly.
const LISTS_PER_SHELF: usize = 1024;

/// The words in which the passes of one submission tell how they fared: for one shelf, and for all.
pub(crate) const SHELF_NOTES: usize = MAX_PASSES * NOTES_PER_PASS;
pub(crate) const NOTE_WORDS: usize = SHELVES * SHELF_NOTES;

pub(super) struct Pass<'a> {
    /// Its place in the submission.
    pub number: usize,
    pub colour: usize,
    pub seeds: Vec<Seed<'a>>,
    /// How many blocks a level may have.
    pub room: u64,
    /// How many its largest should need.
    pub guess: u64,
}

/// The rising and the falling diagonal of a side's square in row 0 and column 0.
fn origin(side: Side<'_>) -> [usize; 2] {
    side.lattice.diagonals(0, 0).map(|diagonal| diagonal % 32)
}

impl Pass<'_> {
    /// Adds the pass to the next submission.
    pub fn dispatch(&self, half: &Half<'_>, stream: &mut Stream) -> Result<(), Halt> {
        if self.seeds.iter().map(|seed| half.least_room(seed)).sum::<u64>() > self.room {
            return Err(too_little_memory());
        }
        (0..2).for_each(|turn| stream.reserve(Buffer::Level(turn), BLOCK_WORDS * self.room as usize));
        let parts = self.seeds.iter().map(Seed::parts).fold(1, usize::max);
        let words = self.seeds.iter().scan(self.entry_blocks(parts), |first_block, seed| {
            Some(seed.words(std::mem::replace(first_block, *first_block + seed.room(parts)) as u32))
        });
        let data = stream.attach(words.collect::<Vec<_>>().as_flattened());
        self.dispatch_fixed(half, parts, data, stream);
        for depth in half.head_rows().min(1)..=half.head_rows() {
            self.dispatch_level(half, depth, parts, data, stream);
        }
        Ok(())
    }

    /// Those at the start of a level in which each seed has so many lists.
    fn entry_blocks(&self, lists: usize) -> usize {
        (self.seeds.len() * lists).div_ceil(BLOCK_MASKS)
    }

    fn dispatch_fixed(&self, half: &Half<'_>, parts: usize, data: Attached, stream: &mut Stream) {
        let (origins, queens) =
            ([half.sides.fixed, half.sides.starred].map(origin), half.sides.fixed.queens());
        let rest = [half.head_rows(), queens, queens.min(OPEN_QUEENS), prefixes(queens)[1] as usize, parts];
        let job: &Vec<_> = &origins.as_flattened().iter().chain(&rest).map(|&word| word as u32).collect();
        let buffers = [Buffer::Sets(self.colour), Buffer::Level(1), Buffer::Level(0)];
        stream.dispatch(Dispatch {
            kernel: Kernel::Fixed,
            job,
            data,
            buffers,
            grid: [parts, self.seeds.len()],
        });
    }

    /// The last level is that of the tails.
    fn dispatch_level(
        &self,
        half: &Half<'_>,
        depth: usize,
        parts: usize,
        data: Attached,
        stream: &mut Stream,
    ) {
        let (sets, before) = (&half.levels[depth], depth.saturating_sub(1));
        let (lists, columns) = (self.seeds.len() * sets.len(), half.sides.starred.lattice.columns.len());
        let fair = (BLOCKS_PER_WORKGROUP * self.seeds.len() as u64 * half.widest() / self.guess) as usize;
        let share = (lists / ENOUGH_WORKGROUPS).min(fair).clamp(1, stream.device.fit.tuning.lists());
        let shelves = if lists >= SHELVES * LISTS_PER_SHELF { SHELVES } else { 1 };
        let ([rising, falling], first_block) = (origin(half.sides.starred), self.entry_blocks(sets.len()));
        let job = [
            rising,
            falling,
            depth,
            sets.start,
            sets.len(),
            if before == 0 { parts } else { half.levels[before].len() },
            FIRST_NOTE + self.number * NOTES_PER_PASS,
            first_block,
            shelves,
            (self.room as usize - first_block) / shelves,
            (1 << columns) - 1,
            MATCHES + self.colour,
            share,
        ];
        let (kernel, output) = match depth == half.head_rows() {
            true => (Kernel::Tails(columns - depth), Buffer::Table(self.colour)),
            false => (Kernel::Level, Buffer::Level(depth % 2)),
        };
        let buffers = [Buffer::Sets(self.colour), Buffer::Level(before % 2), output];
        let grid = [sets.len().div_ceil(share), self.seeds.len()];
        stream.dispatch(Dispatch { kernel, job: &job.map(|word| word as u32), data, buffers, grid });
    }

    /// The most room that the lists of any level took, unless there was too little.
    pub fn room_taken(&self, notes: &[u32]) -> Option<u32> {
        let notes = &notes[self.number * NOTES_PER_PASS..];
        let of_level = |depth: usize| notes[depth..].iter().step_by(SHELF_NOTES).sum();
        (notes[0] == 0).then(|| (1..NOTES_PER_PASS).map(of_level).fold(0, u32::max))
    }
}
