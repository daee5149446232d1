//! A file's lines, a block at a time, so that one thread can check them while another takes them in.

use std::io::{self, BufRead, Read};
use std::ops::Range;
use std::sync::mpsc;
use std::thread;

/// Far above any record's length. A longer line is damage, and is never held whole.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// A block ends when it has this many bytes, or this many lines.
const BLOCK: (usize, usize) = (4 << 20, 1 << 15);

/// Lines go from thread to thread in batches of this many.
const BATCH: usize = 256;

/// One line of a file.
pub(super) struct Line<'a> {
    /// Without a byte-order mark, spaces at its ends or the newline.
    pub text: &'a [u8],
    /// Its bytes in the file, if it has its newline. Only a file's last line lacks one, and may be empty.
    pub whole_len: Option<u64>,
}

/// Consecutive lines.
#[derive(Default)]
pub(super) struct Block {
    bytes: Vec<u8>,
    lines: Vec<(Range<usize>, Option<u64>)>,
}

impl Block {
    /// Replaces the lines with the file's next. Returns whether there may be more.
    pub fn fill(&mut self, file: &mut impl BufRead) -> io::Result<bool> {
        self.bytes.clear();
        self.lines.clear();
        while self.bytes.len() < BLOCK.0 && self.lines.len() < BLOCK.1 {
            let start = self.bytes.len();
            let whole_len = self.append_line(file)?;
            self.lines.push((start..self.bytes.len(), whole_len));
            if whole_len.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn append_line(&mut self, file: &mut impl BufRead) -> io::Result<Option<u64>> {
        let (start, mut len) = (self.bytes.len(), 0);
        loop {
            self.bytes.truncate(start);
            let part = file.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut self.bytes)? as u64;
            len += part;
            let whole = self.bytes[start..].ends_with(b"\n");
            if whole || part < MAX_LINE_BYTES {
                if len > part {
                    self.bytes.splice(start.., *b"too long");
                }
                return Ok(whole.then_some(len));
            }
        }
    }

    /// Shows `visit` each line in order, with what `parse` makes of its text.
    pub fn parse_each<'a, T: Send, E>(
        &'a self,
        parse: impl Fn(&'a [u8]) -> T + Sync,
        mut visit: impl FnMut(Line<'a>, T) -> Result<(), E>,
    ) -> Result<(), E> {
        let parse_line = |(range, whole_len): &(Range<usize>, Option<u64>)| {
            let raw = &self.bytes[range.clone()];
            let text = raw.strip_prefix("\u{feff}".as_bytes()).unwrap_or(raw).trim_ascii();
            (Line { text, whole_len: *whole_len }, parse(text))
        };
        thread::scope(|scope| {
            let (sender, batches) = mpsc::channel::<Vec<_>>();
            let send_all = move || {
                self.lines
                    .chunks(BATCH)
                    .all(|batch| sender.send(batch.iter().map(parse_line).collect()).is_ok())
            };
            if self.lines.len() > 2 * BATCH && thread::Builder::new().spawn_scoped(scope, send_all).is_ok() {
                batches.into_iter().flatten().try_for_each(|(line, parsed)| visit(line, parsed))
            } else {
                self.lines.iter().map(parse_line).try_for_each(|(line, parsed)| visit(line, parsed))
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_come_whole_and_in_order_across_blocks_and_threads() {
        let mut expected: Vec<String> = (0..2 * BLOCK.1 + 5).map(|number| number.to_string()).collect();
        expected[700] = "x".repeat(MAX_LINE_BYTES as usize + 1);
        let text = format!("\u{feff}{}", expected.join(" \r\n"));
        let (mut file, mut block, mut found, mut bytes) = (text.as_bytes(), Block::default(), Vec::new(), 0);
        let mut more = true;
        while more {
            more = block.fill(&mut file).unwrap();
            let keep = |line: Line<'_>, parsed| {
                bytes += line.whole_len.unwrap_or(line.text.len() as u64);
                found.push(parsed);
                Ok::<(), ()>(())
            };
            block.parse_each(|text| String::from_utf8(text.into()).unwrap(), keep).unwrap();
        }
        expected[700] = "too long".into();
        assert_eq!((found, bytes), (expected, text.len() as u64));
    }
}
