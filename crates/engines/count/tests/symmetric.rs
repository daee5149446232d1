//! The search for rotation-symmetric solutions, against the published counts.

use queens_board::CancelToken;
use queens_board::published;
use queens_count::Size;
use queens_count::symmetric::{Turn, count_part, distinct, parts};

fn count(n: usize, turn: Turn) -> Option<u128> {
    let size = Size::new(n).unwrap();
    (0..parts(size)).map(|part| count_part(size, turn, part, &CancelToken::new()).ok()).sum()
}

#[test]
fn half_turns() {
    (0..=19).for_each(|n| assert_eq!(count(n, Turn::Half), published::half_turn_solutions(n), "n = {n}"));
}

#[test]
fn quarter_turns() {
    (0..=32)
        .for_each(|n| assert_eq!(count(n, Turn::Quarter), published::quarter_turn_solutions(n), "n = {n}"));
}

#[test]
fn burnside_gives_the_distinct_counts_and_notices_a_wrong_total() {
    for n in 0..=27 {
        let (size, total) = (Size::new(n).unwrap(), published::solutions(n).unwrap());
        let [half, quarter] =
            [published::half_turn_solutions(n), published::quarter_turn_solutions(n)].map(Option::unwrap);
        assert_eq!(distinct(size, total, half, quarter), published::distinct_solutions(n));
        assert_eq!(distinct(size, total + 4, half, quarter), None);
    }
}
