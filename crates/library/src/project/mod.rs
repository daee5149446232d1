//! Projects the time of a whole count from a random sample of its tasks.

mod cpu;
#[cfg(feature = "gpu")]
pub(crate) mod gpu;

use std::time::Duration;

use queens_count::colour_split::{Plan, fastest_join, sample};
use queens_runtime::Listener;

use crate::{CancelToken, Error, Hardware, Join, Progress};

const MAX_SAMPLES: u32 = 100_000;

/// A projection of how long a count would take on this machine, and its options.
///
/// ```
/// let projection = queens::Projector::new(16).samples(4).run()?;
/// assert!(projection.hours < 1.0);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a projector does nothing until it is run"]
pub struct Projector {
    n: usize,
    join: Option<Join>,
    samples: u32,
    seed: u64,
    hardware: Hardware,
    cancel: CancelToken,
    #[cfg_attr(not(feature = "gpu"), expect(dead_code, reason = "only the choice of a GPU can warn"))]
    warnings: Listener,
}

/// The time that a whole count is expected to take.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Projection {
    /// The side of the board.
    pub n: usize,
    /// On one core, or on one GPU.
    pub hours: f64,
    /// That of the sample, in hours. It leaves out the machine's own noise.
    pub standard_error: f64,
    /// Whether the hours are a GPU's.
    pub on_gpu: bool,
    /// The join that was timed.
    pub join: Join,
    /// What it ran on, as a ledger would name it.
    pub engine: String,
    /// How many tasks the sample was drawn from.
    pub tasks: u64,
    /// How many were drawn.
    pub samples: u32,
    /// The seed that drew them.
    pub seed: u64,
    /// The time that the sample took.
    pub elapsed: Duration,
}

impl Projector {
    /// Projects the count of a blank board of side `n`, from 0 to 32.
    pub fn new(n: usize) -> Self {
        let (hardware, cancel, warnings) = Default::default();
        Self { n, join: None, samples: 48, seed: 0, hardware, cancel, warnings }
    }

    /// The default is the faster one for the board.
    pub fn join(self, join: Join) -> Self {
        Self { join: Some(join), ..self }
    }

    /// How many tasks to time, from 2 to 100,000. The default is 48.
    pub fn samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// Which tasks to time. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// What to time. On the processor that is always one thread, with all the memory that helps.
    pub fn hardware(self, hardware: &Hardware) -> Self {
        Self { hardware: hardware.clone(), ..self }
    }

    /// Gives up with [`Error::Cancelled`] once `token` is cancelled.
    pub fn cancel_token(self, token: &CancelToken) -> Self {
        Self { cancel: token.clone(), ..self }
    }

    /// As for a [count](crate::Counter::on_warning).
    pub fn on_warning(self, hear: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { warnings: Listener::new(hear), ..self }
    }

    /// Times the sample, and returns when it is done.
    ///
    /// # Errors
    /// [`Error::Invalid`] at once, if an option is past its limit.
    pub fn run(&self) -> Result<Projection, Error> {
        self.run_with_progress(|_| ())
    }

    /// Like [`run`](Self::run), and calls `on_progress` on this thread as tasks end.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_with_progress(&self, mut on_progress: impl FnMut(Progress)) -> Result<Projection, Error> {
        self.hardware.check()?;
        self.hardware.check_join(self.join)?;
        if !(2..=MAX_SAMPLES).contains(&self.samples) {
            let samples = self.samples;
            return Err(Error::Invalid(format!(
                "the number of samples must be from 2 to {MAX_SAMPLES}, not {samples}"
            )));
        }
        #[cfg(feature = "gpu")]
        if self.hardware.is_gpu() {
            return gpu::run(self, &mut on_progress);
        }
        cpu::run(self, &mut on_progress)
    }

    fn chosen_join(&self) -> Join {
        let fastest = fastest_join(self.n, Some(self.hardware.chosen_kernel()));
        self.join.unwrap_or(if self.hardware.is_gpu() { Join::Star } else { fastest })
    }

    fn conclude(&self, plan: &Plan, corrections: &[f64], engine: &str, elapsed: Duration) -> Projection {
        let ([hours, standard_error], &Self { n, samples, seed, .. }) =
            (sample::hours(plan, corrections), self);
        let (on_gpu, join, engine, tasks) = (self.hardware.is_gpu(), plan.join(), engine.into(), plan.len());
        Projection { n, hours, standard_error, on_gpu, join, engine, tasks, samples, seed, elapsed }
    }
}
