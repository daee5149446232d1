//! The options that set a board, for the commands that take one.

use std::path::PathBuf;

use queens::{Error, Piece, Puzzle, Rules, Square};

use crate::console::Console;
use crate::exit::Failure;
use crate::{args, print};

#[derive(clap::Args)]
pub struct BoardArgs {
    /// The side of the board; it may be left out if --from tells it
    #[arg(value_parser = args::whole_number::<usize>, required_unless_present = "from")]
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
    /// Use only the first D of the file's excluded diagonals [default: all]
    #[arg(long, value_name = "D", requires = "from", help_heading = "Board")]
    #[arg(value_parser = args::whole_number::<usize>)]
    diagonals: Option<usize>,
    #[command(flatten)]
    rules: RulesArgs,
}

#[derive(clap::Args)]
pub struct RulesArgs {
    /// What is placed; a superqueen also moves as a knight, and a semiqueen has only the rising diagonal
    #[arg(long, value_name = "P", default_value = "queen", ignore_case = true, help_heading = "Board")]
    #[arg(value_parser = print::named(Piece::ALL, Piece::name))]
    piece: Piece,
    /// Let diagonals wrap around the edges
    #[arg(long, help_heading = "Board")]
    torus: bool,
}

impl RulesArgs {
    pub fn rules(&self) -> Result<Rules, Error> {
        Ok(Rules::new(self.piece, self.torus)?)
    }
}

impl BoardArgs {
    /// The puzzle that the options set. It may wait for standard input, so call it before catching signals.
    pub fn puzzle(&self, console: &Console) -> Result<Puzzle, Failure> {
        Ok(self.build(console)?)
    }

    fn build(&self, _: &Console) -> Result<Puzzle, Error> {
        let rules = self.rules.rules()?;
        let puzzle = match (&self.from, self.diagonals) {
            (None, None) => Puzzle::new(self.n.unwrap_or_default())?,
            _ => return Err(Error::Invalid("--from is not built yet".into())),
        };
        let n = puzzle.size();
        let (place, block) = (squares("--place", &self.place, n)?, squares("--block", &self.block, n)?);
        Ok(puzzle.with_rules(rules).place(place)?.block(block)?)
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
