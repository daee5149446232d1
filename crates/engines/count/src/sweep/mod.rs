//! Counting semiqueens by a sweep over the diagonals that they attack along.
//!
//! Taken in order, those diagonals need no remembering: a *state* is just the rows and columns that are used. A table
//! counts the placements in one triangle of the board by state, and the count is its product with the other
//! triangle's table at the opposite states.
//!
//! A piece's *depth* is its distance from the antidiagonal, and a state's *area* is the sum of its pieces' depths.
//! Both triangles have the same area, and depths differ, so only the few states of large area matter. The last
//! diagonals, where tables are largest, add little to the area. So a task that takes a narrow band of areas repeats
//! little of its neighbours' work. `docs/long-counts/tasks.md` defines the tasks, as numbering 7.
//!
//! | Module | Job |
//! |---|---|
//! | `plan`, `cost`, `allowance` | the tasks, guesses at their times, and their memory |
//! | `board` | the open squares and their symmetries |
//! | `wings`, `links` | the two ends of a state, and the moves between them |
//! | `block` | the matrices that make up a table |
//! | `terms` | a task, as products of blocks |
//! | `batch`, `halve` | the blocks that terms need, and cutting terms up to fit in memory |
//! | `pass`, `fill` | one sweep, and its hot loops |
//! | `workspace` | one task, from start to end |
//!
//! Sorted by their two wings' numbers of lines and areas, states form dense matrices. Most pieces lie within one wing, so they
//! add whole rows or columns. Cells have 32 bits; a batch that nears that limit is redone with 64.

mod allowance;
mod batch;
mod block;
mod board;
mod cost;
mod fill;
mod halve;
mod hash;
mod links;
mod pass;
mod plan;
mod terms;
#[cfg(test)]
mod tests;
mod wings;
mod workspace;

pub use plan::Plan;
pub use workspace::Workspace;
