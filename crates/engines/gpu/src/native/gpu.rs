//! An adapter that several engines share. It is tested before it is used, and opened afresh after a failure.

use std::sync::{Arc, Mutex, PoisonError, RwLock};

use queens_board::CancelToken;
use queens_count::colour_split::Halt;
use queens_plan::GpuTuning;

use super::Adapter;
use super::blocking::drive;
use crate::Feeder;
use crate::device::Device;

/// An adapter that is open, and has passed its tests. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    pub(super) adapter: Adapter,
    tuning: GpuTuning,
    /// Engines hold this for reading while they use the device, and keep nothing of it in between. Direct3D 12 opens
    /// no new device until all that belongs to the lost one is dropped.
    opened: Arc<RwLock<Result<Opened, Halt>>>,
}

struct Opened {
    device: Arc<Device>,
    idle: Mutex<Vec<Feeder>>,
}

impl Gpu {
    /// How many engines keep a GPU busy. More would only take more of its memory.
    pub const ENGINES: usize = 2;

    /// Opens an adapter, and has it run long loops and a few tasks whose results are known.
    pub fn open(adapter: &Adapter, tuning: GpuTuning, cancel: &CancelToken) -> Result<Self, Halt> {
        let opened =
            Opened::new(adapter, tuning, cancel).map_err(|halt| adapter.blame("cannot be used", halt))?;
        Ok(Self { adapter: adapter.clone(), tuning, opened: Arc::new(RwLock::new(Ok(opened))) })
    }

    /// Lends `work` a feeder that no other thread has, and its device.
    pub(crate) fn lend<T>(
        &self,
        work: impl FnOnce(&mut Feeder, &Device) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        self.opened.read().unwrap_or_else(PoisonError::into_inner).as_ref().map_err(Halt::clone)?.lend(work)
    }

    /// Replaces the device if it has failed. Of the engines that shared it, the first opens the next.
    pub(super) fn recover(&self, cancel: &CancelToken) {
        let is_sound =
            |opened: &Result<Opened, Halt>| opened.as_ref().is_ok_and(|it| it.device.check().is_ok());
        if is_sound(&self.opened.read().unwrap_or_else(PoisonError::into_inner)) {
            return;
        }
        let mut opened = self.opened.write().unwrap_or_else(PoisonError::into_inner);
        if !is_sound(&opened) {
            *opened = Err(Halt::Failed("it was closed".into()));
            *opened = Opened::new(&self.adapter, self.tuning, cancel).map_err(|halt| match halt {
                // The next task may have a token that is not cancelled, and must then open it.
                Halt::Cancelled(_) => Halt::Failed("it was closed".into()),
                failed => failed,
            });
        }
    }
}

impl Opened {
    fn new(adapter: &Adapter, tuning: GpuTuning, cancel: &CancelToken) -> Result<Self, Halt> {
        let device = Arc::new(pollster::block_on(Device::open(&adapter.find()?, tuning))?);
        let opened = Self { device, idle: Mutex::default() };
        opened.lend(|feeder, device| drive(device, feeder.self_test(cancel)))?;
        Ok(opened)
    }

    fn lend<T>(&self, work: impl FnOnce(&mut Feeder, &Device) -> Result<T, Halt>) -> Result<T, Halt> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut feeder = spare.unwrap_or_else(|| Feeder::new(self.device.clone()));
        work(&mut feeder, &self.device).inspect(|_| idle().push(feeder))
    }
}
