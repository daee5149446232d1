//! The checker against the definition, pair by pair.

use proptest::prelude::*;
use queens_board::check::{self, Fault, Line, MAX_NAMED};
use queens_board::{Diagonal, Piece, Puzzle, Rules, Solution, Square};

use crate::seeded;

fn attacks_by_definition(n: usize, rules: Rules, queens: &[Square]) -> Vec<Fault> {
    let mut attacks = Vec::new();
    for (index, &first) in queens.iter().enumerate() {
        for &second in &queens[index + 1..] {
            let (down, across) =
                (second.row as i64 - first.row as i64, second.column as i64 - first.column as i64);
            let is_zero = |offset: i64| if rules.torus { offset % n as i64 == 0 } else { offset == 0 };
            let lines = [
                (Line::Row, down == 0),
                (Line::Column, across == 0),
                (Line::Rising, rules.piece != Piece::Rook && is_zero(down + across)),
                (
                    Line::Falling,
                    [Piece::Queen, Piece::Superqueen].contains(&rules.piece) && is_zero(down - across),
                ),
                (Line::Knight, rules.piece == Piece::Superqueen && (down * across).abs() == 2),
            ];
            attacks.extend(lines.iter().filter(|it| it.1).map(|&(line, _)| Fault::Attack {
                first,
                second,
                line,
            }));
        }
    }
    attacks
}

fn squares(n: usize, picks: &[(usize, usize)]) -> Vec<Square> {
    let sorted: std::collections::BTreeSet<_> =
        picks.iter().map(|&(r, c)| Square::new(r % n, c % n)).collect();
    sorted.into_iter().collect()
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn attacks_are_those_of_the_definition(
        n in prop_oneof![1..10_usize, 120..140_usize, Just(Puzzle::MAX_SIZE)],
        piece in prop::sample::select(Piece::ALL),
        torus: bool,
        picks in prop::collection::vec((0..140_usize, 0..140_usize), 0..40),
    ) {
        let rules = Rules::new(piece, torus).or(Rules::new(piece, false)).unwrap();
        let queens = squares(n, &picks);
        let expected = attacks_by_definition(n, rules, &queens);
        let found = check::faults(&Puzzle::new(n).unwrap().with_rules(rules), queens.iter().copied());
        prop_assert_eq!(found.attacks, expected.len() as u64);
        prop_assert_eq!(found.named.len(), expected.len().min(MAX_NAMED));
        prop_assert!(found.named.is_sorted_by(|a, b| a < b) && found.named.iter().all(|it| expected.contains(it)));
    }

    #[test]
    fn solves_holds_to_every_constraint(
        columns in Just(vec![0_u32, 1, 2, 3, 4]).prop_shuffle(),
        given in prop::collection::vec((0..5_usize, 0..5_usize), 0..2),
        blocked in prop::collection::vec((0..5_usize, 0..5_usize), 0..4),
        rising in 0..9_usize,
        falling in 0..9_usize,
    ) {
        let puzzle = Puzzle::new(5).unwrap().with_rules(Rules::new(Piece::Rook, false).unwrap());
        let puzzle = puzzle.place(squares(5, &given)).unwrap().block(squares(5, &blocked)).unwrap();
        let puzzle = puzzle.exclude([Diagonal::Rising(rising), Diagonal::Falling(falling)]).unwrap();
        let holds = |&(row, column): &(usize, usize)| columns[row] as usize == column;
        let is_clear = |row: usize| row + columns[row] as usize != rising && row + 4 != falling + columns[row] as usize;
        let expected = given.iter().all(holds) && !blocked.iter().any(holds) && (0..5).all(is_clear);
        prop_assert_eq!(check::solves(&puzzle, &columns.into()), expected);
    }
}

#[test]
fn a_solution_fills_its_board_and_stays_on_it() {
    let solves = |columns: &[u32]| check::solves(&Puzzle::new(4).unwrap(), &Solution::from(columns.to_vec()));
    assert!(solves(&[1, 3, 0, 2]));
    assert!(!solves(&[1, 3, 0]) && !solves(&[1, 3, 0, 2, 4]) && !solves(&[1, 3, 0, u32::MAX]));
}

#[test]
fn a_contradiction_names_its_squares() {
    let named =
        |names: &[&str]| names.iter().map(|name| Square::from_name(name, 8).unwrap()).collect::<Vec<_>>();
    let given = |names| Puzzle::new(8).unwrap().place(named(names)).unwrap();
    assert_eq!(check::contradiction(&given(&["a1", "c2"])), None);
    assert_eq!(
        check::contradiction(&given(&["a1", "h8"])).unwrap(),
        "the given queens h8 and a1 attack each other along a diagonal"
    );
    assert_eq!(
        check::contradiction(&given(&["b4"]).block(named(&["B4"])).unwrap()).unwrap(),
        "the given queen b4 stands on a blocked square"
    );
}

#[test]
fn files_go_on_after_z() {
    for (column, name) in [(0, "a1"), (25, "z1"), (26, "aa1"), (27, "ab1"), (701, "zz1"), (702, "aaa1")] {
        assert_eq!(Square::new(999, column).name(1000), name);
        assert_eq!(Square::from_name(name, 1000), Ok(Square::new(999, column)));
    }
    for name in ["i1", "a9", "a0", "4b", "b", "", "b4x", "zzzzzzzzzzzzzzzzzzzzzz1"] {
        assert!(Square::from_name(name, 8).is_err(), "{name}");
    }
}
