//! Computes tasks on a [`Gpu`]. After a failure, it starts afresh once.

use queens_board::CancelToken;
use queens_count::colour_split::{Halt, Joiner, Task};

use super::Gpu;
use super::blocking::drive;
use crate::Traffic;
use crate::star::Capacity;

/// Feeds a [`Gpu`] from the calling thread. It waits for each submission, so a GPU needs two to keep busy.
pub struct GpuEngine {
    gpu: Gpu,
    label: String,
    memory: u64,
    /// The memory that its latest task could use.
    usable: u64,
    failures: u32,
    on_retry: Box<dyn Fn(&str) + Send>,
    traffic: Traffic,
}

impl GpuEngine {
    /// An engine that keeps within about `memory` bytes of the device's, if that is at least
    /// [`least_memory`](queens_count::colour_split::least_memory).
    pub fn new(gpu: &Gpu, memory: u64) -> Self {
        Self {
            gpu: gpu.clone(),
            label: gpu.adapter.label(),
            memory,
            usable: memory,
            failures: 0,
            on_retry: Box::new(|_| ()),
            traffic: Traffic::default(),
        }
    }

    /// Tells `on_retry` the cause whenever a task is begun again.
    #[must_use]
    pub fn reporting(self, on_retry: impl Fn(&str) + Send + 'static) -> Self {
        Self { on_retry: Box::new(on_retry), ..self }
    }

    /// What the device has done for it since this was last asked.
    pub fn take_traffic(&mut self) -> Traffic {
        std::mem::take(&mut self.traffic)
    }

    fn attempt(&mut self, task: &Task<'_>, memory: u64, cancel: &CancelToken) -> Result<Vec<u128>, Halt> {
        self.gpu.lend(|feeder, device| {
            self.usable = memory.min(Capacity::ample_memory(device));
            let outcome = drive(device, feeder.compute(task, memory, cancel));
            self.traffic += std::mem::take(&mut feeder.stream.traffic);
            outcome
        })
    }
}

impl Joiner for GpuEngine {
    fn name(&self) -> &str {
        &self.label
    }

    fn compute(&mut self, task: &Task<'_>, cancel: &CancelToken) -> Result<Vec<u128>, Halt> {
        let cause = match self.attempt(task, self.memory, cancel) {
            Err(Halt::Failed(cause)) => cause,
            outcome => return outcome,
        };
        (self.on_retry)(&cause);
        self.traffic.retries += 1;
        self.gpu.recover(cancel);
        cancel.check()?;
        // Memory may have been short, or a dispatch too long. Smaller tiles help with both.
        let memory = self.usable / 2;
        let again = self.attempt(task, memory, cancel);
        // One lost device says little about the next task, but a second failure is a pattern.
        self.failures += 1;
        if self.failures > 1 {
            self.memory = memory;
        }
        again.map_err(|halt| self.gpu.adapter.blame(&format!("failed ({cause}), and then again"), halt))
    }
}
