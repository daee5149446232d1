//! The options that say what computes the tasks of a count.

use queens::{CancelToken, Error, Join, Kernel};
use queens_count::colour_split::{Engine, Worker};
use queens_machine::Resources;

use crate::args::{self, Auto};
use crate::console::Console;
use crate::device::{DeviceArgs, Gpus};
use crate::gpu;

#[derive(clap::Args)]
pub struct EngineArgs {
    /// The instruction set for colour-split
    #[arg(long, value_name = "K", default_value = "auto", value_parser = args::kernel())]
    pub kernel: Auto<Kernel>,
    /// How many threads to use [default: one for each core, or four for each GPU]
    #[arg(long, value_name = "T", value_parser = args::whole_number::<usize>)]
    pub threads: Option<usize>,
    /// The most memory for colour-split to use, such as 500M or 4G [default: what helps, if the machine has it]
    #[arg(long, value_name = "SIZE", value_parser = args::bytes)]
    pub memory: Option<u64>,
    #[command(flatten)]
    device: DeviceArgs,
}

impl EngineArgs {
    /// The GPUs that were asked for, if any.
    pub fn gpus(&self) -> Result<Option<Gpus>, Error> {
        self.device.gpus(self.kernel.0)
    }

    /// Refuses what is wrong for any board.
    pub fn check(&self) -> Result<(), Error> {
        queens_machine::check_threads(self.threads)?;
        self.gpus()?.map_or(Ok(()), |gpus| gpu::check(&gpus))?;
        Ok(self.kernel.0.map_or(Ok(()), Kernel::check)?)
    }

    /// Refuses a software adapter that was not named. A job would otherwise spend a GPU's allocation on a processor,
    /// with nobody there to read the warning.
    pub fn check_unattended(&self) -> Result<(), Error> {
        self.check()?;
        self.gpus()?.map_or(Ok(()), |gpus| gpu::refuse_software(&gpus))
    }

    /// At least one engine for a board of side `n`, leaving `reserved` bytes of the memory unused. A `forced` join
    /// takes the place of the one that a task is shaped for.
    pub fn start(
        &self,
        n: usize,
        forced: Option<Join>,
        reserved: u64,
        console: &Console,
        cancel: &CancelToken,
    ) -> Result<Vec<Box<dyn Engine>>, Error> {
        if let Some(gpus) = self.gpus()? {
            return gpu::engines(&gpus, n, forced, (self.threads, self.memory), console, cancel);
        }
        let Resources { threads, memory_per_thread } =
            Resources::choose(n, self.threads, self.memory, reserved)?;
        let kernel = self.kernel.0.unwrap_or_else(Kernel::best);
        (0..threads).map(|_| worker(kernel, forced, memory_per_thread)).collect()
    }
}

/// An engine on the processor.
pub fn worker(kernel: Kernel, forced: Option<Join>, memory: u64) -> Result<Box<dyn Engine>, Error> {
    Ok(Box::new(forced.into_iter().fold(Worker::new(kernel, memory)?, Worker::with_join)))
}
