//! Judges printouts that are composed from the everyday habits of programs, and whose truth is known.
//!
//! `PRINTOUTS_FROM` sets the first seed, and `PRINTOUTS` the number of them.

mod boards;
mod body;
mod collections;
mod dice;
mod form;
mod grids;
mod lists;
mod pairs;
mod program;
mod report;
mod trimmings;
mod words;

use report::Report;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name)
        .map_or(default, |value| value.parse().unwrap_or_else(|error| panic!("{name}: {error}")))
}

fn assert_read(count: u64) {
    let first = setting("PRINTOUTS_FROM", 0);
    let report = Report::of(first..first + setting("PRINTOUTS", count));
    let score = &report.score;
    assert!(score.misread == 0 && 100 * score.refused <= 3 * score.printouts, "{report}");
    println!("{report}");
}

#[test]
fn none_is_misread_and_few_are_refused() {
    assert_read(500);
}

#[test]
#[ignore = "slow"]
fn nor_among_a_hundred_thousand() {
    assert_read(100_000);
}

#[test]
fn the_backtracker_finds_the_published_totals() {
    assert_eq!([4, 5, 6, 7, 8, 9, 10].map(boards::total), [2, 10, 4, 40, 92, 352, 724].map(Some));
}
