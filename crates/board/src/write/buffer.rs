//! An output buffer that is quick at numbers.

use std::io::{self, Write};

/// As much as a pipe holds.
const CAPACITY: usize = 1 << 16;
/// Room for a separator and the stores of one number.
const SLACK: usize = 16;

/// The four digits of each number below 10,000, the first in the lowest byte, as values from 0 to 9.
static DIGITS: [u32; 10_000] = {
    let (mut table, mut number) = ([0; 10_000], 0);
    while number < 10_000 {
        table[number as usize] =
            (number / 1000) | ((number / 100 % 10) << 8) | ((number / 10 % 10) << 16) | ((number % 10) << 24);
        number += 1;
    }
    table
};

#[derive(Debug)]
pub struct Buffer<W: Write> {
    sink: W,
    bytes: Box<[u8; CAPACITY + SLACK]>,
    used: usize,
}

impl<W: Write> Buffer<W> {
    pub fn new(sink: W) -> Self {
        Self { sink, bytes: Box::new([0; CAPACITY + SLACK]), used: 0 }
    }

    #[inline]
    pub fn text(&mut self, text: &str) -> io::Result<()> {
        self.write_all(text.as_bytes())
    }

    /// Writes `numbers` in decimal, with `separator` between them.
    #[inline]
    pub fn numbers(&mut self, mut numbers: impl Iterator<Item = u32>, separator: u8) -> io::Result<()> {
        // Each number takes a separator along, and the last is taken back. The position stays in a register.
        let (bytes, sink, start) = (&mut *self.bytes, &mut self.sink, std::mem::take(&mut self.used));
        let (end, surplus) = numbers.try_fold((start, 0), |(mut at, _), number| {
            if at >= CAPACITY {
                sink.write_all(&bytes[..at])?;
                at = 0;
            }
            let room = &mut bytes[at..at + SLACK];
            let length = decimal(number, room);
            room[length] = separator;
            io::Result::Ok((at + length + 1, 1))
        })?;
        self.used = end - surplus;
        Ok(())
    }

    fn drain(&mut self) -> io::Result<()> {
        self.sink.write_all(&self.bytes[..std::mem::take(&mut self.used)])
    }
}

/// Writes `number` at the start of `room`, and perhaps junk after it. Returns its length.
#[inline(always)]
fn decimal(number: u32, room: &mut [u8]) -> usize {
    const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
    let eight = |number: u32| {
        u64::from(DIGITS[number as usize / 10_000]) | (u64::from(DIGITS[number as usize % 10_000]) << 32)
    };
    // Shifting the leading zeros out takes no branch on the length, which a list of columns would mispredict.
    let trimmed = |digits: u64, room: &mut [u8]| {
        let zeros = (digits | (1 << 56)).trailing_zeros() / 8;
        room[..8].copy_from_slice(&((digits | ZEROS) >> (8 * zeros)).to_le_bytes());
        8 - zeros as usize
    };
    match number {
        ..10_000 => trimmed(u64::from(DIGITS[number as usize]) << 32, room),
        10_000..100_000_000 => trimmed(eight(number), room),
        _ => {
            let length = trimmed(eight(number / 100_000_000), room);
            room[length..length + 8].copy_from_slice(&(eight(number % 100_000_000) | ZEROS).to_le_bytes());
            length + 8
        }
    }
}

impl<W: Write> Write for Buffer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.used + bytes.len() > CAPACITY {
            self.drain()?;
            if bytes.len() > CAPACITY {
                return self.sink.write_all(bytes);
            }
        }
        self.bytes[self.used..self.used + bytes.len()].copy_from_slice(bytes);
        self.used += bytes.len();
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.drain()?;
        self.sink.flush()
    }
}

impl<W: Write> Drop for Buffer<W> {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
