//! GPUs outside a browser.
//!
//! | Module | Job |
//! |---|---|
//! | `adapter`, `diagnosis` | list the GPUs, or guess why there are none |
//! | `allotment` | leaves out those that are other jobs' |
//! | `engine`, `gpu` | compute tasks on one that has passed its tests, and start afresh after a failure |
//! | `blocking` | waits for the device |

mod adapter;
mod allotment;
pub(crate) mod blocking;
mod diagnosis;
mod engine;
mod gpu;

pub use adapter::{Adapter, adapters, why_no_gpu};
pub use engine::GpuEngine;
pub use gpu::Gpu;
