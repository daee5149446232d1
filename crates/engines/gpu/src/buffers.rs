//! One stream's buffers, and the bind groups that show them to kernels.

use std::collections::HashMap;

use wgpu::BufferUsages;

use crate::counters;
use crate::device::Device;
use crate::star::{MAX_DATA_WORDS, NOTE_WORDS};

/// The counters' buffer ends with plain words, which are cleared for each submission.
pub(crate) const FIRST_NOTE: usize = counters::WORDS;

/// Room for the jobs of one submission, with their seeds and weights.
const ATTACHED_WORDS: usize = 1 << 18;

/// WebGPU's coarsest alignment of a binding, and the most that a job may have.
pub(crate) const JOB_WORDS: usize = 64;

/// The buffers that kernels work on. They come in pairs, mostly one for each colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Buffer {
    Table(usize),
    Sets(usize),
    Level(usize),
}

pub(crate) struct Buffers {
    pub attached: wgpu::Buffer,
    pub counters: wgpu::Buffer,
    /// A copy of the counters that the host can read.
    pub output: wgpu::Buffer,
    /// They grow as needed, so that a small board takes little memory.
    growing: [wgpu::Buffer; 6],
    groups: HashMap<[Buffer; 3], wgpu::BindGroup>,
}

/// The bytes to ask for, so that a buffer stays within `bytes` although it grows by more than is asked.
pub(crate) fn within_growth(bytes: u64) -> u64 {
    (bytes / 9 * 8).saturating_sub(16)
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

impl Buffer {
    fn index(self) -> usize {
        match self {
            Self::Table(colour) => colour,
            Self::Sets(colour) => 2 + colour,
            Self::Level(turn) => 4 + turn,
        }
    }
}

impl Buffers {
    pub fn new(device: &Device) -> Self {
        let (storage, counter_words) = (BufferUsages::STORAGE, FIRST_NOTE + NOTE_WORDS);
        Self {
            // The last job's window of data reaches past what is written.
            attached: allocate(device, ATTACHED_WORDS + MAX_DATA_WORDS, storage | BufferUsages::UNIFORM),
            counters: allocate(device, counter_words, storage | BufferUsages::COPY_SRC),
            output: allocate(device, counter_words, BufferUsages::MAP_READ),
            growing: std::array::from_fn(|_| allocate(device, 4, storage)),
            groups: HashMap::new(),
        }
    }

    pub fn get(&self, buffer: Buffer) -> &wgpu::Buffer {
        &self.growing[buffer.index()]
    }

    /// Gives a buffer at least this many words. If it has to grow, it loses its content.
    pub fn reserve(&mut self, device: &Device, buffer: Buffer, words: usize) {
        let buffer = &mut self.growing[buffer.index()];
        if buffer.size() < 4 * words as u64 {
            self.groups.clear();
            // A browser would otherwise keep it until its next collection of garbage.
            buffer.destroy();
            *buffer = allocate(device, (words + words / 8).next_multiple_of(4), BufferUsages::STORAGE);
        }
    }

    /// For kernels that read the first two buffers and write the third. It takes the offsets of a job and its data.
    pub fn group(&mut self, device: &Device, buffers: [Buffer; 3]) -> &wgpu::BindGroup {
        self.groups.entry(buffers).or_insert_with(|| {
            let [job, data] = [JOB_WORDS, MAX_DATA_WORDS].map(|words| {
                let size = wgpu::BufferSize::new(4 * words as u64);
                wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &self.attached, offset: 0, size })
            });
            let own = buffers.map(|buffer| self.growing[buffer.index()].as_entire_binding());
            let resources = [job, self.counters.as_entire_binding(), data].into_iter().chain(own);
            let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
            let (layout, entries) = (&device.bindings, &(0..).zip(resources).map(entry).collect::<Vec<_>>());
            device.inner.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
        })
    }
}
