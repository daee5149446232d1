//! These run the real shaders on the first adapter. `scripts/test-gpu` makes that SwiftShader if there is no GPU.

mod failures;
mod star;

use std::sync::{Arc, LazyLock};

use queens_board::CancelToken;
use queens_board::published;
use queens_count::colour_split::{Grain, Halt, Join, Joiner, Plan, RankedSet, Region, Task, Weights, Worker};
use queens_count::{Kernel, Size};

use queens_plan::GpuTuning;

use crate::device::Device;
use crate::native::blocking::drive;
use crate::star::Capacity;
use crate::{Adapter, Feeder, Traffic, kernel};

static ADAPTER: LazyLock<Adapter> = LazyLock::new(|| {
    crate::adapters()
        .into_iter()
        .next()
        .expect("there is no adapter: `scripts/test-gpu` provides a software one")
});

/// Shared, since compiling the kernels takes longer than most tests.
static DEVICE: LazyLock<Arc<Device>> = LazyLock::new(|| open(GpuTuning::default()));

fn never() -> CancelToken {
    CancelToken::new()
}

fn open(tuning: GpuTuning) -> Arc<Device> {
    Arc::new(pollster::block_on(Device::open(&ADAPTER.find().unwrap(), tuning)).unwrap())
}

/// Gives the device an edited kernel, as a faulty driver might.
fn spoil(device: &Device, kernel: kernel::Kernel, [old, new]: [&str; 2]) {
    let source = kernel.source(device.fit);
    assert!(source.contains(old), "{old}");
    let pipeline = device.compile(source.replace(old, new));
    device.pipelines().insert(kernel, pipeline);
}

/// A feeder whose capacity is narrowed.
struct Rig {
    feeder: Feeder,
    narrow: Box<dyn Fn(Capacity) -> Capacity>,
}

impl Rig {
    fn on(device: &Arc<Device>) -> Self {
        Self { feeder: Feeder::new(device.clone()), narrow: Box::new(|capacity| capacity) }
    }

    fn narrowed(self, narrow: impl Fn(Capacity) -> Capacity + 'static) -> Self {
        Self { narrow: Box::new(narrow), ..self }
    }

    fn take_traffic(&mut self) -> Traffic {
        std::mem::take(&mut self.feeder.stream.traffic)
    }

    fn compute(&mut self, task: &Task<'_>) -> Result<Vec<u128>, Halt> {
        let device = self.feeder.stream.device.clone();
        let capacity = (self.narrow)(Capacity::within(u64::MAX, task.region(), &device));
        drive(&device, self.feeder.compute_within(task, capacity, &never()))
    }
}

fn plan(n: usize, join: Join, [even_rows, odd_rows, columns]: [u16; 3]) -> Plan {
    Plan::new(Size::new(n).unwrap(), join, Grain { even_rows, odd_rows, columns })
}

fn dearest(plan: &Plan) -> Task<'_> {
    (0..plan.len()).map(|number| plan.task(number)).max_by_key(Task::cells).unwrap()
}

fn on_the_cpu(task: &Task<'_>) -> Vec<u128> {
    Worker::new(Kernel::best(), 1 << 28).unwrap().compute(task, &never()).unwrap()
}

/// Checks a task against the CPU, and returns its value.
fn compare(engine: &mut Rig, task: &Task<'_>) -> u128 {
    let subtotals = engine.compute(task).unwrap();
    assert_eq!(subtotals, on_the_cpu(task), "{task:?}");
    subtotals.iter().sum()
}

fn total(engine: &mut Rig, plan: &Plan) -> u128 {
    (0..plan.len()).map(|number| compare(engine, &plan.task(number))).sum()
}

fn whole_counts(engine: &mut Rig, sizes: impl IntoIterator<Item = usize>, join: Join, grain: [u16; 3]) {
    for n in sizes {
        assert_eq!(Some(total(engine, &plan(n, join, grain))), published::solutions(n), "n = {n}");
    }
}

/// A size, and the rows and the columns of a term's dark queens. The first two have cells of 5,688 and 70,692. The
/// others have up to ten queens on a lattice.
const HARD_TERMS: [(usize, [u32; 2]); 5] = [
    (28, [0xf882177, 0xe1b0c5b]),
    (32, [0xf50a10bf, 0xf8b1124f]),
    (28, [0xfb84b5f, 0xc6e3f73]),
    (30, [0x17faaf47, 0x385faf6d]),
    (32, [0xf8c6d3ff, 0xff7a369d]),
];

fn compare_term(engine: &mut Rig, (n, masks): (usize, [u32; 2])) -> u128 {
    let set = |mask: u32, parity: usize| {
        let lines = (0..16).map(|line| ((mask >> (2 * line + parity) & 1) as u16) << line).sum();
        [RankedSet { lines, rank: 0, copies: 1 }]
    };
    let [rows, columns] = masks.map(|mask| [set(mask, 0), set(mask, 1)]);
    let (columns, weights) = ([&columns[0][..], &columns[1]], Weights::ByEvenRows);
    compare(
        engine,
        &Task::of_region(Region {
            n,
            even_rows: &rows[0],
            odd_rows: &rows[1],
            columns,
            weights,
            constraints: &queens_count::colour_split::Constraints::NONE,
        }),
    )
}
