//! Computes tasks on an adapter that has passed its tests. After a failure, it starts afresh once.

use std::sync::{Arc, Mutex, PoisonError};

use queens_count::CancelToken;
use queens_count::colour_split::{Engine, Halt, Join, Task, self_test};

use crate::device::{Device, Setup};
use crate::join::Run;
use crate::kernel::{Kernel, counter};
use crate::stream::Stream;
use crate::tuning::Tuning;
use crate::{Adapter, Traffic};

/// Outer and inner turns. Each loop passes 65,535 turns, where Mesa's lavapipe stops, and so do both together.
const LONG_LOOPS: [[u32; 2]; 3] = [[1, 1 << 20], [1 << 17, 1], [1 << 9, 1 << 9]];

/// An adapter that is open, and has passed its tests. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    adapter: Adapter,
    setup: Setup,
    device: Arc<Mutex<Arc<Device>>>,
}

/// Feeds a [`Gpu`] from the calling thread. It waits for each submission, so a GPU needs a few to keep busy.
pub struct GpuEngine {
    gpu: Gpu,
    label: String,
    memory: u64,
    failures: u32,
    on_retry: Box<dyn Fn(&str) + Send>,
    pub(crate) stream: Stream,
    pub(crate) tune: Box<dyn Fn(Tuning) -> Tuning + Send>,
}

/// An engine that gets no second try, as is right for a test.
struct FirstTry<'a>(&'a mut Stream);

impl Gpu {
    /// How many engines keep a GPU busy.
    pub const ENGINES: usize = 4;

    /// The most of the device's memory that an engine can use, in bytes.
    pub const AMPLE_MEMORY: u64 = Tuning::AMPLE_MEMORY;

    /// Opens an adapter, and has it run long loops and a few tasks whose results are known.
    pub fn open(adapter: &Adapter, cancel: &CancelToken) -> Result<Self, Halt> {
        Self::open_with(adapter, Setup::default(), cancel)
    }

    pub(crate) fn open_with(adapter: &Adapter, setup: Setup, cancel: &CancelToken) -> Result<Self, Halt> {
        let device =
            open_and_test(adapter, setup, cancel).map_err(|halt| blame(adapter, "cannot be used", halt))?;
        Ok(Self { adapter: adapter.clone(), setup, device: Arc::new(Mutex::new(device)) })
    }

    /// An engine that keeps within about `memory` bytes of the device's, if that is at least
    /// [`least_memory`](queens_count::colour_split::least_memory).
    pub fn engine(&self, memory: u64) -> GpuEngine {
        let device = self.device.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let (label, stream) = (self.adapter.label(), Stream::new(device, Traffic::default()));
        GpuEngine {
            gpu: self.clone(),
            label,
            memory,
            failures: 0,
            on_retry: Box::new(|_| ()),
            stream,
            tune: Box::new(|tuning| tuning),
        }
    }

    /// A device that has not failed. Of the engines that shared a failed one, the first opens the next.
    fn sound_device(&self, cancel: &CancelToken) -> Result<Arc<Device>, Halt> {
        let mut device = self.device.lock().unwrap_or_else(PoisonError::into_inner);
        if device.check().is_err() {
            *device = open_and_test(&self.adapter, self.setup, cancel)?;
        }
        Ok(device.clone())
    }
}

fn open_and_test(adapter: &Adapter, setup: Setup, cancel: &CancelToken) -> Result<Arc<Device>, Halt> {
    let mut stream = Stream::new(Arc::new(Device::open(adapter, setup)?), Traffic::default());
    for [outer, inner] in LONG_LOOPS {
        let step = |state: u32, _| (state ^ state >> 15).wrapping_mul(2_654_435_761).wrapping_add(1);
        let states = (0..4).map(|thread| u128::from((0..outer * inner).fold(thread, step)));
        stream.dispatch(Kernel::Loops, &[outer, inner], &[], [1, 1, 1])?;
        if stream.finish(0)?.counters[counter::SUBTOTALS]
            != states.map(|state| state >> 1 << 32 | state).sum()
        {
            let cause =
                "the self-test failed: its long loops give wrong results, as if the driver cut them short";
            return Err(Halt::Failed(cause.into()));
        }
    }
    self_test(&mut FirstTry(&mut stream), Join::Tree, cancel)?;
    Ok(stream.device)
}

fn blame(adapter: &Adapter, what: &str, halt: Halt) -> Halt {
    match halt {
        Halt::Failed(cause) => Halt::Failed(format!("{} {what}: {cause}", adapter.name)),
        cancelled @ Halt::Cancelled(_) => cancelled,
    }
}

fn attempt(
    stream: &mut Stream,
    tuning: Tuning,
    task: &Task<'_>,
    cancel: &CancelToken,
) -> Result<Vec<u128>, Halt> {
    cancel.check()?;
    let mut by_even_rows = vec![0; task.region().even_rows.len()];
    Run { stream, tuning, cancel }.sum(task.region(), &mut by_even_rows)?;
    Ok(task.subtotals(&by_even_rows))
}

impl GpuEngine {
    /// Tells `on_retry` the cause whenever a task is begun again.
    #[must_use]
    pub fn reporting(self, on_retry: impl Fn(&str) + Send + 'static) -> Self {
        Self { on_retry: Box::new(on_retry), ..self }
    }

    /// What the device has done for it since this was last asked.
    pub fn take_traffic(&mut self) -> Traffic {
        std::mem::take(&mut self.stream.traffic)
    }

    fn attempt(&mut self, task: &Task<'_>, memory: u64, cancel: &CancelToken) -> Result<Vec<u128>, Halt> {
        let tuning = (self.tune)(Tuning::within(memory, task.region().n));
        let outcome = attempt(&mut self.stream, tuning, task, cancel);
        if let Err(Halt::Cancelled(_)) = outcome {
            // Commands may be waiting, and they are not the next task's.
            self.stream = Stream::new(self.stream.device.clone(), self.stream.traffic);
        }
        outcome
    }
}

impl Engine for GpuEngine {
    fn name(&self) -> &str {
        &self.label
    }

    fn compute(&mut self, task: &Task<'_>, cancel: &CancelToken) -> Result<Vec<u128>, Halt> {
        let cause = match self.attempt(task, self.memory, cancel) {
            Err(Halt::Failed(cause)) => cause,
            outcome => return outcome,
        };
        (self.on_retry)(&cause);
        // Memory may have been short, or a dispatch too long. Smaller tiles help with both.
        let memory = self.memory.min(Gpu::AMPLE_MEMORY) / 2;
        self.stream.release();
        let again = self.gpu.sound_device(cancel).and_then(|device| {
            self.stream = Stream::new(device, self.stream.traffic);
            self.stream.traffic.retries += 1;
            self.attempt(task, memory, cancel)
        });
        // One lost device says little about the next task, but a second failure is a pattern.
        self.failures += 1;
        if self.failures > 1 {
            self.memory = memory;
        }
        again.map_err(|halt| blame(&self.gpu.adapter, &format!("failed ({cause}), and then again"), halt))
    }
}

impl Engine for FirstTry<'_> {
    fn name(&self) -> &str {
        "it"
    }

    fn compute(&mut self, task: &Task<'_>, cancel: &CancelToken) -> Result<Vec<u128>, Halt> {
        attempt(self.0, Tuning::within(0, task.region().n), task, cancel)
    }
}
