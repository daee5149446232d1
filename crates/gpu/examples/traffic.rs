//! What a whole count would ask of a GPU, from a sample that even a software adapter can run. `docs/gpu.md`
//! works out the bottleneck from it.
//!
//! `traffic N SAMPLES` draws tasks by cost. Of each it keeps the heavy colour's whole stored side, since that
//! decides how many tests are skipped, but only a few groups of probes.

use std::error::Error;

use queens_count::colour_split::{Engine, Join, Plan, RankedSet, Region, Side, Task};
use queens_count::{CancelToken, Size};
use queens_gpu::Gpu;

const PROBE_COLUMNS: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let numbers: Vec<usize> =
        std::env::args().skip(1).map(|number| number.parse()).collect::<Result<_, _>>()?;
    let [n, samples] = numbers[..] else { return Err("usage: traffic N SAMPLES".into()) };
    let (plan, cancel) = (Plan::for_campaign(Size::new(n)?, Join::Tree), CancelToken::new());
    let adapter = queens_gpu::adapters().into_iter().next().ok_or("there is no adapter")?;
    let (mut engine, mut totals) = (Gpu::open(&adapter, &cancel)?.engine(Gpu::AMPLE_MEMORY), [0.0; 6]);
    for sample in 0..samples {
        let (number, cost) =
            plan.task_at((sample as f64 + 0.5) / samples as f64).ok_or("there are no tasks")?;
        let whole = plan.task(number).region();
        let [_, probes] = Side::heavy(whole);
        let step = probes.columns.len().div_ceil(PROBE_COLUMNS);
        let few: Vec<RankedSet> = probes.columns.iter().skip(step / 2).step_by(step).copied().collect();
        let mut part = Region { odd_rows: &whole.odd_rows[whole.odd_rows.len() / 2..][..1], ..whole };
        part.columns[probes.lattice.columns.parity as usize] = &few;
        engine.compute(&Task::of_region(part), &cancel)?;

        let (traffic, cells) = (engine.take_traffic(), part.cells().into());
        let scale = plan.cost() / samples as f64 / cost * whole.cells() as f64 / part.cells() as f64;
        let [dense, sparse] = traffic.pairs;
        let counts = [cells, dense, sparse, traffic.bytes_tested, traffic.matches[0], traffic.matches[1]];
        totals.iter_mut().zip(counts).for_each(|(total, count)| *total += scale * count as f64);
    }
    let names =
        ["cells", "pairs, dense", "pairs, sparse", "bytes tested", "matches, dense", "matches, sparse"];
    println!("{:16} {:>9} {:>9}", format!("n = {n}"), "in all", "per task");
    for (name, total) in names.iter().zip(totals) {
        println!("{name:16} {total:9.1e} {:9.1e}", total / plan.len() as f64);
    }
    Ok(())
}
