//! Lists solutions in order, and counts them by search or, for rooks, by formulas.
//!
//! Nothing here does I/O, reads a clock or starts a thread. This crate is an inner part of `queens` and
//! has no stable interface.
//!
//! The rows and columns of given queens are taken out first, so only the number of empty rows matters.

mod census;
mod grid;
mod last_rows;
mod lister;
mod matching;
mod orbits;
pub mod plain;
mod remainder;
pub mod rooks;
mod search;
mod set;
mod symmetry;
mod vectors;

pub use census::{Census, Part, Positions};
pub use lister::{Lister, Order};
pub use remainder::{MAX_OPEN_ROWS, TooLarge, is_impossible};
