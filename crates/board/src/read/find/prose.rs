//! Boards among words. Whatever could be one is read, and only the rest is a title.

use super::bare::{self, BARS, QUOTES, words};
use super::{fen, pairs};
use crate::read::cell::{self, QUEEN};
use crate::read::item::{Item, Row};
use crate::read::options::Marks;
use crate::square::Name;

/// The smallest board with a solution, past n = 1. After a caption, one cell less will do.
const FEWEST_CELLS: usize = 4;

/// What a caption calls a board.
const BOARD_WORDS: [&str; 16] = [
    "solution",
    "answer",
    "board",
    "result",
    "state",
    "position",
    "chromosome",
    "individual",
    "best",
    "final",
    "start",
    "initial",
    "configuration",
    "placement",
    "output",
    "sol",
];

/// What some text among words holds.
#[derive(Default)]
pub struct Found {
    pub items: Vec<Item>,
    /// Whether it also has a few cells in a row: too few for a board, but too many to pass over beside one.
    pub has_remnant: bool,
}

/// Reads `text`, which has no brackets.
pub fn read(text: &str, marks: Marks) -> Result<Found, String> {
    let mut found = Found::default();
    found.items.extend(pairs::several(text).map(Item::Pairs));
    let has_pairs = !found.items.is_empty();
    let (caption, rest) = split_caption(text);
    if has_pairs && pairs::some_are_unplaced(text) {
        return Err(pairs::UNPLACED.into());
    } else if names_blocks(caption) && (has_pairs || words(rest).any(|word| Name::parse(word).is_some())) {
        return Err(pairs::NO_BLOCKS.into());
    }
    let tail = (!caption.is_empty()).then(|| after_caption(caption, rest, marks)).flatten();
    for clause in if tail.is_some() { caption } else { text }.split_inclusive([':', '=', '<', '>']) {
        // An arrow's shaft is no row of empty squares.
        let clause = clause.strip_suffix('>').map_or(clause, |clause| clause.trim_end_matches('-'));
        let clause = clause.trim_end_matches([':', '=', '<']);
        runs(text, clause, marks, &mut found)?;
    }
    found.has_remnant &= !has_pairs;
    found.items.extend(tail);
    // `col 0 1 2 3` may head a grid.
    let may_be_header =
        found.items.len() == 1 && mentions(text, |word| matches!(word, "row" | "col" | "column"));
    for item in &mut found.items {
        if let Item::Row(row) = item {
            row.enclosed = !may_be_header;
        }
    }
    Ok(found)
}

/// Splits after `Solution 3:`, `board =` or a [number](after_number).
fn split_caption(text: &str) -> (&str, &str) {
    let rest = text.rsplit([':', '=']).next().filter(|rest| rest.len() < text.len());
    let rest = rest.or_else(|| after_number(text)).unwrap_or(text);
    (&text[..text.len() - rest.len()], rest)
}

/// What follows `3.`, `3)` or `#3`. In NumPy's `3. 0. 2.`, the dot belongs to the number.
pub fn after_number(text: &str) -> Option<&str> {
    let (first, rest) = text.trim_start().split_once([' ', '\t'])?;
    let number = first.strip_suffix([')', '.']).or(first.strip_prefix('#'))?;
    let is_numpy = first.ends_with('.')
        && words(rest)
            .next()
            .is_some_and(|next| next.len() > 1 && next.contains('.') && next.parse::<f64>().is_ok());
    (number.parse::<u64>().is_ok() && !is_numpy).then_some(rest)
}

fn after_caption(caption: &str, rest: &str, marks: Marks) -> Option<Item> {
    let rest = rest.trim_start();
    let number = rest.trim_end_matches([' ', '.', ',', ';']).trim_matches(QUOTES);
    if is_digits(number) && names_a_board(caption, false) {
        return named_digits(caption, number);
    }
    // `Steps: 1000` is no row of a matrix.
    let is_count = is_digits(number) && !number.starts_with('0') && spelt(caption).any(|word| word != "row");
    let fewest = if mentions(caption, |word| word == "solution") { 2 } else { FEWEST_CELLS - 1 };
    match bare::read(rest, marks).ok().filter(|_| !is_count)? {
        Item::Row(row) if row.filled().count() < fewest || row.ruler => None,
        Item::Names(names) if names.len() < 2 && !spelt(caption).any(|word| word == "queen") => None,
        item => Some(item),
    }
}

/// What the `digits` after a board's `caption` are. If they fit no board, they may still be one that went wrong.
fn named_digits(caption: &str, digits: &str) -> Option<Item> {
    // `Answer: 14200` is a total.
    let may_be_total = !caption.contains(|letter: char| letter.is_ascii_digit())
        && mentions(caption, |word| matches!(word, "answer" | "result" | "output"));
    match unpacked(digits) {
        Some(cells) if !may_be_total || repeats(&cells) == 0 => {
            Some(Item::Row(Row { cells, listed: true, ..Row::default() }))
        }
        _ if digits.starts_with('0') && digits.bytes().all(|digit| digit <= b'1') => None,
        _ => (digits.len() > 2).then(|| Item::Digits(digits.len() - 1..=digits.len() + 1)),
    }
}

fn repeats(cells: &[u32]) -> usize {
    (0..cells.len()).filter(|&at| cells[..at].contains(&cells[at])).count()
}

pub fn names_blocks(caption: &str) -> bool {
    let starts = ["block", "forbid", "hole", "obstacle", "walls"];
    mentions(caption, |word| starts.iter().any(|start| word.starts_with(start)))
}

fn spelt(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

pub fn mentions(text: &str, is_it: impl Fn(&str) -> bool) -> bool {
    spelt(text).any(|word| is_it(&word))
}

/// Whether a caption has no words, or ends by naming a board or, if `or_several`, boards.
pub fn names_a_board(caption: &str, or_several: bool) -> bool {
    let is_filler =
        |word: &String| ["is", "was", "are", "found", "no", "n", "s", "q", "qs"].contains(&word.as_str());
    spelt(caption).filter(|word| !is_filler(word)).last().is_none_or(|word| {
        let one = word.strip_suffix('s').filter(|_| or_several).unwrap_or(&word);
        BOARD_WORDS.contains(&one) || word == "queens"
    })
}

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The columns of a list such as `15863724`, if `word` can be one.
fn unpacked(word: &str) -> Option<Vec<u32>> {
    (is_digits(word) && (4..10).contains(&word.len())).then_some(())?;
    let (cells, n): (Vec<_>, _) =
        (word.bytes().map(|byte| u32::from(byte - b'0')).collect(), word.len() as u32);
    let fits = cells.iter().all(|&cell| cell <= n) && !(cells.contains(&0) && cells.contains(&n));
    (fits && cells.iter().any(|&cell| cell > 1)).then_some(cells)
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Cell,
    Name,
    Other,
}

/// The words of `clause`, each with where it starts, and without the punctuation around it.
fn tokens(clause: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let parts = clause.split(|letter: char| {
        letter.is_whitespace() || matches!(letter, ',' | ';') || BARS.contains(&letter)
    });
    let parts = parts.map(|word| match word {
        "?" => word,
        _ => word.trim_matches(|letter| QUOTES.contains(&letter) || "()!?*".contains(letter)),
    });
    let parts = parts.map(|word| {
        word.strip_suffix('.').filter(|rest| rest.ends_with(char::is_alphanumeric)).unwrap_or(word)
    });
    parts
        .filter(|word| !word.is_empty())
        .map(move |word| (word.as_ptr().addr() - clause.as_ptr().addr(), word))
}

/// Reads the runs of cells or names in `clause`, which is a part of `text`.
fn runs(text: &str, clause: &str, marks: Marks, found: &mut Found) -> Result<(), String> {
    // One dash among numbers is punctuation, and several are empty rows.
    let has_one_dash =
        tokens(clause).filter(|(_, word)| marks.cell(word).is_some() && word.parse::<f64>().is_err()).count()
            == 1;
    let kind = |word: &str| match word {
        "-" | "–" | "—" if has_one_dash => Kind::Other,
        _ if marks.cell(word).is_some() || marks.is_packed(word) => Kind::Cell,
        _ if Name::parse(word).is_some() => Kind::Name,
        _ => Kind::Other,
    };
    let (mut tokens, mut before) = (tokens(clause).peekable(), None);
    while let Some((start, first)) = tokens.next() {
        if fen::is_fen(first)
            && (first.contains(['Q', 'q']) || first.matches('/').count() > 2 && fen::read(first).is_ok())
        {
            found.items.push(Item::Board(fen::read(first)?));
            (0..5).for_each(|_| _ = tokens.next_if(|(_, word)| fen::is_further_field(word)));
            continue;
        } else if let Some(cells) = chain(first) {
            found.items.push(Item::Row(Row { cells, ..Row::default() }));
            continue;
        }
        let (own, mut end) = (kind(first), start + first.len());
        while own != Kind::Other
            && let Some((at, word)) = tokens.next_if(|(_, word)| kind(word) == own)
        {
            end = at + word.len();
        }
        let (whole, neighbours) =
            (&clause[start..end], [before.replace(first), tokens.peek().map(|&(_, word)| word)]);
        let run = after_number(whole).unwrap_or(whole);
        let width = |word: &str| if marks.is_packed(word) { word.chars().count() } else { 1 };
        let cells: usize = words(run).map(width).sum();
        let is_telling =
            run.contains(|letter: char| letter.is_ascii_digit() || marks.symbol(letter) == Some(QUEEN));
        if own == Kind::Other || !is_telling {
            continue;
        } else if cells < FEWEST_CELLS {
            found.has_remnant |= cells == FEWEST_CELLS - 1 && !run.ends_with(" -") && !run.starts_with("- ");
            let at = clause.as_ptr().addr() - text.as_ptr().addr() + start;
            let caption = text[text.ceil_char_boundary(at.saturating_sub(100))..at].trim_end();
            // `Solution 1234` is only its number.
            let is_named =
                (caption.ends_with([':', '=']) || caption.ends_with(" is")) && names_a_board(caption, false);
            if is_named && is_digits(run) {
                found.items.extend(named_digits(caption, run));
                continue;
            }
            let lists = words(run).filter_map(unpacked).filter(|cells| repeats(cells) < 2);
            found.items.extend(lists.map(|cells| Item::Digits(cells.len()..=cells.len())));
        } else if let Some(last) = neighbours[1].filter(|&word| word == "x" || pairs::is_placeholder(word)) {
            return Err(cell::why_not(last));
        } else if let Some(slip) = neighbours.into_iter().flatten().find(|word| may_be_slip(word)) {
            return Err(cell::why_not(slip));
        } else if let Some(rows) = bare::rows(run) {
            found.items.extend(rows.map(|row| bare::read(row, marks)).collect::<Result<Vec<_>, _>>()?);
        } else {
            found.items.push(bare::read(run, marks)?);
        }
    }
    Ok(())
}

/// The columns of `2-4-1-3`.
fn chain(word: &str) -> Option<Vec<u32>> {
    let number = |part: &str| part.parse().ok().filter(|_| is_digits(part) && part.len() < 4);
    word.split('-').map(number).collect::<Option<Vec<_>>>().filter(|cells| cells.len() >= FEWEST_CELLS)
}

/// Whether a word next to a run of cells may be one of them that went wrong, such as `4.5`, `x5` or `#REF!`.
fn may_be_slip(word: &str) -> bool {
    match word.strip_prefix('#') {
        Some(rest) => !is_digits(rest),
        None => word.contains(|letter: char| letter.is_ascii_digit()) || word.parse::<f64>().is_ok(),
    }
}

/// Whether `text` is mostly words. A slip in a line of a board must not pass for that, and go unread.
pub fn is_title(text: &str, marks: Marks) -> bool {
    let is_content =
        |word: &str| marks.cell(word).is_some() || marks.is_packed(word) || Name::parse(word).is_some();
    let count = |counts: &dyn Fn(&str) -> bool| words(text).filter(|word| counts(word)).count();
    let content = count(&|word| is_content(word) && word.contains(char::is_alphanumeric));
    let signs = count(&|word| word.chars().all(|letter| marks.symbol(letter).is_some()));
    let (queens, others) = (count(&|word| marks.cell(word) == Some(QUEEN)), count(&|word| !is_content(word)));
    let is_prose = |word: &str| {
        // Q, X and O are what people draw boards with.
        let letters = word.chars().filter(|&letter| letter.is_alphabetic() && !"qQxXoO".contains(letter));
        let is_long = word.split(|letter: char| !letter.is_alphabetic()).any(|run| run.len() > 2);
        let is_spelt = letters.count() > 1 && (is_long || (content == 0 && !word.contains('/')));
        !is_content(word) && !fen::is_fen(word) && (is_spelt || word.contains([':', '=']))
    };
    let is_headed = others > 1 && words(text).next().is_some_and(is_prose);
    let allowed = if is_headed { 2 * others } else { others };
    words(text).any(is_prose) && content <= allowed && signs + queens <= others
}

/// Whether `text` is like `No. 1`, `1-`, `True` or `0.53`.
pub fn is_remark(text: &str) -> bool {
    let is_word = |word: &str| {
        word.chars().filter(|&letter| letter.is_alphabetic() && !"qQxX".contains(letter)).count() > 1
    };
    match words(text).take(3).collect::<Vec<_>>()[..] {
        [only] if only.parse::<f64>().is_ok() => {
            only.contains(['.', '-']) && Marks::default().cell(only).is_none()
        }
        [only] if ["true", "false"].iter().any(|word| only.eq_ignore_ascii_case(word)) => true,
        [only] => only
            .strip_suffix(['-', ')'])
            .or(only.strip_prefix('#').filter(|rest| rest.len() < 2 || rest.contains(|digit| digit > '1')))
            .is_some_and(is_digits),
        [first, second] => {
            is_word(first)
                && Marks::default().cell(first).is_none()
                && Name::parse(first).is_none()
                && is_digits(second)
        }
        _ => false,
    }
}
