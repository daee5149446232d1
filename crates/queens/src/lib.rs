//! The N-Queens toolkit: in how many ways can n queens stand on an n x n board with none attacking another?
//!
//! ```
//! assert_eq!(queens::count(8)?, 92);
//! # Ok::<(), queens::Error>(())
//! ```
//!
//! A [`Counter`] adds progress, cancellation and other options:
//!
//! ```
//! let stop = queens::CancelToken::new(); // give a clone to whoever may call `cancel()`
//! let counter = queens::Counter::new(16).cancel_token(&stop);
//! let count = counter.run_with_progress(|progress| eprintln!("{:.0}%", 100.0 * progress.fraction))?;
//! assert_eq!(count.solutions, 14_772_512);
//! # Ok::<(), queens::Error>(())
//! ```

mod check;
mod count;
mod error;
mod estimate;
mod limit;
mod list;
mod solve;
mod text;

pub use check::*;
pub use count::*;
pub use error::Error;
pub use estimate::*;
pub use list::*;
pub use queens_board::{Diagonal, InvalidPuzzle, Piece, Puzzle, Rules, Solution, Square};
pub use queens_count::{CancelToken, Kernel};
pub use solve::*;
pub use text::*;

/// The number of solutions on a board of side `n`, counted on all cores.
///
/// # Errors
/// If `n` is above 32.
pub fn count(n: usize) -> Result<u128, Error> {
    Counter::new(n).run()?.solutions.try_into()
}
