//! All that a front end can do, with the choice of engines, threads and limits made for it.
//!
//! This crate is an inner part of `queens` and has no stable interface. `queens` exports the part that is promised to
//! users: the types at the top level here, and most of [`campaign`]. The other modules are for the front ends alone.

pub mod bench;
pub mod campaign;
mod check;
mod compare;
mod count;
mod estimate;
mod hardware;
mod list;
mod progress;
mod project;
mod puzzles;
pub mod report;
mod solve;
mod text;
pub mod units;
pub mod with;

pub use check::judge::Judge;
pub use check::judgement::Judgement;
pub use check::{Check, Checker, Fault, Line, Verdict};
pub use compare::{Comparer, Comparison, Performance};
pub use count::{Count, Counter, Method, Natural, Sampler, SquareCounts, count, shares};
pub use estimate::{Estimate, Estimator};
pub use hardware::{Adapter, Hardware, adapters};
pub use list::{Lister, Solutions};
pub use progress::Progress;
pub use project::{Projection, Projector};
pub use puzzles::{PuzzleMaker, Worksheet};
pub use queens_board::{
    CancelToken, Cancelled, Diagonal, InvalidPuzzle, Piece, Puzzle, Rules, Solution, Square, Turn,
};
pub use queens_count::Kernel;
pub use queens_count::colour_split::Join;
pub use queens_plan::{AdapterKind, GpuTuning};
pub use queens_runtime::Error;
pub use solve::{Found, Frame, Frames, Moment, Solved, Solver, Step};
pub use text::{Base, Board, Boards, Doubt, Format, PairOrder, Reader, Remedy, Writer, to_text};

/// What the front ends of `check` need for a class's outputs.
pub mod grading {
    pub use crate::check::grades::Grade;
    pub use crate::check::judge::Answer;
    pub use crate::check::sheet::Sheet;
}

/// The parts of a course's methods that front ends set or show.
pub mod course {
    pub use crate::compare::success_interval;
    pub use crate::solve::{Tunable, Tuning, start_of};
}

/// Boards that are not yet solutions: reading them from text or data, writing them, and seeing a clash.
pub mod positions {
    pub use queens_board::check::contradiction;
    pub use queens_board::read::{Data, Purpose, Reading};
    pub use queens_board::write::unfinished;

    pub use crate::text::{board_in_data, boards_in_data, for_purpose};
}

/// The machine that a front end runs on, and how work on it is heard of.
pub mod machine {
    pub use queens_runtime::machine::short_seed;
    pub use queens_runtime::{Listener, Serial, file_error, no_thread};

    pub use crate::hardware::{Unattended, why_no_gpu};
    pub use crate::progress::Reporter;
}
