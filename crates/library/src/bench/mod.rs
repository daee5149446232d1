//! The measurements of `queens bench`, as plain figures.

#[cfg(feature = "gpu")]
mod gpu;
mod ladder;

use std::time::Duration;

pub use ladder::ladder;
use queens_runtime::Listener;

use crate::machine::Reporter;
use crate::{CancelToken, Count, Error, GpuTuning, Hardware, Projection};

/// What [`gpus`] found.
#[derive(Debug)]
pub struct GpuFigures {
    /// Their names.
    pub adapters: Vec<String>,
    /// In the order in which they ran.
    pub runs: Vec<GpuRun>,
    /// The tuning that was given, or else the fastest.
    pub tuning: GpuTuning,
    /// The side of the board whose tasks the tunings were tried on.
    pub trial_size: usize,
    /// Each tuning that was tried, and its time.
    pub trials: Vec<(GpuTuning, Duration)>,
    /// Of the largest boards, if the adapters are fast enough.
    pub projections: Vec<Projection>,
}

/// A whole count, and what it asked of the devices.
#[derive(Debug)]
pub struct GpuRun {
    /// The side of the board.
    pub n: usize,
    /// The result and its time.
    pub count: Count,
    /// The star join's heads.
    pub heads: u128,
    /// The host's mean time to encode and submit one dispatch.
    pub per_dispatch: Duration,
    /// How many times the host waited for a device.
    pub submissions: u64,
    /// The longest of those waits.
    pub longest_wait: Duration,
    /// How many tasks were begun again after a failure.
    pub retries: u64,
}

/// Verifies, tunes and times the GPUs of `hardware`, in about ten minutes.
#[cfg_attr(not(feature = "gpu"), expect(unused_variables))]
pub fn gpus(
    hardware: &Hardware,
    warnings: &Listener,
    reporter: &mut dyn Reporter,
    cancel: &CancelToken,
) -> Result<GpuFigures, Error> {
    #[cfg(feature = "gpu")]
    return gpu::run(hardware, warnings, reporter, cancel);
    #[cfg(not(feature = "gpu"))]
    crate::hardware::gpu::absent()
}
