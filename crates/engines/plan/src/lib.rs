//! Any count as numbered tasks. All the layers above count through this crate, and know no method's insides.
//!
//! | Item | Is |
//! |---|---|
//! | [`Question`] | what is counted |
//! | [`choose`] | by which method |
//! | [`Plan`] | that method's tasks; a stored one has a [`Numbering`] |
//! | [`Engine`] | what computes them: the [`Processor`], or a GPU |
//! | [`PlanFile`] | a plan as text, with its fingerprint |
//! | [`Reference`] | the same tasks by plain methods, for an audit |
//!
//! Nothing here does I/O, reads a clock or starts a thread. This crate is an inner part of `queens` and has no stable
//! interface.

mod checksum;
pub mod choose;
mod engine;
mod file;
mod gpu;
mod methods;
mod numbering;
mod plan;
mod question;
mod reference;
mod refusal;
mod self_test;

pub use checksum::Checksum;
pub use engine::{Device, Engine, Processor};
pub use file::{Description, PlanFile};
pub use gpu::{AdapterKind, GpuTuning};
pub use methods::{Finished, Means, Memory};
pub use numbering::Numbering;
pub use plan::{Plan, Task};
pub use queens_count::Kernel;
pub use queens_count::colour_split::{Halt, Join, Shards, scramble};
pub use question::{Only, Question};
pub use reference::{Reference, Weights};
pub use refusal::Refusal;
pub use self_test::self_test;
