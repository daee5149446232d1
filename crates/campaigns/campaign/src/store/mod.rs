//! The files of a campaign's folder. Nothing here takes a lock or changes a line once it is written, so
//! any number of processes on any number of machines can share the folder.

mod damage;
mod lines;
mod listing;
mod new_file;
mod reader;
mod writer;

use std::time::SystemTime;

pub use damage::{Damage, Problem, Report};
pub(crate) use new_file::NewFile;
pub(crate) use reader::campaign_of_records;
pub use reader::{Found, Reader, scan};
pub use writer::{Computed, Writer};
pub(crate) use writer::{new_record_file, write_ruling};

const RECORDS: &str = "records";

/// Losing a result only costs time, but losing a *ruling*, which is a settlement or a withdrawal, would bring
/// wrong results back. So each has a file to itself here, named by its id, and any damage to it is noticed.
const RULINGS: &str = "rulings";

/// Starts each file, before the fingerprint. It only helps to name a stray file: checksums decide.
const HEADING: &str = "# records of queens campaign ";

/// Milliseconds since 1970.
pub fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64)
}
