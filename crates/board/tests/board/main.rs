//! The checker, the writers and the readers, through the crate's interface.

mod check;
mod printed;
mod read;
mod round_trip;
mod unfinished;

use proptest::test_runner::{Config, RngSeed};
use queens_board::Board;
use queens_board::read::{Boards, Options};

/// Property tests draw the same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() }
}

fn sized(n: usize) -> Options {
    Options { size: Some(n), ..Options::default() }
}

fn boards(text: impl AsRef<[u8]>, options: Options) -> Result<Vec<Board>, String> {
    Boards::new(text.as_ref(), options).collect::<Result<_, _>>().map_err(|error| error.to_string())
}
