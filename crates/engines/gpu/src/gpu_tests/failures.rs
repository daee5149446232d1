//! A device that fails or answers wrongly must never yield a number.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use queens_count::colour_split::Constraints;

use super::*;
use crate::buffers::Buffer;
use crate::counters::SUBTOTALS;
use crate::kernel::Kernel;
use crate::native::blocking::drive_within;
use crate::stream::{Dispatch, Stream};
use crate::{Gpu, GpuEngine};

fn cause(outcome: Result<impl Sized, Halt>) -> String {
    match outcome {
        Err(Halt::Failed(cause)) => cause,
        _ => panic!("there was no failure"),
    }
}

fn tested() -> Gpu {
    Gpu::open(&ADAPTER, GpuTuning::default(), &never()).unwrap()
}

/// An engine, and the causes when it begins a task again.
fn retrying(gpu: &Gpu) -> (GpuEngine, Receiver<String>) {
    let (sender, causes) = channel();
    (GpuEngine::new(gpu, u64::MAX).reporting(move |cause| drop(sender.send(cause.to_owned()))), causes)
}

fn device_of(gpu: &Gpu) -> Arc<Device> {
    gpu.lend(|feeder, _| Ok(feeder.stream.device.clone())).unwrap()
}

fn twelve() -> Plan {
    plan(12, Join::Star, [64, 64, 64])
}

#[test]
fn an_adapter_that_answers_wrongly_is_refused() {
    // The first of the known tasks uses this one.
    let tails = Kernel::Tails(6);
    for (kernel, edit, expected) in [
        (Kernel::Loops, ["step < job.inner", "step < min(job.inner, 65535u)"], "cut them short"),
        (Kernel::Loops, ["fn work", "nonsense fn work"], "parsing error"),
        (Kernel::Fixed, ["work(place, thread, width);", "if place.y == 1u { return; }"], "workgroups"),
        (tails, ["+ gap != column", "+ gap + 1u != column"], "the self-test failed"),
        (tails, ["place], added)", "place], added & 0xfffffffdu)"], "does not add up"),
        (tails, ["var strays = 0u;", "var strays = 1u;"], "subgroups=0"),
    ] {
        let device = open(GpuTuning::default());
        spoil(&device, kernel, edit);
        let cause = cause(drive(&device, Feeder::new(device.clone()).self_test(&never())));
        assert!(cause.contains(expected), "{expected}: {cause}");
    }
}

#[test]
fn a_device_that_is_lost_midway_is_dropped_and_opened_again() {
    let (gpu, plan) = (tested(), twelve());
    let (task, lost) = (dearest(&plan), AtomicBool::new(false));
    let (device, expected) = (Arc::downgrade(&device_of(&gpu)), Ok(on_the_cpu(&task)));
    // It stays idle, and must not keep the lost device either.
    let mut bystander = retrying(&gpu).0;
    assert_eq!(bystander.compute(&task, &never()), expected);
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                let mut engine = retrying(&gpu).0;
                while device.strong_count() > 0 {
                    assert_eq!(engine.compute(&task, &never()), expected);
                    // The first to finish a task takes the device from under the other.
                    if !lost.swap(true, Relaxed) {
                        device.upgrade().unwrap().inner.destroy();
                    }
                }
            });
        }
    });
    assert_eq!(bystander.compute(&task, &never()), expected);
}

/// Dropping a queue waits for its work, and then calls back.
#[test]
fn nothing_waits_for_a_device_that_has_hung() {
    let (device, (sender, waited)) = (open(GpuTuning::default()), channel());
    let mut feeder = Feeder::new(device.clone());
    let failure = cause(drive_within(Duration::from_millis(1), &device, feeder.run_loops([1 << 6, 1 << 20])));
    assert_eq!(failure, "the device does not answer");
    device.queue.on_submitted_work_done(move || _ = sender.send(()));
    drop((feeder, device));
    assert!(waited.try_recv().is_err());
}

/// The counters then hold just what the same work added before.
#[test]
fn a_dropped_submission_is_noticed() {
    let device = open(GpuTuning::default());
    let mut feeder = Feeder::new(device.clone());
    drive(&device, feeder.run_loops([1, 1])).unwrap();
    spoil(&device, Kernel::Loops, ["    run(place, thread, 1u);", ""]);
    assert_eq!(cause(drive(&device, feeder.run_loops([1, 1]))), "it ran 0 of 1 workgroups");
}

#[test]
fn a_failed_allocation_is_retried() {
    let (gpu, plan) = (tested(), twelve());
    let too_large = |feeder: &mut Feeder, device: &Device| {
        feeder.stream.reserve(Buffer::Table(0), device.inner.limits().max_buffer_size as usize / 4);
        Ok(())
    };
    gpu.lend(too_large).unwrap();
    let ((mut engine, causes), task) = (retrying(&gpu), dearest(&plan));
    assert_eq!(engine.compute(&task, &never()), Ok(on_the_cpu(&task)));
    assert_eq!((engine.take_traffic().retries, causes.try_iter().count()), (1, 1));
}

#[test]
fn a_failure_that_comes_back_is_reported() {
    let (plan, puzzle) = (twelve(), queens_board::Puzzle::new(12).unwrap().block_main_diagonals());
    let constraints = &Constraints::of(&puzzle).unwrap();
    let task = Task::of_region(Region { constraints, ..dearest(&plan).region() });
    let failure = cause(retrying(&tested()).0.compute(&task, &never()));
    assert!(failure.ends_with("and then again: a GPU counts only a blank board of queens"), "{failure}");
}

#[test]
fn a_cell_that_could_overflow_is_an_error() {
    let mut rig =
        Rig::on(&open(GpuTuning::default())).narrowed(|capacity| Capacity { cell_limit: 2, ..capacity });
    assert_eq!(cause(rig.compute(&dearest(&twelve()))), "a cell is too large to multiply");
}

/// With the least room that the host accepts, only the device finds out.
#[test]
fn a_list_that_cannot_be_split_is_reported() {
    let plan = plan(25, Join::Star, [1, 1, 1]);
    let overflows = |blocks: u64| {
        let mut rig = Rig::on(&DEVICE).narrowed(move |capacity| Capacity { blocks, ..capacity });
        let failure = cause(rig.compute(&plan.task(plan.task_at(0.3).unwrap().0)));
        assert!(failure.ends_with("needs more memory than was allowed"), "{failure}");
        rig.take_traffic().overflows > 0
    };
    assert!(!overflows(1) && (40..200).step_by(5).any(overflows));
}

#[test]
fn a_cancelled_task_leaves_nothing_behind() {
    let (mut engine, cancel, long) = (retrying(&tested()).0, never(), plan(24, Join::Star, [16, 128, 256]));
    let task = long.task(long.task_at(0.5).unwrap().0);
    std::thread::scope(|scope| {
        scope.spawn(|| (std::thread::sleep(Duration::from_millis(300)), cancel.cancel()));
        assert!(matches!(engine.compute(&task, &cancel), Err(Halt::Cancelled(_))));
    });
    let plan = twelve();
    assert_eq!(engine.compute(&dearest(&plan), &never()), Ok(on_the_cpu(&dearest(&plan))));
}

/// Sums near the limit from every thread: the carries of `add_to`, which real tasks of test size never reach.
#[test]
fn wide_sums_carry() {
    let (device, places) = (open(GpuTuning::default()), 1024);
    spoil(&device, Kernel::Dot, ["let cells = vec2u(", "let cells = vec2u(0xfedcbau, 0xabcdefu) | vec2u("]);
    let mut stream = Stream::new(device.clone());
    (0..2).for_each(|colour| stream.clear(Buffer::Table(colour), 256 * places));
    let (job, data) = (&[places as u32, 1 << 24], stream.attach(&vec![0x4444_4444; 2 * (places + 17)]));
    let buffers = [Buffer::Table(0), Buffer::Table(1), Buffer::Level(0)];
    stream.dispatch(Dispatch { kernel: Kernel::Dot, job, data, buffers, grid: [4, 1] });
    let counters = drive(&device, stream.finish()).unwrap().counters;
    assert_eq!(counters[SUBTOTALS], 0xfedcba * 0xabcdef * 16 * 16 * places as u128);
}
