//! `queens solve` on boards with given queens and forbidden squares.

use std::fs;

use serde_json::Value;

use crate::support::{answer, command, json, queens};

/// Row 13 of the known faults.
#[test]
fn given_queens_stay_and_are_checked_against_each_other() {
    let completions = ["5 1 8 4 2 7 3 6\n", "5 7 1 4 2 8 6 3\n"];
    assert!(completions.contains(&answer("solve 8 --place b4,d5").as_str()));
    assert_eq!(answer("solve 8 --place b4,d5 --first"), completions[0]);
    assert_eq!(answer("solve 8 --place b4,d5 --block a7"), completions[1]);
    assert!(answer("solve 8 --place h8").starts_with("8 "));

    let peaceful = queens("solve 8 --place a1,c2");
    assert_eq!((peaceful.status, peaceful.out.as_str()), (1, ""));
    assert!(!peaceful.err.contains("attack"), "{}", peaceful.err);

    let attacking = queens("solve 8 --place a1,h8");
    assert_eq!((attacking.status, attacking.out.as_str()), (1, ""));
    assert!(["a1", "h8", "attack"].iter().all(|word| attacking.err.contains(word)), "{}", attacking.err);
}

#[test]
fn an_explanation_names_only_the_queens_to_blame() {
    let run = queens("solve 8 --place a1,c2 --explain");
    assert_eq!((run.status, run.out.as_str()), (1, "c2 a1\n"));
    // No solution of size 6 has a queen in a corner, while d5 is part of one.
    let run = queens("solve 6 --place a1,d5 --explain");
    assert_eq!((run.status, run.out.as_str()), (1, "a1\n"));
}

#[test]
fn a_formula_states_what_is_given_and_forbidden() {
    let formula = answer("solve 4 --place b4 --block a1 --dimacs");
    assert!(formula.contains("\np cnf 16 "), "{formula}");
    assert!(["2 0", "-13 0", "1 2 3 4 0"].iter().all(|&clause| formula.lines().any(|line| line == clause)));
}

#[test]
fn a_search_that_runs_out_of_time_does_not_say_no() {
    let run = queens("solve 301 --torus --place a1,c2,h3 --time-limit 0.2");
    assert_eq!((run.status, run.out.as_str()), (3, ""), "{}", run.err);
}

#[test]
fn a_no_is_reported_though_its_explanation_runs_out_of_time() {
    // The blocks force the queens of the search above, and a5 attacks one. Without a5, that search is left.
    let rows = [(300, 0), (299, 2), (298, 7)].into_iter();
    let blocked = rows.flat_map(|(row, free)| {
        (0..301).filter(move |&column| column != free).map(move |column| (row, column))
    });
    let blocked: Vec<_> = blocked.map(|(row, column)| queens::Square::new(row, column).name(301)).collect();
    let board = format!("301 --torus --place a5 --block {}", blocked.join(","));
    let run = queens(&format!("solve {board} --explain --time-limit 5 --json"));
    let report: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    assert!(run.status == 1 && report["solved"] == false && report["explanation"].is_null(), "{}", run.err);
    assert!(run.err.contains("before the queens to blame were found"), "{}", run.err);
}

#[test]
fn a_large_board_is_completed() {
    let report = json("solve 100000 --place a100000,c99999");
    let columns = report["solution"].as_array().unwrap();
    assert_eq!((columns.len(), &columns[0], &columns[1]), (100_000, &0.into(), &2.into()));
}

/// The instances are from CSPLib, problems 79 and 80 (Gent, Jefferson and Nightingale; CC BY 4.0).
#[test]
#[ignore = "it needs ../shared"]
fn shared_instances_get_the_published_answers() {
    let (folder, table) = crate::support::shared("data/instances");
    for entry in table.lines().skip(1) {
        let [file, diagonals, _, expected, ..] = entry.split('\t').collect::<Vec<_>>()[..] else {
            panic!("a short line: {entry}")
        };
        let option = if diagonals.is_empty() { String::new() } else { format!("--diagonals {diagonals}") };
        let output =
            command(&format!("solve --json {option} --from")).arg(folder.join(file)).output().unwrap();
        assert_eq!(output.status.code(), Some(i32::from(expected == "unsat")), "{file}");
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        if expected == "sat" {
            let columns: Vec<i64> = serde_json::from_value(report["solution"].clone()).unwrap();
            let text = fs::read_to_string(folder.join(file)).unwrap();
            assert!(obeys(&text, diagonals.parse().unwrap_or(0), &columns), "{file}");
        }
    }
}

/// Holds a board to a CSPLib file, without the program's reader or checker.
fn obeys(text: &str, diagonals: usize, columns: &[i64]) -> bool {
    let numbers = |text: &str| -> Vec<i64> {
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
    };
    let (heading, list) = text.split_once('[').unwrap();
    let (n, list) = (numbers(heading)[0], numbers(list));
    let queens: Vec<(i64, i64)> = (0..).zip(columns.iter().copied()).collect();
    let mut pairs = list.chunks(2).map(|pair| (pair[0], pair[1]));
    let respected = if heading.contains("blocks") {
        pairs.all(|(row, column)| !queens.contains(&(row - 1, column - 1)))
    } else if heading.contains("init") {
        pairs.all(|queen| queens.contains(&queen))
    } else {
        let is_on = |line, &(row, column): &(i64, i64)| {
            [(row + column, 1), (row - column + n - 1, 0)].contains(&line)
        };
        pairs.take(diagonals).all(|line| !queens.iter().any(|queen| is_on(line, queen)))
    };
    let is_safe = |&(row, column): &(i64, i64)| {
        (0..n).contains(&column)
            && queens[..row as usize].iter().all(|&(r, c)| c != column && (c - column).abs() != row - r)
    };
    respected && columns.len() as i64 == n && queens.iter().all(is_safe)
}
