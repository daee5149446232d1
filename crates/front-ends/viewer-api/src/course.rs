//! The methods of a first course: one run, frame by frame, and many runs compared.
//!
//! A long run's frames would take hundreds of megabytes. So a page asks once for the outline, and then for the frames
//! that it is about to show, which are found by making the same run again.

use std::ops::ControlFlow;

use queens_library::course::{Tunable, Tuning};
use queens_library::{CancelToken, Comparer, Comparison, Error, Frame, Method, Moment, Solver};
use serde::{Deserialize, Serialize};

use crate::count::CountProgress;
use crate::request::{at_most, position_with};
use crate::watch::{MAX_STEPS, MAX_TRACED};

const MAX_FRAMES: usize = 1000;
const MAX_RUNS: usize = 1_000_000;

position_with! {
    pub struct RunRequest {
        method: String,
        seed: Option<u64>,
        start: Option<Vec<u32>>,
        #[serde(default)]
        options: Tuning,
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FramesRequest {
    run: RunRequest,
    from: usize,
    count: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CompareRequest {
    n: usize,
    methods: Option<Vec<String>>,
    runs: Option<usize>,
    seed: Option<u64>,
    #[serde(default)]
    options: Tuning,
}

/// Each list has an entry for each frame, or is empty if the method has no such figure.
#[derive(Default, Serialize)]
pub struct Outline {
    step: Vec<&'static str>,
    attacks: Vec<u64>,
    temperature: Vec<f32>,
    mean: Vec<f32>,
    is_cut: bool,
}

#[derive(Serialize)]
pub struct Frames {
    frames: Vec<Frame>,
}

#[derive(Serialize)]
pub struct Compared {
    #[serde(flatten)]
    comparison: Comparison,
    csv: String,
    svg: String,
}

/// What a chart of a whole run needs.
pub fn outline(run: RunRequest, cancel: &CancelToken) -> Result<Outline, Error> {
    let mut outline = Outline::default();
    outline.is_cut = run.watch(MAX_STEPS + 1, cancel, |_, moment| {
        let frame = moment.outline();
        outline.step.push(frame.step);
        outline.attacks.extend(frame.attacks);
        outline.temperature.extend(frame.temperature.map(|temperature| temperature as f32));
        outline.mean.extend(frame.mean.map(|mean| mean as f32));
    })?;
    Ok(outline)
}

/// Some frames of a run, in full.
pub fn frames(
    FramesRequest { run, from, count }: FramesRequest,
    cancel: &CancelToken,
) -> Result<Frames, Error> {
    let end =
        at_most("the first frame", from, MAX_STEPS)? + at_most("the number of frames", count, MAX_FRAMES)?;
    let mut frames = Vec::new();
    run.watch(end, cancel, |index, moment| frames.extend((index >= from).then(|| moment.frame())))?;
    Ok(Frames { frames })
}

/// Each method over many runs. `on_progress` is called several times a second.
pub fn compare(
    CompareRequest { n, methods, runs, seed, options }: CompareRequest,
    cancel: &CancelToken,
    on_progress: &dyn Fn(CountProgress),
) -> Result<Compared, Error> {
    let mut comparer = Comparer::new(at_most("the board's size", n, MAX_TRACED)?).tuning(options);
    if let Some(names) = methods {
        comparer =
            comparer.methods(names.iter().map(|name| name.parse()).collect::<Result<Vec<Method>, _>>()?);
    }
    if let Some(runs) = runs {
        comparer = comparer.runs(at_most("the number of runs", runs, MAX_RUNS)? as u64);
    }
    let comparer = seed.into_iter().fold(comparer, Comparer::seed).cancel_token(cancel);
    let comparison = comparer.run_with_progress(|progress| on_progress(progress.into()))?;
    Ok(Compared { csv: comparison.csv(), svg: comparison.svg(), comparison })
}

impl RunRequest {
    /// Shows `see` the first `most` moments with their numbers, and tells whether the run has more.
    fn watch(
        mut self,
        most: usize,
        cancel: &CancelToken,
        mut see: impl FnMut(usize, &Moment),
    ) -> Result<bool, Error> {
        let puzzle = self.take_position().puzzle_up_to(MAX_TRACED)?;
        let solver = Solver::for_puzzle(&puzzle).method(self.method.parse()?).tuning(self.options);
        let solver = self.seed.into_iter().fold(solver, Solver::seed);
        let solver = self.start.into_iter().fold(solver, Solver::start).cancel_token(cancel);
        let (mut seen, mut has_more) = (0, false);
        let outcome = solver.watch(|moment| {
            if seen == most {
                has_more = true;
                return ControlFlow::Break(());
            }
            see(seen, moment);
            seen += 1;
            ControlFlow::Continue(())
        });
        match outcome {
            // The last frame says that a run gave up, and why.
            Ok(_) | Err(Error::GaveUp(_)) => Ok(has_more),
            Err(Error::Cancelled) if has_more => Ok(true),
            Err(error) => Err(error),
        }
    }
}
