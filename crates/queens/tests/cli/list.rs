//! `queens list`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{answer, command, queens};

#[test]
fn small_boards_have_no_repeats_and_no_gaps() {
    assert_eq!(answer("list 6"), "2 4 6 1 3 5\n3 6 2 5 1 4\n4 1 5 2 6 3\n5 3 1 6 4 2\n");
    assert_eq!((answer("list 1"), answer("list 3")), ("1\n".into(), String::new()));
    let list = answer("list 8");
    let boards: Vec<Vec<i32>> =
        list.lines().map(|line| line.split(' ').map(|column| column.parse().unwrap()).collect()).collect();
    assert!(boards.len() == 92 && boards.is_sorted_by(|a, b| a < b));
    for board in boards {
        let safe = |a: usize, b: usize| ![0, (a - b) as i32].contains(&(board[a] - board[b]).abs());
        assert!((0..8).all(|a| (1..=8).contains(&board[a]) && (0..a).all(|b| safe(a, b))), "{board:?}");
    }
}

#[test]
fn skip_limit_unique_and_format() {
    assert_eq!(answer("list 6 --skip 1 --limit 2"), "3 6 2 5 1 4\n4 1 5 2 6 3\n");
    assert_eq!(answer("list 6 --skip 4") + &answer("list 500 --limit 0"), "");
    assert_eq!(answer("list 5 --unique"), "1 3 5 2 4\n2 5 3 1 4\n");
    assert_eq!(answer("list 4 --format algebraic"), "b4 d3 a2 c1\nc4 a3 d2 b1\n");
    assert!(answer("list 4 --format svg --limit 1").contains("<svg"));
}

#[test]
fn json_is_one_object_a_line() {
    let list = answer("list 6 --skip 2 --json");
    let objects: Vec<Value> = list.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let keys: Vec<_> = objects[0].as_object().unwrap().keys().map(String::as_str).collect();
    assert_eq!((objects.len(), keys.join(" ").as_str()), (2, "index method n solution work"));
    assert_eq!((&objects[1]["index"], &objects[1]["solution"]), (&json!("3"), &json!([4, 2, 0, 5, 3, 1])));
}

#[test]
fn an_endless_list_starts_at_once_and_ends_with_its_reader() {
    let mut child = command("list 32").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    // From Knuth, The Art of Computer Programming, exercise 7.2.2.1-36.
    assert_eq!(
        first,
        "1 3 5 2 4 9 11 13 15 6 18 24 26 30 25 31 28 32 27 29 16 19 10 8 17 12 21 7 14 23 20 22"
    );
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn a_time_limit_is_exit_3_after_whole_lines() {
    let run = queens("list 24 --time-limit 0.2");
    assert!(run.status == 3 && run.out.lines().all(|line| line.split(' ').count() == 24));
    assert_eq!(queens("list 200 --time-limit 0.2").status, 3);
}

#[cfg(unix)]
#[test]
fn a_signal_stops_a_list_that_nobody_reads() {
    let mut child = command("list 20").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut reader = BufReader::new(child.stdout.take().unwrap());
    reader.fill_buf().unwrap();
    // Time for the pipe to fill.
    std::thread::sleep(std::time::Duration::from_millis(200));
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn bad_input_is_exit_2_and_names_the_cause() {
    for (args, cause) in [
        ("list 1025", "the limit is 1024"),
        ("list 1000000000", "the limit is 1024"),
        ("list 8 --skip -1", "negative"),
        ("list 8 --unique --block a1", "forbidden squares"),
        ("list 8 --unique --piece semiqueen", "semiqueens"),
        ("list 8 --format svg", "one board"),
    ] {
        let run = queens(args);
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{args}");
        assert!(run.err.contains(cause), "{args}: {}", run.err);
    }
}
