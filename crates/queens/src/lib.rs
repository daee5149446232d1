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
//!
//! | To | Use |
//! |---|---|
//! | set a board, with given queens, blocked squares or other pieces | [`Puzzle`] |
//! | count its solutions | [`Counter`] |
//! | find one, or learn why there is none | [`Solver`] |
//! | go through them in order | [`Lister`] |
//! | judge a board | [`Checker`] |
//! | estimate a count that is out of reach | [`Estimator`] |
//! | read and write boards | [`Reader`], [`Writer`], [`to_text`] |

mod check;
mod count;
mod error;
mod estimate;
mod limit;
mod list;
mod solve;
mod text;

pub use check::{Check, Checker, Fault, Line, Verdict};
pub use count::{Count, Counter, Method, Natural, Progress};
pub use error::Error;
pub use estimate::{Estimate, Estimator};
pub use list::{Lister, Solutions};
pub use queens_board::{Diagonal, InvalidPuzzle, Piece, Puzzle, Rules, Solution, Square};
pub use queens_count::colour_split::Join;
pub use queens_count::{CancelToken, Kernel};
pub use solve::{Found, Solved, Solver, Step};
pub use text::{Base, Board, Boards, Format, Reader, Writer, to_text};

/// The number of solutions on a board of side `n`, counted on all cores.
///
/// # Errors
/// If `n` is above 32.
pub fn count(n: usize) -> Result<u128, Error> {
    Counter::new(n).run()?.solutions.try_into()
}
