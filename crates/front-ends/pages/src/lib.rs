//! The two pages, built into the program. They are plain ES modules with no build step.
//!
//! `web/` is laid out as it is served: the pages themselves, `viewer/`, `volunteer/`, and `shared/` for what both load.
//!
//! This crate is an inner part of `queens` and has no stable interface.

mod site;

use include_dir::{Dir, include_dir};
pub use site::export;

static WEB: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web");

/// A page, with all that it loads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    /// That of `queens view`.
    Viewer,
    /// That of `queens campaign serve`.
    Volunteer,
}

impl Page {
    /// The media type and the bytes of one of its files. The page itself is also at the empty path.
    pub fn file(self, path: &str) -> Option<(&'static str, &'static [u8])> {
        let (page, folder) = match self {
            Self::Viewer => ("index.html", "viewer/"),
            Self::Volunteer => ("volunteer.html", "volunteer/"),
        };
        let path = if path.is_empty() { page } else { path };
        let is_own = path == page || path.starts_with(folder) || path.starts_with("shared/");
        let media_type = match path.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            Some("wasm") => "application/wasm",
            _ => "application/octet-stream",
        };
        WEB.get_file(path).filter(|_| is_own).map(|file| (media_type, file.contents()))
    }
}
