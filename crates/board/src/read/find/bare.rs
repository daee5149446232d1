//! Text that is nothing but a board or a part of one, with no words and no brackets.

use super::fen;
use crate::read::cell::{self, BLANK, BLOCKED, EMPTY, is_number, unknown_mark};
use crate::read::error::quoted;
use crate::read::item::{Item, Row};
use crate::read::options::Marks;
use crate::square::{Name, file_number};

pub const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];
pub const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// Reads `text` as part of a board, or says why it is none.
pub fn read(text: &str, marks: Marks) -> Result<Item, String> {
    match words(text).next() {
        Some(word) if fen::is_fen(word) && words(text).skip(1).all(fen::is_further_field) => {
            fen::read(word).map(Item::Board)
        }
        Some(word) if Name::parse(word).is_some() => words(text)
            .map(|word| {
                Name::parse(word).ok_or_else(|| format!("{} is not a square, such as b4", quoted(word)))
            })
            .collect::<Result<_, _>>()
            .map(Item::Names),
        _ => cells(text, marks, false)
            .or_else(|cause| with_unknown_marks(text, marks).ok_or(cause))
            .map(Item::Row),
    }
}

/// The rows of `text`, if semicolons or line ends part it into several, as in MATLAB.
pub fn rows(text: &str) -> Option<impl Iterator<Item = &str>> {
    let parts = |separator| text.split(separator).filter(|part| words(part).next().is_some());
    let width = |part: &str| words(part).count();
    // NumPy breaks a long list over lines too, but then its numbers are too large for a line of its own.
    let is_table = || {
        let n = parts('\n').next().map_or(0, width);
        n > 3
            && parts('\n').all(|part| width(part) == n)
            && words(text).all(|word| word.parse().is_ok_and(|it: usize| it <= n))
    };
    let separator = match text.contains(';') {
        true => parts(';').all(|part| words(part).nth(1).is_some()).then_some(';')?,
        false => (text.contains('\n') && is_table()).then_some('\n')?,
    };
    parts(separator).nth(1).is_some().then(|| parts(separator))
}

pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|letter: char| letter.is_whitespace() || matches!(letter, ',' | ';') || BARS.contains(&letter))
        .map(|word| word.trim_matches(QUOTES))
        .filter(|word| !word.is_empty())
}

/// The parts of `text` between separators, of which some may be empty.
fn fields(text: &str) -> impl Iterator<Item = &str> {
    let (text, separators): (_, &[char]) = if text.contains(BARS) {
        let text = text.trim();
        let text = text.strip_prefix(BARS).unwrap_or(text);
        (text.strip_suffix(BARS).unwrap_or(text), &BARS)
    } else if text.contains([',', ';']) {
        (text, &[',', ';'])
    } else {
        (text, &['\t'])
    };
    text.split(separators)
}

fn cells(text: &str, marks: Marks, takes_unknown: bool) -> Result<Row, String> {
    let mut row = Row { dashed: text.contains(['-', '_']), barred: text.contains(BARS), ..Row::default() };
    let (count, mut spaced) = (words(text).take(4).count(), false);
    let is_bits = |word: &str| word.bytes().all(|byte| matches!(byte, b'0' | b'1'));
    let square = |letter: char| marks.symbol(letter).or(letter.to_digit(2)).unwrap_or(cell::unknown(letter));
    for field in fields(text) {
        let before = row.cells.len();
        for (index, word) in words(field).enumerate() {
            spaced |= index > 0;
            // Squares are packed if they stand alone, or beside a rank.
            let bits = count < 3 && word.len() > count && is_bits(word);
            if count == 1 {
                row.lone = marks.cell(word).filter(|&cell| is_number(cell) || cell == EMPTY);
                row.ruler = is_ruler(word, marks);
            }
            if bits || marks.is_packed(word) || takes_unknown && count < 4 && may_be_packed(word, marks) {
                row.packed = true;
                row.cells.extend(word.chars().map(square));
            } else {
                let mark = || {
                    word.parse().ok().filter(|&mark| takes_unknown && may_be_mark(mark)).map(cell::unknown)
                };
                row.cells.push(marks.cell(word).or_else(mark).ok_or_else(|| cell::why_not(word))?);
            }
        }
        if row.cells.len() == before {
            row.cells.push(BLANK);
        }
    }
    // A number among blank cells is a row of a spreadsheet.
    if row.cells.len() > 2 && row.cells.contains(&BLANK) {
        row.lone = None;
    }
    // Where spaces part the cells, or nothing does, further separators are only padding.
    if row.packed || (spaced && !row.barred) {
        row.cells.retain(|&cell| cell != BLANK);
    }
    if count == 2 && (row.packed || row.cells.len() < 4 && row.cells[0] != BLANK) {
        row.pair = two_numbers(text);
    }
    Ok(row)
}

pub fn two_numbers(text: &str) -> Option<[u32; 2]> {
    let number = |word: &str| {
        let is_plain = word.starts_with(|letter: char| letter.is_ascii_digit())
            && !(word.len() > 2 && word.starts_with("00"));
        Marks::default().cell(word).filter(|_| is_plain)
    };
    let mut numbers = words(text).map(number);
    let pair = [numbers.next()??, numbers.next()??];
    numbers.next().is_none().then_some(pair)
}

fn may_be_mark(letter: char) -> bool {
    !letter.is_control() && !":=()[]{}".contains(letter)
}

/// Letters seldom stand for squares, apart from X and O, or one kind among usual marks.
fn may_be_packed(word: &str, marks: Marks) -> bool {
    let others = || word.chars().filter(|&letter| marks.symbol(letter).is_none());
    let letters = || others().filter(|&letter| letter.is_alphanumeric() && !"xXoO0".contains(letter));
    let is_one_among_many = |first: char| {
        first.is_alphabetic() && others().all(|other| other == first) && 3 * letters().count() <= word.len()
    };
    word.chars().nth(1).is_some()
        && word.parse::<f64>().is_err()
        && word.chars().all(may_be_mark)
        && letters().next().is_none_or(is_one_among_many)
}

/// A row that can only be part of a grid: it has a few kinds of mark, and no numbers but its rank.
fn with_unknown_marks(text: &str, marks: Marks) -> Option<Row> {
    let row = cells(text, marks, true).ok()?;
    let mut kinds: Vec<char> = row.cells.iter().filter_map(|&cell| unknown_mark(cell)).collect();
    kinds.sort_unstable();
    kinds.dedup();
    let inner = row.cells.get(1..row.cells.len() - 1)?;
    let is_wide =
        row.cells.len() > 3 || row.cells.len() == 3 && !row.cells.iter().any(|&cell| is_number(cell));
    (is_wide && kinds.len() <= 3 && !inner.iter().any(|&cell| is_number(cell) && cell > 1)).then_some(row)
}

fn is_ruler(word: &str, marks: Marks) -> bool {
    let is_run = |first: char| {
        word.chars().all(|letter| letter == first)
            && (matches!(first, '-' | '_') || marks.symbol(first) == Some(BLOCKED))
    };
    let is_starred = word.contains('*')
        && marks.symbol('*').is_none()
        && word.chars().all(|letter| "*-_".contains(letter));
    word.chars().nth(1).is_some() && (word.chars().next().is_some_and(is_run) || is_starred)
}

/// Whether `text` is a grid's border, or the letters of its files.
pub fn is_frame(text: &str, marks: Marks) -> Result<bool, String> {
    Ok(is_border(text, marks) || is_file_letters(text)?)
}

fn is_border(text: &str, marks: Marks) -> bool {
    let is_corner =
        |letter| "+=~*`".contains(letter) || (('─'..='╿').contains(&letter) && !BARS.contains(&letter));
    let is_edge = |letter: char| letter.is_whitespace() || "-_:".contains(letter) || BARS.contains(&letter);
    if !text.chars().all(|letter| is_corner(letter) || is_edge(letter)) {
        return false;
    }
    let is_dashes =
        words(text).nth(1).is_some() && words(text).all(|word| word.len() > 1 && !word.contains('_'));
    let may_be_squares = [marks.queen, marks.block].into_iter().flatten().any(|mark| text.contains(mark))
        || text.contains("* ")
        || text.contains('*')
            && text.trim().len() > 3
            && text.chars().all(|letter| "*-_|".contains(letter) || letter.is_whitespace());
    (text.contains(is_corner) || text.contains("--") && (is_dashes || text.contains(BARS))) && !may_be_squares
}

/// Whether `text` is `a b c d` or `abcd`.
fn is_file_letters(text: &str) -> Result<bool, String> {
    let first = words(text).next().unwrap_or_default();
    let packed = words(text).nth(1).is_none() && first.len() <= 26;
    let files: Option<Vec<_>> = if packed {
        first.split_inclusive(|_| true).map(file_number).collect()
    } else {
        words(text).map(file_number).collect()
    };
    let files = files.unwrap_or_default();
    if files.len() > 2 && files.iter().copied().eq((0..files.len()).rev()) {
        return Err("the files run backwards; turn the board so that file a is on the left".into());
    }
    Ok(!files.is_empty() && files.iter().copied().eq(0..files.len()))
}
