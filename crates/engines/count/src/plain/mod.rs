//! A second, plain way to get the values of tasks, for auditing a count.
//!
//! It is written from `docs/long-counts/tasks.md`, and shares no code with the colour split or its kernels. It has no
//! vector instructions and no bound on spreads: every term with a weight is counted by backtracking.
//!
//! | Module | Job |
//! |---|---|
//! | `sets` | sets of lines, and their spreads, keys and mirrors |
//! | `board` | a puzzle's open squares and symmetries |
//! | `lists` | the entries of lists, how lists are cut, and how ranks compare |
//! | `numbering` | a board's tasks, in bands |
//! | `terms` | a task's terms and pieces |
//! | `numbering_1`, `_2`, `_3` | each numbering's own lists, weights and search |
//! | `sweep`, `half_turn` | numberings 7 and 8, each by itself |

mod board;
pub mod half_turn;
mod lists;
mod numbering;
mod numbering_1;
mod numbering_2;
mod numbering_3;
mod sets;
pub mod sweep;
mod terms;

pub use lists::{Entry, Terms};
pub use numbering::{Band, Numbering};
pub use terms::Piece;
