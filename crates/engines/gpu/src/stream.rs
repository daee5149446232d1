//! The commands that one thread has not submitted yet, and the replies to those that it has.

use std::sync::Arc;
use std::time::Duration;

use queens_count::colour_split::Halt;
use web_time::Instant;

use crate::Traffic;
use crate::buffers::{Buffer, Buffers, FIRST_NOTE, JOB_WORDS};
use crate::counters::{self, Reading};
use crate::device::Device;
use crate::kernel::Kernel;

/// Where some words are that were [attached](Stream::attach) to the next submission, in bytes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Attached(u32);

/// A run of one kernel.
pub(crate) struct Dispatch<'a> {
    pub kernel: Kernel,
    pub job: &'a [u32],
    pub data: Attached,
    /// It may read the first two, and write the third.
    pub buffers: [Buffer; 3],
    pub grid: [usize; 2],
}

struct Waiting {
    pipeline: wgpu::ComputePipeline,
    offsets: [u32; 2],
    buffers: [Buffer; 3],
    grid: [u32; 2],
}

/// What a submission left.
pub(crate) struct Reply {
    /// What it added to each.
    pub counters: [u128; counters::LEN],
    pub notes: Vec<u32>,
    /// From when the device had it.
    pub elapsed: Duration,
}

pub(crate) struct Stream {
    pub device: Arc<Device>,
    pub traffic: Traffic,
    buffers: Buffers,
    reading: Reading,
    attached: Vec<u32>,
    clears: Vec<(Buffer, usize)>,
    waiting: Vec<Waiting>,
}

impl Stream {
    pub fn new(device: Arc<Device>) -> Self {
        let (traffic, reading, attached, clears, waiting) = Default::default();
        Self { buffers: Buffers::new(&device), device, traffic, reading, attached, clears, waiting }
    }

    /// Gives a buffer at least this many words, of any content. Like the next two, it comes before every dispatch that
    /// is not submitted yet.
    pub fn reserve(&mut self, buffer: Buffer, words: usize) {
        self.buffers.reserve(&self.device, buffer, words);
    }

    /// Gives a buffer at least this many words, and sets them to 0.
    pub fn clear(&mut self, buffer: Buffer, words: usize) {
        self.reserve(buffer, words);
        self.clears.push((buffer, words));
    }

    pub fn write(&mut self, buffer: Buffer, words: &[u32]) {
        self.reserve(buffer, words.len());
        self.device.queue.write_buffer(self.buffers.get(buffer), 0, bytemuck::cast_slice(words));
    }

    /// Sends words with the next submission, for its kernels to read.
    pub fn attach(&mut self, words: &[u32]) -> Attached {
        let start = self.attached.len().next_multiple_of(JOB_WORDS);
        self.attached.resize(start, 0);
        self.attached.extend(words);
        Attached(4 * start as u32)
    }

    /// Adds it to the next submission.
    pub fn dispatch(&mut self, Dispatch { kernel, job, data, buffers, grid }: Dispatch<'_>) {
        let (pipeline, offsets) = (self.device.pipeline(kernel), [self.attach(job).0, data.0]);
        self.waiting.push(Waiting { pipeline, offsets, buffers, grid: grid.map(|len| len as u32) });
    }

    /// Submits the commands, and waits for them.
    pub async fn finish(&mut self) -> Result<Reply, Halt> {
        let workgroups = self.waiting.iter().map(|Waiting { grid: [x, y], .. }| x * y);
        let (expected, start) = (workgroups.fold(0, u32::wrapping_add), Instant::now());
        self.traffic.dispatches += self.waiting.len() as u64;
        self.submit()?;
        let submitted = Instant::now();
        let mut words = self.device.read(&self.buffers.output).await?;

        let (elapsed, notes) = (submitted.elapsed(), words.split_off(FIRST_NOTE));
        self.traffic.submissions += 1;
        self.traffic.submitting += submitted - start;
        self.traffic.longest = self.traffic.longest.max(elapsed);
        let counters = self.reading.advance(&words);
        match counters[counters::WORKGROUPS] as u32 {
            finished if finished == expected => Ok(Reply { counters, notes, elapsed }),
            finished => Err(self.device.fail(format!("it ran {finished} of {expected} workgroups"))),
        }
    }

    /// All dispatches share one pass, and differ mostly in their offsets, which keeps the host's work small.
    fn submit(&mut self) -> Result<(), Halt> {
        let Self { device, buffers, .. } = self;
        device.check()?;
        device.queue.write_buffer(&buffers.attached, 0, bytemuck::cast_slice(&self.attached));
        self.attached.clear();
        let mut commands = device.inner.create_command_encoder(&Default::default());
        commands.clear_buffer(&buffers.counters, 4 * FIRST_NOTE as u64, None);
        for (buffer, words) in self.clears.drain(..) {
            commands.clear_buffer(buffers.get(buffer), 0, Some(4 * words as u64));
        }
        let mut pass = commands.begin_compute_pass(&Default::default());
        for Waiting { pipeline, offsets, buffers: used, grid: [x, y] } in self.waiting.drain(..) {
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, buffers.group(device, used), &offsets);
            pass.dispatch_workgroups(x, y, 1);
        }
        drop(pass);
        commands.copy_buffer_to_buffer(&buffers.counters, 0, &buffers.output, 0, buffers.output.size());
        let commands = commands.finish();
        device.check()?;
        device.queue.submit([commands]);
        Ok(())
    }
}
