//! Choosing and opening GPUs. `no_gpu.rs` stands in for this in a build without them.

use queens_count::colour_split::least_memory;
use queens_gpu::{Gpu, GpuEngine};
use queens_plan::{Device, Engine};
use queens_runtime::Listener;

use super::{Adapter, Hardware};
use crate::{AdapterKind, CancelToken, Error, GpuTuning, units};

/// That there is no GPU, and the likely cause.
pub fn why_no_gpu() -> String {
    format!("no GPU was found. {}", queens_gpu::why_no_gpu())
}

/// The GPUs of this machine, the best first. If `CUDA_VISIBLE_DEVICES` or the like is set, only those that it names.
///
/// # Errors
/// [`Error::Invalid`] without the feature `gpu-engine`.
pub fn adapters() -> Result<Vec<Adapter>, Error> {
    let describe =
        |queens_gpu::Adapter { name, kind, interface, driver, .. }| Adapter { name, kind, interface, driver };
    Ok(queens_gpu::adapters().into_iter().map(describe).collect())
}

pub(super) fn check() -> Result<(), Error> {
    Ok(())
}

pub(super) fn engines(
    hardware: &Hardware,
    n: usize,
    warnings: &Listener,
    cancel: &CancelToken,
) -> Result<Vec<Box<dyn Engine>>, Error> {
    let engines = Chosen::new(hardware, warnings)?.open(n, hardware.tuning.unwrap_or_default(), cancel)?;
    Ok(engines.into_iter().map(|engine| Box::new(Device(engine)) as _).collect())
}

/// The adapters that some hardware means on this machine.
pub(crate) struct Chosen<'a> {
    pub adapters: Vec<queens_gpu::Adapter>,
    hardware: &'a Hardware,
    warnings: &'a Listener,
}

impl<'a> Chosen<'a> {
    pub fn new(hardware: &'a Hardware, warnings: &'a Listener) -> Result<Self, Error> {
        let all = queens_gpu::adapters();
        let best = all.first().ok_or_else(|| Error::Machine(why_no_gpu()))?;
        let numbered = |&index: &usize| {
            let listed = units::several(all.len() as u128, "adapter");
            let missing =
                Error::Invalid(format!("there is no adapter {index}; `queens devices` lists {listed}"));
            all.get(index).cloned().ok_or(missing)
        };
        let adapters: Vec<_> = match &hardware.adapters {
            // A slower kind would hold up the last task, and another interface shows the same GPUs again.
            None => all
                .iter()
                .filter(|it| (it.kind, it.interface) == (best.kind, best.interface))
                .cloned()
                .collect(),
            Some(indices) => indices.iter().map(numbered).collect::<Result<_, _>>()?,
        };
        for software in adapters.iter().filter(|adapter| adapter.kind == AdapterKind::Software) {
            warnings
                .tell(format_args!("{} is software, not a GPU: `--device cpu` is far faster", software.name));
        }
        Ok(Self { adapters, hardware, warnings })
    }

    /// Engines that have passed their tests: the same number for each adapter, in the adapters' order.
    pub fn open(&self, n: usize, tuning: GpuTuning, cancel: &CancelToken) -> Result<Vec<GpuEngine>, Error> {
        let (gpus, least) = (self.adapters.len(), least_memory(n));
        let memory = self.hardware.memory.map_or(u64::MAX, |memory| memory / gpus as u64);
        if memory < least {
            let least = least >> 20;
            return Err(Error::Invalid(format!(
                "a board of size {n} needs at least {least}M of memory on each GPU"
            )));
        }
        let each =
            self.hardware.threads.map_or(Gpu::ENGINES, |threads| threads / gpus).clamp(1, Gpu::ENGINES);
        let (each, mut engines) = ((each as u64).min(memory / least), Vec::new());
        for adapter in &self.adapters {
            let gpu = Gpu::open(adapter, tuning, cancel)?;
            let (name, warnings) = (adapter.name.clone(), self.warnings.clone());
            let warn = move |cause: &str| {
                warnings.tell(format_args!("{name} failed, so its task is begun again: {cause}"))
            };
            engines.extend((0..each).map(|_| GpuEngine::new(&gpu, memory / each).reporting(warn.clone())));
        }
        Ok(engines)
    }
}
