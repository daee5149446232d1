//! A device that fails or answers wrongly must never yield a number.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64};
use std::sync::mpsc::{Receiver, channel};

use queens_count::colour_split::Halt;

use super::*;
use crate::blocking::drive;
use crate::device::Device;
use crate::kernel::{Kernel, counter};
use crate::stream::{Buffer, Stream};

fn cause(outcome: Result<impl Sized, Halt>) -> String {
    match outcome {
        Err(Halt::Failed(cause)) => cause,
        _ => panic!("there was no failure"),
    }
}

fn refusal(edit: fn(String) -> String) -> String {
    cause(Gpu::open_with(&ADAPTER, Setup { edit, ..Setup::default() }, &never()))
}

/// An engine that may begin a task again, and the causes when it does.
fn retrying(gpu: &Gpu, narrow: impl Fn(&mut Limits) + Send + 'static) -> (GpuEngine, Receiver<String>) {
    let (sender, causes) = channel();
    (engine(gpu, narrow).reporting(move |cause| drop(sender.send(cause.to_owned()))), causes)
}

fn device_of(gpu: &Gpu) -> Arc<Device> {
    gpu.lend(Join::Tree, &never(), |stream| Ok(stream.device.clone())).unwrap()
}

/// Its task 0 has most of the 14,200 solutions.
fn twelve() -> Plan {
    plan(12, Join::Tree, [64, 64, 64])
}

#[test]
fn an_adapter_that_answers_wrongly_is_refused() {
    let cut_loops = refusal(|source| source.replace("step < job.inner", "step < min(job.inner, 65535u)"));
    assert!(cut_loops.contains("cut them short"), "{cut_loops}");
    let wrong_test =
        refusal(|source| source.replace("~(rising | falling)", "~(rising | falling) & vec4u(0xfffeffffu)"));
    assert!(wrong_test.contains("the self-test failed"), "{wrong_test}");
    let lost_additions = refusal(|source| source.replace("cells.w], tally.w)", "cells.w], tally.w & 1u)"));
    assert!(lost_additions.contains("does not add up"), "{lost_additions}");
    let idle = refusal(|source| source.replace("if thread == 0u {", "if thread == 0u && place.x != 1u {"));
    assert!(idle.contains("workgroups"), "{idle}");
    let broken = refusal(|source| source + "nonsense");
    assert!(broken.contains("cannot be used"), "{broken}");
}

#[test]
fn a_star_join_that_answers_wrongly_is_refused() {
    type Edit = fn(String) -> String;
    let edits: [(Edit, &str); 4] = [
        (|source| source.replace("(gap != max(", "(gap + 1u != max("), "the self-test failed"),
        (|source| source.replace("place], added)", "place], added & 0xfffffffdu)"), "does not add up"),
        (
            |source| {
                source.replace(
                    "tested = plus(tested, vec2u(total",
                    "add_to(WORKGROUPS, 0u, vec2u(1u, 0u)); tested = plus(tested, vec2u(total",
                )
            },
            "workgroups",
        ),
        (
            |source| source.replace("    check_exchange(thread);", "add_to(MISLAID, 0u, vec2u(1u, 0u));"),
            "subgroups=0",
        ),
    ];
    for (edit, expected) in edits {
        let gpu = open(Setup { edit, ..Setup::default() });
        let cause = cause(gpu.lend(Join::Star, &never(), |_| Ok(())));
        assert!(cause.contains(expected), "{cause}");
    }
}

#[test]
#[ignore = "it is slow on a software adapter"]
fn a_device_that_is_lost_midway_is_dropped_and_opened_again() {
    let (gpu, plan) = (open(Setup::default()), twelve());
    let expected = on_the_cpu(&plan.task(0));
    let (device, lost) = (Arc::downgrade(&device_of(&gpu)), AtomicBool::new(false));
    // It stays idle, and must not keep the lost device either.
    let mut bystander = engine(&gpu, |_| ());
    compare(&mut bystander, &plan.task(0));
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                let (mut engine, _) = retrying(&gpu, |limits| limits.tree.cells = 500);
                while device.strong_count() > 0 {
                    assert_eq!(engine.compute(&plan.task(0), &never()).unwrap(), expected);
                    // The first to finish a task takes the device from under the other.
                    if !lost.swap(true, Relaxed) {
                        device.upgrade().unwrap().inner.destroy();
                    }
                }
            });
        }
    });
    assert_eq!(total(&mut bystander, &plan), 14_200);
}

/// Dropping a queue waits for its work, and then calls back.
#[test]
fn nothing_waits_for_a_device_that_has_hung() {
    static ANSWERS: AtomicBool = AtomicBool::new(true);
    let gpu = open(Setup { answers: || ANSWERS.load(Relaxed), ..Setup::default() });
    let (device, (sender, waited)) = (device_of(&gpu), channel());
    ANSWERS.store(false, Relaxed);
    let failure = cause(retrying(&gpu, |_| ()).0.compute(&twelve().task(0), &never()));
    assert_eq!(failure.matches("the device does not answer").count(), 2, "{failure}");
    device.queue.on_submitted_work_done(move || _ = sender.send(()));
    drop((gpu, device));
    assert!(waited.try_recv().is_err());
}

/// The reply to the submission before is then still there to be read.
#[test]
#[ignore = "it is slow on a software adapter"]
fn a_dropped_submission_is_noticed() {
    static COUNTDOWN: AtomicI64 = AtomicI64::new(-1);
    let gpu = open(Setup { submits: || COUNTDOWN.fetch_sub(1, Relaxed) != 0, ..Setup::default() });
    // The census of a stored side; its storing, which has just as many workgroups; and a batch of tiles.
    for (join, dropped) in [(Join::Tree, 0), (Join::Tree, 1), (Join::Star, 0)] {
        let ((mut engine, causes), plan) = (retrying(&gpu, |_| ()), plan(12, join, [64, 64, 64]));
        compare(&mut engine, &plan.task(1));
        COUNTDOWN.store(dropped, Relaxed);
        compare(&mut engine, &plan.task(0));
        assert!(causes.try_recv().unwrap().contains("workgroups"));
    }
}

#[test]
fn a_failed_allocation_is_retried() {
    let gpu = open(Setup::default());
    let too_large = |stream: &mut Stream| {
        stream.reserve(Buffer::Table(0), stream.device.inner.limits().max_buffer_size as usize / 4);
        Ok(())
    };
    gpu.lend(Join::Tree, &never(), too_large).unwrap();
    let (mut engine, _) = retrying(&gpu, |_| ());
    compare(&mut engine, &twelve().task(0));
    assert_eq!(engine.take_traffic().retries, 1);
}

#[test]
#[ignore = "it is slow on a software adapter"]
fn a_failure_that_comes_back_is_reported() {
    let gpu = open(Setup::default());
    for &join in Join::ALL {
        let plan = plan(14, join, [1, 1, 64]);
        let task = plan.task(plan.task_at(0.5).unwrap().0);
        let failure = |narrow: fn(&mut Limits)| cause(retrying(&gpu, narrow).0.compute(&task, &never()));
        let no_room = failure(|limits| (limits.tree.placements, limits.star.masks) = (1, 1));
        assert!(no_room.ends_with("needs more memory than was allowed"), "{no_room}");
        let large_cell = failure(|limits| (limits.tree.cell_limit, limits.star.cell_limit) = (2, 2));
        assert!(large_cell.contains("and then again: a cell is too large"), "{large_cell}");
    }
}

/// With the least room that the host accepts, only the device finds out.
#[test]
fn a_list_that_cannot_be_split_is_reported() {
    let plan = plan(25, Join::Star, [1, 1, 1]);
    let overflows = |masks: u64| {
        let (mut engine, _) = retrying(&GPU, move |limits| limits.star.masks = masks);
        let failure = cause(engine.compute(&plan.task(plan.task_at(0.3).unwrap().0), &never()));
        assert!(failure.ends_with("needs more memory than was allowed"), "{failure}");
        engine.take_traffic().star.overflows > 0
    };
    assert!((200..3000).step_by(50).any(overflows));
}

#[test]
#[ignore = "it is slow on a software adapter"]
fn a_cancelled_task_leaves_nothing_behind() {
    for &join in Join::ALL {
        let (mut engine, cancel, long) = (engine(&GPU, |_| ()), never(), plan(24, join, [16, 128, 256]));
        let task = long.task(long.task_at(0.5).unwrap().0);
        whole_counts(&mut engine, [8], join, [64, 64, 64]);
        std::thread::scope(|scope| {
            scope.spawn(|| (std::thread::sleep(std::time::Duration::from_millis(300)), cancel.cancel()));
            while engine.compute(&task, &cancel).is_ok() {}
        });
        assert!(matches!(engine.compute(&task, &cancel), Err(Halt::Cancelled(_))));
        whole_counts(&mut engine, [11], join, [64, 64, 64]);
    }
}

/// Sums near the limit from every thread: the carries of `add_to`, which real tasks of test size never reach.
#[test]
fn wide_sums_carry() {
    let edit = |source: String| {
        source.replace("let cells = vec2u(", "let cells = vec2u(0xfedcbau, 0xabcdefu) | vec2u(")
    };
    let device =
        pollster::block_on(Device::open(&ADAPTER.find().unwrap(), Setup { edit, ..Setup::default() }));
    let device = Arc::new(device.unwrap());
    let (height, width, places) = (4096, 200, 1024);
    let tree_job = [vec![1, height, width, 1 << 24, 0], vec![4; (height + width) as usize], vec![2]].concat();
    let star_job = [vec![places, 1 << 24], vec![0x4444_4444; 2 * (places as usize + 17)]].concat();
    for (kernel, job, workgroups, weighted_terms) in
        [(Kernel::TreeDot, tree_job, 1, 8 * height * width), (Kernel::StarDot, star_job, 4, 16 * 16 * places)]
    {
        let mut stream = Stream::new(device.clone());
        (0..2).for_each(|colour| stream.clear(Buffer::Table(colour), (height * width) as usize));
        stream.dispatch(kernel, &job, &[Buffer::Table(0), Buffer::Table(1)], [workgroups, 1, 1]).unwrap();
        let counters = drive(&device, stream.finish(0)).unwrap().counters;
        assert_eq!(counters[counter::SUBTOTALS], 0xfedcba * 0xabcdef * u128::from(weighted_terms));
    }
}
