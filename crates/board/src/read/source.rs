//! Turns bytes into lines of UTF-8, whatever their encoding and line ends.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::error::{Result, fail};

/// The most text that is held at once: one line, one group of brackets or one CSPLib file. Lists of columns are
/// streamed, and may be longer.
pub const MAX_TEXT: usize = 256 << 20;

/// The most bytes that are read at once.
pub const BLOCK: u64 = 1 << 16;

pub struct Source<R> {
    reader: DecodeReaderBytes<R, Vec<u8>>,
    text: Vec<u8>,
    at: usize,
    exhausted: bool,
    after_return: bool,
    within_line: bool,
    /// The line of the last piece, from 1.
    pub line: usize,
}

impl<R: Read> Source<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader: DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader),
            text: Vec::new(),
            at: 0,
            exhausted: false,
            after_return: false,
            within_line: false,
            line: 0,
        }
    }

    /// The next piece of a line, and whether the line ends with it.
    pub fn piece(&mut self) -> io::Result<Option<(&[u8], bool)>> {
        loop {
            if self.at < self.text.len() {
                if !(std::mem::take(&mut self.after_return) && self.text[self.at] == b'\n') {
                    break;
                }
                self.at += 1;
            } else if self.exhausted {
                return Ok(std::mem::take(&mut self.within_line).then_some((&[], true)));
            } else {
                self.refill()?;
            }
        }
        let rest = &self.text[self.at..];
        let end = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        self.line += usize::from(!self.within_line);
        self.within_line = end.is_none();
        self.after_return = end.is_some_and(|end| rest[end] == b'\r');
        self.at += end.map_or(rest.len(), |end| end + 1);
        Ok(Some((&rest[..end.unwrap_or(rest.len())], end.is_some())))
    }

    /// Adds the rest of the current line, or else the next one, to `start`.
    pub fn line_after(&mut self, mut start: Vec<u8>) -> Result<Option<String>> {
        while let Some((piece, ends)) = self.piece()? {
            let binary = piece.contains(&0);
            start.extend_from_slice(piece);
            if start.len() > MAX_TEXT {
                return fail(
                    self.line,
                    format!("the line is longer than the limit of {} MB", MAX_TEXT >> 20),
                );
            }
            if ends || binary {
                return self.decode_line(start).map(Some);
            }
        }
        Ok(None)
    }

    /// Titles may be in any old encoding, since nothing is read from them.
    pub fn decode_line(&self, bytes: Vec<u8>) -> Result<String> {
        if bytes.contains(&0) {
            return fail(
                self.line,
                "this is not text in UTF-8, or in UTF-16 with a byte-order mark; save a spreadsheet as CSV",
            );
        }
        let text = String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        // Byte-order marks, soft hyphens, other marks of no width, and the end-of-file mark of DOS.
        let is_invisible = |letter| {
            matches!(
                letter,
                '\u{feff}' | '\u{ad}' | '\u{200b}'
                    ..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{1a}'
            )
        };
        Ok(if text.contains(is_invisible) { text.replace(is_invisible, "") } else { text })
    }

    fn refill(&mut self) -> io::Result<()> {
        self.text.clear();
        self.at = 0;
        self.exhausted = (self.reader.by_ref().take(BLOCK).read_to_end(&mut self.text)? as u64) < BLOCK;
        Ok(())
    }
}
