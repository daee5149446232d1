//! The viewer's API, as plain functions from request to reply. `docs/using/viewer-api.md` describes their JSON.
//!
//! There is a module for each view of the page, and a function for each route. Nothing here knows of HTTP, so a server
//! or a WebAssembly module can stand in front of it.
//!
//! This crate is an inner part of `queens` and has no stable interface.

mod browse;
mod count;
mod course;
mod grade;
mod paste;
mod play;
mod remedies;
mod request;
mod routes;
mod share;
mod shares;
mod watch;

pub use browse::nearby_solution;
pub use count::{count, estimate, per_square};
pub use course::{compare, frames, outline};
pub use grade::{grade, write_grades};
pub use paste::{check, missing, read, show};
pub use play::{complete, explain, puzzle};
pub use remedies::remedies;
pub use routes::{Long, Short, Transport, routes};
pub use share::{write, write_position};
pub use shares::count_share;
pub use watch::{split, trace};

/// The largest board that the page shows.
pub const MAX_SIZE: usize = 1_000_000;

/// Room for a request with a solution of the largest board, twice over.
pub const MAX_MEGABYTES: usize = 16;

/// The program's version.
pub fn version() -> impl serde::Serialize {
    #[derive(serde::Serialize)]
    struct Version {
        version: &'static str,
    }
    Version { version: env!("CARGO_PKG_VERSION") }
}
