//! What volunteers and their server say to each other. Both sides build on this, and it needs no database.
//!
//! This crate is an inner part of `queens` and has no stable interface.

pub mod chat;
mod id;
pub mod text;
mod work;

pub use id::Id;
pub use work::*;
