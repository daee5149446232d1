//! Counts of everything but a blank board of queens: constraints, other pieces and the torus.

use queens_count::Size;
use queens_count::colour_split::{Constraints, Plan, fastest_join};
use queens_list::rooks::{self, Forbidden, Ryser};
use queens_list::{Census, Part};
use queens_runtime::machine;

use super::sum::{Assignment, INSTANT, Load, Tally, Watch, golden_stride};
use super::{Counter, Method, Natural};
use crate::{Error, Join, Piece, Puzzle};

/// A search of more than 32 rows is refused if it would take more seconds than this: 1,000 years.
const MILLENNIUM: f64 = 1000.0 * 365.25 * 24.0 * 3600.0;

/// No term of the colour split takes less than this many seconds.
const QUICKEST_TERM: f64 = 2e-10;

/// A count, and how it was reached.
pub(super) struct Counted {
    pub solutions: Natural,
    pub method: Method,
    pub join: Option<Join>,
    pub threads: usize,
    pub work: u128,
}

/// Whether the rotations and reflections of a solution are solutions too.
pub(crate) fn check_symmetric(puzzle: &Puzzle) -> Result<(), Error> {
    let reason = if !puzzle.is_blank() {
        "with given queens or forbidden squares: a rotation moves them"
    } else if puzzle.rules().piece == Piece::Semiqueen {
        "for semiqueens: a quarter turn changes the diagonal along which they attack"
    } else {
        return Ok(());
    };
    Err(Error::Invalid(format!("unique solutions make no sense {reason}")))
}

pub(super) fn count(counter: &Counter, puzzle: &Puzzle, watch: &mut Watch<'_>) -> Result<Counted, Error> {
    let (unique, threads) = (counter.unique, machine::threads(counter.hardware.threads)?);
    if let Some(plan) = forced_plan(counter, puzzle)? {
        let resources = counter.resources(&plan)?;
        return counter.count_plan(plan, resources, watch);
    }
    if queens_list::is_impossible(puzzle) {
        return Ok(by_formula(0.into()));
    }
    if puzzle.rules().piece == Piece::Rook {
        return count_rooks(counter, puzzle, threads, watch);
    }
    if puzzle.is_blank() {
        Size::new(puzzle.size())?;
    }
    let census = Census::new(puzzle, unique).map_err(too_large)?;
    let counted = search_or_split(counter, puzzle, census, watch)?;
    Ok(if unique {
        Counted { solutions: Natural(counted.solutions.0 / Census::CLASS), ..counted }
    } else {
        counted
    })
}

/// The plan that the counter's method or join calls for, if they do.
fn forced_plan(counter: &Counter, puzzle: &Puzzle) -> Result<Option<Plan>, Error> {
    let is_forced = counter.method == Some(Method::ColourSplit) || counter.join.is_some();
    let Some(constraints) = Constraints::of(puzzle).filter(|_| is_forced) else { return Ok(None) };
    let size = Size::new(puzzle.size())?;
    Ok(Some(match counter.join {
        Some(join) => Plan::under(size, join, constraints),
        None => quickest_plan(size, constraints, Join::ALL),
    }))
}

/// The plan without symmetry, if the colour split is the way to count the puzzle.
pub(super) fn plan_for(counter: &Counter, puzzle: &Puzzle) -> Result<Option<Plan>, Error> {
    let unforced = || {
        (counter.method.is_none() && !queens_list::is_impossible(puzzle)).then_some(())?;
        quicker_plan(puzzle, Join::ALL, Census::new(puzzle, false).ok()?.cost())
    };
    Ok(forced_plan(counter, puzzle)?.or_else(unforced))
}

fn count_rooks(
    counter: &Counter,
    puzzle: &Puzzle,
    threads: usize,
    watch: &mut Watch<'_>,
) -> Result<Counted, Error> {
    let (cancel, unique) = (watch.cancel, counter.unique);
    let forbidden = Forbidden::new(puzzle, cancel).map_err(too_large)?;
    let count =
        if unique { Some(rooks::classes(puzzle.size(), cancel)?) } else { forbidden.count(cancel)? };
    if let Some(count) = count {
        return Ok(by_formula(Natural(count)));
    }
    let census = Census::new(puzzle, false).map_err(too_large)?;
    // The guess at a search may be far too low, while Ryser's cost is known.
    match forbidden.ryser().filter(|ryser| ryser.cost() < 10.0 * census.cost()) {
        Some(ryser) => permanent(&ryser, threads, watch),
        None => search_or_split(counter, puzzle, census, watch),
    }
}

/// The colour split's plan, if it can count the puzzle in less time than a search that takes `seconds`.
pub(super) fn quicker_plan(puzzle: &Puzzle, joins: &[Join], seconds: f64) -> Option<Plan> {
    let (size, constraints) = (Size::new(puzzle.size()).ok()?, Constraints::of(puzzle)?);
    // Making the plan of a large board takes a while.
    (seconds > INSTANT && constraints.terms(size.get()) * QUICKEST_TERM < seconds).then_some(())?;
    Some(quickest_plan(size, constraints, joins)).filter(|plan| plan.cost() < seconds)
}

fn quickest_plan(size: Size, constraints: Constraints, joins: &[Join]) -> Plan {
    let tree = Plan::under(size, Join::Tree, constraints);
    // The star join has its overheads on tight boards too, so it wins no sooner than on a blank one.
    if !joins.contains(&Join::Star) || fastest_join(size.get(), None) == Join::Tree || tree.cost() < 1.0 {
        return tree;
    }
    Some(Plan::under(size, Join::Star, constraints)).filter(|star| star.cost() < tree.cost()).unwrap_or(tree)
}

fn search_or_split(
    counter: &Counter,
    puzzle: &Puzzle,
    census: Census,
    watch: &mut Watch<'_>,
) -> Result<Counted, Error> {
    if let Some(Tally { solutions, work }) = count_if_brief(&census) {
        return Ok(Counted {
            solutions: solutions.into(),
            method: Method::Search,
            join: None,
            threads: 1,
            work,
        });
    }
    let cost = census.cost();
    // The search needs next to no memory.
    match quicker_plan(puzzle, Join::ALL, cost).and_then(|plan| Some((counter.resources(&plan).ok()?, plan)))
    {
        Some((resources, plan)) => counter.count_plan(plan, resources, watch),
        None => search(puzzle, (census, cost), machine::threads(counter.hardware.threads)?, watch),
    }
}

fn search(
    puzzle: &Puzzle,
    (mut census, cost): (Census, f64),
    threads: usize,
    watch: &mut Watch<'_>,
) -> Result<Counted, Error> {
    // Work that is taken for instant gets no threads, and reports no progress.
    let (cost, open) = (cost.max(INSTANT), puzzle.size() - puzzle.queens().len());
    if open > Size::MAX && cost > MILLENNIUM {
        return Err(Error::Invalid(format!(
            "this board is too open to count: with {open} empty rows, the limit is what a search can do in \
             1,000 years; give more queens or block more squares"
        )));
    }
    census.split((64 * threads).clamp(2048, 32_768), watch.cancel)?;
    let tasks = census.parts() as u64;
    // The parts are taken in strides, so that those done so far are a fair sample for the time left.
    let (stride, per_pause) = (golden_stride(tasks), Census::PAUSE_EVERY as f64 * census.seconds_per_step());
    let search_part = |(): &mut (), Assignment { number, cancel, advance }: Assignment<'_>| {
        let mut share_left = cost / tasks as f64;
        let part = census.count(((number + 1) * stride % tasks) as usize, || {
            if share_left > per_pause {
                share_left -= per_pause;
                advance(per_pause);
            }
            !cancel.is_cancelled()
        });
        advance(share_left);
        part.map(Tally::from).ok_or(Error::Cancelled)
    };
    let Tally { solutions, work } = watch.sum(Load { tasks, cost }, vec![(); threads], search_part)?;
    Ok(Counted { solutions: solutions.into(), method: Method::Search, join: None, threads, work })
}

/// Most questions are answered sooner than threads can be started.
fn count_if_brief(census: &Census) -> Option<Tally> {
    let (mut total, mut pauses) = (Tally::default(), 0..8);
    for part in 0..census.parts() {
        total += census.count(part, || pauses.next().is_some())?.into();
    }
    Some(total)
}

fn permanent(ryser: &Ryser, threads: usize, watch: &mut Watch<'_>) -> Result<Counted, Error> {
    let load = Load { tasks: ryser.parts(), cost: ryser.cost() };
    let threads = load.threads(threads);
    let Tally { solutions, work } = watch.sum(load, vec![(); threads], |(), task| {
        let solutions = ryser.count(task.number, task.cancel)?;
        (task.advance)(load.cost / load.tasks as f64);
        Ok(Tally { solutions, work: ryser.terms().into() })
    })?;
    Ok(Counted { solutions: solutions.into(), method: Method::Permanent, join: None, threads, work })
}

fn by_formula(solutions: Natural) -> Counted {
    Counted { solutions, method: Method::Formula, join: None, threads: 1, work: 0 }
}

fn too_large(error: queens_list::TooLarge) -> Error {
    Error::Invalid(error.to_string())
}

impl From<Part> for Tally {
    fn from(Part { value, steps }: Part) -> Self {
        Self { solutions: value, work: steps.into() }
    }
}
