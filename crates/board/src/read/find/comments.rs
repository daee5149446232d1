//! Comments, which are the one thing that is never read.

use super::bare;
use crate::read::options::Marks;

/// After `#`, these are a cell that went wrong, and no comment.
const SPREADSHEET_ERRORS: [&str; 6] = ["N/A", "REF!", "DIV/0!", "VALUE!", "NAME?", "NUM!"];

/// `#` is also a blocked square, so it starts a comment only before what no grid holds.
pub fn without_comment(text: &str, marks: Marks) -> &str {
    let is_prose = |letter: char| letter.is_alphabetic() && marks.symbol(letter).is_none();
    let start = text.trim_start();
    let is_comment = match start.strip_prefix('#') {
        Some(rest) if SPREADSHEET_ERRORS.iter().any(|error| rest.starts_with(error)) => false,
        // `#1: 2 4 1 3` numbers a board.
        Some(rest) if rest.starts_with(|letter: char| letter.is_ascii_digit()) => false,
        Some(rest) => {
            let is_drawn = |letter| marks.symbol(letter).is_some() || letter == '0';
            let is_banner =
                rest.starts_with(' ') && rest.split_whitespace().any(|word| marks.is_packed(word));
            let is_fen = rest.split_whitespace().next().is_some_and(|first| first.contains('/'))
                && !rest.starts_with(' ');
            let is_cells = is_fen
                || rest.contains(is_drawn)
                || rest.contains([',', ';', '\t', '|'])
                || rest.trim() == "1";
            is_banner || !is_cells || rest.contains(is_prose) || bare::read(start, marks).is_err()
        }
        None => {
            // A SAT solver's start with `c`.
            let is_dimacs =
                start.strip_prefix("c ").is_some_and(|rest| !rest.trim_start().starts_with(['=', ':']));
            let is_sign = |letter| matches!(letter, '%' | '$') && marks.symbol(letter).is_none();
            start.starts_with(is_sign) || start.starts_with("//") || is_dimacs || start.trim_end() == "c"
        }
    };
    if is_comment {
        return "";
    }
    let hash = text.match_indices(" #").find(|&(at, _)| {
        let remark = text[at + 2..].split('#').next().unwrap_or_default();
        let is_digit = |letter: char| letter.is_ascii_digit();
        let is_number = remark.starts_with(is_digit)
            || text[..at].ends_with(is_prose) && remark.trim_start().starts_with(is_digit);
        remark.contains(is_prose) && !is_number
    });
    let ends =
        [hash.map(|(at, _)| at), text.find(" //"), text.find(" $").filter(|_| marks.symbol('$').is_none())];
    &text[..ends.into_iter().flatten().min().unwrap_or(text.len())]
}
