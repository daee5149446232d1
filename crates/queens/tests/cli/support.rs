//! Running the program.

use std::process::Command;

use serde_json::Value;

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_queens"));
    command.args(args.split_whitespace());
    command
}

pub fn queens(args: &str) -> Run {
    let output = command(args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn answer(args: &str) -> String {
    let run = queens(args);
    assert_eq!(run.status, 0, "{args}: {}", run.err);
    run.out
}

pub fn assert_refused(args: &str, cause: &str) {
    let run = queens(args);
    assert!(run.status == 2 && run.err.contains(cause), "{args}: {}", run.err);
}

pub fn json(args: &str) -> Value {
    serde_json::from_str(&answer(&format!("{args} --json"))).unwrap()
}

/// It looks seldom enough to keep within a server's limits on rate.
#[cfg(unix)]
#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !condition() {
        assert!(start.elapsed().as_secs() < 120, "it never came about");
        std::thread::sleep(std::time::Duration::from_millis(120));
    }
}

/// A folder of `../shared`, and its table of expected results. Tests that call this are ignored, and named `shared_...`;
/// `scripts/test-rust` runs them where the folder is.
pub fn shared(folder: &str) -> (std::path::PathBuf, String) {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(folder);
    let table = std::fs::read_to_string(folder.join("EXPECTED.tsv")).expect("../shared is there, and whole");
    assert!(table.lines().count() > 1);
    (folder, table)
}
