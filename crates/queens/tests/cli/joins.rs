//! The choice of join, and campaigns of numbering 2.

use std::fs;

use serde_json::{Value, json};

use crate::folder::Folder;
use crate::support::{answer, json, queens};

const Q14: u128 = 365_596;

#[test]
fn either_join_can_be_forced() {
    for join in ["tree", "star"] {
        for (n, expected) in [1, 1, 0, 0, 2, 10, 4, 40].into_iter().enumerate() {
            assert_eq!(answer(&format!("count {n} --join {join}")), format!("{expected}\n"));
        }
        for (options, expected) in
            [("16 --threads 3", "14772512"), ("13 --unique", "9233"), ("23 --dark-rows 2ad5f7", "254188")]
        {
            let count = json(&format!("count {options} --join {join}"));
            assert_eq!([&count["count"], &count["join"], &count["method"]], [expected, join, "colour-split"]);
        }
        assert_eq!(json(&format!("bench --project 16 --samples 4 --join {join}"))["join"], join);
    }
}

#[test]
fn small_boards_get_the_tree_join_and_large_ones_the_star_join() {
    assert_eq!(json("count 12")["join"], "tree");
    assert_eq!(json("bench --project 25 --samples 2")["join"], "star");
    for options in ["--method array", "--place a1"] {
        assert_eq!(json(&format!("count 8 {options}"))["join"], Value::Null);
    }
    let folder = Folder::after(&[]);
    for (n, numbering) in [(23, 1), (24, 2), (29, 2)] {
        assert_eq!(folder.json(&format!("plan q{n} {n}"))["numbering"], numbering);
    }
    folder.queens("count 25 --ledger q25 --time-limit 1", 3);
    assert!(fs::read_to_string(folder.path("q25/plan.txt")).unwrap().contains("numbering 2"));
}

#[test]
fn a_join_that_cannot_be_had_is_refused_by_name() {
    for (args, cause) in [
        ("count 8 --join oak", "possible values"),
        ("count 8 --join star --method array", "only colour-split has a join"),
        ("count 8 --join star --piece semiqueen", "not semiqueens"),
        ("bench --join star", "--project"),
        ("campaign plan q 8 --numbering 3", "1 or 2"),
    ] {
        let run = queens(args);
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(cause), "{args}: {}", run.err);
    }
}

#[test]
fn tiny_campaigns_of_numbering_2() {
    let folder = Folder::after(&[]);
    for (n, solutions) in [1, 1, 0, 0, 2, 10, 4, 40].into_iter().enumerate() {
        for command in [format!("plan q{n} {n} --numbering 2"), format!("work q{n}"), format!("audit q{n}")] {
            folder.campaign(&command, 0);
        }
        assert_eq!(folder.total(&format!("q{n}")), solutions);
    }
}

/// The fingerprint is that of the release that had only numbering 1.
#[test]
fn a_folder_keeps_its_numbering() {
    let folder = Folder::after(&[]);
    let old = folder.json("plan q 29 --numbering 1");
    assert_eq!(old["fingerprint"], "c6c6e7c6a77ee1f0");
    assert_eq!(folder.json("plan q 29"), old);
    assert_eq!(folder.json("plan q 29 --tasks 1000"), old);
    folder.refuses(
        "campaign plan q 29 --numbering 2",
        2,
        "of numbering 1, not n = 29 in 1933132 tasks of numbering 2",
    );

    folder.campaign("plan stars 14 --numbering 2", 0);
    folder.campaign("work stars --max-tasks 5", 0);
    let plan = fs::read_to_string(folder.path("stars/plan.txt")).unwrap();
    fs::remove_file(folder.path("stars/plan.txt")).unwrap();
    folder.refuses("campaign plan stars 14 --numbering 1", 2, "records of another campaign");
    folder.campaign("plan stars 14", 0);
    assert_eq!(fs::read_to_string(folder.path("stars/plan.txt")).unwrap(), plan);
}

#[test]
fn a_ledger_is_finished_by_either_join() {
    let folder = Folder::after(&["plan q 14 --numbering 2", "work q --max-tasks 9"]);
    for (options, join) in
        [("q --join tree", "tree"), ("q", "star"), ("new --join star", "star"), ("new", "star")]
    {
        let count: Value =
            serde_json::from_str(&folder.queens(&format!("count 14 --json --ledger {options}"), 0).out)
                .unwrap();
        assert_eq!([&count["count"], &count["join"]], ["365596", join]);
    }
    assert!(folder.files("q/records").values().any(|text| text.contains("-tree ")));
}

#[test]
fn shards_of_numbering_2_merge_but_not_with_numbering_1() {
    let folder = Folder::after(&["plan a 14 --numbering 2", "plan b 14 --numbering 2", "plan trees 14"]);
    for command in
        ["work a --shard 0/3", "work b --shard 1/3", "work b --shard 2/3", "work trees", "merge a b"]
    {
        folder.campaign(command, 0);
    }
    assert_eq!((folder.total("a"), &folder.json("status a")["complete"]), (Q14, &json!(true)));
    folder.refuses("campaign merge a trees", 2, "campaign");
    folder.campaign("plan later 26", 0);
    assert!(folder.campaign("slurm later --jobs 3", 0).out.contains("--array=0-2"));
}

#[test]
fn each_way_of_auditing_finds_a_fault_and_the_other_join_mends_it() {
    for (numbering, other) in [(1, "star"), (2, "tree")] {
        let folder = Folder::after(&[
            &format!("plan q 14 --numbering {numbering}"),
            "work q --host bad --max-tasks 1",
        ]);
        folder.spoil("q");
        let task = folder.recorded("q")[0];
        folder.campaign("work q --host good", 0);
        let audit = |option, status| -> Value {
            serde_json::from_str(
                &folder.campaign(&format!("audit q --sample 9999 --json {option}"), status).out,
            )
            .unwrap()
        };
        for (option, method) in [("", "plain"), ("--other-join", other)] {
            let report = audit(option, 1);
            assert_eq!([&report["method"], &report["mismatches"]], [&json!(method), &json!(1)]);
        }
        assert!(folder.campaign(&format!("recount q {task} --join {other}"), 0).out.contains("overrules"));
        assert!(folder.files("q/records").values().any(|text| text.contains(&format!("-{other},"))));
        assert_eq!((folder.total("q"), &audit("--other-join", 0)["verdict"]), (Q14, &json!("passed")));
        assert!(
            folder
                .campaign("audit q --other-join", 0)
                .out
                .contains(&format!("recounted by the {other} join"))
        );
    }
}
