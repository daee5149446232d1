//! Every method on random questions, against a search of all permutations and against the plain methods.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use queens_board::{CancelToken, Diagonal, Piece, Puzzle, Rules, Square, Symmetries, Symmetry, Turn};
use queens_plan::choose::{self, Way, Wish};
use queens_plan::{
    Engine, Join, Kernel, Numbering, Only, Plan, PlanFile, Processor, Question, Reference, self_test,
};

fn never() -> CancelToken {
    CancelToken::new()
}

fn blank(n: usize, piece: Piece, torus: bool) -> Puzzle {
    Puzzle::new(n).unwrap().with_rules(Rules::new(piece, torus).unwrap())
}

/// Each as its columns.
fn solutions(puzzle: &Puzzle) -> Vec<Vec<usize>> {
    let (n, Rules { piece, torus, .. }) = (puzzle.size(), puzzle.rules());
    let attacks = |down: i64, right: i64| {
        let zero = |offset: i64| offset == 0 || torus && offset % n as i64 == 0;
        right == 0
            || piece != Piece::Rook && zero(down + right)
            || matches!(piece, Piece::Queen | Piece::Superqueen) && zero(down - right)
            || piece == Piece::Superqueen && (down * right).abs() == 2
    };
    (0..n).fold(vec![Vec::new()], |boards, row| {
        let allowed = |&column: &usize| {
            !puzzle.blocked().contains(&Square::new(row, column))
                && !puzzle.excluded().contains(&Diagonal::Rising(row + column))
                && !puzzle.excluded().contains(&Diagonal::Falling(row + n - 1 - column))
                && puzzle.queens().iter().all(|queen| queen.row != row || queen.column == column)
        };
        let is_safe = |board: &[usize], column: usize| {
            (0..row).all(|above| !attacks((row - above) as i64, column as i64 - board[above] as i64))
        };
        let longer = (0..n).filter(allowed).flat_map(|column| {
            boards
                .iter()
                .filter(move |board| is_safe(board, column))
                .map(move |board| [&board[..], &[column]].concat())
        });
        longer.collect()
    })
}

fn is_unchanged(board: &[usize], symmetry: Symmetry) -> bool {
    let mut images = (0..board.len()).map(|row| symmetry.image(board.len(), Square::new(row, board[row])));
    images.all(|image| board[image.row] == image.column)
}

fn subtotals(plan: &Plan, task: u64) -> Vec<u128> {
    let mut processor = Processor::new(Kernel::best(), plan.memory().least, None).unwrap();
    processor.compute(plan.task(task), &never(), &mut |_| ()).unwrap().subtotals
}

fn total(plan: &Plan) -> u128 {
    (0..plan.len()).flat_map(|task| subtotals(plan, task)).fold(0, u128::wrapping_add)
}

fn answer(question: &Question) -> u128 {
    match choose::way(question, Wish::Fastest, Default::default(), &never()).unwrap() {
        Way::Known { solutions, .. } => solutions.try_into().unwrap(),
        Way::Tasks(plan) => total(&plan),
    }
}

/// The plan must have this total, survive its file, and agree with the plain method piece by piece.
fn assert_sound(plan: Plan, expected: u128) {
    let written = PlanFile::new(plan, false).unwrap();
    let plan =
        &PlanFile::parse(&written.text).unwrap_or_else(|error| panic!("{error}: {}", written.text)).plan;
    assert_eq!((plan.question(), total(plan)), (written.plan.question(), expected), "{}", written.text);
    let reference = Reference::new(plan, &never()).unwrap();
    assert!(reference.check(&never()).unwrap().hold(), "{}", written.text);
    for task in (0..plan.len()).step_by(plan.len().div_ceil(8) as usize) {
        let plain =
            (0..plan.task(task).pieces()).map(|piece| reference.piece(task, piece, &never()).unwrap());
        assert_eq!(plain.collect::<Vec<_>>(), subtotals(plan, task), "task {task} of {}", written.text);
    }
}

/// Their squares come with their images under up to two symmetries, so every group is met.
fn puzzles() -> impl Strategy<Value = Puzzle> {
    let kinds = [
        (Piece::Queen, false, 1..11usize),
        (Piece::Queen, false, 8..11),
        (Piece::Queen, true, 11..12),
        (Piece::Rook, false, 1..8),
        (Piece::Superqueen, false, 10..13),
        (Piece::Semiqueen, false, 1..9),
        (Piece::Semiqueen, true, 5..10),
    ];
    let blanks = prop::sample::select(kinds.to_vec())
        .prop_flat_map(|(piece, torus, sizes)| sizes.prop_map(move |n| blank(n, piece, torus)));
    blanks.prop_flat_map(|blank| {
        let (n, symmetries) = (blank.size(), Symmetries::ALL.iter().collect::<Vec<_>>());
        let square = (0..n, 0..n).prop_map(|(row, column)| Square::new(row, column));
        let given = prop_oneof![3 => Just(Vec::new()), 1 => Just(vec![Square::new(n / 2, n / 2)]), 2 => vec(square.clone(), 1)];
        let parts = (vec(prop::sample::select(symmetries), 0..3), given, vec(square, 0..4), 0..6);
        parts.prop_map(move |(symmetries, given, blocked, diagonals)| {
            let with_images = |squares: Vec<Square>| {
                symmetries.iter().cycle().take(4 * symmetries.len()).fold(squares, |squares, symmetry| {
                    let images = squares.iter().map(|&square| symmetry.image(n, square));
                    images.chain(squares.clone()).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
                })
            };
            let puzzle = blank.clone().place(with_images(given)).unwrap().block(with_images(blocked)).unwrap();
            match diagonals {
                0 => puzzle.block_main_diagonals(),
                1 => puzzle.exclude([Diagonal::Falling(n / 2)]).unwrap(),
                _ => puzzle,
            }
        })
    })
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_numbering_that_takes_a_question_answers_it(puzzle in puzzles(), small in [1..4u32, 1..4, 1..9]) {
        let all = solutions(&puzzle);
        for only in [Only::All, Only::UnchangedBy(Turn::Half), Only::UnchangedBy(Turn::Quarter)] {
            let Ok(question) = Question::new(&puzzle, only) else { continue };
            let is_meant = |board: &&Vec<usize>| question.turn().is_none_or(|turn| is_unchanged(board, turn.into()));
            let expected = all.iter().filter(is_meant).count() as u128;
            prop_assert_eq!(answer(&question), expected);
            let usual = choose::for_campaign(&question, Wish::Fastest, &never()).unwrap();
            let grains = [&small[..], &[small[0] - 1, small[2]], &[small[0]]];
            let stored = Numbering::ALL.into_iter().flat_map(|(_, it)| grains.map(|grain| Plan::stored(&question, it, grain)));
            stored.chain([usual]).flatten().for_each(|plan| assert_sound(plan, expected));
        }
        if puzzle.rules().piece == Piece::Rook && Symmetries::of(&puzzle).has(Symmetry::TRANSPOSE) {
            let count = choose::rooks_unchanged_by(&Question::new(&puzzle, Only::All).unwrap(), Symmetry::TRANSPOSE, &never());
            prop_assert_eq!(count.unwrap(), all.iter().filter(|board| is_unchanged(board, Symmetry::TRANSPOSE)).count().into());
        }
    }
}

/// Boards of 12 and 13 have the balanced layers and the classes that small ones lack.
#[test]
fn the_colour_split_uses_each_group_of_symmetries() {
    let symmetries: Vec<_> = Symmetries::ALL.iter().collect();
    for (n, first, second) in
        [12, 13, 14].into_iter().flat_map(|n| (0..64).map(move |it| (n, it / 8, it % 8)))
    {
        let mut squares = vec![Square::new(1, 4)];
        for symmetry in [symmetries[first], symmetries[second]].repeat(3) {
            squares.extend(squares.clone().into_iter().map(|square| symmetry.image(n, square)));
        }
        let puzzle = Puzzle::new(n).unwrap().block(squares).unwrap();
        let (question, order) = (Question::new(&puzzle, Only::All).unwrap(), Symmetries::of(&puzzle).order());
        let plan = Plan::stored(&question, Numbering::Puzzle(Join::Tree), &[2, 64, 64]).unwrap();
        let unweighted = choose::terms_under(&question, Symmetries::NONE, f64::INFINITY).unwrap();
        let cells =
            |plan: &Plan| (0..plan.len()).map(|task| plan.task(task).terms().unwrap().cells()).sum::<u64>();
        assert!(cells(&plan) * u64::from(order) < 2 * cells(&unweighted), "{puzzle:?}");
        if first <= second {
            assert_eq!(total(&plan), total(&unweighted), "{puzzle:?}");
            assert!(Reference::new(&plan, &never()).unwrap().check(&never()).unwrap().hold());
        }
    }
}

#[test]
fn published_counts() {
    let queens = |n| blank(n, Piece::Queen, false);
    let cases = (1..=19)
        .map(|n| (blank(n, Piece::Queen, true), Only::All))
        .chain((1..=13).step_by(2).map(|n| (blank(n, Piece::Semiqueen, true), Only::All)))
        .chain((1..=15).map(|n| (blank(n, Piece::Superqueen, false), Only::All)))
        .chain((0..=15).map(|n| (blank(n, Piece::Semiqueen, false), Only::All)))
        .chain((1..=17).map(|n| (queens(n).block_main_diagonals(), Only::All)))
        .chain((0..=24).map(|n| (queens(n), Only::UnchangedBy(Turn::Half))))
        .chain((0..=36).map(|n| (queens(n), Only::UnchangedBy(Turn::Quarter))));
    for (puzzle, only) in cases {
        let question = Question::new(&puzzle, only).unwrap();
        assert_eq!(Some(answer(&question)), question.published(), "{question}");
    }
}

/// 9, 15 and 25 have slopes with no inverse.
#[test]
fn a_blank_torus_is_cut_as_documented() {
    for (n, piece) in [
        (5, Piece::Queen),
        (13, Piece::Queen),
        (3, Piece::Semiqueen),
        (9, Piece::Semiqueen),
        (11, Piece::Semiqueen),
    ] {
        let question = Question::new(&blank(n, piece, true), Only::All).unwrap();
        for plan in (0..4).filter_map(|depth| Plan::stored(&question, Numbering::Positions, &[depth, 3])) {
            assert_sound(plan, question.published().unwrap());
        }
    }
    for (n, piece) in [(25, Piece::Queen), (15, Piece::Semiqueen)] {
        let plan = Plan::stored(
            &Question::new(&blank(n, piece, true), Only::All).unwrap(),
            Numbering::Positions,
            &[3, 9],
        )
        .unwrap();
        assert!(Reference::new(&plan, &never()).unwrap().check(&never()).unwrap().hold());
    }
}

#[test]
fn the_self_test_passes_on_every_kernel_and_fails_on_a_wrong_subtotal() {
    struct Faulty(Processor);
    impl Engine for Faulty {
        fn name(&self) -> &str {
            "faulty"
        }

        fn compute(
            &mut self,
            task: queens_plan::Task<'_>,
            cancel: &CancelToken,
            on_share: &mut dyn FnMut(f64),
        ) -> Result<queens_plan::Finished, queens_plan::Halt> {
            let mut finished = self.0.compute(task, cancel, on_share)?;
            finished.subtotals[0] += 8;
            Ok(finished)
        }
    }
    let off_diagonals = Puzzle::new(8).unwrap().block_main_diagonals();
    for (puzzle, only, wish) in [
        (blank(8, Piece::Queen, false), Only::All, Wish::Fastest),
        (off_diagonals.clone(), Only::All, Wish::Split(Some(Join::Tree))),
        (off_diagonals, Only::All, Wish::Split(Some(Join::Star))),
        (blank(7, Piece::Queen, true), Only::All, Wish::Fastest),
        (blank(12, Piece::Rook, false), Only::All, Wish::Fastest),
        (blank(8, Piece::Semiqueen, false), Only::All, Wish::Fastest),
        (blank(8, Piece::Queen, false), Only::UnchangedBy(Turn::Half), Wish::Fastest),
    ] {
        let plan =
            choose::for_campaign(&Question::new(&puzzle, only).unwrap(), wish, &never()).unwrap().unwrap();
        let processor = |kernel| Processor::new(kernel, 1 << 24, None).unwrap();
        Kernel::available().for_each(|kernel| self_test(&mut processor(kernel), &plan, &never()).unwrap());
        assert!(self_test(&mut Faulty(processor(Kernel::best())), &plan, &never()).is_err(), "{plan:?}");
    }
}

/// If this fails, stored task values no longer mean what they did.
#[test]
fn the_documented_values() {
    let queens = |n| blank(n, Piece::Queen, false);
    let cases: [(_, _, _, &[u32], &[i128]); 9] = [
        (queens(9).block_main_diagonals(), Only::All, 3, &[4, 6, 10], &[0, 0, 0, 0, 8, 0, 0]),
        (
            queens(8).block([Square::new(0, 0), Square::new(0, 7)]).unwrap(),
            Only::All,
            3,
            &[2, 6, 10],
            &[30, 54, 0, 0, 0],
        ),
        (
            queens(10).place([Square::new(0, 0)]).unwrap(),
            Only::All,
            3,
            &[4, 6, 10],
            &[0, 8, 8, 4, 6, 16, 22, 0, 0],
        ),
        (queens(9).place([Square::new(0, 1)]).unwrap(), Only::All, 4, &[2, 2, 2], &[0, 0, 2, 6, 7, 15, 0, 0]),
        (blank(12, Piece::Superqueen, false), Only::All, 5, &[1, 100], &[108, 48]),
        (blank(13, Piece::Queen, true), Only::All, 5, &[2, 2], &[2080, 936, 728, 780]),
        (queens(16), Only::UnchangedBy(Turn::Quarter), 5, &[2, 10], &[24, 16, 24]),
        (queens(8).place([Square::new(0, 1)]).unwrap(), Only::All, 5, &[1, 1], &[1, 2, 2, 2, 1]),
        (blank(5, Piece::Rook, false).block_main_diagonals(), Only::All, 6, &[3], &[22, -52, -52, 98]),
    ];
    for (puzzle, only, number, grain, values) in cases {
        let plan = Plan::stored(
            &Question::new(&puzzle, only).unwrap(),
            Numbering::from_number(number).unwrap(),
            grain,
        )
        .unwrap();
        let found: Vec<_> =
            (0..plan.len()).map(|task| subtotals(&plan, task).iter().sum::<u128>() as i128).collect();
        assert_eq!(found, values, "{plan:?}");
    }
}
