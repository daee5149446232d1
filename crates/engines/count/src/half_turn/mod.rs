//! Counts the solutions of queens that a half turn leaves unchanged, by the colour split.
//!
//! A queen and her image, an *orbit*, take a pair of rows, a pair of columns and two pairs of diagonals, all of one
//! colour. So the board folds into one of n/2 lines each way, and the count is
//!
//! ```text
//! Σ over sets R and C of folded lines:  dark(R, C) · light(rows not in R, columns not in C)
//! ```
//!
//! A task is a run of row sets by a run of column sets. It stores the table of the colour with fewer orbits, and
//! multiplies the other's into it. As in the star join, up to 16 row sets that differ in two rows each share
//! the lists of all other orbits, and their last two orbits are counted without being placed.
//!
//! | Module | Job |
//! |---|---|
//! | `folded` | the folded board: its orbits and symmetries |
//! | `layer` | the sets of lines of one size, in order, and their weights |
//! | `plan`, `cost` | tasks, and how long they take |
//! | `workspace` | one task: two tables and their product |
//! | `stars` | which row sets share their lists |
//! | `table` | one colour's cells, star by star, in bounded memory |
//! | `columns` | the column sets that a table needs on its way |
//! | `lists` | placements on a star's head, by column set |
//! | `tails` | counting the last two orbits |
//!
//! Transposition halves the terms. On an even board the mirror exchanges the colours, which halves them again. On an odd
//! board it mirrors either colour alone, which halves every list.

mod columns;
mod cost;
mod folded;
mod layer;
mod lists;
mod plan;
mod stars;
mod table;
mod tails;
#[cfg(test)]
mod tests;
mod workspace;

pub use plan::Plan;
pub use workspace::Workspace;
