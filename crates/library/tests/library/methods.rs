//! The methods of a course on search: against the book, against brute force, and against their own frames.

use std::ops::ControlFlow;
use std::time::Duration;

use queens_library::machine::Serial;

use queens_library::course::success_interval;
use queens_library::{
    CancelToken, Comparer, Comparison, Diagonal, Error, Frame, Method, Performance, Puzzle, Solver, Square,
};
use queens_solve::random::Dice;

const SYSTEMATIC: &[Method] = Method::COURSE.split_at(3).0;
const LOCAL: &[Method] = Method::COURSE.split_at(3).1;

fn solver(n: usize, method: Method) -> Solver {
    Solver::for_puzzle(&Puzzle::new(n).unwrap()).method(method)
}

fn frames(solver: &Solver) -> Vec<Frame> {
    let mut frames = Vec::new();
    let _ = solver.watch(|moment| {
        frames.push(moment.frame());
        ControlFlow::Continue(())
    });
    frames
}

fn clash((row, column): (usize, u32), (other_row, other_column): (usize, u32)) -> bool {
    column == other_column || row.abs_diff(other_row) == column.abs_diff(other_column) as usize
}

fn attacks(columns: &[u32]) -> u64 {
    let pairs = (0..columns.len()).flat_map(|row| (0..row).map(move |other| (row, other)));
    pairs.filter(|&(row, other)| clash((row, columns[row]), (other, columns[other]))).count() as u64
}

fn columns(frame: &Frame) -> Vec<u32> {
    frame.queens.iter().flatten().flatten().copied().collect()
}

/// Every solution, in order.
fn brute_force(puzzle: &Puzzle, columns: &mut Vec<u32>, all: &mut Vec<Vec<u32>>) {
    let (n, row) = (puzzle.size(), columns.len());
    if row == n {
        return all.push(columns.clone());
    }
    for column in 0..n {
        columns.push(column as u32);
        if attacks(columns) == 0
            && puzzle.queens().iter().all(|given| given.row != row || given.column == column)
            && !puzzle.blocked().contains(&Square::new(row, column))
            && !puzzle.excluded().contains(&Diagonal::Rising(row + column))
            && !puzzle.excluded().contains(&Diagonal::Falling(row + n - 1 - column))
        {
            brute_force(puzzle, columns, all);
        }
        columns.pop();
    }
}

fn random_puzzle(dice: &mut Dice) -> Puzzle {
    let n = 1 + dice.below(8);
    let [queens, blocked] = [3, n].map(|most| {
        (0..dice.below(most)).map(|_| Square::new(dice.below(n), dice.below(n))).collect::<Vec<_>>()
    });
    let diagonals = [Diagonal::Rising, Diagonal::Falling].map(|kind| kind(dice.below(2 * n - 1)));
    let puzzle = Puzzle::new(n).unwrap().place(queens).unwrap().block(blocked).unwrap();
    puzzle.exclude(diagonals.into_iter().filter(|_| dice.chance(0.2))).unwrap()
}

#[test]
fn the_systematic_methods_agree_with_brute_force() {
    let (dice, mut solvable) = (&mut Dice::new(1), 0);
    for puzzle in (0..9).map(|n| Puzzle::new(n).unwrap()).chain((0..600).map(|_| random_puzzle(dice))) {
        let mut all = Vec::new();
        brute_force(&puzzle, &mut Vec::new(), &mut all);
        solvable += usize::from(!all.is_empty());
        let [forward, mrv, arcs] = [0, 1, 2].map(|index| {
            let solved = Solver::for_puzzle(&puzzle).method(SYSTEMATIC[index]).run().unwrap();
            (solved.solution.map(|found| found.columns().collect::<Vec<_>>()), solved.steps)
        });
        assert_eq!((forward.0.as_ref(), arcs.0.as_ref()), (all.first(), all.first()), "{puzzle:?}");
        assert!(mrv.0.map_or(all.is_empty(), |found| all.contains(&found)), "{puzzle:?}");
        assert!(arcs.1 <= forward.1, "{puzzle:?}");
    }
    assert!((150..450).contains(&solvable), "{solvable}");
}

#[test]
fn the_frames_of_a_systematic_method_show_what_it_knows() {
    for &method in SYSTEMATIC {
        let frames = frames(&solver(8, method));
        for (before, frame) in frames.iter().zip(&frames[1..]) {
            let (queens, free) = (frame.queens.as_ref().unwrap(), frame.free.as_ref().unwrap());
            let was_free = before.free.as_ref().unwrap();
            let open = || (0..8).filter(|&row| queens[row].is_none());
            assert_eq!(frame.wiped, open().find(|&row| free[row].is_empty()));
            if let "place" | "revise" = frame.step {
                let lost = |row: usize| was_free[row].iter().filter(move |it| !free[row].contains(it));
                let crossed = open().flat_map(|row| lost(row).map(move |&column| [row, column as usize]));
                assert_eq!(frame.crossed, Some(crossed.collect()));
            }
            let (Some([row, column]), "place") = (frame.square, frame.step) else { continue };
            assert_eq!(before.wiped, None, "{method} went on past a dead end");
            for other in open() {
                let is_safe = |&&it: &&u32| !clash((row, column as u32), (other, it));
                assert!(was_free[other].iter().filter(is_safe).eq(&free[other]));
                assert!(method != Method::Mrv || was_free[row].len() <= was_free[other].len());
                let is_supported = |&it: &u32| was_free[row].iter().any(|&by| !clash((row, by), (other, it)));
                // A square that was taken back is crossed out with no further inference.
                let is_consistent = method == Method::ArcConsistency && before.step != "remove";
                assert!(!is_consistent || was_free[other].iter().all(is_supported));
            }
        }
    }
}

#[test]
fn the_frames_of_a_local_method_show_true_attacks_and_lawful_moves() {
    for (&method, seed) in LOCAL.iter().flat_map(|method| (0..6).map(move |seed| (method, seed))) {
        let frames = frames(&solver(7, method).seed(seed).restarts(2).max_steps(400));
        for frame in &frames {
            let board = columns(frame);
            assert_eq!(frame.attacks, Some(attacks(&board)));
            assert_eq!(frame.temperature.is_some(), method == Method::Annealing);
            assert_eq!(frame.moves.is_none(), method == Method::Genetic);
            assert!(frame.mean.is_none_or(|mean| mean >= attacks(&board) as f64));
            for (row, moves) in frame.moves.iter().flatten().enumerate() {
                let after = |column| attacks(&[&board[..row], &[column], &board[row + 1..]].concat());
                assert!((0..7).map(after).eq(moves.iter().copied()));
            }
        }
        for (before, frame) in frames.iter().zip(&frames[1..]) {
            let moves = before.moves.as_deref().unwrap_or_default();
            match (method, frame.step, frame.square) {
                (Method::HillClimbing, _, Some(_)) => {
                    assert_eq!(frame.attacks.as_ref(), moves.iter().flatten().min())
                }
                (Method::MinConflicts, _, Some([row, _])) => {
                    assert_eq!(frame.attacks.as_ref(), moves[row].iter().min())
                }
                (_, "generation", _) => assert!(frame.attacks <= before.attacks),
                (_, "reject", _) => assert_eq!(frame.queens, before.queens),
                (_, "restart", _) => assert_eq!(before.step, "stuck"),
                _ => {}
            }
        }
        let last = frames.last().unwrap();
        assert_eq!(last.step, if last.attacks == Some(0) { "solved" } else { "gave-up" });
    }
}

fn climbs(tune: impl FnOnce(Comparer) -> Comparer) -> Performance {
    tune(Comparer::new(8).methods([Method::HillClimbing]).runs(20_000).seed(1))
        .run()
        .unwrap()
        .methods
        .remove(0)
}

#[track_caller]
fn assert_near(value: f64, wanted: f64, tolerance: f64) {
    assert!((value - wanted).abs() <= tolerance, "{value} is not within {tolerance} of {wanted}");
}

/// The book rounds to whole numbers. Each tolerance is that rounding, or else about four standard errors.
#[test]
fn hill_climbing_gives_the_figures_in_the_book() {
    let steepest = climbs(|it| it);
    assert_near(steepest.rate, 0.14, 0.01);
    assert_near(steepest.mean_steps_solved.unwrap(), 4.0, 0.5);
    assert_near(steepest.mean_steps_stuck.unwrap(), 3.0, 0.5);

    let restarted = climbs(|it| it.restarts(u64::MAX));
    assert_eq!(restarted.solved, restarted.runs);
    assert_near(restarted.mean_starts, 7.0, 0.5);
    // The book has 4 + 6 * 3, from its rounded figures. Unrounded, that is 22.9.
    assert_near(restarted.mean_steps_solved.unwrap(), 22.0, 1.5);

    // The book has "roughly" 21 and 64 steps. A separate simulation of its rules gives 19.0 and 62.1.
    let sideways = climbs(|it| it.sideways(100));
    assert_near(sideways.rate, 0.94, 0.01);
    assert_near(sideways.mean_steps_solved.unwrap(), 19.0, 0.7);
    assert_near(sideways.mean_steps_stuck.unwrap(), 62.1, 6.0);
}

#[test]
fn min_conflicts_takes_some_tens_of_steps_on_a_large_board() {
    let comparison = Comparer::new(20_000).runs(20).seed(1).run().unwrap();
    let [it] = &comparison.methods[..] else { panic!("no other method takes this size") };
    assert_eq!((it.method, it.solved), (Method::MinConflicts, 20));
    assert_near(it.mean_steps_solved.unwrap(), 50.0, 25.0);
}

#[test]
fn a_seed_gives_the_same_run_everywhere() {
    let run = |method| {
        let solved = solver(8, method).seed(7).restarts(50).run().unwrap();
        (solved.steps, solved.solution.unwrap().columns().map(|it| it.to_string()).collect::<String>())
    };
    let runs: Vec<_> = LOCAL.iter().copied().map(run).collect();
    let pinned = [(23, "71306425"), (35, "46152073"), (707, "62057413"), (72, "52460317")];
    assert_eq!(runs, pinned.map(|(steps, board)| (steps, board.to_owned())));
}

#[test]
fn a_comparison_is_the_same_on_any_threads_and_on_none() {
    let comparer = Comparer::new(6).runs(300).seed(3).max_steps(50);
    let figures = |Comparison { mut methods, .. }| {
        methods.iter_mut().for_each(|it| it.mean_seconds = 0.0);
        methods
    };
    let serial = Serial { clock: || Duration::ZERO, memory: 0, seed: || 0 };
    let alone = figures(serial.run(|| comparer.run()).unwrap());
    assert!(alone.iter().map(|it| it.method).eq(Method::COURSE.iter().copied()));
    assert!(alone.iter().all(|it| it.runs == 300 && it.rate_low <= it.rate && it.rate <= it.rate_high));
    for threads in [1, 5] {
        assert_eq!(figures(comparer.clone().threads(threads).run().unwrap()), alone);
    }
    assert_ne!(figures(comparer.seed(4).run().unwrap()), alone);
}

/// The examples in Newcombe's "Two-sided confidence intervals for the single proportion" (1998).
#[test]
fn the_intervals_are_wilsons() {
    for (solved, runs, low, high) in
        [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611), (1, 29, 0.0061, 0.1718)]
    {
        assert_near(success_interval(solved, runs).0, low, 0.00005);
        assert_near(success_interval(solved, runs).1, high, 0.00005);
    }
}

#[test]
fn every_method_ends_on_the_smallest_boards_and_at_its_limit() {
    for &method in Method::SOLVING {
        for n in 0..4 {
            let end = match (solver(n, method).run(), n) {
                (Ok(solved), 0 | 1) if solved.solution.is_some() => "solved",
                (Ok(solved), 2 | 3) if solved.solution.is_none() && !method.is_local() => "none",
                (Err(Error::GaveUp(_)), 2 | 3) if method.is_local() => "gave-up",
                (outcome, _) => panic!("{method} at n = {n}: {outcome:?}"),
            };
            assert_eq!(frames(&solver(n, method)).pop().unwrap().step, end);
        }
        let last = frames(&solver(30, method).max_steps(2)).pop().unwrap();
        assert_eq!((last.step, last.steps), ("gave-up", 2), "{method}");
    }
    let widest = solver(128, Method::ArcConsistency).max_steps(200).run();
    assert!(matches!(widest, Ok(_) | Err(Error::GaveUp(_))));
}

#[test]
fn a_start_is_where_a_run_begins() {
    // The book's local minimum, with one attack.
    let start = vec![7, 2, 6, 3, 1, 4, 0, 5];
    let stuck = frames(&solver(8, Method::HillClimbing).start(start.clone()));
    assert_eq!((stuck.len(), columns(&stuck[0]), stuck[1].attacks), (2, start, Some(1)));
    for &method in LOCAL {
        let solved = frames(&solver(4, method).start(vec![1, 3, 0, 2]));
        assert!(solved[0].caption.starts_with("Start with the given board"), "{method}");
        assert_eq!((solved[1].step, solved[1].steps), ("solved", 0));
    }
}

#[test]
fn frames_come_lazily_and_a_token_ends_them() {
    let climb = solver(8, Method::HillClimbing).seed(2);
    assert_eq!(climb.frames().unwrap().collect::<Result<Vec<_>, _>>(), Ok(frames(&climb)));
    let token = CancelToken::new();
    let mut endless =
        solver(3, Method::HillClimbing).restarts(u64::MAX).cancel_token(&token).frames().unwrap();
    assert_eq!(endless.by_ref().take(100).flatten().count(), 100);
    token.cancel();
    assert_eq!(endless.last(), Some(Err(Error::Cancelled)));
}

#[test]
fn what_makes_no_sense_is_refused() {
    let given = Puzzle::new(8).unwrap().place([Square::new(0, 0)]).unwrap();
    for (solver, cause) in [
        (solver(8, Method::Annealing).sideways(1), "does not take sideways moves; use hill-climbing"),
        (solver(8, Method::Mrv).seed(1), "does not take a seed"),
        (solver(8, Method::Mrv).first().max_steps(1), "a method must be chosen"),
        (solver(129, Method::Mrv), "the limit is 128"),
        (solver(8, Method::Genetic).population(1), "from 2 to 4000"),
        (solver(8, Method::Genetic).mutation(f64::NAN), "from 0 to 1"),
        (solver(8, Method::Annealing).cooling(1.0), "below 1"),
        (solver(8, Method::Annealing).temperature(f64::INFINITY), "from 0.05 up"),
        (solver(2, Method::MinConflicts).start(vec![0]), "each of 2 rows"),
        (solver(2, Method::MinConflicts).start(vec![0, 2]), "off a board"),
        (Solver::for_puzzle(&given).method(Method::HillClimbing), "does not take given queens"),
    ] {
        assert!(matches!(solver.run(), Err(Error::Invalid(text)) if text.contains(cause)), "{cause}");
    }
    for (comparer, cause) in [
        (Comparer::new(8).runs(0), "from 1 to"),
        (Comparer::new(8).methods([]), "must be a method"),
        (Comparer::new(8).methods([Method::ColourSplit]), "without ever building one"),
        (Comparer::new(8).methods([Method::Mrv, Method::Genetic]).sideways(1), "none of these methods"),
        (Comparer::new(1_000_001), "the limit is 1000000"),
    ] {
        assert!(matches!(comparer.run(), Err(Error::Invalid(text)) if text.contains(cause)), "{cause}");
    }
}
