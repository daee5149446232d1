//! The `queens` program: arguments and printing only. `commands` uses `options`, and both use `terminal`.

mod commands;
mod options;
mod terminal;

use std::process::ExitCode;

use clap::Parser;
use terminal::{Console, Signals};

fn main() -> ExitCode {
    let cli = commands::Cli::parse();
    let (console, signals) = (Console::new(cli.quiet, cli.json), Signals::default());
    terminal::exit_code(commands::run(cli.command, &console, &signals), &console, &signals)
}
