//! Sums a region. A *tile* is an even star, an odd star, one set of odd columns, and all the region's even ones.
//!
//! ```text
//! for each even star, and each batch of its tiles that fits:
//!     make a seed for each table of either colour
//!     until none is left:    submit some passes, and with the last of them the dot products
//! ```

use std::collections::HashMap;

use queens_board::CancelToken;
use queens_count::colour_split::{Fixed, Halt, Region, Side, Sides};

use super::capacity::{Capacity, cells_of, too_little_memory};
use super::half::Half;
use super::pass::{MAX_PASSES, Pass};
use super::weights::{Weights, members_with_weight};
use crate::buffers::Buffer;
use crate::counters::{CELLS, LARGE_CELLS, MATCHES, MISLAID, SUBTOTALS};
use crate::kernel::{Kernel, MAX_ROW_SETS, RUN};
use crate::pace::Pace;
use crate::stream::{Dispatch, Reply, Stream};

/// The most tiles in a batch, and seeds in a submission. The stream has room for the jobs of so many.
const MAX_TILES: usize = 256;
const MAX_SEEDS: usize = 2 * MAX_ROW_SETS * MAX_TILES;

/// The most that one dispatch has attached: those seeds. The weights of those tiles take less.
pub(crate) const MAX_DATA_WORDS: usize = MAX_SEEDS * super::seed::WORDS;

/// What a feeder keeps from one task to the next.
#[derive(Default)]
pub(crate) struct Learned {
    pace: Pace,
    /// The room that a unit of a seed's bulk has needed lately, by the size of the board and a star's queens.
    blocks_per_bulk: HashMap<[usize; 2], f64>,
}

/// What each step of a task needs.
pub(crate) struct Run<'a> {
    pub stream: &'a mut Stream,
    pub learned: &'a mut Learned,
    pub capacity: Capacity,
    pub cancel: &'a CancelToken,
}

/// Whether both colours have two queens on even columns, as the star join needs. Only the smallest boards have
/// solutions without.
pub(crate) fn has_tails(region: Region<'_>) -> bool {
    Sides::both(region).iter().all(|sides| sides.starred.queens() >= 2)
}

impl Run<'_> {
    /// Adds the terms of a region that [has tails](has_tails) to a subtotal for each of its even row sets.
    pub async fn sum(&mut self, region: Region<'_>, subtotals: &mut [u128]) -> Result<(), Halt> {
        let [even, odd] = Side::heavy(region);
        if !even.can_match(&odd) {
            return Ok(());
        }
        let sides = Sides::both(region);
        let [even_stars, odd_stars] = sides.map(|sides| sides.stars(MAX_ROW_SETS));
        let mut halves = [0, 1].map(|colour| Half::new(colour, sides[colour], self.stream));
        let [table_cells, tile_cells] = cells_of(region);
        for even_star in &even_stars {
            let weights = Weights::new(region, even_star);
            let mut tiles =
                odd_stars.iter().flat_map(|star| region.columns[1].iter().map(move |&set| (star, set)));
            loop {
                // A slow device is spared large tables: they would make its dot products long.
                let cells = self.capacity.cells.min(128 * self.budget());
                let (most, mut tile_weights) =
                    ((cells as usize / tile_cells).clamp(1, MAX_TILES), Vec::new());
                while let Some((odd_star, odd_columns)) =
                    (tile_weights.len() < most).then(|| tiles.next()).flatten()
                {
                    let (stars, own) = ([even_star, odd_star], weights.of_tile(odd_star, odd_columns));
                    let (first_cell, wanted) = (tile_weights.len() * tile_cells, members_with_weight(&own));
                    let seeds = [0, 1].map(|colour| {
                        let (half, members) =
                            (&halves[colour], stars[1 - colour].members.clone().enumerate());
                        let seed = |(table, rows)| {
                            half.seed(
                                stars[colour],
                                Fixed { rows, odd_columns },
                                first_cell + table * table_cells,
                            )
                        };
                        members
                            .filter(|&(table, _)| wanted[1 - colour][table])
                            .filter_map(seed)
                            .collect::<Vec<_>>()
                    });
                    if seeds.iter().all(|seeds| !seeds.is_empty()) {
                        halves.iter_mut().zip(seeds).for_each(|(half, seeds)| half.waiting.extend(seeds));
                        tile_weights.push(own);
                    }
                }
                if tile_weights.is_empty() {
                    break;
                }
                let (places, len) = (region.columns[0].len(), tile_weights.len());
                let all_weights =
                    [weights.of_even_columns.as_flattened(), tile_weights.as_flattened().as_flattened()];
                (0..2).for_each(|colour| self.stream.clear(Buffer::Table(colour), len * tile_cells));
                let sums = self.sum_batch(&mut halves, &all_weights.concat(), [places, len]).await?;
                subtotals[even_star.members.clone()]
                    .iter_mut()
                    .zip(sums)
                    .for_each(|(total, more)| *total += more);
            }
        }
        Ok(())
    }

    /// Does the waiting seeds, and returns the subtotals of so many sets of even columns in so many tiles.
    async fn sum_batch(
        &mut self,
        halves: &mut [Half<'_>; 2],
        weights: &[u32],
        [places, tiles]: [usize; 2],
    ) -> Result<[u128; MAX_ROW_SETS], Halt> {
        let is_done = |halves: &[Half<'_>; 2]| halves.iter().all(|half| half.waiting.is_empty());
        let mut matches = [0; 2];
        loop {
            self.cancel.check()?;
            let (passes, spent) = self.dispatch_passes(halves)?;
            // It is of no use if a pass runs out of room, but that is rare, and a wait is saved.
            if is_done(halves) {
                let (job, data) = (&[places as u32, self.capacity.cell_limit], self.stream.attach(weights));
                let buffers = [Buffer::Table(0), Buffer::Table(1), Buffer::Level(0)];
                let grid = [places.div_ceil(RUN), tiles];
                self.stream.dispatch(Dispatch { kernel: Kernel::Dot, job, data, buffers, grid });
            }
            let reply = self.stream.finish().await?;
            self.learned.pace.learn(spent, reply.elapsed);
            self.review(passes, &reply, halves)?;
            matches = [0, 1].map(|colour| matches[colour] + reply.counters[MATCHES + colour]);
            if is_done(halves) {
                return self.subtotals(&reply, matches);
            }
        }
    }

    /// Those of a dot product, if each colour's tables add up to the `matches` that were put into them.
    fn subtotals(&self, reply: &Reply, matches: [u128; 2]) -> Result<[u128; MAX_ROW_SETS], Halt> {
        // A cell that wrapped round, or an addition that was lost, leaves a table short.
        if reply.counters[CELLS..][..2] != matches {
            Err(self.stream.device.fail("a table does not add up to the matches that were found"))
        } else if reply.counters[LARGE_CELLS] > 0 {
            Err(self.stream.device.fail("a cell is too large to multiply"))
        } else {
            Ok(std::array::from_fn(|row_set| reply.counters[SUBTOTALS + row_set]))
        }
    }

    fn budget(&mut self) -> u64 {
        self.learned.pace.budget(self.capacity.room)
    }

    /// The first guess is that each list has four blocks.
    fn blocks_per_bulk(&mut self, half: &Half<'_>) -> &mut f64 {
        let first_guess =
            || half.waiting.front().map_or(0.0, |seed| 4.0 * half.widest() as f64 / seed.bulk());
        let starred = half.sides.starred;
        self.learned
            .blocks_per_bulk
            .entry([starred.lattice.rows.n, starred.queens()])
            .or_insert_with(first_guess)
    }

    /// Fills the next submission with passes. Returns them, and how much of its budget they take.
    fn dispatch_passes<'a>(&mut self, halves: &mut [Half<'a>; 2]) -> Result<(Vec<Pass<'a>>, u64), Halt> {
        let (budget, mut passes, mut spent, mut seeds_left) = (self.budget(), Vec::new(), 0, MAX_SEEDS);
        let usual = self.capacity.usual_room(budget);
        for half in halves {
            while !half.waiting.is_empty() && spent < budget && passes.len() < MAX_PASSES && seeds_left > 0 {
                // Half as much again is left for a wrong guess. Only a seed that cannot be split gets more than usual.
                let (seeds, guess) = half.take(seeds_left, usual / 3 * 2, *self.blocks_per_bulk(half));
                let room = usual.max(guess + guess / 2).min(self.capacity.blocks);
                (spent, seeds_left) = (spent + guess + guess / 2, seeds_left - seeds.len());
                let pass = Pass { number: passes.len(), colour: half.colour, seeds, room, guess };
                pass.dispatch(half, self.stream)?;
                passes.push(pass);
            }
        }
        Ok((passes, spent))
    }

    /// Puts back the seeds of the passes that ran out of room, and corrects the guess at the room that seeds need.
    fn review<'a>(
        &mut self,
        passes: Vec<Pass<'a>>,
        reply: &Reply,
        halves: &mut [Half<'a>; 2],
    ) -> Result<(), Halt> {
        if reply.counters[MISLAID] > 0 {
            return Err(self
                .stream
                .device
                .fail("its subgroups are not runs of threads; try the tuning subgroups=0"));
        }
        self.stream.traffic.add_passes(reply, passes.len());
        let mut needed = [None::<f64>; 2];
        for pass in passes {
            let (taken, bulk) =
                (pass.room_taken(&reply.notes), pass.seeds.iter().map(|seed| seed.bulk()).sum::<f64>());
            // By a guess of three times the room, the same seeds can never make one pass again.
            let blocks = taken.map_or(3.0 * pass.room as f64, f64::from);
            needed[pass.colour] = Some(needed[pass.colour].unwrap_or(0.0).max(blocks / bulk));
            if taken.is_none() {
                self.stream.traffic.overflows += 1;
                if pass.room == self.capacity.blocks
                    && matches!(&pass.seeds[..], [only] if only.halves().is_none())
                {
                    return Err(too_little_memory());
                }
                halves[pass.colour].waiting.extend(pass.seeds);
            }
        }
        for (half, needed) in halves.iter().zip(needed) {
            if let Some(needed) = needed {
                let guess = self.blocks_per_bulk(half);
                *guess = needed.max(needed.midpoint(*guess));
            }
        }
        Ok(())
    }
}
