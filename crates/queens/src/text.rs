//! Reading and writing boards.

pub use queens_board::write::{Format, Writer};
