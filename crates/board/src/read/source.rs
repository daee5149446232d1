//! Turns bytes into lines of UTF-8, whatever their encoding and line ends.

use std::io::{self, Read};

use super::{MAX_TEXT, Result, fail};

/// The most bytes that are read at once.
pub const BLOCK: u64 = 1 << 16;

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

pub struct Source<R> {
    reader: R,
    encoding: Option<Encoding>,
    /// Bytes that are read, but not yet decoded.
    raw: Vec<u8>,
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
            reader,
            encoding: None,
            raw: Vec::new(),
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
            return fail(self.line, "this is not text in UTF-8 or UTF-16; save a spreadsheet as CSV");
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
        self.exhausted = (self.reader.by_ref().take(BLOCK).read_to_end(&mut self.raw)? as u64) < BLOCK;
        self.text.clear();
        self.at = 0;
        match *self.encoding.get_or_insert_with(|| detect(&mut self.raw)) {
            Encoding::Utf8 => std::mem::swap(&mut self.raw, &mut self.text),
            Encoding::Utf16(unit) => {
                // No board holds a surrogate pair, so it does no harm to split one between blocks.
                let units = self.raw.chunks(2).map(|pair| pair.try_into().map_or(0xd800, unit));
                let letters = char::decode_utf16(units).map(|letter| letter.unwrap_or('\u{fffd}'));
                self.text = letters.collect::<String>().into_bytes();
                self.raw.clear();
            }
        }
        Ok(())
    }
}

/// Removes the byte-order mark. Without one, UTF-16 shows by the zero half of the first ASCII letter.
fn detect(start: &mut Vec<u8>) -> Encoding {
    let (little, big) = (Encoding::Utf16(u16::from_le_bytes), Encoding::Utf16(u16::from_be_bytes));
    let (encoding, mark) = match start[..] {
        [0xef, 0xbb, 0xbf, ..] => (Encoding::Utf8, 3),
        [0xff, 0xfe, ..] => (little, 2),
        [0xfe, 0xff, ..] => (big, 2),
        [1..=255, 0, ..] | [0x5b | 0x55, 0x26, _, 0, ..] => (little, 0),
        [0, 1..=255, ..] | [0x26, 0x5b | 0x55, 0, ..] => (big, 0),
        _ => (Encoding::Utf8, 0),
    };
    start.drain(..mark);
    encoding
}
