//! `queens solve`.

use crate::console::Console;
use crate::exit::{Failure, Verdict};
use crate::signals::Signals;

/// Under way
#[derive(clap::Args)]
#[command(after_help = "Examples:")]
pub struct Args {}

pub fn run(_: &Args, _: &Console, _: &Signals) -> Result<Verdict, Failure> {
    Err(queens::Error::Invalid("this command is not built yet".into()).into())
}
