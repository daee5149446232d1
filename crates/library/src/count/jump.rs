//! Finds the solution at a place in the lexicographic order, by counting those before it.
//!
//! It takes queens off the first solution, from the bottom, until the rest leave enough completions. It then chooses each next
//! row's column by counting the completions of each, from the nearer end, and lists the last few thousand.

use queens_count::colour_split::Constraints;

use crate::{CancelToken, Counter, Error, Lister, Puzzle, Solution, Square};

/// Passing this many solutions one by one is about as quick as a count.
pub(crate) const WALKED: u64 = 20_000;

/// Whether the puzzle's counts are so much quicker than its list that a jump pays.
pub(crate) fn pays(puzzle: &Puzzle) -> bool {
    Constraints::of(puzzle).is_some()
}

/// The solution with `index` others before it, if there are so many. Up to `walked` are passed one by one.
pub(crate) fn nth(
    puzzle: &Puzzle,
    mut index: u128,
    walked: u64,
    cancel: &CancelToken,
) -> Result<Option<Solution>, Error> {
    let count =
        |puzzle: &Puzzle| u128::try_from(Counter::for_puzzle(puzzle).cancel_token(cancel).run()?.solutions);
    let Some(first) = walk(puzzle, 0, cancel)? else { return Ok(None) };
    let squares = first.columns().iter().enumerate().map(|(row, &column)| Square::new(row, column as usize));
    let open: Vec<_> = squares.filter(|square| puzzle.queens().binary_search(square).is_err()).collect();

    // Take queens off the first solution until enough share the rest. So the whole board is counted only if it must be.
    let mut kept = open.len();
    let (mut position, mut below) = loop {
        let position = puzzle.clone().place(open[..kept].iter().copied())?;
        match count(&position)? {
            below if below > index => break (position, below),
            _ if kept == 0 => return Ok(None),
            _ => kept -= 1,
        }
    };
    'rows: for row in open[kept..].iter().map(|square| square.row) {
        if index <= walked.into() {
            break;
        }
        let (n, is_from_end) = (puzzle.size(), index > below / 2);
        let mut to_pass = if is_from_end { below - 1 - index } else { index };
        for column in (0..n).map(|step| if is_from_end { n - 1 - step } else { step }) {
            let next = position.clone().place([Square::new(row, column)])?;
            let own = count(&next)?;
            if to_pass < own {
                (position, below, index) = (next, own, if is_from_end { own - 1 - to_pass } else { to_pass });
                continue 'rows;
            }
            to_pass -= own;
        }
        return Err(disagreement());
    }
    walk(&position, index as u64, cancel)?.ok_or_else(disagreement).map(Some)
}

fn walk(puzzle: &Puzzle, index: u64, cancel: &CancelToken) -> Result<Option<Solution>, Error> {
    Lister::for_puzzle(puzzle).cancel_token(cancel).walking(index)?.next().transpose()
}

pub(super) fn disagreement() -> Error {
    Error::Machine("a count is wrong: it differs from the sum of its parts".into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Piece, Rules};

    #[test]
    fn every_place_has_the_solution_of_the_list() {
        let blank = |n| Puzzle::new(n).unwrap();
        let puzzles = [
            blank(0),
            blank(3),
            blank(8),
            blank(9)
                .place([Square::new(4, 1)])
                .unwrap()
                .block([Square::new(0, 0), Square::new(7, 3)])
                .unwrap(),
            blank(6).with_rules(Rules::new(Piece::Semiqueen, false).unwrap()),
        ];
        for puzzle in puzzles {
            let all: Vec<_> = Lister::for_puzzle(&puzzle).run().unwrap().map(Result::unwrap).collect();
            for (index, walked) in (0..all.len() + 2).flat_map(|index| [(index, 0), (index, 3)]) {
                let found = nth(&puzzle, index as u128, walked, &CancelToken::new()).unwrap();
                assert_eq!(found.as_ref(), all.get(index), "{index} of {puzzle:?}");
            }
        }
    }
}
