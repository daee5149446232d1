//! Which tasks to time, and what their times say of the whole.
//!
//! The plan is cut into equal slices of guessed cost, and one task is drawn from each. What it really
//! takes, over what was guessed, corrects the guess for its slice.

use queens_count::colour_split::Plan;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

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
