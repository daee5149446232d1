//! Which tasks to time, and what their times say of the whole.
//!
//! The plan is cut into equal slices of guessed cost, and one task is drawn from each. What it really
//! takes, over what was guessed, corrects the guess for its slice.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::{Plan, Task};
use crate::colour_split::RankedSet;

/// A task from each of `samples` equal slices of the plan's cost, with its guessed cost.
pub fn draws(plan: &Plan, samples: u32, seed: u64) -> impl Iterator<Item = (u64, f64)> {
    let mut random = Pcg64::seed_from_u64(seed);
    (0..samples).map(move |slice| {
        let share = (f64::from(slice) + random.next_u64() as f64 / u64::MAX as f64) / f64::from(samples);
        plan.task_at(share).expect("a whole count has tasks")
    })
}

/// The plan's time and its standard error, from each draw's time over its guess.
pub fn hours(plan: &Plan, corrections: &[f64]) -> [f64; 2] {
    mean_and_error(corrections).map(|correction| correction * plan.cost() / 3600.0)
}

/// Up to `most` of a task's sets of even columns, from all over its list.
pub fn some_columns(task: &Task<'_>, most: usize) -> Vec<RankedSet> {
    let all = task.region().columns[0];
    all.iter().rev().step_by(all.len().div_ceil(most)).copied().collect()
}

/// The terms of a task that have those even columns, and its first set of odd rows and of odd columns. With one
/// column set it is over at once, and makes a GPU compile the task's kernels.
pub fn small_part<'a>(task: &Task<'a>, even_columns: &'a [RankedSet]) -> Task<'a> {
    let mut region = task.region();
    (region.odd_rows, region.columns) = (&region.odd_rows[..1], [even_columns, &region.columns[1][..1]]);
    task.part(region)
}

/// A stride that visits each of `len` places once, and spreads any run of visits evenly.
pub fn golden_stride(len: u64) -> u64 {
    fn gcd(a: u64, b: u64) -> u64 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    ((len as f64 * 0.618_033_988_75) as u64..len).find(|&stride| gcd(stride, len) == 1).unwrap_or(1)
}

/// With one draw from each slice, the differences between neighbours stand in for the spread within one.
fn mean_and_error(draws: &[f64]) -> [f64; 2] {
    let len = draws.len() as f64;
    let variance =
        draws.windows(2).map(|pair| (pair[1] - pair[0]).powi(2)).sum::<f64>() / (2.0 * (len - 1.0));
    [draws.iter().sum::<f64>() / len, (variance / len).sqrt()]
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_error_comes_from_neighbours() {
        assert_eq!(super::mean_and_error(&[2.0; 8]), [2.0, 0.0]);
        assert_eq!(super::mean_and_error(&[1.0, 3.0]), [2.0, 1.0]);
    }
}
