//! The options that set a board, for the commands that take one.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use queens_library::positions::{Purpose, Reading, for_purpose};

use queens_library::machine::no_thread;
use queens_library::units;
use queens_library::{Base, Board, Error, PairOrder, Piece, Puzzle, Reader, Rules, Square};

use super::input::{Input, SizeOption};
use super::{With, values};
use crate::terminal::{Console, Failure, StopAtOnce};

#[derive(clap::Args)]
pub struct BoardArgs {
    /// The side of the board; it may be left out if --from tells it
    #[arg(value_parser = values::whole_number::<usize>, required_unless_present = "from")]
    n: Option<usize>,
    #[command(flatten)]
    rest: PuzzleArgs,
}

/// All but the size.
#[derive(clap::Args)]
pub struct PuzzleArgs {
    /// Start from the board in this file, in any format but svg; - is standard input
    #[arg(long, value_name = "FILE", help_heading = "Board")]
    from: Option<PathBuf>,
    /// Queens that must stay, such as b4,d5
    #[arg(long, value_name = "SQUARES", help_heading = "Board")]
    place: Vec<String>,
    /// Squares where no queen may stand, such as c3,c4 or main-diagonals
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
    /// The number of the first column in a list or a pair; with 1, a 0 is an empty row [default: 0 if it holds 0, and 1 if it holds N]
    #[arg(long, value_name = "B", help_heading = "Board")]
    #[arg(value_parser = values::named(&[Base::Zero, Base::One], |base| if base == Base::Zero { "0" } else { "1" }))]
    base: Option<Base>,
    /// The numbers are pairs of coordinates, in this order; rows count from the top
    #[arg(long, value_name = "ORDER", ignore_case = true, help_heading = "Board")]
    #[arg(value_parser = values::named(&[PairOrder::RowColumn, PairOrder::ColumnRow], PairOrder::name))]
    pairs: Option<PairOrder>,
    /// The character that is a queen in a grid, as Q is
    #[arg(long, value_name = "C", value_parser = values::mark, allow_hyphen_values = true, help_heading = "Board")]
    queen_mark: Option<char>,
    /// The character that is a blocked square in a grid, as # is
    #[arg(long, value_name = "C", value_parser = values::mark, allow_hyphen_values = true, help_heading = "Board")]
    block_mark: Option<char>,
    /// The character that is an empty square in a grid, as . is
    #[arg(long, value_name = "C", value_parser = values::mark, allow_hyphen_values = true, help_heading = "Board")]
    empty_mark: Option<char>,
    /// Whether the first of several lists is a table's header
    #[arg(long, value_name = "H", ignore_case = true, help_heading = "Board")]
    #[arg(value_parser = values::named(&[true, false], |has_one| if has_one { "yes" } else { "no" }))]
    header: Option<bool>,
    /// What is placed; a superqueen also moves as a knight, and a semiqueen has only the rising diagonal
    #[arg(long, value_name = "P", default_value = "queen", ignore_case = true, help_heading = "Board")]
    #[arg(value_parser = values::named(Piece::ALL, Piece::name))]
    piece: Piece,
    /// Let diagonals wrap around the edges
    #[arg(long, help_heading = "Board")]
    torus: bool,
}

impl BoardArgs {
    /// As for [`PuzzleArgs::puzzle`].
    pub fn puzzle(
        &self,
        purpose: Purpose,
        time_limit: Option<Duration>,
        console: &Console,
    ) -> Result<(Puzzle, Option<Duration>), Failure> {
        self.rest.puzzle(self.n, purpose, time_limit, console)
    }

    /// Reads another board of side `n`, with the same options.
    pub fn reader(&self, n: usize) -> Reader {
        self.rest.reading.reader(Some(n))
    }
}

impl PuzzleArgs {
    /// The puzzle that the options set, and what is left of `time_limit` once it is read. It may wait for standard
    /// input, so call it before catching signals.
    pub fn puzzle(
        &self,
        n: Option<usize>,
        purpose: Purpose,
        time_limit: Option<Duration>,
        console: &Console,
    ) -> Result<(Puzzle, Option<Duration>), Failure> {
        let start = Instant::now();
        // Named squares stay where they are, however the file is read.
        let purpose = if self.place.is_empty() && self.block.is_empty() { purpose } else { Purpose::Puzzle };
        let puzzle = self.build(n, for_purpose(self.reading.reader(n), purpose), time_limit, console)?;
        Ok((puzzle, time_limit.map(|limit| limit.saturating_sub(start.elapsed()))))
    }

    /// Whether they mean the same on boards of every size.
    pub fn suit_any_size(&self) -> bool {
        self.from.is_none() && self.place.is_empty() && names(&self.block).all(is_main_diagonals)
    }

    fn build(
        &self,
        n: Option<usize>,
        reader: Reader,
        time_limit: Option<Duration>,
        console: &Console,
    ) -> Result<Puzzle, Error> {
        let _stop = self.from.is_some().then(StopAtOnce::new).transpose()?;
        let rules = self.reading.rules()?;
        let puzzle = match self.reading.puzzle(
            self.from.as_deref(),
            reader,
            ("--from", SizeOption::Argument),
            time_limit,
            console,
        )? {
            Some(puzzle) => puzzle,
            None => Puzzle::new(n.unwrap_or_default())?.with_rules(rules),
        };
        let n = puzzle.size();
        let (diagonals, block): (Vec<_>, Vec<_>) =
            names(&self.block).partition(|name| is_main_diagonals(name));
        let (place, block) =
            (squares("--place", names(&self.place), n)?, squares("--block", block.into_iter(), n)?);
        Ok(puzzle.place(place)?.block(block)?.when(!diagonals.is_empty(), Puzzle::block_main_diagonals))
    }
}

impl ReadArgs {
    pub fn rules(&self) -> Result<Rules, Error> {
        Ok(Rules::new(self.piece, self.torus)?)
    }

    pub fn reader(&self, size: Option<usize>) -> Reader {
        Reader::new()
            .with(size, Reader::size)
            .with(self.base, Reader::base)
            .with(self.pairs, Reader::pairs)
            .with(self.queen_mark, Reader::queen_mark)
            .with(self.block_mark, Reader::block_mark)
            .with(self.empty_mark, Reader::empty_mark)
            .with(self.header, Reader::header)
    }

    /// The puzzle in `file`, if `option` gave one.
    pub fn puzzle(
        &self,
        file: Option<&Path>,
        reader: Reader,
        (option, size_option): (&str, SizeOption),
        time_limit: Option<Duration>,
        console: &Console,
    ) -> Result<Option<Puzzle>, Error> {
        let Some(file) = file else {
            let stray =
                self.diagonals.map(|_| format!("--diagonals needs {option} and a file that excludes some"));
            return stray.map_or(Ok(None), |cause| Err(Error::Invalid(cause)));
        };
        Input::prompt(file, console);
        let board = read_within(time_limit, reader, file.into(), size_option)?;
        let (n, queens) = (board.size(), units::several(board.queens().count() as u128, "queen"));
        console
            .note(format_args!("{option}: {queens} on a board of size {n}, read as {}", Reading::of(&board)));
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
        let (asked, stated) = (self.rules()?, board.rules().unwrap_or_default());
        if asked != stated && asked != Rules::default() && board.rules().is_some() {
            return Err(Error::Invalid(format!(
                "{option}: the file names another piece or board than --piece and --torus do"
            )));
        }
        Ok(Some(board.puzzle().with_rules(board.rules().unwrap_or(asked))))
    }
}

/// Opening or reading a pipe cannot be interrupted, so with a time limit it gets a thread that can be left behind.
fn read_within(
    time_limit: Option<Duration>,
    reader: Reader,
    file: PathBuf,
    size_option: SizeOption,
) -> Result<Board, Error> {
    let read = move || Input::read(&file, size_option, |source| reader.board(source));
    let Some(time_limit) = time_limit else { return read() };
    let (deliver, delivery) = mpsc::channel();
    std::thread::Builder::new().spawn(move || drop(deliver.send(read()))).map_err(no_thread)?;
    delivery.recv_timeout(time_limit).map_err(|error| match error {
        RecvTimeoutError::Timeout => Error::GaveUp("the time limit ran out before the board was read".into()),
        RecvTimeoutError::Disconnected => Error::Machine("the reader crashed, which is a bug".into()),
    })?
}

fn names(values: &[String]) -> impl Iterator<Item = &str> {
    let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, ',' | ';');
    values.iter().flat_map(move |value| value.split(is_gap)).filter(|name| !name.is_empty())
}

fn is_main_diagonals(name: &str) -> bool {
    name.eq_ignore_ascii_case("main-diagonals")
}

fn squares<'a>(option: &str, names: impl Iterator<Item = &'a str>, n: usize) -> Result<Vec<Square>, Error> {
    names
        .map(|name| Square::from_name(name, n).map_err(|error| Error::Invalid(format!("{option}: {error}"))))
        .collect()
}
