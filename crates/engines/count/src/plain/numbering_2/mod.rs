//! The section "Numbering 2" of `docs/long-counts/tasks.md`.
//!
//! | Module | Job |
//! |---|---|
//! | `cover` | the stars that cover a family of sets |
//! | `layers` | the lists of pivots and stars, and the parts that tasks take |
//! | `sum` | the weights, and the weighted sum of terms |
//! | `colour` | the ways to place one colour's queens, for every set of even columns at once |

mod colour;
mod cover;
mod layers;
mod sum;

pub(super) use layers::Layer;
pub(super) use sum::{value, weight};
