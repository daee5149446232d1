//! `queens check`, and the board options that it shares with other commands.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Run, answer, command, queens};

pub fn piped(args: &str, input: &str) -> Run {
    let mut child =
        command(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // Bad usage is refused before the input is read.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let (output, text) = (child.wait_with_output().unwrap(), |bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn report(args: &str, input: &str) -> Value {
    let run = piped(&format!("check --json {args}"), input);
    let report: Value = serde_json::from_str(&run.out).expect(&run.err);
    assert_eq!(run.status, i32::from(report["valid"] != true), "{input}");
    report
}

#[test]
fn no_attack_is_missed() {
    for (board, attacks) in [("[1,2,3,4]", "6"), ("[4,3,2,1]", "6"), ("[2,4,1,5,3]", "2"), ("[1,3,1]", "1")] {
        let report = report("", board);
        assert_eq!(
            (&report["verdict"], &report["problems"][0]["attacks"]),
            (&json!("attacks"), &json!(attacks))
        );
    }
    assert_eq!(
        piped("check", "[2,4,1,5,3]").out,
        "invalid: 2 attacks\n  b5 and e2 attack each other along a diagonal\n  \
         a3 and c1 attack each other along a diagonal\n"
    );
    assert_eq!(
        report("", "[1,3,1]")["problems"][0]["faults"],
        json!([{"kind": "attack", "squares": ["a3", "a1"], "along": "column"}])
    );
}

#[test]
fn no_attack_is_invented_and_an_unfinished_board_is_no_solution() {
    assert_eq!(report("", "[2,4,1,3]")["verdict"], "solution");
    assert_eq!(report("--size 4", "[2,4,1]")["verdict"], "unfinished");
    assert_eq!(piped("check --size 4", "[2,4,1]").out, "unfinished: safe so far, with 3 of 4 queens\n");
}

#[test]
fn the_rules_decide() {
    let cases = [
        ("--piece rook", "1 2 3 4", true),
        ("--piece semiqueen", "1 2 3 4", true),
        ("--piece semiqueen", "4 3 2 1", false),
        ("--piece superqueen", "2 4 1 3", false),
        ("--torus", "2 4 1 3", false),
        ("--torus", "1 3 5 2 4", true),
    ];
    for (args, board, valid) in cases {
        assert_eq!(report(args, board)["valid"], valid, "{args} {board}");
    }
}

#[test]
fn many_solutions_are_all_checked_and_repeats_reported() {
    let all = answer("list 8");
    assert_eq!(piped("check", &all).out, "valid: 92 solutions, all different\n");
    let spoilt = format!("{all}{}\n1 2 3 4 5 6 7 8\n", all.lines().nth(2).unwrap());
    let found = report("", &spoilt);
    assert_eq!(
        [&found["boards"], &found["solutions"], &found["repeats"], &found["faulty"]],
        ["94", "92", "1", "1"]
    );
    assert!(piped("check", &spoilt).out.contains("line 93: repeats line 3\n  line 94: a8 and b7 attack"));
    assert_eq!(report("", "[[1,3,0,2],[1,3,0,2]]")["verdict"], "repeats");
    assert_eq!(report("", &answer("solve 40").repeat(2))["verdict"], "repeats");
}

#[test]
fn whatever_is_printed_is_read_back() {
    let formats =
        ["board", "list", "array", "matrix", "algebraic", "fen"].map(|name| format!("--format {name}"));
    for output in formats.iter().map(String::as_str).chain(["--json"]) {
        assert_eq!(report("", &answer(&format!("list 6 {output}")))["solutions"], "4", "{output}");
        assert_eq!(piped("solve --from -", &answer(&format!("solve 30 {output}"))).out, answer("solve 30"));
    }
}

#[test]
fn an_instance_holds_a_solution_to_its_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("puzzle");
    let verdict = |puzzle: &str, more: &str| {
        std::fs::write(&path, puzzle).unwrap();
        let report = report(&format!("--instance {} {more}", path.display()), "2 4 1 3");
        report["problems"][0]["faults"][0]["kind"].as_str().unwrap_or("none").to_owned()
    };
    assert_eq!(verdict("#Q..\n....\n....\n....", ""), "none");
    assert_eq!(verdict(".#..\n....\n....\n....", ""), "blocked");
    assert_eq!(verdict("c4", "--size 4"), "missing");
    let diagonals = "n = 4\nnumdiags = 2\ndiags = [[0, 1], [2, 0]]";
    assert_eq!([verdict(diagonals, ""), verdict(diagonals, "--diagonals 1")], ["excluded", "none"]);
}

#[test]
fn bad_input_is_exit_2_with_its_cause() {
    let cases = [
        ("check", "", "the input is empty"),
        ("solve --from -", "\n2 . . .", "standard input: line 2: the list holds neither 0 nor 4"),
        ("check --size 3", "2 4 1 3", "too many"),
        ("check --piece rook --torus", "1", "a rook cannot be placed on a torus"),
        ("check --instance -", "1", "cannot both"),
        ("check no-such-file", "", "cannot open no-such-file"),
        ("solve --from -", "2 4 1 3\n3 1 4 2", "line 2: a second board"),
        ("solve 5 --from -", "4/4/4/4", "size 4, but 5"),
        ("solve 8 --place i9", "", "--place: i9 is off a board of size 8"),
        ("solve 8 --diagonals 1", "", "--diagonals needs --from"),
        ("solve 100000 --format matrix", "", "too large for the matrix format"),
    ];
    for (args, input, cause) in cases {
        let run = piped(args, input);
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(cause), "{args}: {}", run.err);
    }
    assert_eq!(piped("check --size 0", "").status, 0);
    assert_eq!(piped("solve --from - --base 1", "2 . . .").out, "2 4 1 3\n");
    assert_eq!(queens("check --base 2").status, 2);
}

#[test]
fn a_closed_pipe_does_not_hide_a_fault() {
    let mut child = command("check").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"1 2 3 4").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_wait_for_input() {
    for args in ["check", "solve --from -"] {
        let mut child = command(args).stdin(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        // No pipe holds this much, so the program is reading by the time it is written.
        input.write_all(&vec![b'\n'; 2 << 20]).unwrap();
        std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130), "{args}");
    }
}
