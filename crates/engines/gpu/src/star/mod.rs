//! The star join. `docs/developing/gpu-method.md` explains the method.
//!
//! | Module | Job |
//! |---|---|
//! | `sum` | cuts a region into batches of tiles, and has their tables filled and multiplied |
//! | `half` | one colour: its sets of columns, and the seeds that await a pass |
//! | `seed` | a part of the work for one table |
//! | `pass` | the dispatches that add some seeds to their tables |
//! | `weights` | what the dot product needs to know |
//! | `capacity` | how much is held at once |

mod capacity;
mod half;
mod pass;
mod seed;
mod sum;
mod weights;

pub(crate) use capacity::Capacity;
pub(crate) use pass::{NOTE_WORDS, SHELF_NOTES, SHELVES};
pub(crate) use sum::{Learned, MAX_DATA_WORDS, Run, has_tails};
