//! The ladder's rungs against the published counts and against one another.

use std::ops::ControlFlow;

use queens_board::published;
use queens_count::Size;
use queens_count::ladder::{Flow, Observer, Rung};

/// Follows a search on a board of its own.
#[derive(Default)]
struct Recorder {
    queens: Vec<usize>,
    solutions: Vec<Vec<usize>>,
    count: u128,
    tries: u64,
    stop_at_try: u64,
}

impl Observer for Recorder {
    fn tried(&mut self, row: usize, _: usize) -> Flow {
        assert_eq!(row, self.queens.len());
        self.tries += 1;
        if self.tries == self.stop_at_try { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn placed(&mut self, _: usize, column: usize) {
        self.queens.push(column);
    }

    fn removed(&mut self, _: usize, column: usize) {
        assert_eq!(self.queens.pop(), Some(column));
    }

    fn solved(&mut self, copies: u64) -> Flow {
        self.solutions.push(self.queens.clone());
        self.count += u128::from(copies);
        ControlFlow::Continue(())
    }
}

fn record(rung: Rung, n: usize) -> Recorder {
    let mut recorder = Recorder::default();
    assert!(rung.search(Size::new(n).unwrap(), &mut recorder).is_continue());
    recorder
}

#[test]
fn every_rung_finds_the_same_solutions_and_the_published_count() {
    for n in 0..=12 {
        let expected = record(Rung::Bitmask, n).solutions;
        for rung in Rung::ALL.into_iter().skip(if n <= 7 { 0 } else { 2 }) {
            let found = record(rung, n);
            assert_eq!(Some(found.count), published::solutions(n), "{rung:?}, n = {n}");
            let searched = |solution: &&Vec<usize>| rung != Rung::Symmetry || n == 0 || 2 * solution[0] < n;
            assert!(found.solutions.iter().eq(expected.iter().filter(searched)), "{rung:?}, n = {n}");
        }
    }
}

#[test]
fn backtracking_tries_15720_squares_on_a_chessboard() {
    for rung in [Rung::Pruned, Rung::Array, Rung::Mask] {
        assert_eq!(record(rung, 8).tries, 15_720);
    }
}

#[test]
fn an_observer_can_stop_any_rung_on_the_largest_board() {
    for rung in Rung::ALL {
        let mut recorder = Recorder { stop_at_try: 5000, ..Recorder::default() };
        assert!(rung.search(Size::new(32).unwrap(), &mut recorder).is_break());
        assert_eq!(recorder.tries, 5000);
    }
}
