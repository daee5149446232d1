//! An open GPU, which several threads share.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use queens_count::colour_split::Halt;
use queens_plan::GpuTuning;

use crate::kernel::{Fit, Kernel, TEAM};
use crate::trusted;

pub(crate) struct Device {
    pub inner: wgpu::Device,
    pub queue: wgpu::Queue,
    pub fit: Fit,
    /// All kernels have the same bindings, so that few bind groups serve them all.
    pub bindings: wgpu::BindGroupLayout,
    pipelines: Mutex<HashMap<Kernel, wgpu::ComputePipeline>>,
    /// wgpu reports errors on the side, and carries on. After the first, no result of this device counts.
    failure: Arc<OnceLock<String>>,
}

/// A job, the counters, the job's data, two buffers to read and one to write.
fn bindings(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let [read, write] = [true, false].map(|read_only| wgpu::BufferBindingType::Storage { read_only });
    let job = wgpu::BufferBindingType::Uniform;
    let kinds = [(job, true), (write, false), (read, true), (read, false), (read, false), (write, false)];
    let entry = |(binding, (ty, has_dynamic_offset))| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None },
        count: None,
    };
    let entries: Vec<_> = (0..).zip(kinds).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

impl Device {
    pub async fn open(adapter: &wgpu::Adapter, tuning: GpuTuning) -> Result<Self, Halt> {
        let limits = adapter.limits();
        let subgroups = tuning.subgroups()
            && adapter.features().contains(wgpu::Features::SUBGROUP)
            && adapter.get_info().subgroup_max_size as usize >= TEAM;
        let fit = Fit { subgroup: subgroups.then(|| adapter.get_info().subgroup_min_size as usize), tuning };
        let request = wgpu::DeviceDescriptor {
            required_features: if subgroups { wgpu::Features::SUBGROUP } else { wgpu::Features::empty() },
            required_limits: wgpu::Limits {
                max_storage_buffers_per_shader_stage: 5,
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
        Ok(Self { bindings: bindings(&inner), inner, queue, fit, pipelines: Mutex::default(), failure })
    }

    /// A kernel, compiled when it is first needed.
    pub fn pipeline(&self, kernel: Kernel) -> wgpu::ComputePipeline {
        self.pipelines().entry(kernel).or_insert_with(|| self.compile(kernel.source(self.fit))).clone()
    }

    pub fn pipelines(&self) -> MutexGuard<'_, HashMap<Kernel, wgpu::ComputePipeline>> {
        self.pipelines.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn compile(&self, source: String) -> wgpu::ComputePipeline {
        let layout = wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&self.bindings)],
            ..Default::default()
        };
        self.inner.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&self.inner.create_pipeline_layout(&layout)),
            module: &trusted::module(&self.inner, source),
            entry_point: Some("main"),
            // Every kernel writes a word of it before it uses that word.
            compilation_options: wgpu::PipelineCompilationOptions {
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache: None,
        })
    }

    /// The words of a buffer, once all that was submitted has run.
    pub async fn read(&self, output: &wgpu::Buffer) -> Result<Vec<u32>, Halt> {
        let (sender, mapped) = futures_channel::oneshot::channel();
        output.map_async(wgpu::MapMode::Read, .., move |outcome| drop(sender.send(outcome)));
        let view = mapped.await.ok().and_then(Result::ok).and_then(|()| output.get_mapped_range(..).ok());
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
