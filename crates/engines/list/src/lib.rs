//! Lists solutions in order, and counts them under constraints.
//!
//! Nothing here does I/O, reads a clock or starts a thread. This crate is an inner part of `queens` and
//! has no stable interface.

mod census;
mod grid;
mod lister;
mod matching;
mod remainder;
pub mod rooks;
mod search;
mod set;
mod sweep;
mod symmetry;

pub use census::{Census, Part};
pub use lister::{Lister, Order};
pub use remainder::{MAX_OPEN_ROWS, TooLarge, is_impossible};
