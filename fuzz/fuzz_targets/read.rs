//! Reads any bytes. Nothing may panic, and each board must keep the promises that the checker relies on.

#![no_main]

use queens_board::check;
use queens_board::read::{Base, Boards, Options};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    for (size, base) in [(None, None), (Some(text.len() % 6), Some(Base::One))] {
        for board in Boards::new(text, Options { size, base }).flatten() {
            assert!(size.is_none_or(|n| n == board.size()) && board.line().is_some());
            // Making the puzzle checks that all is on the board, and sorts the queens.
            let puzzle = board.puzzle();
            assert!(board.queens().eq(puzzle.queens().iter().copied()));
            check::faults(&puzzle, board.queens());
        }
    }
});
