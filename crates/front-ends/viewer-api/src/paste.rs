//! Boards from text.

use std::collections::BTreeSet;
use std::time::Duration;

use queens_library::grading::Answer;

use queens_library::positions::{Purpose, Reading, for_purpose};

use queens_library::with::With;
use queens_library::{Base, Board, CancelToken, Diagonal, Error, Judge, PairOrder, Reader, Square};
use serde::{Deserialize, Serialize};

use crate::request::{MAX_POSITION, Position, at_most, pairs};
use crate::share::Text;

/// A reply has boards until they have this many queens and blocked squares in all. All are judged.
const MAX_SQUARES: usize = 200_000;

/// Missing solutions are sought for this long, since on a large board each takes a search.
const LISTING_TIME: Duration = Duration::from_secs(3);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Read {
    pub(crate) text: String,
    n: Option<usize>,
    base: Option<usize>,
    pairs: Option<String>,
    queen_mark: Option<char>,
    block_mark: Option<char>,
    empty_mark: Option<char>,
    header: Option<bool>,
    #[serde(rename = "match")]
    pattern: Option<String>,
    #[serde(default)]
    last: bool,
    #[serde(default)]
    all: bool,
    #[serde(default)]
    count: bool,
}

#[derive(Serialize)]
pub struct Checked {
    valid: bool,
    lacks_solutions: bool,
    verdict: String,
    fault: Option<String>,
    remarks: Vec<String>,
    reading: String,
    count: usize,
    boards: Vec<Numbered>,
}

#[derive(Serialize)]
struct Numbered {
    number: usize,
    is_new_solution: bool,
    size_is_certain: bool,
    position: Position,
}

#[derive(Serialize)]
pub struct Missing {
    solutions: Vec<Vec<u32>>,
    is_cut: bool,
}

impl Read {
    pub(crate) fn judge(&self, cancel: &CancelToken) -> Result<Judge, Error> {
        if self.count && (self.all || self.last) {
            return Err(Error::Invalid(
                "count judges only a total, so it goes with neither all nor last".into(),
            ));
        }
        Ok(Judge::default().cancel_token(cancel).when(self.all, Judge::all).when(self.count, Judge::count))
    }

    pub(crate) fn reader(&self, cancel: &CancelToken) -> Result<Reader, Error> {
        let mut reader = Reader::new().cancel_token(cancel);
        if let Some(n) = self.n {
            reader = reader.size(at_most("the board's size", n, MAX_POSITION)?);
        }
        if let Some(base) = self.base {
            reader = reader.base([Base::Zero, Base::One][at_most("the base", base, 1)?]);
        }
        if let Some(name) = &self.pairs {
            let order =
                [PairOrder::RowColumn, PairOrder::ColumnRow].into_iter().find(|order| order.name() == name);
            reader =
                reader.pairs(order.ok_or(Error::Invalid("pairs must be row,column or column,row".into()))?);
        }
        if let Some(pattern) = &self.pattern {
            reader = reader.matching(pattern)?;
        }
        Ok(reader
            .with(self.queen_mark, Reader::queen_mark)
            .with(self.block_mark, Reader::block_mark)
            .with(self.empty_mark, Reader::empty_mark)
            .with(self.header, Reader::header)
            .when(self.last, Reader::last))
    }
}

/// The board in a text.
pub fn read(request: Read, cancel: &CancelToken) -> Result<Position, Error> {
    if request.all || request.count {
        return Err(Error::Invalid("read judges nothing, so it takes neither all nor count".into()));
    }
    position(&request.reader(cancel)?.board(request.text.as_bytes())?)
}

/// What `queens check` says of a text, with its first boards and the first that is no new solution.
pub fn check(request: Read, cancel: &CancelToken) -> Result<Checked, Error> {
    let (reader, text) = (request.reader(cancel)?, request.text.as_bytes());
    let (mut boards, mut number, mut squares, mut has_problem) = (Vec::new(), 0, 0, false);
    let mut is_guessed_puzzle = false;
    let judge = request.judge(cancel)?;
    let answer = Answer::of_text(&judge, &reader, text, |board, is_new_solution| {
        number += 1;
        if squares < MAX_SQUARES || !is_new_solution && !has_problem {
            let (position, reading) = (position(board), Reading::of(board));
            squares += position.as_ref().map_or(MAX_SQUARES, |it| 1 + it.queens.len() + it.blocked.len());
            is_guessed_puzzle = reading.is_guess && board.queens().count() != board.size();
            let size_is_certain = reading.size_is_certain;
            boards.push(position.map(|position| Numbered {
                number,
                is_new_solution,
                size_is_certain,
                position,
            }));
        }
        has_problem |= !is_new_solution;
    })?;
    let judgement = answer.judged_by(&judge)?;
    if number == 1 && is_guessed_puzzle {
        // It is there to be played on, so a guess that leaves the verdict alone is not good enough.
        for_purpose(reader, Purpose::Puzzle).board(text)?;
    }
    Ok(Checked {
        valid: judgement.is_valid(),
        lacks_solutions: judgement.first_missing().is_some(),
        verdict: judgement.text(),
        fault: judgement.first_fault(),
        remarks: judgement.remarks(),
        reading: judgement.reading(),
        count: number,
        boards: boards.into_iter().collect::<Result<_, _>>()?,
    })
}

/// The first of the solutions that a text lacks: at least one, if there is any.
pub fn missing(request: Read, cancel: &CancelToken) -> Result<Missing, Error> {
    let judge = request.judge(cancel)?;
    let judgement = judge.run(&request.reader(cancel)?, request.text.as_bytes())?;
    let (mut solutions, most) = (Vec::new(), MAX_SQUARES / judgement.size().unwrap_or(0).max(1));
    for solution in judge.time_limit(LISTING_TIME).missing(&judgement)? {
        match solution {
            Ok(solution) if solutions.len() < most => solutions.push(solution.columns().to_vec()),
            Err(error) if error != Error::TimedOut || solutions.is_empty() => return Err(error),
            _ => return Ok(Missing { solutions, is_cut: true }),
        }
    }
    Ok(Missing { solutions, is_cut: false })
}

/// A text again, with what each line was taken for. That is most wanted if it is refused, so that is no error.
pub fn show(request: Read, cancel: &CancelToken) -> Result<Text, Error> {
    let (text, _) = request.judge(cancel)?.show(&request.reader(cancel)?, request.text.as_bytes());
    Ok(Text { text })
}

fn position(board: &Board) -> Result<Position, Error> {
    let n = at_most("the board's size", board.size(), MAX_POSITION)?;
    Ok(Position { n, queens: pairs(board.queens()), blocked: pairs(forbidden_squares(board)) })
}

fn forbidden_squares(board: &Board) -> BTreeSet<Square> {
    let (n, excluded) = (board.size(), board.excluded().iter().collect::<BTreeSet<_>>());
    let on_diagonals = excluded.into_iter().flat_map(|&diagonal| {
        (0..n).filter_map(move |row| {
            let column = match diagonal {
                Diagonal::Rising(number) => number.checked_sub(row),
                Diagonal::Falling(number) => (row + n - 1).checked_sub(number),
            };
            column.filter(|&column| column < n).map(|column| Square::new(row, column))
        })
    });
    board.blocked().iter().copied().chain(on_diagonals).collect()
}
