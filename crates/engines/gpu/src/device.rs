//! An open GPU, which several threads share.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use futures_channel::oneshot;
use queens_count::colour_split::Halt;

use crate::Tuning;
use crate::kernel::{Fit, Kernel};

/// The workgroup memory that the tree join needs for each vector of a block.
const BYTES_PER_VECTOR: u32 = 4096;

/// What a device is opened with. Tests narrow it, or spoil it.
#[derive(Clone, Copy)]
pub(crate) struct Setup {
    /// The most vectors of 128 lanes in a block.
    pub vectors: usize,
    pub tuning: Tuning,
    /// Rewrites each kernel's source.
    pub edit: fn(String) -> String,
    /// Whether to pass on the next submission.
    pub submits: fn() -> bool,
    /// Whether the next wait ends in time.
    pub answers: fn() -> bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            vectors: 8,
            tuning: Tuning::default(),
            edit: |source| source,
            submits: || true,
            answers: || true,
        }
    }
}

pub(crate) struct Device {
    pub inner: wgpu::Device,
    pub queue: wgpu::Queue,
    pub setup: Setup,
    pub fit: Fit,
    pipelines: Mutex<HashMap<Kernel, wgpu::ComputePipeline>>,
    /// wgpu reports errors on the side, and carries on. After the first, no result of this device counts.
    failure: Arc<OnceLock<String>>,
}

impl Device {
    pub async fn open(adapter: &wgpu::Adapter, setup: Setup) -> Result<Self, Halt> {
        let (limits, tuning) = (adapter.limits(), setup.tuning);
        let subgroups = tuning.subgroups && adapter.features().contains(wgpu::Features::SUBGROUP);
        // WebGPU promises 16 KiB of workgroup memory. Most adapters have 32, which makes blocks twice as wide.
        let vectors = if limits.max_compute_workgroup_storage_size < 8 * BYTES_PER_VECTOR { 4 } else { 8 };
        let fit = Fit {
            vectors: setup.vectors.min(vectors),
            subgroup: subgroups.then(|| adapter.get_info().subgroup_min_size as usize),
            tuning,
        };
        let request = wgpu::DeviceDescriptor {
            required_features: if subgroups { wgpu::Features::SUBGROUP } else { wgpu::Features::empty() },
            required_limits: wgpu::Limits {
                max_compute_workgroup_storage_size: vectors as u32 * BYTES_PER_VECTOR,
                max_storage_buffers_per_shader_stage: 6,
                max_storage_buffer_binding_size: limits
                    .max_storage_buffer_binding_size
                    .min(limits.max_buffer_size),
                max_buffer_size: limits.max_buffer_size,
                ..wgpu::Limits::downlevel_defaults()
            },
            ..Default::default()
        };
        let (inner, queue) = adapter
            .request_device(&request)
            .await
            .map_err(|error| Halt::Failed(format!("it cannot be opened: {error}")))?;
        let failure = Arc::new(OnceLock::new());
        let [on_error, on_loss] = [failure.clone(), failure.clone()];
        inner.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| match error {
                wgpu::Error::OutOfMemory { .. } => "it ran out of memory".into(),
                other => other.to_string(),
            });
        }));
        inner.set_device_lost_callback(move |_, message| {
            on_loss.get_or_init(|| {
                format!("the device was lost. {message}").trim_end_matches(['.', ' ']).into()
            });
        });
        Ok(Self { inner, queue, setup, fit, pipelines: Mutex::default(), failure })
    }

    /// How many placements a block holds.
    pub fn lanes(&self) -> usize {
        128 * self.fit.vectors
    }

    /// The words of a block, as `block.wgsl` lays it out.
    pub fn block_len(&self) -> usize {
        65 * self.lanes() / 32 + self.lanes()
    }

    /// A kernel, compiled when it is first needed.
    pub fn pipeline(&self, kernel: Kernel) -> wgpu::ComputePipeline {
        let compile = || {
            let source = wgpu::ShaderSource::Wgsl((self.setup.edit)(kernel.source(self.fit)).into());
            self.inner.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: None,
                module: &self
                    .inner
                    .create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
                entry_point: Some("main"),
                // Every kernel writes a word of it before it uses that word.
                compilation_options: wgpu::PipelineCompilationOptions {
                    zero_initialize_workgroup_memory: false,
                    ..Default::default()
                },
                cache: None,
            })
        };
        self.pipelines
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(kernel)
            .or_insert_with(compile)
            .clone()
    }

    /// Runs `commands`, and returns the first `words` of a buffer that they fill.
    pub async fn run(
        &self,
        commands: wgpu::CommandBuffer,
        output: &wgpu::Buffer,
        words: usize,
    ) -> Result<Vec<u32>, Halt> {
        self.check()?;
        self.queue.submit(Some(commands).filter(|_| (self.setup.submits)()));
        let ((sender, mapped), bytes) = (oneshot::channel(), ..4 * words as u64);
        output.map_async(wgpu::MapMode::Read, bytes, move |outcome| drop(sender.send(outcome)));
        let view = mapped.await.ok().and_then(Result::ok).and_then(|()| output.get_mapped_range(bytes).ok());
        let words =
            bytemuck::pod_collect_to_vec(&view.ok_or_else(|| self.fail("its results cannot be read"))?);
        output.unmap();
        self.check().map(|()| words)
    }

    /// Marks the device as failed. An earlier cause prevails.
    pub fn fail(&self, cause: impl Into<String>) -> Halt {
        Halt::Failed(self.failure.get_or_init(|| cause.into()).clone())
    }

    pub fn check(&self) -> Result<(), Halt> {
        self.failure.get().map_or(Ok(()), |cause| Err(Halt::Failed(cause.clone())))
    }
}
