//! `queens check` and `draw`, for someone who has written a solver.

use serde_json::Value;

use crate::check::piped;
use crate::support::{answer, queens};

/// `../shared/inputs` has boards as other programs print them, with the right results.
#[test]
#[ignore = "it needs ../shared"]
fn shared_printouts_are_read_rightly() {
    let (folder, table) = crate::support::shared("inputs");
    let is_wrong = |line: &&str| {
        let [file, args, status, result, is_ambiguous] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let run = piped(
            &format!("{} --json", args.replace("{}", "-")),
            &std::fs::read_to_string(folder.join(file)).unwrap(),
        );
        let report: Value = serde_json::from_str(&run.out).unwrap_or_default();
        let found = report.get("boards").or(report.get("count")).and_then(Value::as_str).unwrap_or_default();
        (run.status.to_string().as_str(), found) != (status, result)
            && (is_ambiguous, run.status) != ("yes", 2)
    };
    assert_eq!(table.lines().skip(1).filter(is_wrong).collect::<Vec<_>>(), [""; 0]);
}

fn solutions(keep: impl Fn(usize, &str) -> bool) -> String {
    answer("list 8")
        .lines()
        .enumerate()
        .filter(|&(at, line)| keep(at, line))
        .map(|(_, line)| format!("{line}\n"))
        .collect()
}

#[test]
fn missing_solutions_are_counted_and_with_all_they_are_a_fault() {
    let most = solutions(|_, line| !line.starts_with('8'));
    let run = piped("check", &most);
    assert_eq!((run.status, run.out.as_str()), (0, "valid: 88 solutions, all different\n"));
    assert!(run.err.contains("should be 92 solutions, and 4 are missing"), "{}", run.err);
    let run = piped("check --all", &most);
    assert!(
        run.status == 1
            && run.out.starts_with("incomplete: 88")
            && run.out.contains("first is 8 2 4 1 7 5 3 6")
    );
    let report: Value = serde_json::from_str(&piped("check --all --json", &most).out).unwrap();
    assert_eq!([&report["verdict"], &report["expected"], &report["missing"]], ["incomplete", "92", "4"]);
    assert_eq!(report["first_missing"], serde_json::json!([7, 1, 3, 0, 6, 4, 2, 5]));

    let mirrored: String = answer("list 8 --unique")
        .lines()
        .map(|line| line.chars().rev().chain(['\n']).collect::<String>())
        .collect();
    for (args, input, status) in [
        ("--all", answer("list 8"), 0),
        ("--all --unique", mirrored, 0),
        ("--all --unique", answer("list 8"), 1),
        ("--all --torus", answer("list 7 --torus"), 0),
        ("--all", answer("list 8 --block a8 --format board"), 0),
        ("--all", answer("list 20 --limit 3"), 1),
        ("--all", "1".into(), 0),
        ("--all --size 2", "No solution exists".into(), 0),
        ("--size 3", "[]".into(), 0),
        ("--size 3 --piece rook", "[]".into(), 1),
        ("--all --size 4", "[]".into(), 1),
        ("--all", "[]".into(), 2),
        ("", "0,1,2,3\n1,3,0,2\n2,0,3,1".into(), 2),
        ("", "0,1,2,3\n1,3,0,2\n2,0,1,3".into(), 1),
        ("--header no", "0,1,2,3\n1,3,0,2\n2,0,3,1".into(), 1),
    ] {
        assert_eq!(piped(&format!("check {args}"), &input).status, status, "{args}: {input}");
    }
}

#[test]
fn a_pattern_is_named_only_where_there_is_one() {
    for (input, pattern) in [
        (solutions(|_, line| !line.starts_with('8')), "start in the last column"),
        (solutions(|_, line| !line.ends_with('1')), "end in the first column"),
        (solutions(|at, _| at < 46), "one of each mirror pair"),
        (solutions(|at, _| at < 10), "stopped early"),
        (answer("list 8 --unique"), "the unique ones"),
        ("2 4 1 5 3".into(), "along a falling diagonal"),
        ("4 3 2 1".into(), "along a rising diagonal"),
        ("[[-1,-1,-1,-1],[-1,-1,-1,-1]]".into(), "the same one"),
        (solutions(|at, _| at % 7 > 0), ""),
        ("1 2 4 3".into(), ""),
    ] {
        let report: Value = serde_json::from_str(&piped("check --json", &input).out).unwrap();
        let patterns = report["patterns"].as_array().unwrap();
        assert_eq!(patterns.len(), usize::from(!pattern.is_empty()), "{patterns:?}");
        assert!(patterns.iter().all(|found| found.as_str().unwrap().contains(pattern)), "{patterns:?}");
    }
}

#[test]
fn boards_that_share_a_line_go_by_number_and_the_reading_is_told() {
    let run = piped("check", "[[1,3,0,2],[0,1,2,3],[1,3,0,2]]");
    assert!(
        run.out.contains("line 1, board 2: a4 and b3")
            && run.out.contains("line 1, board 3: repeats board 1")
    );
    assert!(run.err.contains("read as each row's column, from 0"), "{}", run.err);
    let run = piped("count 8 --base 0 --from -", "1 4\n4 2");
    assert!(
        run.out == "2\n"
            && run.err.contains("2 queens on a board of size 8, read as pairs of row,column from 0")
    );
    assert_eq!(piped("count 8 --base 0 --place a1 --from -", "1 4\n4 2").status, 2);
}

#[test]
fn a_model_of_our_own_formula_is_read_with_its_auxiliary_variables() {
    let header = answer("solve 17 --dimacs").lines().find(|line| line.starts_with('p')).unwrap().to_owned();
    let (variables, solution): (i32, _) =
        (header.split(' ').nth(2).unwrap().parse().unwrap(), answer("solve 17"));
    let squares: Vec<i32> = (0..)
        .zip(solution.split_whitespace())
        .map(|(row, column)| 17 * row + column.parse::<i32>().unwrap())
        .collect();
    let literals =
        (1..=variables).map(|it| format!("v {}\n", if it > 289 || squares.contains(&it) { it } else { -it }));
    let model = literals.collect::<String>() + "v 0";
    assert_eq!((piped("solve 17 --from -", &model).out, piped("check", &model).status), (solution, 2));
}

#[test]
fn draw_marks_attacks_and_makes_a_sheet() {
    let drawing = "1 attack\n4 X . . .\n3 . \\ . .\n2 . . X .\n1 . . . .\n  a b c d\n";
    assert_eq!(piped("draw --size 4", "a4 c2").out, drawing);
    let sheet = piped("draw", "2 4 1 3\n1 . 1 4").out;
    assert!(
        sheet.lines().next().unwrap().split_whitespace().eq("1: solution 2: 2 attacks".split(' ')),
        "{sheet}"
    );
    let svg = piped("draw --format svg", "2 4 1 3\n1 . 1 4").out;
    assert_eq!(
        ["<svg", "class=\"piece\"", "class=\"attack\"", ">d</text>"].map(|part| svg.matches(part).count()),
        [3, 7, 2, 2]
    );
    assert!(answer("solve 8 --format svg").contains(">h</text>"));
    assert_eq!((piped("draw", "[]").status, queens("draw --format fen").status), (2, 2));
}

#[test]
fn a_large_board_lacks_some_solution_without_a_search_for_the_first() {
    for args in ["check --all --json", "check --all --unique --json"] {
        let run = piped(args, &answer("solve 60 --random --seed 0"));
        let report: Value = serde_json::from_str(&run.out).unwrap();
        assert_eq!((run.status, &report["verdict"]), (1, &"incomplete".into()));
        let both =
            format!("{}\n{}", report["first_missing"], answer("solve 60 --random --seed 0 --format array"));
        assert_eq!(piped("check", &both).out, "valid: 2 solutions, all different\n");
    }
}
