//! Each sample was written by the first version of its format or numbering. Never change one: every later version
//! must read it.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use queens_campaign::format::{Record, Target};
use queens_campaign::store;

use crate::support::{Folder, never, subtotals};

fn sample() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/ledger/sample-v1")
}

#[test]
fn the_sample_has_its_total() {
    let folder = Folder::copy_of(&sample());
    let ledger = folder.ledger();
    assert_eq!((ledger.total(), ledger.damage().count, ledger.damage().torn.len()), (Some(365_596), 0, 1));
    assert_eq!(folder.campaign.description(), "n = 14 in 70 tasks, each computed twice");
    assert_eq!(folder.campaign.fingerprint().to_string(), "e36fa5ca63b83b89");
}

#[test]
fn its_tasks_and_pieces_are_still_numbered_alike() {
    let folder = Folder::copy_of(&sample());
    let ledger = folder.ledger();
    for task in folder.tasks() {
        assert!(ledger.standing(task).next().unwrap().has(&subtotals(&folder.campaign.plan().task(task))));
    }
}

#[test]
fn the_sample_of_numbering_2_has_its_total_its_tasks_and_its_pieces() {
    let folder = Folder::copy_of(&sample().with_file_name("sample-numbering-2"));
    let ledger = folder.ledger();
    assert_eq!((ledger.total(), ledger.damage().count), (Some(14_772_512), 0));
    assert_eq!(folder.campaign.fingerprint().to_string(), "4c9d0f612409c975");
    for task in folder.tasks() {
        assert!(ledger.standing(task).next().unwrap().has(&subtotals(&folder.campaign.plan().task(task))));
    }
}

#[test]
fn it_has_every_kind_of_record_and_each_is_still_written_alike() {
    let (folder, mut kinds) = (Folder::copy_of(&sample()), [false; 5]);
    store::scan(&folder.campaign, &never(), |found| {
        assert_eq!(found.record.seal(folder.campaign.fingerprint()).1.as_bytes(), found.line);
        kinds[match found.record {
            Record::Result(outcome) => outcome.origins.matches(',').count(),
            Record::Settle { .. } => 2,
            Record::Withdraw { target: Target::Host(_), .. } => 3,
            Record::Withdraw { target: Target::Results(..), .. } => 4,
        }] = true;
        Ok(())
    })
    .unwrap();
    assert_eq!(kinds, [true; 5]);
}

#[test]
fn the_script_in_the_manual_gives_the_same_total() {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    if package.join("Cargo.toml.orig").exists() {
        return eprintln!("skipped: a published package has no manual");
    }
    let page = fs::read_to_string(package.join("../../../docs/long-counts/ledger.md")).unwrap();
    let script = page.split_once("```python").unwrap().1.split_once("```").unwrap().0.trim();
    assert!(script.lines().count() <= 10);
    let folder = Folder::copy_of(&sample());
    fs::write(folder.path().join("total.py"), script).unwrap();
    let run = || Command::new("python3").args(["total.py", "."]).current_dir(folder.path()).output();
    let output = match run() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return eprintln!("skipped: there is no python3");
        }
        output => output.unwrap(),
    };
    assert_eq!(str::from_utf8(&output.stdout).unwrap().trim(), "365596", "{output:?}");
    // The results that were struck out are wrong, so the script cannot have ignored the rulings.
    fs::remove_dir_all(folder.path().join("rulings")).unwrap();
    let output = run().unwrap();
    assert!(!output.status.success() && output.stdout.is_empty(), "{output:?}");
}
