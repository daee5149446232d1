//! `--format`, and printing solutions in it.

use std::io::{self, IsTerminal, Write};

use queens_library::{Error, Format, Puzzle, Writer};

use super::values::named;
use crate::terminal::Failure;

/// The largest drawing that is made unasked. It has one letter for each file, and fits 80 columns.
pub const LARGEST_DEFAULT_DRAWING: usize = 26;

#[derive(clap::Args)]
pub struct FormatArg {
    /// How to write a solution [default: list, or board for one small solution on a terminal]
    #[arg(long, value_name = "F", value_parser = named(Format::ALL, Format::name), ignore_case = true)]
    pub format: Option<Format>,
}

impl FormatArg {
    /// A printer for one solution of `puzzle`, or for `many`.
    pub fn printer(&self, puzzle: &Puzzle, many: bool) -> Result<Printer, Failure> {
        let draw = !many && puzzle.size() <= LARGEST_DEFAULT_DRAWING && io::stdout().is_terminal();
        let format = self.format.unwrap_or(if draw { Format::Board } else { Format::List });
        if many && format == Format::Svg {
            let reason = "an svg file holds one board: use solve, or list with --limit 1";
            return Err(Error::Invalid(reason.into()).into());
        }
        Ok(Printer(Writer::new(standard_output(), format, puzzle).map_err(Error::from)?))
    }
}

/// Standard output without its line buffer, which would search every block for a line end.
fn standard_output() -> Box<dyn Write + Send> {
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(std::fs::File::from(descriptor));
    }
    Box::new(io::stdout())
}

pub struct Printer(Writer<Box<dyn Write + Send>>);

impl Printer {
    /// Prints one solution, given each row's column from 0. It may stay in the buffer until [`Self::flush`].
    #[inline]
    pub fn print(&mut self, columns: impl Iterator<Item = u32>) -> io::Result<()> {
        self.0.write(columns)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
