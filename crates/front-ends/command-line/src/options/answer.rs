//! The options of the commands that look at someone's boards.

use std::io::Read;
use std::path::{Path, PathBuf};

use queens_library::support::{Judge, Purpose};
use queens_library::{Error, Reader};

use super::board::{self, Input, ReadArgs};
use super::values;
use crate::terminal::Console;

#[derive(clap::Args)]
pub struct AnswerArgs {
    /// The file to read [default: standard input]
    file: Option<PathBuf>,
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
    /// Gives `work` the file and what it is held to. Its errors name the file.
    pub fn read<T>(
        &self,
        console: &Console,
        work: impl FnOnce(Judge, Reader, Box<dyn Read>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (rules, reader) = (self.reading.rules()?, self.reading.reader(self.size));
        let (file, instance) = (self.file.as_deref().unwrap_or(Path::new("-")), self.instance.as_deref());
        if instance.is_some_and(board::is_standard_input) && board::is_standard_input(file) {
            return Err(Error::Invalid("the board and --instance cannot both be standard input".into()));
        }
        let puzzle = self.reading.puzzle(
            instance,
            reader.clone().purpose(Purpose::Puzzle),
            "--instance",
            None,
            console,
        )?;
        Input::prompt(file, console);
        let (input, source) = Input::open(file)?;
        work(Judge { rules, puzzle, ..Judge::default() }, reader, source).map_err(|error| input.blame(error))
    }
}
