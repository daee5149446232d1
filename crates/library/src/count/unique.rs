//! The solutions of a blank board that a turn leaves unchanged, and from them the distinct ones.

use queens_count::Size;
use queens_count::symmetric::{self, Turn};

use super::sum::{Load, Tally, Watch, golden_stride};
use crate::{CancelToken, Error};

/// Also tells how many threads it used.
pub(super) fn unchanged_by(
    turn: Turn,
    size: Size,
    threads: usize,
    watch: &mut Watch<'_>,
) -> Result<(u128, usize), Error> {
    // A fit to the half turn. A quarter turn leaves half as many queens to place.
    let rows = if turn == Turn::Half { size.get() } else { size.get() / 2 };
    let load = Load { tasks: symmetric::parts(size) as u64, cost: 0.05 * 3.0f64.powi(rows as i32 - 20) };
    let (threads, stride) = (load.threads(threads), golden_stride(load.tasks));
    let tally = watch.sum(load, vec![(); threads], |(), task| {
        let part = (task.number + 1) * stride % load.tasks;
        let solutions = symmetric::count_part(size, turn, part as usize, task.cancel)?;
        (task.advance)(load.cost / load.tasks as f64);
        Ok(Tally { solutions, work: 0 })
    })?;
    Ok((tally.solutions, threads))
}

pub(crate) fn count(size: Size, total: u128, threads: usize, cancel: &CancelToken) -> Result<u128, Error> {
    let watch = &mut Watch { cancel, on_progress: &mut |_| () };
    let (half, _) = unchanged_by(Turn::Half, size, threads, watch)?;
    let (quarter, _) = unchanged_by(Turn::Quarter, size, threads, watch)?;
    symmetric::distinct(size, total, half, quarter).ok_or_else(|| {
        Error::Machine(format!(
            "a count is wrong: {total} solutions, {half} unchanged by a half turn and {quarter} by a quarter turn \
             do not make whole classes"
        ))
    })
}
