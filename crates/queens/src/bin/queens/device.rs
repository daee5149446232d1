//! The options that choose between the processor and GPUs.

use queens::Error;

use crate::args;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Device {
    Cpu,
    Gpu,
}

/// Which GPUs, by their numbers in `queens devices`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Adapters {
    All,
    Numbered(Vec<usize>),
}

/// The GPUs that were asked for.
#[derive(Clone, Debug)]
pub struct Gpus {
    pub adapters: Adapters,
    /// As it was typed. Only a program with the feature `gpu` can read it.
    pub tuning: Option<String>,
}

#[derive(clap::Args)]
pub struct DeviceArgs {
    /// What counts a blank board of queens
    #[arg(long, value_name = "D", default_value = "cpu")]
    device: Device,
    /// With --device gpu: numbers from `queens devices`, with commas [default: all of the best kind]
    #[arg(long, value_name = "LIST", value_parser = adapters)]
    adapter: Option<Adapters>,
    /// With --device gpu: the star join's tuning, as `queens bench --device gpu` prints it
    #[arg(long, value_name = "LIST")]
    tuning: Option<String>,
}

impl DeviceArgs {
    /// The GPUs that were asked for, if any. `kernel` is the instruction set that was.
    pub fn gpus(&self, kernel: Option<queens::Kernel>) -> Result<Option<Gpus>, Error> {
        match (self.device, &self.adapter, kernel) {
            (Device::Cpu, None, _) if self.tuning.is_some() => {
                Err(Error::Invalid("--tuning needs --device gpu".into()))
            }
            (Device::Cpu, None, _) => Ok(None),
            (Device::Cpu, Some(_), _) => Err(Error::Invalid("--adapter needs --device gpu".into())),
            (Device::Gpu, _, Some(_)) => {
                Err(Error::Invalid("--kernel is for the processor, not for --device gpu".into()))
            }
            (Device::Gpu, adapters, None) => Ok(Some(Gpus {
                adapters: adapters.clone().unwrap_or(Adapters::All),
                tuning: self.tuning.clone(),
            })),
        }
    }
}

impl Gpus {
    /// The options that ask for these.
    pub fn options(&self) -> Vec<String> {
        let mut options = vec!["--device=gpu".into()];
        if let Adapters::Numbered(numbers) = &self.adapters {
            options.push(format!(
                "--adapter={}",
                numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(",")
            ));
        }
        options.extend(self.tuning.iter().map(|tuning| format!("--tuning={tuning}")));
        options
    }
}

fn adapters(text: &str) -> Result<Adapters, &'static str> {
    if text == "all" {
        return Ok(Adapters::All);
    }
    let numbers: std::collections::BTreeSet<usize> =
        text.split(',').map(|number| args::whole_number(number.trim())).collect::<Result<_, _>>()?;
    Ok(Adapters::Numbered(numbers.into_iter().collect()))
}
