//! Stands in for `gpu.rs` in a build without GPUs.

use queens_plan::Engine;
use queens_runtime::Listener;

use super::{Adapter, Hardware};
use crate::{CancelToken, Error};

/// That there is no GPU, and the likely cause.
pub fn why_no_gpu() -> String {
    "this queens was built without GPU support. In its source folder, run \
     `cargo install --path crates/queens --features gpu` or, for Python, \
     `pip install . --config-settings \"build-args=--features gpu\"`"
        .into()
}

pub(crate) fn absent<T>() -> Result<T, Error> {
    Err(Error::Invalid(why_no_gpu()))
}

/// The GPUs of this machine, the best first. If `CUDA_VISIBLE_DEVICES` or the like is set, only those that it names.
///
/// # Errors
/// [`Error::Invalid`] without the feature `gpu-engine`.
pub fn adapters() -> Result<Vec<Adapter>, Error> {
    absent()
}

pub(super) fn check() -> Result<(), Error> {
    absent()
}

pub(super) fn engines(
    _: &Hardware,
    _: usize,
    _: &Listener,
    _: &CancelToken,
) -> Result<Vec<Box<dyn Engine>>, Error> {
    absent()
}
