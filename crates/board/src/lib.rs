//! Facts about boards that the rest of the `queens` toolkit builds on.
//!
//! Nothing here does I/O. This crate is an inner part of `queens` and has no stable interface.

pub mod published;
