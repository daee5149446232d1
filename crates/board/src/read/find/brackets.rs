//! Where brackets open and close, whatever they hold.

use std::borrow::Cow;

use super::bare::QUOTES;
use crate::read::error::{Result, fail};

pub const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

/// How deep brackets may nest. A list of matrices in an object needs four.
const MAX_DEPTH: usize = 32;

/// The brackets that are open: the kind, the line and the place in that line of each.
#[derive(Default)]
pub struct Nesting(Vec<(usize, usize, usize)>);

impl Nesting {
    /// Follows the brackets of one more line, and tells whether all are closed.
    pub fn follow(&mut self, line: usize, text: &str) -> Result<bool> {
        for (at, letter) in text.char_indices() {
            if let Some(kind) = OPENING.iter().position(|&opening| opening == letter) {
                self.0.push((kind, line, at));
                if self.0.len() > MAX_DEPTH {
                    return fail(line, format!("brackets nest deeper than the limit of {MAX_DEPTH}"));
                }
            } else if CLOSING.contains(&letter)
                // By itself, as in `1)`, it is punctuation.
                && self.0.pop().map_or(letter != ')', |(kind, ..)| CLOSING[kind] != letter)
            {
                return fail(line, format!("the bracket {letter} matches none before it"));
            }
        }
        Ok(self.0.is_empty())
    }

    /// Whether what is open in the first line, `text`, is a remark in words and not data that goes on.
    pub fn is_aside(&self, text: &str) -> bool {
        self.0.iter().all(|&(kind, _, at)| {
            let first = text[at + 1..].split_whitespace().next().unwrap_or_default();
            OPENING[kind] == '('
                && !first.is_empty()
                && first.chars().all(char::is_alphabetic)
                && first.len() > 1
        })
    }

    pub fn unclosed<T>(&self) -> Result<T> {
        let (kind, line, _) = self.0.last().copied().unwrap_or_default();
        fail(line, format!("the bracket {} is never closed", OPENING[kind]))
    }
}

/// Some text, and the pair of brackets that follows it, if any.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub before: &'a str,
    /// The opening bracket, and what lies inside.
    pub group: Option<(char, &'a str)>,
}

/// `text`, cut at its outermost brackets. One that is never closed is only text.
pub fn parts(text: &str) -> impl Iterator<Item = Part<'_>> + Clone {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let first =
            text.match_indices(OPENING).find_map(|(start, _)| Some((start, start + length(&text[start..])?)));
        let Some((start, end)) = first else { return Some(Part { before: text, group: None }) };
        rest = Some(&text[end..]);
        let group = (char::from(text.as_bytes()[start]), &text[start + 1..end - 1]);
        Some(Part { before: &text[..start], group: Some(group) })
    })
}

/// That of the group with which `text` starts.
pub fn length(text: &str) -> Option<usize> {
    let mut depth = 0;
    let last = text.bytes().position(|byte| {
        depth += i32::from(b"[({".contains(&byte)) - i32::from(b"])}".contains(&byte));
        depth == 0
    });
    last.map(|last| last + 1)
}

/// `text` without what languages put around a list's numbers: `np.int64(1)` becomes `1`, and Essence's `; int(1..8)`
/// goes.
pub fn without_types(text: &str) -> Cow<'_, str> {
    let (mut kept, mut from, mut depth) = (String::new(), 0, 0_usize);
    for (at, bracket) in text.match_indices(['[', '(', '{', ']', ')', '}']) {
        depth = if bracket.starts_with(OPENING) { depth + 1 } else { depth.saturating_sub(1) };
        if bracket != "(" || depth < 2 || at < from {
            continue;
        }
        let after = &text[at + 1..];
        let inside =
            after.split(|letter| OPENING.contains(&letter) || letter == ')').next().unwrap_or_default();
        let before =
            text[from..at].trim_end_matches(|letter: char| letter.is_alphanumeric() || "._".contains(letter));
        if from + before.len() == at || !after[inside.len()..].starts_with(')') {
            continue;
        } else if let Some(before) = before.trim_end().strip_suffix(';').filter(|_| inside.contains("..")) {
            kept.push_str(before);
        } else if inside.trim_matches(QUOTES).parse::<f64>().is_ok() {
            kept.extend([before, inside]);
        } else {
            continue;
        }
        from = at + inside.len() + 2;
    }
    if from == 0 { Cow::Borrowed(text) } else { Cow::Owned(kept + &text[from..]) }
}

/// A row of boxes such as `[ ][Q][ ]`, with bars in their place.
pub fn without_boxes(text: &str) -> Option<String> {
    let boxes = text.trim().strip_prefix('[')?.strip_suffix(']')?;
    let cells = || boxes.split(']').map(|cell| cell.trim_start().strip_prefix('[').unwrap_or(cell).trim());
    let is_square = |cell: &str| cell.chars().nth(1).is_none() && !cell.contains(OPENING);
    (cells().nth(2).is_some() && cells().all(is_square))
        .then(|| format!("|{}|", cells().collect::<Vec<_>>().join("|")))
}
