//! Dependencies point one way, as `docs/developing/architecture.md` says.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// The folders of `crates/`, from the bottom up.
const LAYERS: [&str; 7] = ["board", "engines", "runtime", "campaigns", "library", "front-ends", "queens"];

/// That of a package, from its folder.
fn layer(folder: &Path) -> usize {
    let within = folder.strip_prefix(Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()).unwrap();
    LAYERS
        .iter()
        .position(|layer| within.starts_with(layer))
        .unwrap_or_else(|| panic!("{folder:?} is in no layer"))
}

#[test]
fn no_package_reaches_up_and_the_program_does_not_reach_past_the_library() {
    let output =
        Command::new(env!("CARGO")).args(["metadata", "--no-deps", "--format-version=1"]).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    for package in metadata["packages"].as_array().unwrap() {
        let (name, own) = (&package["name"], layer(Path::new(package["manifest_path"].as_str().unwrap())));
        let lowest = match name.as_str().unwrap() {
            "queens"
            | "queens-http"
            | "queens-command-line"
            | "queens-python"
            | "queens-viewer-api"
            | "queens-viewer-server"
            | "queens-viewer-wasm" => "library",
            _ => "board",
        };
        for dependency in package["dependencies"].as_array().unwrap().iter().filter(|it| it["kind"] != "dev")
        {
            let Some(used) = dependency["path"].as_str().map(Path::new).map(layer) else { continue };
            assert!(used <= own && LAYERS[..=used].contains(&lowest), "{name} uses {}", dependency["name"]);
        }
    }
}

fn assert_none_mentions(path: &Path, names: &[&str]) {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .for_each(|entry| assert_none_mentions(&entry.unwrap().path(), names));
    }
    let text = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    assert_eq!(names.iter().find(|name| text.contains(*name)), None, "in {path:?}");
}

#[test]
fn neither_the_program_nor_the_pages_have_a_circle() {
    let program = Path::new(env!("CARGO_MANIFEST_DIR")).join("../front-ends/command-line/src");
    assert_none_mentions(&program.join("terminal"), &["crate::"]);
    assert_none_mentions(&program.join("options"), &["commands::"]);
    assert_none_mentions(&program.join("commands"), &["crate::commands"]);
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("../front-ends/pages/web");
    assert_none_mentions(&web.join("shared"), &["../viewer/", "../volunteer/"]);
    assert_none_mentions(&web.join("viewer"), &["../volunteer/"]);
    assert_none_mentions(&web.join("volunteer"), &["../viewer/"]);
}
