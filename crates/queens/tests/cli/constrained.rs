//! `queens count` and `queens list` with constraints, other pieces and the torus.

use queens::Square;
use serde_json::Value;

use crate::support::{answer, command, json, queens};

fn names(n: usize, squares: impl Iterator<Item = (usize, usize)>) -> String {
    squares.map(|(row, column)| Square::new(row, column).name(n)).collect::<Vec<_>>().join(",")
}

#[test]
fn given_queens_stay() {
    assert_eq!(answer("list 8 --place b4,d5"), "5 1 8 4 2 7 3 6\n5 7 1 4 2 8 6 3\n");
    for (given, count) in [("b4,d5", 2), ("h8", 4), ("a1,c2", 0)] {
        assert_eq!(answer(&format!("count 8 --place {given}")), format!("{count}\n"));
    }
    assert_eq!(answer("count 8 --block h8"), "88\n");
    assert_eq!(json("count 8 --block h8")["published"], Value::Null);
}

#[test]
fn given_queens_that_attack_are_named() {
    for (args, out) in [("count 8", "0\n"), ("list 8", ""), ("count 5000", "0\n"), ("list 5000", "")] {
        let run = queens(&format!("{args} --place a1,h8"));
        assert_eq!((run.status, run.out.as_str()), (0, out), "{args}");
        assert!(["a1", "h8", "attack"].iter().all(|word| run.err.contains(word)), "{}", run.err);
    }
}

#[test]
fn boards_wider_than_a_word() {
    for n in [22, 34, 64, 65, 3000] {
        let columns: Vec<usize> = (1..n).step_by(2).chain((0..n).step_by(2)).collect();
        let given = names(n, columns.iter().copied().enumerate().take(n - 4));
        assert_eq!(answer(&format!("count {n} --place {given}")), "1\n");
        let whole: Vec<_> = columns.iter().map(|column| (column + 1).to_string()).collect();
        assert_eq!(answer(&format!("list {n} --place {given}")), whole.join(" ") + "\n");
    }
}

#[test]
fn a_search_gives_the_same_count_on_any_number_of_threads() {
    let corner =
        json("count 15 --piece superqueen --place a1")["count"].as_str().unwrap().parse::<u32>().unwrap();
    for threads in [1, 3, 100] {
        let object = json(&format!("count 15 --piece superqueen --block a1 --threads {threads}"));
        assert_eq!(object["count"], (32_516 - corner).to_string());
        assert_eq!((&object["method"], &object["threads"]), (&"search".into(), &threads.into()));
    }
}

#[test]
fn the_colour_split_counts_open_puzzles_and_the_search_tight_ones() {
    let count = |args: &str| {
        let object = json(&format!("count {args}"));
        (
            object["count"].as_str().unwrap().parse::<usize>().unwrap(),
            object["method"].as_str().unwrap().to_owned(),
        )
    };
    let ((with, _), (without, method)) = (count("16 --place a1"), count("16 --block a1"));
    assert_eq!((with + without, method.as_str()), (14_772_512, "colour-split"));
    // The list comes from the search. These reach the last lines of the largest boards.
    for (n, step) in [(17, 5), (31, 2), (32, 3)] {
        let first = answer(&format!("solve {n} --seed 1"));
        let columns = first.split_whitespace().map(|column| column.parse::<usize>().unwrap() - 1);
        let kept = columns.enumerate().filter(|(row, _)| (row % step == 1) == (n == 17));
        let board = format!("{n} --place {}", names(n, kept));
        let listed = answer(&format!("list {board}")).lines().count();
        for option in ["--method colour-split", "--join star"] {
            assert_eq!(
                count(&format!("{board} {option}")),
                (listed, "colour-split".into()),
                "{board} {option}"
            );
        }
    }
    assert_eq!(count("8 --place b4,d5"), (2, "search".into()));
    assert_eq!(count("13 --block a1 --memory 1M").1, "search");
}

#[test]
fn other_rules_match_the_published_values() {
    for (options, sizes) in [
        ("--piece superqueen", &[1, 9, 10, 15][..]),
        ("--piece superqueen --unique", &[1, 10, 13, 14]),
        ("--piece semiqueen", &[0, 2, 10, 11, 14]),
        ("--torus", &[1, 9, 17, 34]),
        ("--torus --piece semiqueen", &[1, 3, 13]),
        ("--piece rook --unique", &[1, 8, 23]),
    ] {
        for n in sizes {
            let run = queens(&format!("count {n} {options}"));
            assert!(
                run.status == 0 && run.err.contains("matches the published value"),
                "{n} {options}: {}",
                run.err
            );
        }
    }
}

#[test]
fn rooks_are_exact_past_128_bits() {
    assert_eq!(answer("count 36 --piece rook --place c3"), "10333147966386144929666651337523200000000\n");
    let run = queens("count 1000 --piece rook");
    assert!(run.out.starts_with("402387260077") && run.err.contains("2,568-digit"), "{}", run.err);
}

#[test]
fn rooks_among_many_blocked_squares() {
    // Rooks on the dark squares of 22 rows are two sets of 11 that never meet.
    let light =
        (0..22 * 22).map(|square| (square / 22, square % 22)).filter(|(row, column)| (row + column) % 2 == 1);
    let object = json(&format!("count 22 --piece rook --block {}", names(22, light)));
    assert_eq!(object["count"], (1..=11u64).product::<u64>().pow(2).to_string());
    assert_eq!(object["method"], "permanent");
}

#[test]
fn what_makes_no_sense_is_refused_by_name() {
    for (args, cause) in [
        ("8 --unique --place a1", "a half turn moves the given pieces"),
        ("8 --unique --place a1,h8", "a quarter turn moves the given pieces"),
        ("8 --unique --block a1", "moves the forbidden squares"),
        ("49 --symmetric half-turn", "the limit is 48"),
        ("65 --symmetric quarter-turn", "the limit is 64"),
        ("8 --unique --piece semiqueen", "semiqueens"),
        ("8 --method colour-split --piece rook", "for up to 32 queens or 24 semiqueens"),
        ("8 --join star --piece semiqueen", "the star join is for queens"),
        ("8 --method array --block a1", "forbidden squares"),
        ("8 --dark-rows 3 --torus", "on a torus"),
        ("8 --piece rook --torus", "torus"),
        ("33 --piece superqueen", "the limit is 32"),
        ("50 --place a1", "too open"),
        ("2000 --place a1", "the limit is 1024"),
        ("100001 --piece rook", "the limit is 100000"),
    ] {
        let run = queens(&format!("count {args}"));
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{args}");
        assert!(run.err.contains(cause), "{args}: {}", run.err);
    }
}

#[test]
fn a_time_limit_is_exit_3() {
    let run = queens("count 30 --place a1 --time-limit 0.2");
    assert_eq!((run.status, run.out.as_str()), (3, ""));
}

#[test]
#[ignore = "it needs ../shared"]
fn shared_instances_that_are_small_are_counted() {
    let (folder, table) = crate::support::shared("data/instances");
    for line in table.lines().skip(1) {
        let [file, diagonals, n, verdict, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        if n.parse::<usize>().unwrap() > 16 {
            continue;
        }
        let options = if diagonals.is_empty() { String::new() } else { format!("--diagonals {diagonals}") };
        let [count, list] = ["count", "list"].map(|verb| {
            let output =
                command(&format!("{verb} {options} --from")).arg(folder.join(file)).output().unwrap();
            assert!(output.status.success(), "{verb} {file}");
            String::from_utf8(output.stdout).unwrap()
        });
        assert_eq!(
            (count, list.is_empty()),
            (format!("{}\n", list.lines().count()), verdict == "unsat"),
            "{file}"
        );
    }
}
