//! The GPUs that this machine's drivers offer.

use queens_count::colour_split::Halt;
use queens_plan::AdapterKind as Kind;
use wgpu::{Backends, DeviceType};

use super::allotment::allotted;
use super::diagnosis::likely_cause;

/// A GPU, as one graphics interface shows it. It holds nothing of the driver's, so that it outlasts a lost device.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adapter {
    /// As its driver gives it.
    pub name: String,
    /// What it is.
    pub kind: Kind,
    /// Such as "vulkan".
    pub interface: &'static str,
    /// The driver's name and version, where it tells them.
    pub driver: String,
    /// Its maker's number on the PCI bus.
    pub(crate) vendor: u32,
    /// Its address on the bus, if the driver tells it, and how many adapters before it are alike even in that.
    place: (String, usize),
}

/// The adapters that this process may use, the most promising first. On Windows a GPU may come twice, through Vulkan
/// and Direct3D.
pub fn adapters() -> Vec<Adapter> {
    allotted(&all()).unwrap_or_default()
}

/// Why [`adapters`] has no GPU and what to do about it, as sentences without the last full stop.
pub fn why_no_gpu() -> String {
    let all = all();
    match allotted(&all) {
        Ok(_) => likely_cause().into(),
        Err(refusal) if all.iter().any(|adapter| adapter.kind != Kind::Software) => refusal,
        Err(refusal) => format!("{}. {refusal}", likely_cause()),
    }
}

fn all() -> Vec<Adapter> {
    enumerate().into_iter().map(|(adapter, _)| adapter).collect()
}

fn enumerate() -> Vec<(Adapter, wgpu::Adapter)> {
    let mut options = wgpu::InstanceDescriptor::new_without_display_handle();
    // A debug build should run the same shaders as a release.
    options.flags = wgpu::InstanceFlags::empty();
    let mut adapters: Vec<(Adapter, wgpu::Adapter)> = Vec::new();
    for inner in
        pollster::block_on(wgpu::Instance::new(options.with_env()).enumerate_adapters(Backends::all()))
    {
        let mut adapter = Adapter::new(inner.get_info());
        while adapters.iter().any(|(other, _)| *other == adapter) {
            adapter.place.1 += 1;
        }
        adapters.push((adapter, inner));
    }
    adapters.sort_by_key(|(adapter, _)| adapter.kind);
    adapters
}

impl Adapter {
    fn new(info: wgpu::AdapterInfo) -> Self {
        let kind = match info.device_type {
            DeviceType::DiscreteGpu => Kind::Discrete,
            DeviceType::IntegratedGpu => Kind::Integrated,
            DeviceType::Cpu => Kind::Software,
            DeviceType::VirtualGpu | DeviceType::Other => Kind::Other,
        };
        let driver = format!("{} {}", info.driver, info.driver_info).trim().to_owned();
        Self {
            name: info.name,
            kind,
            interface: info.backend.to_str(),
            driver,
            vendor: info.vendor,
            place: (info.device_pci_bus_id, 0),
        }
    }

    #[cfg(test)]
    pub(crate) fn sample(name: &str, vendor: u32, address: &str) -> Self {
        let (name, place) = (name.into(), (address.into(), 0));
        Self { name, kind: Kind::Discrete, interface: "vulkan", driver: String::new(), vendor, place }
    }

    /// Its address on the bus, if that is sure. On Direct3D 12, wgpu gives that of the first card of the same model.
    pub(crate) fn address(&self) -> Option<&str> {
        Some(self.place.0.as_str()).filter(|address| self.interface == "vulkan" && !address.is_empty())
    }

    /// Asks the drivers for it afresh. On Direct3D 12 an adapter has one device for good, even once that is lost.
    pub(crate) fn find(&self) -> Result<wgpu::Adapter, Halt> {
        let found = enumerate().into_iter().find(|(adapter, _)| adapter == self);
        found.map(|(_, inner)| inner).ok_or_else(|| Halt::Failed("it is no longer there".into()))
    }

    /// Says of a failure that it is this adapter's.
    pub(crate) fn blame(&self, what: &str, halt: Halt) -> Halt {
        match halt {
            Halt::Failed(cause) => Halt::Failed(format!("{} {what}: {cause}", self.name)),
            cancelled @ Halt::Cancelled(_) => cancelled,
        }
    }

    /// What a record says that it was computed with, such as "gpu-NVIDIA-H100-PCIe".
    pub(crate) fn label(&self) -> String {
        let words =
            self.name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut label = std::iter::once("gpu").chain(words.take(6)).collect::<Vec<_>>().join("-");
        label.truncate(64);
        label
    }
}
