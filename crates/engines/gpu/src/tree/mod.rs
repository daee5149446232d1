//! The tree join, for small boards and for the tasks of numbering 1. `docs/using/gpu.md` explains the method.
//!
//! | Module | Job |
//! |---|---|
//! | `sum` | cuts a region into tiles and batches, and takes the dot products |
//! | `join` | fills one colour's table |
//! | `placements`, `keys` | generate placements on the device, sorted by key |
//! | `limits` | how much is held at once |

mod join;
mod keys;
mod limits;
mod placements;
mod sum;

pub(crate) use join::Run;
pub(crate) use keys::MAX_KEYS;
pub(crate) use limits::Limits;
#[cfg(test)]
pub(crate) use limits::Method;
