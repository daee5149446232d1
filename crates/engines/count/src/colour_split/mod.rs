//! The colour split: the fast way to count. `docs/developing/method.md` explains it from the start.
//!
//! A [`Plan`] cuts the count into numbered [`Task`]s, and a [`Worker`] computes them. From the bottom up:
//!
//! | Module | Job |
//! |---|---|
//! | `lattice` | colours, parities and the four lattices |
//! | `constraints` | a puzzle's closed squares |
//! | `placements` | the ways to put queens on one lattice |
//! | `region`, `side` | some terms of the sum with their weights, and what they ask of one lattice |
//! | `tree_join`, `star_join` | the two ways to sum a region; a [`Join`] names one |
//! | `plan` | picks regions and weights so that symmetric terms are counted once |
//! | `draw` | finds a solution within the sum |

mod constraints;
mod draw;
mod join;
mod joiner;
mod lattice;
mod memory;
mod placements;
mod plan;
mod region;
mod side;
mod star_join;
mod step;
#[cfg(test)]
mod tests;
mod tree_join;
mod worker;

pub use constraints::Constraints;
pub use draw::{Term, share_out};
pub use join::{Join, fastest_join, other_join};
pub use joiner::{Halt, Joiner, known_answers};
pub use memory::{ample_memory, least_memory};
pub use plan::{Grain, MaskTooWide, Plan, Shards, Task, sample, scramble};
pub use region::{RankedSet, Region, Weights};
pub use side::Side;
pub use star_join::{ColumnSet, ColumnSets, Fixed, Sides, Star};
pub use step::Step;
pub use worker::{Finished, Worker};
