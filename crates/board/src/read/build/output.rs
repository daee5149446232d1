//! The boards that are made, held to the sizes that the text speaks of.

use std::collections::VecDeque;

use crate::read::error::{Result, fail};
use crate::{Board, Puzzle};

#[derive(Default)]
pub struct Output {
    ready: VecDeque<Board>,
    pub made: usize,
    /// The user's size, or else the last that the text stated.
    pub size: Option<usize>,
    is_given: bool,
    /// The line that stated it.
    stated_at: Option<usize>,
    /// The last number that may be the size, with its line, unless a board has borne it out.
    hint: Option<(usize, usize)>,
    /// The side of the last board, unless that is certain.
    pub inferred: Option<usize>,
    /// By their side up to 9: whether there are such boards, and the first line with a number that may be one.
    small: [(bool, Option<usize>); 10],
}

impl Output {
    pub fn new(size: Option<usize>) -> Self {
        Self { size, is_given: size.is_some(), ..Self::default() }
    }

    pub fn pop(&mut self) -> Option<Board> {
        self.ready.pop_front()
    }

    pub fn push(&mut self, mut board: Board) -> Result<()> {
        if let Some(n) = self.size.filter(|&n| n != board.n) {
            let whose =
                self.stated_at.map_or(format!("{n} is wanted"), |line| format!("line {line} says {n}"));
            return fail(board.line, format!("the board has size {}, but {whose}", board.n));
        }
        board.reading.size_is_certain |= self.size.is_some();
        self.inferred = (!board.reading.size_is_certain).then_some(board.n);
        self.check_hint()?;
        self.hint = None;
        if let Some((has_boards, _)) = self.small.get_mut(board.n) {
            *has_boards = true;
        }
        self.made += 1;
        self.ready.push_back(board);
        Ok(())
    }

    /// It holds for the boards that follow.
    pub fn state_size(&mut self, line: usize, n: usize) -> Result<()> {
        Puzzle::new(n).or_else(|error| fail(line, error.0))?;
        if let Some(wanted) = self.size.filter(|_| self.is_given) {
            return fail(line, format!("the text gives the size {n}, but {wanted} is wanted"));
        }
        (self.size, self.stated_at, self.hint) = (Some(n), Some(line), Some((line, n)));
        Ok(())
    }

    pub fn hint_at_size(&mut self, line: usize, n: usize) {
        self.hint = Some((line, n));
    }

    pub fn hint(&self) -> Option<usize> {
        self.hint.map(|(_, n)| n)
    }

    pub fn note_digits(&mut self, line: usize, n: usize) {
        if let Some((_, first)) = self.small.get_mut(n) {
            first.get_or_insert(line);
        }
    }

    fn check_hint(&self) -> Result<()> {
        match self.hint.zip(self.inferred) {
            Some(((line, hinted), n)) if hinted > n => fail(
                line,
                format!(
                    "{hinted} may be the size, or else the board is a whole one of size {n}: give it (N, or --size)"
                ),
            ),
            _ => Ok(()),
        }
    }

    pub fn finish(&self) -> Result<()> {
        self.check_hint()?;
        let doubt = self
            .small
            .iter()
            .enumerate()
            .find_map(|(n, &(has_boards, line))| Some((n, line.filter(|_| has_boards)?)));
        doubt.map_or(Ok(()), |(n, line)| {
            fail(line, format!("a number here may be a count or a board of size {n}: put it on a line of its own, or make this line a comment with #"))
        })
    }
}
