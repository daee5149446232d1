//! Says what one line holds, once its brackets are gone.

use super::{quoted, squares};
use crate::square::{Name, file_number};
use crate::{Board, Puzzle};

// A cell is a number or one of these, which are above every column.
pub const EMPTY: u32 = crate::board::NO_QUEEN;
/// Nothing between two separators.
pub const BLANK: u32 = EMPTY - 1;
pub const QUEEN: u32 = EMPTY - 2;
pub const BLOCKED: u32 = EMPTY - 3;

pub fn is_number(cell: u32) -> bool {
    cell < BLOCKED
}

pub enum Item {
    /// A blank line, a comment, a border or the letters of the files. A grid may end here.
    Gap,
    /// Words that are no part of a board.
    Title,
    Row(Row),
    Names(Vec<Name>),
    /// A board that is whole in itself.
    Board(Board),
}

/// A list of columns or a row of a grid. Often only the lines around it can tell which.
#[derive(Default)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<u32>,
    /// Whether its cells were written with nothing between them, as only a grid's are.
    pub packed: bool,
    /// Whether it has `-` or `_` for empty squares.
    pub dashed: bool,
    /// Whether it is one run of `-`, `_` or `#`, which may be mere decoration.
    pub ruler: bool,
    /// Whether it can only be a list.
    pub listed: bool,
    /// Its value, if it is a single cell of a list: it may be part of a list that runs down the page.
    pub lone: Option<u32>,
}

impl Row {
    /// The cells that are not blank.
    pub fn filled(&self) -> impl DoubleEndedIterator<Item = u32> + Clone {
        self.cells.iter().copied().filter(|&cell| cell != BLANK)
    }

    /// Whether it can only be part of a grid.
    pub fn is_drawn(&self) -> bool {
        self.packed || self.cells.iter().any(|&cell| cell == QUEEN || cell == BLOCKED)
    }
}

pub const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];
const BARS: [char; 4] = ['|', '│', '┃', '║'];

pub fn symbol(letter: char) -> Option<u32> {
    match letter {
        'Q' | 'q' | '♛' | '♕' => Some(QUEEN),
        '.' | '-' | '_' | '·' | '–' | '—' | '−' => Some(EMPTY),
        '#' => Some(BLOCKED),
        _ => None,
    }
}

/// Reads `text`, or says why it is neither part of a board nor a title.
pub fn read(text: &str) -> Result<Item, String> {
    if is_border(text) || is_file_letters(text)? {
        return Ok(Item::Gap);
    }
    let cause = match content(text) {
        Ok(item) => return Ok(item),
        Err(cause) => cause,
    };
    match after_caption(text).map(|rest| (rest, content(rest))) {
        Some((_, Ok(Item::Row(row)))) if row.filled().count() < 3 || row.ruler => Ok(Item::Title),
        Some((_, Ok(Item::Names(names)))) if names.len() < 2 => Ok(Item::Title),
        Some((_, Ok(item))) => Ok(item),
        Some((rest, Err(cause))) if words(rest).count() > 3 && !is_title(rest) => Err(cause),
        _ if is_title(text) => Ok(Item::Title),
        _ => Err(cause),
    }
}

/// Reads `text` as part of a board.
pub fn content(text: &str) -> Result<Item, String> {
    match words(text).next() {
        Some(word) if squares::is_fen(word) => squares::fen(word, words(text).skip(1)).map(Item::Board),
        Some(word) if Name::parse(word).is_some() => words(text)
            .map(|word| {
                Name::parse(word).ok_or_else(|| format!("{} is not a square, such as b4", quoted(word)))
            })
            .collect::<Result<_, _>>()
            .map(Item::Names),
        _ => cells(text).map(Item::Row),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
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

fn cells(text: &str) -> Result<Row, String> {
    let mut row = Row { dashed: text.contains(['-', '_']), ..Row::default() };
    let (count, mut spaced) = (words(text).take(3).count(), false);
    let is_bits = |word: &str| word.bytes().all(|byte| matches!(byte, b'0' | b'1'));
    for field in fields(text) {
        let before = row.cells.len();
        for (index, word) in words(field).enumerate() {
            spaced |= index > 0;
            // Digits are packed if they stand alone, or beside a rank.
            let bits = count < 3 && word.len() > count && is_bits(word);
            if count == 1 {
                row.lone = cell(word).ok().filter(|&cell| is_number(cell) || cell == EMPTY);
                row.ruler =
                    word.len() > 1 && ['-', '_', '#'].iter().any(|&run| word.chars().all(|it| it == run));
            }
            if bits || is_packed(word) {
                row.packed = true;
                row.cells
                    .extend(word.chars().map(|letter| symbol(letter).unwrap_or(u32::from(letter == '1'))));
            } else {
                row.cells.push(cell(word)?);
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
    if row.packed || (spaced && !text.contains(BARS)) {
        row.cells.retain(|&cell| cell != BLANK);
    }
    Ok(row)
}

/// Whether `word` is several squares of a grid.
pub fn is_packed(word: &str) -> bool {
    let of = |others: fn(char) -> bool| word.chars().all(others);
    word.chars().nth(1).is_some()
        && (of(|letter| symbol(letter).is_some())
            || (word.contains('#') && word.len() > 2 && of(|letter| matches!(letter, '0' | '1' | '#'))))
}

fn cell(word: &str) -> Result<u32, String> {
    let mut letters = word.chars();
    if let (Some(cell), None) = (letters.next().and_then(symbol), letters.next()) {
        return Ok(cell);
    }
    // Spreadsheets and NumPy write whole numbers as 2.0 or 2.
    let digits = word.split_once('.').filter(|(_, zeros)| zeros.bytes().all(|byte| byte == b'0'));
    let digits = digits.map_or(word, |(whole, _)| whole);
    if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        let number = digits.parse().ok().filter(|&number| number as usize <= Puzzle::MAX_SIZE);
        return number.ok_or_else(|| {
            format!("{} is off the largest board, whose size is {}", quoted(word), Puzzle::MAX_SIZE)
        });
    }
    let named = [("null", EMPTY), ("none", EMPTY), ("false", 0), ("true", 1)];
    if let Some(&(_, cell)) = named.iter().find(|(name, _)| word.eq_ignore_ascii_case(name)) {
        return Ok(cell);
    }
    let shown = quoted(word);
    Err(match word.parse::<f64>() {
        Ok(number) if number < 0.0 => {
            format!("{shown} is negative, so off the board; write . for an empty row")
        }
        Ok(number) if number.is_finite() => format!("{shown} is not a whole number in plain digits"),
        _ => format!("{shown} is neither a number nor a square: Q is a queen, . is empty and # is blocked"),
    })
}

fn is_border(text: &str) -> bool {
    let is_corner =
        |letter| "+=~*`".contains(letter) || (('─'..='╿').contains(&letter) && !BARS.contains(&letter));
    let is_edge = |letter: char| letter.is_whitespace() || "-_:".contains(letter) || BARS.contains(&letter);
    text.chars().all(|letter| is_corner(letter) || is_edge(letter))
        && (text.contains(is_corner) || (text.contains(BARS) && text.contains("--")))
        && !text.contains("* ")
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

/// What follows `Solution 3:`, `board =`, `3.` or `3)`.
fn after_caption(text: &str) -> Option<&str> {
    let numbered = || {
        let (number, rest) = text.trim_start().split_once(' ')?;
        number.strip_suffix([')', '.'])?.parse::<u64>().ok().map(|_| rest)
    };
    let rest = text.rsplit_once([':', '=']).map(|(_, rest)| rest).or_else(numbered)?;
    Some(rest.trim_start())
}

/// Whether `text` is mostly words. A slip in a line of a board must not pass for that, and go unread.
fn is_title(text: &str) -> bool {
    let is_content = |word: &str| cell(word).is_ok() || is_packed(word) || Name::parse(word).is_some();
    let count = |counts: &dyn Fn(&str) -> bool| words(text).filter(|word| counts(word)).count();
    let content = count(&|word| is_content(word) && word.contains(char::is_alphanumeric));
    let marks = count(&|word| word.chars().all(|letter| symbol(letter).is_some()));
    let (queens, others) = (count(&|word| cell(word) == Ok(QUEEN)), count(&|word| !is_content(word)));
    let is_prose = |word: &str| {
        // Q, X and O are what people draw boards with.
        let letters = word.chars().filter(|&letter| letter.is_alphabetic() && !"qQxXoO".contains(letter));
        let is_long = word.split(|letter: char| !letter.is_alphabetic()).any(|run| run.len() > 2);
        let is_spelt = letters.count() > 1 && (is_long || (content == 0 && !word.contains('/')));
        !is_content(word) && !squares::is_fen(word) && (is_spelt || word.contains([':', '=']))
    };
    let is_headed = others > 1 && words(text).next().is_some_and(is_prose);
    let allowed = if is_headed { 2 * others } else { others };
    (words(text).any(is_prose) && content <= allowed && marks + queens <= others) || is_dimensions(text)
}

/// Whether `text` is like `8 x 8`.
fn is_dimensions(text: &str) -> bool {
    let is_side = |side: &str| side.trim().parse::<usize>().is_ok();
    let text = text.trim_matches(|letter: char| letter.is_whitespace() || ",;".contains(letter));
    text.split_once(['x', '×']).is_some_and(|(rows, columns)| is_side(rows) && is_side(columns))
}
