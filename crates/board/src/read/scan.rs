//! Goes through a text line by line, and hands each to the reader that suits it.

use std::io::Read;

use super::brackets::{self, Nesting};
use super::plain::PlainList;
use super::row::{self, Item};
use super::source::{BLOCK, Source};
use super::{MAX_TEXT, Result, csplib, fail, quoted};
use crate::Puzzle;

/// A plain list's text is kept for so many bytes, in case it turns out to be something else.
const KEPT_TEXT: usize = 8 << 20;

/// After `#`, these are a cell that went wrong, and no comment.
const SPREADSHEET_ERRORS: [&str; 6] = ["N/A", "REF!", "DIV/0!", "VALUE!", "NAME?", "NUM!"];

/// Takes each item, with its line.
pub type Sink<'a> = dyn FnMut(usize, Item) -> Result<()> + 'a;

pub struct Scanner<R> {
    source: Source<R>,
    kept: Vec<u8>,
    last_length: usize,
    /// The last line like `n = 8`. It is a title, unless the rest of a CSPLib file follows.
    size_line: Option<(usize, String)>,
}

impl<R: Read> Scanner<R> {
    pub fn new(reader: R) -> Self {
        Self { source: Source::new(reader), kept: Vec::new(), last_length: 0, size_line: None }
    }

    /// Reads a line, and any that belong with it. Tells whether there was one.
    pub fn scan(&mut self, sink: &mut Sink<'_>) -> Result<bool> {
        let (mut plain, mut whole) = (PlainList::with_capacity(self.last_length.min(64)), true);
        self.kept.clear();
        let text = loop {
            let Some((piece, ends)) = self.source.piece()? else { return Ok(false) };
            let fed = plain.feed(piece);
            whole &= self.kept.len() < KEPT_TEXT;
            if whole {
                self.kept.extend_from_slice(piece);
            } else if let Err(rest) = fed {
                let rest = quoted(&String::from_utf8_lossy(rest));
                return fail(
                    self.source.line,
                    format!("{rest} is no column, after {} that are", plain.len()),
                );
            }
            let is_plain = fed.is_ok();
            if plain.len() > Puzzle::MAX_SIZE {
                return fail(
                    self.source.line,
                    format!("the list passes the limit of {} rows", Puzzle::MAX_SIZE),
                );
            }
            if !ends {
                if is_plain && !whole && !plain.reserve(BLOCK as usize) {
                    let cause = format!("there is not enough memory for a list of over {} rows", plain.len());
                    return fail(self.source.line, cause);
                } else if is_plain {
                    continue;
                }
                break self.source.line_after(std::mem::take(&mut self.kept))?.unwrap_or_default();
            }
            // A last comma may end a list, or stand before a spreadsheet's empty cell.
            let is_plain = is_plain && !(whole && plain.ends_with_separator());
            if let Some(row) = plain.finish().filter(|_| is_plain) {
                self.last_length = row.cells.len();
                return sink(self.source.line, Item::Row(row)).map(|()| true);
            }
            if !whole {
                return fail(self.source.line, "a list of this length must end on the line where it starts");
            }
            break self.source.decode_line(std::mem::take(&mut self.kept))?;
        };
        self.read(self.source.line, without_comment(&text), sink).map(|()| true)
    }

    fn read(&mut self, line: usize, text: &str, sink: &mut Sink<'_>) -> Result<()> {
        if text.trim().is_empty() && !text.contains('\t') {
            return sink(line, Item::Gap);
        }
        if ["<svg", "<?xml"].iter().any(|start| text.trim_start().starts_with(start)) {
            return fail(line, "a picture cannot be read back; any other format can");
        }
        if csplib::starts(text) {
            let mut file = text.to_owned();
            while self.extend(&mut file)?.is_some() {}
            let board = csplib::read(self.size_line.take(), line, &file)?;
            return sink(line, Item::Board(board));
        }
        if csplib::sets_size(text) {
            self.size_line = Some((line, text.to_owned()));
            return sink(line, Item::Gap);
        }
        let Some(start) = brackets::start(text) else {
            return sink(line, row::read(text).or_else(|cause| fail(line, cause))?);
        };
        let mut nesting = Nesting::default();
        if nesting.follow(line, start)? {
            return brackets::read(line, start, sink);
        }
        let mut group = start.to_owned();
        while let Some(added) = self.extend(&mut group)? {
            if nesting.follow(self.source.line, &group[added..])? {
                return brackets::read(line, &group, sink);
            }
        }
        nesting.unclosed()
    }

    /// Adds the next line to `text`, and tells where it starts.
    fn extend(&mut self, text: &mut String) -> Result<Option<usize>> {
        let Some(next) = self.source.line_after(Vec::new())? else { return Ok(None) };
        let start = text.len();
        text.extend(["\n", without_comment(&next)]);
        if text.len() > MAX_TEXT {
            return fail(self.source.line, format!("the board passes the limit of {} MB", MAX_TEXT >> 20));
        }
        Ok(Some(start))
    }
}

/// `#` is also a blocked square, so it starts a comment only before what no grid holds.
fn without_comment(text: &str) -> &str {
    let is_prose = |letter: char| letter.is_alphabetic() && row::symbol(letter).is_none();
    let start = text.trim_start();
    let is_comment = match start.strip_prefix('#') {
        Some(rest) if SPREADSHEET_ERRORS.iter().any(|error| rest.starts_with(error)) => false,
        Some(rest) => {
            let is_drawn = |letter| row::symbol(letter).is_some() || letter == '0';
            let is_banner = rest.starts_with(' ') && rest.split_whitespace().any(row::is_packed);
            let is_fen = rest.split_whitespace().next().is_some_and(|first| first.contains('/'))
                && !rest.starts_with(' ');
            let is_cells = is_fen
                || rest.contains(is_drawn)
                || rest.contains([',', ';', '\t', '|'])
                || rest.trim() == "1";
            is_banner || !is_cells || rest.contains(is_prose) || row::content(start).is_err()
        }
        None => start.starts_with(['%', '$']) || start.starts_with("//"),
    };
    if is_comment {
        return "";
    }
    let hash = text
        .match_indices(" #")
        .find(|&(at, _)| text[at + 2..].split('#').next().is_some_and(|remark| remark.contains(is_prose)));
    let ends = [hash.map(|(at, _)| at), text.find(" //"), text.find(" $")];
    &text[..ends.into_iter().flatten().min().unwrap_or(text.len())]
}
