//! The options of the methods, which a solver and a comparer share.

use serde::Deserialize;

use crate::{Error, Method};

/// Each field is the option of that name. `None` is its default.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "the builders' functions tell of each")]
pub struct Tuning {
    pub sideways: Option<u64>,
    pub restarts: Option<u64>,
    pub max_steps: Option<u64>,
    pub temperature: Option<f64>,
    pub cooling: Option<f64>,
    pub population: Option<usize>,
    pub mutation: Option<f64>,
}

/// A builder that can take all the options at once, as front ends have them.
pub trait Tunable {
    /// In place of those that were set.
    #[must_use]
    fn tuning(self, tuning: Tuning) -> Self;
}

impl Tuning {
    /// Refuses an option that none of `methods` would heed.
    pub(crate) fn check_suits(&self, methods: &[Method]) -> Result<(), Error> {
        let given = [
            ("sideways", self.sideways.is_some(), "sideways moves"),
            ("restarts", self.restarts.is_some(), "restarts"),
            ("max_steps", self.max_steps.is_some(), "a limit on steps"),
            ("temperature", self.temperature.is_some(), "a temperature"),
            ("cooling", self.cooling.is_some(), "a rate of cooling"),
            ("population", self.population.is_some(), "a population"),
            ("mutation", self.mutation.is_some(), "a chance of mutation"),
        ];
        for (name, is_given, words) in given {
            let takes = |method: Method| method.options().contains(&name);
            if is_given && !methods.iter().copied().any(takes) {
                return Err(unsuited(words, methods, takes));
            }
        }
        Ok(())
    }
}

/// None of the `chosen` methods `takes` an option.
pub(super) fn unsuited(option: &str, chosen: &[Method], takes: impl Fn(Method) -> bool) -> Error {
    let takers: Vec<_> = Method::COURSE.iter().filter(|&&method| takes(method)).map(|it| it.name()).collect();
    let fault = match chosen {
        [] => format!("a method must be chosen for {option}"),
        [method] => format!("the {method} method does not take {option}"),
        _ => format!("none of these methods takes {option}"),
    };
    Error::Invalid(format!("{fault}; use {}", takers.join(" or ")))
}

/// The functions of a builder that has a field `tuning`.
macro_rules! tuning_options {
    () => {
        crate::solve::tuning_options! {
            /// Lets hill climbing make this many moves in a row that gain nothing. The default is 0.
            sideways: u64,
            /// Lets a local method start afresh this many times when it is stuck. The default is 0.
            restarts: u64,
            /// Gives up after this many steps, over all starts. The default is 10,000 a start for min-conflicts and 1,000
            /// for genetic. The other methods end by themselves.
            max_steps: u64,
            /// Annealing's temperature at the start. The default is 1, and the search is frozen below 0.05.
            temperature: f64,
            /// What each step of annealing multiplies the temperature by. The default is 1 - 1 / (16 n²).
            cooling: f64,
            /// The boards in each of the genetic method's generations, from 2 to 4,000. The default is 100.
            population: usize,
            /// The chance that the genetic method moves a queen of a child at random. The default is 0.8.
            mutation: f64,
        }
    };
    ($($(#[$doc:meta])* $name:ident: $kind:ty,)+) => {$(
        $(#[$doc])*
        pub fn $name(mut self, $name: $kind) -> Self {
            self.tuning.$name = Some($name);
            self
        }
    )+};
}

pub(crate) use tuning_options;
