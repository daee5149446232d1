//! Finding and completing one solution.

mod blank;
mod completion;
