//! One thread's buffers on a device, and the commands that it has not submitted yet.

use std::sync::Arc;
use std::time::{Duration, Instant};

use queens_count::colour_split::Halt;
use wgpu::BufferUsages;

use crate::Traffic;
use crate::device::Device;
use crate::kernel::{Kernel, MAX_ROW_SETS, counter};
use crate::pace::Pace;
use crate::star::{self, NOTE_WORDS};
use crate::tree::MAX_KEYS;

/// The counters' buffer ends with plain words, which are cleared for each submission.
pub(crate) const FIRST_NOTE: usize = 3 * counter::SLOTS * counter::LEN;

const COUNTER_WORDS: usize = FIRST_NOTE + NOTE_WORDS;

/// The dot products cannot overflow with cells below this. Cells of 78,050 occur at n = 32.
pub(crate) const CELL_LIMIT: u32 = 1 << 24;

/// Room for the jobs of one submission: the tree join's two, of a few words for each key and block, or the star
/// join's seeds, passes and weights.
const JOB_WORDS: usize = 1 << 18;

/// WebGPU's coarsest alignment of a binding, in words.
const JOB_ALIGNMENT: usize = 64;

/// The buffers that kernels work on. Those with a number come in pairs, mostly one for each colour.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Buffer {
    Cursors,
    Probes,
    Blocks(usize),
    Table(usize),
    Sets(usize),
    Level(usize),
    /// Words that were [attached](Stream::attach) to the next submission.
    Attached {
        start: usize,
        len: usize,
    },
}

/// What a submission left.
pub(crate) struct Reply {
    pub counters: [u128; counter::LEN],
    pub notes: Vec<u32>,
    pub cursors: Vec<u32>,
    pub elapsed: Duration,
}

pub(crate) struct Stream {
    pub device: Arc<Device>,
    pub traffic: Traffic,
    /// What each join has found out about the device.
    pub tree: Pace,
    pub star: star::Learned,
    counters: wgpu::Buffer,
    output: wgpu::Buffer,
    /// They grow as needed, so that a small board takes little memory.
    buffers: [wgpu::Buffer; 9],
    commands: wgpu::CommandEncoder,
    attached: Vec<u32>,
    workgroups: u128,
}

/// The bytes to ask for, so that a buffer stays within `bytes` although it grows by more than is asked.
pub(crate) fn within_growth(bytes: u64) -> u64 {
    (bytes / 9 * 8).saturating_sub(16)
}

pub(crate) fn too_little_memory() -> Halt {
    Halt::Failed("one group of placements needs more memory than was allowed".into())
}

impl Buffer {
    fn index(self) -> usize {
        match self {
            Self::Attached { .. } => 0,
            Self::Cursors => 1,
            Self::Probes => 2,
            // Only one join runs at a time, so they share their large buffers.
            Self::Blocks(number) | Self::Level(number) => 3 + number,
            Self::Table(colour) => 5 + colour,
            Self::Sets(colour) => 7 + colour,
        }
    }
}

fn allocate(device: &Device, words: usize, usage: BufferUsages) -> wgpu::Buffer {
    let (size, usage) = (4 * words as u64, usage | BufferUsages::COPY_DST);
    device.inner.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage,
        mapped_at_creation: false,
    })
}

fn storage(device: &Device, words: usize) -> wgpu::Buffer {
    allocate(device, words, BufferUsages::STORAGE | BufferUsages::COPY_SRC)
}

impl Stream {
    pub fn new(device: Arc<Device>) -> Self {
        Self {
            counters: storage(&device, COUNTER_WORDS),
            output: allocate(&device, COUNTER_WORDS + MAX_KEYS, BufferUsages::MAP_READ),
            buffers: [JOB_WORDS, MAX_KEYS, 4, 4, 4, 4, 4, 4, 4].map(|words| storage(&device, words)),
            commands: device.inner.create_command_encoder(&Default::default()),
            attached: Vec::new(),
            workgroups: 0,
            tree: Pace::default(),
            star: star::Learned::default(),
            traffic: Traffic::default(),
            device,
        }
    }

    /// Gives a buffer at least this many words, of any content.
    pub fn reserve(&mut self, buffer: Buffer, words: usize) {
        let buffer = &mut self.buffers[buffer.index()];
        if buffer.size() < 4 * words as u64 {
            *buffer = storage(&self.device, (words + words / 8).next_multiple_of(4));
        }
    }

    /// Gives a buffer at least this many words, and sets them to 0.
    pub fn clear(&mut self, buffer: Buffer, words: usize) {
        self.reserve(buffer, words);
        self.commands.clear_buffer(&self.buffers[buffer.index()], 0, Some(4 * words as u64));
    }

    /// This takes effect before every command that is not submitted yet.
    pub fn write(&mut self, buffer: Buffer, words: &[u32]) {
        self.reserve(buffer, words.len());
        self.traffic.bytes_moved[0] += size_of_val(words) as u64;
        self.device.queue.write_buffer(&self.buffers[buffer.index()], 0, bytemuck::cast_slice(words));
    }

    /// Sends words with the next submission, for its kernels to read.
    pub fn attach(&mut self, words: &[u32]) -> Buffer {
        let start = self.attached.len().next_multiple_of(JOB_ALIGNMENT);
        self.attached.resize(start, 0);
        self.attached.extend(words);
        Buffer::Attached { start, len: words.len() }
    }

    fn binding(&self, buffer: Buffer) -> wgpu::BindingResource<'_> {
        let (offset, size) = match buffer {
            Buffer::Attached { start, len } => (4 * start as u64, wgpu::BufferSize::new(4 * len as u64)),
            _ => (0, None),
        };
        wgpu::BindingResource::Buffer(wgpu::BufferBinding {
            buffer: &self.buffers[buffer.index()],
            offset,
            size,
        })
    }

    /// Adds a kernel to the next submission. Its bindings are its job, the counters, and then `buffers`.
    pub fn dispatch(
        &mut self,
        kernel: Kernel,
        job: &[u32],
        buffers: &[Buffer],
        grid: [usize; 3],
    ) -> Result<(), Halt> {
        let (pipeline, job) = (self.device.pipeline(kernel), self.attach(job));
        self.device.check()?;
        let others = buffers.iter().map(|&buffer| self.binding(buffer));
        let resources = [self.binding(job), self.counters.as_entire_binding()].into_iter().chain(others);
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let (layout, entries) = (&pipeline.get_bind_group_layout(0), &entries[..]);
        let bindings =
            self.device.inner.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });

        let mut pass = self.commands.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.dispatch_workgroups(grid[0] as u32, grid[1] as u32, grid[2] as u32);
        self.workgroups += grid.iter().product::<usize>() as u128;
        Ok(())
    }

    /// Submits the commands. Returns what they added to the counters, and the first `cursors` cursors.
    pub async fn finish(&mut self, cursors: usize) -> Result<Reply, Halt> {
        let fresh = self.device.inner.create_command_encoder(&Default::default());
        let (mut commands, start) = (std::mem::replace(&mut self.commands, fresh), Instant::now());
        let (counter_bytes, cursor_buffer) =
            (4 * COUNTER_WORDS as u64, &self.buffers[Buffer::Cursors.index()]);
        commands.copy_buffer_to_buffer(&self.counters, 0, &self.output, 0, counter_bytes);
        commands.copy_buffer_to_buffer(cursor_buffer, 0, &self.output, counter_bytes, 4 * cursors as u64);
        // The workgroups' counter runs on. If a driver drops a submission, the last reply cannot pass for its own.
        commands.clear_buffer(&self.counters, 4 * 3 * counter::SLOTS as u64, None);
        let attached = std::mem::take(&mut self.attached);
        self.write(Buffer::Attached { start: 0, len: attached.len() }, &attached);
        let mut words = self.device.run(commands.finish(), &self.output, COUNTER_WORDS + cursors).await?;

        let elapsed = start.elapsed();
        self.traffic.bytes_moved[1] += size_of_val(&words[..]) as u64;
        self.traffic.submissions += 1;
        self.traffic.longest = self.traffic.longest.max(elapsed);
        let (cursors, mut counters) = (words.split_off(COUNTER_WORDS), [0; counter::LEN]);
        let notes = words.split_off(FIRST_NOTE);
        for (slot, parts) in words.as_chunks::<3>().0.iter().enumerate() {
            counters[slot / counter::SLOTS] +=
                parts.iter().rev().fold(0, |high, &low| high << 32 | u128::from(low));
        }
        let (finished, expected) = (counters[counter::WORKGROUPS], self.workgroups);
        if finished != expected {
            return Err(self.device.fail(format!("it ran {finished} of {expected} workgroups")));
        }
        Ok(Reply { counters, notes, cursors, elapsed })
    }

    /// The subtotals of a dot product, if each of its two tables adds up to the `matches` that were put into it.
    pub fn subtotals(&self, reply: &Reply, matches: [u128; 2]) -> Result<[u128; MAX_ROW_SETS], Halt> {
        // A cell that wrapped round, or an addition that was lost, leaves a table short.
        if reply.counters[counter::CELLS..][..2] != matches {
            Err(self.device.fail("a table does not add up to the matches that were found"))
        } else if reply.counters[counter::LARGE_CELLS] > 0 {
            Err(self.device.fail("a cell is too large to multiply"))
        } else {
            Ok(std::array::from_fn(|row_set| reply.counters[counter::SUBTOTALS + row_set]))
        }
    }
}
