//! The options of the commands that look at someone's boards.

use std::path::{Path, PathBuf};

use queens_library::positions::{Purpose, for_purpose};
use queens_library::{Error, Judge, Reader};

use super::board::ReadArgs;
use super::input::{Input, SizeOption, is_standard_input};
use super::{With, values};
use crate::terminal::Console;

#[derive(clap::Args)]
pub struct AnswerArgs {
    /// Take only the last board, as for a log that ends in its result
    #[arg(long)]
    last: bool,
    /// Read only the lines in which this regular expression is found
    #[arg(long = "match", value_name = "REGEX", allow_hyphen_values = true)]
    pattern: Option<String>,
    /// The side of the board, where the file does not tell it
    #[arg(long, value_name = "N", value_parser = values::whole_number::<usize>, help_heading = "Board")]
    size: Option<usize>,
    /// A puzzle whose given queens and forbidden squares must be respected
    #[arg(long, value_name = "FILE", help_heading = "Board")]
    instance: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadArgs,
}

impl AnswerArgs {
    /// What `files` are held to, and how they are read.
    pub fn prepare(&self, files: &[&Path], console: &Console) -> Result<(Judge, Reader), Error> {
        let (rules, reader) = (self.reading.rules()?, self.reading.reader(self.size));
        let instance = self.instance.as_deref();
        if files.iter().chain(&instance).filter(|file| is_standard_input(file)).count() > 1 {
            let what = if instance.is_some_and(is_standard_input) {
                "the board and --instance"
            } else {
                "two files"
            };
            return Err(Error::Invalid(format!("{what} cannot both be standard input")));
        }
        let of_puzzle = for_purpose(reader.clone(), Purpose::Puzzle);
        let puzzle =
            self.reading.puzzle(instance, of_puzzle, ("--instance", SizeOption::Flag), None, console)?;
        let reader = reader.when(self.last, Reader::last);
        let reader = self.pattern.iter().try_fold(reader, |reader, pattern| reader.matching(pattern))?;
        files.iter().for_each(|file| Input::prompt(file, console));
        Ok((puzzle.as_ref().map_or(Judge::new(rules), Judge::for_puzzle), reader))
    }
}
