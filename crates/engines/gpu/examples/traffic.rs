//! What a whole count would ask of a GPU, from a sample that even a software adapter can run.
//! `docs/developing/gpu-method.md` works out the bottleneck from it.
//!
//! `traffic N SAMPLES` draws whole tiles by cost.

use std::error::Error;

use queens_board::CancelToken;
use queens_count::Size;
use queens_count::colour_split::{Grain, Join, Joiner, Plan, sample};
use queens_gpu::{Gpu, GpuEngine, Traffic};

const FIGURES: [&str; 5] = ["tests for levels", "tests for heads", "heads", "steps", "lists with heads"];

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [n, samples] = &args[..] else { return Err("usage: traffic N SAMPLES".into()) };
    let (size, samples, cancel) = (Size::new(n.parse()?)?, samples.parse::<u32>()?, CancelToken::new());
    let plan = Plan::new(size, Join::Star, Grain { even_rows: 1, odd_rows: 1, columns: 1 });
    let adapter = queens_gpu::adapters().into_iter().next().ok_or("there is no adapter")?;
    let mut engine = GpuEngine::new(&Gpu::open(&adapter, Default::default(), &cancel)?, u64::MAX);
    let (mut totals, mut host_times) = ([0.0; FIGURES.len()], Vec::new());
    for (number, cost) in sample::draws(&plan, samples, 0) {
        engine.compute(&plan.task(number), &cancel)?;
        let traffic @ Traffic { tested, heads, steps, lists, .. } = engine.take_traffic();
        for (total, figure) in totals.iter_mut().zip([tested[0], tested[1], heads, steps, lists]) {
            *total += figure as f64 * plan.cost() / f64::from(samples) / cost;
        }
        host_times.extend(traffic.submitting.checked_div(traffic.dispatches as u32));
    }
    FIGURES.iter().zip(totals).for_each(|(name, total)| println!("{name:16} {total:9.2e}"));
    // A software adapter's threads sometimes take the core from under the host, so a mean would mislead.
    host_times.sort();
    let median = host_times.get(host_times.len() / 2).ok_or("no tile had any work")?;
    println!("In the median tile, the host took {median:.1?} for each dispatch.");
    Ok(())
}
