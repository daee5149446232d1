//! A campaign's volunteers, who are not trusted. `docs/long-counts/volunteers.md` gives the rules.
//!
//! | Module | Job |
//! |---|---|
//! | [`Coordinator`] | who gets which task, and which results enter the ledger |
//! | [`Database`] | the volunteers, their leases and their results, in SQLite |
//! | [`chat`] | their rooms, messages and friends |
//!
//! Nothing here speaks HTTP or reads a clock to decide anything: times are passed in, in milliseconds.
//! This crate is an inner part of `queens` and has no stable interface.

pub mod chat;
mod coordinator;
mod database;
mod error;
mod identity;

pub use coordinator::{Check, Coordinator, FIRST_LEASES, MAX_WAITING, Settings};
pub use database::{Database, MAX_VOLUNTEERS};
pub use error::Error;
pub use identity::Volunteer;
