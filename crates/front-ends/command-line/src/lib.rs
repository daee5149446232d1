//! The command line: arguments and printing only. `commands` uses `options`, and both use `terminal`.
//!
//! This crate is an inner part of `queens` and has no stable interface.

mod commands;
mod options;
mod terminal;

use std::ffi::OsString;
use std::path::Path;

use clap::Parser;
use terminal::{Console, Signals};

/// Runs a command, and gives its exit status. It takes over the process, whose signals it catches and which it may end.
/// `launcher` is the file that starts the program, if that is not the running executable.
pub fn run(arguments: Vec<OsString>, launcher: Option<&Path>) -> u8 {
    let cli = commands::Cli::parse_from(arguments);
    let (console, signals) = (Console::new(cli.quiet, cli.json), Signals::default());
    terminal::exit_status(commands::run(cli.command, launcher, &console, &signals), &console, &signals)
}
