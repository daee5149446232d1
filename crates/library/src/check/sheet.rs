//! The boards of a text, ready to be drawn with their faults.

use std::io::{self, Read, Write};

use queens_board::write::sheet::{self, Card};

use super::Verdict;
use super::judge::Judge;
use crate::positions::Reading;
use crate::{Board, Error, Format, Puzzle, Reader, units};

const MAX_BOARDS: usize = 20_000;

/// Some boards, each with its verdict.
#[derive(Debug)]
pub struct Sheet {
    cards: Vec<Card>,
    /// How the first was read, as in "read as ...".
    pub reading: String,
}

impl Sheet {
    /// Of all the boards in `source`. Together they may have as many squares as the largest drawing.
    pub fn read(judge: &Judge, reader: &Reader, source: impl Read) -> Result<Self, Error> {
        Self::of_boards(judge, judge.prepare(reader).boards(source))
    }

    /// Likewise, of boards that have been read.
    pub fn of_boards(
        judge: &Judge,
        boards: impl Iterator<Item = Result<Board, Error>>,
    ) -> Result<Self, Error> {
        let (mut checker, mut cards, mut reading) = (judge.checker(), Vec::new(), None);
        let mut room = Format::Board.max_size().pow(2);
        for board in boards {
            let board = board?;
            let n = board.size();
            room = room.checked_sub(n.saturating_mul(n)).filter(|_| cards.len() < MAX_BOARDS).ok_or_else(
                || {
                    let (boards, side) = (units::grouped(MAX_BOARDS as u128), Format::Board.max_size());
                    Error::Invalid(format!(
                        "a sheet holds at most {boards} boards, and as many squares as one of size {side}"
                    ))
                },
            )?;
            let (check, mut puzzle) = (checker.check(&board)?, board.puzzle().with_rules(judge.rules));
            if let Some(instance) = &judge.puzzle {
                puzzle = puzzle.block(instance.blocked().to_vec())?.exclude(instance.excluded().to_vec())?;
            }
            let caption = match check.verdict {
                Verdict::Solution => "solution".into(),
                Verdict::Unfinished => placed(check.pieces, n),
                Verdict::Attacks => units::several(check.attacks.into(), "attack"),
                Verdict::BreaksPuzzle => "breaks the puzzle".into(),
            };
            reading.get_or_insert_with(|| Reading::of(&board).to_string());
            cards.push(Card { puzzle, faults: check.faults, caption });
        }
        Ok(Self::new(cards, reading.unwrap_or_default()))
    }

    /// Of puzzles to hand out.
    pub fn of_puzzles(puzzles: Vec<Puzzle>) -> Self {
        let card = |puzzle: Puzzle| Card {
            caption: placed(puzzle.queens().len(), puzzle.size()),
            puzzle,
            faults: Vec::new(),
        };
        Self::new(puzzles.into_iter().map(card).collect(), String::new())
    }

    fn new(mut cards: Vec<Card>, reading: String) -> Self {
        if cards.len() > 1 {
            (1..)
                .zip(&mut cards)
                .for_each(|(number, card)| card.caption.insert_str(0, &format!("{number}: ")));
        }
        Self { cards, reading }
    }

    /// How many boards it has.
    pub fn boards(&self) -> usize {
        self.cards.len()
    }

    /// As a picture.
    pub fn to_svg(&self) -> String {
        let mut bytes = Vec::new();
        sheet::svg(&mut bytes, &self.cards).expect("memory takes all that is written");
        String::from_utf8_lossy(&bytes).into()
    }

    /// As a picture if `format` is [`Format::Svg`], and otherwise as text.
    pub fn write(&self, out: &mut dyn Write, format: Format) -> io::Result<()> {
        if format == Format::Svg { sheet::svg(out, &self.cards) } else { sheet::text(out, &self.cards) }
    }
}

fn placed(pieces: usize, n: usize) -> String {
    format!("{pieces} of {n} placed")
}
