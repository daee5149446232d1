//! Drives work on a device from a thread that may block.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use queens_count::colour_split::Halt;

use crate::device::Device;

/// Submissions take a fraction of a second, so a device that needs this long has hung.
const PATIENCE: Duration = Duration::from_secs(120);

/// Runs `work`, which must await nothing but the replies of `device`.
pub(crate) fn drive<T>(device: &Device, work: impl Future<Output = Result<T, Halt>>) -> Result<T, Halt> {
    drive_within(PATIENCE, device, work)
}

pub(crate) fn drive_within<T>(
    patience: Duration,
    device: &Device,
    work: impl Future<Output = Result<T, Halt>>,
) -> Result<T, Halt> {
    let mut work = pin!(work);
    loop {
        match work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(outcome) => return outcome,
            Poll::Pending => wait(device, patience)?,
        }
    }
}

/// For all that has been submitted so far.
fn wait(device: &Device, patience: Duration) -> Result<(), Halt> {
    let latest = wgpu::PollType::Wait { submission_index: None, timeout: Some(patience) };
    let answers = || device.inner.poll(latest).is_ok();
    // wgpu panics if the device is lost during the wait.
    if catch_unwind(AssertUnwindSafe(answers)).map_err(|_| device.fail("the device was lost"))? {
        return Ok(());
    }
    // Dropping a queue waits for its device with no limit, so this one must never be dropped.
    std::mem::forget(device.queue.clone());
    Err(device.fail("the device does not answer"))
}
