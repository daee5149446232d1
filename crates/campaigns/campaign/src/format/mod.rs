//! The stored formats, with no I/O. `docs/long-counts/ledger.md` defines them, and every later version must read them.

mod checksum;
mod plan;
mod record;
mod word;

pub use checksum::Checksum;
pub(crate) use plan::PlanFile;
pub use record::{Flaw, MAX_VALUE, Origin, Outcome, Record, Target};
pub use word::Word;
