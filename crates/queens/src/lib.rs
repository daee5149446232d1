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
//! | count its solutions, in all or for each square | [`Counter`] |
//! | find one, or learn why there is none | [`Solver`] |
//! | measure the methods of a course on search | [`Comparer`] |
//! | go through them in order | [`Lister`] |
//! | draw them uniformly at random | [`Sampler`] |
//! | make puzzles with exactly one completion, and print them | [`PuzzleMaker`], [`Worksheet`] |
//! | judge a board, or all that a program printed | [`Checker`], [`Judge`] |
//! | estimate a count that is out of reach | [`Estimator`] |
//! | choose threads, memory, a kernel or GPUs | [`Hardware`] |
//! | learn how long a count would take | [`Projector`] |
//! | spread a long count over many runs or machines, and audit it | [`campaign`] |
//! | read and write boards | [`Reader`], [`Writer`], [`to_text`] |
//!
//! The default feature `cli` is the `queens` program, with its servers. Without it the library builds in a fraction of
//! the time: give it `default-features = false`. The feature `gpu-engine` adds GPUs.

// This list is the promise to users: every name in it keeps working in all later releases.
#[doc(inline)]
pub use queens_library::{
    Adapter, AdapterKind, Base, Board, Boards, CancelToken, Cancelled, Check, Checker, Comparer, Comparison,
    Count, Counter, Diagonal, Doubt, Error, Estimate, Estimator, Fault, Format, Found, Frame, Frames,
    GpuTuning, Hardware, InvalidPuzzle, Join, Judge, Judgement, Kernel, Line, Lister, Method, Moment,
    Natural, PairOrder, Performance, Piece, Progress, Projection, Projector, Puzzle, PuzzleMaker, Reader,
    Remedy, Rules, Sampler, Solution, Solutions, Solved, Solver, Square, SquareCounts, Step, Turn, Verdict,
    Worksheet, Writer, adapters, count, to_text,
};

pub mod campaign {
    //! Long counts that survive crashes, spread over many machines and can be audited.
    //!
    //! A campaign is a folder: a plan of numbered tasks, and a *ledger* of their results. Any number of processes may
    //! share it, and the `queens campaign` commands work on the same folders.
    //!
    //! ```
    //! use queens::campaign::{Auditor, Planner, Worker};
    //!
    //! # let folder = tempfile::tempdir().unwrap();
    //! let campaign = Planner::new(12).plan_in(&folder)?;
    //! Worker::new(&campaign).run()?;
    //! assert_eq!(campaign.total()?.solutions, 14_200);
    //! assert!(!Auditor::new(&campaign).sample(4).run()?.has_fault());
    //! # Ok::<(), queens::Error>(())
    //! ```

    #[doc(inline)]
    pub use queens_library::campaign::{
        Audit, Auditor, Campaign, Computations, Merged, Planner, Recount, Recounted, Recounter, Status,
        Summary, Total, Withdrawn, Worked, Worker,
    };
}
