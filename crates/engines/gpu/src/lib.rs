//! The star join on a GPU. `docs/developing/gpu-method.md` explains the method.
//!
//! | Module | Job |
//! |---|---|
//! | `native` | outside a browser: lists the GPUs, shares one among threads, and starts afresh after a failure |
//! | `feeder` | tests a device, and computes tasks on it |
//! | `star` | the join |
//! | `stream`, `buffers`, `counters`, `pace` | one feeder's commands and replies, and how much it submits at once |
//! | `device`, `kernel`, `trusted` | an open GPU, and the programs of `shaders/` |
//!
//! Only `native` blocks. The rest is `async`, and runs in a browser too.
//!
//! This crate is an inner part of `queens` and has no stable interface.

mod buffers;
mod counters;
mod device;
mod feeder;
#[cfg(test)]
mod gpu_tests;
mod kernel;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod pace;
mod star;
mod stream;
mod traffic;
mod trusted;

pub use feeder::Feeder;
#[cfg(not(target_arch = "wasm32"))]
pub use native::{Adapter, Gpu, GpuEngine, adapters, why_no_gpu};
pub use traffic::Traffic;
