//! The options that several `campaign` commands share.

use std::path::{Path, PathBuf};

use queens_library::campaign::Campaign;
use queens_library::{CancelToken, Error};

use crate::terminal::Console;

#[derive(clap::Args)]
pub struct HostArg {
    /// This machine's name in the records [default: $QUEENS_HOST, or its host name]
    #[arg(long = "host", id = "host", value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub name: Option<String>,
}

#[derive(clap::Args)]
pub struct DatabaseArg {
    /// The file of volunteers and leases, on a local disk [default: DIR/server/volunteers.sqlite]
    #[arg(long = "database", id = "database", value_name = "FILE", global = true)]
    pub path: Option<PathBuf>,
}

/// The campaign in `dir`, with its warnings going to the terminal.
pub fn open(dir: &Path, console: &Console, cancel: &CancelToken) -> Result<Campaign, Error> {
    Ok(Campaign::open(dir)?.cancel_token(cancel).on_warning(console.warnings()))
}
