//! The options that say what computes the tasks of a count.

use queens_library::{Error, GpuTuning, Hardware, Kernel};

use super::With;
use super::values::{self, Auto};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Device {
    Cpu,
    Gpu,
}

/// Numbers from `queens devices`. None is all of the best kind.
#[derive(Clone)]
struct Adapters(Option<Vec<usize>>);

#[derive(clap::Args)]
pub struct DeviceArgs {
    /// What counts a blank board of queens
    #[arg(long, value_name = "D", default_value = "cpu")]
    device: Device,
    /// With --device gpu: numbers from `queens devices`, with commas [default: all of the best kind]
    #[arg(long, value_name = "LIST", value_parser = adapters)]
    adapter: Option<Adapters>,
    /// With --device gpu: a tuning, as `queens bench --device gpu` prints it
    #[arg(long, value_name = "LIST")]
    tuning: Option<GpuTuning>,
}

#[derive(clap::Args)]
pub struct HardwareArgs {
    /// The instruction set for colour-split
    #[arg(long, value_name = "K", default_value = "auto", value_parser = values::kernel())]
    kernel: Auto<Kernel>,
    /// How many threads to use [default: one for each core, or two for each GPU]
    #[arg(long, value_name = "T", value_parser = values::whole_number::<usize>)]
    threads: Option<usize>,
    /// The most memory for colour-split to use, such as 500M or 4G [default: what helps, if the machine has it]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<u64>,
    #[command(flatten)]
    device: DeviceArgs,
}

impl DeviceArgs {
    pub fn is_gpu(&self) -> bool {
        self.device == Device::Gpu
    }

    pub fn hardware(&self, Auto(kernel): Auto<Kernel>) -> Result<Hardware, Error> {
        let reason = match (self.device, &self.adapter, self.tuning, kernel) {
            (Device::Cpu, None, None, _) => return Ok(Hardware::cpu().with(kernel, Hardware::kernel)),
            (Device::Cpu, Some(_), ..) => "--adapter needs --device gpu",
            (Device::Cpu, ..) => "--tuning needs --device gpu",
            (Device::Gpu, .., Some(_)) => "--kernel is for the processor, not for --device gpu",
            (Device::Gpu, adapters, tuning, None) => {
                let numbers = adapters.clone().and_then(|Adapters(numbers)| numbers);
                return Ok(Hardware::gpu().with(numbers, Hardware::adapters).with(tuning, Hardware::tuning));
            }
        };
        Err(Error::Invalid(reason.into()))
    }
}

impl HardwareArgs {
    pub fn hardware(&self) -> Result<Hardware, Error> {
        Ok(self
            .device
            .hardware(self.kernel)?
            .with(self.threads, Hardware::threads)
            .with(self.memory, Hardware::memory))
    }
}

fn adapters(text: &str) -> Result<Adapters, &'static str> {
    let numbers = text.split(',').map(|number| values::whole_number(number.trim()));
    (text != "all").then(|| numbers.collect()).transpose().map(Adapters)
}
