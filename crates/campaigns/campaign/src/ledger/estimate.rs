//! The total, estimated from the tasks done so far.
//!
//! Workers take tasks in random order, so those are a random sample. Neighbours have similar values, so
//! the sample is stratified: each run of tasks is scaled up on its own.

use super::{Stretch, Stretches};

/// A stratum with fewer known values would understate its error.
const LEAST_SAMPLE: u64 = 16;

/// An estimate of the number of solutions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The likeliest value.
    pub value: f64,
    /// The truth is usually within two of these. It is 0 once every task has a value.
    pub standard_error: f64,
}

impl Stretches {
    /// There is none until enough tasks have values.
    pub(super) fn estimate(&self) -> Option<Estimate> {
        let (known, whole) = (|stretch: &Stretch| stretch.done + stretch.once, self.whole());
        if known(&whole) < LEAST_SAMPLE.min(whole.tasks) {
            return None;
        }
        // Cutting by length, not by where the sample happens to fall, keeps the estimate unbiased.
        let mut strata = self.stretches().to_vec();
        while strata.len() > 1
            && strata.iter().any(|stratum| known(stratum) < LEAST_SAMPLE.min(stratum.tasks))
        {
            strata = strata
                .chunks(2)
                .map(|pair| pair.iter().fold(Stretch::default(), |sum, &one| sum + one))
                .collect();
        }
        let (mut value, mut variance) = (0.0, 0.0);
        for stratum in &strata {
            let (all, known, sum) = (stratum.tasks as f64, known(stratum) as f64, stratum.sum as f64);
            value += sum * (all / known);
            if known < all {
                let spread = (stratum.squares - sum * sum / known).max(0.0) / (known - 1.0);
                variance += all * (all - known) * spread / known;
            }
        }
        Some(Estimate { value, standard_error: variance.sqrt() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Shuffle, State};

    #[test]
    fn the_error_bar_holds_the_truth_about_as_often_as_it_should() {
        let value = |task: u64| u128::from(task * (task % 7) * (task % 11));
        let truth = (0..5000).map(value).sum::<u128>() as f64;
        let estimate = |seed, known| {
            let mut stretches = Stretches::new(5000);
            for task in Shuffle::new(5000, seed).take(known) {
                stretches.replace(task, 1.0, [State::Missing, State::Done(value(task))]);
            }
            stretches.estimate()
        };
        let within = |errors: f64| {
            let estimates = (0..200).map(|seed| estimate(seed, 400).unwrap());
            estimates.filter(|found| (found.value - truth).abs() < errors * found.standard_error).count()
        };
        assert!((115..=155).contains(&within(1.0)) && within(2.0) >= 180);
        assert_eq!(estimate(0, 15), None);
        assert_eq!(estimate(0, 5000), Some(Estimate { value: truth, standard_error: 0.0 }));
    }
}
