//! Lists solutions in order, and counts them under constraints.
//!
//! Nothing here does I/O, reads a clock or starts a thread. This crate is an inner part of `queens` and
//! has no stable interface.
