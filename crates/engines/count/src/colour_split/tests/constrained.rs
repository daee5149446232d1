//! Puzzles, against a search that tries every permutation that is safe so far.

use std::collections::BTreeSet;

use proptest::prelude::*;
use queens_board::{CancelToken, Diagonal, Piece, Puzzle, Rules, Square, Symmetries};

use super::{by_squares, every_kernel_and_join, forced, lattices, size, task_values, total, worker};
use crate::colour_split::tree_join::Tiling;
use crate::colour_split::{Constraints, Grain, Join, Plan};
use crate::{Kernel, seeded};

fn extend(puzzle: &Puzzle, columns: &mut Vec<u32>, found: &mut BTreeSet<Vec<u32>>) {
    let (n, row) = (puzzle.size(), columns.len());
    if row == n {
        found.insert(columns.clone());
        return;
    }
    for column in 0..n {
        let is_safe = columns.iter().enumerate().all(|(above, &its)| {
            let (right, down) = (column as i64 - i64::from(its), (row - above) as i64);
            right != 0 && right != -down && (right != down || puzzle.rules().piece == Piece::Semiqueen)
        });
        let is_allowed = !puzzle.blocked().contains(&Square::new(row, column))
            && !puzzle.excluded().contains(&Diagonal::Rising(row + column))
            && !puzzle.excluded().contains(&Diagonal::Falling(row + n - 1 - column))
            && puzzle.queens().iter().all(|queen| queen.row != row || queen.column == column);
        if is_safe && is_allowed {
            columns.push(column as u32);
            extend(puzzle, columns, found);
            columns.pop();
        }
    }
}

fn solutions(puzzle: &Puzzle) -> BTreeSet<Vec<u32>> {
    let mut found = BTreeSet::new();
    extend(puzzle, &mut Vec::new(), &mut found);
    found
}

fn through(solutions: &BTreeSet<Vec<u32>>, square: Square) -> u128 {
    solutions.iter().filter(|columns| columns[square.row] as usize == square.column).count() as u128
}

fn puzzles() -> impl Strategy<Value = Puzzle> {
    (1..12_usize, any::<bool>()).prop_flat_map(|(n, semi)| {
        let (n, piece) = if semi { (n.min(9), Piece::Semiqueen) } else { (n, Piece::Queen) };
        let squares =
            |most| prop::collection::vec((0..n, 0..n).prop_map(|(r, c)| Square::new(r, c)), 0..most);
        let diagonal = prop_oneof![
            (0..2 * n - 1).prop_map(Diagonal::Rising),
            (0..2 * n - 1).prop_map(Diagonal::Falling)
        ];
        (squares(3), squares(2 * n), prop::collection::vec(diagonal, 0..3)).prop_map(
            move |(given, blocked, excluded)| {
                let blank = Puzzle::new(n).unwrap().with_rules(Rules::new(piece, false).unwrap());
                blank.place(given).unwrap().block(blocked).unwrap().exclude(excluded).unwrap()
            },
        )
    })
}

fn plan(puzzle: &Puzzle, join: Join) -> Plan {
    reduced(puzzle, join, Symmetries::NONE)
}

fn reduced(puzzle: &Puzzle, join: Join, group: Symmetries) -> Plan {
    let (n, constraints) = (puzzle.size(), Constraints::of(puzzle).unwrap());
    let join = if constraints.suit(join) { join } else { Join::Tree };
    Plan::under(size(n), join, constraints, group, Grain::coarse(n, join))
}

#[test]
fn a_given_queen_thins_only_her_own_colour() {
    let crowding = |puzzle: Puzzle| Constraints::of(&puzzle).unwrap().crowding(puzzle.size());
    for n in 0..=32 {
        assert_eq!(crowding(Puzzle::new(n).unwrap()), [1.0; 2]);
    }
    for column in 0..23 {
        let shares = crowding(Puzzle::new(23).unwrap().place([Square::new(4, column)]).unwrap());
        assert!(shares[column % 2] < 0.1 && shares[1 - column % 2] == 1.0, "{shares:?}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_kernel_counts_any_mix_of_constraints(puzzle in puzzles(), tasks in 1..40_u64, join in 0..2_usize) {
        let (plan, expected) = (plan(&puzzle, Join::ALL[join]).refined_to(tasks), solutions(&puzzle).len() as u128);
        for choice in every_kernel_and_join() {
            prop_assert_eq!(total(&plan, &mut forced(choice)), expected, "{:?}", choice);
        }
        let terms: u64 = (0..plan.len()).map(|task| plan.task(task).cells()).sum();
        let predicted = Constraints::of(&puzzle).unwrap().terms(puzzle.size());
        prop_assert!(terms == 0 || terms as f64 == predicted.round());
    }

    #[test]
    fn one_pass_counts_any_squares_of_a_lattice(puzzle in puzzles(), step in 1..9_usize, is_cramped: bool) {
        let (plan, all) = (plan(&puzzle, Join::Tree).refined_to(5), solutions(&puzzle));
        for squares in lattices(puzzle.size()) {
            let squares: Vec<_> = squares.into_iter().step_by(step).collect();
            let expected: Vec<_> = squares.iter().map(|&square| through(&all, square)).collect();
            for choice in every_kernel_and_join().filter(|(_, method)| method.is_some()) {
                let mut worker = forced(choice);
                if is_cramped {
                    worker.tiling = Tiling { slabs: 3, stored_groups: 9, probe_groups: 5, stored_placements: 40, ..worker.tiling };
                }
                prop_assert_eq!(&by_squares(&plan, &squares, &mut worker), &expected, "{:?}", choice);
            }
        }
    }

    #[test]
    fn symmetries_that_keep_a_lattice_keep_the_sum_of_alike_squares(
        n in 4..12_usize,
        blocked in (0..11_usize, 0..11_usize),
        generators in [0..8_usize, 0..8_usize],
    ) {
        let mut blocked = vec![Square::new(blocked.0 % n, blocked.1 % n)];
        for symmetry in generators.repeat(3).into_iter().filter_map(|i| Symmetries::ALL.iter().nth(i)) {
            blocked.extend(blocked.clone().into_iter().map(|square| symmetry.image(n, square)));
        }
        let puzzle = Puzzle::new(n).unwrap().block(blocked).unwrap();
        let all = solutions(&puzzle);
        for squares in lattices(n) {
            let group = Symmetries::of(&puzzle).those(|it| squares.contains(&it.image(n, squares[0])));
            let plan = reduced(&puzzle, Join::Tree, group).refined_to(5);
            let counts = by_squares(&plan, &squares, &mut worker(Kernel::best()));
            for &square in &squares {
                let count = |image| counts[squares.binary_search(&image).unwrap()];
                let sum: u128 = group.iter().map(|it| count(it.image(n, square))).sum();
                prop_assert_eq!(sum, u128::from(group.order()) * through(&all, square), "{:?}", square);
            }
        }
    }

    #[test]
    fn every_place_leads_to_a_term_with_as_many_solutions(puzzle in puzzles(), probe_groups in 1..9_usize) {
        let (plan, mut worker, mut drawn) = (plan(&puzzle, Join::Tree), worker(Kernel::best()), Vec::new());
        (worker.tiling.probe_groups, worker.tiling.stored_groups) = (probe_groups, 48);
        for (task, value) in (0..).zip(task_values(&plan, &mut worker)) {
            let places: Vec<_> = (0..value).collect();
            let terms = worker.terms_at(&plan.task(task), &places, &CancelToken::new()).unwrap();
            // A term comes once for each of its solutions, so counting through its choices meets them all.
            for run in terms.chunk_by(|a, b| a.solution(&mut |_| 0) == b.solution(&mut |_| 0)) {
                for (mut turn, term) in run.iter().enumerate() {
                    drawn.push(term.solution(&mut |count| (turn % count, turn /= count).0).unwrap());
                }
            }
        }
        drawn.sort();
        prop_assert_eq!(drawn, Vec::from_iter(solutions(&puzzle)));
    }
}
