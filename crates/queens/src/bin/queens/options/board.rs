//! The options that set a board, for the commands that take one.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use queens::{Base, Error, Piece, Puzzle, Reader, Rules, Square};

use super::values;
use crate::terminal::{Console, Failure, StopAtOnce};

#[derive(clap::Args)]
pub struct BoardArgs {
    /// The side of the board; it may be left out if --from tells it
    #[arg(value_parser = values::whole_number::<usize>, required_unless_present = "from")]
    n: Option<usize>,
    /// Start from the board in this file, in any format but svg; - is standard input
    #[arg(long, value_name = "FILE", help_heading = "Board")]
    from: Option<PathBuf>,
    /// Queens that must stay, such as b4,d5
    #[arg(long, value_name = "SQUARES", help_heading = "Board")]
    place: Vec<String>,
    /// Squares where no queen may stand, such as c3,c4
    #[arg(long, value_name = "SQUARES", help_heading = "Board")]
    block: Vec<String>,
    #[command(flatten)]
    reading: ReadArgs,
}

/// The options that `check` shares with them.
#[derive(clap::Args)]
pub struct ReadArgs {
    /// Use only the first D of the file's excluded diagonals [default: all]
    #[arg(long, value_name = "D", value_parser = values::whole_number::<usize>, help_heading = "Board")]
    diagonals: Option<usize>,
    /// The number of the first column in a list [default: 0 if it holds 0, and 1 if it holds N]
    #[arg(long, value_name = "B", help_heading = "Board")]
    #[arg(value_parser = values::named(&[Base::Zero, Base::One], |base| if base == Base::Zero { "0" } else { "1" }))]
    base: Option<Base>,
    /// What is placed; a superqueen also moves as a knight, and a semiqueen has only the rising diagonal
    #[arg(long, value_name = "P", default_value = "queen", ignore_case = true, help_heading = "Board")]
    #[arg(value_parser = values::named(Piece::ALL, Piece::name))]
    piece: Piece,
    /// Let diagonals wrap around the edges
    #[arg(long, help_heading = "Board")]
    torus: bool,
}

impl BoardArgs {
    /// The puzzle that the options set. It may wait for standard input, so call it before catching signals.
    pub fn puzzle(&self, console: &Console) -> Result<Puzzle, Failure> {
        Ok(self.build(console)?)
    }

    fn build(&self, console: &Console) -> Result<Puzzle, Error> {
        let _stop = self.from.is_some().then(StopAtOnce::new).transpose()?;
        let rules = self.reading.rules()?;
        let puzzle = match self.reading.puzzle(self.from.as_deref(), self.n, "--from", console)? {
            Some(puzzle) => puzzle,
            None => Puzzle::new(self.n.unwrap_or_default())?.with_rules(rules),
        };
        let n = puzzle.size();
        let (place, block) = (squares("--place", &self.place, n)?, squares("--block", &self.block, n)?);
        Ok(puzzle.place(place)?.block(block)?)
    }
}

impl ReadArgs {
    pub fn rules(&self) -> Result<Rules, Error> {
        Ok(Rules::new(self.piece, self.torus)?)
    }

    pub fn reader(&self, size: Option<usize>) -> Reader {
        let reader = size.into_iter().fold(Reader::new(), Reader::size);
        self.base.into_iter().fold(reader, Reader::base)
    }

    /// The puzzle in `file`, if `option` gave one.
    pub fn puzzle(
        &self,
        file: Option<&Path>,
        size: Option<usize>,
        option: &str,
        console: &Console,
    ) -> Result<Option<Puzzle>, Error> {
        let Some(file) = file else {
            let stray =
                self.diagonals.map(|_| format!("--diagonals needs {option} and a file that excludes some"));
            return stray.map_or(Ok(None), |cause| Err(Error::Invalid(cause)));
        };
        let (input, source) = Input::open(file, console)?;
        let board = self.reader(size).board(source).map_err(|error| input.blame(error))?;
        let listed = board.excluded().len();
        let used = self.diagonals.unwrap_or(listed);
        let board =
            board.first_diagonals(used).map_err(|error| Error::Invalid(format!("--diagonals: {error}")))?;
        match self.diagonals {
            _ if listed == 0 => {}
            Some(_) => console.note(format_args!("using the first {used} of {listed} excluded diagonals")),
            None => {
                console.note(format_args!("using all {listed} excluded diagonals; --diagonals D takes fewer"))
            }
        }
        Ok(Some(board.puzzle().with_rules(self.rules()?)))
    }
}

pub fn is_standard_input(file: &Path) -> bool {
    file == Path::new("-")
}

/// A file that is being read, by the name that messages give it.
pub struct Input(String);

impl Input {
    pub fn open(file: &Path, console: &Console) -> Result<(Self, Box<dyn Read>), Error> {
        if is_standard_input(file) {
            if io::stdin().is_terminal() {
                console.note("Type or paste a board, and end it with Ctrl-D.");
            }
            return Ok((Self("standard input".into()), Box::new(io::stdin().lock())));
        }
        let name = file.display().to_string();
        let source =
            File::open(file).map_err(|error| Error::Invalid(format!("cannot open {name}: {error}")))?;
        Ok((Self(name), Box::new(source)))
    }

    pub fn blame(&self, error: Error) -> Error {
        match error {
            Error::Invalid(cause) => Error::Invalid(format!("{}: {cause}", self.0)),
            error => error,
        }
    }
}

fn squares(option: &str, values: &[String], n: usize) -> Result<Vec<Square>, Error> {
    values
        .iter()
        .flat_map(|value| value.split(|letter: char| letter.is_whitespace() || matches!(letter, ',' | ';')))
        .filter(|name| !name.is_empty())
        .map(|name| Square::from_name(name, n).map_err(|error| Error::Invalid(format!("{option}: {error}"))))
        .collect()
}
