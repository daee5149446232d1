//! A *pass* adds some seeds of one colour to their tables: one dispatch for each level of lists, and one for the tails.
//!
//! Levels take turns in two buffers. If one outgrows the pass's room, the device notes it and adds nothing.

use queens_count::colour_split::{Halt, Side};

use super::capacity::too_little_memory;
use super::half::Half;
use super::seed::{OPEN_QUEENS, Seed};
use crate::buffers::{Buffer, FIRST_NOTE};
use crate::counters::MATCHES;
use crate::kernel::Kernel;
use crate::stream::{Dispatch, Stream};

/// The most passes in one submission.
pub(super) const MAX_PASSES: usize = 64;

/// A word for whether a pass ran out of room, and one for each stored level but the first.
const NOTES_PER_PASS: usize = 16;

/// Each level waits for the one before, so each must fill the device by itself. With fewer workgroups than this, they
/// make fewer lists each. An H100 holds about half as many at once.
const ENOUGH_WORKGROUPS: usize = 8192;

/// On a smaller board most lists are read in one round of 32 threads, so any more would only wait.
const LONG_LISTS_FROM: usize = 27;

/// The words in which the passes of one submission tell how they fared.
pub(crate) const NOTE_WORDS: usize = MAX_PASSES * NOTES_PER_PASS;

pub(super) struct Pass<'a> {
    /// Its place in the submission.
    pub number: usize,
    pub colour: usize,
    pub seeds: Vec<Seed<'a>>,
    /// How many masks a level may hold. Each list's start and length count as one.
    pub room: u64,
}

/// The rising and the falling diagonal of a side's square in row 0 and column 0.
fn first_diagonals(side: Side<'_>) -> [usize; 2] {
    side.lattice.diagonals(0, 0).map(|diagonal| diagonal % 32)
}

impl Pass<'_> {
    /// Adds the pass to the next submission.
    pub fn dispatch(&self, half: &Half<'_>, stream: &mut Stream) -> Result<(), Halt> {
        if self.seeds.iter().map(|seed| half.least_room(seed)).sum::<u64>() > self.room {
            return Err(too_little_memory());
        }
        let (len, room, colour) = (self.seeds.len(), self.room as usize, self.colour);
        (0..2).for_each(|turn| stream.reserve(Buffer::Level(turn), 2 * room));
        let words = self.seeds.iter().scan(len as u32, |first_mask, seed| {
            Some(seed.words(std::mem::replace(first_mask, *first_mask + seed.permutations() as u32)))
        });
        let data = stream.attach(words.collect::<Vec<_>>().as_flattened());

        let ([rising, falling], queens) = (first_diagonals(half.sides.fixed), half.sides.fixed.queens());
        let job = [rising, falling, queens, queens.min(OPEN_QUEENS)].map(|word| word as u32);
        let buffers = [Buffer::Sets(colour), Buffer::Level(1), Buffer::Level(0)];
        stream.dispatch(Dispatch { kernel: Kernel::Fixed, job: &job, data, buffers, grid: [1, len] });

        let ([rising, falling], heads) = (first_diagonals(half.sides.starred), half.levels.len() - 1);
        let columns = half.sides.starred.lattice.columns.len();
        let is_long = half.sides.starred.lattice.rows.n >= LONG_LISTS_FROM;
        let threads = if is_long { stream.device.fit.tuning.level_threads() } else { 32 };
        for depth in heads.min(1)..=heads {
            let (sets, before) = (&half.levels[depth], depth.saturating_sub(1));
            let share = (len * sets.len() / ENOUGH_WORKGROUPS).clamp(1, stream.device.fit.tuning.lists());
            let job = [
                rising,
                falling,
                depth,
                sets.start,
                sets.len(),
                half.levels[before].len(),
                FIRST_NOTE + self.number * NOTES_PER_PASS,
                len * sets.len(),
                room - len * sets.len(),
                (1 << columns) - 1,
                MATCHES + colour,
                share,
            ];
            let (kernel, output) = match depth == heads {
                true => (Kernel::Tails(columns - depth), Buffer::Table(colour)),
                false => (Kernel::Level(threads), Buffer::Level(depth % 2)),
            };
            let buffers = [Buffer::Sets(colour), Buffer::Level(before % 2), output];
            let grid = [sets.len().div_ceil(share), len];
            stream.dispatch(Dispatch { kernel, job: &job.map(|word| word as u32), data, buffers, grid });
        }
        Ok(())
    }

    /// The most room that the masks of any level took, unless there was too little.
    pub fn room_taken(&self, notes: &[u32]) -> Option<u32> {
        let notes = &notes[self.number * NOTES_PER_PASS..][..NOTES_PER_PASS];
        notes.iter().copied().max().filter(|_| notes[0] == 0)
    }
}
