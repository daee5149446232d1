//! The viewer as a static site: the same page, with workers in place of the server.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

use include_dir::{Dir, DirEntry};

use crate::{Page, WEB};

/// The server's, but for workers that start from a blob. A policy in the page cannot have `frame-ancestors`.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; \
    style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    require-trusted-types-for 'script'";

const PAGE: &str = "index.html";

/// A folder that has this file holds an earlier export.
const MODULE: &str = "viewer/transport/api.wasm";

/// Files that a site of one's own may also have, each with words that are in ours in every edition.
const MARKED: [(&str, &str); 2] = [(PAGE, "src=\"viewer/main.js"), ("offline.js", "const site = { edition:")];

/// Writes the site into `dir`, and tells how many files it has. It replaces an earlier export, but no other file.
pub fn export(dir: &Path) -> io::Result<usize> {
    let files = files();
    if let Some((path, _)) = files.iter().find(|(path, _)| dir.join(path).exists() && !is_exported(dir, path))
    {
        return Err(io::Error::new(
            io::ErrorKind::AlreadyExists,
            format!("it has its own {path}; name another folder"),
        ));
    }
    for (path, bytes) in &files {
        let path = dir.join(path);
        fs::create_dir_all(path.parent().unwrap_or(dir))?;
        fs::write(path, bytes)?;
    }
    Ok(files.len())
}

/// Whether a file that is in `dir` came from an earlier export, which may have been cut short.
fn is_exported(dir: &Path, path: &str) -> bool {
    let has =
        |mark| fs::read_to_string(dir.join(path)).is_ok_and(|text| text.is_empty() || text.contains(mark));
    dir.join(MODULE).exists() && MARKED.iter().all(|&(marked, mark)| marked != path || has(mark))
}

fn files() -> Vec<(String, Cow<'static, [u8]>)> {
    let mut files: Vec<_> = paths(&WEB)
        .into_iter()
        .filter_map(|path| Some((path.clone(), Page::Viewer.file(&path)?.1)))
        .collect();
    // The module is written first, so that an export that was cut short can be repeated.
    files.sort_by_key(|(path, _)| (path != MODULE, path.clone()));
    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    let edition = format!("{:x}", hasher.finish());
    let loaded: Vec<_> = files.iter().map(|(path, _)| path.clone()).filter(|path| path != PAGE).collect();
    // Only a browser with a GPU should download what drives one.
    let addresses =
        loaded.iter().filter(|path| !path.contains("/gpu/")).map(|path| format!("{path}?{edition}"));
    let addresses: Vec<_> = addresses.chain([PAGE.into()]).collect();
    // Browsers renew their copy of the site when this script changes.
    let site = format!("{{ edition: \"{edition}\", files: {addresses:?} }}");
    let keeper = edited(include_bytes!("../web/offline.js"), "{ edition: \"\", files: [\"\"] }", &site);
    let head = format!(
        r#"<meta http-equiv="Content-Security-Policy" content="{POLICY}" />
    <link rel="preload" href="viewer/transport/solution.wasm" as="fetch" crossorigin />
    <link rel="preload" href="viewer/transport/worker.js" as="fetch" crossorigin />
    <title>"#
    );
    let adapt = |(path, bytes): (String, &'static [u8])| {
        let bytes = match path.as_str() {
            PAGE => edited(bytes, "<title>", &head),
            "viewer/transport/index.js" => edited(bytes, "./server.js", "./workers.js"),
            _ => bytes.into(),
        };
        (path, str::from_utf8(&bytes).map(|text| stamped(text, &loaded, &edition)).map_or(bytes, Cow::from))
    };
    files.into_iter().map(adapt).chain([("offline.js".into(), keeper)]).collect()
}

/// Adds the edition to each quoted address of one of the files, so that no cache can supply another edition's.
fn stamped(text: &str, files: &[String], edition: &str) -> Vec<u8> {
    let is_address = |part: &str| files.iter().any(|file| file.rsplit('/').next() == part.rsplit('/').next());
    let stamp = |part: &str| if is_address(part) { format!("{part}?{edition}") } else { part.to_owned() };
    text.split('"').map(stamp).collect::<Vec<_>>().join("\"").into_bytes()
}

fn paths(dir: &Dir<'_>) -> Vec<String> {
    let within = |entry: &DirEntry<'_>| match entry {
        DirEntry::Dir(dir) => paths(dir),
        DirEntry::File(file) => vec![file.path().to_string_lossy().into_owned()],
    };
    dir.entries().iter().flat_map(within).collect()
}

fn edited(text: &[u8], old: &str, new: &str) -> Cow<'static, [u8]> {
    String::from_utf8_lossy(text).replacen(old, new, 1).into_bytes().into()
}
