//! The section "Numbering 1" of `docs/long-counts/tasks.md`.
//!
//! | Module | Job |
//! |---|---|
//! | `layers` | the lists of sets, and the parts that tasks take |
//! | `sum` | the weights, and the weighted sum of terms |
//! | `colour` | the ways to put one colour's queens on given rows and columns |

mod colour;
mod layers;
mod sum;

pub(super) use layers::{Layer, classes};
pub(super) use sum::{value, weight};
