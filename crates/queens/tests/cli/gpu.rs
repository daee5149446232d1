//! `--device gpu`, on the first adapter that there is.

use serde_json::json;

use crate::campaign::Desk;
use crate::support::{answer, command, json, queens};

#[test]
fn devices_are_listed_and_software_is_marked() {
    let adapter = &json("devices")["adapters"][0];
    assert_eq!(adapter["software"], adapter["kind"] == "software");
    let (name, kind) = (adapter["name"].as_str().unwrap(), adapter["kind"].as_str().unwrap());
    assert!(answer("devices").starts_with(&format!("0  {name} ({kind}; ")));
    let run = queens("count 8 --device gpu --adapter 0");
    assert_eq!((run.out.as_str(), run.err.contains("is software")), ("92\n", kind == "software"));
}

#[test]
fn counts_are_those_of_the_processor() {
    let count = json("count 16 --device gpu --threads 2");
    assert_eq!([&count["count"], &count["matches_published"]], [&json!("14772512"), &json!(true)]);
    assert!(count["kernel"].as_str().unwrap().starts_with("gpu-"));
    for options in ["0", "12 --unique", "14 --dark-rows 3f0f"] {
        assert_eq!(answer(&format!("count {options} --device gpu")), answer(&format!("count {options}")));
    }
    assert_eq!(queens("count 28 --device gpu --time-limit 0.5").status, 3);
}

#[test]
fn what_a_gpu_cannot_do_is_refused_by_name() {
    for (args, cause) in [
        ("count 8 --device gpu --place b4", "blank board"),
        ("count 8 --device gpu --method bitmask", "colour-split"),
        ("count 8 --device gpu --join star", "only the tree join"),
        ("count 33 --device gpu", "32"),
        ("count 8 --device gpu --kernel portable", "--kernel"),
        ("count 8 --device gpu --memory 1M", "16M"),
        ("count 8 --device gpu --adapter 0,99", "no adapter 99"),
        ("count 8 --device gpu --adapter first", "not a number"),
        ("count 8 --adapter 0", "--device gpu"),
        ("bench --device gpu --ladder 8", "--ladder"),
    ] {
        let run = queens(args);
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(cause), "{args}: {}", run.err);
    }
}

#[test]
fn a_machine_without_a_gpu_says_what_it_needs() {
    let without = |args| Desk::after(&[]).output(command(args).env("WGPU_BACKEND", "noop"));
    let (count, devices) = (without("count 8 --device gpu"), without("devices"));
    assert!(count.status == 4 && count.out.is_empty() && count.err.contains("driver"), "{}", count.err);
    assert!(
        devices.status == 0 && devices.out.is_empty() && devices.err.contains("driver"),
        "{}",
        devices.err
    );
}

#[test]
fn a_gpu_and_a_processor_share_a_campaign() {
    let on_the_gpu = "work q --host b --device gpu --threads 2";
    let desk =
        Desk::after(&["plan q 13 --twice", "work q --host a --max-tasks 1", on_the_gpu, "work q --host a"]);
    assert_eq!(desk.total("q"), 73_712);
    assert!(desk.files("q/records").values().any(|text| text.contains("/gpu-")));
    desk.campaign("plan later 20", 0);
    assert!(desk.campaign("slurm later --device gpu --adapter 1,0", 0).out.contains("--adapter=0,1"));
}

#[test]
fn a_gpu_does_tasks_of_numbering_2_but_starts_a_ledger_of_numbering_1() {
    let desk =
        Desk::after(&["plan q 14 --numbering 2", "work q --max-tasks 70", "work q --device gpu --threads 1"]);
    assert_eq!(desk.total("q"), 365_596);
    desk.queens("count 25 --ledger new --device gpu --time-limit 0.5", 3);
    assert_eq!(desk.json("plan new 25")["numbering"], 1);
}

#[test]
fn a_projection_has_its_error() {
    let projection = json("bench --device gpu --project 14 --samples 4");
    assert!(projection["gpu_hours"].as_f64().unwrap() > 0.0 && projection["standard_error"].is_f64());
}
