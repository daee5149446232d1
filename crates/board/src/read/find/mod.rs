//! Goes through a text line by line, and finds what each holds.
//!
//! | Module | Job |
//! |---|---|
//! | `plain` | the quick way through a line that is only a list |
//! | `text` | any other line: it takes apart the words and the brackets |
//! | `bare`, `fen`, `pairs` | a board or a row, with nothing around it |
//! | `prose`, `sizes` | boards and sizes among words |
//! | `brackets`, `comments` | where those start and end |
//! | `json`, `csplib` | files that name their parts |

mod bare;
mod brackets;
mod comments;
mod csplib;
mod fen;
mod json;
mod pairs;
mod plain;
mod prose;
mod sizes;
mod text;

use std::io::Read;

use brackets::Nesting;
use comments::without_comment;
use plain::PlainList;

use super::error::{Result, fail, quoted};
use super::item::{Item, Sink};
use super::options::Marks;
use super::source::{BLOCK, MAX_TEXT, Source};
use crate::Puzzle;

/// A plain list's text is kept for so many bytes, in case it turns out to be something else.
const KEPT_TEXT: usize = 8 << 20;

pub struct Scanner<R> {
    source: Source<R>,
    marks: Marks,
    kept: Vec<u8>,
    last_length: usize,
    /// The last line like `n = 8`. The rest of a CSPLib file may follow.
    size_line: Option<(usize, String)>,
}

impl<R: Read> Scanner<R> {
    pub fn new(reader: R, marks: Marks) -> Self {
        Self { source: Source::new(reader), marks, kept: Vec::new(), last_length: 0, size_line: None }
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
            // A digit may be a mark.
            let is_plain = fed.is_ok() && !(whole && self.marks.queen.or(self.marks.block).is_some());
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
        self.read(self.source.line, without_comment(&text, self.marks), sink).map(|()| true)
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
            let board = csplib::read(self.size_line.take(), line, &brackets::without_types(&file))?;
            return sink(line, Item::Board(board));
        }
        if csplib::sets_size(text) {
            self.size_line = Some((line, text.to_owned()));
        }
        let mut nesting = Nesting::default();
        if nesting.follow(line, text)? || nesting.is_aside(text) {
            return text::read(line, text, self.marks, sink);
        }
        let mut group = text.to_owned();
        while let Some(added) = self.extend(&mut group)? {
            if nesting.follow(self.source.line, &group[added..])? {
                return text::read(line, &group, self.marks, sink);
            }
        }
        nesting.unclosed()
    }

    /// Adds the next line to `text`, and tells where it starts.
    fn extend(&mut self, text: &mut String) -> Result<Option<usize>> {
        let Some(next) = self.source.line_after(Vec::new())? else { return Ok(None) };
        let start = text.len();
        text.extend(["\n", without_comment(&next, self.marks)]);
        if text.len() > MAX_TEXT {
            return fail(self.source.line, format!("the board passes the limit of {} MB", MAX_TEXT >> 20));
        }
        Ok(Some(start))
    }
}
