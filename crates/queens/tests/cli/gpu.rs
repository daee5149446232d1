//! `--device gpu`, on the first adapter that there is.

use serde_json::json;

use crate::folder::Folder;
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
    let count = json("count 12 --device gpu --threads 2 --tuning lists=2");
    assert_eq!([&count["count"], &count["matches_published"]], [&json!("14200"), &json!(true)]);
    assert!(count["kernel"].as_str().unwrap().starts_with("gpu-") && count["join"] == "star");
    for options in ["10 --unique", "14 --dark-rows 3f0f"] {
        assert_eq!(answer(&format!("count {options} --device gpu")), answer(&format!("count {options}")));
    }
    assert_eq!(queens("count 28 --device gpu --time-limit 0.5").status, 3);
}

#[test]
fn what_a_gpu_cannot_do_is_refused_by_name() {
    for (args, cause) in [
        ("count 8 --device gpu --place b4", "blank board"),
        ("count 8 --device gpu --method bitmask", "colour-split"),
        ("count 8 --device gpu --tuning reads=3", "reads must be one of"),
        ("count 8 --device gpu --join tree", "only the star join"),
        ("bench --device gpu --project 10 --join tree", "only the star join"),
        ("count 8 --tuning reads=2", "--device gpu"),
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
    let without = |args| Folder::after(&[]).output(command(args).env("WGPU_BACKEND", "noop"));
    let (count, devices) = (without("count 8 --device gpu"), without("devices"));
    assert!(
        count.status == 4 && count.out.is_empty() && count.err.contains("no GPU was found. "),
        "{}",
        count.err
    );
    assert!(
        devices.status == 0 && devices.out.is_empty() && devices.err.contains("no GPU was found. "),
        "{}",
        devices.err
    );
}

#[test]
fn no_adapter_is_taken_when_the_job_was_given_another() {
    let folder = Folder::after(&["plan q 8 --numbering 2"]);
    for (name, list) in
        [("CUDA_VISIBLE_DEVICES", "99"), ("CUDA_VISIBLE_DEVICES", ""), ("ROCR_VISIBLE_DEVICES", "99")]
    {
        for (args, status) in
            [("count 8 --device gpu", 4), ("campaign work q --device gpu --adapter 0", 4), ("devices", 0)]
        {
            let run = folder.output(command(args).env_remove("CUDA_VISIBLE_DEVICES").env(name, list));
            assert!(
                run.status == status && run.out.is_empty() && run.err.contains(name),
                "{args}: {}",
                run.err
            );
        }
    }
}

#[test]
fn a_gpu_and_a_processor_share_a_campaign() {
    let on_the_gpu = "work q --host b --device gpu --adapter 0 --threads 2";
    let folder = Folder::after(&[
        "plan q 11 --twice --numbering 2",
        "work q --host a --max-tasks 1",
        on_the_gpu,
        "work q --host a",
    ]);
    assert_eq!(folder.total("q"), 2680);
    assert!(folder.files("q/records").values().any(|text| text.contains("/gpu-")));
    folder.campaign("plan later 20 --numbering 2", 0);
    let script = folder.campaign("slurm later --device gpu --adapter 1,0 --tuning lists=2", 0).out;
    assert!(script.contains("--adapter=0,1") && script.contains(",lists=2,") && !script.contains("--memory"));
    folder.campaign("slurm later --device gpu --tuning lists=3", 2);
}

#[test]
fn the_processor_finishes_a_campaign_of_numbering_1() {
    let folder = Folder::after(&["plan q 13 --numbering 1", "work q --max-tasks 50"]);
    for command in ["slurm q --device gpu", "work q --device gpu --adapter 0"] {
        assert!(folder.campaign(command, 0).err.contains("the processor does them"));
    }
    assert_eq!(folder.total("q"), 73_712);
    assert!(!folder.files("q/records").values().any(|text| text.contains("/gpu-")));
}

#[test]
fn a_new_ledger_is_planned_for_the_gpu() {
    let folder = Folder::after(&[]);
    assert_eq!(folder.output(&mut command("count 11 --device gpu --ledger q")).out, "2680\n");
    assert!(folder.files("q/records").values().any(|text| text.contains("/gpu-")));
}

#[test]
fn unattended_work_takes_software_only_if_it_is_named() {
    let (folder, is_software) =
        (Folder::after(&["plan q 8"]), json("devices")["adapters"][0]["software"] == true);
    for options in ["--device gpu", "--device gpu --adapter all"] {
        let run = folder.campaign(&format!("work q {options}"), if is_software { 4 } else { 0 });
        assert_eq!(run.err.contains("`--adapter 0` takes it"), is_software, "{}", run.err);
    }
    assert_eq!(folder.json("status q")["done"] == 0, is_software);
}

#[test]
fn a_projection_has_its_error() {
    let projection = json("bench --device gpu --project 10 --samples 4");
    assert_eq!(projection["join"], "star");
    assert!(projection["gpu_hours"].as_f64().unwrap() > 0.0 && projection["standard_error"].is_f64());
}
