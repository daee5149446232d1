//! Sums a region: cuts it into tiles, fills both colours' tables for each, and takes the weighted dot products.
//!
//! A *tile* is a star of each colour, one set of odd columns and every set of even ones. The dark stars are of
//! even rows, and the light ones of odd rows. A colour needs a table for each member of the other's star.
//!
//! The colour with more queens is *heavy* and the other *lean*. Several heavy stars are filled together, so that
//! they share their early lists. Where a heavy table is all zeros, the lean ones are not needed.
//!
//! ```text
//! for each set of odd columns, lean star and batch of heavy stars:
//!     for each lean member:          fill a table for each heavy star
//!     for each heavy star:
//!         for each of its members:   fill a table for the lean star
//!         add the dot products
//! ```

use queens_board::{CancelToken, Cancelled};

use super::budget::Budget;
use super::dot::Tables;
use super::half::{Half, Kept, Scratch};
use super::lists::{BOUNDS, LEAST_MASKS};
use super::sides::Fixed;
use super::star::Star;
use super::tile::{Run, Tile, by_parity};
use crate::colour_split::Step;
use crate::colour_split::region::{RankedSet, Region};
use crate::colour_split::side::Side;
use crate::simd::{Job, LANES, Simd};

/// The memory that one thread reuses from task to task.
#[derive(Default)]
pub(crate) struct Workspace {
    scratch: Scratch,
    /// The heavy colour's, then the lean one's.
    kept: [Kept; 2],
}

/// The job of summing a region.
pub(crate) struct Sum<'a> {
    pub region: Region<'a>,
    pub budget: Budget,
    pub workspace: &'a mut Workspace,
    pub cancel: &'a CancelToken,
    pub on_step: &'a mut dyn FnMut(Step),
}

/// A sum that is under way.
struct Summing<'a, S: Simd> {
    region: Region<'a>,
    heavy: Half<'a, S>,
    lean: Half<'a, S>,
    runs: Vec<Run>,
    scratch: &'a mut Scratch,
    subtotals: Vec<u128>,
}

impl Job for Sum<'_> {
    /// A subtotal for each even row set, and the number of heads.
    type Output = Result<(Vec<u128>, u64), Cancelled>;

    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Self { region, budget, workspace: Workspace { scratch, kept: [heavy, lean] }, cancel, on_step } =
            self;
        let (subtotals, [even, odd]) = (vec![0; region.even_rows.len()], Side::heavy(region));
        if !even.can_match(&odd) {
            on_step(Step::Summed(region.cells()));
            return Ok((subtotals, 0));
        }
        let mut heavy = Half::new(simd, region, even.lattice.colour, heavy, cancel);
        let mut lean = Half::new(simd, region, even.lattice.colour.other(), lean, cancel);

        // A star of m members needs m tables. The lean one always gets its own, and the heavy ones the rest.
        let tables = (budget.cells / heavy.sets.table_len()).max(2);
        let members = LANES.min(tables / 2);
        let (heavy_stars, lean_stars) = (heavy.sides.stars(members), lean.sides.stars(members));
        let together = heavy_stars.len().div_ceil(heavy_stars.len().div_ceil(tables / members - 1));
        heavy.make_room(together * members);
        lean.make_room(members);
        scratch.masks.reserve(budget.masks.max(LEAST_MASKS));
        scratch.generator.constraints = *region.constraints;
        scratch.bounds.resize(BOUNDS, 0);

        let mut sum = Summing { region, runs: Run::all(region, &heavy), heavy, lean, scratch, subtotals };
        for &odd_columns in region.columns[1] {
            for lean_star in &lean_stars {
                for batch in heavy_stars.chunks(together) {
                    sum.add(batch, lean_star, odd_columns)?;
                    let rows =
                        batch.iter().map(|star| star.members.len()).sum::<usize>() * lean_star.members.len();
                    on_step(Step::Summed((rows * region.columns[0].len()) as u64));
                }
            }
        }
        Ok((sum.subtotals, sum.heavy.tails.heads + sum.lean.tails.heads))
    }
}

impl<S: Simd> Summing<'_, S> {
    /// Adds the tiles that some heavy stars make with one lean star.
    fn add(&mut self, batch: &[Star], lean_star: &Star, odd_columns: RankedSet) -> Result<(), Cancelled> {
        let Self { region, heavy, lean, runs, scratch, subtotals } = self;
        let has_weight = |heavy: &Half<'_, S>, members| {
            let [even, odd] = by_parity(heavy, members);
            region.row_weight(region.even_rows[even], region.odd_rows[odd]) > 0
        };
        for (slot, rows) in lean_star.members.clone().enumerate() {
            let wanted = batch
                .iter()
                .flat_map(|star| star.members.clone())
                .any(|member| has_weight(heavy, [member, rows]));
            heavy.fill(slot, batch, wanted.then_some(Fixed { rows, odd_columns }), scratch)?;
        }
        for (index, heavy_star) in batch.iter().enumerate() {
            let heavy_tables = heavy.tables().skip(index).step_by(batch.len());
            let heavy_tables: Vec<_> = heavy_tables.take(lean_star.members.len()).collect();
            let in_use = lanes_in_use(&heavy_tables);
            if !in_use.contains(&true) {
                continue;
            }
            for (slot, rows) in heavy_star.members.clone().enumerate() {
                let wanted =
                    in_use[slot] && lean_star.members.clone().any(|member| has_weight(heavy, [rows, member]));
                let group = wanted.then_some(Fixed { rows, odd_columns });
                lean.fill(slot, std::slice::from_ref(lean_star), group, scratch)?;
            }
            let lean_tables: Vec<_> = lean.tables().take(heavy_star.members.len()).collect();
            let tile = Tile {
                region: *region,
                halves: [heavy, lean],
                stars: [heavy_star, lean_star],
                tables: [&heavy_tables, &lean_tables],
                odd_columns,
            };
            runs.iter().try_for_each(|run| tile.add(run, subtotals, scratch))?;
        }
        Ok(())
    }
}

/// The lanes that are not zero throughout.
fn lanes_in_use(tables: &Tables<'_>) -> [bool; LANES] {
    let mut any = [0; LANES];
    for cells in tables.iter().copied().flatten() {
        any = std::array::from_fn(|lane| any[lane] | cells[lane]);
    }
    any.map(|bits| bits != 0)
}
