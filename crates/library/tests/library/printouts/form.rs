//! What the ways of writing a board have in common.

use crate::printouts::boards::Board;

/// One program's way of writing a board, with no line end after it.
pub type Form = Box<dyn Fn(&Board) -> String>;

pub fn join(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Joins `items` as `pattern` shows, in which `…` stands on each side of the separator: `[…, …]`.
pub fn enclose(pattern: &str, items: impl IntoIterator<Item = impl ToString>) -> String {
    let [open, separator, close] = pattern.split('…').collect::<Vec<_>>()[..] else { panic!("{pattern}") };
    format!("{open}{}{close}", join(items, separator))
}

/// Breaks a line at spaces.
pub fn wrap(line: &str, width: usize) -> String {
    let mut lines = vec![String::new()];
    for word in line.split_inclusive(' ') {
        match lines.last_mut() {
            Some(last) if last.len() + word.len() <= width => *last += word,
            _ => lines.push(format!(" {word}")),
        }
    }
    join(lines.iter().map(|line| line.trim_end()), "\n")
}

pub fn letter(index: usize) -> char {
    (b'a' + index as u8) as char
}

pub fn paint(code: &str, text: &str) -> String {
    format!("\x1b[{code}m{text}\x1b[0m")
}
