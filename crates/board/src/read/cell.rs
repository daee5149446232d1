//! The cells of a list or a grid, at four bytes each.

use super::error::quoted;
use super::options::Marks;
use crate::Puzzle;

// A cell is a number, a mark of unknown meaning, or one of these.
pub const EMPTY: u32 = crate::board::NO_QUEEN;
/// Nothing between two separators.
pub const BLANK: u32 = EMPTY - 1;
pub const QUEEN: u32 = EMPTY - 2;
pub const BLOCKED: u32 = EMPTY - 3;

/// An unknown mark is this plus its code point. It is above every column.
const UNKNOWN: u32 = 1 << 31;

pub fn is_number(cell: u32) -> bool {
    cell < UNKNOWN
}

pub fn unknown(mark: char) -> u32 {
    UNKNOWN + u32::from(mark)
}

pub fn unknown_mark(cell: u32) -> Option<char> {
    char::from_u32(cell.checked_sub(UNKNOWN)?)
}

impl Marks {
    pub(super) fn symbol(self, letter: char) -> Option<u32> {
        match letter {
            _ if self.queen == Some(letter) => Some(QUEEN),
            _ if self.block == Some(letter) => Some(BLOCKED),
            'Q' | 'q' | '♛' | '♕' => Some(QUEEN),
            '.' | '-' | '_' | '·' | '–' | '—' | '−' => Some(EMPTY),
            '#' => Some(BLOCKED),
            _ => None,
        }
    }

    /// Whether `word` is several squares of a grid.
    pub(super) fn is_packed(self, word: &str) -> bool {
        let is_bit = |letter| matches!(letter, '0' | '1');
        let is_drawn = |letter| matches!(self.symbol(letter), Some(QUEEN | BLOCKED));
        word.chars().nth(1).is_some()
            && (word.chars().all(|letter| self.symbol(letter).is_some())
                || (word.len() > 2
                    && word.contains(is_drawn)
                    && word.chars().all(|it| is_bit(it) || is_drawn(it))))
    }

    pub(super) fn cell(self, word: &str) -> Option<u32> {
        let mut letters = word.chars();
        if let (Some(cell), None) = (letters.next().and_then(|letter| self.symbol(letter)), letters.next()) {
            return Some(cell);
        }
        let named = [("null", EMPTY), ("none", EMPTY), ("nil", EMPTY), ("false", 0), ("true", 1)];
        match whole_number(word) {
            Some(-1) => Some(EMPTY),
            Some(number) => u32::try_from(number).ok().filter(|&number| number as usize <= Puzzle::MAX_SIZE),
            None => named.iter().find(|(name, _)| word.eq_ignore_ascii_case(name)).map(|&(_, cell)| cell),
        }
    }
}

/// Spreadsheets and NumPy write 2 as `2.`, `2.0` or `2.0e+00`.
fn whole_number(word: &str) -> Option<i64> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    digits.starts_with(|letter: char| letter.is_ascii_digit()).then_some(())?;
    let written_out =
        || word.parse::<f64>().ok().filter(|number| number.fract() == 0.0 && word.contains(['.', '+']));
    word.parse().ok().or_else(|| written_out().map(|number| number as i64))
}

/// For a word that is no [cell](Marks::cell).
pub fn why_not(word: &str) -> String {
    let shown = quoted(word);
    match word.parse::<f64>() {
        Ok(number) if number < 0.0 => {
            format!("{shown} is negative, so off the board; . or -1 is an empty row")
        }
        Ok(number) if number > Puzzle::MAX_SIZE as f64 && number.is_finite() => {
            format!("{shown} is off the largest board, whose size is {}", Puzzle::MAX_SIZE)
        }
        Ok(number) if number.is_finite() => format!("{shown} is not a whole number in plain digits"),
        _ => format!("{shown} is neither a number nor a square: Q is a queen, . is empty and # is blocked"),
    }
}
