//! The choice of engines: the processor or GPUs, with how many threads and how much memory.

#[cfg_attr(not(feature = "gpu"), path = "no_gpu.rs")]
pub(crate) mod gpu;

use std::collections::BTreeSet;

pub use gpu::{adapters, why_no_gpu};
use queens_plan::choose::INSTANT;
use queens_plan::{Device, Engine, Means, Plan, Processor, Question};
use queens_runtime::{Listener, Resources, machine};

use crate::{AdapterKind, CancelToken, Error, GpuTuning, Join, Kernel};

/// What a count runs on.
///
/// ```
/// let hardware = queens::Hardware::cpu().kernel(queens::Kernel::Portable).threads(1);
/// assert_eq!(queens::Counter::new(8).hardware(&hardware).run()?.engine.as_deref(), Some("portable"));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Hardware {
    is_gpu: bool,
    adapters: Option<BTreeSet<usize>>,
    pub(crate) tuning: Option<GpuTuning>,
    kernel: Option<Kernel>,
    pub(crate) threads: Option<usize>,
    pub(crate) memory: Option<u64>,
}

/// A GPU, or software that stands in for one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adapter {
    /// As its driver gives it.
    pub name: String,
    /// What it is.
    pub kind: AdapterKind,
    /// Such as Vulkan.
    pub interface: &'static str,
    /// The driver's name and version, as far as it tells them.
    pub driver: String,
}

impl Hardware {
    /// The processor. This is the default.
    pub fn cpu() -> Self {
        Self::default()
    }

    /// Every GPU of the best kind that there is. Without the feature `gpu-engine`, using it is an [`Error::Invalid`].
    pub fn gpu() -> Self {
        Self { is_gpu: true, ..Self::default() }
    }

    /// For GPUs: only those at these places in [`adapters`].
    pub fn adapters(self, indices: impl IntoIterator<Item = usize>) -> Self {
        Self { adapters: Some(indices.into_iter().collect()), ..self }
    }

    /// For GPUs: the tuning that `queens bench --device gpu` found best.
    pub fn tuning(self, tuning: GpuTuning) -> Self {
        Self { tuning: Some(tuning), ..self }
    }

    /// For the processor. The default is the fastest that it has.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel: Some(kernel), ..self }
    }

    /// From 1 to 4,096. The default is one for each core, or four for each GPU.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// A budget for all threads together. With GPUs, it is of their own memory.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    pub(crate) fn or(&self, earlier: &Self) -> Self {
        Self {
            kernel: self.kernel.or(earlier.kernel),
            threads: self.threads.or(earlier.threads),
            memory: self.memory.or(earlier.memory),
            ..self.clone()
        }
    }

    /// For work beside a count, which GPUs cannot do.
    pub(crate) fn on_the_processor(&self) -> Self {
        if self.is_gpu { Self::cpu() } else { self.clone() }
    }

    pub(crate) fn is_gpu(&self) -> bool {
        self.is_gpu
    }

    pub(crate) fn chosen_kernel(&self) -> Kernel {
        self.kernel.unwrap_or_else(Kernel::best)
    }

    /// Refuses what is wrong on any machine that runs this build.
    fn check_anywhere(&self) -> Result<(), Error> {
        machine::check_threads(self.threads)?;
        let reason = match self {
            Self { is_gpu: false, adapters: None, tuning: None, .. } => return Ok(()),
            Self { is_gpu: false, .. } => "adapters and a tuning are for GPUs, not for the processor",
            Self { kernel: Some(_), .. } => "a kernel is for the processor, not for GPUs",
            Self { adapters: Some(adapters), .. } if adapters.is_empty() => "the list of adapters is empty",
            _ => return gpu::check(),
        };
        Err(Error::Invalid(reason.into()))
    }

    /// Refuses what is wrong for any board.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.check_anywhere()?;
        Ok(self.kernel.map_or(Ok(()), Kernel::check)?)
    }

    /// Also refuses a software adapter that was not named. A job would otherwise spend a GPU's allocation on a
    /// processor, with nobody there to read the warning.
    pub(crate) fn check_unattended(&self) -> Result<(), Error> {
        self.check()?;
        let unnamed = if self.is_gpu && self.adapters.is_none() { adapters()? } else { Vec::new() };
        match unnamed.first() {
            Some(Adapter { name, kind: AdapterKind::Software, .. }) => Err(Error::Machine(format!(
                "{}. There is only {name}, which is software: `--device cpu` is far faster, and `--adapter 0` takes it anyway",
                why_no_gpu()
            ))),
            _ => Ok(()),
        }
    }

    /// Refuses what it cannot count, before the time is taken to open a device.
    pub(crate) fn check_for(&self, question: &Question) -> Result<(), Error> {
        Device::refusal(question).filter(|_| self.is_gpu).map_or(Ok(()), |reason| Err(Error::Invalid(reason)))
    }

    pub(crate) fn check_join(&self, join: Option<Join>) -> Result<(), Error> {
        match self.is_gpu && join == Some(Join::Tree) {
            true => {
                Err(Error::Invalid("a GPU has only the star join; the tree join is the processor's".into()))
            }
            false => Ok(()),
        }
    }

    /// The options of `queens` that ask for this device, on a machine that may differ from this one.
    pub(crate) fn device_options(&self) -> Result<Vec<String>, Error> {
        self.check_anywhere()?;
        let mut options: Vec<String> = self.is_gpu.then(|| "--device=gpu".into()).into_iter().collect();
        options.extend(self.adapters.iter().map(|adapters| {
            format!("--adapter={}", adapters.iter().map(usize::to_string).collect::<Vec<_>>().join(","))
        }));
        options.extend(self.tuning.iter().map(|tuning| format!("--tuning={tuning}")));
        options.extend(self.kernel.iter().flat_map(|kernel| ["--kernel".into(), kernel.name().into()]));
        Ok(options)
    }

    /// It warns if GPUs are asked for, and the plan's tasks do not suit them.
    pub(crate) fn takes_gpus_for(&self, plan: &Plan, forced: Option<Join>, warnings: &Listener) -> bool {
        let suits = forced.or(plan.means().join()) == Some(Join::Star);
        if self.is_gpu && !suits {
            warnings.tell(
                "this campaign has numbering 1, whose tasks do not suit a GPU, so the processor does them; \
                 plan with `--numbering 2` for GPUs",
            );
        }
        self.is_gpu && suits
    }

    /// At least one engine for the plan, leaving `reserved` bytes of the memory unused. A `forced` join takes the place
    /// of the one that a task is shaped for.
    pub(crate) fn start(
        &self,
        plan: &Plan,
        forced: Option<Join>,
        reserved: u64,
        warnings: &Listener,
        cancel: &CancelToken,
    ) -> Result<Vec<Box<dyn Engine>>, Error> {
        self.check_for(plan.question())?;
        if self.takes_gpus_for(plan, forced, warnings) {
            return gpu::engines(self, plan.question().n(), warnings, cancel);
        }
        Ok(self
            .processors(plan, forced, reserved)?
            .into_iter()
            .map(|processor| Box::new(processor) as _)
            .collect())
    }

    /// The same on the processor. Work that is over at once gets one thread.
    pub(crate) fn processors(
        &self,
        plan: &Plan,
        forced: Option<Join>,
        reserved: u64,
    ) -> Result<Vec<Processor>, Error> {
        let most = match plan.means() {
            Means::Ladder(_) => 1,
            _ if reserved == 0 && plan.cost() < INSTANT => 1,
            _ => usize::MAX,
        };
        let Resources { threads, memory_per_thread } = match most == 1 && self.memory.is_none() {
            // Asking the machine what it has would take longer than the count.
            true => Resources { threads: 1, memory_per_thread: plan.memory().least },
            false => Resources::choose(plan.memory(), self.threads, self.memory, reserved)?,
        };
        (0..threads.min(most))
            .map(|_| Ok(Processor::new(self.chosen_kernel(), memory_per_thread, forced)?))
            .collect()
    }
}

/// Hardware that has been checked for work that nobody watches, before the plan is known.
pub struct Unattended<'a>(&'a Hardware);

impl<'a> Unattended<'a> {
    /// Refuses a software adapter that was not named, besides all that is wrong for any board.
    pub fn new(hardware: &'a Hardware) -> Result<Self, Error> {
        hardware.check_unattended().map(|()| Self(hardware))
    }

    /// At least one engine for the plan.
    pub fn start(
        &self,
        plan: &Plan,
        warnings: &Listener,
        cancel: &CancelToken,
    ) -> Result<Vec<Box<dyn Engine>>, Error> {
        self.0.start(plan, None, 0, warnings, cancel)
    }
}
