//! The figures of a comparison, and their forms as text.

use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::{Method, units};

/// How some methods did on one board.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The side of the board.
    pub n: usize,
    /// The seed used. In JSON it is a string, since it may pass 2^53.
    #[serde(serialize_with = "as_text")]
    pub seed: u64,
    /// In the order in which they were asked for.
    pub methods: Vec<Performance>,
}

/// How one method did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Performance {
    /// Which.
    #[serde(serialize_with = "as_text")]
    pub method: Method,
    /// How many runs there were.
    pub runs: u64,
    /// How many of them found a solution.
    pub solved: u64,
    /// Their share, from 0 to 1.
    pub rate: f64,
    /// The low end of Wilson's 95% interval for that rate. With no randomness, it is the rate itself.
    pub rate_low: f64,
    /// The high end.
    pub rate_high: f64,
    /// The mean steps of the runs that found a solution, if any did.
    pub mean_steps_solved: Option<f64>,
    /// The mean steps of the others, which gave up or proved that there is none.
    pub mean_steps_stuck: Option<f64>,
    /// The mean number of starts in a run: one more than its restarts.
    pub mean_starts: f64,
    /// The mean time of a run, on one core.
    pub mean_seconds: f64,
}

fn as_text<S: Serializer>(value: &impl std::fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

impl Comparison {
    /// A table for people, in lines of text.
    pub fn table(&self) -> String {
        let head =
            ["method", "solved", "95% interval", "steps if solved", "if stuck", "starts", "time a run"];
        let rows = self.methods.iter().map(|it| {
            let [solved, stuck] = [it.mean_steps_solved, it.mean_steps_stuck].map(mean);
            let (rate, starts) = (percent(it.rate), units::number(it.mean_starts));
            [it.method.to_string(), rate, it.interval(), solved, stuck, starts, it.time()]
        });
        units::table(head, rows) + "\n"
    }

    /// For a spreadsheet, with the fields of [`Performance`] as its header.
    pub fn csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        self.methods.iter().try_for_each(|row| writer.serialize(row)).expect("each row is flat");
        String::from_utf8(writer.into_inner().expect("memory takes all that is written")).expect("it is text")
    }

    /// A chart of the rates with their intervals, the steps and the times.
    pub fn svg(&self) -> String {
        super::chart::draw(self)
    }
}

impl Performance {
    pub(super) fn interval(&self) -> String {
        if self.method.is_local() {
            format!("{} to {}", percent(self.rate_low), percent(self.rate_high))
        } else {
            "exact".into()
        }
    }

    pub(super) fn time(&self) -> String {
        units::duration(Duration::from_secs_f64(self.mean_seconds))
    }
}

/// To a tenth, but only none is 0% and only all is 100%.
pub(super) fn percent(share: f64) -> String {
    match share {
        0.0 | 1.0 => format!("{}%", 100.0 * share),
        ..0.0005 => "<0.1%".into(),
        0.9995.. => ">99.9%".into(),
        _ => format!("{:.1}%", 100.0 * share),
    }
}

pub(super) fn mean(steps: Option<f64>) -> String {
    steps.map_or_else(|| "-".into(), units::number)
}

/// Wilson's 95% interval for the chance of success, when `solved` of `runs` succeeded.
pub fn success_interval(solved: u64, runs: u64) -> (f64, f64) {
    const Z: f64 = 1.959_963_984_540_054;
    let (successes, failures) = (solved as f64, runs.saturating_sub(solved) as f64);
    let spread = Z * (successes * failures / runs.max(1) as f64 + Z * Z / 4.0).sqrt();
    let [low, high] =
        [-spread, spread].map(|spread| (successes + Z * Z / 2.0 + spread) / (runs as f64 + Z * Z));
    (if solved == 0 { 0.0 } else { low }, if solved >= runs { 1.0 } else { high })
}

/// Sums of whole numbers, so the order of the runs makes no difference.
#[derive(Clone, Copy, Default)]
pub(super) struct RunSums {
    solved: Steps,
    stuck: Steps,
    starts: u64,
    time: Duration,
}

#[derive(Clone, Copy, Default)]
struct Steps {
    runs: u64,
    sum: u64,
}

impl Steps {
    fn add(&mut self, other: Self) {
        self.runs += other.runs;
        self.sum += other.sum;
    }

    fn mean(self) -> Option<f64> {
        (self.runs > 0).then(|| self.sum as f64 / self.runs as f64)
    }
}

impl RunSums {
    pub fn add_run(&mut self, is_solved: bool, steps: u64, starts: u64) {
        if is_solved { &mut self.solved } else { &mut self.stuck }.add(Steps { runs: 1, sum: steps });
        self.starts += starts;
    }

    /// Adds runs that took this `time`.
    pub fn add(&mut self, other: &Self, time: Duration) {
        self.solved.add(other.solved);
        self.stuck.add(other.stuck);
        self.starts += other.starts;
        self.time += time;
    }

    pub fn runs(&self) -> u64 {
        self.solved.runs + self.stuck.runs
    }

    /// A method with no randomness may have made fewer than `runs`, which stand for the rest.
    pub fn performance(&self, method: Method, runs: u64) -> Performance {
        let (made, solved) = (self.runs() as f64, self.solved.runs * runs / self.runs());
        let rate = solved as f64 / runs as f64;
        let (rate_low, rate_high) =
            if method.is_local() { success_interval(solved, runs) } else { (rate, rate) };
        Performance {
            method,
            runs,
            solved,
            rate,
            rate_low,
            rate_high,
            mean_steps_solved: self.solved.mean(),
            mean_steps_stuck: self.stuck.mean(),
            mean_starts: self.starts as f64 / made,
            mean_seconds: self.time.as_secs_f64() / made,
        }
    }
}
