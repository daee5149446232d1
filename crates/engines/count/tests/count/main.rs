//! The methods that are simple enough to check the fast ones.

mod ladder;
mod plain;
