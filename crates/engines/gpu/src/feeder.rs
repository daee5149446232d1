//! Computes tasks through one stream. Nothing here blocks, so a thread or a browser can drive it.

use std::sync::Arc;

use queens_board::CancelToken;
use queens_count::colour_split::{
    Constraints, Halt, Join, Joiner, Task, Worker, known_answers, least_memory,
};

use crate::buffers::Buffer;
use crate::counters::SUBTOTALS;
use crate::device::Device;
use crate::kernel::Kernel;
use crate::star::{self, Capacity, Learned};
use crate::stream::{Attached, Dispatch, Stream};

/// Outer and inner turns. Each loop passes 65,535 turns, where Mesa's lavapipe stops, and so do both together.
const LONG_LOOPS: [[u32; 2]; 3] = [[1, 1 << 20], [1 << 17, 1], [1 << 9, 1 << 9]];

/// Keeps a device at work on one task at a time. After a failure it is of no more use.
pub struct Feeder {
    pub(crate) stream: Stream,
    learned: Learned,
}

impl Feeder {
    pub(crate) fn new(device: Arc<Device>) -> Self {
        Self { stream: Stream::new(device), learned: Learned::default() }
    }

    /// Opens the browser's best adapter, and has it pass the self-test.
    #[cfg(target_arch = "wasm32")]
    pub async fn in_browser(takes_software: bool) -> Result<Self, Halt> {
        let wish = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = wgpu::Instance::default().request_adapter(&wish).await.ok();
        let adapter =
            adapter.filter(|it| takes_software || it.get_info().device_type != wgpu::DeviceType::Cpu);
        let adapter = adapter.ok_or_else(|| Halt::Failed("the browser no longer offers it".into()))?;
        let mut feeder = Self::new(Arc::new(Device::open(&adapter, Default::default()).await?));
        feeder.self_test(&CancelToken::new()).await.map(|()| feeder)
    }

    /// Frees the device's memory at once.
    #[cfg(target_arch = "wasm32")]
    pub fn close(&self) {
        self.stream.device.inner.destroy();
    }

    /// Has the device run long loops, and a few tasks whose results are known.
    pub(crate) async fn self_test(&mut self, cancel: &CancelToken) -> Result<(), Halt> {
        for turns in LONG_LOOPS {
            let step = |state: u32, _| (state ^ state >> 15).wrapping_mul(2_654_435_761).wrapping_add(1);
            let states = (0..4).map(|thread| u128::from((0..turns[0] * turns[1]).fold(thread, step)));
            if self.run_loops(turns).await? != states.map(|state| state >> 1 << 32 | state).sum() {
                let cause = "the self-test failed: its long loops give wrong results, as if the driver cut them short";
                return Err(Halt::Failed(cause.into()));
            }
        }
        for (size, grain, number, known) in known_answers(Join::Star) {
            let plan = queens_count::colour_split::Plan::new(size, Join::Star, grain);
            Halt::unless_known("it", size.get(), &self.compute(&plan.task(number), 0, cancel).await?, known)?;
        }
        self.stream.traffic = Default::default();
        Ok(())
    }

    pub(crate) async fn run_loops(&mut self, turns: [u32; 2]) -> Result<u128, Halt> {
        let (data, buffers) = (Attached::default(), [Buffer::Table(0), Buffer::Table(1), Buffer::Level(0)]);
        self.stream.dispatch(Dispatch { kernel: Kernel::Loops, job: &turns, data, buffers, grid: [1, 1] });
        Ok(self.stream.finish().await?.counters[SUBTOTALS])
    }

    /// The subtotals of a task's pieces, by the star join. It keeps within about `memory` bytes of the device's, if that
    /// is at least [`least_memory`].
    pub async fn compute(
        &mut self,
        task: &Task<'_>,
        memory: u64,
        cancel: &CancelToken,
    ) -> Result<Vec<u128>, Halt> {
        self.compute_within(task, Capacity::within(memory, task.region(), &self.stream.device), cancel).await
    }

    pub(crate) async fn compute_within(
        &mut self,
        task: &Task<'_>,
        capacity: Capacity,
        cancel: &CancelToken,
    ) -> Result<Vec<u128>, Halt> {
        cancel.check()?;
        let region = task.region();
        if *region.constraints != Constraints::NONE {
            return Err(Halt::Failed("a GPU counts only a blank board of queens".into()));
        } else if !star::has_tails(region) {
            let processor = Worker::new(queens_count::Kernel::best(), least_memory(region.n));
            return processor.expect("the processor has its best kernel").compute(task, cancel);
        }
        let (mut sums, Self { stream, learned }) = (vec![0; region.even_rows.len()], self);
        star::Run { stream, learned, capacity, cancel }.sum(region, &mut sums).await?;
        Ok(task.subtotals(&sums))
    }
}
