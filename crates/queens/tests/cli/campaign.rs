//! `queens campaign` and `count --ledger`, in ordinary use.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use queens_campaign::Campaign;
use queens_campaign::format::{Outcome, Record};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Run, command};

/// A working folder for campaigns.
pub struct Desk(TempDir);

impl Desk {
    /// After these `campaign` commands.
    pub fn after(commands: &[&str]) -> Self {
        let desk = Self(TempDir::new().unwrap());
        commands.iter().for_each(|args| drop(desk.campaign(args, 0)));
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn start(&self, args: &str) -> Child {
        command(args).current_dir(&self.0).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }

    pub fn output(&self, command: &mut Command) -> Run {
        let output = command.current_dir(&self.0).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub fn queens(&self, args: &str, status: i32) -> Run {
        let run = self.output(&mut command(args));
        assert_eq!(run.status, status, "{args}: {}{}", run.out, run.err);
        run
    }

    #[track_caller]
    pub fn campaign(&self, args: &str, status: i32) -> Run {
        self.queens(&format!("campaign {args}"), status)
    }

    #[track_caller]
    pub fn json(&self, args: &str) -> Value {
        serde_json::from_str(&self.campaign(&format!("{args} --json"), 0).out).unwrap()
    }

    #[track_caller]
    pub fn total(&self, dir: &str) -> u128 {
        self.campaign(&format!("total {dir}"), 0).out.trim_end().parse().unwrap()
    }

    /// The command must print no result, and name the cause.
    #[track_caller]
    pub fn refuses(&self, args: &str, status: i32, cause: &str) {
        let run = self.queens(args, status);
        assert!(run.out.is_empty() && run.err.contains(cause), "{args}: {}{}", run.out, run.err);
    }

    /// The text of every file under a folder.
    pub fn files(&self, dir: &str) -> BTreeMap<PathBuf, String> {
        fn under(path: &Path) -> BTreeMap<PathBuf, String> {
            match fs::read_dir(path) {
                Ok(entries) => entries.flat_map(|entry| under(&entry.unwrap().path())).collect(),
                Err(_) => fs::read_to_string(path).into_iter().map(|text| (path.into(), text)).collect(),
            }
        }
        under(&self.path(dir))
    }

    /// The task of every whole result line.
    pub fn recorded(&self, dir: &str) -> Vec<u64> {
        let files = self.files(&format!("{dir}/records"));
        let lines =
            files.values().flat_map(|text| text.split_inclusive('\n')).filter(|line| line.ends_with('\n'));
        lines.filter_map(|line| line.strip_prefix("result ")?.split(' ').next()?.parse().ok()).collect()
    }

    /// Adds 8 to each result in a folder, with sound checksums, as a faulty machine would.
    pub fn spoil(&self, dir: &str) {
        let campaign = Campaign::open(&self.path(dir)).unwrap();
        for (path, text) in self.files(&format!("{dir}/records")) {
            let spoilt = text.lines().skip(1).map(|line| {
                let Ok((_, Record::Result(outcome))) = campaign.parse(line.as_bytes()) else {
                    panic!("{line}")
                };
                let mut pieces: Vec<_> = outcome.pieces().collect();
                pieces[0] += 8;
                let outcome =
                    Outcome { value: outcome.value + 8, subtotals: &Record::list(&pieces), ..outcome };
                Record::Result(outcome).seal(campaign.fingerprint()).1 + "\n"
            });
            fs::write(path, spoilt.collect::<String>()).unwrap();
        }
    }
}

#[test]
fn tiny_boards() {
    let desk = Desk::after(&[]);
    for (n, solutions) in [1, 1, 0, 0, 2, 10, 4, 40].into_iter().enumerate() {
        desk.campaign(&format!("plan q{n} {n}"), 0);
        desk.campaign(&format!("work q{n}"), 0);
        assert_eq!(desk.total(&format!("q{n}")), solutions);
        assert_eq!(desk.queens(&format!("count {n} --ledger c{n}"), 0).out, format!("{solutions}\n"));
    }
}

#[test]
fn resuming_neither_repeats_nor_forgets() {
    let desk = Desk::after(&["plan q 12"]);
    for done in [20, 40] {
        let work = desk.json("work q --max-tasks 20");
        assert_eq!(
            [&work["recorded"], &work["done"], &work["complete"]],
            [&json!(20), &json!(done), &json!(false)]
        );
        desk.refuses("campaign total q", 3, "incomplete");
    }
    assert_eq!(desk.queens("count 12 --ledger q", 0).out, "14200\n");
    let finished = desk.files("q");
    assert_eq!(desk.json("plan q 12")["tasks"], desk.recorded("q").len());
    assert_eq!(desk.json("work q")["recorded"], 0);
    assert_eq!(desk.queens("count 12 --ledger q", 0).out, "14200\n");
    assert_eq!((desk.total("q"), desk.files("q")), (14200, finished));
}

#[test]
fn shards_partition_the_tasks() {
    for shards in [1, 3, 5] {
        let (desk, mut all) = (Desk::after(&["plan all 9"]), Vec::new());
        for shard in 0..shards {
            desk.campaign(&format!("plan q{shard} 9"), 0);
            assert_eq!(desk.json(&format!("work q{shard} --shard {shard}/{shards}"))["complete"], true);
            all.extend(desk.recorded(&format!("q{shard}")));
            desk.campaign(&format!("merge all q{shard}"), 0);
        }
        all.sort_unstable();
        assert!(all.into_iter().eq(0..desk.json("status all")["tasks"].as_u64().unwrap()));
        assert_eq!(desk.total("all"), 352);
    }
    let desk = Desk::after(&["plan q 4"]);
    (0..20).for_each(|shard| drop(desk.campaign(&format!("work q --shard {shard}/20"), 0)));
    assert_eq!(desk.total("q"), 2);
    for shard in ["3/3", "0/0", "1", "a/b"] {
        desk.refuses(&format!("campaign work q --shard {shard}"), 2, "--shard");
    }
}

#[test]
fn processes_share_a_folder() {
    let desk = Desk::after(&[]);
    // They plan it at once, too.
    for mut child in [(); 4].map(|()| desk.start("count 15 --ledger q --threads 1")) {
        assert!(child.wait().unwrap().success());
    }
    let status = desk.json("status q");
    assert_eq!([&status["total"], &status["damaged"]], [&json!("2279184"), &json!(0)]);
}

#[test]
fn a_conflict_withholds_the_total_until_it_is_recounted() {
    let desk = Desk::after(&[
        "plan q 8",
        "work q --host node-a",
        "plan bad 8",
        "work bad --max-tasks 1 --host node-b",
    ]);
    let task = desk.recorded("bad")[0];
    desk.spoil("bad");
    desk.campaign("merge q bad", 1);
    for args in ["campaign total q", "count 8 --ledger q"] {
        desk.refuses(args, 1, &format!("conflict about task {task};"));
    }
    assert_eq!(desk.json("status q")["conflicts"], json!([task]));
    let recount = desk.json("recount q --host node-c");
    assert_eq!([&recount["recounted"][0]["task"], &recount["conflicts"]], [&json!(task), &json!([])]);
    assert!(recount["recounted"][0]["overruled"][0]["origins"].as_str().unwrap().starts_with("node-b/"));
    assert_eq!(desk.json("merge q bad")["new"], 0);
    desk.campaign("merge bad q", 0);
    assert_eq!([desk.total("q"), desk.total("bad")], [92; 2]);
    assert_eq!(desk.recorded("q").iter().filter(|&&other| other == task).count(), 3);
}

#[test]
fn a_withdrawn_host_stays_withdrawn() {
    let desk = Desk::after(&["plan q 8", "plan old 8", "work old --max-tasks 5 --host node-b"]);
    desk.spoil("old");
    desk.campaign("merge q old", 0);
    let wrong = desk.queens("count 8 --ledger q", 1);
    assert!(wrong.out == "132\n" && wrong.err.contains("DIFFERS"), "{}", wrong.err);
    desk.refuses("campaign withdraw q --host node-x", 2, "node-x");
    assert_eq!(desk.json("withdraw q --host node-b")["withdrawn"], 5);
    desk.campaign("merge q old", 0);
    desk.refuses("campaign total q", 3, "incomplete");
    desk.refuses("campaign work q --host node-b", 2, "withdrawn");
    assert_eq!((&desk.json("work q")["recorded"], desk.total("q")), (&json!(5), 92));

    let (withdrawal, text) = desk.files("q/rulings").pop_first().unwrap();
    fs::write(withdrawal, &text[..text.len() - 2]).unwrap();
    desk.refuses("campaign total q", 1, "cannot be read");
    desk.refuses("campaign merge old q", 2, "cannot be read");
}

#[test]
fn second_computations_are_left_to_another_host() {
    let desk =
        Desk::after(&["plan q 8 --twice", "work q --max-tasks 10 --host node-a", "work q --host node-b"]);
    assert_eq!(desk.json("status q")["done"], 10);
    desk.refuses("campaign total q", 3, "computed once");
    desk.campaign("work q --host node-a", 0);
    let status = desk.json("status q");
    assert_eq!([&status["hosts"][0]["tasks"], &status["hosts"][1]["tasks"]], [&status["tasks"]; 2]);
    assert_eq!(desk.total("q"), 92);

    let alone = Desk::after(&["plan q 8 --twice", "work q --threads 3"]);
    assert_eq!((alone.total("q"), alone.recorded("q").len()), (92, desk.recorded("q").len()));
}

#[test]
fn a_time_limit_leaves_a_ledger_to_go_on_with() {
    let desk = Desk::after(&[]);
    desk.refuses("count 23 --ledger q --threads 1 --time-limit 0.2", 3, "kept in q");
    desk.refuses("campaign total q", 3, "incomplete");
    assert_eq!(desk.queens("count 8 --ledger r --time-limit 1000", 0).out, "92\n");
}

#[test]
fn a_count_that_cannot_keep_a_ledger_makes_none() {
    let desk = Desk::after(&[]);
    for option in [
        "--unique",
        "--dark-rows 3",
        "--method bitmask",
        "--place a1",
        "--block a1",
        "--torus",
        "--piece rook",
    ] {
        desk.refuses(&format!("count 8 --ledger q {option}"), 2, "--ledger");
    }
    desk.refuses("count 8 --ledger q --threads 0", 2, "thread");
    desk.refuses("count 33 --ledger q", 2, "32");
    assert!(!desk.path("q").exists());
}

#[test]
fn json_has_its_keys() {
    let desk = Desk::after(&["plan other 8"]);
    for (args, keys) in [
        ("plan q 8", "n tasks twice fingerprint guessed_core_seconds"),
        ("work q", "n shard recorded tasks done complete kernel threads seconds"),
        (
            "status q",
            "n fingerprint twice tasks done computed_once conflicts damaged progress complete total estimate \
             standard_error tasks_per_second seconds_left core_seconds workers hosts withdrawn_hosts",
        ),
        ("total q", "n count published matches_published method tasks fingerprint"),
        ("merge other q", "new known damaged tasks done conflicts"),
        ("recount q 0", "recounted conflicts"),
        ("withdraw q 0", "withdrawn tasks done"),
    ] {
        let object = desk.json(args);
        let found: BTreeSet<_> = object.as_object().unwrap().keys().map(String::as_str).collect();
        assert!(found.is_superset(&keys.split(' ').collect()), "{args}: {found:?}");
    }
    let count: Value = serde_json::from_str(&desk.queens("count 8 --ledger q --json", 0).out).unwrap();
    assert_eq!([&count["count"], &desk.json("total q")["count"], &desk.json("status q")["total"]], ["92"; 3]);
}
