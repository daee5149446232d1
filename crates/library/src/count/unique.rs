//! From all solutions of a blank board to those that differ by more than a rotation or a reflection.

use queens_count::Size;
use queens_count::symmetric::{self, Turn};

use super::sum::{Load, Tally, Watch};
use crate::{CancelToken, Error};

pub(crate) fn count(size: Size, total: u128, threads: usize, cancel: &CancelToken) -> Result<u128, Error> {
    // The cost is a fit to the half turn, which is by far the slower.
    let load =
        Load { tasks: symmetric::parts(size) as u64, cost: 0.05 * 3.0f64.powi(size.get() as i32 - 20) };
    let unchanged_by = |turn| {
        Watch { cancel, on_progress: &mut |_| () }.sum(load, vec![(); threads], |(), task| {
            Ok(Tally {
                solutions: symmetric::count_part(size, turn, task.number as usize, task.cancel)?,
                work: 0,
            })
        })
    };
    let (half, quarter) = (unchanged_by(Turn::Half)?.solutions, unchanged_by(Turn::Quarter)?.solutions);
    symmetric::distinct(size, total, half, quarter).ok_or_else(|| {
        Error::Machine(format!(
            "a count is wrong: {total} solutions, {half} unchanged by a half turn and {quarter} by a quarter turn \
             do not make whole classes"
        ))
    })
}
