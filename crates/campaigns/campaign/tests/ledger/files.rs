//! Files that are renamed, unreadable or gone. None may change a total in silence.

use std::fs;
use std::path::{Path, PathBuf};

use queens_campaign::format::Word;
use queens_campaign::store::Problem;
use queens_campaign::{Ledger, Shard, withdraw};

use crate::support::{Folder, files, never, script_total, states};

/// What a file named `{}` turns into, at the hands of a tool or a user.
pub const DISGUISES: [&str; 7] =
    ["{}.gz", "{}.bak", ".{}", ".{}.icloud", "{}.cloud", "rulings/{}", "old/more/{}"];

pub fn disguise(path: &Path, pattern: &str) -> PathBuf {
    let hidden = path.with_file_name(pattern.replace("{}", path.file_name().unwrap().to_str().unwrap()));
    fs::create_dir_all(hidden.parent().unwrap()).unwrap();
    fs::rename(path, &hidden).unwrap();
    hidden
}

/// Every task has a wrong result, which only the ruling keeps from making a total.
pub fn withdrawn() -> (Folder, PathBuf) {
    let folder = Folder::plan(5, false);
    folder.invent("bad", folder.tasks().map(|task| (task, 8)));
    withdraw::host(&mut folder.ledger(), &Word::new("bad"), "").unwrap();
    let ruling = files(&folder.path().join("rulings")).remove(0);
    (folder, ruling)
}

fn withdrawn_without_a_spare() -> (Folder, PathBuf) {
    let (folder, ruling) = withdrawn();
    folder.remove_spares();
    (folder, ruling)
}

fn finished() -> Folder {
    let folder = Folder::plan(5, false);
    assert_eq!(folder.finish(), Some(10));
    folder
}

#[track_caller]
fn holds_back_the_total(folder: &Folder) {
    let ledger = Ledger::read_shard(&folder.campaign, Shard::WHOLE, &never()).unwrap();
    assert_eq!((ledger.total(), ledger.lost_rulings().count()), (None, 1));
    assert!(Folder::plan(5, false).merge(folder).is_err());
    assert!(script_total(folder).is_none_or(|total| total.is_none()));
}

#[test]
fn a_ruling_in_any_disguise_holds_back_the_total() {
    for pattern in DISGUISES.into_iter().chain([".{}.Xy12ab"]) {
        let (folder, ruling) = withdrawn_without_a_spare();
        disguise(&ruling, pattern);
        holds_back_the_total(&folder);
    }
    for name in ["rulings.zip", "rulings (1)", ".rulings.icloud"] {
        let (folder, _) = withdrawn();
        fs::rename(folder.path().join("rulings"), folder.path().join(name)).unwrap();
        holds_back_the_total(&folder);
    }
}

#[test]
fn a_name_in_capitals_is_read() {
    let (folder, _) = withdrawn();
    assert_eq!(folder.finish(), Some(10));
    for path in files(folder.path()).into_iter().filter(|path| !path.ends_with("plan.txt")) {
        fs::rename(&path, path.with_file_name(path.file_name().unwrap().to_ascii_uppercase())).unwrap();
    }
    assert_eq!((folder.ledger().total(), folder.ledger().damage().count), (Some(10), 0));
    assert!(script_total(&folder).is_none_or(|total| total == Some(10)));
}

#[test]
fn records_in_any_disguise_are_named() {
    for pattern in DISGUISES {
        let folder = finished();
        let hidden = disguise(&files(&folder.path().join("records"))[0], pattern);
        let listed = folder.ledger().damage().listed.clone();
        assert!(
            matches!(&listed[..], [one] if one.problem == Problem::Unexpected && hidden.starts_with(&one.path))
        );
    }
}

#[test]
fn known_litter_is_passed_over() {
    let (folder, _) = withdrawn_without_a_spare();
    folder.finish();
    for name in [".DS_Store", "._a.txt", "Thumbs.db", "desktop.ini", ".nfs0001", ".0123456789abcdef.new"] {
        for inner in ["records", "rulings"] {
            fs::write(folder.path().join(inner).join(name), "litter\n").unwrap();
        }
    }
    assert_eq!((folder.ledger().total(), folder.ledger().damage().count), (Some(10), 0));
    assert!(script_total(&folder).is_none_or(|total| total == Some(10)));
}

#[cfg(unix)]
#[test]
fn an_unreadable_file_stops_no_worker_and_is_tried_again() {
    let (folder, other) = (Folder::plan(5, false), finished());
    let (away, link) = (folder.path().join("away"), folder.path().join("records/link.txt"));
    fs::create_dir(link.parent().unwrap()).unwrap();
    std::os::unix::fs::symlink(&away, &link).unwrap();
    let mut ledger = Ledger::read_shard(&folder.campaign, Shard::WHOLE, &never()).unwrap();
    assert!(matches!(ledger.damage().listed[0].problem, Problem::Unreadable(_)));
    assert!(Ledger::read(&folder.campaign, &never()).is_err());

    fs::copy(&files(&other.path().join("records"))[0], &away).unwrap();
    ledger.refresh(&never()).unwrap();
    assert_eq!((ledger.total(), ledger.damage().count), (Some(10), 0));
    // What was read stays, while the file may only be out of reach.
    fs::remove_file(&away).unwrap();
    ledger.refresh(&never()).unwrap();
    assert_eq!((ledger.total(), ledger.damage().count), (Some(10), 1));

    let (folder, ruling) = withdrawn_without_a_spare();
    fs::remove_file(&ruling).unwrap();
    std::os::unix::fs::symlink(&away, &ruling).unwrap();
    holds_back_the_total(&folder);
}

#[test]
fn a_ledger_that_is_followed_forgets_lost_results_and_misses_lost_rulings() {
    let (folder, ruling) = withdrawn();
    folder.finish();
    folder.remove_spares();
    let (mut ledger, text) = (folder.ledger(), fs::read(&ruling).unwrap());
    fs::remove_file(&ruling).unwrap();
    ledger.refresh(&never()).unwrap();
    assert_eq!((ledger.total(), ledger.lost_rulings().collect()), (None, vec![&ruling]));
    fs::write(&ruling, text).unwrap();
    ledger.refresh(&never()).unwrap();
    assert_eq!(ledger.total(), Some(10));

    for path in files(&folder.path().join("records")) {
        let text = fs::read_to_string(&path).unwrap();
        fs::write(path, text.split_inclusive('\n').take(3).collect::<String>()).unwrap();
    }
    assert!(ledger.refresh(&never()).unwrap());
    assert_eq!((states(&ledger), ledger.stretches().whole().done), (states(&folder.ledger()), 2));
    assert_eq!(ledger.damage().shrunk.len(), 2);
}

/// As `cp -p` does, or rsync, with a date in the past: the file system's clock may not have moved on.
fn put_over(path: &Path, text: &str, in_place: bool) {
    let written = if in_place { path.into() } else { path.with_file_name(".new") };
    fs::write(&written, text).unwrap();
    fs::File::options().write(true).open(&written).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    fs::rename(written, path).unwrap();
}

#[test]
fn a_ledger_that_is_followed_notices_a_file_that_is_replaced_by_one_of_any_length() {
    let text_of = |values: &[(u64, u128)]| {
        let folder = Folder::plan(5, false);
        folder.invent("node", values.iter().copied());
        fs::read_to_string(&files(&folder.path().join("records"))[0]).unwrap()
    };
    let original = text_of(&[(0, 1), (1, 1)]);
    let replacements = [
        (text_of(&[(2, 1)]), true),
        (text_of(&[(2, 1), (3, 1)]), true),
        (text_of(&[(2, 1), (3, 1), (4, 1)]), true),
        (original.replacen("result 0", "result 2", 1), true),
        (original.clone(), false),
        (original.clone() + &text_of(&[(2, 1)]), false),
    ];
    assert_eq!(replacements[1].0.len(), original.len());
    for ((text, is_loss), in_place) in replacements.iter().flat_map(|case| [(case, true), (case, false)]) {
        let folder = Folder::plan(5, false);
        let path = folder.path().join("records/file.txt");
        fs::create_dir(path.parent().unwrap()).and_then(|()| fs::write(&path, &original)).unwrap();
        let mut followed = folder.ledger();
        put_over(&path, text, in_place);
        followed.refresh(&never()).unwrap();
        let fresh = folder.ledger();
        assert_eq!((states(&followed), &followed.damage().listed), (states(&fresh), &fresh.damage().listed));
        assert_eq!(followed.damage().shrunk, Vec::from_iter(is_loss.then_some(path)));
    }
}

#[test]
fn a_count_that_is_all_withdrawn_is_exactly_at_zero() {
    // It has several tasks to a stretch, and in a `--twice` plan each is counted in halves.
    let folder = Folder::plan(24, true);
    for _ in 0..2 {
        folder.invent("bad", folder.tasks().take(500).map(|task| (task, 8)));
    }
    let mut ledger = folder.ledger();
    withdraw::host(&mut ledger, &Word::new("bad"), "").unwrap();
    assert_eq!(ledger.progress(), 0.0);
}
